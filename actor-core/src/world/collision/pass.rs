//! The collision pass, which sends `Hit`, `OverlapBegin` and `OverlapEnd` once a frame. It never moves an actor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;

use super::broad_phase::{BroadPhase, ColliderKey, ContactPair};
use super::channel::Response;
use super::collider::Collider;
use super::messages::{Hit, OverlapBegin, OverlapEnd};
use super::overlaps::{Direction, Overlaps, State};
use super::proxies::Rank;
use crate::geometry::compound::Piece;
use crate::geometry::narrow_phase::Manifold;
use crate::id::{ACTOR, ActorId, ComponentHandle};
use crate::world::World;
use crate::world::lifecycle::status::Status;
use crate::world::messages::Envelope;
use crate::world::storage::place::Row;

/// What the collision pass keeps from one frame to the next.
#[derive(Default)]
pub(crate) struct CollisionPass {
    pub(super) overlaps: Overlaps,
    pub(super) scratch: Scratch,
}

/// The lists of one pass, which are kept only for their memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// A copy of the broad phase's contacts, which a handler's query may change during the pass.
    contacts: Vec<ContactPair>,
    /// The overlaps that a handler has woken, and whose turn is still to come.
    late: BinaryHeap<Reverse<(Rank, Direction)>>,
    /// The overlaps that may fall asleep, each with its position in `contacts`.
    drowsy: Vec<(usize, Direction)>,
    ended: Vec<Direction>,
}

impl CollisionPass {
    /// Makes this a copy of `source` in which every overlap is awake. Only the broad phase of `source` knows when to wake
    /// those that are asleep there.
    pub fn copy_from(&mut self, source: &Self) {
        let Self { overlaps, scratch: _ } = source;
        self.overlaps.clone_from(overlaps);
        self.overlaps.wake_all();
    }

    /// Has the pairs of the sleeping overlaps put back in the contact list, before `copy_from` replaces the overlaps.
    pub fn return_sleepers(&self, broad_phase: &mut BroadPhase) {
        if self.overlaps.has_sleepers() {
            for pair in self.overlaps.sleeping_pairs() {
                broad_phase.retest(pair[0]);
            }
        }
    }
}

/// Returns the fields `other`, `collider` and `other_collider` of a message to the actor that has `own`.
fn message_fields(
    [own, other]: [ColliderKey; 2],
) -> (ActorId, ComponentHandle<Collider>, ComponentHandle<Collider>) {
    (other.id.actor, ComponentHandle::new(own.id), ComponentHandle::new(other.id))
}

impl World {
    /// Reports each contact in order, and then ends the overlaps that were not found again. A handler may move or
    /// destroy any actor, so each pair is confirmed just before it is reported.
    pub(in crate::world) fn run_collision_pass(&mut self) {
        let mut scratch = std::mem::take(&mut self.collision.scratch);
        let broad_phase = self.classified_broad_phase();
        let last_update = broad_phase.contacts.updated_at;
        scratch.contacts.clear();
        scratch.contacts.extend_from_slice(broad_phase.contact_pairs());
        let this_update = broad_phase.contacts.updated_at;
        self.wake_overlaps(&mut |_, _| {});
        self.collision.overlaps.begin_pass();

        self.report_contacts(&mut scratch, last_update);
        // A handler that asked for the contacts may have changed their positions in the list.
        if self.spatial.broad_phase().contacts.updated_at == this_update {
            self.put_overlaps_to_sleep(&mut scratch);
        }
        self.report_ended(&scratch.ended);
        self.collision.scratch = scratch;
    }

    /// Sends `Hit` and `OverlapBegin`, and fills `drowsy` and `ended`. `last_update` is the broad phase's version at
    /// the update of the contacts before this pass.
    fn report_contacts(&mut self, scratch: &mut Scratch, last_update: u64) {
        let Scratch { contacts, late, drowsy, ended } = scratch;
        drowsy.clear();
        ended.clear();
        // Until a handler has run, nothing can have changed.
        let mut has_sent = false;
        let mut has_late_ends = false;
        for (position, mut contact) in contacts.iter().enumerate() {
            let confirmed;
            if has_sent {
                if !late.is_empty() {
                    has_late_ends |= self.report_late(late, Some(contact.rank()), ended);
                }
                confirmed = self.spatial.confirm(contact, &self.store, &self.hierarchy);
                let Some(confirmed) = &confirmed else { continue };
                contact = confirmed;
            }
            if contact.response == Response::Block {
                self.report_hit(contact);
            } else {
                let first = self.collision.overlaps.record(&contact.colliders, ended);
                if !self.begin_overlap(first, contact.piece)
                    & !self.begin_overlap(first + 1, contact.piece)
                {
                    if contact.tested_at <= last_update {
                        drowsy.push((position, first));
                    }
                    continue;
                }
            }
            has_sent = true;
            self.queue_late(late, contact.rank());
        }
        has_late_ends |= self.report_late(late, None, ended);
        self.collision.overlaps.finish_pass(ended);
        if has_late_ends {
            self.collision.overlaps.sort(ended);
        }
    }

    /// Wakes the sleeping overlaps whose colliders the broad phase has seen change, and visits each.
    fn wake_overlaps(&mut self, visit: &mut dyn FnMut(Rank, Direction)) {
        let disturbed = &mut self.spatial.broad_phase().contacts.disturbed;
        disturbed.sort_unstable();
        for of_one_actor in disturbed.chunk_by(|a, b| a.order == b.order) {
            self.collision.overlaps.wake(of_one_actor, visit);
        }
        disturbed.clear();
    }

    /// Wakes the overlaps that the handlers of the pair at `now` have disturbed. Those that come later in the order
    /// still get their turn in this pass, as they would if they had been awake.
    #[inline]
    fn queue_late(&mut self, late: &mut BinaryHeap<Reverse<(Rank, Direction)>>, now: Rank) {
        if self.collision.overlaps.has_sleepers()
            && !self.update_broad_phase().contacts.disturbed.is_empty()
        {
            self.wake_overlaps(&mut |rank, first| {
                late.extend((rank > now).then_some(Reverse((rank, first))))
            });
        }
    }

    /// Gives their turn to the queued overlaps that come before `until`. Returns whether any has ended.
    fn report_late(
        &mut self,
        late: &mut BinaryHeap<Reverse<(Rank, Direction)>>,
        until: Option<Rank>,
        ended: &mut Vec<Direction>,
    ) -> bool {
        let ended_before = ended.len();
        while let Some(&Reverse((rank, first))) = late.peek()
            && until.is_none_or(|until| rank < until)
        {
            late.pop();
            let colliders = self.collision.overlaps.colliders(first);
            let contact = self.update_broad_phase().test(&colliders);
            if contact.is_none_or(|contact| contact.response == Response::Block) {
                ended.extend([first, first + 1]);
                if let Some(contact) = contact {
                    self.report_hit(&contact);
                    self.queue_late(late, rank);
                }
            }
        }
        ended.len() > ended_before
    }

    fn put_overlaps_to_sleep(&mut self, Scratch { contacts, drowsy, .. }: &mut Scratch) {
        let broad_phase = self.spatial.broad_phase();
        drowsy.retain(|&(position, _)| broad_phase.is_unchanged(&contacts[position]));
        if !drowsy.is_empty() {
            broad_phase
                .contacts
                .remove_sleepers(drowsy.iter().map(|it| it.0), &broad_phase.proxies);
            self.collision.overlaps.put_to_sleep(drowsy.iter().map(|it| it.1));
        }
    }

    fn report_ended(&mut self, ended: &[Direction]) {
        for &direction in ended {
            // A dying actor's overlaps are left for its removal to end. The exception is a pair whose other direction
            // has already ended, which must be finished now.
            let is_dying = |key: &ColliderKey| self.status(key.id.actor) == Status::Dying;
            if !self.collision.overlaps.colliders(direction).iter().any(is_dying)
                || self.collision.overlaps.state(direction ^ 1) == State::Absent
            {
                self.end_overlap(direction);
            }
        }
    }

    fn report_hit(&mut self, contact: &ContactPair) {
        let [a, b] = contact.colliders;
        let Manifold { normal, depth, point } = contact.manifold;
        // Subtracting from zero, unlike negating, never gives a component of -0.0.
        for (pair, normal) in [([a, b], normal), ([b, a], Vec2::ZERO - normal)] {
            let (other, collider, other_collider) = message_fields(pair);
            let hit =
                Hit { other, collider, other_collider, normal, depth, point, piece: contact.piece };
            self.dispatch_at_top_level(pair[0].id.actor, &Envelope::new(&hit));
        }
    }

    /// Sends `OverlapBegin` in one direction of an overlap, if that actor has not had it and can receive it. Returns
    /// false if it had had it.
    #[inline]
    fn begin_overlap(&mut self, direction: Direction, piece: Option<Piece>) -> bool {
        if self.collision.overlaps.state(direction) == State::Notified {
            return false;
        }
        let pair = self.collision.overlaps.colliders(direction);
        let is_listening = |row: Row| self.receives_messages(row.part(ACTOR));
        if self.store.row(pair[0].id.actor).is_some_and(is_listening) {
            self.collision.overlaps.set_state(direction, State::Notified);
            let (other, collider, other_collider) = message_fields(pair);
            self.send(pair[0].id.actor, OverlapBegin { other, collider, other_collider, piece });
        }
        true
    }

    /// Ends one direction of an overlap, and sends `OverlapEnd` if that actor got `OverlapBegin`.
    fn end_overlap(&mut self, direction: Direction) {
        if self.collision.overlaps.set_state(direction, State::Absent) == State::Notified {
            let pair = self.collision.overlaps.colliders(direction);
            let (other, collider, other_collider) = message_fields(pair);
            self.send(pair[0].id.actor, OverlapEnd { other, collider, other_collider });
        }
    }

    /// Ends the overlaps of an actor that is being removed. Only the other actors get `OverlapEnd`.
    #[inline]
    pub(in crate::world) fn end_overlaps_of(&mut self, row: Row) {
        let slot = self.store.id(row).slot;
        if self.collision.overlaps.has_any(slot) {
            self.end_listed_overlaps(slot, self.store.order(row));
        }
    }

    fn end_listed_overlaps(&mut self, slot: u32, order: u64) {
        let mut own = std::mem::take(&mut self.collision.scratch.ended);
        self.collision.overlaps.collect_of(slot, order, &mut own);
        for &direction in &own {
            self.collision.overlaps.set_state(direction, State::Absent);
            self.end_overlap(direction ^ 1);
        }
        self.collision.scratch.ended = own;
    }
}
