//! The collision pass, which sends `Hit`, `OverlapBegin` and `OverlapEnd` once a frame. It never moves an actor.

use glam::Vec2;

use super::broad_phase::{ColliderKey, ContactPair};
use super::channel::Response;
use super::collider::Collider;
use super::messages::{Hit, OverlapBegin, OverlapEnd};
use super::overlaps::Overlaps;
use crate::geometry::narrow_phase::Manifold;
use crate::id::{ACTOR, ActorId, ComponentHandle};
use crate::world::World;
use crate::world::lifecycle::status::Status;
use crate::world::messages::Envelope;
use crate::world::storage::place::Row;

/// What the collision pass keeps from one frame to the next.
#[derive(Clone, Default)]
pub(crate) struct CollisionPass {
    pub(super) overlaps: Overlaps,
    /// This and `ended` are scratch lists, kept only for their memory.
    pub(super) contacts: Vec<ContactPair>,
    pub(super) ended: Vec<[ColliderKey; 2]>,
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
        let mut contacts = std::mem::take(&mut self.collision.contacts);
        contacts.clear();
        contacts.extend_from_slice(self.update_broad_phase().contact_pairs());
        self.collision.overlaps.begin_pass();
        for contact in &contacts {
            match self.spatial.confirm(contact, &self.store, &self.hierarchy) {
                Some(contact) if contact.response == Response::Block => self.report_hit(&contact),
                Some(contact) => self.report_overlap(contact.colliders),
                None => {}
            }
        }
        self.collision.contacts = contacts;

        let mut ended = std::mem::take(&mut self.collision.ended);
        self.collision.overlaps.collect_ended(&mut ended);
        for &[own, other] in &ended {
            // A dying actor's overlaps are left for its removal to end. The exception is a pair whose other direction
            // has already ended, which must be finished now.
            let is_dying = |key: ColliderKey| self.status(key.id.actor) == Status::Dying;
            if !(is_dying(own) || is_dying(other))
                || !self.collision.overlaps.contains([other, own])
            {
                self.end_overlap([own, other]);
            }
        }
        self.collision.ended = ended;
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

    /// Records an overlap, and sends `OverlapBegin` to each of the two actors that has not had it and can receive it.
    fn report_overlap(&mut self, [a, b]: [ColliderKey; 2]) {
        let notified = self.collision.overlaps.record([a, b]);
        for (pair, is_notified) in [[a, b], [b, a]].into_iter().zip(notified) {
            let is_listening = |row: Row| self.receives_messages(row.part(ACTOR));
            if !is_notified && self.store.row(pair[0].id.actor).is_some_and(is_listening) {
                self.collision.overlaps.mark_notified(pair);
                let (other, collider, other_collider) = message_fields(pair);
                self.send(pair[0].id.actor, OverlapBegin { other, collider, other_collider });
            }
        }
    }

    /// Ends one direction of an overlap, and sends `OverlapEnd` if that actor got `OverlapBegin`.
    fn end_overlap(&mut self, pair: [ColliderKey; 2]) {
        if self.collision.overlaps.end(pair) {
            let (other, collider, other_collider) = message_fields(pair);
            self.send(pair[0].id.actor, OverlapEnd { other, collider, other_collider });
        }
    }

    /// Ends the overlaps of an actor that is being removed. Only the other actors get `OverlapEnd`.
    #[inline]
    pub(in crate::world) fn end_overlaps_of(&mut self, row: Row) {
        while let Some([own, other]) = self.collision.overlaps.first_of(self.store.order(row)) {
            self.collision.overlaps.end([own, other]);
            self.end_overlap([other, own]);
        }
    }
}
