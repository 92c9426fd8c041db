//! An overlap whose colliders stay as they are is left out of the pass. That must not change any message.

use actor_core::Rng;
use actor_core::prelude::*;

#[derive(Resource, Clone, Default)]
struct Log(Vec<String>);

/// An actor whose handlers sometimes change a random actor, in the middle of the pass.
#[derive(Actor, Clone)]
struct Meddler {
    transform: Transform,
    #[component]
    collider: Collider,
}

impl Meddler {
    fn react(this: &mut Live<Self>, message: &dyn std::fmt::Debug) {
        let line = format!("{:?} {message:?}", this.id());
        this.world.resource_mut::<Log>().0.push(line);
        if this.world.rng().chance(0.25) {
            meddle(this.world);
        }
    }
}

#[behavior]
impl Meddler {
    fn on_hit(this: &mut Live<Self>, hit: Hit) {
        Self::react(this, &hit);
        this.collider.answers.set("default", Response::Overlap);
    }

    fn on_begin(this: &mut Live<Self>, begin: OverlapBegin) {
        Self::react(this, &begin);
    }

    fn on_end(this: &mut Live<Self>, end: OverlapEnd) {
        Self::react(this, &end);
    }
}

fn random_meddler(rng: &mut Rng) -> Meddler {
    let transform = vec2(rng.range(0.0..45.0), rng.range(0.0..45.0)).into();
    Meddler { transform, collider: Collider::circle(5.0).overlaps("default") }
}

fn meddle(world: &mut World) {
    let all = world.find_all::<Meddler>();
    let victim = all[world.rng().range(0..all.len())];
    let other = random_meddler(world.rng());
    match world.rng().range(0..9) {
        0 => world[victim].transform = other.transform,
        1 | 2 => world[victim].transform.position.x += 2.0,
        3 => world[victim].collider.answers.set("default", Response::Block),
        4 => world.set_active(victim, !world.is_active(victim)),
        5 if all.len() > 5 => world.destroy(victim),
        6 => _ = world.spawn(other),
        7 => _ = world.attach(victim, other.collider.offset(vec2(6.0, 0.0))).unwrap(),
        _ => {
            let contacts = format!("{:?}", Vec::from_iter(world.contacts()));
            world.resource_mut::<Log>().0.push(contacts);
        }
    }
}

#[test]
fn sleeping_overlaps_get_the_messages_that_waking_ones_do() {
    let mut ends = 0;
    for seed in 0..30 {
        let [mut sleeping, mut waking] = [(); 2].map(|()| {
            let rng = &mut Rng::new(seed);
            let level = Level::new("crowd").actors([(); 20].map(|()| random_meddler(rng)));
            Game::builder().resource(Log::default()).build(level).unwrap()
        });
        for frame in 0..50 {
            // A restore wakes every overlap.
            waking.restore(&waking.snapshot().unwrap());
            let [log, expected] = [&mut sleeping, &mut waking].map(|game| {
                if frame % 3 == 0 {
                    meddle(game.world_mut());
                }
                game.step(0.01).unwrap();
                std::mem::take(&mut game.world_mut().resource_mut::<Log>().0)
            });
            assert_eq!(log, expected, "seed {seed}, frame {frame}");
            assert!(sleeping.world().contacts().eq(waking.world().contacts()));
            ends += log.iter().filter(|line| line.contains("OverlapEnd")).count();
        }
    }
    assert!(ends > 1000, "{ends}");
}
