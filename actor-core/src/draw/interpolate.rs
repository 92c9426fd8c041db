//! Interpolation between the draw lists of two steps, which keeps motion smooth when the display's rate differs from
//! the simulation's.
//!
//! Objects have ids, but the commands that one object draws do not. Their order is the only clue, and it misleads when
//! a hook draws a list that has changed. So a command is paired with its predecessor only if nothing suggests such a
//! change. Any other command keeps its place relative to its object, which is never more than one step out.

use std::f32::consts::{PI, TAU};
use std::mem::discriminant;

use glam::Vec2;

use super::camera::Camera;
use super::draw_list::{DrawCommand, DrawList, Primitive, Scratch};
use super::tracking::{Anchor, DrawnObject};
use crate::geometry::shape::Geometry;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// How many commands on each side of one are searched for another that it could be mistaken for.
const NEIGHBORS: usize = 8;

/// A command that seems to have covered this much of the distance to a similar one is taken to be another list entry.
const MAX_SHARE_OF_SPACING: f32 = 0.9;

impl DrawList {
    /// Replaces this list with `later`, with the camera and each object's drawing interpolated from `earlier`. A
    /// `share` of 0 gives their places in `earlier`, and 1 gives those in `later`.
    ///
    /// An object's commands are matched in the order drawn. If it draws a list that has grown, shrunk or shifted, they
    /// only move along with the object. Nothing is interpolated across a level change, a load or a
    /// [teleport](crate::World::reset_interpolation), or where a hook has
    /// [opted out](crate::Canvas::set_interpolation).
    pub fn blend(&mut self, earlier: &Self, later: &Self, share: f32) {
        self.clone_from(later);
        if later.blends_camera_from(earlier) {
            self.camera = lerp_camera(&earlier.camera, &later.camera, share);
        }
        if earlier.cuts.scene != later.cuts.scene {
            return;
        }

        // Objects mostly keep their order from step to step, so the lists are walked together, and the earlier one is
        // sorted for searching only when that fails.
        let Scratch { by_source, by_offset, .. } = &mut self.scratch;
        by_source.clear();
        let mut next = 0;
        let mut clips = self
            .styles
            .iter_mut()
            .filter(|(it, object)| it.clip.is_some() && *object != u32::MAX)
            .peekable();
        for (index, now) in (0..).zip(&later.objects) {
            if earlier.objects.get(next).is_none_or(|then| then.source != now.source) {
                if by_source.is_empty() {
                    by_source.extend(earlier.objects.iter().map(|then| then.source).zip(0..));
                    by_source.sort_unstable();
                }
                match by_source.get(by_source.partition_point(|&(source, _)| source < now.source)) {
                    Some(&(source, index)) if source == now.source => next = index as usize,
                    _ => continue,
                }
            }
            let then = &earlier.objects[next];
            next += 1;
            if then.jumps == now.jumps && then.is_rigid == now.is_rigid {
                while let Some((style, object)) = clips.next_if(|(_, object)| *object <= index) {
                    if let Some(clip) = style.clip.as_mut().filter(|_| *object == index) {
                        let [from, to] = [then, now].map(|it| it.origin.position);
                        let shift = lerp_vector(from, to, share) - to;
                        *clip = Rect { min: clip.min + shift, max: clip.max + shift };
                    }
                }
                let then = Drawing { list: earlier, object: then };
                let now = Drawing { list: later, object: now };
                interpolate_object(then, now, share, &mut self.commands, by_offset);
            }
        }
    }

    /// Whether the camera moves smoothly from that of `earlier` to this list's, and does not cut.
    pub(crate) fn blends_camera_from(&self, earlier: &Self) -> bool {
        let snapped_to_new_target = self.camera.smoothing <= 0.0
            && self.camera.target.is_some()
            && self.camera.target != earlier.camera.target;
        (earlier.cuts.scene, earlier.cuts.camera) == (self.cuts.scene, self.cuts.camera)
            && !snapped_to_new_target
    }
}

/// What one object drew in one step. An `index` counts its commands in the order of recording.
#[derive(Clone, Copy)]
struct Drawing<'a> {
    list: &'a DrawList,
    object: &'a DrawnObject,
}

impl<'a> Drawing<'a> {
    fn len(self) -> usize {
        self.object.sequence.len()
    }

    /// Where a command is in the list.
    fn position(self, index: usize) -> usize {
        self.list.position(self.object.sequence.start as usize + index)
    }

    fn command(self, index: usize) -> &'a DrawCommand {
        &self.list.commands[self.position(index)]
    }

    fn commands(self) -> impl Iterator<Item = &'a DrawCommand> {
        (0..self.len()).map(move |index| self.command(index))
    }
}

/// Moves the commands of `now` back toward `then`, in `blended`, which is a copy of the later list's commands.
fn interpolate_object(
    then: Drawing<'_>,
    now: Drawing<'_>,
    share: f32,
    blended: &mut [DrawCommand],
    by_offset: &mut Vec<([u32; 2], u32)>,
) {
    if now.object.is_rigid && then.object.origin == now.object.origin {
        return;
    }
    let is_same_list = !now.object.is_rigid
        && then.len() == now.len()
        && then.commands().zip(now.commands()).all(|(then, now)| is_same_kind(then, now))
        && !has_shifted(then, now, by_offset);
    for index in 0..now.len() {
        let command = &mut blended[now.position(index)];
        if !command.tracking.is_interpolated {
            continue;
        }
        if is_same_list && !has_jumped(then, index, command) {
            lerp_command(then.command(index), command, share);
            continue;
        }
        let origin = lerp_transform(&then.object.origin, &now.object.origin, share);
        if origin != now.object.origin && origin.is_finite() {
            command.transform = move_with_origin(command, &now.object.origin, &origin);
        }
    }
}

fn is_same_kind(a: &DrawCommand, b: &DrawCommand) -> bool {
    a.space == b.space && discriminant(&a.primitive) == discriminant(&b.primitive)
}

/// How far a command seems to have moved by itself, apart from its object's movement.
fn displacement(then: &DrawCommand, now: &DrawCommand) -> f32 {
    then.tracking.offset.distance(now.tracking.offset)
}

/// Whether some command is exactly where one of its kind with another index was, as when a tile map scrolls.
fn has_shifted(then: Drawing<'_>, now: Drawing<'_>, by_offset: &mut Vec<([u32; 2], u32)>) -> bool {
    let pairs = then.commands().zip(now.commands());
    let mut moved = pairs.filter(|(then, now)| displacement(then, now) > 0.0).peekable();
    if then.len() < 2 || moved.peek().is_none() {
        return false;
    }
    let bits = |command: &DrawCommand| command.tracking.offset.to_array().map(f32::to_bits);
    by_offset.clear();
    by_offset.extend(then.commands().map(bits).zip(0..));
    by_offset.sort_unstable();
    moved.any(|(_, now)| {
        let first = by_offset.partition_point(|&(offset, _)| offset < bits(now));
        let candidates = by_offset[first..].iter().take(NEIGHBORS);
        let mut here = candidates.take_while(|&&(offset, _)| offset == bits(now));
        here.any(|&(_, index)| is_same_kind(then.command(index as usize), now))
    })
}

/// Whether `now` is so far from the earlier command at `index` that it could as well be one of that command's
/// neighbors, as when a particle takes the index of one that has expired.
fn has_jumped(earlier: Drawing<'_>, index: usize, now: &DrawCommand) -> bool {
    let then = earlier.command(index);
    let moved = displacement(then, now);
    let neighbors = index.saturating_sub(NEIGHBORS)..earlier.len().min(index + NEIGHBORS + 1);
    let neighbors = neighbors.map(|index| earlier.command(index));
    moved > 0.0
        && neighbors.filter(|other| looks_similar(then, other)).any(|other| {
            let spacing = displacement(then, other);
            spacing > 0.0 && moved >= spacing * MAX_SHARE_OF_SPACING
        })
}

/// Whether two commands could be entries of one list. Size and opacity may differ, since particles shrink and fade.
fn looks_similar(a: &DrawCommand, b: &DrawCommand) -> bool {
    let has_same_image = match (&a.primitive, &b.primitive) {
        (Primitive::Image { image: a, .. }, Primitive::Image { image: b, .. }) => a == b,
        _ => true,
    };
    is_same_kind(a, b) && has_same_image && a.color.with_alpha(1.0) == b.color.with_alpha(1.0)
}

/// The transform that `command` would have had, if its object had been at `to` and not at `from`.
fn move_with_origin(command: &DrawCommand, from: &Transform, to: &Transform) -> Transform {
    let Transform { position, rotation, scale } = command.transform;
    match command.tracking.anchor {
        Anchor::Transform => {
            let scaled = scale * to.scale / from.scale;
            Transform {
                position: to.transform_point(command.tracking.offset),
                rotation: rotation + (to.rotation - from.rotation),
                scale: if scaled.is_finite() { scaled } else { scale },
            }
        }
        Anchor::Position => {
            Transform { position: position + (to.position - from.position), rotation, scale }
        }
        Anchor::None => command.transform,
    }
}

fn lerp_command(from: &DrawCommand, to: &mut DrawCommand, share: f32) {
    // A bar or a line that grows at one end moves its centre. Its other end stays put only if the size keeps pace.
    if displacement(from, to) > 0.0
        && let (Primitive::Fill(from), Primitive::Fill(to))
        | (Primitive::Stroke { shape: from, .. }, Primitive::Stroke { shape: to, .. }) =
            (&from.primitive, &mut to.primitive)
        && let (Geometry::Rect { size: from }, Geometry::Rect { size: to }) = (from, to)
    {
        *to = lerp_vector(*from, *to, share);
    }
    to.transform = lerp_transform(&from.transform, &to.transform, share);
}

fn lerp_camera(from: &Camera, to: &Camera, share: f32) -> Camera {
    let mut camera = *to;
    camera.position = lerp_vector(from.position, to.position, share);
    camera.rotation = lerp_angle(from.rotation, to.rotation, share);
    camera.zoom = from.zoom + (to.zoom - from.zoom) * share;
    camera
}

fn lerp_transform(from: &Transform, to: &Transform, share: f32) -> Transform {
    Transform {
        position: lerp_vector(from.position, to.position, share),
        rotation: lerp_angle(from.rotation, to.rotation, share),
        // The sign changes at once, so that a sprite that flips does not shrink through zero.
        scale: lerp_vector(from.scale.copysign(to.scale), to.scale, share),
    }
}

/// As `Vec2::lerp`, but a coordinate that has not changed is not disturbed by rounding.
fn lerp_vector(from: Vec2, to: Vec2, share: f32) -> Vec2 {
    Vec2::select(from.cmpeq(to), to, from.lerp(to, share))
}

/// Interpolates between two angles along the shorter arc.
fn lerp_angle(from: f32, to: f32, share: f32) -> f32 {
    if from == to { to } else { to - ((to - from + PI).rem_euclid(TAU) - PI) * (1.0 - share) }
}
