//! Property tests on seeded random scenes.

use std::f32::consts::TAU;

use actor_core::Rng;
use actor_core::prelude::*;

use crate::scene::*;

fn random_collider(rng: &mut Rng, size: f32) -> Collider {
    let (a, b) = (size * rng.range(0.3..1.0), size * rng.range(0.3..1.0));
    match rng.range(0..4) {
        0 => Collider::circle(a),
        1 => Collider::rect(a, b),
        2 => Collider::capsule(a / 2.0, b * 2.0),
        _ => Collider::polygon(random_star(rng, size)),
    }
}

/// Returns the outline of a star-shaped polygon, which is often concave.
fn random_star(rng: &mut Rng, size: f32) -> Vec<Vec2> {
    let count = rng.range(3..9);
    (0..count)
        .map(|i| Vec2::from_angle(TAU * i as f32 / count as f32) * size * rng.range(0.2..1.0))
        .collect()
}

fn random_pose(rng: &mut Rng, spread: f32) -> Transform {
    let mut pair = |low, high| vec2(rng.range(low..high), rng.range(low..high));
    let (position, scale, mirror) =
        (pair(-spread, spread), pair(0.5, 1.5), pair(-1.0, 3.0).signum());
    Transform {
        position,
        scale: scale * mirror,
        rotation: if rng.chance(0.3) { 0.0 } else { rng.range(0.0..TAU) },
    }
}

/// Returns a body whose size is between 0.3 and 300, so that the broad phase sees very mixed sizes.
fn random_body(rng: &mut Rng) -> Body {
    let size = if rng.chance(0.06) { 300.0 } else { 0.3 * 100_f32.powf(rng.range(0.0..1.0)) };
    body("a", random_collider(rng, size).overlaps("default"), random_pose(rng, 120.0))
}

/// Copies each body into a world of its own. Querying those one by one is the brute-force reference, since a broad
/// phase with one body has no pairs or ordering to get wrong.
fn isolated(world: &World) -> Vec<(ActorId, Game)> {
    let alone = |b: &Body| scene([body("a", b.collider.clone(), b.transform)]).0;
    world.iter::<Body>().map(|(handle, body)| (handle.id(), alone(body))).collect()
}

#[test]
fn the_broad_phase_finds_what_brute_force_does() {
    let (mut pairs, mut ray_hits) = (0, 0);
    for seed in 0..4 {
        let rng = &mut Rng::new(seed);
        let (mut game, _) = scene([(); 70].map(|()| random_body(rng)));
        for round in 0..12 {
            let world = game.world_mut();
            let change_chance = [0.03, 0.3, 1.0][round % 3];
            for handle in world.find_all::<Body>() {
                match rng.chance(change_chance).then(|| rng.range(0..8)) {
                    Some(0) => {
                        world.destroy(handle);
                        world.spawn(random_body(rng));
                    }
                    Some(1) => world[handle] = random_body(rng),
                    Some(_) => world[handle].transform.position += random_pose(rng, 4.0).position,
                    None => {}
                }
            }
            pairs += compare_pairs(world);
            ray_hits += compare_casts(world, rng);
            frame(&mut game);
        }
    }
    assert!(pairs > 3000 && ray_hits > 300, "the scenes are crowded: {pairs}, {ray_hits}");
}

/// Checks the world's contacts against brute force, and returns how many there are.
fn compare_pairs(world: &World) -> usize {
    let (alone, mut expected) = (isolated(world), Vec::new());
    for (index, (handle, a)) in world.iter::<Body>().enumerate() {
        let meets = |other: &&(ActorId, Game)| {
            !other.1.world().query(&a.collider, a.transform, "default").is_empty()
        };
        expected
            .extend(alone[index + 1..].iter().filter(meets).map(|other| (handle.id(), other.0)));
    }
    assert_eq!(
        world.contacts().map(|contact| (contact.actor, contact.other)).collect::<Vec<_>>(),
        expected
    );
    expected.len()
}

/// Checks random ray casts and shape casts against brute force, and returns the number of ray hits.
fn compare_casts(world: &World, rng: &mut Rng) -> usize {
    let (alone, mut hits) = (isolated(world), 0);
    for _ in 0..4 {
        let (from, shape) = (random_pose(rng, 250.0), random_collider(rng, 6.0));
        let toward = random_pose(rng, 60.0).position - from.position;
        let ray = |world: &World| world.raycast(from.position, toward, 400.0, "default");
        let sweep = |world: &World| world.shape_cast(&shape, from, toward, 400.0, "default");
        let brute_force = |cast: &dyn Fn(&World) -> Option<RayHit>| {
            let mut all: Vec<_> = alone
                .iter()
                .filter_map(|(id, game)| Some((*id, cast(game.world())?.distance)))
                .collect();
            all.sort_by(|a, b| a.1.total_cmp(&b.1));
            all
        };
        let actor_and_distance = |hit: RayHit| (hit.actor, hit.distance);
        let all = world.raycast_all(from.position, toward, 400.0, "default");
        assert_eq!(
            all.iter().copied().map(actor_and_distance).collect::<Vec<_>>(),
            brute_force(&ray)
        );
        assert_eq!(ray(world).map(actor_and_distance), brute_force(&ray).first().copied());
        assert_eq!(sweep(world).map(actor_and_distance), brute_force(&sweep).first().copied());
        hits += all.len();
    }
    hits
}

#[test]
fn moving_by_normal_times_depth_separates_and_less_does_not() {
    let (rng, mut contact_count) = (&mut Rng::new(5), 0);
    for _ in 0..1500 {
        let bodies = [(); 2].map(|()| {
            body("a", random_collider(rng, 10.0).blocks("default"), random_pose(rng, 7.0))
        });
        let (mut game, [a, _]) = scene(bodies);
        let Some(contact) = game.world().contacts().next() else { continue };
        let start = game.world()[a].transform.position;
        for (share, contacts) in [(1.0, 0), (0.9, 1)] {
            game.world_mut()[a].transform.position = start + contact.normal * contact.depth * share;
            assert!(
                contact.depth < 0.01 || game.world().contacts().count() == contacts,
                "{share} of {contact:?}"
            );
        }
        assert!(contact.normal.is_normalized());
        contact_count += 1;
    }
    assert!(contact_count > 700);
}

#[test]
fn a_cast_shape_is_clear_all_the_way_to_its_hit_and_not_beyond() {
    let (rng, mut hits) = (&mut Rng::new(6), 0);
    for _ in 0..600 {
        let (game, _) = scene([body("a", random_collider(rng, 10.0), random_pose(rng, 5.0))]);
        let (shape, from) = (random_collider(rng, 6.0), random_pose(rng, 40.0));
        let direction = (random_pose(rng, 12.0).position - from.position).normalize();
        let is_clear = |distance: f32| {
            let pose = Transform { position: from.position + direction * distance, ..from };
            game.world().query(&shape, pose, "default").is_empty()
        };
        let hit = game.world().shape_cast(&shape, from, direction, 90.0, "default");
        let free = hit.map_or(90.0, |hit| hit.distance);
        assert!(
            free == 0.0 || (0..=40).all(|step| is_clear(free * step as f32 / 40.0 - 1e-4)),
            "{hit:?}"
        );
        assert!(hit.is_none() || !is_clear(free + 0.01), "{hit:?}");
        hits += usize::from(hit.is_some());
    }
    assert!(hits > 250);
}

#[test]
fn a_polygon_holds_the_points_that_its_outline_winds_around() {
    let rng = &mut Rng::new(7);
    for _ in 0..150 {
        // The corners lie on a coarse grid, so that they often coincide and the edges cross and overlap.
        let corner = |_| vec2(rng.range(-4..5) as f32, rng.range(-4..5) as f32);
        let outline: Vec<Vec2> = (0..9).map(corner).collect();
        let (game, _) = scene([body("a", Collider::polygon(&outline), Vec2::ZERO)]);
        for _ in 0..40 {
            let point = random_pose(rng, 4.5).position;
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            let winding_angle: f32 =
                edges.map(|(&from, &to)| (from - point).angle_to(to - point)).sum();
            let is_inside = game.world().raycast(point, Vec2::X, 0.0, "default").is_some();
            assert_eq!(is_inside, winding_angle.abs() > TAU / 2.0, "{point} in {outline:?}");
        }
    }
}
