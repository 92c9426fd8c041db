use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::prerequisites::{Prerequisites, objects_of};
use crate::id::{ACTOR, ActorId, Target};

/// Deals out turns to linked objects during one pass over the tick order.
///
/// An object arrives at its usual place. It goes at once, unless something that it waits for has
/// yet to go; then it goes as soon as that one's actor is through.
#[derive(Debug, Default)]
pub(crate) struct ReadyQueue {
    states: BTreeMap<Target, State>,
    /// Actors with an object that may have been set free, by spawn order.
    woken: BinaryHeap<Reverse<(u64, ActorId)>>,
    current: Option<ActorId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// It arrived in an earlier pass, and its entry is kept to save making another.
    NotArrived,
    Waiting {
        order: u64,
    },
    Done,
}

impl ReadyQueue {
    /// Readies it for another pass.
    pub fn rewind(&mut self) {
        self.states
            .retain(|_, state| std::mem::replace(state, State::NotArrived) != State::NotArrived);
        self.woken.clear();
        self.current = None;
    }

    pub fn push(&mut self, object: Target, order: u64) {
        self.states.insert(object, State::Waiting { order });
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
            let free = self.states.range(objects_of(actor)).find(|&(&object, &state)| {
                matches!(state, State::Waiting { .. })
                    && !self.must_wait(object, links, &is_busy, &goes_with_actor)
            });
            let Some((&object, _)) = free else { continue };
            self.states.insert(object, State::Done);
            for follower in links.followers(object) {
                if let Some(&State::Waiting { order }) = self.states.get(&follower) {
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
        let is_ahead = |leader| self.states.get(&leader) != Some(&State::Done) && is_busy(leader);
        let follows_actor = || {
            object.part != ACTOR
                && matches!(self.states.get(&object.actor.into()), Some(State::Waiting { .. }))
                && goes_with_actor(object)
                && !links.leads_own_actor(object, &goes_with_actor)
        };
        is_busy(object) && (links.leaders(object).any(is_ahead) || follows_actor())
    }
}
