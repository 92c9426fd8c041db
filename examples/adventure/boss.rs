//! The guardian, whose whole fight is one sequence.

use std::f32::consts::TAU;

use actor_core::prelude::*;
use actor_core::{Navigator, Outbox, SequenceId};
use serde::{Deserialize, Serialize};

use super::art::{LIGHT, atlas, feet, figure, glow, item, sound};
use super::effects::{Blow, Recovery, debris, sparks};
use super::hero::{Hero, Notice};
use super::props::Relic;

pub const MOST_HEALTH: u32 = 12;
const CORE: Color = Color::hex(0xff7a30);

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Boss {
    pub transform: Transform,
    #[component(feet(30.0, 16.0).channel("enemy").blocks("wall").blocks("water").blocks("prop").blocks("hero"))]
    shape: Collider,
    #[component]
    body: RigidBody,
    #[component(Navigator::new(30.0))]
    navigator: Navigator,
    #[component(figure("boss"))]
    sprite: Sprite,
    #[component(atlas("boss").animation())]
    #[wire(Sprite = sprite)]
    animation: Animation,
    #[component]
    #[wire(Sprite = sprite)]
    recovery: Recovery,
    #[component(glow(110.0, Color::hex(0x401408)).offset(vec2(0.0, -22.0)).visible(false))]
    light: Sprite,
    #[find]
    hero: Handle<Hero>,
    #[init(MOST_HEALTH)]
    pub health: u32,
    fight: SequenceId,
}

impl Boss {
    pub fn is_awake(&self) -> bool {
        self.light.visible
    }

    fn halt(&mut self) {
        self.navigator.stop();
        self.body.velocity = Vec2::ZERO;
    }

    fn is_hero_within(this: &Live<Self>, distance: f32) -> bool {
        this.world[this.hero].center().distance(this.transform.position) < distance
    }
}

#[behavior]
impl Boss {
    fn begin_play(this: &mut Live<Self>) {
        this.fight = Self::guard(this);
    }

    #[sequence]
    fn guard(this: &mut Live<Self>) {
        wait_until!(Self::is_hero_within(this, 64.0));
        this.world.publish(this.hero, Notice("The guardian wakes!".into()));
        this.world.camera_mut().shake(3.0, 1.2);
        this.light.visible = true;
        this.animation.play("idle");
        wait!(1.2);
        loop {
            wait_until!(Self::is_hero_within(this, 150.0));
            let goal = this.world[this.hero].transform.position;
            this.navigator.follow([goal]);
            wait!(1.4);
            this.halt();
            let is_enraged = this.health <= MOST_HEALTH / 2;
            for ring in 0..if is_enraged { 2 } else { 1 } {
                wait!(Self::slam(this, ring));
            }
            this.animation.play("idle");
            wait!(1.0);
        }
    }

    /// Winds up, and strikes the ground with a ring of shots. Every other ring fills the gaps of the one before.
    #[sequence]
    fn slam(this: &mut Live<Self>, ring: u32) {
        const SHOTS: u32 = 10;
        this.animation.play("charge");
        wait!(0.7);
        this.animation.play("slam");
        wait!(0.15);
        let center = this.transform.position - vec2(0.0, 8.0);
        this.world.camera_mut().shake(4.0, 0.35);
        this.world.emit(Cue::play(sound("slam.wav")).at(center));
        this.world.spawn(debris(this.transform.position, 40, Color::hex(0x8890a8)));
        for shot in 0..SHOTS {
            let way = Vec2::from_angle((2 * shot + ring) as f32 * TAU / (2 * SHOTS) as f32);
            this.world
                .spawn(Orb { velocity: way * 62.0, ..Orb::default() }.at(center + way * 14.0));
        }
        wait_for!(AnimationFinished);
    }

    #[sequence]
    fn crumble(this: &mut Live<Self>) {
        this.halt();
        this.animation.play("charge");
        this.world.camera_mut().shake(5.0, 1.6);
        for _ in 0..8 {
            let spot =
                vec2(this.world.rng().range(-18.0..18.0), this.world.rng().range(-40.0..0.0));
            this.world.spawn(sparks(this.transform.position + spot, 50, CORE));
            wait!(0.18);
        }
        this.world.spawn(Relic::default().at(this.transform.position));
        this.destroy();
    }

    fn on_blow(this: &mut Live<Self>, _: Blow) {
        if !this.is_awake() || this.health == 0 || !this.recovery.start(0.6) {
            return;
        }
        this.health -= 1;
        this.world.emit(Cue::play(sound("hit.wav")).pitch(0.7).at(this.transform.position));
        this.world.spawn(sparks(this.transform.position - vec2(0.0, 20.0), 16, CORE));
        if this.health == 0 {
            this.world.stop_sequence(this.fight);
            Self::crumble(this);
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Orb {
    transform: Transform,
    #[component(Collider::circle(3.0).overlaps("hero").overlaps("wall"))]
    shape: Collider,
    #[component(figure("items").offset(vec2(0.0, 8.0)).layer(LIGHT))]
    sprite: Sprite,
    #[component(item(&["orb"]))]
    #[wire(Sprite = sprite)]
    animation: Animation,
    #[component(glow(32.0, Color::hex(0x903810)))]
    light: Sprite,
    #[component(Lifespan::new(6.0))]
    lifespan: Lifespan,
    velocity: Vec2,
}

#[behavior]
impl Orb {
    fn tick(&mut self, dt: f32) {
        self.transform.position += self.velocity * dt;
    }

    fn on_touched(&self, out: &mut Outbox, touch: OverlapBegin) {
        out.send(touch.other, Blow(self.transform.position));
        out.spawn(sparks(self.transform.position, 8, CORE));
        out.destroy(out.id());
    }
}
