//! A map in queries and in the collision pass.

use actor_core::prelude::*;
use actor_core::{Rng, Tile};

use crate::support::*;

#[test]
fn a_shape_sunk_across_a_seam_is_pushed_straight_out_and_is_told_the_cell() {
    let (mut game, terrain) = game_on(drawn(&["", "####", "####"]));
    // Against the second tile alone, the shortest way out would be sideways.
    let sunk =
        game.world_mut().spawn(probe(12.0, 14.0).with(Collider::rect(10.0, 10.0).blocks("wall")));
    run(&mut game, 1);
    let [hit] = game.world()[sunk].hits[..] else { panic!("one collider gives one hit") };
    assert_eq!(
        (hit.other, hit.normal, hit.depth, hit.cell()),
        (terrain.id(), Vec2::NEG_Y, 3.0, Some(cell(0, 1)))
    );

    // The map was spawned first, so a contact is from its side.
    let contact = game.world().contacts().next().unwrap();
    assert_eq!(
        (contact.actor, contact.normal, contact.cell()),
        (terrain.id(), Vec2::Y, Some(cell(0, 1)))
    );
}

#[test]
fn a_cast_that_lands_exactly_on_a_seam_gets_the_face_that_is_exposed() {
    let (game, _) = game_on(drawn(&["", "", "", "####", "#   ", "#   ", "#   "]));
    let (world, square) = (game.world(), Collider::rect(8.0, 8.0));
    for side in [-1.0, 1.0] {
        let onto_floor = vec2(side, 1.0);
        assert_eq!(
            world
                .raycast(vec2(32.0, 48.0) - onto_floor * 10.0, onto_floor, 99.0, "wall")
                .unwrap()
                .normal,
            Vec2::NEG_Y
        );
        let from = vec2(32.0, 48.0) - onto_floor * 14.0;
        assert!(
            world
                .shape_cast_all(&square, from, onto_floor, 14.2, "wall")
                .iter()
                .all(|it| it.normal == Vec2::NEG_Y)
        );
        let onto_wall = vec2(-1.0, side);
        assert_eq!(
            world
                .raycast(vec2(16.0, 80.0) - onto_wall * 10.0, onto_wall, 99.0, "wall")
                .unwrap()
                .normal,
            Vec2::X
        );
    }
    assert_eq!(
        world.raycast(vec2(32.0, 0.0), Vec2::Y, 99.0, "wall").unwrap().distance,
        48.0,
        "no ray slips through"
    );
    assert!(
        world.shape_cast(&square, vec2(4.0, 44.0), Vec2::X, 99.0, "wall").is_none(),
        "sliding is no hit"
    );
}

#[test]
fn each_channel_has_a_collider_and_an_overlap_lasts_from_tile_to_tile() {
    let (mut game, terrain) = game_on(drawn(&["#~~~"]));
    let mut channels = Vec::from_iter(
        game.world().components::<Collider>(terrain).map(|(_, it)| it.channel.name()),
    );
    channels.sort_unstable();
    assert_eq!(channels, ["wall", "wall", "water"], "the planks have one of their own");

    let swimmer =
        game.world_mut().spawn(probe(24.0, 8.0).with(Collider::circle(3.0).overlaps("water")));
    for _ in 0..30 {
        game.world_mut()[swimmer].transform.position.x += 1.0;
        run(&mut game, 1);
    }
    assert_eq!(game.world()[swimmer].overlaps, [Some(cell(1, 0))]);
    game.world_mut()[terrain].map.set(cell(3, 0), None).unwrap();
    assert!(game.world().overlapping(swimmer).is_empty());
}

#[test]
fn a_flip_takes_the_shape_along_and_an_offset_moves_the_layer() {
    let (mut game, terrain) = game_on(drawn(&["/"]));
    let slope = Tile::new(2);
    let mut solid_corner = |tile: Tile| {
        game.world_mut()[terrain].map.set(cell(0, 0), Some(tile)).unwrap();
        let is_solid =
            |at: &Vec2| !game.world().query(&Collider::circle(0.5), *at, "wall").is_empty();
        let opposite = |at: &&Vec2| !is_solid(&(16.0 - **at));
        *[vec2(2.0, 2.0), vec2(14.0, 2.0), vec2(2.0, 14.0), vec2(14.0, 14.0)]
            .iter()
            .find(opposite)
            .unwrap()
    };
    assert_eq!(solid_corner(slope), vec2(14.0, 14.0));
    assert_eq!(solid_corner(slope.flip_x()), vec2(2.0, 14.0));
    assert_eq!(solid_corner(slope.flip_y()), vec2(14.0, 2.0));
    assert_eq!(solid_corner(slope.transpose().flip_x()), vec2(2.0, 14.0));

    game.world_mut()[terrain].map.layers_mut()[0].offset.x = 100.0;
    assert_eq!(
        game.world().raycast(vec2(0.0, 8.0), Vec2::X, 500.0, "wall").unwrap().distance,
        100.0
    );
    game.world_mut()[terrain].map.layers_mut()[0].parallax.x = 0.5;
    assert_eq!(game.world().raycast(vec2(0.0, 8.0), Vec2::X, 500.0, "wall"), None);
}

#[test]
fn a_map_answers_as_a_collider_for_each_tile_would_wherever_it_is_placed() {
    for seed in 0..12 {
        let rng = &mut Rng::new(seed);
        let rows =
            Vec::from_iter((0..24).map(|_| {
                String::from_iter((0..40).map(|_| if rng.chance(0.06) { '#' } else { ' ' }))
            }));
        let map = drawn(&Vec::from_iter(rows.iter().map(String::as_str)));
        let pose = Transform {
            position: vec2(-70.0, 30.0),
            rotation: rng.range(0.0..6.0),
            scale: vec2(rng.range(0.5..2.0), -1.0),
        };
        let tile = |(cell, _)| {
            let transform = pose.compose(&map.cell_bounds(cell).center().into());
            Probe { transform, ..Probe::default() }.with(Collider::rect(16.0, 16.0).channel("wall"))
        };
        let separate =
            Game::new(Level::new("tiles").actors(map.tiles(0).into_iter().map(tile))).unwrap();
        let (mut joined, terrain) = game_on(map.clone());
        joined.world_mut()[terrain].transform = pose;

        let mut hits = 0;
        for _ in 0..60 {
            let from =
                pose.transform_point(vec2(rng.range(-200.0..800.0), rng.range(-200.0..600.0)));
            let (way, reach) = (
                pose.transform_point(vec2(320.0, 190.0)) - from,
                *rng.pick(&[150.0, f32::INFINITY]).unwrap(),
            );
            let shape = [Collider::circle(9.0), Collider::rect(5.0, 30.0)][rng.range(0..2)].clone();
            let answers = |world: &World| {
                let all = Vec::from_iter(
                    world.raycast_all(from, way, reach, "wall").iter().map(|hit| hit.distance),
                );
                let cast = world
                    .shape_cast(&shape, from, way, reach, "wall")
                    .map_or(-1.0, |hit| hit.distance);
                [all, vec![cast, world.query(&shape, from, "wall").len().min(1) as f32]].concat()
            };
            let (ours, theirs) = (answers(joined.world()), answers(separate.world()));
            let agree = ours.len() == theirs.len()
                && ours.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < 0.05);
            assert!(agree, "seed {seed}: {ours:?} and {theirs:?}");
            hits += ours.len() - 2;
        }
        assert!(hits > 10);
    }
}

#[test]
fn odd_numbers_find_nothing_and_end() {
    let (mut game, terrain) = game_on(drawn(&["###"]));
    for number in [0.0, 1e-30, 1e30, f32::MAX, f32::INFINITY, f32::NAN] {
        let world = game.world_mut();
        world[terrain].transform.scale = Vec2::ONE;
        assert!(world.raycast(vec2(-number, 99.0), Vec2::X, f32::INFINITY, "wall").is_none());
        _ = world.shape_cast(
            &Collider::circle(number),
            Vec2::splat(-number),
            Vec2::ONE,
            number,
            "wall",
        );
        world[terrain].transform.scale = vec2(number, 1.0);
        assert!(world.raycast(vec2(0.0, 99.0), Vec2::ONE, f32::INFINITY, "wall").is_none());
        run(&mut game, 1);
    }
}

#[test]
fn a_cell_that_cannot_be_set_says_why() {
    let mut map = drawn(&[]);
    assert_fails(map.set(actor_core::MapCell::new(1, 0, 0), None), &["has 1 layers"]);
    assert_fails(map.set(cell(0, 0), Some(Tile::new(6))), &["Tile::new(6)", "has 6 tiles"]);
    assert_fails(map.set(cell(i32::MIN, 0), None), &["at most 1048576"]);
    map.set(cell(-1_048_576, 1_048_576), Some(Tile::new(0))).unwrap();
    let (game, _) = game_on(map);
    let hit = game.world().raycast(vec2(-16_777_208.0, 0.0), Vec2::Y, f32::INFINITY, "wall");
    assert_eq!(hit.and_then(|hit| hit.cell()), Some(cell(-1_048_576, 1_048_576)));
}
