//! A body's tick: reads the world, runs the mover, and writes the result back.

use std::cell::RefCell;

use super::body::{Bumped, Gravity, RigidBody};
use super::mover::{Motion, Mover};
use super::obstacles::Obstacles;
use super::sleep::{Inputs, Rest};
use crate::{ActorId, Live, QueryRecord, Vec2, World, behavior};

thread_local! {
    /// The mover works on a copy of the body, because it needs a shared borrow of the world at the same time. The copy
    /// is kept for the memory of its lists.
    static COPY: RefCell<RigidBody> = RefCell::default();
}

#[behavior]
impl RigidBody {
    fn tick(this: &mut Live<'_, Self>, dt: f32) -> Result<(), String> {
        let id = this.id();
        let world_gravity = this.world.try_resource::<Gravity>().copied().unwrap_or_default().0;
        let body: &Self = this;
        let inputs = inputs_of(id, body, world_gravity);
        if let Some(rest) = &body.sleep.0
            && rest.applies_to(&inputs, dt, body.drag)
        {
            let Rest { queries, velocity, .. } = *rest;
            // A mutable borrow would mark the actor dirty, so it is taken only if there is something to write.
            let is_as_left =
                same_bits(body.velocity, velocity) && same_bits(body.force, Vec2::ZERO);
            if this.world.queries_unchanged(queries) {
                if !is_as_left {
                    let body = this.me();
                    body.velocity = velocity;
                    body.force = Vec2::ZERO;
                }
                return Ok(());
            }
        }
        let motion =
            COPY.with_borrow_mut(|copy| simulate(this, copy, &inputs, world_gravity, dt))?;
        for &bump in &motion.bumps {
            send_to_both(this.world, id, bump);
        }
        Ok(())
    }
}

#[inline]
fn inputs_of(actor: ActorId, body: &RigidBody, world_gravity: Vec2) -> Inputs {
    let RigidBody {
        velocity,
        mass,
        gravity_scale,
        drag,
        bounce,
        max_slope,
        force,
        is_dropping,
        // Only a tick changes these.
        floor: _,
        passing: _,
        one_way: _,
        sleep: _,
    } = *body;
    let bits = [
        velocity.x.to_bits(),
        velocity.y.to_bits(),
        mass.to_bits(),
        gravity_scale.to_bits(),
        drag.to_bits(),
        bounce.to_bits(),
        max_slope.to_bits(),
        force.x.to_bits(),
        force.y.to_bits(),
        world_gravity.x.to_bits(),
        world_gravity.y.to_bits(),
        is_dropping.into(),
    ];
    Inputs { actor, bits }
}

fn same_bits(a: Vec2, b: Vec2) -> bool {
    a.x.to_bits() == b.x.to_bits() && a.y.to_bits() == b.y.to_bits()
}

/// Moves a body that is awake. `body` is scratch space.
#[inline(never)]
fn simulate(
    this: &mut Live<'_, RigidBody>,
    body: &mut RigidBody,
    inputs: &Inputs,
    world_gravity: Vec2,
    dt: f32,
) -> Result<Motion, String> {
    let id = this.id();
    let start = this.world_transform();
    body.copy_from(this);
    let gravity = world_gravity * body.gravity_scale;
    let push = std::mem::take(&mut body.force) / body.mass;
    if !(body.velocity + gravity + push + body.drag).is_finite() {
        this.force = Vec2::ZERO;
        let RigidBody { velocity, mass, drag, .. } = body;
        return Err(format!(
            "cannot move by velocity {velocity}, gravity {gravity}, mass {mass}, drag {drag}"
        ));
    }

    // Recording has a cost, which is likely to pay only if the last tick had the same inputs and changed nothing.
    let may_sleep = body.sleep.0.is_some_and(|rest| rest.applies_to(inputs, dt, body.drag));
    let mut step = |world: &World| {
        let obstacles = Obstacles::new(world, id, start, body.max_slope);
        let mut mover = Mover::new(body, obstacles, start.position, gravity);
        mover.step(gravity + push, dt);
        mover.finish()
    };
    let (motion, queries) = if may_sleep {
        let component = this.component_id();
        this.world.record_queries(component, step)
    } else {
        (step(this.world), QueryRecord::default())
    };

    let Motion { position, is_balanced, .. } = motion;
    let stored = this.me();
    if !(position.is_finite() && body.velocity.is_finite()) && start.is_finite() {
        stored.force = Vec2::ZERO;
        return Err(format!(
            "cannot move by velocity {} for {dt} s: the result is not finite",
            stored.velocity
        ));
    }
    let is_at_rest =
        position == start.position && motion.bumps.is_empty() && body.has_same_contacts(stored);
    let rest = Rest { inputs: *inputs, dt, is_balanced, queries, velocity: body.velocity };
    body.sleep.0 = is_at_rest.then_some(rest);
    stored.copy_from(body);

    if position != start.position {
        let parent = this.world.parent(id).and_then(|parent| this.world.world_transform(parent));
        let local = parent.map_or(position, |parent| parent.inverse_transform_point(position));
        // Under a parent whose scale is zero, no local position leads there, so the body waits.
        if local.is_finite() {
            this.transform_mut().position = local;
        }
    }
    Ok(motion)
}

fn send_to_both(world: &mut World, id: ActorId, bump: Bumped) {
    world.send(id, bump);
    let mirrored = Bumped {
        other: id,
        collider: bump.other_collider,
        other_collider: bump.collider,
        normal: -bump.normal,
        ..bump
    };
    world.send(bump.other, mirrored);
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;

    #[derive(Actor, Default)]
    struct Prop {
        transform: Transform,
    }

    #[test]
    fn a_body_sleeps_through_all_that_cannot_move_it() {
        let mut game = Game::new(Level::new("yard")).unwrap();
        let world = game.world_mut();
        let ground = || Collider::rect(40.0, 10.0).channel("ground");
        let floor = world.spawn(Prop::default().with(ground()));
        let far_platform = world.spawn(Prop::default().at(vec2(500.0, 0.0)).with(ground()));
        let ghost = world.spawn(Prop::default().with(Collider::circle(30.0).channel("ghost")));
        let shape = Collider::rect(12.0, 12.0).blocks("ground");
        let sleeper =
            world.spawn(Prop::default().at(vec2(0.0, -11.1)).with(shape).with(RigidBody::new()));
        for _ in 0..10 {
            game.step(0.02).unwrap();
        }
        let record = game.world().component::<RigidBody>(sleeper).unwrap().sleep.0.unwrap().queries;

        // A tick that ran in full would record its queries again, which would void this record.
        for frame in 1..10 {
            let world = game.world_mut();
            world[far_platform].transform.position.x += 1.0;
            world[ghost].transform.position.x += 1.0;
            world[floor].transform.rotation = 0.0;
            world.component_mut::<RigidBody>(sleeper).unwrap().velocity.x = 0.0;
            game.step(frame as f32 / 100.0).unwrap();
            assert!(game.world_mut().queries_unchanged(record));
        }
        game.world_mut()[floor].transform.position.y += 1.0;
        assert!(!game.world_mut().queries_unchanged(record));
    }
}
