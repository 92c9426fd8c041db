//! Numbers that are huge, tiny or not finite, in the stock components and the camera.

use actor_core::DrawList;
use actor_core::prelude::*;

#[derive(Actor, Default)]
struct Prop {
    transform: Transform,
}

const ODD: [f32; 9] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e20, 1e-40, 0.0, -1.0];

/// Each puts a number into one field.
const FIELDS: &[fn(&mut World, Handle<Prop>, f32)] = &[
    |world, prop, x| world[prop].transform.position.x = x,
    |world, prop, x| world[prop].transform.rotation = x,
    |world, prop, x| world[prop].transform.scale.y = x,
    |world, prop, x| world.component_mut::<RigidBody>(prop).unwrap().velocity.y = x,
    |world, prop, x| world.component_mut::<CameraTarget>(prop).unwrap().zoom = x,
    |world, prop, x| world.component_mut::<CameraTarget>(prop).unwrap().smoothing = x,
    |world, prop, x| world.component_mut::<CameraTarget>(prop).unwrap().offset.position.y = x,
    |world, prop, x| _ = world.attach(prop, Collider::circle(x).channel("prop").blocks("ground")),
    |world, prop, x| _ = world.attach(prop, Shape::rect(x, x).stroke(x)),
    |world, prop, x| _ = world.attach(prop, Lifespan::new(x)),
    |world, _, x| world.camera_mut().position.x = x,
    |world, _, x| world.camera_mut().rotation = x,
];

fn scene() -> (Game, Handle<Prop>) {
    let floor =
        Prop::default().at(vec2(0.0, 20.0)).with(Collider::rect(200.0, 10.0).channel("ground"));
    let mut game = Game::new(Level::new("lab").actor(floor)).unwrap();
    let prop = Prop::default()
        .with(Collider::rect(8.0, 8.0).channel("prop").blocks("ground"))
        .with(RigidBody::default())
        .with(CameraTarget::new().smoothing(0.1));
    let prop = game.world_mut().spawn(prop);
    (game, prop)
}

#[test]
fn the_game_runs_on_whatever_number_a_field_holds() {
    for (index, set) in FIELDS.iter().enumerate() {
        for number in ODD {
            let (mut game, prop) = scene();
            set(game.world_mut(), prop, number);
            for _ in 0..5 {
                // An error is a fair answer to such a number.
                _ = game.step(0.02);
                game.world().draw(&mut DrawList::new()).unwrap();
            }
            assert_eq!(game.world().time().frame, 5, "field {index}, {number}");
        }
    }
}

#[test]
fn a_smoothed_camera_finds_its_target_again() {
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let (mut game, prop) = scene();
        game.world_mut().camera_mut().position.x = number;
        game.step(0.02).unwrap();
        assert_eq!(game.world().camera().position, game.world()[prop].transform.position);
    }
}
