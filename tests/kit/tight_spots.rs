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

fn assert_clear(fixture: &Fixture, case: std::fmt::Arguments<'_>) {
    assert_eq!(fixture.game.world().contacts().next(), None, "{case}");
}

#[test]
fn it_is_not_moved_or_stopped_by_its_own_descendants() {
    let mut fixture = standing([ground()], square());
    let world = fixture.game.world_mut();
    let arm = world.spawn(wall(4.0, 0.0, 4.0, 4.0).child_of(fixture.actor));
    world.spawn(wall(6.0, 0.0, 4.0, 8.0).child_of(arm));
    walk(&mut fixture, 0.0, 30);
    assert_within(fixture.position(), Vec2::ZERO, 0.02);
    walk(&mut fixture, 60.0, 60);
    assert_within(fixture.position(), vec2(60.0, 0.0), 0.02);
}

#[test]
fn running_into_a_wedge_under_a_still_ceiling_is_no_crush() {
    let rng = &mut actor_core::Rng::new(5);
    for round in 0..240 {
        let (slant, speed) = (rng.range(0.03..1.5), rng.range(20.0..400.0));
        let mouth = 12.0 / slant + rng.range(8.0..10.0);
        let ceiling = polygon([(-20.0, -(mouth + 20.0) * slant), (mouth, 0.0), (mouth, -999.0)]);
        let mut fixture = standing([ground(), ceiling], shapes()[round % 3].clone());
        for frame in 0..60 {
            steer(&mut fixture, speed, 1);
            assert_clear(&fixture, format_args!("round {round}, frame {frame}"));
        }
    }
}

#[test]
fn it_never_ends_inside_a_corner_of_slanted_walls() {
    let rng = &mut actor_core::Rng::new(6);
    for round in 0..90 {
        let slab = |_| {
            let position = Vec2::from_angle(rng.range(0.0..6.3)) * rng.range(22.0..45.0);
            let rotation = position.perp().to_angle() + rng.range(-0.3..0.3);
            let transform = Transform { rotation, ..position.into() };
            Rig { transform, ..Rig::default() }.with(Collider::rect(200.0, 10.0))
        };
        let slabs: Vec<_> = (0..7).map(slab).collect();
        let mut fixture = Fixture::with_others(
            slabs,
            body(0.0, 0.0, shapes()[round % 3].clone(), RigidBody::new()),
        );
        for frame in 0..150 {
            if frame % 15 == 0 {
                fixture.component::<RigidBody>().velocity =
                    vec2(rng.range(-300.0..300.0), rng.range(-400.0..100.0));
            }
            fixture.run(1, DT);
            assert_clear(&fixture, format_args!("round {round}, frame {frame}"));
        }
    }
}

#[test]
fn it_stays_on_the_ground_over_a_sharp_crest_at_any_speed() {
    let rng = &mut actor_core::Rng::new(7);
    for round in 0..300 {
        let (foot, height) = (rng.range(10.0..30.0), rng.range(3.0..40.0));
        let [up, down] = [(); 2].map(|()| height / rng.range(0.3..1.15));
        let hill = polygon([(foot, 0.0), (foot + up, -height), (foot + up + down, 0.0)]);
        let mut fixture = standing([ground(), hill], shapes()[round % 3].clone());
        let speed = rng.range(200.0..900.0);
        while fixture.position().x < foot + up + down + 10.0 {
            steer(&mut fixture, speed, 1);
            let at = fixture.position();
            assert!(fixture.component::<RigidBody>().on_floor(), "round {round}, at {at}");
        }
    }
}

#[test]
fn a_body_that_is_placed_deep_in_a_floor_of_tiles_comes_straight_up() {
    for (shape, (tile, rows)) in shapes()
        .into_iter()
        .flat_map(|it| [(16.0, 2), (10.0, 1), (4.0, 1)].map(|tiles| (it.clone(), tiles)))
    {
        for (x, depth) in
            (0..8).flat_map(|x| [5.5, 7.0, 9.5].map(|depth| (x as f32 * tile / 8.0, depth)))
        {
            let cell = |(column, row)| {
                wall(column as f32 * tile, 5.0 + (row as f32 + 0.5) * tile, tile, tile)
            };
            let tiles =
                (-6..7).flat_map(|column| (0..rows).map(move |row| (column, row))).map(cell);
            let mut fixture =
                Fixture::with_others(tiles, body(x, depth, shape.clone(), RigidBody::new()));
            fixture.run(10, DT);
            let at = fixture.position();
            assert!(
                at.distance(vec2(x, 0.0)) < 0.05,
                "{:?} from ({x}, {depth}) in tiles of {tile}: {at}",
                shape.shape
            );
        }
    }
}

#[test]
fn a_block_that_closes_on_a_wall_crushes_it_and_does_not_lift_it_out() {
    let route = [vec2(-12.0, 0.0), vec2(0.0, 0.0)];
    let block = wall(-12.0, 0.0, 10.0, 10.0).with(PathFollower::once(route, 20.0));
    let mut fixture = standing([ground(), wall(10.0, 0.0, 10.0, 10.0), block], square());
    fixture.run(30, DT);
    assert_within(fixture.position(), Vec2::ZERO, 0.05);
    assert!(fixture.game.world().contacts().any(|contact| contact.other == fixture.actor));
}

#[test]
fn far_from_the_origin_it_still_rests_within_a_thousandth_of_its_size() {
    for (shape, far) in shapes()
        .into_iter()
        .flat_map(|it| [7_000.0, -100_000.0, 1_000_000.0].map(|far| (it.clone(), far)))
    {
        let tiles = (-2..20).map(|n| wall(far + n as f32 * 16.0, 13.0, 16.0, 16.0));
        let mut fixture = Fixture::with_others(tiles, body(far, -9.0, shape, RigidBody::new()));
        fixture.run(30, DT);
        assert!((-0.01..=0.0).contains(&fixture.position().y), "{} at rest", fixture.position());
        walk(&mut fixture, 120.0, 60);
        assert!(
            (-0.01..=0.0).contains(&fixture.position().y),
            "{} after a walk",
            fixture.position()
        );
        assert!(
            (fixture.position().x - far - 120.0).abs() < 0.5,
            "caught at {}",
            fixture.position()
        );
    }
}

#[test]
fn under_a_parent_of_zero_scale_it_keeps_its_place() {
    let mut fixture = Fixture::with_others([rig(0.0, 0.0)], rig(3.0, 4.0).with(RigidBody::new()));
    let world = fixture.game.world_mut();
    let parent = world.actors()[0];
    world.set_parent(fixture.actor, parent).unwrap();
    world.transform_mut(parent).unwrap().scale = Vec2::ZERO;
    fixture.run(3, DT);
    assert_eq!(fixture.rig().transform.position, vec2(3.0, 4.0));
}
