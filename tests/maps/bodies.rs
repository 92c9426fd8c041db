//! A `RigidBody` on a map.

use actor_core::prelude::*;

use crate::support::*;

fn body_on(rows: &[&str], x: f32, y: f32) -> (Game, Handle<Probe>) {
    let (mut game, _) = game_on(drawn(rows));
    let body = game
        .world_mut()
        .spawn(probe(x, y).with(Collider::rect(10.0, 14.0).blocks("wall")).with(RigidBody::new()));
    run(&mut game, 30);
    (game, body)
}

fn body(game: &mut Game, id: Handle<Probe>) -> &mut RigidBody {
    game.world_mut().component_mut(id).unwrap()
}

#[track_caller]
fn assert_at(game: &Game, id: Handle<Probe>, x: f32, y: f32) {
    let position = game.world()[id].transform.position;
    assert!(position.distance(vec2(x, y)) < 0.1, "{position}");
}

#[test]
fn it_walks_over_seams_and_up_a_slope_and_is_told_which_wall_stops_it() {
    let (mut game, id) = body_on(&["           #", "        /###", "############"], 8.0, 10.0);
    assert_eq!(std::mem::take(&mut game.world_mut()[id].bumps), [Some(cell(0, 2))]);
    for _ in 0..100 {
        body(&mut game, id).velocity.x = 120.0;
        run(&mut game, 1);
        assert!(body(&mut game, id).on_floor());
    }
    assert_at(&game, id, 171.0, 9.0);
    let probe = &game.world()[id];
    assert!(
        probe.hits.is_empty()
            && !probe.bumps.is_empty()
            && probe.bumps.iter().all(|&it| it == Some(cell(11, 0)))
    );
}

#[test]
fn it_slides_down_a_wall_that_it_presses_against() {
    let (mut game, id) = body_on(&[&["  #"; 20][..], &["###"]].concat(), 26.0, 10.0);
    for _ in 0..60 {
        body(&mut game, id).velocity.x = 200.0;
        run(&mut game, 1);
    }
    assert_at(&game, id, 27.0, 313.0);
}

#[test]
fn it_jumps_up_through_planks_and_drops_through_one_row_at_a_time() {
    let (mut game, id) = body_on(&["", "====", "", "====", "", "####"], 30.0, 70.0);
    body(&mut game, id).velocity.y = -390.0;
    run(&mut game, 60);
    assert_at(&game, id, 30.0, 9.0);
    for y in [41.0, 73.0, 73.0] {
        body(&mut game, id).drop_through();
        run(&mut game, 40);
        assert_at(&game, id, 30.0, y);
    }
}

#[test]
fn a_sleeping_body_falls_when_its_cell_is_dug_out_and_rides_a_map_that_moves() {
    let (mut game, id) = body_on(&["", "###", "", "###"], 24.0, 0.0);
    let terrain = game.world().find::<actor_core::Terrain>().unwrap();
    game.world_mut()[terrain].map.set(cell(1, 1), None).unwrap();
    run(&mut game, 40);
    assert_at(&game, id, 24.0, 41.0);
    for _ in 0..20 {
        game.world_mut()[terrain].transform.position += vec2(1.0, -0.5);
        run(&mut game, 1);
    }
    assert_at(&game, id, 44.0, 31.0);
}

#[test]
fn one_placed_in_the_ground_comes_out_on_top() {
    let (game, id) = body_on(&["", "######", "######"], 47.0, 20.0);
    assert_at(&game, id, 47.0, 9.0);
}

#[test]
fn a_steady_frame_on_a_map_allocates_nothing() {
    let (mut game, id) = body_on(&["", &"#".repeat(200)], 8.0, 0.0);
    let mut list = actor_core::DrawList::new();
    let mut frames = |count| {
        for _ in 0..count {
            body(&mut game, id).velocity.x = 60.0;
            run(&mut game, 1);
            game.world().draw_visible(&mut list, None).unwrap();
        }
    };
    frames(60);
    assert_eq!(allocation_counter::measure(|| frames(60)).count_total, 0);
}
