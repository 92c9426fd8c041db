//! `#[mount]`: a component that sits on a sibling.

use actor_core::prelude::*;
use actor_core::{Bundle, IfBlocked};

use crate::*;

#[component]
#[derive(Clone)]
struct Socket {
    offset: Transform,
}

fn socket(x: f32) -> Socket {
    Socket { offset: vec2(x, 0.0).into() }
}

#[derive(Bundle, Clone)]
struct Turret {
    #[component(socket(10.0))]
    ring: Socket,
    #[component(socket(20.0))]
    #[mount(ring)]
    barrel: Socket,
}

#[derive(Actor, Clone)]
struct Tank {
    transform: Transform,
    #[bundle]
    turret: Turret,
    #[component(Shape::circle(1.0).offset(vec2(5.0, 0.0)))]
    #[mount(turret.barrel)]
    flash: Shape,
    #[component(Collider::circle(1.0).channel("tank").blocks("tank"))]
    #[mount(flash)]
    tip: Collider,
    #[component(ChildActor::default())]
    #[mount(tip)]
    sight: ChildActor<Blank>,
}

#[test]
fn mounts_chain_for_transforms_drawing_collision_and_children() {
    let mut game = game();
    let tank = game.world_mut().spawn(Tank::default().at(vec2(100.0, 0.0)));
    for (rotation, tip) in
        [(0.0, vec2(135.0, 0.0)), (std::f32::consts::FRAC_PI_2, vec2(110.0, 25.0))]
    {
        game.world_mut()[tank].turret.ring.offset.rotation = rotation;
        let world = game.world_mut();
        assert_eq!(world.query(&Collider::circle(0.1), tip, "tank"), [tank]);
        let intruder = Blank::default().at(tip).with(Collider::circle(1.0).blocks("tank"));
        assert_error(
            world.try_spawn(intruder, IfBlocked::Refuse),
            ErrorKind::Blocked,
            "field `tip`",
        );
        let world = step(&mut game);
        let places = [
            world.world_transform(tank.component(Tank::COMPONENTS.tip)).unwrap().position,
            world.component_offset(tank.component(Tank::COMPONENTS.flash)).unwrap().position
                + vec2(100.0, 0.0),
            world.bounds(tank).unwrap().center(),
            world.world_transform(world[tank].sight.child()).unwrap().position,
        ];
        assert!(places.iter().all(|place| place.distance(tip) < 1e-3), "{places:?}");
    }
}

#[derive(Actor)]
struct Stilts {
    transform: Transform,
    #[component(Socket { offset: vec2(0.0, 30.0).into() })]
    leg: Socket,
    #[component(Collider::rect(10.0, 10.0).blocks("floor"))]
    #[mount(leg)]
    foot: Collider,
    #[component]
    body: RigidBody,
}

#[test]
fn a_body_stands_on_its_mounted_collider() {
    let floor =
        Blank::default().at(vec2(0.0, 110.0)).with(Collider::rect(200.0, 20.0).channel("floor"));
    let mut game = Game::builder()
        .resource(Gravity(vec2(0.0, 900.0)))
        .build(Level::new("circus").actor(floor))
        .unwrap();
    let walker = game.world_mut().spawn(Stilts::default());
    for leg in [30.0, 20.0] {
        game.world_mut()[walker].leg.offset.position.y = leg;
        (0..120).for_each(|_| game.step(1.0 / 60.0).unwrap());
        let y = game.world()[walker].transform.position.y;
        assert!((y - (95.0 - leg)).abs() < 0.1, "{y}");
    }
}
