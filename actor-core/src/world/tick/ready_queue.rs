//! The ready queue, which orders linked objects during one tick pass so that each follower ticks after its leaders.
//!
//! It is a topological sort in the manner of Kahn's algorithm, done while the pass runs. The order is not computed in
//! advance because a leader that does not tick holds nothing up, and any hook can change whether it will.
//!
//! The pass pushes an actor's objects when it reaches their usual position, and then pops and ticks objects until none
//! is ready. An object that is blocked stays in the queue, into later phases if need be. When its last leader is
//! popped, the ready objects of the leader's own actor go first, and then the unblocked followers in spawn order. So a
//! link only ever delays a follower, and never moves a leader.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::prerequisites::{FIRST, Prerequisites, objects_of};
use crate::id::{ACTOR, ActorId, Target};

/// The progress of the linked objects in one tick pass.
#[derive(Debug, Default)]
pub(crate) struct ReadyQueue {
    states: BTreeMap<Target, State>,
    /// The actors that have a waiting object one of whose leaders has been popped, as a min-heap by spawn order. The
    /// object may still be blocked by another leader.
    candidates: BinaryHeap<Reverse<(u64, ActorId)>>,
    /// The actor that was last pushed or popped. It is searched first, so that an actor's objects tick together.
    current: Option<ActorId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// The object has not been pushed in this pass. That means the same as having no entry in the map; the entry is
    /// kept from the previous pass to avoid allocating it again.
    NotPushed,
    /// The object has been pushed and not yet popped. `order` is its actor's spawn order.
    ///
    /// `blocker` is the leader that last held it back. The search for another resumes there, so that an object with
    /// many leaders does not go through the finished ones again each time that one ticks.
    Waiting { order: u64, blocker: Target },
    /// The object has been popped.
    Done,
}

impl ReadyQueue {
    /// Prepares the queue for another pass, and drops the entries that the last pass did not use.
    pub fn reset(&mut self) {
        self.states.retain(|_, state| {
            let was_used = *state != State::NotPushed;
            *state = State::NotPushed;
            was_used
        });
        self.candidates.clear();
        self.current = None;
    }

    /// Adds an object whose usual position the pass has reached. Before pushing the objects of another actor, the
    /// caller must call `pop_ready` until it returns `None`.
    pub fn push(&mut self, object: Target, order: u64) {
        self.states.insert(object, State::Waiting { order, blocker: FIRST });
        self.current = Some(object.actor);
    }

    /// Returns the next object to tick, or `None` if all that remain are blocked.
    ///
    /// `has_work` tells whether an object has anything to do in this pass. One that has not is never blocked, and
    /// blocks no follower. `shares_actor_phase` tells whether a component ticks in the same phase as its actor.
    pub fn pop_ready(
        &mut self,
        links: &Prerequisites,
        has_work: impl Fn(Target) -> bool,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> Option<Target> {
        loop {
            let actor = match self.current.take() {
                Some(actor) => actor,
                None => {
                    let Reverse((_, actor)) = self.candidates.pop()?;
                    actor
                }
            };
            let Some(object) = self.first_ready(actor, links, &has_work, &shares_actor_phase)
            else {
                continue;
            };
            self.states.insert(object, State::Done);
            for follower in links.followers(object) {
                if let Some(&State::Waiting { order, .. }) = self.states.get(&follower) {
                    self.candidates.push(Reverse((order, follower.actor)));
                }
            }
            self.current = Some(actor);
            return Some(object);
        }
    }

    /// The first of an actor's waiting objects that need not wait for one of its leaders, or for its own actor.
    ///
    /// A component in its actor's phase waits while the actor does, so that delaying an actor delays its components
    /// too. That does not apply if the actor is itself waiting for the component, which would be a deadlock.
    fn first_ready(
        &mut self,
        actor: ActorId,
        links: &Prerequisites,
        has_work: impl Fn(Target) -> bool,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> Option<Target> {
        let (mut from, last) = objects_of(actor).into_inner();
        loop {
            let (object, order, blocker) =
                self.states.range(from..=last).find_map(|(&object, &state)| match state {
                    State::Waiting { order, blocker } => Some((object, order, blocker)),
                    _ => None,
                })?;
            if !has_work(object) {
                return Some(object);
            }
            let is_pending = |&leader: &Target| {
                self.states.get(&leader) != Some(&State::Done) && has_work(leader)
            };
            if let Some(blocker) = links.leaders_from(object, blocker).find(is_pending) {
                self.states.insert(object, State::Waiting { order, blocker });
            } else {
                let waits_for_actor = object.part != ACTOR
                    && matches!(self.states.get(&actor.into()), Some(State::Waiting { .. }))
                    && shares_actor_phase(object)
                    && !links.is_prerequisite_of_own_actor(object, &shares_actor_phase);
                if !waits_for_actor {
                    return Some(object);
                }
            }
            from.part = object.part + 1;
        }
    }
}
