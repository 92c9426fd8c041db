//! A `RigidBody` on the ground. Floors are at y = 5, so a body that stands on one is at y = 0.

use actor_core::prelude::*;

use crate::bodies::*;
use crate::support::*;

/// Returns a body that has settled on the actors in `on`, with its landing bumps cleared.
pub fn standing(on: impl IntoIterator<Item = Spawn<Rig>>, shape: Collider) -> Fixture {
    let mut fixture = Fixture::with_others(on, body(0.0, 0.0, shape, RigidBody::new()));
    fixture.run(5, DT);
    assert!(fixture.component::<RigidBody>().on_floor());
    fixture.rig().bumps.clear();
    fixture
}

/// Holds a horizontal speed, and checks after each frame that the body is still on the floor.
pub fn walk(fixture: &mut Fixture, speed: f32, frames: usize) {
    for _ in 0..frames {
        fixture.component::<RigidBody>().velocity.x = speed;
        fixture.run(1, DT);
        assert!(
            fixture.component::<RigidBody>().on_floor(),
            "in the air at {}",
            fixture.position()
        );
    }
}

/// A piece of terrain whose points are relative to the floor level.
pub fn polygon<const N: usize>(points: [(f32, f32); N]) -> Spawn<Rig> {
    rig(0.0, 5.0).with(Collider::polygon(points.map(Vec2::from)))
}

#[test]
fn it_walks_over_five_hundred_tiles_without_catching_or_leaving_the_floor() {
    for (shape, size) in shapes().into_iter().zip([16.0, 16.1, 7.3]) {
        let mut fixture =
            standing((0..500).map(|n| wall(n as f32 * size, 5.0 + size / 2.0, size, size)), shape);
        let speed = 499.0 * size / 20.0;
        for (speed, end) in [(speed, 499.0 * size), (-speed, 0.0)] {
            walk(&mut fixture, speed, 1200);
            assert_within(fixture.position(), vec2(end, 0.0), 0.5);
        }
        assert_eq!(fixture.rig().bumps, []);
    }
}

#[test]
fn it_follows_a_hill_at_constant_horizontal_speed_and_rests_on_a_slope() {
    let hill = [
        (-50.0, 0.0),
        (20.0, 0.0),
        (60.0, -40.0),
        (100.0, 0.0),
        (300.0, 0.0),
        (300.0, 9.0),
        (-50.0, 9.0),
    ];
    for shape in shapes() {
        let mut fixture = standing([polygon(hill)], shape);
        walk(&mut fixture, 120.0, 20);
        let halfway_up = fixture.position();
        walk(&mut fixture, 0.0, 60);
        assert!(fixture.position() == halfway_up && halfway_up.y < -20.0);
        walk(&mut fixture, 120.0, 55);
        assert_within(fixture.position(), vec2(150.0, 0.0), 0.1);
    }
}

#[test]
fn a_slope_that_is_too_steep_cannot_be_climbed_or_stood_on() {
    let cliff = || polygon([(-50.0, 0.0), (20.0, 0.0), (60.0, -100.0), (60.0, 9.0), (-50.0, 9.0)]);
    for shape in shapes() {
        let mut walker = standing([cliff()], shape.clone());
        walk(&mut walker, 120.0, 60);
        assert!(walker.position().x < 20.0 && walker.position().y > -0.1);

        let mut faller =
            Fixture::with_others([cliff()], body(45.0, -110.0, shape, RigidBody::new()));
        faller.run(45, DT);
        assert!(faller.position().y > -0.1 && faller.component::<RigidBody>().on_floor());
    }
}

#[test]
fn it_falls_off_a_ledge_and_a_ceiling_ends_a_jump() {
    let [shape, ..] = shapes();
    let mut fixture = standing([wall(0.0, 10.0, 20.0, 10.0), wall(0.0, -20.0, 20.0, 10.0)], shape);
    fixture.component::<RigidBody>().velocity.y = -500.0;
    fixture.run(15, DT);
    assert_eq!(
        fixture.rig().bumps.iter().map(|bump| bump.normal).collect::<Vec<_>>(),
        [Vec2::Y, -Vec2::Y]
    );
    fixture.component::<RigidBody>().velocity.x = 100.0;
    fixture.run(30, DT);
    assert!(!fixture.component::<RigidBody>().on_floor() && fixture.position().y > 30.0);
}

#[test]
fn a_one_way_platform_holds_only_from_above_and_can_be_dropped_through() {
    for shape in shapes() {
        let mut fixture = standing(
            [wall(0.0, 10.0, 99.0, 10.0), wall(0.0, -33.0, 40.0, 4.0).with(OneWay)],
            shape,
        );
        fixture.component::<RigidBody>().velocity.y = -330.0;
        for height in [-40.0, 0.0, 0.0] {
            fixture.run(60, DT);
            assert_within(fixture.position(), vec2(0.0, height), 0.05);
            fixture.component::<RigidBody>().drop_through();
        }
    }
}

#[test]
fn it_rides_a_moving_platform_in_every_direction() {
    let route = [(0.0, 10.0), (80.0, 10.0), (80.0, -190.0), (0.0, -110.0)].map(Vec2::from);
    for one_way in [false, true] {
        let platform = wall(0.0, 10.0, 30.0, 10.0).with(PathFollower::looping(route, 0.0));
        let [shape, ..] = shapes();
        let mut fixture = standing([if one_way { platform.with(OneWay) } else { platform }], shape);
        let platform = fixture.game.world().actors()[0];
        fixture.game.world_mut().component_mut::<PathFollower>(platform).unwrap().speed = 300.0;
        for _ in 0..240 {
            walk(&mut fixture, 0.0, 1);
            let deck = fixture.game.world().transform(platform).unwrap().position;
            assert_within(fixture.position(), deck - vec2(0.0, 10.0), 0.05);
        }
    }
}

#[test]
fn a_platform_does_not_carry_it_through_a_wall_or_after_it_was_put_elsewhere() {
    let ferry = || {
        wall(0.0, 10.0, 200.0, 10.0)
            .with(PathFollower::once([vec2(0.0, 10.0), vec2(60.0, 10.0)], 60.0))
    };
    let [shape, ..] = shapes();
    let mut blocked = standing([ferry(), wall(30.0, -10.0, 10.0, 20.0)], shape.clone());
    walk(&mut blocked, 0.0, 60);
    assert_within(blocked.position(), vec2(20.0, 0.0), 0.05);

    let mut moved = standing([ferry()], shape);
    moved.rig().transform.position = vec2(0.0, -500.0);
    moved.run(1, DT);
    assert!(moved.position().x == 0.0 && !moved.component::<RigidBody>().on_floor());
}
