//! `try_spawn`.

use actor_core::IfBlocked;
use actor_core::prelude::*;

use crate::*;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Noisy;

#[behavior]
impl Noisy {
    fn on_created(&self, _: Created, log: &mut Log) {
        log.add("created");
    }
}

/// A game with a wall for each centre and size.
fn walled(walls: &[[f32; 4]]) -> Game {
    let wall = |&[x, y, width, height]: &[f32; 4]| {
        Blank::default().at(vec2(x, y)).with(Collider::rect(width, height).channel("wall"))
    };
    game_of(Level::new("maze").actors(walls.iter().map(wall)))
}

fn crate_at(x: f32, y: f32) -> Spawn<Blank> {
    Blank::default().at(vec2(x, y)).with(Collider::rect(10.0, 10.0).blocks("wall")).with(Noisy)
}

#[track_caller]
fn assert_adjusted(walls: &[[f32; 4]], spawn: Spawn<Blank>, expected: Vec2) {
    let mut game = walled(walls);
    let world = game.world_mut();
    let placed = world.try_spawn(spawn, IfBlocked::AdjustOrRefuse).unwrap();
    let position = world[placed].transform.position;
    assert!(position.distance(expected) < 0.05, "{position}");
    assert!(world.contacts().all(|contact| contact.depth <= 0.0));
}

#[test]
fn a_refusal_runs_no_hook_and_changes_nothing() {
    let mut game = walled(&[[0.0, 0.0, 20.0, 20.0]]);
    let before = game.checksum().unwrap();
    assert_error(
        game.world_mut().try_spawn(crate_at(14.0, 0.0), IfBlocked::Refuse),
        ErrorKind::Blocked,
        "cannot spawn `Blank` at (14, 0)",
    );
    let refused = game.world_mut().try_spawn(crate_at(14.0, 0.0), IfBlocked::Refuse);
    assert_error(refused, ErrorKind::Blocked, "pass `IfBlocked::AdjustOrRefuse`");
    assert_eq!(game.checksum().unwrap(), before);

    let world = game.world_mut();
    let ghost = Blank::default().with(Collider::circle(5.0).overlaps("wall"));
    for clear in [crate_at(15.0, 0.0), ghost] {
        world.try_spawn(clear, IfBlocked::Refuse).unwrap();
    }
    assert_eq!(logged(world), "created");
}

#[test]
fn adjusting_takes_the_shortest_way() {
    assert_adjusted(&[[0.0, 0.0, 200.0, 100.0]], crate_at(10.0, 5.0), vec2(10.0, 55.0));
    assert_adjusted(
        &[[0.0, 10.0, 200.0, 20.0], [10.0, 0.0, 20.0, 200.0]],
        crate_at(-2.0, -4.0),
        vec2(-5.0, -5.0),
    );
    // The shortest way out of any one of these tiles is sideways, into the next.
    let tiles = Vec::from_iter((-20..20).map(|column| [column as f32 * 4.0, 20.0, 4.0, 40.0]));
    assert_adjusted(&tiles, crate_at(1.0, 8.0), vec2(1.0, -5.0));
}

#[test]
fn without_room_it_is_refused_or_left_where_it_is() {
    let mut game = walled(&[[-54.0, 0.0, 100.0, 500.0], [54.0, 0.0, 100.0, 500.0]]);
    let world = game.world_mut();
    assert_error(
        world.try_spawn(crate_at(0.0, 0.0), IfBlocked::AdjustOrRefuse),
        ErrorKind::Blocked,
        "blocks it",
    );
    let wedged = world.try_spawn(crate_at(0.0, 0.0), IfBlocked::Adjust).unwrap();
    assert_eq!(world[wedged].transform.position, Vec2::ZERO);
}

#[test]
fn a_child_is_tested_in_the_world_and_moved_in_its_parents_space() {
    let mut game = walled(&[[100.0, 0.0, 20.0, 200.0]]);
    let world = game.world_mut();
    let transform =
        Transform { position: vec2(80.0, 0.0), scale: Vec2::splat(2.0), ..Transform::IDENTITY };
    let parent = world.spawn(Blank { transform });
    let child = world.try_spawn(crate_at(2.0, 0.0).child_of(parent), IfBlocked::Adjust).unwrap();
    assert!(world[child].transform.position.length() < 0.05, "{:?}", world[child].transform);
}
