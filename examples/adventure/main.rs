//! A top-down adventure: find the key in the temple, north of the ruins, and take the relic from its guardian. Arrows or
//! WASD walk, and Space swings the sword.
//!
//! The world is the Tiled map `assets/world.tmx`, and the sprites are in Aseprite's format. All of it can be edited while
//! the game runs.

mod art;
mod autoplay;
mod boss;
mod effects;
mod enemies;
mod hero;
mod hud;
#[path = "../launcher/mod.rs"]
mod launcher;
mod minimap;
mod props;
mod puzzle;
mod rooms;

use actor_core::Map;
use actor_core::prelude::*;

pub(crate) use self::autoplay::autoplay;
use self::hero::Hero;

const SCREEN: Vec2 = vec2(320.0, 180.0);

pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    actor_core::assets!("examples/adventure/assets");
    let bindings = Bindings::new()
        .axis("x", Key::Left, Key::Right)
        .axis("x", Key::A, Key::D)
        .stick("x", Stick::LeftX)
        .axis("y", Key::Up, Key::Down)
        .axis("y", Key::W, Key::S)
        .stick("y", Stick::LeftY)
        .action("attack", Key::Space)
        .action("attack", PadButton::South);
    Game::builder()
        .seed(seed)
        .design_size(SCREEN.x, SCREEN.y)
        .pixel_perfect(true)
        .bindings(bindings)
        .resource(Gravity(Vec2::ZERO))
        .build(
            Map::load("world.tmx")?
                .level()?
                .actor(hud::Hud::default())
                .actor(minimap::Minimap::default()),
        )
}

pub(crate) fn outcome(world: &World) -> String {
    let Some((_, hero)) = world.iter::<Hero>().next() else { return String::new() };
    let state = match world.get(hero.room) {
        _ if hero.has_relic => "has the relic".to_owned(),
        room => format!("in {}", room.map_or("no room", |room| &room.title)),
    };
    format!("{state}; gems {}, hearts {}, falls {}", hero.gems, hero.hearts, hero.falls)
}

fn main() -> std::process::ExitCode {
    launcher::Example { title: "Adventure", build, autoplay, outcome }.launch()
}
