//! A whole game: find the key in the temple, north of the ruins, and take the relic from its guardian. Arrows or WASD
//! walk, Space talks or swings the sword, and Escape opens the bag.
//!
//! The world is the Tiled map `assets/world.tmx`, and the sprites are in Aseprite's format. All of it can be edited while
//! the game runs.
//!
//! Run it with `cargo run --features full --example adventure`. For sound and gamepads, add `audio,gamepad`.

mod art;
pub(crate) mod autoplay;
mod boss;
mod effects;
mod enemies;
pub(crate) mod hero;
#[path = "../launcher/mod.rs"]
mod launcher;
mod props;
mod puzzle;
mod quest;
mod rooms;
pub(crate) mod screens;

use actor_core::prelude::*;
use actor_core::{Storage, Volumes, WindowSettings};

pub(crate) use self::autoplay::autoplay;
use self::hero::Hero;
use self::launcher::Example;
use self::screens::{ending, options, title};

const SCREEN: Vec2 = vec2(320.0, 180.0);

pub(crate) fn build_with(storage: Storage, seed: u64) -> Result<Game, Error> {
    actor_core::assets!("examples/adventure/assets");
    Game::builder()
        .seed(seed)
        .design_size(SCREEN.x, SCREEN.y)
        .pixel_perfect(true)
        .resource(Gravity(Vec2::ZERO))
        .unsaved_resource(art::theme()?)
        .unsaved_resource(title::Platform { has_window: !cfg!(target_family = "wasm") })
        .setting(options::default_bindings())
        .setting(Volumes::default())
        .setting(WindowSettings::default())
        .storage(storage)
        .scenery("scenery", |_| quest::level(""))
        .lenient_saves(true)
        .build(title::level())
}

/// A game that leaves the player's own saves and settings alone.
pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    build_with(Storage::memory(), seed)
}

pub(crate) fn outcome(world: &World) -> String {
    if let Some((_, ending)) = world.iter::<ending::Ending>().next() {
        return format!("{} has brought the relic home", ending.name);
    }
    let Some((_, hero)) = world.iter::<Hero>().next() else { return "at the title".to_owned() };
    format!(
        "in {}; gems {}, hearts {}, falls {}",
        hero.place(world),
        hero.gems,
        hero.hearts,
        hero.falls
    )
}

fn main() -> std::process::ExitCode {
    let example = Example { title: "Bramblewick", build, autoplay, outcome };
    example.launch_with("", |example, arguments| {
        if !arguments.wants_window() || arguments.record.is_some() {
            return example.play(arguments);
        }
        let game = build_with(Storage::user(example.title), arguments.seed.unwrap_or(0))?;
        let window = example.window(&game).icon(Image::load("icon.png")?);
        match game.run_with(window) {
            Err(error) if error.kind() == ErrorKind::NoDisplay => example.play(arguments),
            played => Ok(played?),
        }
    })
}
