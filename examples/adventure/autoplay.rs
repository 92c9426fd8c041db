//! A player for runs without a window. It solves the crates, takes the key, and fights its way to the relic.

use actor_core::Pathfinder;
use actor_core::prelude::*;

use super::art::CELL;
use super::boss::Boss;
use super::enemies::Chaser;
use super::hero::{Hero, Treasure};
use super::props::{Chest, Gem};
use super::puzzle::{Door, Plate};

/// From where something stands to the middle of its cell.
const UP: Vec2 = vec2(0.0, -CELL / 2.0);

pub fn autoplay(world: &World, input: &mut Input) {
    let Some((_, hero)) = world.iter::<Hero>().next() else { return };
    let chasers =
        world.each::<Chaser>().map(|(enemy, _)| enemy).filter(|&enemy| world.is_active(enemy));
    let enemies = chasers.filter_map(|enemy| Some((world.transform(enemy)?.position, 22.0)));
    let bosses = world.iter::<Boss>().map(|(_, boss)| (boss.transform.position + UP, 28.0));
    let threat = enemies.chain(bosses).find(|(at, reach)| at.distance(hero.center()) < *reach);
    let way = threat.map_or_else(
        || next_step(world, hero).unwrap_or_default(),
        |(at, _)| (at - hero.center()).normalize_or_zero(),
    );
    input.set_axis("x", way.x);
    input.set_axis("y", way.y);
    if threat.is_some() && !input.held("attack") {
        input.press("attack");
    } else {
        input.release("attack");
    }
}

fn next_step(world: &World, hero: &Hero) -> Option<Vec2> {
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
    let relic = world
        .iter::<Gem>()
        .find(|(_, gem)| gem.worth == Treasure::Relic)
        .map(|(relic, _)| relic.id());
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
        let is_free = || {
            world
                .query_iter(&probe, map.cell_bounds(cell).center().into(), "prop".into())
                .next()
                .is_none()
        };
        map.path_cost(cell, &["wall", "water"])
            .filter(|_| is_free())
            .or((cell == map.cell_at(0, to)).then_some(1))
    };
    let path = map.find_path(Pathfinder::new().smooth(false), 0, from, to, cost)?;
    Some(((path.first().unwrap_or(&to) - from) / 2.0).clamp_length_max(1.0))
}
