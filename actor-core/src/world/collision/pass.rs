//! The collision pass, which sends `Hit`, `OverlapBegin` and `OverlapEnd` once a frame. It never moves an actor.

use glam::Vec2;

use super::broad_phase::{ColliderKey, ContactPair};
use super::channel::Response;
use super::collider::Collider;
use super::messages::{Hit, OverlapBegin, OverlapEnd};
use super::overlaps::{Direction, Overlaps, State};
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
    /// A copy of the broad phase's contacts, which a handler's query may change during the pass.
    pub(super) contacts: Vec<ContactPair>,
    /// Whether the last pass had nothing to report. Then the next has nothing either, unless the contacts change.
    pub(super) is_settled: bool,
    /// A scratch list, kept only for its memory.
    pub(super) ended: Vec<Direction>,
}

/// A copy starts with an empty broad phase, so it needs nothing that was derived from the original's.
impl Clone for CollisionPass {
    fn clone(&self) -> Self {
        let Self { overlaps, contacts: _, is_settled: _, ended: _ } = self;
        Self { overlaps: overlaps.clone(), ..Self::default() }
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
        let was_settled = std::mem::take(&mut self.collision.is_settled);
        let mut contacts = std::mem::take(&mut self.collision.contacts);
        let broad_phase = self.classified_broad_phase();
        broad_phase.contact_pairs();
        // The copy is lost if a handler panics, and is then empty.
        let is_current = std::mem::replace(&mut broad_phase.contacts.is_copied, true)
            && contacts.len() == broad_phase.contacts.list.len();
        if !is_current {
            contacts.clone_from(&broad_phase.contacts.list);
        }
        let is_settled = (was_settled && is_current) || self.report_contacts(&contacts);
        self.collision.contacts = contacts;
        self.collision.is_settled = is_settled;
    }

    /// Returns whether there was nothing to report.
    fn report_contacts(&mut self, contacts: &[ContactPair]) -> bool {
        let mut ended = std::mem::take(&mut self.collision.ended);
        ended.clear();
        self.collision.overlaps.begin_pass();
        let mut is_settled = true;
        for mut contact in contacts {
            // Until a handler has run, nothing can have changed.
            let confirmed;
            if !is_settled {
                confirmed = self.spatial.confirm(contact, &self.store, &self.hierarchy);
                let Some(confirmed) = &confirmed else { continue };
                contact = confirmed;
            }
            if contact.response == Response::Block {
                is_settled = false;
                self.report_hit(contact);
                continue;
            }
            let first = self.collision.overlaps.record(&contact.colliders, &mut ended);
            for direction in [first, first + 1] {
                if self.collision.overlaps.state(direction) == State::Pending {
                    is_settled = false;
                    self.begin_overlap(direction);
                }
            }
        }

        self.collision.overlaps.finish_pass(&mut ended);
        for &direction in &ended {
            // A dying actor's overlaps are left for its removal to end. The exception is a pair whose other direction
            // has already ended, which must be finished now.
            let is_dying = |key: &ColliderKey| self.status(key.id.actor) == Status::Dying;
            if !self.collision.overlaps.colliders(direction).iter().any(is_dying)
                || self.collision.overlaps.state(direction ^ 1) == State::Absent
            {
                self.end_overlap(direction);
            }
        }
        is_settled &= ended.is_empty();
        self.collision.ended = ended;
        is_settled
    }

    fn report_hit(&mut self, contact: &ContactPair) {
        let [a, b] = contact.colliders;
        let Manifold { normal, depth, point } = contact.manifold;
        // Subtracting from zero, unlike negating, never gives a component of -0.0.
        for (pair, normal) in [([a, b], normal), ([b, a], Vec2::ZERO - normal)] {
            let (other, collider, other_collider) = message_fields(pair);
            let hit = Hit { other, collider, other_collider, normal, depth, point };
            self.dispatch_at_top_level(pair[0].id.actor, &Envelope::new(&hit));
        }
    }

    /// Sends `OverlapBegin` in one direction of an overlap, if that actor can receive it.
    fn begin_overlap(&mut self, direction: Direction) {
        let pair = self.collision.overlaps.colliders(direction);
        let is_listening = |row: Row| self.receives_messages(row.part(ACTOR));
        if self.store.row(pair[0].id.actor).is_some_and(is_listening) {
            self.collision.overlaps.set_state(direction, State::Notified);
            let (other, collider, other_collider) = message_fields(pair);
            self.send(pair[0].id.actor, OverlapBegin { other, collider, other_collider });
        }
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
        let mut own = std::mem::take(&mut self.collision.ended);
        self.collision.overlaps.collect_of(slot, order, &mut own);
        for &direction in &own {
            self.collision.overlaps.set_state(direction, State::Absent);
            self.end_overlap(direction ^ 1);
        }
        self.collision.ended = own;
    }
}
