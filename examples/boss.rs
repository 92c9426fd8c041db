//! A boss in three phases, written as sequences. Left and Right move, and Space fires.

#[path = "launcher/mod.rs"]
mod launcher;

use std::f32::consts::TAU;

use actor_core::prelude::*;
use actor_core::{Ease, Tween};
use serde::{Deserialize, Serialize};

const HOME: Vec2 = vec2(400.0, 170.0);
const FULL_HEALTH: u32 = 90;

#[derive(Message, Clone)]
struct Damage;

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Boss {
    transform: Transform,
    #[component(Collider::circle(44.0).channel("boss"))]
    body: Collider,
    #[component(Shape::rect(72.0, 72.0).color(Color::hex(0x6c7bd9)))]
    look: Shape,
    #[find]
    ship: Handle<Ship>,
    #[init(FULL_HEALTH)]
    health: u32,
    banner: String,
}

impl Boss {
    fn fire(this: &mut Live<Self>, direction: Vec2) {
        let shot = Shot::new(direction * 230.0, "ship", Color::hex(0xff8a5c));
        this.world.spawn(shot.at(this.transform.position));
    }
}

#[behavior]
impl Boss {
    fn begin_play(this: &mut Live<Self>) {
        Self::fight(this);
    }

    fn on_damage(&mut self, _: Damage) {
        self.health = self.health.saturating_sub(1);
    }

    #[sequence]
    fn fight(this: &mut Live<Self>) {
        this.banner = "The Warden wakes".into();
        wait!(Tween::position(HOME, 1.5).ease(Ease::OutBack).start(this.world, this.id()));

        for (name, color, health_at_end) in
            [("Volleys", 0x6c7bd9, 60), ("Spiral", 0xb866d9, 30), ("Last stand", 0xe8506a, 0)]
        {
            this.banner = name.into();
            Tween::color(Color::hex(color), 0.5).start(this.world, this.id());
            let attack = match name {
                "Volleys" => Self::volleys(this),
                "Spiral" => Self::spiral(this),
                _ => Self::last_stand(this),
            };
            wait_until!(this.health <= health_at_end);
            this.world.stop_sequence(attack);
            wait!(Tween::position(HOME, 0.6).ease(Ease::InOutSine).start(this.world, this.id()));
        }

        this.banner = "The Warden falls".into();
        this.set_enabled(Self::COMPONENTS.body, false);
        Tween::scale(Vec2::ZERO, 1.0).ease(Ease::InBack).start(this.world, this.id());
    }

    /// Goes from side to side, and fires three fans at the ship from each.
    #[sequence]
    fn volleys(this: &mut Live<Self>) -> Option<()> {
        loop {
            for x in [220.0, 580.0] {
                let slide = Tween::position(vec2(x, HOME.y), 1.0).ease(Ease::InOutCubic);
                wait!(slide.start(this.world, this.id()));
                for _ in 0..3 {
                    let ship = this.world.transform(this.ship)?.position;
                    let aim = (ship - this.transform.position).normalize_or(Vec2::Y);
                    for turn in [-0.3, 0.0, 0.3] {
                        Self::fire(this, Vec2::from_angle(turn).rotate(aim));
                    }
                    wait!(0.4);
                }
            }
        }
    }

    #[sequence]
    fn spiral(this: &mut Live<Self>) {
        let mut angle = 0.0;
        loop {
            angle += 0.37;
            this.transform.rotation = angle;
            Self::fire(this, Vec2::from_angle(angle));
            Self::fire(this, -Vec2::from_angle(angle));
            wait!(0.06);
        }
    }

    /// Answers every third wound with a swelling, and then a ring of shots.
    #[sequence]
    fn last_stand(this: &mut Live<Self>) {
        loop {
            for _ in 0..3 {
                wait_for!(Damage);
            }
            Tween::scale(Vec2::splat(1.4), 0.15).ping_pong().start(this.world, this.id());
            wait!(0.3);
            let first = this.world.rng().range(0.0..TAU);
            for spoke in 0..18 {
                Self::fire(this, Vec2::from_angle(first + spoke as f32 * TAU / 18.0));
            }
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Shot {
    transform: Transform,
    #[component]
    collider: Collider,
    #[component]
    look: Shape,
    #[component]
    life: Lifespan,
    velocity: Vec2,
}

impl Shot {
    fn new(velocity: Vec2, hurts: &str, color: Color) -> Self {
        let (collider, look) =
            (Collider::circle(5.0).overlaps(hurts), Shape::circle(5.0).color(color));
        Self { transform: Transform::IDENTITY, collider, look, life: Lifespan::new(2.5), velocity }
    }
}

#[behavior]
impl Shot {
    fn tick(&mut self, dt: f32) {
        self.transform.position += self.velocity * dt;
    }

    fn on_overlap(this: &mut Live<Self>, overlap: OverlapBegin) {
        this.world.send(overlap.other, Damage);
        this.destroy();
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Ship {
    transform: Transform,
    #[component(Collider::circle(9.0).channel("ship"))]
    body: Collider,
    #[component(Shape::circle(12.0).color(Color::hex(0x7ee0c3)))]
    look: Shape,
    wounds: u32,
}

#[behavior]
impl Ship {
    fn begin_play(this: &mut Live<Self>) {
        Self::gun(this);
    }

    fn tick(&mut self, input: &Input, dt: f32) {
        let x = &mut self.transform.position.x;
        *x = (*x + input.axis("x") * 320.0 * dt).clamp(20.0, 780.0);
    }

    fn on_damage(&mut self, _: Damage) {
        self.wounds += 1;
    }

    #[sequence]
    fn gun(this: &mut Live<Self>) {
        loop {
            wait_until!(this.world.input().held("fire"));
            let shot = Shot::new(vec2(0.0, -600.0), "boss", Color::hex(0x7ee0c3));
            this.world.spawn(shot.at(this.transform.position));
            wait!(0.18);
        }
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Hud {
    transform: Transform,
    #[find]
    boss: Handle<Boss>,
}

#[behavior]
impl Hud {
    fn draw(&self, canvas: &mut Canvas, world: &World) {
        let (left, bar) = (vec2(100.0, 56.0), vec2(600.0, 0.0));
        let fraction = world[self.boss].health as f32 / FULL_HEALTH as f32;
        canvas.line(left, left + bar, 10.0, Color::hex(0x3a2233));
        canvas.line(left, left + bar * fraction, 10.0, Color::hex(0xe8506a));
        canvas.text(vec2(400.0, 28.0), &outcome(world), 22.0, Align::Center, Color::WHITE);
    }
}

pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    let bindings = Bindings::new().axis("x", Key::Left, Key::Right).action("fire", Key::Space);
    let level = Level::new("lair")
        .actor(Boss::default().at(vec2(400.0, -60.0)))
        .actor(Ship::default().at(vec2(400.0, 550.0)))
        .actor(Hud::default());
    Game::builder().seed(seed).bindings(bindings).build(level)
}

/// Keeps under the boss, and fires.
pub(crate) fn autoplay(world: &World, input: &mut Input) {
    for (_, boss) in world.iter::<Boss>() {
        let gap = boss.transform.position.x - world[boss.ship].transform.position.x;
        input.set_axis("x", (gap / 20.0).clamp(-1.0, 1.0));
        input.press("fire");
    }
}

pub(crate) fn banner(world: &World) -> String {
    world.iter::<Boss>().map(|(_, boss)| &*boss.banner).collect()
}

fn outcome(world: &World) -> String {
    let wounds: u32 = world.iter::<Ship>().map(|(_, ship)| ship.wounds).sum();
    format!("{}, wounds taken: {wounds}", banner(world))
}

fn main() -> std::process::ExitCode {
    launcher::Example { title: "Boss", build, autoplay, outcome }.launch()
}
