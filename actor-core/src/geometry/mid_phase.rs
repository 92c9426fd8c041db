//! The mid phase: tests against a compound, which gather the pieces that are near and give those to the narrow phase.
//!
//! Seams come from internal faces, which are those that the next piece covers. So a penetration is resolved against all
//! the near pieces together, and a cast that meets several at once takes the normal of a face that is exposed.

use glam::Vec2;

use super::compound::{Piece, PlacedCompound};
use super::narrow_phase::{
    Impact, Manifold, NarrowPhase, PieceHit, Sweep, contact_point, entry_into, touching_tolerance,
};
use super::placed_shape::{Aabb, PlacedShape};
use crate::math::point::{Point, point};
use crate::math::rect::Rect;

/// The way out of more pieces than this is not worked out, since that takes quadratic time. The deepest one decides.
const MAX_RESOLVED_PIECES: usize = 64;
/// The most stretches that a cast is divided into.
const MAX_STRETCHES: f64 = 4096.0;

impl NarrowPhase {
    /// Makes the pieces whose boxes meet `area` the target.
    fn gather(&mut self, placed: &PlacedCompound, area: Rect) {
        let Self { target, target_names, .. } = self;
        let PlacedCompound { ref compound, group, transform } = *placed;
        target.clear();
        target_names.clear();
        let local = area.corners().map(|corner| transform.inverse_transform_point(corner));
        let Some(local) = Rect::around(local).filter(|it| it.size().is_finite()) else { return };
        let local = local.grown(local.min.abs().max(local.max.abs()).max_element() * 1e-5);
        let (sin, cos) = if transform.rotation == 0.0 {
            (0.0, 1.0)
        } else {
            libm::sincos(transform.rotation.into())
        };
        let (position, scale) = (Point::from(transform.position), Point::from(transform.scale));
        let place = |corner: &Vec2| {
            let scaled = point(f64::from(corner.x) * scale.x, f64::from(corner.y) * scale.y);
            position + scaled.rotated(point(cos, sin))
        };
        let area = Aabb::from(area);
        compound.for_each_piece(group, local, &mut |piece, corners, radius| {
            let radius = f64::from(radius) * scale.x.abs().max(scale.y.abs());
            if target.add_if_near(&mut corners.iter().map(place), radius, area) {
                target_names.push(piece);
            }
        });
    }

    /// Returns the contact of `mover` with a compound, and the piece that it is deepest in. Unless `needs_way_out`, the
    /// contact is that with this piece alone.
    pub fn compound_manifold(
        &mut self,
        mover: &PlacedShape,
        compound: &PlacedCompound,
        needs_way_out: bool,
    ) -> Option<(Manifold, Piece)> {
        self.gather(compound, mover.bounds);
        let name_count = self.target_names.len();
        if name_count == 0 {
            return None;
        }
        self.mover.place(mover);
        let tolerance = touching_tolerance(mover, mover);
        let deepest = self.deepest_penetration(Point::ZERO, tolerance)?;
        let piece = self.target_names[deepest.target];
        let (mut normal, mut depth) = (deepest.normal, deepest.depth);
        if needs_way_out && name_count <= MAX_RESOLVED_PIECES {
            let margin = mover.bounds.size().max_element().max(2.0 * depth as f32);
            self.gather(compound, mover.bounds.grown(margin));
            if self.deepest_penetration(normal * depth, tolerance).is_some() {
                (normal, depth) = self.min_translation_of_all(normal, tolerance);
            }
        }
        let point = deepest.point.to_vec2();
        Some((Manifold { normal: normal.to_vec2(), depth: depth as f32, point }, piece))
    }

    /// Casts `mover`, or a ray if there is none, against a compound that lies within `bounds`. It visits each piece that
    /// is entered, but a shape has one impact for all those that it starts inside. `visit` returns the distance beyond
    /// which impacts no longer matter.
    pub fn compound_cast(
        &mut self,
        mover: Option<&PlacedShape>,
        sweep: &Sweep,
        compound: &PlacedCompound,
        bounds: Rect,
        visit: &mut dyn FnMut(Impact) -> f32,
    ) {
        let mut reach = sweep.length;
        let start = mover.map_or(Rect { min: sweep.origin, max: sweep.origin }, |it| it.bounds);
        let tolerance = match mover {
            Some(mover) => {
                if let Some((contact, piece)) = self.compound_manifold(mover, compound, true) {
                    let Manifold { normal, depth, point } = contact;
                    reach =
                        visit(Impact { distance: 0.0, depth, normal, point, piece: Some(piece) });
                }
                self.mover.place(mover);
                touching_tolerance(mover, mover)
            }
            None => {
                self.mover.place_point(sweep.origin.into(), 0.0);
                2.0 * f64::from(f32::EPSILON * sweep.origin.abs().max_element())
            }
        };
        let piece_size =
            compound.compound.piece_size() * compound.transform.scale.abs().min_element();
        let stretch = (4.0 * piece_size).max(start.size().max_element());
        let (mut from, last) = overlap_interval(start, sweep, bounds.grown(stretch));
        let stretch = f64::from(stretch).max((last.min(reach.into()) - from) / MAX_STRETCHES);
        let mut is_first = true;
        // The count ends the loop even where `from` is too large for a stretch to add to it.
        for _ in 0..=MAX_STRETCHES as u32 {
            let end = last.min(reach.into());
            if from > end {
                return;
            }
            let to = from + stretch;
            let [a, b] = [from, to.min(end)].map(|it| (sweep.direction * it).to_vec2());
            let area = Rect { min: start.min + a.min(b), max: start.max + a.max(b) };
            let rounding = area.min.abs().max(area.max.abs()).max_element() * 1e-5;
            self.gather(compound, area.grown(rounding + piece_size / 64.0));
            self.find_hits(sweep, mover.is_none(), tolerance);
            if is_first {
                self.mend_seam(sweep, tolerance, piece_size.into());
            }
            // A piece may be near several stretches, and belongs to the one in which it is entered.
            for hit in self.hits.iter().filter(|hit| (from..to).contains(&hit.distance)) {
                let (normal, point) = (hit.normal.to_vec2(), hit.point.to_vec2());
                let distance = hit.distance as f32;
                reach =
                    visit(Impact { distance, depth: 0.0, normal, point, piece: Some(hit.piece) });
                is_first = false;
            }
            from = to;
        }
    }

    /// Fills `hits` with the target's pieces that the mover enters, by the rules of `raycast` or `shape_cast`.
    fn find_hits(&mut self, sweep: &Sweep, is_ray: bool, tolerance: f64) {
        let Self { mover, target, target_names, difference, hits, .. } = self;
        let path = sweep.direction * f64::from(sweep.length.min(f32::MAX));
        // The margin of a ray is never zero, or one from the origin would slip along a seam.
        let (min_exit, margin) =
            if is_ray { (tolerance, (tolerance * 1e-3).max(1e-12)) } else { (0.0, -tolerance) };
        hits.clear();
        for ((target, theirs), &piece) in target.iter().zip(&*target_names) {
            for (mover, _) in
                mover.iter().filter(|(_, own)| own.may_overlap(theirs, Point::ZERO, path))
            {
                let difference = target.minkowski_difference(mover, difference);
                let Some(hit) = entry_into(difference, sweep, min_exit, margin) else { continue };
                let starts_inside = hit.enter < -tolerance;
                if !is_ray && starts_inside && difference.min_translation(Point::ZERO).1 > tolerance
                {
                    continue;
                }
                let distance = hit.enter.max(0.0);
                let offset = sweep.direction * distance;
                let (normal, point) = match is_ray {
                    true if starts_inside => (-sweep.direction, sweep.origin.into()),
                    true => (hit.normal, Point::from(sweep.origin) + offset),
                    false => (hit.normal, contact_point(mover, offset, target, hit.normal)),
                };
                hits.push(PieceHit { piece, distance, normal, point });
            }
        }
    }

    /// Of the hits that tie for the nearest, gives those on an internal face the normal of an exposed one. A face is
    /// exposed if the mover, having gone a little too far, is freed by backing out through it.
    fn mend_seam(&mut self, sweep: &Sweep, tolerance: f64, piece_size: f64) {
        let Some(&first) = self.hits.iter().min_by(|a, b| a.distance.total_cmp(&b.distance)) else {
            return;
        };
        let overshoot = (piece_size * 1e-3).max(64.0 * tolerance);
        let is_tied = |hit: &PieceHit| hit.distance <= first.distance + overshoot / 64.0;
        if self.hits.iter().all(|hit| !is_tied(hit) || hit.normal == first.normal) {
            return;
        }
        let mut hits = std::mem::take(&mut self.hits);
        let mut is_exposed = |hit: &PieceHit| {
            let back = hit.normal * (-2.0 * overshoot * sweep.direction.dot(hit.normal));
            let offset = sweep.direction * (hit.distance + overshoot) + back;
            self.deepest_penetration(offset, tolerance).is_none()
        };
        if let Some(&exposed) = hits.iter().find(|hit| is_tied(hit) && is_exposed(hit)) {
            for hit in hits.iter_mut().filter(|hit| is_tied(hit) && !is_exposed(hit)) {
                hit.normal = exposed.normal;
            }
        }
        self.hits = hits;
    }
}

/// The distances along a sweep between which the box `start` overlaps `bounds` (the slab method). The first is the
/// larger if it never does.
fn overlap_interval(start: Rect, sweep: &Sweep, bounds: Rect) -> (f64, f64) {
    let near = Point::from(bounds.min) - start.max.into();
    let far = Point::from(bounds.max) - start.min.into();
    let (mut first, mut last) = (0.0_f64, f64::from(f32::MAX));
    for (near, far, speed) in
        [(near.x, far.x, sweep.direction.x), (near.y, far.y, sweep.direction.y)]
    {
        if speed != 0.0 {
            first = first.max((near / speed).min(far / speed));
            last = last.min((near / speed).max(far / speed));
        } else if near > 0.0 || far < 0.0 {
            return (1.0, 0.0);
        }
    }
    (first, last)
}
