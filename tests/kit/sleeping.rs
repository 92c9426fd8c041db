//! A body that sleeps must do exactly what one that never sleeps does.

use actor_core::Rng;
use actor_core::prelude::*;
use actor_core::{Gravity, OneWay};
use serde::{Deserialize, Serialize};

#[derive(Actor, Clone, Debug, Serialize, Deserialize)]
struct Slab {
    transform: Transform,
    #[component]
    shape: Collider,
}

#[derive(Actor, Clone, Debug, Serialize, Deserialize)]
struct Dozer {
    transform: Transform,
    #[component]
    shape: Collider,
    #[component]
    body: RigidBody,
    /// If there is one, the actor's own tick writes this velocity and adds this force in every frame.
    steering: Option<(Vec2, Vec2)>,
    bumps: u32,
}

#[behavior]
impl Dozer {
    fn tick(&mut self) {
        if let Some((velocity, force)) = self.steering {
            self.body.velocity = velocity;
            self.body.add_force(force);
        }
    }

    fn on_bumped(&mut self, _: Bumped) {
        self.bumps += 1;
    }
}

fn slab(at: Vec2) -> Slab {
    Slab { transform: at.into(), shape: Collider::rect(40.0, 10.0).channel("ground") }
}

/// Three bodies on a row of slabs, some of which are one-way, under a second row.
fn scene(rng: &mut Rng) -> Game {
    let mut game = Game::new(Level::new("dormitory")).unwrap();
    let world = game.world_mut();
    for index in 0..6 {
        let slab = world.spawn(slab(vec2((index % 3) as f32 * 40.0, (index / 3) as f32 * -50.0)));
        if rng.chance(0.3) {
            world.attach(slab, OneWay).unwrap();
        }
    }
    for index in 0..3 {
        world.spawn(Dozer {
            transform: vec2(index as f32 * 35.0, -11.1).into(),
            shape: Collider::rect(12.0, 12.0).channel("body").blocks("ground"),
            body: RigidBody::new(),
            steering: None,
            bumps: 0,
        });
    }
    game
}

fn pick<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.range(0..options.len())]
}

/// Makes one random change to a body, to a slab or to the world.
fn disturb(world: &mut World, rng: &mut Rng) {
    let (slabs, dozers) = (world.find_all::<Slab>(), world.find_all::<Dozer>());
    if slabs.is_empty() || dozers.is_empty() {
        return;
    }
    let (floor, dozer) = (pick(rng, &slabs), pick(rng, &dozers));
    let everyone =
        Vec::from_iter(slabs.iter().map(|it| it.id()).chain(dozers.iter().map(|it| it.id())));
    let (anyone, other) = (pick(rng, &everyone), pick(rng, &everyone));
    let nudge =
        vec2(rng.range(-1.0..1.0), rng.range(-1.0..1.0)) * pick(rng, &[1e-7, 0.5, 8.0, 50.0]);
    let near = world.world_transform(dozer).unwrap().position + nudge;
    let colliders = Vec::from_iter(world.components::<Collider>(anyone).map(|it| it.0));
    let collider = pick(rng, &colliders);
    let one_way = world.components::<OneWay>(floor).next().map(|it| it.0);
    match rng.range(0..24) {
        0 | 1 => world.transform_mut(anyone).unwrap().position += nudge,
        2 => world.transform_mut(anyone).unwrap().rotation = pick(rng, &[-0.0, 0.2, 3.1]),
        3 => world.transform_mut(anyone).unwrap().scale.y = pick(rng, &[-1.0, 0.0, 1.5]),
        4 => world[collider].offset.position += nudge,
        5 => world[collider].shape = Geometry::circle(pick(rng, &[0.0, 5.0, 9.0])),
        6 => world[collider].channel = pick(rng, &["ground", "body", "mist"]).into(),
        7 => {
            let response = pick(rng, &[Response::Ignore, Response::Overlap, Response::Block]);
            world[collider].answers.set(pick(rng, &["ground", "body"]), response);
        }
        8 => world.set_enabled(collider, !world.is_enabled(collider)),
        9 => world.set_active(anyone, !world.is_active(anyone)),
        10 => {
            let extra = Collider::circle(3.0).offset(nudge).channel(pick(rng, &["ground", "mist"]));
            world.attach(anyone, extra).unwrap();
        }
        // A field cannot be detached, and a parent cannot be a descendant. Those calls change nothing.
        11 => _ = world.detach(collider),
        12 | 13 => _ = world.set_parent(anyone, other),
        14 => world.clear_parent(anyone),
        15 | 16 => match one_way {
            Some(it) if rng.chance(0.5) => world.detach(it).unwrap(),
            Some(it) => world.set_enabled(it, !world.is_enabled(it)),
            None => _ = world.attach(floor, OneWay).unwrap(),
        },
        17 => world.destroy(floor),
        18 => _ = world.spawn(slab(near)),
        19 => world.insert_resource(Gravity(pick(
            rng,
            &[Vec2::ZERO, vec2(0.0, 500.0), vec2(90.0, 900.0)],
        ))),
        20 => world[dozer].body.drop_through(),
        21 => {
            let options = [Vec2::ZERO, vec2(-0.0, 0.0), vec2(0.0, 30.0), vec2(1e-6, 0.0), nudge];
            world[dozer].steering = Some((pick(rng, &options), pick(rng, &options)));
        }
        22 => world[dozer].body.add_impulse(nudge),
        _ => {
            let body = &mut world[dozer].body;
            match rng.range(0..4) {
                0 => body.gravity_scale = pick(rng, &[0.0, -1.0, 2.0]),
                1 => body.max_slope = pick(rng, &[0.0, 1.2]),
                2 => body.drag = pick(rng, &[-1.0, 5.0]),
                _ => body.add_force(vec2(0.0, -5000.0)),
            }
        }
    }
}

/// Voids each body's record of its queries by taking its place, so that the next tick runs in full.
fn wake_all(world: &mut World) {
    for dozer in world.find_all::<Dozer>() {
        let (body, _) = world.components::<RigidBody>(dozer).next().unwrap();
        world.record_queries(body, |_| ());
    }
}

/// `Debug` shows the private fields of a body, and the sign of a zero.
fn describe(game: &Game) -> String {
    format!("{:?}", Vec::from_iter(game.world().iter::<Dozer>()))
}

#[test]
fn a_sleeping_body_does_what_a_waking_one_does() {
    let mut frames_at_rest = 0;
    for seed in 0..80 {
        let rng = &mut Rng::new(seed);
        let (mut sleeping, mut waking) = (scene(&mut rng.clone()), scene(rng));
        let mut last = String::new();
        for frame in 0..45 {
            if frame % 5 == 4 {
                disturb(sleeping.world_mut(), &mut rng.clone());
                disturb(waking.world_mut(), rng);
            }
            if rng.chance(0.02) {
                let snapshot = sleeping.snapshot().unwrap();
                _ = sleeping.step(0.1);
                sleeping.restore(&snapshot);
            } else if rng.chance(0.01) {
                let text = sleeping.save_to_string().unwrap();
                sleeping.load_from_str(&text).unwrap();
            }
            let dt = if seed % 2 == 0 { 1.0 / 30.0 } else { pick(rng, &[0.0, 0.01, 0.05]) };
            wake_all(waking.world_mut());
            assert_eq!(sleeping.step(dt).is_ok(), waking.step(dt).is_ok());
            let now = describe(&sleeping);
            assert_eq!(now, describe(&waking), "seed {seed}, frame {frame}");
            frames_at_rest += usize::from(now == last);
            last = now;
        }
        assert_eq!(sleeping.checksum().unwrap(), waking.checksum().unwrap());
        let bodies =
            |game: &Game| Vec::from_iter(game.world().each::<RigidBody>().map(|it| it.1.clone()));
        assert_eq!(bodies(&sleeping), bodies(&waking));
    }
    assert!(frames_at_rest > 700, "{frames_at_rest}");
}
