//! The collision pass, which reports and moves nothing.

use glam::Vec2;

use super::broad_phase::{Side, Touch};
use super::channel::Response;
use super::collider::Collider;
use super::messages::{Hit, OverlapBegin, OverlapEnd};
use super::overlaps::Overlaps;
use crate::geometry::narrow_phase::Manifold;
use crate::id::{ACTOR, ActorId, ComponentHandle};
use crate::world::World;
use crate::world::messages::Post;
use crate::world::states::Status;
use crate::world::storage::slots::Row;

#[derive(Clone, Default)]
pub(crate) struct Pass {
    pub(crate) overlaps: Overlaps,
    /// Scratch space.
    touches: Vec<Touch>,
    ended: Vec<[Side; 2]>,
}

/// The fields that all three messages start with, for the first side.
fn seen_from(
    [own, other]: [Side; 2],
) -> (ActorId, ComponentHandle<Collider>, ComponentHandle<Collider>) {
    (other.id.actor, ComponentHandle::new(own.id), ComponentHandle::new(other.id))
}

impl World {
    pub(crate) fn run_collision_pass(&mut self) {
        let mut touches = std::mem::take(&mut self.pass.touches);
        touches.clear();
        touches.extend_from_slice(self.index_mut().touches());
        self.pass.overlaps.open_pass();
        for touch in &touches {
            let (spatial, store, hierarchy) = self.spatial_parts();
            match spatial.confirm(touch, store, hierarchy) {
                Some(touch) if touch.response == Response::Block => self.report_hit(&touch),
                Some(touch) => self.report_overlap(touch.sides),
                None => {}
            }
        }
        self.pass.touches = touches;

        let mut ended = std::mem::take(&mut self.pass.ended);
        self.pass.overlaps.unseen(&mut ended);
        for &[own, other] in &ended {
            // The flush ends a dying actor's overlaps, unless this pair's end is under way.
            let is_dying = |side: Side| self.status(side.id.actor) == Status::Dying;
            if !(is_dying(own) || is_dying(other)) || !self.pass.overlaps.contains([other, own]) {
                self.end_overlap([own, other]);
            }
        }
        self.pass.ended = ended;
    }

    fn report_hit(&mut self, touch: &Touch) {
        let ([a, b], Manifold { normal, depth, point }) = (touch.sides, touch.manifold);
        for (half, normal) in [([a, b], normal), ([b, a], Vec2::ZERO - normal)] {
            let (other, collider, other_collider) = seen_from(half);
            let hit = Hit { other, collider, other_collider, normal, depth, point };
            self.post_from_frame(half[0].id.actor, &Post::new(&hit));
        }
    }

    fn report_overlap(&mut self, [a, b]: [Side; 2]) {
        for (half, told) in [[a, b], [b, a]].into_iter().zip(self.pass.overlaps.see([a, b])) {
            let hears = |row: Row| self.hears(row.part(ACTOR));
            if !told && self.store.row(half[0].id.actor).is_some_and(hears) {
                self.pass.overlaps.mark_told(half);
                let (other, collider, other_collider) = seen_from(half);
                self.send(half[0].id.actor, OverlapBegin { other, collider, other_collider });
            }
        }
    }

    fn end_overlap(&mut self, half: [Side; 2]) {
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
