//! Ray casts and shape casts.

use actor_core::prelude::*;

use crate::scene::*;

#[track_caller]
fn assert_hit(hit: Option<RayHit>, distance: f32, point: Vec2, normal: Vec2) {
    let hit = hit.expect("it hits");
    assert!((hit.distance - distance).abs() < 0.005, "{} is not {distance}", hit.distance);
    assert_near(hit.point, point);
    assert_near(hit.normal, normal);
}

fn scene_with(collider: Collider, at: Vec2) -> Game {
    scene([body("a", collider, at)]).0
}

#[test]
fn a_ray_stops_at_a_circle_whatever_the_length_of_its_direction() {
    let game = scene_with(Collider::circle(5.0), vec2(20.0, 0.0));
    let cast =
        |direction, length| game.world().raycast(Vec2::ZERO, direction, length, Filter::all());
    for (direction, length) in
        [(Vec2::X, 15.0), (Vec2::X * 1e30, 100.0), (Vec2::X * 1e-30, f32::INFINITY)]
    {
        assert_hit(cast(direction, length), 15.0, vec2(15.0, 0.0), -Vec2::X);
    }
    for (direction, length) in [
        (Vec2::X, 14.0),
        (-Vec2::X, 99.0),
        (Vec2::ZERO, 99.0),
        (Vec2::NAN, 99.0),
        (Vec2::X, f32::NAN),
    ] {
        assert_eq!(cast(direction, length), None);
    }
}

#[test]
fn a_ray_that_starts_inside_hits_at_once() {
    for shape in [Collider::circle(9.0), Collider::rect(9.0, 9.0), Collider::capsule(4.0, 30.0)] {
        let hit = scene_with(shape, Vec2::ZERO).world().raycast(Vec2::ONE, Vec2::Y, 0.0, "default");
        assert_hit(hit, 0.0, Vec2::ONE, -Vec2::Y);
    }
}

#[test]
fn a_ray_can_leave_the_surface_that_it_hit() {
    let game = scene_with(Collider::rect(100.0, 10.3), vec2(0.1, 77.7));
    let first = game.world().raycast(Vec2::ZERO, vec2(0.3, 1.0), 500.0, "default").unwrap();
    assert_eq!(game.world().raycast(first.point, vec2(0.3, -1.0), 500.0, "default"), None);
}

#[test]
fn a_ray_goes_into_a_concave_shape_and_through_no_seam() {
    let game = scene_with(Collider::polygon(cup()), Vec2::ZERO);
    let cast = |from, direction| game.world().raycast(from, direction, 500.0, "default");
    assert_hit(cast(vec2(0.0, -100.0), Vec2::Y), 120.0, vec2(0.0, 20.0), -Vec2::Y);
    assert_hit(cast(vec2(-100.0, 20.0), Vec2::X), 70.0, vec2(-30.0, 20.0), -Vec2::X);

    let tile = |x| body("tile", Collider::rect(10.0, 10.0), vec2(x, 50.0));
    let (game, _) = scene([tile(-5.0), tile(5.0)]);
    assert_hit(
        game.world().raycast(Vec2::ZERO, Vec2::Y, 99.0, "default"),
        45.0,
        vec2(0.0, 45.0),
        -Vec2::Y,
    );
}

#[test]
fn raycast_all_is_nearest_first_and_ties_go_by_spawn_order() {
    let (game, [far, near, twin]) =
        scene([solid("far", 60.0), solid("near", 20.0), solid("twin", 20.0)]);
    let all = game.world().raycast_all(Vec2::ZERO, Vec2::X, 100.0, "default");
    assert_eq!(all.iter().map(|hit| hit.actor).collect::<Vec<_>>(), [near, twin, far]);
    assert_eq!(game.world().raycast(Vec2::ZERO, Vec2::X, 100.0, "default"), Some(all[0]));
}

#[test]
fn a_cast_shape_stops_where_it_first_touches() {
    let game = scene_with(Collider::rect(20_000.0, 10.0), vec2(0.0, 105.0));
    let drop = |shape: &Collider| {
        game.world().shape_cast(shape, vec2(9000.0, 0.0), Vec2::Y, 500.0, "default")
    };
    let floor = vec2(9000.0, 100.0);
    assert_hit(drop(&Collider::circle(5.0)), 95.0, floor, -Vec2::Y);
    assert_hit(drop(&Collider::rect(8.0, 8.0)), 96.0, floor, -Vec2::Y);
    assert_hit(drop(&Collider::capsule(5.0, 30.0).offset(vec2(0.0, 10.0))), 75.0, floor, -Vec2::Y);
    assert_hit(drop(&Collider::polygon(cup())), 70.0, floor, -Vec2::Y);
}

#[test]
fn a_shape_that_rests_on_a_floor_can_slide_and_rise_but_not_sink() {
    let tiles = [0.0, 32.0, 64.0].map(|x| body("tile", Collider::rect(32.0, 32.0), vec2(x, 16.1)));
    let (game, _) = scene(tiles);
    for shape in [Collider::rect(10.0, 10.0), Collider::circle(5.0)] {
        let cast = |y: f32, direction| {
            game.world().shape_cast(&shape, vec2(0.0, y), direction, 70.0, "default")
        };
        assert_eq!([cast(-4.9, Vec2::X), cast(-4.9, -Vec2::Y)], [None, None]);
        assert_hit(cast(-4.9, Vec2::Y), 0.0, vec2(0.0, 0.1), -Vec2::Y);
        assert_hit(cast(-2.9, Vec2::X), 0.0, vec2(0.0, 1.1), -Vec2::Y);
    }
}

/// Returns the actors hit along the x axis by `raycast`, `raycast_all`, `shape_cast` and `shape_cast_all`.
fn actors_hit_by_each_cast(world: &World, filter: &str) -> [Vec<ActorId>; 4] {
    let (probe, from) = (Collider::circle(1.0).blocks("other"), vec2(-50.0, 0.0));
    [
        Vec::from_iter(world.raycast(from, Vec2::X, 200.0, filter)),
        world.raycast_all(from, Vec2::X, 200.0, filter),
        Vec::from_iter(world.shape_cast(&probe, from, Vec2::X, 200.0, filter)),
        world.shape_cast_all(&probe, from, Vec2::X, 200.0, filter),
    ]
    .map(|hits| hits.iter().map(|hit| hit.actor).collect())
}

#[test]
fn the_filter_of_a_cast_goes_by_channel_alone() {
    let other = Collider::circle(5.0).channel("other").blocks("default").blocks("wall");
    let wall = Collider::circle(5.0).channel("wall");
    let (game, [_, wall]) =
        scene([body("other", other, Vec2::ZERO), body("wall", wall, vec2(30.0, 0.0))]);
    assert_eq!(actors_hit_by_each_cast(game.world(), "wall"), [[wall]; 4]);
}

#[test]
fn casts_and_contacts_omit_an_actor_as_soon_as_it_is_destroyed() {
    let (mut game, [a, b]) = scene([solid("a", 0.0), solid("b", 8.0)]);
    let world = game.world_mut();
    assert_eq!(
        (actors_hit_by_each_cast(world, "default")[0][0], world.contacts().count()),
        (a.id(), 1)
    );
    world.destroy(a);
    assert_eq!(actors_hit_by_each_cast(world, "default"), [[b]; 4]);
    assert_eq!(world.contacts().count(), 0);
    assert!(world.overlapping(a).is_empty() && world.overlapping(b).is_empty());
}
