//! The collision pass, which reports and moves nothing.

use glam::Vec2;

use super::broad_phase::{ColliderKey, ContactPair};
use super::channel::Response;
use super::collider::Collider;
use super::messages::{Hit, OverlapBegin, OverlapEnd};
use super::overlaps::Overlaps;
use crate::geometry::narrow_phase::Manifold;
use crate::id::{ACTOR, ActorId, ComponentHandle};
use crate::world::World;
use crate::world::messages::Envelope;
use crate::world::states::Status;
use crate::world::storage::slots::Row;

#[derive(Clone, Default)]
pub(crate) struct Pass {
    pub(crate) overlaps: Overlaps,
    /// Scratch space.
    contacts: Vec<ContactPair>,
    ended: Vec<[ColliderKey; 2]>,
}

/// The fields that all three messages start with, for the first side.
fn seen_from(
    [own, other]: [ColliderKey; 2],
) -> (ActorId, ComponentHandle<Collider>, ComponentHandle<Collider>) {
    (other.id.actor, ComponentHandle::new(own.id), ComponentHandle::new(other.id))
}

impl World {
    pub(crate) fn run_collision_pass(&mut self) {
        let mut contacts = std::mem::take(&mut self.pass.contacts);
        contacts.clear();
        contacts.extend_from_slice(self.broad_phase_mut().contact_pairs());
        self.pass.overlaps.open_pass();
        for contact in &contacts {
            let (spatial, store, hierarchy) = self.spatial_parts();
            match spatial.confirm(contact, store, hierarchy) {
                Some(contact) if contact.response == Response::Block => self.report_hit(&contact),
                Some(contact) => self.report_overlap(contact.colliders),
                None => {}
            }
        }
        self.pass.contacts = contacts;

        let mut ended = std::mem::take(&mut self.pass.ended);
        self.pass.overlaps.unseen(&mut ended);
        for &[own, other] in &ended {
            // The flush ends a dying actor's overlaps, unless this pair's end is under way.
            let is_dying = |key: ColliderKey| self.status(key.id.actor) == Status::Dying;
            if !(is_dying(own) || is_dying(other)) || !self.pass.overlaps.contains([other, own]) {
                self.end_overlap([own, other]);
            }
        }
        self.pass.ended = ended;
    }

    fn report_hit(&mut self, contact: &ContactPair) {
        let ([a, b], Manifold { normal, depth, point }) = (contact.colliders, contact.manifold);
        for (half, normal) in [([a, b], normal), ([b, a], Vec2::ZERO - normal)] {
            let (other, collider, other_collider) = seen_from(half);
            let hit = Hit { other, collider, other_collider, normal, depth, point };
            self.dispatch_at_top_level(half[0].id.actor, &Envelope::new(&hit));
        }
    }

    fn report_overlap(&mut self, [a, b]: [ColliderKey; 2]) {
        for (half, told) in [[a, b], [b, a]].into_iter().zip(self.pass.overlaps.see([a, b])) {
            let hears = |row: Row| self.receives_messages(row.part(ACTOR));
            if !told && self.store.row(half[0].id.actor).is_some_and(hears) {
                self.pass.overlaps.mark_told(half);
                let (other, collider, other_collider) = seen_from(half);
                self.send(half[0].id.actor, OverlapBegin { other, collider, other_collider });
            }
        }
    }

    fn end_overlap(&mut self, half: [ColliderKey; 2]) {
        if self.pass.overlaps.end(half) {
            let (other, collider, other_collider) = seen_from(half);
            self.send(half[0].id.actor, OverlapEnd { other, collider, other_collider });
        }
    }

    #[inline]
    pub(crate) fn end_overlaps_of(&mut self, row: Row) {
        while let Some([own, other]) = self.pass.overlaps.first_of(self.store.order(row)) {
            self.pass.overlaps.end([own, other]);
            self.end_overlap([other, own]);
        }
    }
}
