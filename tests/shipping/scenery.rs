//! Saves that leave scenery to the level, loaded after the level has been edited.

use actor_core::prelude::*;
use actor_core::{LevelEntry, Map, Rng, Terrain};
use serde::{Deserialize, Serialize};

use crate::support::{edited, empty_folder, only, step};

#[derive(Message, Clone, Serialize, Deserialize)]
pub struct Chime;

/// It chimes once a second, and is felt by what touches it.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery.wall"), publishes(Chime))]
pub struct Wall {
    transform: Transform,
    #[component(Collider::circle(1.0).channel("wall"))]
    shape: Collider,
    starts: u32,
}

#[behavior]
impl Wall {
    fn begin_play(this: &mut Live<Self>) {
        this.starts += 1;
        this.world.every(1.0, this.id(), Chime);
    }

    fn on_chime(this: &mut Live<Self>, _: Chime) {
        this.world.publish(this.id(), Chime);
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Walker {
    transform: Transform,
    #[component(Collider::circle(1.0).overlaps("wall"))]
    shape: Collider,
    pub walls: Vec<Handle<Wall>>,
    pub chimes: u32,
    touches: u32,
}

#[behavior]
impl Walker {
    fn on_chime(&mut self, _: Chime) {
        self.chimes += 1;
    }

    fn on_touch(&mut self, _: OverlapBegin) {
        self.touches += 1;
    }
}

fn walls(name: &str, xs: &[f32]) -> Level {
    Level::new(name).actors(xs.iter().map(|&x| Wall::default().at(vec2(x, 0.0))))
}

/// The walker is second in the level, and starts on a wall at 10 if there is one.
pub fn maze_builder(xs: &[f32]) -> (actor_core::GameBuilder, Level) {
    let xs = xs.to_vec();
    let level = move |name: &str| match name {
        "annex" => Ok(walls(name, &[-10.0, -20.0])),
        _ => Ok(walls(name, &xs[..1])
            .actor(Walker::default().at(vec2(10.0, 0.0)))
            .actors(xs[1..].iter().map(|&x| Wall::default().at(vec2(x, 0.0))))),
    };
    (Game::builder().scenery("scenery", level.clone()), level("maze").unwrap())
}

fn maze(xs: &[f32]) -> Game {
    let (builder, level) = maze_builder(xs);
    builder.build(level).unwrap()
}

/// Gives the walker a handle to every wall, and subscribes it to each.
pub fn befriend(game: &mut Game) {
    let world = game.world_mut();
    let (walker, walls) = (world.find::<Walker>().unwrap(), world.find_all::<Wall>());
    walls.iter().for_each(|&wall| world.subscribe::<Chime>(wall, walker).unwrap());
    world[walker].walls = walls;
}

pub fn friends(game: &Game) -> Vec<Option<f32>> {
    only::<Walker>(game)
        .walls
        .iter()
        .map(|&it| Some(game.world().get(it)?.transform.position.x))
        .collect()
}

fn places(game: &Game) -> Vec<f32> {
    let world = game.world();
    world.actors().into_iter().filter_map(|id| Some(world.transform(id)?.position.x)).collect()
}

fn loaded(xs: &[f32], save: &str) -> Game {
    let mut game = maze(xs);
    game.load_from_str(save).unwrap();
    game
}

#[test]
fn the_size_of_a_save_does_not_follow_the_scenery() {
    let [small, large] =
        [2, 2000].map(|count| maze(&vec![50.0; count]).save_to_string().unwrap().len());
    assert!(large < small + 20, "{small} and {large}");
}

#[test]
fn handles_follow_walls_that_stay_or_move_and_not_those_that_go() {
    let mut game = maze(&[0.0, 20.0, 30.0, 30.0]);
    befriend(&mut game);
    let save = game.save_to_string().unwrap();
    assert_eq!(
        friends(&loaded(&[0.0, 30.0, 30.0], &save)),
        [Some(0.0), None, Some(30.0), Some(30.0)]
    );
    assert_eq!(
        friends(&loaded(&[5.0, 30.0, 0.0, 20.0, 7.0], &save)),
        [Some(0.0), Some(20.0), Some(30.0), None]
    );
    assert_eq!(
        friends(&loaded(&[0.0, 25.0, 30.0, 30.0], &save)),
        [0.0, 25.0, 30.0, 30.0].map(Some)
    );

    let patched = loaded(&[5.0, 30.0, 0.0], &save);
    assert_eq!(places(&patched), [5.0, 10.0, 30.0, 0.0], "the spawn order is today's level's");
    assert_eq!(
        friends(&loaded(&[0.0], &patched.save_to_string().unwrap())),
        [Some(0.0), None, None, None]
    );
}

#[test]
fn scenery_starts_afresh_and_links_to_it_last_while_it_does() {
    let mut game = maze(&[10.0, 20.0]);
    befriend(&mut game);
    game.step(0.9).unwrap();
    let (walker, wall) =
        (game.world().find::<Walker>().unwrap(), game.world().find::<Wall>().unwrap());
    game.world_mut().set_parent(walker, wall).unwrap();
    game.world_mut().transform_mut(walker).unwrap().position = Vec2::ZERO;
    let save = game.save_to_string().unwrap();
    for (xs, parent, chimes) in [(&[10.0, 20.0][..], Some(wall.id()), 2), (&[20.0], None, 1)] {
        let game = &mut loaded(xs, &save);
        assert_eq!(game.world().world_transform(walker).unwrap().position.x, 10.0);
        assert!(game.world().iter::<Wall>().all(|(_, wall)| wall.starts == 1));
        game.step(0.9).unwrap();
        assert_eq!(only::<Walker>(game).chimes, 0);
        game.step(0.2).unwrap();
        assert_eq!(
            (
                game.world().parent(walker),
                only::<Walker>(game).chimes,
                only::<Walker>(game).touches
            ),
            (parent, chimes, 1)
        );
    }
}

#[test]
fn a_sublevels_scenery_comes_back_and_can_be_streamed_out() {
    let mut game = maze(&[0.0]);
    game.world_mut().spawn(Wall::default().at(vec2(99.0, 0.0)));
    let annex = game.world_mut().stream_in(walls("annex", &[-10.0, -20.0]));
    let game = &mut loaded(&[0.0], &game.save_to_string().unwrap());
    assert_eq!(places(game), [0.0, 10.0, -10.0, -20.0]);
    game.world_mut().stream_out(annex);
    step(game);
    assert_eq!(places(game), [0.0, 10.0]);
}

#[test]
fn a_stale_handle_never_comes_to_life() {
    for seed in 0..40 {
        let (rng, mut game) = (&mut Rng::new(seed), maze(&[0.0, 20.0, 30.0]));
        let mut dead = Vec::new();
        for _ in 0..12 {
            let world = game.world_mut();
            (0..rng.range(0..3)).for_each(|_| _ = world.spawn(Wall::default()));
            let all = world.find_all::<Wall>();
            let victim = all[rng.range(0..all.len())];
            world.destroy(victim);
            dead.push(victim);
            step(&mut game);
            if rng.range(0..2) == 0 {
                let xs = Vec::from_iter((0..rng.range(2..6)).map(|it| it as f32 * 15.0));
                game = loaded(&xs, &game.save_to_string().unwrap());
                assert_eq!(game.world().iter::<Wall>().count(), xs.len());
            }
            game.world_mut().spawn(Wall::default());
            assert!(dead.iter().all(|&it| game.world().get(it).is_none()), "seed {seed}");
        }
    }
}

#[test]
fn what_is_wrong_with_the_scenery_is_an_error_that_changes_nothing() {
    let mut game = maze(&[0.0, 20.0]);
    befriend(&mut game);
    let save = game.save_to_string().unwrap();
    let refusal = |mut game: Game, save: &str| {
        let before = game.checksum().unwrap();
        let error = game.load_from_str(save).unwrap_err().to_string();
        assert_eq!(game.checksum().unwrap(), before);
        error
    };
    assert!(
        refusal(Game::new(Level::new("menu")).unwrap(), &save)
            .contains("needs `GameBuilder::scenery`")
    );
    let missing =
        Game::builder().scenery("scenery", |name| Map::load(format!("{name}.tmx"))?.level());
    assert!(
        refusal(missing.build(Level::new("menu")).unwrap(), &save)
            .contains("cannot make the level \"maze\"")
    );
    for edit in [
        ("slots: 2", "slots: 0"),
        ("slots: 2", "slots: 99999999999"),
        ("after: 0", "after: 9"),
        ("id: (2, 1)", "id: (1, 1)"),
        ("id: (2, 1)", "id: (0, 1)"),
        ("id: (2, 1)", "id: (2, 0)"),
    ] {
        refusal(maze(&[0.0, 20.0]), &edited(&save, &[edit]));
    }
}

#[test]
fn a_wall_that_is_taken_off_a_map_is_gone_and_the_progress_is_kept() {
    let path = empty_folder("map").join("keep.tmx");
    let open = |cells: &str, objects: &str| {
        let tileset = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer/assets/sheet.tsx");
        let size = r#"width="3" height="1" tilewidth="16" tileheight="16""#;
        let layers = format!(
            r#"<layer name="walls" {size}><data encoding="csv">{cells}</data></layer><objectgroup>{objects}<object id="9" type="Walker"/></objectgroup>"#
        );
        std::fs::write(
            &path,
            format!(r#"<map {size}><tileset firstgid="1" source="{tileset}"/>{layers}</map>"#),
        )
        .unwrap();
        Map::load(&path).unwrap().release();
        let path = path.clone();
        Game::builder()
            .scenery("scenery", move |_| Map::load(&path)?.level())
            .build(Level::new("title"))
            .unwrap()
    };
    let mut game = open(
        "17,17,17",
        r#"<object id="1" type="Wall" x="8"/><object id="2" type="Wall" x="24"/>"#,
    );
    game.world_mut().open(Map::load(&path).unwrap().level().unwrap());
    step(&mut game);
    befriend(&mut game);
    let terrain = game.world().find::<Terrain>().unwrap();
    game.world_mut()[terrain].map.set(actor_core::MapCell::new(0, 0, 0), None).unwrap();
    game.step(1.0).unwrap();
    let save = game.save_to_string().unwrap();

    let mut game = open("17,0,17", r#"<object id="2" type="Wall" x="24"/>"#);
    game.load_from_str(&save).unwrap();
    assert_eq!((friends(&game), only::<Walker>(&game).chimes), (vec![None, Some(24.0)], 2));
    assert_eq!(Vec::from_iter(game.world()[terrain].map.tiles(0).iter().map(|it| it.0.x)), [2]);
}

/// It has no serde traits, and is in no level.
#[derive(Actor)]
#[actor(tags("scenery"), publishes(Chime))]
struct Spark {
    transform: Transform,
    #[component(Collider::circle(1.0).channel("wall"))]
    shape: Collider,
}

#[test]
fn an_effect_that_a_saved_actor_is_tied_to_is_left_out() {
    let mut game = maze(&[0.0]);
    let world = game.world_mut();
    let (spark, walker) =
        (world.spawn(Spark::default().at(vec2(10.0, 0.0))), world.find::<Walker>().unwrap());
    world.subscribe::<Chime>(spark, walker).unwrap();
    step(&mut game);
    let game = &mut loaded(&[0.0], &game.save_to_string().unwrap());
    step(game);
    assert_eq!((places(game), only::<Walker>(game).touches), (vec![0.0, 10.0], 1));
}

#[test]
fn a_type_of_scenery_that_the_game_has_lost_is_simply_gone() {
    let mut game = maze(&[0.0, 20.0]);
    befriend(&mut game);
    let game =
        loaded(&[0.0], &edited(&game.save_to_string().unwrap(), &[("\"Wall\"", "\"Hedge\"")]));
    assert_eq!((friends(&game), places(&game)), (vec![None, None], vec![0.0, 10.0]));
}

#[test]
fn a_piece_that_is_made_persistent_is_saved_and_the_rest_come_back() {
    let mut game = maze(&[0.0, 20.0, 30.0]);
    let (world, carried) = (game.world_mut(), vec2(77.0, 0.0));
    let wall = world.find_all::<Wall>()[1];
    world.set_persistent(wall, true);
    world[wall].transform.position = carried;
    assert_eq!(
        places(&loaded(&[0.0, 20.0, 30.0], &game.save_to_string().unwrap())),
        [0.0, 10.0, 77.0, 30.0]
    );
}

#[test]
fn scenery_links_to_the_same_saved_actor_after_each_patch() {
    #[derive(Actor, Default, Serialize, Deserialize)]
    struct Door {
        transform: Transform,
    }

    #[derive(Actor, Default, Serialize, Deserialize)]
    #[actor(tags("scenery"))]
    struct Lever {
        transform: Transform,
        door: Handle<Door>,
    }

    // The lever opens the last door.
    let open = |doors: &'static [f32]| {
        let level = move |name: &str| {
            let mut entries =
                Vec::from_iter(doors.iter().map(|&x| LevelEntry::new("Door", "").at(vec2(x, 0.0))));
            entries.push(
                LevelEntry::new("Lever", "").set("door", format!("Entry({})", doors.len() - 1)),
            );
            Level::from_entries(name, &entries, &Archetypes::new())
        };
        Game::builder().scenery("scenery", level).build(level("hall").unwrap()).unwrap()
    };
    let mut game = open(&[1.0, 2.0]);
    let door = only::<Lever>(&game).door;
    for doors in [&[0.0, 1.0, 2.0][..], &[0.0, 1.0, 2.0], &[2.0]] {
        let save = game.save_to_string().unwrap();
        game = open(doors);
        game.load_from_str(&save).unwrap();
        assert_eq!(only::<Lever>(&game).door, door);
    }
}
