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
    candidates: BinaryHeap<Reverse<(u64, ActorId)>>,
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
    pub fn reset(&mut self) {
        self.states
            .retain(|_, state| std::mem::replace(state, State::NotArrived) != State::NotArrived);
        self.candidates.clear();
        self.current = None;
    }

    pub fn push(&mut self, object: Target, order: u64) {
        self.states.insert(object, State::Waiting { order });
        self.current = Some(object.actor);
    }

    /// The next object whose turn it is. `has_work` tells whether one has anything to do in this
    /// pass; one that has not neither waits nor is waited for. `shares_actor_phase` tells whether a
    /// component is in its actor's group.
    pub fn next(
        &mut self,
        links: &Prerequisites,
        has_work: impl Fn(Target) -> bool,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> Option<Target> {
        loop {
            let actor = self.current.take().or_else(|| Some(self.candidates.pop()?.0.1))?;
            let free = self.states.range(objects_of(actor)).find(|&(&object, &state)| {
                matches!(state, State::Waiting { .. })
                    && !self.is_blocked(object, links, &has_work, &shares_actor_phase)
            });
            let Some((&object, _)) = free else { continue };
            self.states.insert(object, State::Done);
            for follower in links.followers(object) {
                if let Some(&State::Waiting { order }) = self.states.get(&follower) {
                    self.candidates.push(Reverse((order, follower.actor)));
                }
            }
            self.current = Some(actor);
            return Some(object);
        }
    }

    fn is_blocked(
        &self,
        object: Target,
        links: &Prerequisites,
        has_work: impl Fn(Target) -> bool,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> bool {
        let is_ahead = |leader| self.states.get(&leader) != Some(&State::Done) && has_work(leader);
        let follows_actor = || {
            object.part != ACTOR
                && matches!(self.states.get(&object.actor.into()), Some(State::Waiting { .. }))
                && shares_actor_phase(object)
                && !links.is_prerequisite_of_own_actor(object, &shares_actor_phase)
        };
        has_work(object) && (links.leaders(object).any(is_ahead) || follows_actor())
    }
}
