//! The player character, and the controller that steers it.

use actor_core::Outbox;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use super::assets::{TILE, blip, sprite};
use super::props::Stomp;

const BOUNDS: Rect = Rect { min: Vec2::ZERO, max: vec2(96.0 * TILE, 15.0 * TILE) };
const RUN_SPEED: f32 = 110.0;
const ACCELERATION: f32 = 1100.0;
const JUMP_SPEED: f32 = 335.0;
/// Coyote time and jump buffering: a jump still works this many seconds after leaving a ledge, or before landing.
const JUMP_GRACE: f32 = 0.1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Pose {
    Standing,
    Running,
    Jumping,
    Falling,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("hero"))]
pub struct Hero {
    pub transform: Transform,
    #[component(Collider::rect(10.0, 14.0).offset(vec2(0.0, -7.0)).channel("hero").blocks("ground").blocks("plank"))]
    shape: Collider,
    #[component]
    pub body: RigidBody,
    #[component(StateMachine::new(Pose::Falling))]
    pose: StateMachine<Pose>,
    #[component(sprite(0).layer(2))]
    sprite: Sprite,
    #[component(clips())]
    animation: Animation,
    #[component(CameraTarget::new().zoom(2.0).smoothing(0.12).limits(BOUNDS))]
    camera: CameraTarget,
    /// The seconds left in the jump buffer.
    wants_jump: f32,
    /// The seconds of coyote time left.
    may_jump: f32,
}

fn clips() -> Animation {
    Animation::new()
        .clip("stand", Clip::looping(0..2, 2.0))
        .clip("run", Clip::looping(2..6, 12.0))
        .clip("jump", Clip::once([6], 1.0))
        .clip("fall", Clip::once([7], 1.0))
        .clip("land", Clip::once([1], 10.0))
        .transition("fall", "stand", "land")
}

/// The input that a controller sends to the hero each frame.
#[derive(Message, Clone)]
pub struct Steer {
    run: f32,
    jump: bool,
    cut_jump: bool,
    drop: bool,
    dt: f32,
}

#[behavior]
impl Hero {
    fn on_steer(&mut self, steer: Steer) {
        let velocity = &mut self.body.velocity;
        let max_change = ACCELERATION * steer.dt;
        velocity.x += (steer.run * RUN_SPEED - velocity.x).clamp(-max_change, max_change);
        if steer.cut_jump && self.pose.is(Pose::Jumping) {
            velocity.y = velocity.y.max(-0.45 * JUMP_SPEED);
        }
        if steer.drop {
            self.body.drop_through();
        }
        if steer.run != 0.0 {
            self.sprite.flip_x = steer.run < 0.0;
        }
        self.wants_jump = if steer.jump { JUMP_GRACE } else { self.wants_jump - steer.dt };
    }

    fn tick(&mut self, out: &mut Outbox, dt: f32) {
        self.may_jump = if self.body.on_floor() { JUMP_GRACE } else { self.may_jump - dt };
        if self.wants_jump > 0.0 && self.may_jump > 0.0 {
            self.wants_jump = 0.0;
            self.may_jump = 0.0;
            self.body.velocity.y = -JUMP_SPEED;
            out.emit(blip(1.0));
        }
        let pose = match self.body.velocity {
            Vec2 { y, .. } if y < 0.0 => Pose::Jumping,
            _ if !self.body.on_floor() => Pose::Falling,
            Vec2 { x, .. } if x.abs() > 5.0 => Pose::Running,
            _ => Pose::Standing,
        };
        self.pose.set(pose);
        if self.transform.position.y > BOUNDS.max.y + 60.0 {
            out.destroy(out.id());
        }
    }

    fn on_pose(&mut self, entered: StateEntered<Pose>) {
        self.animation.play(match entered.state {
            Pose::Standing => "stand",
            Pose::Running => "run",
            Pose::Jumping => "jump",
            Pose::Falling => "fall",
        });
    }

    fn on_overlap(this: &mut Live<Self>, overlap: OverlapBegin) {
        let is_enemy = this.world.has_tag(overlap.other, "enemy");
        if is_enemy && this.body.velocity.y > 0.0 {
            this.body.velocity.y = -0.6 * JUMP_SPEED;
            this.world.send(overlap.other, Stomp);
        } else if is_enemy {
            this.destroy();
        }
    }
}

/// The controller. It persists across respawns, and sends input to the hero that it possesses.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(controller)]
pub struct Player;

#[behavior]
impl Player {
    fn tick(this: &mut Live<Self>, dt: f32) -> Option<()> {
        let input = this.world.input();
        let jump = input.pressed("jump");
        let cut_jump = !input.held("jump");
        let steer = Steer { run: input.axis("run"), jump, cut_jump, drop: input.held("drop"), dt };
        this.world.send(this.world.pawn_of(this.id())?, steer);
        Some(())
    }
}
