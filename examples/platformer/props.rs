//! The actors that the map's objects name: moving platforms, pickups and enemies.

use actor_core::Outbox;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::assets::*;
use super::rules::Progress;

#[derive(Message, Clone)]
pub struct Stomp;

fn sensor(width: f32, height: f32) -> Collider {
    Collider::rect(width, height).offset(vec2(0.0, -height / 2.0)).overlaps("hero")
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Ferry {
    transform: Transform,
    #[component(Collider::rect(3.0 * TILE, 4.0).offset(vec2(0.0, 2.0 - TILE)).channel("plank"))]
    deck: Collider,
    #[component]
    one_way: OneWay,
    #[component(PathFollower::ping_pong([Vec2::ZERO], 45.0))]
    path: PathFollower,
    #[component([-TILE, 0.0, TILE].map(|x| sprite(STEEL).offset(vec2(x, 0.0))))]
    plates: [Sprite; 3],
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Coin {
    transform: Transform,
    #[component(sensor(10.0, 14.0))]
    reach: Collider,
    #[component(sprite(COIN).layer(1))]
    sprite: Sprite,
    #[component(Animation::new().clip("spin", Clip::looping(COIN..COIN + 4, 8.0)))]
    animation: Animation,
}

#[behavior]
impl Coin {
    fn on_touched(this: &mut Live<Self>, _: OverlapBegin) {
        this.world.send(this.world.game_mode(), Progress::Coin);
        this.destroy();
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Slime {
    transform: Transform,
    #[component(sensor(14.0, 10.0).channel("slime").blocks("ground"))]
    shape: Collider,
    #[component]
    body: RigidBody,
    #[component(sprite(SLIME).layer(1))]
    sprite: Sprite,
    #[component(Animation::new().clip("crawl", Clip::looping(SLIME..SLIME + 2, 4.0)).clip("flat", Clip::once([SLIME + 2], 2.0)))]
    animation: Animation,
}

#[behavior]
impl Slime {
    /// Crawls forward, and turns around at a wall or a ledge.
    fn tick(this: &mut Live<Self>) {
        let direction = if this.sprite.flip_x { Vec2::X } else { -Vec2::X };
        let probe = this.transform.position + direction * 9.0 - vec2(0.0, 2.0);
        let ground = this.world.raycast(probe, Vec2::Y, 4.0, "ground");
        // A ray that hits at distance zero started inside a wall.
        if this.body.on_floor() && ground.is_none_or(|hit| hit.distance == 0.0) {
            this.sprite.flip_x = !this.sprite.flip_x;
        }
        this.body.velocity.x = direction.x * 22.0;
    }

    fn on_stomp(this: &mut Live<Self>, _: Stomp) {
        this.set_enabled(Self::COMPONENTS.shape, false);
        this.set_enabled(Self::COMPONENTS.body, false);
        this.animation.play("flat");
        this.world.send(this.world.game_mode(), Progress::Stomp);
    }

    fn on_flattened(&self, out: &mut Outbox, _: AnimationFinished) {
        out.destroy(out.id());
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Checkpoint {
    transform: Transform,
    #[component(sensor(8.0, 200.0))]
    reach: Collider,
    #[component(sprite(FLAG))]
    sprite: Sprite,
    #[component(Animation::new().clip("down", Clip::once([FLAG], 1.0)).clip("up", Clip::looping(FLAG + 1..FLAG + 3, 5.0)))]
    animation: Animation,
}

#[behavior]
impl Checkpoint {
    fn on_touched(this: &mut Live<Self>, _: OverlapBegin) {
        this.animation.play("up");
        this.set_enabled(Self::COMPONENTS.reach, false);
        this.world.send(this.world.game_mode(), Progress::Checkpoint(this.transform.position));
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Goal {
    transform: Transform,
    #[component(sensor(12.0, 12.0))]
    reach: Collider,
    #[component(sprite(CUP))]
    sprite: Sprite,
}

#[behavior]
impl Goal {
    fn on_touched(this: &mut Live<Self>, _: OverlapBegin) {
        this.world.send(this.world.game_mode(), Progress::Goal);
        this.destroy();
    }
}
