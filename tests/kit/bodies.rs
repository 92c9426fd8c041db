//! A `RigidBody` in flight.

use actor_core::Rng;
use actor_core::prelude::*;

use crate::support::*;

pub const DT: f32 = 1.0 / 60.0;

pub fn wall(x: f32, y: f32, width: f32, height: f32) -> Spawn<Rig> {
    rig(x, y).with(Collider::rect(width, height))
}

/// A square, a circle and a capsule, each 10 high and blocking.
pub fn shapes() -> [Collider; 3] {
    [Collider::rect(10.0, 10.0), Collider::circle(5.0), Collider::capsule(4.0, 10.0)]
        .map(|c| c.blocks("default"))
}

pub fn body(x: f32, y: f32, shape: Collider, body: RigidBody) -> Spawn<Rig> {
    rig(x, y).with(shape).with(body)
}

fn weightless(velocity: Vec2) -> RigidBody {
    RigidBody::new().gravity_scale(0.0).velocity(velocity)
}

#[test]
fn without_a_collider_it_follows_gravity_forces_and_impulses() {
    let mut fixture = Fixture::with_others(
        [wall(0.0, 10.0, 99.0, 5.0)],
        rig(0.0, 0.0).with(RigidBody::new().mass(2.0).gravity_scale(0.5)),
    );
    fixture.game.world_mut().insert_resource(Gravity(vec2(0.0, 100.0)));
    fixture.component::<RigidBody>().add_impulse(vec2(20.0, 0.0));
    fixture.component::<RigidBody>().add_force(vec2(8.0, 0.0));
    fixture.run(2, 1.0);
    assert_eq!(
        (fixture.position(), fixture.component::<RigidBody>().velocity),
        (vec2(26.0, 100.0), vec2(14.0, 100.0))
    );
}

#[test]
fn drag_is_the_same_in_long_steps_and_short() {
    for (steps, dt) in [(1, 2.0), (8, 0.25), (288, 1.0 / 144.0)] {
        let mut fixture =
            Fixture::new(rig(0.0, 0.0).with(RigidBody::new().velocity(vec2(100.0, 0.0)).drag(1.0)));
        fixture.run(steps, dt);
        let decayed = (-2.0_f32).exp();
        assert_within(
            fixture.position(),
            vec2(100.0 * (1.0 - decayed), 980.0 * (1.0 + decayed)),
            0.02,
        );
    }
}

#[test]
fn a_jump_is_as_high_at_any_frame_rate() {
    for rate in [30, 60, 144] {
        let [shape, ..] = shapes();
        let mut fixture = Fixture::with_others(
            [wall(0.0, 10.0, 99.0, 10.0)],
            body(0.0, 0.0, shape, RigidBody::new()),
        );
        fixture.run(rate / 2, 1.0 / rate as f32);
        assert!(fixture.component::<RigidBody>().on_floor());
        fixture.component::<RigidBody>().velocity.y = -350.0;
        let rise = |_| {
            fixture.run(1, 1.0 / rate as f32);
            -fixture.position().y
        };
        let height = (0..rate).map(rise).fold(0.0, f32::max);
        assert!((height / 62.5 - 1.0).abs() < 0.005, "{height} at {rate}");
        assert!(fixture.component::<RigidBody>().on_floor());
    }
}

#[test]
fn at_ten_thousand_units_a_second_it_never_leaves_a_room_with_thin_walls() {
    let rng = &mut Rng::new(3);
    for round in 0..60 {
        let room = [
            wall(100.0, 0.0, 1.0, 201.0),
            wall(-100.0, 0.0, 1.0, 201.0),
            wall(0.0, 100.0, 201.0, 1.0),
            wall(0.0, -100.0, 201.0, 1.0),
        ];
        let ball =
            RigidBody::new().bounce((round % 2) as f32).gravity_scale((round / 2 % 2) as f32);
        let mut fixture =
            Fixture::with_others(room, body(0.0, 0.0, shapes()[round % 3].clone(), ball));
        for _ in 0..40 {
            fixture.component::<RigidBody>().velocity =
                Vec2::from_angle(rng.range(0.0..6.3)) * 10_000.0;
            fixture.run(1, *rng.pick(&[DT, 1.0 / 30.0, 0.1]).unwrap());
            assert!(
                fixture.position().abs().max_element() < 95.6,
                "{} in round {round}",
                fixture.position()
            );
        }
    }
}

#[test]
fn it_slides_along_a_wall_and_both_are_told_once() {
    let [shape, ..] = shapes();
    let mut fixture = Fixture::with_others(
        [wall(20.0, 0.0, 10.0, 999.0)],
        body(0.0, 0.0, shape, weightless(vec2(100.0, 50.0))),
    );
    fixture.run(60, DT);
    assert_within(fixture.position(), vec2(10.0, 50.0), 0.02);
    let bumps: Vec<_> = fixture
        .game
        .world()
        .iter::<Rig>()
        .flat_map(|(_, rig)| &rig.bumps)
        .map(|b| (b.normal, b.speed))
        .collect();
    assert_eq!(bumps, [(Vec2::X, 100.0), (-Vec2::X, 100.0)]);
}

#[test]
fn a_bounce_returns_its_share_of_the_speed_and_comes_to_rest() {
    let [_, ball, _] = shapes();
    let mut fixture = Fixture::with_others(
        [wall(0.0, 110.0, 99.0, 10.0)],
        body(0.0, 0.0, ball, RigidBody::new().bounce(0.5)),
    );
    fixture.run(30, DT);
    let rise = |_| {
        fixture.run(1, DT);
        100.0 - fixture.position().y
    };
    assert!(((0..20).map(rise).fold(0.0, f32::max) - 25.0).abs() < 0.2);
    fixture.run(120, DT);
    let body = fixture.component::<RigidBody>();
    assert_eq!((body.on_floor(), body.velocity), (true, Vec2::ZERO));
}

#[test]
fn it_passes_what_does_not_block_it_and_leaves_what_it_starts_in() {
    let mut ghost = Fixture::with_others(
        [wall(20.0, 0.0, 10.0, 99.0)],
        body(0.0, 0.0, Collider::circle(5.0).overlaps("default"), weightless(Vec2::X * 50.0)),
    );
    ghost.run(1, 1.0);
    assert_eq!(ghost.position(), vec2(50.0, 0.0));

    let [shape, ..] = shapes();
    let mut stuck = Fixture::with_others(
        [wall(0.0, 0.0, 20.0, 99.0)],
        body(4.0, 0.0, shape, weightless(Vec2::ZERO)),
    );
    stuck.run(1, DT);
    assert_within(stuck.position(), vec2(15.0, 0.0), 0.02);
}

#[test]
fn a_child_body_moves_in_world_units() {
    let mut fixture =
        Fixture::with_others([rig(100.0, 0.0)], rig(0.0, 0.0).with(weightless(vec2(10.0, 0.0))));
    let world = fixture.game.world_mut();
    let parent = world.actors()[0];
    world.transform_mut(parent).unwrap().rotation = 1.0;
    world.set_parent(fixture.actor, parent).unwrap();
    fixture.run(2, 1.0);
    assert_within(fixture.position(), vec2(20.0, 0.0), 0.001);
}

#[test]
fn numbers_that_are_not_finite_are_an_error_and_move_nothing() {
    let mut fixture = Fixture::new(rig(1.0, 2.0).with(RigidBody::new().velocity(Vec2::NAN)));
    assert!(fixture.game.step(DT).unwrap_err().to_string().contains("velocity [NaN, NaN]"));
    assert_eq!(fixture.position(), vec2(1.0, 2.0));
}
