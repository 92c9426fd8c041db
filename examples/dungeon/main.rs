//! A dungeon in two crates: `parts` is a library of components, and this is a game made of them.
//! Arrows or WASD walk, Space strikes, E uses a door or a lever, R starts again.

mod art;
pub(crate) mod enemies;
pub(crate) mod hero;
pub(crate) mod hud;
#[path = "../launcher/mod.rs"]
mod launcher;
mod level;
pub(crate) mod props;
mod shots;

use actor_core::prelude::*;
use dungeon_parts::{Usable, can_see};

use self::hero::Hero;
use self::hud::Hud;

pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    let bindings = Bindings::new()
        .axis("x", Key::Left, Key::Right)
        .axis("x", Key::A, Key::D)
        .axis("y", Key::Up, Key::Down)
        .axis("y", Key::W, Key::S)
        .action("strike", Key::Space)
        .action("use", Key::E)
        .action("restart", Key::R);
    Game::builder().seed(seed).bindings(bindings).build(level::dungeon())
}

/// Goes for the nearest enemy in sight, or else for something to use, or else along the aisle.
pub(crate) fn autoplay(world: &World, input: &mut Input) {
    let Some((_, hero)) = world.iter::<Hero>().next() else { return };
    let here = hero.transform.position;
    let nearest = |actors: Vec<ActorId>| {
        let places = actors.into_iter().filter_map(|id| Some(world.transform(id)?.position));
        let seen = places.filter(|&there| can_see(world, here, there));
        seen.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
    };
    let mut things = world.actors();
    things.retain(|&id| world.interface::<dyn Usable>(id).and_then(Usable::prompt).is_some());
    let enemy = nearest(world.tagged("enemy"));
    let onward = vec2((here.x + 30.0).min(670.0), level::AISLE);
    let way = (enemy.or(nearest(things)).unwrap_or(onward) - here).clamp_length_max(10.0) / 10.0;

    input.set_axis("x", way.x);
    input.set_axis("y", way.y);
    input.press("use");
    input.release("use");
    if enemy.is_some_and(|there| there.distance(here) < 45.0) {
        input.press("strike");
    } else {
        input.release("strike");
    }
}

fn outcome(world: &World) -> String {
    world.iter::<Hud>().map(|(_, hud)| hud.status()).collect()
}

fn main() -> std::process::ExitCode {
    launcher::Example { title: "Dungeon", build, autoplay, outcome }.launch()
}
