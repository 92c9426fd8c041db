//! A `RigidBody` in awkward places. As in `floors`, one that stands on the ground is at y = 0.

use actor_core::prelude::*;

use crate::bodies::*;
use crate::floors::*;
use crate::rig::*;

fn square() -> Collider {
    shapes()[0].clone()
}

fn ground() -> Spawn<Rig> {
    wall(0.0, 10.0, 2000.0, 10.0)
}

fn slope(rise: f32) -> Spawn<Rig> {
    polygon([(20.0, 0.0), (2020.0, -2000.0 * rise), (2020.0, 0.0)])
}

/// Holds a level speed, and returns where the body was after each frame.
fn steer(bench: &mut Bench, speed: f32, frames: usize) -> Vec<Vec2> {
    let frame = |_| {
        bench.part::<RigidBody>().velocity.x = speed;
        bench.run(1, DT);
        bench.position()
    };
    (0..frames).map(frame).collect()
}

#[test]
fn jumping_at_a_steep_slope_does_not_climb_it_or_cling_to_it() {
    for (shape, rise) in shapes().into_iter().zip([1.4, 2.5, 5.7]) {
        let mut bench = standing([ground(), slope(rise)], shape);
        bench.part::<RigidBody>().velocity.y = -300.0;
        let highest = steer(&mut bench, 150.0, 60).iter().map(|at| -at.y).fold(0.0, f32::max);
        assert!(highest < 46.0 && bench.part::<RigidBody>().on_floor(), "{highest} at {rise}");
    }
}

#[test]
fn a_jump_lasts_as_long_when_running_uphill() {
    let mut bench = standing([ground(), slope(1.0)], square());
    walk(&mut bench, 320.0, 20);
    bench.part::<RigidBody>().velocity.y = -300.0;
    let in_air = |_: &usize| {
        steer(&mut bench, 320.0, 1);
        !bench.part::<RigidBody>().on_floor()
    };
    assert_eq!((0..99).take_while(in_air).count(), 36);
}

#[test]
fn running_off_a_step_is_a_fall_and_no_snap() {
    let mut bench =
        standing([wall(0.0, 10.0, 40.0, 10.0), wall(0.0, 26.0, 2000.0, 10.0)], square());
    let way = steer(&mut bench, 900.0, 20);
    assert!(way.windows(2).all(|pair| pair[1].y - pair[0].y < 3.5) && way[19].y > 15.9);
}

#[test]
fn it_fits_a_corridor_of_exactly_its_height() {
    for shape in shapes() {
        let ceiling = (3..20).map(|n| wall(n as f32 * 10.0, -10.0, 10.0, 10.0));
        let mut bench = standing(ceiling.chain([ground()]), shape);
        walk(&mut bench, 120.0, 120);
        assert_within(bench.position(), vec2(240.0, 0.0), 0.05);
    }
}

#[test]
fn it_can_stand_and_jump_between_two_steep_faces() {
    for shape in shapes() {
        let valley =
            polygon([(-50.0, -100.0), (0.0, 0.0), (50.0, -100.0), (50.0, 9.0), (-50.0, 9.0)]);
        let mut bench = Bench::among([valley], body(12.0, -80.0, shape, RigidBody::new()));
        bench.run(60, DT);
        let (bottom, bumps) = (bench.position(), bench.rig().bumps.len());
        walk(&mut bench, 0.0, 30);
        assert_eq!((bench.position(), bench.rig().bumps.len()), (bottom, bumps));
        bench.part::<RigidBody>().velocity.y = -300.0;
        assert!(steer(&mut bench, 0.0, 15)[14].y < bottom.y - 40.0);
    }
}

#[test]
fn a_crusher_does_not_push_it_through_the_floor() {
    let crusher = wall(0.0, -30.0, 200.0, 40.0)
        .with(PathFollower::once([vec2(0.0, -30.0), vec2(0.0, -10.0)], 30.0));
    let mut bench = standing([wall(0.0, 6.0, 200.0, 2.0), crusher], square());
    bench.run(60, DT);
    assert_within(bench.position(), Vec2::ZERO, 0.05);
    assert!(bench.game.world().contacts().any(|contact| contact.other == bench.actor));
}

#[test]
fn it_drops_through_two_one_way_tiles_at_once() {
    let mut bench = standing([-8.0, 8.0].map(|x| wall(x, 7.0, 16.0, 4.0).with(OneWay)), square());
    bench.part::<RigidBody>().drop_through();
    assert!(steer(&mut bench, 0.0, 30)[29].y > 50.0);
}

#[test]
fn a_rising_one_way_platform_catches_it() {
    for start in 0..20 {
        let route = [vec2(0.0, 100.0 + start as f32), vec2(0.0, -900.0)];
        let lift = wall(0.0, 0.0, 60.0, 4.0).with(OneWay).with(PathFollower::once(route, 400.0));
        let mut bench = Bench::among([lift], body(0.0, 0.0, square(), RigidBody::new()));
        bench.run(30, DT);
        assert!(bench.part::<RigidBody>().on_floor(), "from {start}");
    }
}

#[test]
fn a_round_body_is_not_stopped_by_the_edge_of_a_one_way_platform() {
    for height in 1..20 {
        let plank = wall(40.0, 7.0 - height as f32 / 4.0, 20.0, 4.0).with(OneWay);
        let mut bench = standing([ground(), plank], shapes()[1].clone());
        assert!(steer(&mut bench, 120.0, 60)[59].x > 115.0, "at {height}");
    }
}

#[test]
fn its_own_parent_carries_it_once_and_a_mirrored_floor_not_at_all() {
    let mut bench = standing([wall(-30.0, 10.0, 100.0, 10.0)], square());
    let floor = bench.game.world().actors()[0];
    bench.game.world_mut().transform_mut(floor).unwrap().scale.x = -1.0;
    walk(&mut bench, 0.0, 2);
    bench.game.world_mut().set_parent(bench.actor, floor).unwrap();
    for _ in 0..20 {
        bench.game.world_mut().transform_mut(floor).unwrap().position.x += 1.0;
        walk(&mut bench, 0.0, 1);
    }
    assert_within(bench.position(), vec2(20.0, 0.0), 0.05);
}

#[test]
fn it_rests_quietly_under_gravity_in_any_direction() {
    for eighth in 0..8 {
        let rotation = eighth as f32 * std::f32::consts::FRAC_PI_4;
        let down = Vec2::from_angle(rotation).perp();
        let floor =
            Rig { transform: Transform { rotation, ..(down * 20.0).into() }, ..Rig::default() };
        let mut bench = Bench::among(
            [floor.with(Collider::rect(200.0, 10.0))],
            body(0.0, 0.0, shapes()[1].clone(), RigidBody::new()),
        );
        bench.game.world_mut().insert_resource(Gravity(down * 980.0));
        bench.run(120, DT);
        assert_within(bench.position(), down * 10.0, 0.05);
        assert_eq!(bench.rig().bumps.len(), 1);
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
        let mut bench =
            Bench::among(blocks, body(64.0, 64.0, shapes()[round % 3].clone(), RigidBody::new()));
        for frame in 0..400 {
            if frame % 20 == 0 {
                bench.part::<RigidBody>().velocity =
                    vec2(rng.range(-250.0..250.0), rng.range(-400.0..100.0));
            }
            bench.run(1, DT);
            assert_eq!(bench.game.world().contacts().next(), None, "round {round}, frame {frame}");
        }
    }
}
