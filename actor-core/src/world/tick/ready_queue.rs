use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::prerequisites::{Prerequisites, objects_of};
use crate::id::{ACTOR, ActorId, Target};

/// Deals out turns to linked objects during one pass over the tick order.
///
/// An object arrives at its usual place. It goes at once, unless something that it waits for has
/// yet to go; then it goes as soon as that one's actor is through.
#[derive(Debug, Default)]
pub(crate) struct Turns {
    turns: BTreeMap<Target, Turn>,
    /// Actors with an object that may have been set free, by spawn order.
    woken: BinaryHeap<Reverse<(u64, ActorId)>>,
    current: Option<ActorId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    /// It arrived in an earlier pass, and its entry is kept to save making another.
    Away,
    Waiting {
        order: u64,
    },
    Taken,
}

impl Turns {
    /// Readies it for another pass.
    pub fn rewind(&mut self) {
        self.turns.retain(|_, turn| std::mem::replace(turn, Turn::Away) != Turn::Away);
        self.woken.clear();
        self.current = None;
    }

    pub fn arrive(&mut self, object: Target, order: u64) {
        self.turns.insert(object, Turn::Waiting { order });
        self.current = Some(object.actor);
    }

    /// The next object whose turn it is. `is_busy` tells whether one has anything to do in this
    /// pass; one that has not neither waits nor is waited for. `goes_with_actor` tells whether a
    /// component is in its actor's group.
    pub fn next(
        &mut self,
        links: &Prerequisites,
        is_busy: impl Fn(Target) -> bool,
        goes_with_actor: impl Fn(Target) -> bool,
    ) -> Option<Target> {
        loop {
            let actor = self.current.take().or_else(|| Some(self.woken.pop()?.0.1))?;
            let free = self.turns.range(objects_of(actor)).find(|&(&object, &turn)| {
                matches!(turn, Turn::Waiting { .. })
                    && !self.must_wait(object, links, &is_busy, &goes_with_actor)
            });
            let Some((&object, _)) = free else { continue };
            self.turns.insert(object, Turn::Taken);
            for follower in links.followers(object) {
                if let Some(&Turn::Waiting { order }) = self.turns.get(&follower) {
                    self.woken.push(Reverse((order, follower.actor)));
                }
            }
            self.current = Some(actor);
            return Some(object);
        }
    }

    fn must_wait(
        &self,
        object: Target,
        links: &Prerequisites,
        is_busy: impl Fn(Target) -> bool,
        goes_with_actor: impl Fn(Target) -> bool,
    ) -> bool {
        let is_ahead = |leader| self.turns.get(&leader) != Some(&Turn::Taken) && is_busy(leader);
        let follows_actor = || {
            object.part != ACTOR
                && matches!(self.turns.get(&object.actor.into()), Some(Turn::Waiting { .. }))
                && goes_with_actor(object)
                && !links.leads_own_actor(object, &goes_with_actor)
        };
        is_busy(object) && (links.leaders(object).any(is_ahead) || follows_actor())
    }
}
