//! Finding contacts, and telling both sides of each.

use actor_core::Rng;
use actor_core::prelude::*;
use rapier2d::prelude as rapier;

use crate::race::{DT, Side, Table};

const COUNT: usize = 10_000;
/// Shapes that barely touch may count on one side and not on the other.
const GRAZES: f64 = 0.002;

#[derive(Clone)]
struct Body {
    shape: Geometry,
    position: Vec2,
    rotation: f32,
    velocity: Vec2,
    /// The side of the square that it bounces about in.
    field: f32,
}

fn travel(position: &mut Vec2, velocity: &mut Vec2, field: f32) {
    *position += *velocity * DT;
    *velocity = Vec2::select(
        position.cmplt(Vec2::ZERO) | position.cmpgt(Vec2::splat(field)),
        -*velocity,
        *velocity,
    );
}

fn scene(count: usize, field: f32, mut shape: impl FnMut(&mut Rng) -> Geometry) -> Vec<Body> {
    let mut rng = Rng::new(1);
    let body = |_| {
        let (shape, [x, y, angle, heading]) =
            (shape(&mut rng), [(); 4].map(|()| rng.range(0.0..1.0)));
        let rotation = if matches!(shape, Geometry::Circle { .. }) { 0.0 } else { angle * 6.0 };
        Body {
            shape,
            position: vec2(x, y) * field,
            rotation,
            velocity: Vec2::from_angle(heading * 6.0) * 60.0,
            field,
        }
    };
    (0..count).map(body).collect()
}

/// Each meets one other, on average.
fn circles(count: usize) -> Vec<Body> {
    scene(count, (count as f32 * std::f32::consts::PI * 100.0).sqrt(), |_| Geometry::circle(5.0))
}

/// From 1 to 1,000 across, with a tenth as many of each as there are of those a third the size.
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
struct Piece {
    transform: Transform,
    #[component]
    collider: Collider,
    hits: u32,
}

#[behavior]
impl Piece {
    fn on_hit(&mut self, _: Hit) {
        self.hits += 1;
    }
}

#[derive(Actor)]
struct Rover {
    transform: Transform,
    #[component]
    collider: Collider,
    velocity: Vec2,
    field: f32,
    hits: u32,
}

#[behavior]
impl Rover {
    fn tick(&mut self) {
        travel(&mut self.transform.position, &mut self.velocity, self.field);
    }

    fn on_hit(&mut self, _: Hit) {
        self.hits += 1;
    }
}

/// All but the first `moving` stand still, and those ignore each other.
fn actors(bodies: &[Body], moving: usize) -> Side {
    let mut game = Game::new(Level::new("field")).unwrap();
    for (number, Body { shape, position, rotation, velocity, field }) in
        bodies.iter().cloned().enumerate()
    {
        let (transform, collider) =
            (Transform { rotation, ..position.into() }, Collider::new(shape));
        if number < moving {
            game.world_mut().spawn(Rover {
                transform,
                collider: collider.blocks("default"),
                velocity,
                field,
                hits: 0,
            });
        } else {
            game.world_mut().spawn(Piece { transform, collider, hits: 0 });
        }
    }
    Side::new(
        "actors",
        game,
        |game| game.step(DT).unwrap(),
        |game| {
            let world = game.world();
            let hits = world
                .iter::<Rover>()
                .map(|(_, it)| it.hits)
                .chain(world.iter::<Piece>().map(|(_, it)| it.hits));
            hits.map(f64::from).sum()
        },
    )
}

fn on_rapier(bodies: &[Body], moving: usize) -> Side {
    let vector = |point: Vec2| rapier::Vector::new(point.x, point.y);
    let (mut colliders, mut movers) = (rapier::ColliderSet::new(), Vec::new());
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
            movers.push((
                colliders
                    .insert(builder.active_collision_types(rapier::ActiveCollisionTypes::all())),
                body.clone(),
            ));
        } else {
            colliders.insert(builder);
        }
    }
    let (mut pipeline, mut islands, mut rigid_bodies) = (
        rapier::CollisionPipeline::new(),
        rapier::IslandManager::new(),
        rapier::RigidBodySet::new(),
    );
    let (mut broad, mut narrow) = (rapier::BroadPhaseBvh::new(), rapier::NarrowPhase::new());
    let round = move |hits: &mut Vec<u32>| {
        for (handle, body) in &mut movers {
            travel(&mut body.position, &mut body.velocity, body.field);
            colliders[*handle].set_translation(vector(body.position));
        }
        pipeline.step(
            0.0,
            &mut islands,
            &mut broad,
            &mut narrow,
            &mut rigid_bodies,
            &mut colliders,
            &(),
            &(),
        );
        for pair in narrow.contact_pairs().filter(|pair| {
            pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < 0.0)
        }) {
            [pair.collider1, pair.collider2]
                .iter()
                .for_each(|collider| hits[collider.into_raw_parts().0 as usize] += 1);
        }
    };
    Side::new("rapier", vec![0; bodies.len()], round, |hits| {
        hits.iter().copied().map(f64::from).sum()
    })
}

#[derive(Actor)]
struct Lookout {
    transform: Transform,
    #[component]
    collider: Collider,
    velocity: Vec2,
    field: f32,
    sightings: u32,
}

#[behavior]
impl Lookout {
    fn tick(this: &mut Live<Self>) {
        let me = this.me();
        travel(&mut me.transform.position, &mut me.velocity, me.field);
        let seen = this.world.raycast(
            this.transform.position,
            this.velocity,
            50.0,
            Filter::all().ignore(this.id()),
        );
        this.sightings += u32::from(seen.is_some());
    }
}

fn lookouts(name: &'static str, count: usize) -> Side {
    let lookout = |Body { shape, position, velocity, field, .. }| Lookout {
        transform: position.into(),
        collider: Collider::new(shape),
        velocity,
        field,
        sightings: 0,
    };
    let game =
        Game::new(Level::new("watch").actors(circles(count).into_iter().map(lookout))).unwrap();
    Side::new(
        name,
        game,
        |game| game.step(DT).unwrap(),
        |game| {
            let sightings = Vec::from_iter(
                game.world().iter::<Lookout>().map(|(_, it)| f64::from(it.sightings)),
            );
            sightings.iter().sum::<f64>() / sightings.len() as f64
        },
    )
}

pub fn race(table: &mut Table) {
    let against_rapier =
        |bodies: Vec<Body>, moving| vec![actors(&bodies, moving), on_rapier(&bodies, moving)];
    table.race("10,000 moving circles, about one contact each", 1, Some(GRAZES), || {
        against_rapier(circles(COUNT), COUNT)
    });
    table.race("10,000 moving shapes whose sizes differ a thousandfold", 1, Some(GRAZES), || {
        against_rapier(mixed(), COUNT)
    });
    table.race("10,000 still circles and 100 moving", 1, Some(GRAZES), || {
        against_rapier(circles(COUNT + 100), 100)
    });
    // The crowds are equally dense, so about the same share of rays hit.
    table.race("10,000 actors that each move and then cast a ray", 1, Some(0.1), || {
        vec![lookouts("actors", COUNT), lookouts("1,000", COUNT / 10)]
    });
}
