//! Breakout. Arrows or A and D move, Space serves, Escape pauses.

mod launcher;

use actor_core::Outbox;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

/// A digit is a brick of that colour, and a `*` is one that drops a power-up.
const LEVELS: [&str; 2] = [
    "0000000000 11*1111*11 2222222222 3333**3333 4444444444",
    "....00.... ..11**11.. 2222222222 3*3.33.3*3 .44....44. ..0....0..",
];
const COLORS: [u32; 5] = [0xff5d73, 0xffa552, 0xffe066, 0x6ee7a8, 0x5cc8ff];
const NIGHT: Color = Color::hex(0x12152b);
const PRIZE: Color = Color::hex(0xc792ff);

#[derive(Message, Clone)]
struct Serve;
#[derive(Message, Clone)]
struct BallLost;
#[derive(Message, Clone)]
struct BrickBroken;
#[derive(Message, Clone, Serialize, Deserialize)]
struct Resize(f32);

#[component]
#[derive(Default, Serialize, Deserialize)]
struct Motion(Vec2);

#[behavior]
impl Motion {
    fn tick(&self, transform: &mut Transform, dt: f32) {
        transform.position += self.0 * dt;
    }
}

/// Fades a shape out, then destroys its actor. An actor with no `Shape` would not compile.
#[component(requires(Shape))]
#[derive(Serialize, Deserialize)]
struct Fade(f32);

#[behavior]
impl Fade {
    fn tick(&self, shape: &mut Shape, out: &mut Outbox, dt: f32) {
        shape.opacity -= self.0 * dt;
        if shape.opacity <= 0.0 {
            out.destroy(out.id());
        }
    }
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct Prop {
    transform: Transform,
}

fn spark(at: Vec2, velocity: Vec2, shape: Shape) -> Spawn<Prop> {
    Prop::default().at(at).with(shape).with(Motion(velocity)).with(Fade(2.5))
}

#[derive(Actor, Serialize, Deserialize)]
struct Paddle {
    transform: Transform,
    #[component(Collider::rect(110.0, 16.0).channel("paddle"))]
    body: Collider,
    #[component(Shape::rect(110.0, 16.0).color(Color::hex(0xe8ecff)))]
    look: Shape,
    shrink: TimerId,
}

#[behavior]
impl Paddle {
    fn on_resize(this: &mut Live<Self>, Resize(scale): Resize) {
        this.transform.scale.x = scale;
        this.world.cancel(this.shrink);
        if scale > 1.0 {
            this.shrink = this.world.after(10.0, this.id(), Resize(1.0));
        }
    }
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[actor(controller)]
struct Player {
    #[find]
    paddle: Handle<Paddle>,
}

#[behavior]
impl Player {
    fn begin_play(this: &mut Live<Self>) {
        this.world.possess(this.id(), this.paddle);
    }

    fn tick(this: &mut Live<Self>, dt: f32) -> Option<()> {
        let input = this.world.input();
        if input.pressed("serve") {
            this.world.broadcast(Serve);
        }
        let pawn = this.world.transform_mut(this.world.pawn_of(this.id())?)?;
        let x = pawn.position.x + input.axis("move") * 620.0 * dt;
        pawn.position.x = x.clamp(12.0 + 55.0 * pawn.scale.x, 788.0 - 55.0 * pawn.scale.x);
        Some(())
    }
}

#[derive(Actor, Serialize, Deserialize)]
struct Ball {
    transform: Transform,
    #[component(Collider::circle(8.0).blocks("solid").blocks("paddle"))]
    body: Collider,
    #[component(Shape::circle(8.0).layer(1))]
    look: Shape,
    #[component]
    motion: Motion,
    #[find]
    paddle: Handle<Paddle>,
}

#[behavior]
impl Ball {
    fn tick(this: &mut Live<Self>) {
        let at = this.transform.position;
        if this.motion.0 == Vec2::ZERO {
            this.transform.position = this.world[this.paddle].transform.position - vec2(0.0, 17.0);
        } else if at.y > 620.0 {
            this.destroy();
            this.world.send(this.world.game_mode(), BallLost);
        } else {
            this.world.spawn(spark(at, Vec2::ZERO, Shape::circle(5.0).opacity(0.35)));
        }
    }

    fn on_serve(&mut self, _: Serve) {
        if self.motion.0 == Vec2::ZERO {
            self.motion.0 = vec2(170.0, -380.0);
        }
    }

    fn on_hit(this: &mut Live<Self>, hit: Hit) {
        this.transform.position += hit.normal * hit.depth;
        let velocity = this.motion.0;
        let speed = (this.motion.0.length() + 6.0).min(560.0);
        if hit.other == this.paddle && velocity.y > 0.0 {
            let off_center = hit.point.x - this.world[this.paddle].transform.position.x;
            this.motion.0 = vec2(off_center, -48.0).normalize() * speed;
        } else if velocity.dot(hit.normal) < 0.0 {
            this.motion.0 = velocity.reflect(hit.normal);
        }
    }
}

#[derive(Actor, Serialize, Deserialize)]
struct Brick {
    transform: Transform,
    #[component(Collider::rect(72.0, 26.0).channel("solid"))]
    body: Collider,
    color: Color,
}

#[behavior]
impl Brick {
    fn on_hit(this: &mut Live<Self>, _: Hit) {
        let at = this.transform.position;
        let chip = Shape::rect(7.0, 7.0).color(this.color);
        for _ in 0..12 {
            let direction = Vec2::from_angle(this.world.random(0.0..std::f32::consts::TAU));
            let velocity = direction * this.world.random(60.0..240.0);
            this.world.spawn(spark(at, velocity, chip.clone()));
        }
        if this.color == PRIZE {
            this.world.spawn(PowerUp::default().at(at));
        }
        this.destroy();
        this.world.send(this.world.game_mode(), BrickBroken);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Vec2::ZERO, vec2(68.0, 22.0), self.color);
        canvas.rect(vec2(0.0, -9.0), vec2(68.0, 4.0), Color::WHITE.with_alpha(0.35));
        canvas.rect(vec2(0.0, 9.0), vec2(68.0, 4.0), NIGHT.with_alpha(0.25));
    }
}

#[derive(Actor, Serialize, Deserialize)]
struct PowerUp {
    transform: Transform,
    #[component(Collider::circle(13.0).overlaps("paddle"))]
    body: Collider,
    #[component(Shape::circle(13.0).color(PRIZE))]
    look: Shape,
    #[component(Text::new("↔").size(26.0).color(NIGHT))]
    sign: Text,
    #[component(Motion(vec2(0.0, 150.0)))]
    motion: Motion,
    #[component(Fade(0.1))]
    fade: Fade,
}

#[behavior]
impl PowerUp {
    fn on_caught(&self, out: &mut Outbox, overlap: OverlapBegin) {
        out.send(overlap.other, Resize(1.6));
        out.destroy(out.id());
    }
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[actor(tick_when_paused)]
struct PauseMenu {
    transform: Transform,
    choice: usize,
}

#[behavior]
impl PauseMenu {
    fn tick(this: &mut Live<Self>) {
        let input = this.world.input();
        let paused = this.world.is_paused();
        if input.pressed("pause") {
            this.choice = 0;
            this.world.set_paused(!paused);
        } else if paused && input.pressed("serve") {
            match this.choice {
                0 => this.world.set_paused(false),
                1 => this.world.open(level(Rules::default())),
                _ => this.world.quit(),
            }
        } else if paused {
            let [down, up] = ["down", "up"].map(|action| usize::from(input.pressed(action)));
            this.choice = (this.choice + down + 2 * up) % 3;
        }
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        if world.is_paused() {
            canvas.set_layer(9);
            canvas.rect(Vec2::ZERO, vec2(800.0, 600.0), NIGHT.with_alpha(0.88));
            canvas.text(vec2(0.0, -90.0), "PAUSED", 56.0, Align::Center, Color::WHITE);
            for (row, label) in ["Resume", "Restart", "Quit"].into_iter().enumerate() {
                let color = if row == self.choice { PRIZE } else { Color::WHITE.with_alpha(0.4) };
                canvas.text(vec2(0.0, row as f32 * 44.0), label, 28.0, Align::Center, color);
            }
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(game_mode)]
struct Rules {
    level: usize,
    score: u32,
    #[init(3)]
    lives: usize,
    #[component(Text::default().size(20.0).offset(vec2(400.0, 22.0)))]
    status: Text,
    #[component(Text::default().size(26.0).offset(vec2(400.0, 390.0)))]
    banner: Text,
}

#[behavior]
impl Rules {
    fn begin_play(this: &mut Live<Self>) {
        this.world.camera_mut().background = NIGHT;
        this.banner.text = "Space to serve".into();
    }

    fn tick(&mut self) {
        let level = format!("LEVEL {}", self.level + 1);
        let lives = "♥".repeat(self.lives);
        self.status.text = format!("SCORE {:04} {level:^38} LIVES {lives:3}", self.score);
    }

    fn on_serve(this: &mut Live<Self>, _: Serve) {
        this.banner.text.clear();
        if this.world.find::<Ball>().is_none() {
            this.world.open(level(Rules::default()));
        }
    }

    fn on_ball_lost(&mut self, out: &mut Outbox, _: BallLost) {
        self.lives -= 1;
        if self.lives == 0 {
            self.banner.text = "GAME OVER\nSpace to play again".into();
        } else {
            out.spawn(Ball::default().at(vec2(400.0, 543.0)));
        }
    }

    fn on_brick_broken(this: &mut Live<Self>, _: BrickBroken) {
        this.score += 10;
        let is_cleared = this.world.find::<Brick>().is_none();
        if is_cleared && this.level + 1 < LEVELS.len() {
            this.world.open(level(Rules { level: this.level + 1, ..this.clone() }));
        } else if is_cleared {
            this.banner.text = "YOU WIN\nSpace to play again".into();
            this.world.destroy(this.world.find::<Ball>().unwrap_or_default());
        }
    }
}

/// The ball and the player must find a paddle, so this would not compile without one.
#[derive(Level)]
#[level(name = "breakout")]
struct Court {
    #[mode]
    rules: Rules,
    walls: [Spawn<Prop>; 3],
    bricks: Vec<Spawn<Brick>>,
    player: Player,
    paddle: Spawn<Paddle>,
    ball: Spawn<Ball>,
    menu: Spawn<PauseMenu>,
}

fn level(rules: Rules) -> Level {
    let bricks = LEVELS[rules.level].split(' ').zip(0..).flat_map(|(row, y)| {
        row.chars().zip(0..).filter(|&(cell, _)| cell != '.').map(move |(cell, x)| {
            let color = cell.to_digit(10).map_or(PRIZE, |digit| Color::hex(COLORS[digit as usize]));
            Brick { color, ..Brick::default() }
                .at(vec2(76.0 + x as f32 * 72.0, 110.0 + y as f32 * 26.0))
        })
    });
    let walls = [vec2(-488.0, 300.0), vec2(1288.0, 300.0), vec2(400.0, -456.0)].map(|at| {
        let look = Shape::rect(1000.0, 1000.0).color(Color::hex(0x262c54));
        Prop::default().at(at).with(Collider::rect(1000.0, 1000.0).channel("solid")).with(look)
    });
    Court {
        rules,
        walls,
        bricks: bricks.collect(),
        player: Player::default(),
        paddle: Paddle::default().at(vec2(400.0, 560.0)),
        ball: Ball::default().at(vec2(400.0, 543.0)),
        menu: PauseMenu::default().at(vec2(400.0, 300.0)),
    }
    .into()
}

pub(crate) fn build(seed: u64) -> Result<Game, Error> {
    let bindings = Bindings::new()
        .axis("move", Key::Left, Key::Right)
        .axis("move", Key::A, Key::D)
        .action("serve", Key::Space)
        .action("pause", Key::Escape)
        .action("up", Key::Up)
        .action("down", Key::Down);
    Game::builder().seed(seed).bindings(bindings).build(level(Rules::default()))
}

/// Moves the paddle under the ball, with a varying offset so that the ball does not bounce straight up forever.
pub(crate) fn autoplay(world: &World, input: &mut Input) {
    if let Some((_, ball)) = world.iter::<Ball>().next() {
        let gap = ball.transform.position.x - world[ball.paddle].transform.position.x;
        let wobble = (world.time().frame / 9 % 71) as f32 - 35.0;
        input.set_axis("move", ((gap + wobble) / 12.0).clamp(-1.0, 1.0));
        input.press("serve");
        input.release("serve");
    }
}

fn outcome(world: &World) -> String {
    let Rules { level, score, lives, .. } = world.get(world.game_mode()).expect("no game mode");
    let bricks = world.iter::<Brick>().count();
    format!("level {}, score {score}, {lives} lives, {bricks} bricks left", level + 1)
}

fn main() -> std::process::ExitCode {
    launcher::Example { title: "Breakout", build, autoplay, outcome }.launch()
}
