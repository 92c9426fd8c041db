//! World transforms, the colliders of children and `TransformChanged`, against a model that caches nothing.

use std::collections::BTreeMap;

use actor_core::Rng;
use actor_core::prelude::*;

const DT: f32 = 1.0 / 60.0;

#[derive(Message, Clone, Debug, PartialEq)]
struct Moved(ActorId);

/// A link of a chain, with nothing else that the world has to track.
#[derive(Actor, Clone, Default)]
struct Joint {
    transform: Transform,
    drift: f32,
}

#[behavior]
impl Joint {
    fn tick(&mut self) {
        self.transform.position.x += self.drift;
    }
}

#[derive(Actor, Clone)]
struct Plate {
    transform: Transform,
    #[component(Collider::circle(0.5))]
    shape: Collider,
}

/// Reports each of its moves, and passes it on to another actor.
#[derive(Actor, Clone, Default)]
struct Sensor {
    transform: Transform,
    nudges: ActorId,
}

#[behavior]
impl Sensor {
    fn on_moved(this: &mut Live<Self>, _: TransformChanged) {
        this.world.emit(Moved(this.id()));
        let nudges = this.nudges;
        if let Some(transform) = this.world.transform_mut(nudges) {
            transform.position.y += 1.0;
        }
    }
}

type Transforms = BTreeMap<ActorId, Transform>;

fn local_transforms(world: &World) -> Transforms {
    world.actors().into_iter().filter_map(|id| Some((id, *world.transform(id)?))).collect()
}

fn composed(id: ActorId, locals: &Transforms, world: &World) -> Transform {
    world.parent(id).map_or(locals[&id], |up| composed(up, locals, world).compose(&locals[&id]))
}

fn change_something(world: &mut World, seen: &mut Transforms, rng: &mut Rng) {
    let actors = Vec::from_iter(local_transforms(world).into_keys());
    let mut pick = || rng.pick(&actors).copied().unwrap_or_default();
    let (actor, other) = (pick(), pick());
    let point = vec2(rng.range(-50.0..50.0), rng.range(-50.0..50.0));
    match rng.range(0..16) {
        0 => _ = world.spawn(Joint::default().at(point)),
        1 => _ = world.spawn(Plate::default().at(point)),
        2 => {
            let nudges = if rng.chance(0.5) { other } else { ActorId::default() };
            let sensor = world.spawn(Sensor { nudges, ..Sensor::default() }.at(point));
            seen.insert(sensor.into(), point.into());
        }
        3 if rng.chance(0.3) => world.destroy(actor),
        4 => world.clear_parent(actor),
        5 => world.set_active(actor, rng.chance(0.8)),
        6..=9 => _ = world.set_parent(actor, other),
        10 => {
            for (_, joint) in world.iter_mut::<Joint>() {
                joint.drift = if rng.chance(0.1) { 1.0 } else { 0.0 };
            }
        }
        kind => match (kind, world.transform_mut(actor)) {
            (11, Some(transform)) => transform.rotation = rng.range(-3.0..3.0),
            (12, Some(transform)) => transform.position = point,
            _ => {}
        },
    }
}

fn assert_up_to_date(world: &World) {
    let locals = local_transforms(world);
    for &id in locals.keys() {
        let expected = composed(id, &locals, world);
        assert_eq!(world.world_transform(id), Some(expected));
        if world.get::<Plate>(id).is_some() {
            let hits = world.raycast_all(expected.position, Vec2::X, 0.0, Filter::all());
            assert_eq!(hits.iter().any(|hit| hit.actor == id), world.is_active(id));
        }
    }
}

/// What the next step must report, found by comparing every sensor in spawn order.
fn expected_moves(world: &World, seen: &mut Transforms) -> Vec<Moved> {
    let mut locals = local_transforms(world);
    for (handle, joint) in world.iter::<Joint>().filter(|&(handle, _)| world.is_active(handle)) {
        locals.get_mut(&handle.into()).unwrap().position.x += joint.drift;
    }
    let mut moves = Vec::new();
    for (handle, sensor) in world.iter::<Sensor>().filter(|&(handle, _)| world.is_active(handle)) {
        let now = composed(handle.into(), &locals, world);
        if seen.insert(handle.into(), now) != Some(now) {
            moves.push(Moved(handle.into()));
            locals.entry(sensor.nudges).and_modify(|transform| transform.position.y += 1.0);
        }
    }
    moves
}

#[test]
fn random_hierarchies_agree_with_a_model_that_caches_nothing() {
    let (mut deepest, mut moves) = (0, 0);
    for seed in 0..10 {
        let rng = &mut Rng::new(seed);
        let mut game = Game::new(Level::new("scaffold")).unwrap();
        let mut seen = Transforms::new();
        let mut saved = (game.snapshot().unwrap(), seen.clone());
        for _ in 0..120 {
            match rng.range(0..40) {
                0..=2 => saved = (game.snapshot().unwrap(), seen.clone()),
                3 => {
                    game.restore(&saved.0);
                    seen.clone_from(&saved.1);
                }
                _ => {}
            }
            for _ in 0..rng.range(0..8) {
                change_something(game.world_mut(), &mut seen, rng);
                if rng.chance(0.1) {
                    assert_up_to_date(game.world());
                }
            }
            let expected = expected_moves(game.world(), &mut seen);
            game.step(DT).unwrap();
            assert_eq!(Vec::from_iter(game.events::<Moved>().cloned()), expected);
            moves += expected.len();

            let world = game.world();
            let depth = |id| std::iter::successors(Some(id), |&id| world.parent(id)).count();
            deepest = world.actors().into_iter().map(depth).fold(deepest, usize::max);
        }
    }
    assert!(deepest > 5 && moves > 500, "the scenes are too tame: {deepest} deep, {moves} moves");
}
