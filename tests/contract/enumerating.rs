//! `each`, `each_mut`, `actors` and `broadcast` against a plain search, while actors and attachments come and go.

use actor_core::Rng;

use crate::support::*;

#[component]
#[derive(Clone, Default)]
struct Mark(u32);

#[behavior]
impl Mark {
    fn on_ping(&self, _: Ping) {
        note(self.0);
    }
}

#[component]
#[derive(Clone)]
struct Other;

#[derive(Actor, Clone, Default)]
struct Plain<const KIND: u8> {
    transform: Transform,
}

#[derive(Actor, Clone, Default)]
struct Single<const KIND: u8> {
    transform: Transform,
    #[component]
    mark: Mark,
}

#[derive(Actor, Clone, Default)]
struct Several {
    transform: Transform,
    #[component]
    marks: [Mark; 3],
}

/// Makes one random change. `spawned` is every actor so far, in spawn order.
fn change(world: &mut World, rng: &mut Rng, spawned: &mut Vec<ActorId>) {
    let spawners: [fn(&mut World) -> ActorId; 6] = [
        |world| world.spawn(Plain::<0>::default()).id(),
        |world| world.spawn(Plain::<1>::default().with(Other).with(Mark(0))).id(),
        |world| world.spawn(Single::<0>::default()).id(),
        |world| world.spawn(Single::<1>::default()).id(),
        |world| world.spawn(Several::default()).id(),
        |world| {
            let id = world.spawn_deferred(Plain::<0>::default().with(Mark(0))).id();
            world.finish_spawning(id);
            id
        },
    ];
    let actors = world.actors();
    let any = actors.get(rng.range(0..actors.len().max(1))).copied().unwrap_or_default();
    let burst = if rng.chance(0.05) { 70 } else { 1 };
    match rng.range(0..6) {
        0 | 1 => {
            let spawn = spawners[rng.range(0..spawners.len())];
            spawned.extend((0..burst).map(|_| spawn(world)));
        }
        2 => actors.iter().filter(|_| rng.chance(0.08)).for_each(|&id| world.destroy(id)),
        3 => (0..burst).for_each(|_| _ = world.attach(any, Mark(0))),
        4 => _ = world.attach(any, Other),
        _ => {
            if let Some(last) = world.component_ids(any).last() {
                // A field refuses.
                _ = world.detach(last);
            }
        }
    }
}

#[test]
fn enumerations_agree_with_asking_each_actor() {
    let (mut sim, mut rng, mut spawned) = (Sim::new(), Rng::new(1), Vec::new());
    for round in 0..400 {
        change(&mut sim, &mut rng, &mut spawned);
        if rng.chance(0.3) {
            sim.step(FRAME);
        }
        if round % 50 == 0 {
            let snapshot = sim.game.snapshot().unwrap();
            sim.game.restore(&snapshot);
        }
        spawned.retain(|&id| sim.is_alive(id));
        assert_eq!(sim.actors(), spawned);

        let mut count = 0;
        for (_, mark) in sim.each_mut::<Mark>() {
            mark.0 = count;
            count += 1;
        }
        let marks_of = |&id| sim.components::<Mark>(id).map(move |(_, mark)| (id, mark.0));
        let expected = Vec::from_iter(spawned.iter().flat_map(marks_of));
        assert!(expected.iter().map(|&(_, number)| number).eq(0..count));
        assert_eq!(Vec::from_iter(sim.each::<Mark>().map(|(id, mark)| (id, mark.0))), expected);
        let heard = sim.during("", |world| world.broadcast(Ping));
        assert!(
            heard
                .split_whitespace()
                .eq(Vec::from_iter((0..count).map(|number| number.to_string())))
        );
    }
}
