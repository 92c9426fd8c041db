//! Compares contacts, ray casts and shape casts with parry2d's, on random convex shapes of moderate size.

use actor_core::Rng;
use actor_core::prelude::*;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;

const CASES: u64 = 20_000;
/// In world units. Shapes that are this close to touching may count as a hit or as a miss.
const TOLERANCE: f32 = 0.005;

#[derive(Actor)]
struct Obstacle {
    transform: Transform,
    #[component]
    collider: Collider,
}

/// One shape, in both our representation and parry2d's.
struct TestShape {
    transform: Transform,
    collider: Collider,
    pose: Pose,
    shape: SharedShape,
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

fn point(rng: &mut Rng, extent: f32) -> Vec2 {
    vec2(rng.range(-extent..extent), rng.range(-extent..extent))
}

impl TestShape {
    fn random(rng: &mut Rng, extent: f32) -> Self {
        let [a, b] = [(); 2].map(|()| rng.range(1.0..12.0));
        let (collider, shape) = match rng.range(0..4) {
            0 => (Collider::circle(a), SharedShape::ball(a)),
            1 => (Collider::rect(2.0 * a, 2.0 * b), SharedShape::cuboid(a, b)),
            2 => (Collider::capsule(a, 2.0 * (a + b)), SharedShape::capsule_y(b, a)),
            _ => {
                let corners = rng.range(3..8);
                let corner = |n| {
                    Vec2::from_angle(
                        (n as f32 + rng.range(0.0..0.6)) * std::f32::consts::TAU / corners as f32,
                    ) * vec2(a, b)
                };
                let outline = Vec::from_iter((0..corners).map(corner));
                (
                    Collider::polygon(&outline),
                    SharedShape::convex_hull(&Vec::from_iter(outline.into_iter().map(vector)))
                        .unwrap(),
                )
            }
        };
        let transform = Transform { rotation: rng.range(-3.0..3.0), ..point(rng, extent).into() };
        Self {
            transform,
            collider: collider.blocks("default"),
            pose: Pose::new(vector(transform.position), transform.rotation),
            shape,
        }
    }

    fn actor(&self) -> Obstacle {
        Obstacle { transform: self.transform, collider: self.collider.clone() }
    }

    /// parry2d's signed distance to `other`, after this shape is moved by `offset`. It is negative if they overlap.
    fn gap(&self, offset: Vec2, other: &Self) -> f32 {
        let pose = Pose::new(vector(self.transform.position + offset), self.transform.rotation);
        query::contact(&pose, &*self.shape, &other.pose, &*other.shape, 1000.0)
            .unwrap()
            .unwrap()
            .dist
    }
}

fn world_of(shapes: &[&TestShape]) -> Game {
    Game::new(Level::new("bench").actors(shapes.iter().map(|shape| shape.actor()))).unwrap()
}

#[test]
fn contacts_have_parrys_depth_and_a_normal_that_separates() {
    let mut found = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let a = TestShape::random(rng, 12.0);
        let b = TestShape::random(rng, 12.0);
        let ours = world_of(&[&a, &b]).world().contacts().next();
        let gap = a.gap(Vec2::ZERO, &b);
        let Some(contact) = ours else {
            assert!(gap > -TOLERANCE, "seed {seed}: missed a depth of {}", -gap);
            continue;
        };
        // parry2d slightly underestimates the penetration depth of rounded shapes, so ours is checked against a range.
        // The lower bound is parry2d's depth. The upper bound is the move along its normal that separates the shapes.
        let normal =
            query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, 1.0).unwrap().unwrap().normal2;
        let max_depth = 1.0 - gap - a.gap(vec2(normal.x, normal.y) * (1.0 - gap), &b);
        assert!(
            (-gap - TOLERANCE..max_depth + TOLERANCE).contains(&contact.depth),
            "seed {seed}: {} against {} to {max_depth}",
            contact.depth,
            -gap
        );
        let after = a.gap(contact.normal * (contact.depth + 0.1), &b);
        assert!((after - 0.1).abs() < TOLERANCE, "seed {seed}: the normal leaves a gap of {after}");
        found += 1;
    }
    assert!(found > CASES / 3);
}

#[test]
fn rays_hit_where_parrys_do() {
    let mut found = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let target = TestShape::random(rng, 5.0);
        let origin = point(rng, 40.0);
        let direction = (point(rng, 10.0) - origin).normalize();
        let length = rng.range(1.0..80.0);
        let ours = world_of(&[&target]).world().raycast(origin, direction, length, Filter::all());
        let cast = |shift: f32| {
            let ray = Ray::new(vector(origin + direction.perp() * shift), vector(direction));
            target.shape.cast_ray_and_get_normal(&target.pose, &ray, length, true)
        };
        // Skip rays that graze an edge or a corner, which are those where a slight shift changes parry2d's answer.
        let is_same =
            |a: Option<query::RayIntersection>, b: Option<query::RayIntersection>| match (a, b) {
                (Some(a), Some(b)) => a.normal.distance(b.normal) < 0.01,
                (a, b) => a.is_none() && b.is_none(),
            };
        if !is_same(cast(-TOLERANCE), cast(TOLERANCE)) {
            continue;
        }
        assert_eq!(ours.is_some(), cast(0.0).is_some(), "seed {seed}");
        if let Some((ours, theirs)) = ours.zip(cast(0.0)) {
            assert!(
                (ours.distance - theirs.time_of_impact).abs() < TOLERANCE,
                "seed {seed}: {} against {}",
                ours.distance,
                theirs.time_of_impact
            );
            assert!(
                ours.distance == 0.0 || vector(ours.normal).distance(theirs.normal) < 0.05,
                "seed {seed}: {} against {}",
                ours.normal,
                theirs.normal
            );
            found += 1;
        }
    }
    assert!(found > CASES / 4);
}

#[test]
fn shapes_stop_where_parrys_do() {
    let mut found = 0;
    for seed in 0..CASES {
        let rng = &mut Rng::new(seed);
        let target = TestShape::random(rng, 5.0);
        let mover = TestShape::random(rng, 60.0);
        let direction = (point(rng, 25.0) - mover.transform.position).normalize();
        let length = rng.range(1.0..120.0);
        let ours = world_of(&[&target]).world().shape_cast(
            &mover.collider,
            mover.transform,
            direction,
            length,
            Filter::all(),
        );
        let options = ShapeCastOptions::with_max_time_of_impact(length);
        let theirs = query::cast_shapes(
            &mover.pose,
            vector(direction),
            &*mover.shape,
            &target.pose,
            Vector::ZERO,
            &*target.shape,
            options,
        )
        .unwrap();
        match (ours, theirs) {
            (Some(ours), Some(theirs)) => {
                // The error is measured along the normal, because at a glancing angle a small one moves the hit far.
                let error = (ours.distance - theirs.time_of_impact) * ours.normal.dot(direction);
                assert!(
                    error.abs() < TOLERANCE,
                    "seed {seed}: {} against {}",
                    ours.distance,
                    theirs.time_of_impact
                );
                found += 1;
            }
            (None, None) => {}
            (ours, theirs) => {
                let distance =
                    ours.map(|hit| hit.distance).or(theirs.map(|hit| hit.time_of_impact)).unwrap();
                let deepest = (0..100)
                    .map(|n| {
                        mover.gap(direction * (distance + n as f32 * 0.05).min(length), &target)
                    })
                    .fold(f32::MAX, f32::min);
                assert!(
                    deepest.abs() < TOLERANCE,
                    "seed {seed}: only one library hits, at {distance}, and the gap comes to {deepest}"
                );
            }
        }
    }
    assert!(found > CASES / 4);
}
