//! Interpolation between the draw lists of two steps, which keeps motion smooth when the display's rate differs from
//! the simulation's.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use super::draw_list::{DrawCommand, DrawList};
use crate::math::transform::Transform;

impl DrawList {
    /// Replaces this list with `later`, with the camera and each object's drawing interpolated from `earlier`. A
    /// `share` of 0 gives their places in `earlier`, and 1 gives those in `later`.
    ///
    /// An object's commands are matched in order, within a layer. A command with no match in `earlier` is not moved.
    pub fn blend(&mut self, earlier: &Self, later: &Self, share: f32) {
        self.commands.clone_from(&later.commands);
        self.camera = later.camera;
        self.camera.position = earlier.camera.position.lerp(later.camera.position, share);
        self.camera.rotation = lerp_angle(earlier.camera.rotation, later.camera.rotation, share);
        self.camera.zoom = earlier.camera.zoom + (later.camera.zoom - earlier.camera.zoom) * share;

        let key = |command: &DrawCommand| (command.layer, command.source);
        let same_run = |a: &DrawCommand, b: &DrawCommand| key(a) == key(b);
        // A run is the consecutive commands of one object on one layer. Runs mostly keep their order from frame to
        // frame, so the lists are walked in step, and the map is built only when that fails.
        let mut earlier_runs = earlier.commands.chunk_by(same_run).peekable();
        let mut by_key: Option<HashMap<_, _>> = None;
        for drawn in self.commands.chunk_by_mut(same_run) {
            let mut before = earlier_runs.next_if(|run| same_run(&run[0], &drawn[0]));
            if before.is_none() {
                let by_key = by_key.get_or_insert_with(|| {
                    earlier.commands.chunk_by(same_run).map(|run| (key(&run[0]), run)).collect()
                });
                before = by_key.get(&key(&drawn[0])).copied();
            }
            for (now, then) in drawn.iter_mut().zip(before.unwrap_or_default()) {
                if now.space == then.space {
                    now.transform = lerp_transform(&then.transform, &now.transform, share);
                }
            }
        }
    }
}

fn lerp_transform(from: &Transform, to: &Transform, share: f32) -> Transform {
    // The sign of the scale changes at once, so that a sprite that flips does not shrink through zero.
    let scale = from.scale.copysign(to.scale).lerp(to.scale, share);
    let rotation = lerp_angle(from.rotation, to.rotation, share);
    Transform { position: from.position.lerp(to.position, share), rotation, scale }
}

/// Interpolates between two angles along the shorter arc.
fn lerp_angle(from: f32, to: f32, share: f32) -> f32 {
    if from == to { to } else { to - ((to - from + PI).rem_euclid(TAU) - PI) * (1.0 - share) }
}
