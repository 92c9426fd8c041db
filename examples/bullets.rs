//! Thirty thousand bullets that bounce off each other, with the time that a frame takes. Run it with `--release`.
//!
//! The pointer moves the bumper.

mod launcher;

use std::time::Duration;

use actor_core::Presenter;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use self::launcher::{Example, stopwatch};

const COUNT: usize = 30_000;
const FIELD: Vec2 = vec2(1200.0, 750.0);
const RADIUS: f32 = 1.4;
const COLORS: [Color; 3] = [Color::hex(0xff5d73), Color::hex(0xffe066), Color::hex(0x5cc8ff)];

#[derive(Actor, Serialize, Deserialize)]
#[actor(parallel)]
struct Bullet {
    transform: Transform,
    #[component(Collider::circle(RADIUS).blocks("default"))]
    body: Collider,
    velocity: Vec2,
    team: usize,
    hits: u32,
}

#[behavior]
impl Bullet {
    fn tick(&mut self, dt: f32) {
        let next = self.transform.position + self.velocity * dt;
        self.transform.position = next.clamp(Vec2::ZERO, FIELD);
        self.velocity =
            Vec2::select(next.cmpeq(self.transform.position), self.velocity, -self.velocity);
    }

    fn on_hit(&mut self, hit: Hit) {
        self.hits += 1;
        self.transform.position += hit.normal * hit.depth;
        if self.velocity.dot(hit.normal) < 0.0 {
            self.velocity = self.velocity.reflect(hit.normal.normalize());
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(Vec2::ZERO, RADIUS, COLORS[self.team]);
    }
}

#[derive(Actor, Serialize, Deserialize)]
struct Bumper {
    transform: Transform,
    #[component(Collider::circle(60.0))]
    body: Collider,
    #[component(Shape::circle(58.0).stroke(3.0))]
    look: Shape,
}

#[behavior]
impl Bumper {
    fn tick(&mut self, input: &Input, dt: f32) {
        self.transform.position = self.transform.position.move_towards(input.pointer(), 500.0 * dt);
    }
}

fn build(seed: u64) -> Result<Game, Error> {
    let level = Level::new("bullets").actor(Bumper::default().at(FIELD / 2.0));
    let mut game = Game::builder().seed(seed).design_size(FIELD.x, FIELD.y).build(level)?;
    let world = game.world_mut();
    world.camera_mut().background = Color::hex(0x12152b);
    for _ in 0..COUNT {
        let at = vec2(world.random(0.0..FIELD.x), world.random(0.0..FIELD.y));
        let velocity =
            Vec2::from_angle(world.random(0.0..std::f32::consts::TAU)) * world.random(40.0..120.0);
        let team = (at.x / FIELD.x * 3.0) as usize % 3;
        world.spawn(Bullet { velocity, team, ..Bullet::default() }.at(at));
    }
    Ok(game)
}

fn autoplay(world: &World, input: &mut Input) {
    input.set_pointer(
        FIELD / 2.0 + Vec2::from_angle(world.time().elapsed as f32) * vec2(400.0, 220.0),
    );
}

fn outcome(world: &World) -> String {
    let hits: u64 = world.iter::<Bullet>().map(|(_, bullet)| u64::from(bullet.hits)).sum();
    format!("{} bullets felt {hits} hits", world.iter::<Bullet>().count())
}

/// Shows the mean frame time over the last second, not counting drawing.
#[derive(Default)]
struct FrameTimeDisplay(Duration);

impl Presenter for FrameTimeDisplay {
    fn stepped(&mut self, game: &Game) {
        let frame = game.world().time().frame;
        if (frame == 1 || frame.is_multiple_of(60))
            && let Some(mean) = stopwatch::take_mean()
        {
            self.0 = mean;
            println!("by frame {frame}: {mean:.1?} a frame");
        }
    }

    fn draw(&self, _: &World, _: f32, canvas: &mut Canvas) {
        let text = format!("{COUNT} bullets, {:.1?} a frame", self.0);
        canvas.rect(vec2(FIELD.x / 2.0, 24.0), vec2(520.0, 48.0), Color::BLACK);
        canvas.text(vec2(FIELD.x / 2.0, 24.0), &text, 26.0, Align::Center, Color::WHITE);
    }
}

fn main() -> std::process::ExitCode {
    Example { title: "Bullets", build, autoplay, outcome }.launch_with("", |game, arguments| {
        game.play_presented(arguments, FrameTimeDisplay::default, |_, _| {})
    })
}
