//! Channels, filters and recorded queries on seeded random scenes, against tests of one pair at a time.

use actor_core::prelude::*;
use actor_core::{QueryRecord, Rng};

#[derive(Actor, Default)]
struct Holder {
    transform: Transform,
}

/// There are more of these types than the broad phase has bits for.
#[component]
struct Badge<const KIND: u8>;

/// The ranges of a scene: how many channels there are, and how far apart the actors lie.
#[derive(Clone, Copy)]
struct Spread {
    channels: u32,
    size: f32,
}

fn random_channel(rng: &mut Rng, spread: Spread) -> String {
    format!("channel {}", rng.range(0..spread.channels))
}

fn random_point(rng: &mut Rng, spread: Spread) -> Vec2 {
    (vec2(rng.range(0.0..1.0), rng.range(0.0..1.0)) * spread.size).round()
}

/// Radii end in .23, and positions are whole numbers, so no two circles are close to merely touching.
fn random_circle(rng: &mut Rng, spread: Spread) -> Collider {
    let circle =
        Collider::circle(rng.range(2..9) as f32 + 0.23).channel(&random_channel(rng, spread));
    match rng.range(0..4) {
        0 => circle.blocks(&random_channel(rng, spread)),
        1 => circle.overlaps(&random_channel(rng, spread)),
        _ => circle,
    }
}

fn toggle<C: Component>(world: &mut World, actor: ActorId, component: C, rng: &mut Rng) {
    let existing = world.components::<C>(actor).next().map(|it| it.0);
    match existing {
        Some(it) if rng.chance(0.5) => world.detach(it).unwrap(),
        Some(it) => world.set_enabled(it, !world.is_enabled(it)),
        None => _ = world.attach(actor, component).unwrap(),
    }
}

fn change(world: &mut World, rng: &mut Rng, spread: Spread) {
    let holders = world.find_all::<Holder>();
    // The first actor is picked often, so that it gathers many colliders.
    let holder = holders[if rng.chance(0.2) { 0 } else { rng.range(0..holders.len()) }];
    let circle = random_circle(rng, spread);
    match rng.range(0..12) {
        0 => {
            world.destroy(holder);
            world.spawn(Holder::default().at(random_point(rng, spread)).with(circle));
        }
        1 | 2 => _ = world.attach(holder, circle).unwrap(),
        3 => toggle(world, holder.id(), circle, rng),
        4 => _ = world.component_mut::<Collider>(holder).map(|it| *it = circle),
        5 | 6 => match rng.range(0..5) {
            0 => toggle(world, holder.id(), Badge::<0>, rng),
            1 => toggle(world, holder.id(), Badge::<1>, rng),
            2 => toggle(world, holder.id(), Badge::<2>, rng),
            3 => toggle(world, holder.id(), Badge::<3>, rng),
            _ => toggle(world, holder.id(), Badge::<4>, rng),
        },
        7 => world[holder].transform.position = random_point(rng, spread),
        _ => world[holder].transform.position += vec2(1.0, rng.range(-1..2) as f32),
    }
}

struct Placed<'w> {
    handle: ComponentHandle<Collider>,
    collider: &'w Collider,
    at: Vec2,
}

impl Placed<'_> {
    fn meets(&self, circle: &Collider, at: Vec2) -> bool {
        let radius = |it: &Collider| it.shape.bounds().unwrap().max.x;
        self.at.distance(at) < radius(self.collider) + radius(circle)
    }
}

/// The enabled colliders, in spawn order and then attachment order.
fn colliders(world: &World) -> Vec<Placed<'_>> {
    let of_holder = |(holder, it): (Handle<Holder>, &Holder)| {
        let at = it.transform.position;
        world.components(holder).map(move |(handle, collider)| Placed { handle, collider, at })
    };
    world.iter().flat_map(of_holder).filter(|it| world.is_enabled(it.handle)).collect()
}

/// A filtered overlap test, which can be run on the world or by a linear search.
struct Probe {
    circle: Collider,
    at: Vec2,
    kind: u32,
    ignored: ActorId,
}

impl Probe {
    fn random(rng: &mut Rng, spread: Spread, ignored: ActorId) -> Self {
        let circle = random_circle(rng, spread);
        Self { circle, at: random_point(rng, spread), kind: rng.range(0..8), ignored }
    }

    fn run(&self, world: &World) -> Vec<ActorId> {
        let filter = match self.kind {
            0 => Filter::all().having::<Badge<0>>(),
            1 => Filter::all().having::<Badge<1>>(),
            2 => Filter::all().having::<Badge<2>>(),
            3 => Filter::all().having::<Badge<3>>(),
            4 => Filter::all().having::<Badge<4>>().having::<Badge<0>>(),
            5 => Filter::blocking(&self.circle),
            6 => self.circle.channel.into(),
            _ => Filter::all(),
        };
        world.query(&self.circle, self.at, filter.ignore(self.ignored))
    }

    fn expected(&self, world: &World) -> Vec<ActorId> {
        fn has<const KIND: u8>(world: &World, actor: ActorId) -> bool {
            world.components::<Badge<KIND>>(actor).any(|it| world.is_enabled(it.0))
        }
        let passes = |it: &Placed<'_>| match self.kind {
            5 => self.circle.response_to(it.collider) == Response::Block,
            6 => it.collider.channel == self.circle.channel,
            7 => true,
            4 => has::<4>(world, it.handle.actor()) && has::<0>(world, it.handle.actor()),
            kind => {
                [has::<0>, has::<1>, has::<2>, has::<3>][kind as usize](world, it.handle.actor())
            }
        };
        let met =
            colliders(world).into_iter().filter(|it| it.meets(&self.circle, self.at) && passes(it));
        let mut actors =
            Vec::from_iter(met.map(|it| it.handle.actor()).filter(|&it| it != self.ignored));
        actors.dedup();
        actors
    }
}

fn compare_contacts(world: &World) -> usize {
    let (all, mut expected) = (colliders(world), Vec::new());
    for (index, a) in all.iter().enumerate() {
        for b in &all[index + 1..] {
            let response = a.collider.response_to(b.collider);
            if response != Response::Ignore
                && a.handle.actor() != b.handle.actor()
                && a.meets(b.collider, b.at)
            {
                expected.push((a.handle, b.handle, response));
            }
        }
    }
    let found = world.contacts().map(|it| (it.collider, it.other_collider, it.response));
    assert_eq!(Vec::from_iter(found), expected);
    expected.len()
}

fn scene(count: usize, rng: &mut Rng, spread: Spread) -> Game {
    let holder =
        |_| Holder::default().at(random_point(rng, spread)).with(random_circle(rng, spread));
    Game::new(Level::new("scene").actors((0..count).map(holder))).unwrap()
}

#[test]
fn contacts_and_filtered_queries_match_a_linear_search() {
    let (mut contacts, mut found) = (0, 0);
    // The last scene is a heap, on which the sweep gives up.
    for (count, channels, size) in [(60, 3, 80.0), (100, 40, 60.0), (400, 100, 3.0)] {
        let (rng, spread) = (&mut Rng::new(1), Spread { channels, size });
        let mut game = scene(count, rng, spread);
        for round in 0..4000 / count {
            let world = game.world_mut();
            // By the time that it is used, this id may be stale, and its slot another actor's.
            let ignored = world.find_all::<Holder>()[0].id();
            for _ in 0..[1, 4, count][round % 3] {
                change(world, rng, spread);
            }
            game.step(0.01).unwrap();
            change(game.world_mut(), rng, spread);
            contacts += compare_contacts(game.world());
            for _ in 0..6 {
                let probe = Probe::random(rng, spread, ignored);
                let expected = probe.expected(game.world());
                assert_eq!(probe.run(game.world()), expected);
                found += expected.len();
            }
        }
    }
    assert!(contacts > 3000 && found > 1000, "{contacts}, {found}");
}

#[test]
fn a_recorded_query_has_the_same_answer_while_its_record_holds() {
    let (rng, spread) = (&mut Rng::new(2), Spread { channels: 3, size: 50.0 });
    let mut game = scene(30, rng, spread);
    let owners = [(); 12].map(|()| game.world_mut().spawn(Observer::default()).id());
    let probes = owners.map(|owner| Probe::random(rng, spread, owner));
    let mut records = owners.map(|_| (Vec::new(), QueryRecord::default()));
    let (mut held, mut voided) = (0, 0);
    for round in 0..500 {
        change(game.world_mut(), rng, spread);
        if round % 7 == 0 {
            game.step(0.01).unwrap();
        }
        let world = game.world_mut();
        for (probe, record) in probes.iter().zip(&mut records) {
            if world.queries_unchanged(record.1) {
                assert_eq!(record.0, probe.run(world));
                held += 1;
            } else {
                *record = world.record_queries(probe.ignored, |world| probe.run(world));
                voided += 1;
            }
        }
    }
    assert!(held > 4000 && voided > 100, "{held}, {voided}");
}

#[derive(Actor, Clone, Default)]
struct Observer {
    transform: Transform,
}

#[test]
fn a_record_is_void_where_it_cannot_be_kept() {
    let mut game = Game::new(Level::new("scene")).unwrap();
    let owner = game.world_mut().spawn(Observer::default());
    let record = |game: &mut Game, length: f32| {
        let cast = |world: &World| world.raycast(Vec2::ZERO, Vec2::X, length, "wall");
        game.world_mut().record_queries(owner, cast).1
    };
    let (replaced, endless) = (record(&mut game, 9.0), record(&mut game, f32::INFINITY));
    let (_, unbounded) = game.world_mut().record_queries(owner, |world| world.contacts().count());
    let (_, ownerless) = game.world_mut().record_queries(ActorId::default(), |_| ());
    let last = record(&mut game, 9.0);
    for void in [replaced, endless, unbounded, ownerless] {
        assert!(!game.world_mut().queries_unchanged(void));
    }
    assert!(game.world_mut().queries_unchanged(last));

    let snapshot = game.snapshot().unwrap();
    game.restore(&snapshot);
    record(&mut game, 9.0);
    assert!(!game.world_mut().queries_unchanged(last));
}
