//! The game rules, which contain no network code: each ship reads its own player's input.

use std::f32::consts::{PI, TAU};

use actor_core::Outbox;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

const FIELD: Vec2 = vec2(800.0, 600.0);
const COLORS: [Color; 2] = [Color::hex(0x5cc8ff), Color::hex(0xffa552)];
const HULL: [Vec2; 4] = [vec2(18.0, 0.0), vec2(-12.0, 12.0), vec2(-6.0, 0.0), vec2(-12.0, -12.0)];

/// Moves its actor at this velocity, wrapping around at the edges of the field.
#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Drift(Vec2);

#[behavior]
impl Drift {
    fn tick(&self, transform: &mut Transform, dt: f32) {
        transform.position = (transform.position + self.0 * dt).rem_euclid(FIELD);
    }
}

#[derive(Message, Clone, Serialize, Deserialize)]
struct Expire;

/// Tells the referee that this player's ship has been shot.
#[derive(Message, Clone)]
struct Downed(usize);

#[derive(Message, Clone, Serialize, Deserialize)]
struct Launch(usize);

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Ship {
    pub transform: Transform,
    pub player: usize,
    reload: f32,
    #[component(Collider::circle(13.0).channel("ship").blocks("ship").blocks("rock"))]
    body: Collider,
    #[component(Shape::polygon(HULL).layer(1))]
    look: Shape,
    #[component]
    drift: Drift,
}

#[behavior]
impl Ship {
    fn tick(this: &mut Live<Self>, dt: f32) {
        let input = this.world.input().player(this.player);
        let ship = this.me();
        ship.transform.rotation = (ship.transform.rotation + input.axis("turn") * 4.0 * dt) % TAU;
        let at = ship.transform.position;
        let forward = ship.transform.forward();
        let thrust = if input.held("thrust") { 420.0 } else { 0.0 };
        ship.drift.0 += (forward * thrust - ship.drift.0 * 1.2) * dt;
        ship.reload -= dt;
        if input.held("fire") && ship.reload <= 0.0 {
            ship.reload = 0.35;
            let drift = Drift(ship.drift.0 + forward * 380.0);
            let look = Shape::circle(3.5).color(ship.look.color);
            let shot =
                this.world.spawn(Shot { drift, look, ..Shot::default() }.at(at + forward * 24.0));
            this.world.after(1.1, shot, Expire);
            this.world.emit(Cue::play(Sound::from_bytes(
                "blip",
                include_bytes!("../platformer/assets/blip.wav"),
            )));
        }
    }

    fn on_hit(&mut self, hit: Hit) {
        self.transform.position += hit.normal * hit.depth;
        self.drift.0 -= hit.normal * 1.6 * self.drift.0.dot(hit.normal).min(0.0);
    }

    fn on_shot(this: &mut Live<Self>, _: OverlapBegin) {
        for _ in 0..14 {
            let velocity =
                Vec2::from_angle(this.world.random(0.0..TAU)) * this.world.random(30.0..170.0);
            let look = Shape::rect(5.0, 5.0).color(this.look.color);
            let spark =
                this.world.spawn(Spark { drift: Drift(velocity), look, transform: this.transform });
            this.world.after(0.6, spark, Expire);
        }
        this.destroy();
        this.world.send(this.world.game_mode(), Downed(this.player));
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(parallel)]
struct Shot {
    transform: Transform,
    #[component(Collider::circle(3.5).overlaps("ship").overlaps("rock"))]
    body: Collider,
    #[component(Shape::circle(3.5))]
    look: Shape,
    #[component]
    drift: Drift,
}

#[behavior]
impl Shot {
    fn on_strike(&self, out: &mut Outbox, _: OverlapBegin) {
        out.destroy(out.id());
    }

    fn on_expire(&self, out: &mut Outbox, _: Expire) {
        out.destroy(out.id());
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(parallel)]
struct Spark {
    transform: Transform,
    #[component]
    look: Shape,
    #[component]
    drift: Drift,
}

#[behavior]
impl Spark {
    fn tick(&mut self, dt: f32) {
        self.look.opacity -= dt / 0.6;
    }

    fn on_expire(&self, out: &mut Outbox, _: Expire) {
        out.destroy(out.id());
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Rock {
    transform: Transform,
    #[component(Collider::circle(42.0).channel("rock"))]
    body: Collider,
    #[component(Shape::circle(42.0).color(Color::hex(0x3a4170)))]
    look: Shape,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(game_mode)]
pub struct Referee {
    pub scores: [u32; 2],
}

#[behavior]
impl Referee {
    /// Keeps what has just wrapped around from being drawn on its way across the field.
    fn tick(this: &mut Live<Self>, dt: f32) {
        let has_wrapped = |&(actor, drift): &(ActorId, &Drift)| {
            let before = this.world.transform(actor).map(|now| now.position - drift.0 * dt);
            before.is_some_and(|before| before != before.rem_euclid(FIELD))
        };
        let wrapped: Vec<_> =
            this.world.each::<Drift>().filter(has_wrapped).map(|(actor, _)| actor).collect();
        for actor in wrapped {
            this.world.reset_interpolation(actor);
        }
    }

    fn begin_play(this: &mut Live<Self>) {
        this.world.camera_mut().background = Color::hex(0x12152b);
        for player in 0..2 {
            this.world.send(this.id(), Launch(player));
        }
    }

    fn on_downed(&mut self, out: &mut Outbox, Downed(player): Downed) {
        self.scores[1 - player] += 1;
        out.after(1.0, out.id(), Launch(player));
    }

    fn on_launch(this: &mut Live<Self>, Launch(player): Launch) {
        let position = vec2(100.0 + 600.0 * player as f32, this.world.random(100.0..500.0));
        let transform = Transform { rotation: PI * player as f32, ..position.into() };
        let mut ship = Ship { transform, player, ..Ship::default() };
        ship.look.color = COLORS[player];
        this.world.spawn(ship);
    }

    fn draw(&self, canvas: &mut Canvas) {
        for (player, x) in [(0, 340.0), (1, 460.0)] {
            canvas.text(
                vec2(x, 40.0),
                &self.scores[player].to_string(),
                40.0,
                Align::Center,
                COLORS[player],
            );
        }
    }
}

pub fn level() -> Level {
    let rocks = [vec2(300.0, 190.0), vec2(500.0, 410.0)].map(|at| Rock::default().at(at));
    Level::new("duel").mode(Referee::default()).actors(rocks)
}
