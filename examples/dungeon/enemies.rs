//! Ten kinds of enemy. Each is a `Character` with a `Chase`, and something of its own.

use actor_core::{IfBlocked, Outbox, prelude::*};
use dungeon_parts::{Armor, Character, Chase, Damage, Regeneration, Usable};
use serde::{Deserialize, Serialize};

use super::art::Art;
use super::shots::{Gun, Shot};

const GUN_COLOR: Color = Color::hex(0xa82c4e);

/// Runs away once it is hurt.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Rat {
    transform: Transform,
    #[bundle(Character::new(Art::Rat.sprite(), 6, 1))]
    base: Character,
    #[component(Chase::new(110.0))]
    chase: Chase,
}

#[behavior]
impl Rat {
    fn on_damage(&mut self, _: Damage) {
        self.chase.speed = -70.0;
    }
}

/// Wears armour, which halves the hero's blows.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Knight {
    transform: Transform,
    #[bundle(Character::new(Art::Knight.sprite(), 10, 4))]
    base: Character,
    #[component(Chase::new(50.0))]
    chase: Chase,
    #[component(Armor(2))]
    armor: Armor,
}

/// Heals its wounds.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Troll {
    transform: Transform,
    #[bundle(Character::new(Art::Troll.sprite(), 24, 4))]
    base: Character,
    #[component(Chase::new(40.0))]
    chase: Chase,
    #[component(Regeneration(3))]
    regeneration: Regeneration,
}

/// Shoots as it walks.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Archer {
    transform: Transform,
    #[bundle(Character::new(Art::Archer.sprite(), 8, 1))]
    base: Character,
    #[component(Chase::new(25.0))]
    chase: Chase,
    #[component]
    bow: Gun,
}

/// Stands still and turns its head, which carries the barrel, which carries the gun.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Turret {
    transform: Transform,
    #[bundle(Character::new(Art::Turret.sprite(), 12, 1))]
    base: Character,
    #[component(Chase::new(0.0))]
    chase: Chase,
    #[component(Shape::circle(7.0).color(GUN_COLOR))]
    head: Shape,
    #[component(Shape::rect(22.0, 6.0).color(GUN_COLOR).offset(vec2(11.0, 0.0)))]
    #[mount(head)]
    barrel: Shape,
    #[component(Gun { offset: vec2(11.0, 0.0).into() })]
    #[mount(barrel)]
    gun: Gun,
}

#[behavior]
impl Turret {
    fn tick(&mut self) {
        if let Some(heading) = self.chase.heading {
            self.head.offset.rotation = heading.to_angle();
        }
    }
}

/// Splits into two small ones, as far as there is room for them.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Slime {
    transform: Transform,
    #[bundle(Character::new(Art::Slime.sprite(), 8, 2))]
    base: Character,
    #[component(Chase::new(45.0))]
    chase: Chase,
}

#[behavior]
impl Slime {
    fn end_play(this: &mut Live<Self>, reason: EndReason) {
        if reason == EndReason::Destroyed && this.transform.scale == Vec2::ONE {
            for side in [-10.0, 10.0] {
                let position = this.transform.position + vec2(0.0, side);
                let transform = Transform { position, rotation: 0.0, scale: Vec2::splat(0.7) };
                let half = Self { transform, ..Self::default() };
                _ = this.world.try_spawn(half, IfBlocked::AdjustOrRefuse);
            }
        }
    }
}

/// Fades out for every other second, and cannot be hurt then.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Ghost {
    transform: Transform,
    #[bundle(Character::new(Art::Ghost.sprite(), 8, 3))]
    base: Character,
    #[component(Chase::new(60.0))]
    chase: Chase,
}

#[behavior]
impl Ghost {
    fn tick(&mut self, time: &Time) {
        self.base.look.opacity = if time.elapsed % 2.0 < 1.0 { 1.0 } else { 0.3 };
    }

    fn answer_damage(&self, damage: &mut Damage) {
        if self.base.look.opacity < 1.0 {
            damage.amount = 0;
        }
    }
}

/// Turns on whoever hurt it last, even an archer who was aiming at the hero.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Ogre {
    transform: Transform,
    #[bundle(Character::new(Art::Ogre.sprite(), 20, 6))]
    base: Character,
    #[component(Chase::new(35.0))]
    chase: Chase,
}

#[behavior]
impl Ogre {
    fn on_damage(&mut self, damage: Damage) {
        self.chase.prey = Some(damage.by);
    }
}

/// Bursts into a ring of shots as it dies.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"))]
pub struct Imp {
    transform: Transform,
    #[bundle(Character::new(Art::Imp.sprite(), 4, 2))]
    base: Character,
    #[component(Chase::new(90.0))]
    chase: Chase,
}

#[behavior]
impl Imp {
    fn end_play(&self, out: &mut Outbox, reason: EndReason) {
        if reason == EndReason::Destroyed {
            for eighth in 0..8 {
                let direction = Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4);
                out.spawn(Shot::fired(out.id(), self.transform.position, direction));
            }
        }
    }
}

/// Passes for a chest until somebody opens or strikes it.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("enemy"), implements(Usable))]
pub struct Mimic {
    transform: Transform,
    #[bundle(Character::new(Art::Chest.sprite(), 16, 5))]
    base: Character,
    #[component(Chase::new(80.0))]
    #[disabled]
    chase: Chase,
}

impl Usable for Mimic {
    fn prompt(&self) -> Option<&'static str> {
        (self.base.look.frame == Art::Chest as u32).then_some("open")
    }

    fn use_by(this: &mut Live<Self>, _: ActorId) {
        this.base.look.frame = Art::Mimic as u32;
        this.set_enabled(Self::COMPONENTS.chase, true);
    }
}

#[behavior]
impl Mimic {
    fn on_damage(this: &mut Live<Self>, damage: Damage) {
        Self::use_by(this, damage.by);
    }
}
