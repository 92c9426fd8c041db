//! A platformer made of the stock components. Arrows or A and D run, Space jumps (hold it to go
//! higher), Down drops through a plank, F3 shows the debug overlay.
//!
//! The level is the Tiled map `assets/meadow.tmx`. It, the art and the sounds can be edited while the game runs.
//!
//! For sound and gamepads, add `--features audio,gamepad`.

mod assets;
mod hero;
#[path = "../launcher/mod.rs"]
mod launcher;
mod props;
mod rules;

use actor_core::Map;
use actor_core::prelude::*;

use self::hero::Hero;
use self::rules::Rules;

pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    actor_core::assets!("examples/platformer/assets");
    let bindings = Bindings::new()
        .axis("run", Key::Left, Key::Right)
        .axis("run", Key::A, Key::D)
        .stick("run", Stick::LeftX)
        .action("jump", Key::Space)
        .action("jump", PadButton::South)
        .action("drop", Key::Down)
        .action("drop", Key::S)
        .action("drop", PadButton::Down);
    Game::builder()
        .seed(seed)
        .design_size(800.0, 480.0)
        .bindings(bindings)
        .build(Map::load("meadow.tmx")?.level()?)
}

/// Runs right, jumps over obstacles, and waits for the moving platform where a gap is too wide to jump.
pub(crate) fn autoplay(world: &World, input: &mut Input) {
    let Some((_, hero)) = world.iter::<Hero>().next() else { return };
    if world.find::<props::Goal>().is_none() {
        input.set_axis("run", 0.0);
        return;
    }
    let knee = hero.transform.position - vec2(0.0, 5.0);
    let has_floor = |ahead, channels: &[&str]| {
        world.raycast(knee + vec2(ahead, -10.0), Vec2::Y, 90.0, channels).is_some()
    };
    let is_at_edge = hero.body.on_floor() && !has_floor(8.0, &["ground", "plank"]);
    let can_leap = has_floor(56.0, &["ground"]);
    let wall = world.raycast(knee, Vec2::X, 18.0, "ground").is_some_and(|hit| hit.normal.y == 0.0);
    let slime = world.raycast(knee, Vec2::X, 74.0, "slime").is_some();

    input.set_axis("run", f32::from(!is_at_edge || can_leap));
    if hero.body.on_floor() && (wall || slime || is_at_edge && can_leap) {
        input.press("jump");
    } else if hero.body.velocity.y >= 0.0 {
        input.release("jump");
    }
}

fn outcome(world: &World) -> String {
    world.get::<Rules>(world.game_mode()).map(Rules::summary).unwrap_or_default()
}

fn main() -> std::process::ExitCode {
    launcher::Example { title: "Platformer", build, autoplay, outcome }.launch()
}
