//! A `RigidBody` among platforms that move, turn, are mirrored or are one-way.

use actor_core::Rng;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::bodies::{DT, shapes};

/// A platform that moves and turns at constant rates.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Deck {
    transform: Transform,
    velocity: Vec2,
    spin: f32,
}

#[behavior]
impl Deck {
    fn tick(&mut self, dt: f32) {
        self.transform.position += self.velocity * dt;
        self.transform.rotation += self.spin * dt;
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Rider {
    transform: Transform,
    #[component]
    body: RigidBody,
    hits: u32,
}

#[behavior]
impl Rider {
    fn on_hit(&mut self, _: Hit) {
        self.hits += 1;
    }
}

/// A deck of three tiles, each `width` wide, whose top passes through its position.
fn spawn_deck(
    world: &mut World,
    deck: Deck,
    width: f32,
    thickness: f32,
    one_way: bool,
) -> Handle<Deck> {
    let deck = world.spawn(deck);
    for x in [-width, 0.0, width] {
        let tile = Deck::default().at(vec2(x, thickness / 2.0)).child_of(deck);
        let tile = tile.with(Collider::rect(width, thickness));
        world.spawn(if one_way { tile.with(OneWay) } else { tile });
    }
    deck
}

fn game() -> Game {
    Game::new(Level::new("shaft")).unwrap()
}

fn run(game: &mut Game, frames: u32, dt: f32) {
    for _ in 0..frames {
        game.step(dt).unwrap();
    }
}

/// How far the rider's centre is above the deck's top, along the deck's own up.
fn height_over(game: &Game, rider: Handle<Rider>, deck: Handle<Deck>) -> f32 {
    let world = game.world();
    -world[deck].transform.inverse_transform_point(world[rider].transform.position).y
}

#[test]
fn among_moving_turning_mirrored_and_one_way_decks_a_body_lands_stays_and_drops_through() {
    for seed in 0..150 {
        let rng = &mut Rng::new(seed);
        let (dt, one_way) = (*rng.pick(&[DT, 1.0 / 30.0, 0.05]).unwrap(), seed % 4 != 0);
        // A solid deck is not swept, so it must not rise by more than its thickness in a frame.
        let (thickness, top_speed) =
            if one_way { (rng.range(1.0..16.0), 1400.0) } else { (30.0, 300.0) };
        let velocity = vec2(rng.range(-150.0..150.0), rng.range(-top_speed..200.0));
        let spin = if rng.chance(0.5) { rng.range(-0.25..0.25) } else { 0.0 };
        // The last one is the second, written in another way.
        let (scale, rotation) = *rng
            .pick(&[
                (Vec2::ONE, 0.0),
                (vec2(-1.0, 1.0), 0.0),
                (vec2(1.0, -1.0), std::f32::consts::PI),
            ])
            .unwrap();
        let transform = Transform { position: Vec2::ZERO, rotation, scale };

        let mut game = game();
        let deck = spawn_deck(
            game.world_mut(),
            Deck { transform, velocity, spin },
            150.0,
            thickness,
            one_way,
        );
        let start = vec2(rng.range(-90.0..90.0), rng.range(-160.0..-100.0));
        let rider = game
            .world_mut()
            .spawn(Rider::default().at(start).with(shapes()[seed as usize % 3].clone()));
        let height = |game: &Game| height_over(game, rider, deck);

        let mut frames_on_deck = 0;
        for frame in 0..(1.6 / dt) as u32 {
            game.step(dt).unwrap();
            let rider = &game.world()[rider];
            assert!(height(&game) > 4.5, "seed {seed}: fell through in frame {frame}");
            assert!(
                rider.body.on_floor() || frames_on_deck == 0,
                "seed {seed}: thrown off in frame {frame}"
            );
            assert!(one_way || rider.hits == 0, "seed {seed}: crushed in frame {frame}");
            frames_on_deck += u32::from(rider.body.on_floor());
        }
        assert!(frames_on_deck > 5, "seed {seed}: never landed");

        game.world_mut()[deck].spin = 0.0;
        game.world_mut()[rider].body.drop_through();
        run(&mut game, (0.8 / dt) as u32, dt);
        assert_eq!(height(&game) < 0.0, one_way, "seed {seed}: dropping through");
    }
}

#[test]
fn a_turning_one_way_deck_carries_a_body_as_a_solid_one_does() {
    let [solid, one_way] = [false, true].map(|one_way| {
        let mut game = game();
        let deck = spawn_deck(game.world_mut(), Deck::default(), 100.0, 4.0, one_way);
        let rider =
            game.world_mut().spawn(Rider::default().at(vec2(20.0, -5.1)).with(shapes()[0].clone()));
        run(&mut game, 5, DT);
        game.world_mut()[deck].velocity.x = 90.0;
        game.world_mut()[deck].spin = 0.9;
        run(&mut game, 30, DT);
        game.world()[rider].transform.position
    });
    assert!(solid.x > 60.0 && solid.distance(one_way) < 0.01, "{solid} and {one_way}");
}

#[test]
fn a_body_that_walks_as_it_drops_gets_through_a_descending_deck_of_tiles() {
    for speed in [30.0, 90.0, 250.0, 700.0] {
        let mut game = game();
        let deck = spawn_deck(game.world_mut(), Deck::default(), 60.0, 4.0, true);
        let rider =
            game.world_mut().spawn(Rider::default().at(vec2(20.0, -5.1)).with(shapes()[0].clone()));
        run(&mut game, 5, DT);
        game.world_mut()[deck].velocity.y = speed;
        run(&mut game, 5, DT);
        game.world_mut()[rider].body.velocity.x = 30.0;
        game.world_mut()[rider].body.drop_through();
        run(&mut game, 110, DT);
        assert!(height_over(&game, rider, deck) < 0.0, "at {speed}");
    }
}

#[test]
fn a_fast_one_way_lift_picks_up_a_standing_body_but_one_that_is_teleported_does_not() {
    for (rise, is_lifted) in [(25.0, true), (70.0, true), (500.0, false)] {
        let mut game = game();
        spawn_deck(game.world_mut(), Deck::default(), 50.0, 2.0, false);
        let lift = Deck { transform: vec2(0.0, 8.0).into(), ..Deck::default() };
        let lift = spawn_deck(game.world_mut(), lift, 50.0, 2.0, true);
        let rider =
            game.world_mut().spawn(Rider::default().at(vec2(0.0, -5.1)).with(shapes()[1].clone()));
        run(&mut game, 5, DT);
        game.world_mut()[lift].transform.position.y -= rise;
        run(&mut game, 2, DT);
        let height = height_over(&game, rider, lift);
        assert_eq!((height - 5.0).abs() < 0.1, is_lifted, "{height} after a rise of {rise}");
    }
}

#[test]
fn a_game_that_is_saved_and_loaded_at_every_frame_catches_and_drops_alike() {
    let play = |reloads: bool| {
        let mut game = game();
        let deck = spawn_deck(game.world_mut(), Deck::default(), 50.0, 2.0, true);
        let rider = game
            .world_mut()
            .spawn(Rider::default().at(vec2(0.0, -140.0)).with(shapes()[0].clone()));
        let mut frames = Vec::new();
        for frame in 0..60 {
            // The deck moves between steps, so the save is made after it has moved and before the body has noticed.
            game.world_mut()[deck].transform.position.y += if frame < 10 { -30.0 } else { 3.0 };
            if frame == 15 {
                game.world_mut()[rider].body.drop_through();
            }
            if reloads {
                game.load_from_str(&game.save_to_string().unwrap()).unwrap();
            }
            game.step(DT).unwrap();
            frames.push((game.world()[rider].body.on_floor(), game.checksum().unwrap()));
        }
        frames
    };
    let frames = play(false);
    assert_eq!([9, 14, 59].map(|frame| frames[frame].0), [true, true, false]);
    assert_eq!(play(true), frames);
}

#[test]
fn a_one_way_platform_that_is_mirrored_in_y_holds_from_below() {
    for (gravity, holds) in [(980.0, false), (-980.0, true)] {
        let mut game = game();
        game.world_mut().insert_resource(Gravity(vec2(0.0, gravity)));
        let transform = Transform { scale: vec2(1.0, -1.0), ..Transform::IDENTITY };
        spawn_deck(game.world_mut(), Deck { transform, ..Deck::default() }, 50.0, 4.0, true);
        let start = vec2(0.0, -gravity / 30.0);
        let rider = game.world_mut().spawn(Rider::default().at(start).with(shapes()[0].clone()));
        run(&mut game, 40, DT);
        assert_eq!(game.world()[rider].body.on_floor(), holds);
    }
}

#[test]
fn a_fast_one_way_platform_comes_down_through_a_standing_body_and_does_not_lift_it() {
    for start in 0..40 {
        let mut game = game();
        spawn_deck(game.world_mut(), Deck::default(), 50.0, 2.0, false);
        let transform = vec2(0.0, -200.0 - start as f32 * 0.4).into();
        spawn_deck(
            game.world_mut(),
            Deck { transform, velocity: vec2(0.0, 900.0), spin: 0.0 },
            50.0,
            2.0,
            true,
        );
        let rider = game
            .world_mut()
            .spawn(Rider::default().at(vec2(0.0, -5.01)).with(shapes()[start % 3].clone()));
        for _ in 0..20 {
            game.step(DT).unwrap();
            assert!(game.world()[rider].transform.position.y > -5.1, "from {start}");
        }
    }
}

#[test]
fn a_body_keeps_its_footing_on_a_deck_that_tilts_through_level() {
    for (shape, spin, one_way) in shapes().into_iter().flat_map(|shape| {
        [(0.25, false), (0.5, true), (2.0, false), (2.0, true)]
            .map(|(spin, one_way)| (shape.clone(), spin, one_way))
    }) {
        let mut game = game();
        let transform = Transform { rotation: -0.5, ..Transform::IDENTITY };
        let deck = spawn_deck(
            game.world_mut(),
            Deck { transform, ..Deck::default() },
            300.0,
            8.0,
            one_way,
        );
        let rider = game.world_mut().spawn(Rider::default().at(vec2(-100.0, 0.0)).with(shape));
        run(&mut game, 60, DT);
        game.world_mut()[deck].spin = spin;
        while game.world()[deck].transform.rotation < 0.5 {
            run(&mut game, 1, DT);
            assert!(
                game.world()[rider].body.on_floor(),
                "{spin} rad/s, at {}",
                game.world()[deck].transform.rotation
            );
        }
    }
}

#[test]
fn a_body_is_mirrored_once_along_with_the_ship_that_it_stands_on() {
    for shape in shapes() {
        let mut game = game();
        let ship = spawn_deck(game.world_mut(), Deck::default(), 100.0, 8.0, false);
        let rider = game
            .world_mut()
            .spawn(Rider::default().at(vec2(70.0, -6.0)).child_of(ship).with(shape));
        for side in [1.0, -1.0, 1.0] {
            game.world_mut()[ship].transform.scale.x = side;
            run(&mut game, 20, DT);
            let at = game.world().world_transform(rider).unwrap().position;
            assert!(at.distance(vec2(70.0 * side, -5.0)) < 0.05, "{at}");
        }
    }
}
