//! Collision detection, with each contact reported to both of its colliders, and ray casts.

use actor_core::Rng;
use actor_core::prelude::*;
use benches::{Case, Harness};
use rapier2d::prelude as rapier;

use crate::DT;

const COUNT: usize = 10_000;
/// The relative tolerance for contact counts. Shapes that barely touch may count in one engine and not in the other.
const CONTACT_TOLERANCE: f64 = 0.002;

#[derive(Clone)]
struct Body {
    shape: Geometry,
    position: Vec2,
    rotation: f32,
    velocity: Vec2,
    /// The width of the square arena, whose walls the body bounces off.
    arena_size: f32,
}

fn move_and_bounce(position: &mut Vec2, velocity: &mut Vec2, arena_size: f32) {
    *position += *velocity * DT;
    *velocity = Vec2::select(
        position.cmplt(Vec2::ZERO) | position.cmpgt(Vec2::splat(arena_size)),
        -*velocity,
        *velocity,
    );
}

fn scene(count: usize, arena_size: f32, mut shape: impl FnMut(&mut Rng) -> Geometry) -> Vec<Body> {
    let mut rng = Rng::new(1);
    let body = |_| {
        let shape = shape(&mut rng);
        let [x, y, angle, heading] = [(); 4].map(|()| rng.range(0.0..1.0));
        let rotation = if matches!(shape, Geometry::Circle { .. }) { 0.0 } else { angle * 6.0 };
        Body {
            shape,
            position: vec2(x, y) * arena_size,
            rotation,
            velocity: Vec2::from_angle(heading * 6.0) * 60.0,
            arena_size,
        }
    };
    (0..count).map(body).collect()
}

/// Equal circles, at a density where each overlaps one other on average.
fn circles(count: usize) -> Vec<Body> {
    scene(count, (count as f32 * std::f32::consts::PI * 100.0).sqrt(), |_| Geometry::circle(5.0))
}

/// Shapes from 1 to 1,000 units wide. Sizes follow a power law: about a tenth as many at three times the size.
fn mixed() -> Vec<Body> {
    scene(COUNT, 2500.0, |rng| {
        let size = if rng.chance(0.001) { 1000.0 } else { rng.range(1e-6..1.0_f32).powf(-0.5) };
        match rng.range(0..3) {
            0 => Geometry::circle(size / 2.0),
            1 => Geometry::rect(size, size / 4.0),
            _ => Geometry::capsule(size / 8.0, size),
        }
    })
}

#[derive(Actor)]
struct StaticBody {
    transform: Transform,
    #[component]
    collider: Collider,
    hits: u32,
}

#[behavior]
impl StaticBody {
    fn on_hit(&mut self, _: Hit) {
        self.hits += 1;
    }
}

#[derive(Actor)]
struct MovingBody {
    transform: Transform,
    #[component]
    collider: Collider,
    velocity: Vec2,
    arena_size: f32,
    hits: u32,
}

#[behavior]
impl MovingBody {
    fn tick(&mut self) {
        move_and_bounce(&mut self.transform.position, &mut self.velocity, self.arena_size);
    }

    fn on_hit(&mut self, _: Hit) {
        self.hits += 1;
    }
}

/// The first `moving` bodies move. The rest are static, and do not collide with each other.
fn actors(bodies: &[Body], moving: usize) -> Case {
    let mut game = Game::new(Level::new("arena")).unwrap();
    for (number, Body { shape, position, rotation, velocity, arena_size }) in
        bodies.iter().cloned().enumerate()
    {
        let transform = Transform { rotation, ..position.into() };
        let collider = Collider::new(shape);
        if number < moving {
            game.world_mut().spawn(MovingBody {
                transform,
                collider: collider.blocks("default"),
                velocity,
                arena_size,
                hits: 0,
            });
        } else {
            game.world_mut().spawn(StaticBody { transform, collider, hits: 0 });
        }
    }
    Case::with_result(
        "actors",
        game,
        |game| game.step(DT).unwrap(),
        |game| {
            let world = game.world();
            let hits = world
                .iter::<MovingBody>()
                .map(|(_, actor)| actor.hits)
                .chain(world.iter::<StaticBody>().map(|(_, actor)| actor.hits));
            hits.map(f64::from).sum()
        },
    )
}

fn on_rapier(bodies: &[Body], moving: usize) -> Case {
    let vector = |point: Vec2| rapier::Vector::new(point.x, point.y);
    let mut colliders = rapier::ColliderSet::new();
    let mut movers = Vec::new();
    for (number, body) in bodies.iter().enumerate() {
        let builder = match body.shape {
            Geometry::Circle { radius, .. } => rapier::ColliderBuilder::ball(radius),
            Geometry::Rect { size, .. } => {
                rapier::ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0)
            }
            Geometry::Capsule { radius, height, .. } => {
                rapier::ColliderBuilder::capsule_y(height / 2.0 - radius, radius)
            }
            _ => unreachable!("the scenes have no polygons"),
        };
        let builder = builder.translation(vector(body.position)).rotation(body.rotation);
        if number < moving {
            let builder = builder.active_collision_types(rapier::ActiveCollisionTypes::all());
            movers.push((colliders.insert(builder), body.clone()));
        } else {
            colliders.insert(builder);
        }
    }
    let mut pipeline = rapier::CollisionPipeline::new();
    let mut islands = rapier::IslandManager::new();
    let mut rigid_bodies = rapier::RigidBodySet::new();
    let mut broad_phase = rapier::BroadPhaseBvh::new();
    let mut narrow_phase = rapier::NarrowPhase::new();
    let frame = move |hits: &mut Vec<u32>| {
        for (handle, body) in &mut movers {
            move_and_bounce(&mut body.position, &mut body.velocity, body.arena_size);
            colliders[*handle].set_translation(vector(body.position));
        }
        pipeline.step(
            0.0,
            &mut islands,
            &mut broad_phase,
            &mut narrow_phase,
            &mut rigid_bodies,
            &mut colliders,
            &(),
            &(),
        );
        for pair in narrow_phase.contact_pairs().filter(|pair| {
            pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < 0.0)
        }) {
            for collider in [pair.collider1, pair.collider2] {
                hits[collider.into_raw_parts().0 as usize] += 1;
            }
        }
    };
    Case::with_result("rapier", vec![0; bodies.len()], frame, |hits| {
        hits.iter().copied().map(f64::from).sum()
    })
}

#[derive(Actor)]
struct RayCaster {
    transform: Transform,
    #[component]
    collider: Collider,
    velocity: Vec2,
    arena_size: f32,
    ray_hits: u32,
}

#[behavior]
impl RayCaster {
    fn tick(this: &mut Live<Self>) {
        let me = this.me();
        move_and_bounce(&mut me.transform.position, &mut me.velocity, me.arena_size);
        let hit = this.world.raycast(
            this.transform.position,
            this.velocity,
            50.0,
            Filter::all().ignore(this.id()),
        );
        this.ray_hits += u32::from(hit.is_some());
    }
}

fn ray_casters(name: &str, count: usize) -> Case {
    let caster = |Body { shape, position, velocity, arena_size, .. }| RayCaster {
        transform: position.into(),
        collider: Collider::new(shape),
        velocity,
        arena_size,
        ray_hits: 0,
    };
    let game =
        Game::new(Level::new("watch").actors(circles(count).into_iter().map(caster))).unwrap();
    Case::with_result(
        name,
        game,
        |game| game.step(DT).unwrap(),
        |game| {
            let ray_hits = Vec::from_iter(
                game.world().iter::<RayCaster>().map(|(_, actor)| f64::from(actor.ray_hits)),
            );
            ray_hits.iter().sum::<f64>() / ray_hits.len() as f64
        },
    )
}

pub fn benchmarks(harness: &mut Harness) {
    let against_rapier =
        |bodies: Vec<Body>, moving| [actors(&bodies, moving), on_rapier(&bodies, moving)];
    harness
        .benchmark("10,000 moving circles, about one contact each")
        .agree_within(CONTACT_TOLERANCE)
        .run(|| against_rapier(circles(COUNT), COUNT));
    harness
        .benchmark("10,000 moving shapes whose sizes differ a thousandfold")
        .agree_within(CONTACT_TOLERANCE)
        .run(|| against_rapier(mixed(), COUNT));
    harness
        .benchmark("10,000 still circles and 100 moving")
        .agree_within(CONTACT_TOLERANCE)
        .run(|| against_rapier(circles(COUNT + 100), 100));
    // Both scenes have the same density, so about the same fraction of rays hit.
    harness
        .benchmark("10,000 actors that each move and then cast a ray")
        .agree_within(0.1)
        .run(|| [ray_casters("actors", COUNT), ray_casters("1,000", COUNT / 10)]);
}
