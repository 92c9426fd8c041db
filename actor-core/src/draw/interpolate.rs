//! The picture between two frames.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use super::draw_list::{DrawCommand, DrawList};
use crate::math::transform::Transform;

impl DrawList {
    /// Becomes `later`, with the camera and each object's drawing moved back toward `earlier`. A
    /// `share` of 0 has them where they were, and 1 where they are.
    ///
    /// What an object drew is matched in order, within a layer. Drawing that is new stays where it is.
    pub fn blend(&mut self, earlier: &Self, later: &Self, share: f32) {
        self.commands.clone_from(&later.commands);
        self.camera = later.camera;
        self.camera.position = earlier.camera.position.lerp(later.camera.position, share);
        self.camera.rotation = lerp_angle(earlier.camera.rotation, later.camera.rotation, share);
        self.camera.zoom = earlier.camera.zoom + (later.camera.zoom - earlier.camera.zoom) * share;

        let key = |command: &DrawCommand| (command.layer, command.source);
        let same_run = |a: &DrawCommand, b: &DrawCommand| key(a) == key(b);
        // Most of a list is in the same order as a frame ago, so the map is made only if needed.
        let mut earlier_runs = earlier.commands.chunk_by(same_run).peekable();
        let mut by_key: Option<HashMap<_, _>> = None;
        for drawn in self.commands.chunk_by_mut(same_run) {
            let before =
                earlier_runs.next_if(|before| same_run(&before[0], &drawn[0])).or_else(|| {
                    let all = || {
                        earlier.commands.chunk_by(same_run).map(|run| (key(&run[0]), run)).collect()
                    };
                    by_key.get_or_insert_with(all).get(&key(&drawn[0])).copied()
                });
            for (now, then) in drawn.iter_mut().zip(before.unwrap_or_default()) {
                if now.space == then.space {
                    now.transform = lerp_transform(&then.transform, &now.transform, share);
                }
            }
        }
    }
}

fn lerp_transform(from: &Transform, to: &Transform, share: f32) -> Transform {
    // Something that has been mirrored has not shrunk to nothing on the way.
    let scale = from.scale.copysign(to.scale).lerp(to.scale, share);
    let rotation = lerp_angle(from.rotation, to.rotation, share);
    Transform { position: from.position.lerp(to.position, share), rotation, scale }
}

/// By the shorter way round.
fn lerp_angle(from: f32, to: f32, share: f32) -> f32 {
    if from == to { to } else { to - ((to - from + PI).rem_euclid(TAU) - PI) * (1.0 - share) }
}
