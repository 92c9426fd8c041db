//! Interpolation between the draw lists of two steps, which keeps motion smooth when the display's rate differs from
//! the simulation's.
//!
//! Objects have ids, but the commands that one object draws do not. Their order is the only clue, and it misleads when
//! a hook draws a list that has changed. So a command is paired with its predecessor only if nothing suggests such a
//! change. Any other command keeps its place relative to its object, which is never more than one step out.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};
use std::mem::discriminant;
use std::ops::{Deref, Range};

use glam::Vec2;

use super::camera::Camera;
use super::draw_list::{DrawCommand, DrawList, Primitive};
use super::tracking::{Anchor, DrawnObject};
use crate::geometry::shape::Geometry;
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
        self.commands.clone_from(&later.commands);
        self.objects.clone_from(&later.objects);
        self.camera = later.camera;
        self.cuts = later.cuts;
        if earlier.cuts.scene != later.cuts.scene {
            return;
        }
        let snapped_to_new_target = later.camera.smoothing <= 0.0
            && later.camera.target.is_some()
            && later.camera.target != earlier.camera.target;
        if earlier.cuts.camera == later.cuts.camera && !snapped_to_new_target {
            self.camera = lerp_camera(&earlier.camera, &later.camera, share);
        }

        let earlier_commands = in_recorded_order(&earlier.commands);
        let later_commands = in_recorded_order(&later.commands);
        let mut blended = in_recorded_order(&mut self.commands);
        // Objects mostly keep their order from step to step, so the lists are walked together, and the map is built
        // only when that fails.
        let mut earlier_objects = earlier.objects.iter().peekable();
        let mut by_source: Option<HashMap<_, _>> = None;
        for now in &later.objects {
            let then = earlier_objects.next_if(|then| then.source == now.source).or_else(|| {
                let all = || earlier.objects.iter().map(|then| (then.source, then)).collect();
                by_source.get_or_insert_with(all).get(&now.source).copied()
            });
            if let Some(then) = then.filter(|then| then.jumps == now.jumps) {
                let blended = &mut blended[now.range()];
                let then =
                    Drawing { origin: then.origin, commands: &earlier_commands[then.range()] };
                let now = Drawing { origin: now.origin, commands: &later_commands[now.range()] };
                interpolate_object(&then, &now, share, blended);
            }
        }
    }
}

fn in_recorded_order<C: Deref<Target = DrawCommand>>(
    commands: impl IntoIterator<Item = C>,
) -> Vec<C> {
    let mut commands = Vec::from_iter(commands);
    commands.sort_by_key(|command| command.tracking.sequence);
    commands
}

impl DrawnObject {
    fn range(&self) -> Range<usize> {
        self.sequence.start as usize..self.sequence.end as usize
    }
}

/// What one object drew in one step.
struct Drawing<'a> {
    origin: Transform,
    commands: &'a [&'a DrawCommand],
}

/// Moves `blended`, which are copies of the commands of `now`, back toward `then`.
fn interpolate_object(
    then: &Drawing<'_>,
    now: &Drawing<'_>,
    share: f32,
    blended: &mut [&mut DrawCommand],
) {
    let is_same_list = then.commands.len() == now.commands.len()
        && then.commands.iter().zip(now.commands).all(|(then, now)| is_same_kind(then, now))
        && !has_shifted(then.commands, now.commands);
    let origin = lerp_transform(&then.origin, &now.origin, share);
    for (index, command) in blended.iter_mut().enumerate() {
        if !command.tracking.is_interpolated {
            continue;
        }
        if is_same_list && !has_jumped(then.commands, index, command) {
            lerp_command(then.commands[index], command, share);
        } else if origin != now.origin && origin.is_finite() {
            command.transform = move_with_origin(command, &now.origin, &origin);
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
fn has_shifted(then: &[&DrawCommand], now: &[&DrawCommand]) -> bool {
    let mut moved =
        then.iter().zip(now).filter(|(then, now)| displacement(then, now) > 0.0).peekable();
    if then.len() < 2 || moved.peek().is_none() {
        return false;
    }
    let place = |command: &DrawCommand| command.tracking.offset.to_array().map(f32::to_bits);
    let mut by_place = then.to_vec();
    by_place.sort_by_key(|command| place(command));
    moved.any(|(_, now)| {
        let first = by_place.partition_point(|then| place(then) < place(now));
        let mut here =
            by_place[first..].iter().take(NEIGHBORS).take_while(|then| place(then) == place(now));
        here.any(|then| is_same_kind(then, now))
    })
}

/// Whether `now` is so far from the earlier command at `index` that it could as well be one of that command's
/// neighbors, as when a particle takes the index of one that has expired.
fn has_jumped(earlier: &[&DrawCommand], index: usize, now: &DrawCommand) -> bool {
    let then = earlier[index];
    let moved = displacement(then, now);
    let neighbors =
        &earlier[index.saturating_sub(NEIGHBORS)..earlier.len().min(index + NEIGHBORS + 1)];
    moved > 0.0
        && neighbors.iter().filter(|other| looks_similar(then, other)).any(|other| {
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
