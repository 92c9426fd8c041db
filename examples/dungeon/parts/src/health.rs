//! Hit points, and what changes them.

use actor_core::{Outbox, prelude::*};
use serde::{Deserialize, Serialize};

/// Send it to hurt an actor. [`Health`] first asks it as a question, so anything on the actor can
/// change it with an `answer_…` hook.
#[derive(Message, Clone)]
pub struct Damage {
    /// In hit points.
    pub amount: u32,
    /// Who is to blame.
    pub by: ActorId,
}

/// Published by a [`Health`] as play begins, and after each blow or healing.
#[derive(Message, Clone, Copy, Default, Serialize, Deserialize)]
pub struct HealthChanged {
    /// The hit points that are left.
    pub hp: u32,
    /// How many there can be.
    pub max: u32,
}

/// Published by a [`Health`] that has run out, just before it destroys its actor.
#[derive(Message, Clone)]
pub struct Died;

#[derive(Message, Clone)]
struct Heal(u32);

/// Hit points, with a bar that shows once some are lost.
#[component(unique, publishes(HealthChanged, Died))]
#[derive(Clone, Serialize, Deserialize)]
pub struct Health {
    /// How many are left.
    pub hp: u32,
    /// How many there can be.
    pub max: u32,
}

impl Health {
    /// Sets the hit points, and returns the message to publish.
    fn set(&mut self, hp: u32) -> HealthChanged {
        self.hp = hp.min(self.max);
        HealthChanged { hp: self.hp, max: self.max }
    }
}

#[behavior]
impl Health {
    fn begin_play(&mut self, out: &mut Outbox) {
        out.publish(self.set(self.hp));
    }

    fn on_heal(&mut self, Heal(amount): Heal, out: &mut Outbox) {
        out.publish(self.set(self.hp + amount));
    }

    fn on_damage(this: &mut Live<Self>, damage: Damage) {
        let damage = this.world.ask(this.id(), damage);
        let hp = this.hp.saturating_sub(damage.amount);
        let changed = this.set(hp);
        this.world.publish(this.component_id(), changed);
        if hp == 0 {
            this.world.publish(this.component_id(), Died);
            this.destroy();
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        if self.hp < self.max {
            let (left, length) = (vec2(-14.0, -22.0), vec2(28.0, 0.0));
            let fraction = self.hp as f32 / self.max as f32;
            canvas.set_layer(1);
            canvas.line(left, left + length, 4.0, Color::BLACK);
            canvas.line(left, left + length * fraction, 4.0, Color::hex(0xf0506a));
        }
    }
}

/// Takes this many points off each [`Damage`].
#[component]
#[derive(Clone, Serialize, Deserialize)]
pub struct Armor(pub u32);

#[behavior]
impl Armor {
    fn answer_damage(&self, damage: &mut Damage) {
        damage.amount = damage.amount.saturating_sub(self.0);
    }
}

/// Gives back this many hit points each second.
#[component(requires(Health), tick_interval = 1.0)]
#[derive(Clone, Serialize, Deserialize)]
pub struct Regeneration(pub u32);

#[behavior]
impl Regeneration {
    fn tick(&self, health: &Health, out: &mut Outbox) {
        if health.hp < health.max {
            out.send(out.id(), Heal(self.0));
        }
    }
}
