//! A world that is built as the mirror image of another stays its mirror image.

use actor_core::prelude::*;
use actor_core::{DrawList, Rng};

use crate::bodies::{DT, shapes};
use crate::support::*;

/// The two reflections, and the half turn that both together make.
const MIRRORS: [Vec2; 3] = [vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)];

fn random_transform(rng: &mut Rng) -> Transform {
    let sign = |rng: &mut Rng| if rng.chance(0.3) { -1.0 } else { 1.0 };
    Transform {
        position: vec2(rng.range(-30.0..30.0), rng.range(-30.0..30.0)),
        rotation: rng.range(-3.0..3.0),
        scale: vec2(sign(rng), sign(rng)) * rng.range(0.7..1.4),
    }
}

fn placed(transform: Transform) -> Rig {
    Rig { transform, ..Rig::default() }
}

/// A game with one actor of this scale, under which the tests put everything else.
fn game_under(mirror: Vec2) -> (Game, Handle<Rig>) {
    let mut game = Game::new(Level::new("hall")).unwrap();
    game.world_mut().insert_resource(Gravity(vec2(0.0, 980.0) * mirror));
    let root = game.world_mut().spawn(placed(Transform { scale: mirror, ..Transform::IDENTITY }));
    (game, root)
}

/// Builds a random tree of lopsided colliders and shapes, and returns the points that show where everything is.
fn observe_tree(seed: u64, mirror: Vec2) -> Vec<Vec2> {
    let ((mut game, root), rng) = (game_under(mirror), &mut Rng::new(seed));
    let world = game.world_mut();
    let wedge = [vec2(0.0, 0.0), vec2(14.0, 2.0), vec2(3.0, 7.0)];
    let mut actors = vec![root];
    for _ in 0..8 {
        let mut collider = Collider::polygon(wedge);
        collider.offset = random_transform(rng);
        let shape = Shape::polygon(wedge).offset(random_transform(rng));
        let parent = *rng.pick(&actors).unwrap();
        actors.push(
            world.spawn(placed(random_transform(rng)).child_of(parent).with(collider).with(shape)),
        );
    }
    // Reparenting keeps an actor where it is, under a mirrored parent too.
    let before = world.world_transform(actors[8]).unwrap().transform_point(wedge[1]);
    world.set_parent(actors[8], actors[1]).unwrap();
    assert_within(
        world.world_transform(actors[8]).unwrap().transform_point(wedge[1]),
        before,
        0.01,
    );

    let mut list = DrawList::new();
    world.draw(&mut list).unwrap();
    let mut points = Vec::new();
    for command in list.commands() {
        points.extend(wedge.map(|corner| command.transform.transform_point(corner)));
    }
    for ray in 0..24 {
        let direction = Vec2::from_angle(ray as f32 * 0.27) * mirror;
        if let Some(hit) = world.raycast(direction * -300.0, direction, 600.0, Filter::all()) {
            points.extend([hit.point, hit.normal]);
        }
    }
    points
}

#[test]
fn mirroring_a_tree_mirrors_its_transforms_its_picture_and_its_colliders() {
    for seed in 0..60 {
        let plain = observe_tree(seed, Vec2::ONE);
        assert!(plain.len() >= 24);
        for mirror in MIRRORS {
            let mirrored = observe_tree(seed, mirror);
            assert_eq!(mirrored.len(), plain.len(), "seed {seed} in {mirror}");
            for (point, original) in mirrored.iter().zip(&plain) {
                assert_within(*point, *original * mirror, 0.01);
            }
        }
    }
}

/// Lets a body run and jump among tilted planks, and returns its position after each frame.
fn observe_body(seed: u64, mirror: Vec2) -> Vec<Vec2> {
    let ((mut game, root), rng) = (game_under(mirror), &mut Rng::new(seed));
    let world = game.world_mut();
    for index in 0..10 {
        let position = vec2(rng.range(-60.0..60.0), 30.0 + index as f32 * 25.0);
        let transform = Transform { rotation: rng.range(-0.6..0.6), ..position.into() };
        let plank = placed(transform).child_of(root).with(Collider::rect(90.0, 4.0));
        world.spawn(if index % 2 == 0 { plank.with(OneWay) } else { plank });
    }
    let mut shape = shapes()[seed as usize % 3].clone();
    shape.offset = Transform { rotation: 0.3, ..vec2(2.0, -1.0).into() };
    let body = world.spawn(Rig::default().child_of(root).with(shape).with(RigidBody::new()));
    let mut path = Vec::new();
    for frame in 0..90 {
        if frame % 30 == 0 {
            let velocity = vec2(rng.range(-90.0..90.0), rng.range(-200.0..0.0));
            game.world_mut().component_mut::<RigidBody>(body).unwrap().velocity = velocity * mirror;
        }
        game.step(DT).unwrap();
        path.push(game.world().world_transform(body).unwrap().position);
    }
    path
}

#[test]
fn in_a_mirrored_world_a_body_takes_the_mirrored_path() {
    for seed in 0..24 {
        let plain = observe_body(seed, Vec2::ONE);
        for mirror in MIRRORS {
            for (at, original) in observe_body(seed, mirror).iter().zip(&plain) {
                assert!(
                    at.distance(*original * mirror) < 0.05,
                    "seed {seed} in {mirror}: {at} and {original}"
                );
            }
        }
    }
}
