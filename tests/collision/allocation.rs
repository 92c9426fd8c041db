//! Collision allocates nothing once its lists have grown to the size of the scene.

use actor_core::OneWay;
use actor_core::prelude::*;
use allocation_counter::measure;

#[derive(Actor)]
struct Prop {
    transform: Transform,
    #[component]
    shape: Collider,
}

#[derive(Actor)]
struct Jumper {
    transform: Transform,
    #[component(Collider::rect(12.0, 12.0).blocks("ground").overlaps("coin"))]
    shape: Collider,
    #[component]
    body: RigidBody,
    /// The numbers of bumps and of overlaps.
    counts: [u32; 2],
}

#[behavior]
impl Jumper {
    /// In each cycle it jumps onto a one-way platform, walks, sleeps, and drops back through it.
    fn tick(this: &mut Live<Self>) {
        match this.world.time().frame % 120 {
            0 => this.body.velocity.y = -350.0,
            40 => this.body.velocity.x = 30.0,
            45 => this.body.velocity.x = -30.0,
            50 => this.body.velocity.x = 0.0,
            70 => this.body.drop_through(),
            _ => {}
        }
    }

    fn on_bumped(&mut self, _: Bumped) {
        self.counts[0] += 1;
    }

    fn on_coin(&mut self, _: OverlapBegin) {
        self.counts[1] += 1;
    }
}

#[test]
fn bodies_overlaps_and_spawned_colliders_allocate_nothing() {
    let mut game = Game::new(Level::new("steady")).unwrap();
    let world = game.world_mut();
    let ground = |y: f32| Prop {
        transform: vec2(0.0, y).into(),
        shape: Collider::rect(400.0, 4.0).channel("ground"),
    };
    world.spawn(ground(8.5));
    world.spawn(ground(-30.0).with(OneWay));
    let jumper = world.spawn(Jumper::default());
    let coin = || Prop {
        transform: Transform::IDENTITY,
        shape: Collider::polygon([Vec2::X, Vec2::Y, -Vec2::ONE]).channel("coin").overlaps("magnet"),
    };
    let mut last_coin = world.spawn(coin());
    let mut cycle = |game: &mut Game| {
        for _ in 0..120 {
            let world = game.world_mut();
            world.destroy(last_coin);
            last_coin = world.spawn(coin());
            assert!(world.raycast(vec2(100.0, 0.0), Vec2::Y, 50.0, "ground").is_some());
            game.step(1.0 / 60.0).unwrap();
        }
    };
    for _ in 0..3 {
        cycle(&mut game);
    }
    game.world_mut()[jumper].counts = [0; 2];
    assert_eq!(measure(|| cycle(&mut game)).count_total, 0);
    let [bumps, overlaps] = game.world()[jumper].counts;
    assert!(bumps == 2 && overlaps > 10, "{bumps}, {overlaps}");
}
