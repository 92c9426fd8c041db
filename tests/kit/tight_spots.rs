//! A `RigidBody` in awkward places. As in `floors`, one that stands on the ground is at y = 0.

use actor_core::prelude::*;

use crate::bodies::*;
use crate::floors::*;
use crate::support::*;

fn square() -> Collider {
    shapes()[0].clone()
}

fn ground() -> Spawn<Rig> {
    wall(0.0, 10.0, 2000.0, 10.0)
}

fn slope(rise: f32) -> Spawn<Rig> {
    polygon([(20.0, 0.0), (2020.0, -2000.0 * rise), (2020.0, 0.0)])
}

/// Holds a horizontal speed, and returns the body's position after each frame.
fn steer(fixture: &mut Fixture, speed: f32, frames: usize) -> Vec<Vec2> {
    let frame = |_| {
        fixture.component::<RigidBody>().velocity.x = speed;
        fixture.run(1, DT);
        fixture.position()
    };
    (0..frames).map(frame).collect()
}

#[test]
fn jumping_at_a_steep_slope_does_not_climb_it_or_cling_to_it() {
    for (shape, rise) in shapes().into_iter().zip([1.4, 2.5, 5.7]) {
        let mut fixture = standing([ground(), slope(rise)], shape);
        fixture.component::<RigidBody>().velocity.y = -300.0;
        let highest = steer(&mut fixture, 150.0, 60).iter().map(|at| -at.y).fold(0.0, f32::max);
        assert!(
            highest < 46.0 && fixture.component::<RigidBody>().on_floor(),
            "{highest} at {rise}"
        );
    }
}

#[test]
fn a_jump_lasts_as_long_when_running_uphill() {
    let mut fixture = standing([ground(), slope(1.0)], square());
    walk(&mut fixture, 320.0, 20);
    fixture.component::<RigidBody>().velocity.y = -300.0;
    let in_air = |_: &usize| {
        steer(&mut fixture, 320.0, 1);
        !fixture.component::<RigidBody>().on_floor()
    };
    assert_eq!((0..99).take_while(in_air).count(), 36);
}

#[test]
fn running_off_a_step_is_a_fall_and_no_snap() {
    let mut fixture =
        standing([wall(0.0, 10.0, 40.0, 10.0), wall(0.0, 26.0, 2000.0, 10.0)], square());
    let way = steer(&mut fixture, 900.0, 20);
    assert!(way.windows(2).all(|pair| pair[1].y - pair[0].y < 3.5) && way[19].y > 15.9);
}

#[test]
fn it_fits_a_corridor_of_exactly_its_height() {
    for shape in shapes() {
        let ceiling = (3..20).map(|n| wall(n as f32 * 10.0, -10.0, 10.0, 10.0));
        let mut fixture = standing(ceiling.chain([ground()]), shape);
        walk(&mut fixture, 120.0, 120);
        assert_within(fixture.position(), vec2(240.0, 0.0), 0.05);
    }
}

#[test]
fn it_can_stand_and_jump_between_two_steep_faces() {
    for shape in shapes() {
        let valley =
            polygon([(-50.0, -100.0), (0.0, 0.0), (50.0, -100.0), (50.0, 9.0), (-50.0, 9.0)]);
        let mut fixture =
            Fixture::with_others([valley], body(12.0, -80.0, shape, RigidBody::new()));
        fixture.run(60, DT);
        let (bottom, bumps) = (fixture.position(), fixture.rig().bumps.len());
        walk(&mut fixture, 0.0, 30);
        assert_eq!((fixture.position(), fixture.rig().bumps.len()), (bottom, bumps));
        fixture.component::<RigidBody>().velocity.y = -300.0;
        assert!(steer(&mut fixture, 0.0, 15)[14].y < bottom.y - 40.0);
    }
}

#[test]
fn a_crusher_does_not_push_it_through_the_floor() {
    let crusher = wall(0.0, -30.0, 200.0, 40.0)
        .with(PathFollower::once([vec2(0.0, -30.0), vec2(0.0, -10.0)], 30.0));
    let mut fixture = standing([wall(0.0, 6.0, 200.0, 2.0), crusher], square());
    fixture.run(60, DT);
    assert_within(fixture.position(), Vec2::ZERO, 0.05);
    assert!(fixture.game.world().contacts().any(|contact| contact.other == fixture.actor));
}

#[test]
fn it_drops_through_two_one_way_tiles_at_once() {
    let mut fixture = standing([-8.0, 8.0].map(|x| wall(x, 7.0, 16.0, 4.0).with(OneWay)), square());
    fixture.component::<RigidBody>().drop_through();
    assert!(steer(&mut fixture, 0.0, 30)[29].y > 50.0);
}

#[test]
fn a_rising_one_way_platform_catches_it() {
    for start in 0..20 {
        let route = [vec2(0.0, 100.0 + start as f32), vec2(0.0, -900.0)];
        let lift = wall(0.0, 0.0, 60.0, 4.0).with(OneWay).with(PathFollower::once(route, 400.0));
        let mut fixture = Fixture::with_others([lift], body(0.0, 0.0, square(), RigidBody::new()));
        fixture.run(30, DT);
        assert!(fixture.component::<RigidBody>().on_floor(), "from {start}");
    }
}

#[test]
fn a_round_body_is_not_stopped_by_the_edge_of_a_one_way_platform() {
    for height in 1..20 {
        let plank = wall(40.0, 7.0 - height as f32 / 4.0, 20.0, 4.0).with(OneWay);
        let mut fixture = standing([ground(), plank], shapes()[1].clone());
        assert!(steer(&mut fixture, 120.0, 60)[59].x > 115.0, "at {height}");
    }
}

#[test]
fn its_own_parent_carries_it_once_and_a_mirrored_floor_not_at_all() {
    let mut fixture = standing([wall(-30.0, 10.0, 100.0, 10.0)], square());
    let floor = fixture.game.world().actors()[0];
    fixture.game.world_mut().transform_mut(floor).unwrap().scale.x = -1.0;
    walk(&mut fixture, 0.0, 2);
    fixture.game.world_mut().set_parent(fixture.actor, floor).unwrap();
    for _ in 0..20 {
        fixture.game.world_mut().transform_mut(floor).unwrap().position.x += 1.0;
        walk(&mut fixture, 0.0, 1);
    }
    assert_within(fixture.position(), vec2(20.0, 0.0), 0.05);
}

#[test]
fn it_rests_quietly_under_gravity_in_any_direction() {
    for eighth in 0..8 {
        let rotation = eighth as f32 * std::f32::consts::FRAC_PI_4;
        let down = Vec2::from_angle(rotation).perp();
        let floor =
            Rig { transform: Transform { rotation, ..(down * 20.0).into() }, ..Rig::default() };
        let mut fixture = Fixture::with_others(
            [floor.with(Collider::rect(200.0, 10.0))],
            body(0.0, 0.0, shapes()[1].clone(), RigidBody::new()),
        );
        fixture.game.world_mut().insert_resource(Gravity(down * 980.0));
        fixture.run(120, DT);
        assert_within(fixture.position(), down * 10.0, 0.05);
        assert_eq!(fixture.rig().bumps.len(), 1);
    }
}

#[test]
fn a_body_that_blunders_about_a_room_of_blocks_never_ends_inside_one() {
    let rng = &mut actor_core::Rng::new(4);
    for round in 0..12 {
        let cells = (0..100).map(|n| (n % 10, n / 10)).filter(|&cell| cell != (4, 4));
        let solid: Vec<_> =
            cells.filter(|&(x, y)| x % 9 == 0 || y % 9 == 0 || rng.chance(0.2)).collect();
        let blocks =
            solid.into_iter().map(|(x, y)| wall(x as f32 * 16.0, y as f32 * 16.0, 16.0, 16.0));
        let mut fixture = Fixture::with_others(
            blocks,
            body(64.0, 64.0, shapes()[round % 3].clone(), RigidBody::new()),
        );
        for frame in 0..400 {
            if frame % 20 == 0 {
                fixture.component::<RigidBody>().velocity =
                    vec2(rng.range(-250.0..250.0), rng.range(-400.0..100.0));
            }
            fixture.run(1, DT);
            assert_eq!(
                fixture.game.world().contacts().next(),
                None,
                "round {round}, frame {frame}"
            );
        }
    }
}
