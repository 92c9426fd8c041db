//! Misspelt actions and channels, which every build warns of.

use actor_core::prelude::*;

use crate::{WARNINGS, record};

#[derive(Actor, Default)]
struct Prop {
    transform: Transform,
}

/// Steps for `seconds`, and returns the warnings logged since the last call.
fn warnings_in(game: &mut Game, seconds: usize) -> Vec<String> {
    record();
    for _ in 0..seconds {
        game.step(1.0).unwrap();
    }
    WARNINGS.take()
}

#[test]
fn an_action_that_is_bound_nowhere_is_warned_of_once() {
    #[derive(Actor)]
    #[actor(controller)]
    struct Reader;

    #[behavior]
    impl Reader {
        fn tick(&self, input: &Input) {
            assert!(!["jmup", "jump", "duck"].iter().any(|name| input.held(name)));
        }
    }
    let level = || Level::new("keys").actor(Reader);
    let bindings = Bindings::new().action("jump", Key::Space).player(1).action("duck", Key::S);
    let warnings = warnings_in(&mut Game::builder().bindings(bindings).build(level()).unwrap(), 3);
    assert_eq!(warnings, [r#"the action "jmup" is read but bound nowhere; the nearest is "jump""#]);
    assert!(
        warnings_in(&mut Game::new(level()).unwrap(), 3).is_empty(),
        "this game is fed by name"
    );
}

#[test]
fn an_unused_channel_is_warned_of_once_and_sooner_if_it_looks_like_a_typo() {
    let with = |collider| Prop::default().with(collider);
    let ball = Collider::circle(1.0).blocks("wal").overlaps("shot").overlaps("ghost");
    let mut game = Game::new(
        Level::new("room").actor(with(ball)).actor(with(Collider::circle(1.0).channel("wall"))),
    )
    .unwrap();
    assert_eq!(
        warnings_in(&mut game, 30),
        [r#"the channel "wal" is answered but no collider is on it; the nearest is "wall""#]
    );
    game.world_mut().spawn(with(Collider::circle(1.0).channel("shot")));
    let later = warnings_in(&mut game, 90);
    assert!(later.len() == 1 && later[0].contains("\"ghost\""), "{later:?}");
}

#[test]
fn a_debug_build_warns_of_a_misspelt_channel_in_a_query_or_a_path() {
    use actor_core::{MapCell, TileMap, Tileset};

    record();
    let spot = Prop::default().with(Collider::circle(1.0).channel("spot"));
    let mut game = Game::new(Level::new("room").actor(spot)).unwrap();
    let image = Image::from_rgba("one tile", 1, 1, &[255; 4]).unwrap();
    let map = TileMap::new("lawn", &Tileset::new(image, 1, 1).solid([0], "grass"), &["ground"]);
    for _ in 0..2 {
        map.path_cost(MapCell::new(0, 0, 0), &["grass", "Grass", "water"]);
        game.world().raycast(Vec2::ZERO, Vec2::X, 1.0, ["spot", "spots", "enemy"]);
        game.step(1.0).unwrap();
    }
    crate::assert_warned(&[
        &["path", "\"Grass\"", "\"grass\""],
        &["query", "\"spots\"", "\"spot\""],
    ]);
}

#[test]
fn a_menu_in_the_world_of_a_session_is_warned_of_once() {
    #[derive(Actor, Clone, Default, serde::Serialize, serde::Deserialize)]
    struct Modal {
        transform: Transform,
    }

    #[behavior]
    impl Modal {
        fn tick(this: &mut Live<Self>) {
            this.world.capture_input(this.id(), 0);
        }
    }
    record();
    let mut game = Game::new(Level::new("room").actor(Modal::default())).unwrap();
    let mut session = actor_core::Session::builder().local_player().sync_test(&game, 2).unwrap();
    (0..5).for_each(|_| assert!(session.advance(&mut game).unwrap()));
    let warnings = WARNINGS.take();
    assert!(warnings.len() == 1 && warnings[0].contains("`Presenter`"), "{warnings:?}");
}
