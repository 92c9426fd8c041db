//! A player for runs without a window. It names the hero, hears the elder out, solves the crates, takes the key, and fights
//! its way to the relic. It does only what a keyboard can.

use actor_core::prelude::*;
use actor_core::{InputEvent, Pathfinder};

use super::art::CELL;
use super::boss::Boss;
use super::enemies::Chaser;
use super::hero::{Hero, Treasure};
use super::props::{Chest, Elder, Relic};
use super::puzzle::{Door, Plate};
use super::screens::dialogue::Dialogue;
use super::screens::name::NameEntry;
use super::screens::title::Title;

/// From where something stands to the middle of its cell.
const UP: Vec2 = vec2(0.0, -CELL / 2.0);

/// What the player does in one frame.
#[derive(Default)]
pub struct Move {
    /// Each axis is -1, 0 or 1.
    pub way: Vec2,
    pub attacks: bool,
    pub types: &'static str,
    pub presses_enter: bool,
}

pub fn autoplay(world: &World, input: &mut Input) {
    let Move { way, attacks, types, presses_enter } = next_move(world);
    input.set_axis("x", way.x);
    input.set_axis("y", way.y);
    if attacks {
        input.press("attack")
    } else {
        input.release("attack")
    }
    input.type_text(types);
    if presses_enter {
        input.push_event(InputEvent::Down(Key::Enter.into()));
        input.push_event(InputEvent::Up(Key::Enter.into()));
    }
}

pub fn next_move(world: &World) -> Move {
    let is_on_the_beat = world.time().frame % 30 == 29;
    if world.find::<NameEntry>().is_some() {
        return Move {
            types: if is_on_the_beat { "Zoë" } else { "" },
            presses_enter: is_on_the_beat,
            ..Move::default()
        };
    }
    if world.find::<Title>().is_some() || world.find::<Dialogue>().is_some() {
        return Move { presses_enter: is_on_the_beat || world.is_paused(), ..Move::default() };
    }
    let Some((_, hero)) = world.iter::<Hero>().next() else { return Move::default() };
    let chasers =
        world.each::<Chaser>().map(|(enemy, _)| enemy).filter(|&enemy| world.is_active(enemy));
    let enemies = chasers.filter_map(|enemy| Some((world.transform(enemy)?.position, 22.0)));
    let bosses = world.iter::<Boss>().map(|(_, boss)| (boss.transform.position + UP, 28.0));
    let elder = elder(world, hero).map(|at| (at, 14.0));
    let target =
        enemies.chain(bosses).chain(elder).find(|(at, reach)| at.distance(hero.center()) < *reach);
    let way = target.map_or_else(
        || next_step(world, hero).unwrap_or_default(),
        |(at, _)| (at - hero.center()).normalize_or_zero(),
    );
    let way = way.map(|part| if part.abs() > 0.4 { part.signum() } else { 0.0 });
    Move { way, attacks: target.is_some() && !world.input().held("attack"), ..Move::default() }
}

/// Where the elder is, until the hero has heard him.
fn elder(world: &World, hero: &Hero) -> Option<Vec2> {
    Some(world.transform(world.find::<Elder>().filter(|_| !hero.has_spoken)?)?.position + UP)
}

fn next_step(world: &World, hero: &Hero) -> Option<Vec2> {
    if let Some(at) = elder(world, hero) {
        return push(world, hero, at, Vec2::NEG_Y);
    }
    if let Some((_, plate)) = world.iter::<Plate>().find(|(_, plate)| !plate.is_down) {
        let weight = world[plate.weight].transform.position;
        return push(
            world,
            hero,
            weight + UP,
            (plate.transform.position - weight).normalize_or(Vec2::NEG_Y),
        );
    }
    if let Some((_, chest)) =
        world.iter::<Chest>().find(|(_, chest)| chest.holds == Some(Treasure::Key))
    {
        return push(world, hero, chest.transform.position + UP, Vec2::NEG_Y);
    }
    if let Some((_, door)) = world.iter::<Door>().next() {
        return push(world, hero, door.transform.position + UP, Vec2::NEG_Y);
    }
    let relic = world.find::<Relic>().map(Handle::id);
    let goal = relic.or(world.find::<Boss>().map(Handle::id))?;
    walk(world, hero, world.transform(goal)?.position + UP)
}

/// Gets behind something, and then walks into it.
fn push(world: &World, hero: &Hero, at: Vec2, way: Vec2) -> Option<Vec2> {
    let delta = at - hero.center();
    let is_behind = delta.perp_dot(way).abs() < 3.0 && (0.0..2.0 * CELL).contains(&delta.dot(way));
    if is_behind { Some(way) } else { walk(world, hero, at - way * CELL) }
}

fn walk(world: &World, hero: &Hero, to: Vec2) -> Option<Vec2> {
    let (map, from) = (&world[hero.terrain].map, hero.center());
    let probe = Collider::rect(CELL - 2.0, CELL - 2.0);
    let cost = |cell| {
        let is_free =
            || world.query_iter(&probe, map.cell_bounds(cell).center(), "prop").next().is_none();
        map.path_cost(cell, &["wall", "water"])
            .filter(|_| is_free())
            .or((cell == map.cell_at(0, to)).then_some(1))
    };
    let path = map.find_path(Pathfinder::new().smooth(false), 0, from, to, cost)?;
    Some((path.first().unwrap_or(&to) - from) / 2.0)
}
