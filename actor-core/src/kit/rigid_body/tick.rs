//! A body's tick: reads the world, runs the mover, and writes the result back.

use super::body::{Bumped, Gravity, RigidBody};
use super::mover::Mover;
use super::obstacles::Obstacles;
use crate::{Live, Vec2, behavior};

#[behavior]
impl RigidBody {
    fn tick(this: &mut Live<'_, Self>, dt: f32) -> Result<(), String> {
        let id = this.id();
        let start = this.world_transform();
        // The mover works on a copy, because it needs a shared borrow of the world at the same time.
        let mut body = this.clone();
        let world_gravity = this.world.try_resource::<Gravity>().copied().unwrap_or_default();
        let gravity = world_gravity.0 * body.gravity_scale;
        let push = std::mem::take(&mut this.force) / body.mass;
        if !(body.velocity + gravity + push + body.drag).is_finite() {
            let Self { velocity, mass, drag, .. } = body;
            return Err(format!(
                "cannot move by velocity {velocity}, gravity {gravity}, mass {mass}, drag {drag}"
            ));
        }
        body.force = Vec2::ZERO;

        let obstacles = Obstacles::new(this.world, id, start, body.max_slope);
        let mut mover = Mover::new(&mut body, obstacles, start.position, gravity);
        mover.step(gravity + push, dt);
        let (position, bumps) = mover.finish();

        if !(position.is_finite() && body.velocity.is_finite()) && start.is_finite() {
            return Err(format!(
                "cannot move by velocity {} for {dt} s: the result is not finite",
                this.velocity
            ));
        }
        *this.me() = body;
        let parent = this.world.parent(id).and_then(|parent| this.world.world_transform(parent));
        let local = parent.map_or(position, |parent| parent.inverse_transform_point(position));
        // Under a parent whose scale is zero, no local position leads there, so the body waits.
        if position != start.position && local.is_finite() {
            this.transform_mut().position = local;
        }
        for bump in bumps {
            this.world.send(id, bump);
            let mirrored = Bumped {
                other: id,
                collider: bump.other_collider,
                other_collider: bump.collider,
                normal: -bump.normal,
                ..bump
            };
            this.world.send(bump.other, mirrored);
        }
        Ok(())
    }
}
