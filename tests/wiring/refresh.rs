//! `#[find(refresh)]`, against a plain statement of its rule.

use actor_core::Rng;
use actor_core::prelude::*;

use crate::*;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(tags("prey.small"))]
struct Mouse {
    transform: Transform,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Nose {
    #[find(refresh, tag = "prey")]
    scent: Option<ActorId>,
    #[find(refresh, tag = "prey")]
    scents: Vec<ActorId>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Cat {
    transform: Transform,
    #[find(refresh)]
    mouse: Option<Handle<Mouse>>,
    #[find(refresh)]
    rivals: Vec<Handle<Cat>>,
    #[find(refresh, tag = "prey.big")]
    big_mice: Vec<Handle<Mouse>>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Owl {
    transform: Transform,
    #[find(refresh)]
    mouse: Handle<Mouse>,
}

#[test]
fn having_no_match_is_an_error_only_at_the_start() {
    assert_error(
        Game::new(Level::new("barn").actor(Owl::default())),
        ErrorKind::NotFound,
        "found no `Mouse`",
    );
    let mut game = game_of(Level::new("barn").actor(Owl::default()).actor(Mouse::default()));
    let world = game.world_mut();
    let owl = world.find::<Owl>().unwrap();
    world.set_persistent(owl, true);
    world.destroy(world[owl].mouse);
    step(&mut game).open(Level::new("field"));
    let world = step(&mut game);
    assert_eq!(world[owl].mouse, Handle::default());
    let mouse = world.spawn(Mouse::default());
    assert_eq!(world[owl].mouse, Handle::default());
    assert_eq!(step(&mut game)[owl].mouse, mouse);
}

/// The rule for a field that holds one actor.
fn kept_or_first(world: &World, held: Option<ActorId>, matches: &[ActorId]) -> Option<ActorId> {
    held.filter(|&id| world.is_alive(id)).or(matches.first().copied())
}

fn change_at_random(world: &mut World, rng: &mut Rng) {
    let actors = world.actors();
    let any =
        |rng: &mut Rng| actors.get(rng.range(0..actors.len().max(1))).copied().unwrap_or_default();
    let (actor, other) = (any(rng), any(rng));
    let tag = ["prey", "prey.big", "prey.small", "pest"][rng.range(0..4)];
    match rng.range(0..14) {
        0 => _ = world.spawn(Mouse::default()),
        1 => _ = world.spawn(Cat::default()),
        2 => {
            let late = world.spawn_deferred(Cat::default().with(Nose::default()).tagged(tag));
            world.finish_spawning(late);
        }
        3..=6 => world.destroy(actor),
        7 => world.add_tag(actor, tag),
        8 => world.remove_tag(actor, tag),
        9 => _ = world.attach(actor, Nose::default()),
        10 => _ = world.component_handle::<Nose>(actor).map(|nose| world.detach(nose)),
        11 => {
            _ = world
                .component_mut::<Nose>(actor)
                .map(|nose| nose.scent = rng.chance(0.5).then_some(other))
        }
        12 => _ = world.get_mut::<Cat>(actor).map(|cat| (cat.mouse, cat.rivals) = (None, vec![])),
        _ => world.set_active(actor, rng.chance(0.5)),
    }
}

#[test]
fn every_field_obeys_the_rule_whatever_comes_and_goes() {
    let (mut game, mut rng, mut changes) = (game(), Rng::new(5), 0);
    for frame in 0..3000 {
        for _ in 0..rng.range(0..3) {
            change_at_random(game.world_mut(), &mut rng);
        }
        match frame % 97 {
            0 => game = reloaded(&game),
            50 => game.restore(&game.snapshot().unwrap()),
            _ => {}
        }
        let cats =
            Vec::from_iter(game.world().iter::<Cat>().map(|(handle, cat)| (handle, cat.mouse)));
        let scents = Vec::from_iter(game.world().each::<Nose>().map(|(_, nose)| nose.scent));
        let world = &*step(&mut game);

        let mice = Vec::from_iter(world.iter::<Mouse>().map(|(handle, _)| handle.id()));
        let big = Vec::from_iter(mice.iter().copied().filter(|&id| world.has_tag(id, "prey.big")));
        for (handle, before) in cats {
            let cat = &world[handle];
            assert_eq!(
                cat.mouse.map(Handle::id),
                kept_or_first(world, before.map(Handle::id), &mice)
            );
            assert_eq!(
                cat.rivals,
                Vec::from_iter(world.find_all::<Cat>().into_iter().filter(|&it| it != handle))
            );
            assert_eq!(cat.big_mice, big);
            changes += u32::from(cat.mouse != before);
        }
        for ((id, nose), before) in world.each::<Nose>().zip(scents) {
            let prey = Vec::from_iter(world.tagged("prey").into_iter().filter(|&it| it != id));
            assert_eq!(
                (nose.scent, &nose.scents),
                (kept_or_first(world, before, &prey), &prey),
                "{frame}"
            );
        }
    }
    assert!(changes > 100, "{changes}");
}
