//! The display, which listens to the fight and never reads another actor.

use actor_core::prelude::*;
use dungeon_parts::{Died, HealthChanged};
use serde::{Deserialize, Serialize};

use super::hero::Hero;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Hud {
    transform: Transform,
    #[find]
    #[listen(HealthChanged)]
    hero: Handle<Hero>,
    /// With `refresh`, this drops the dead and picks up the halves of a slime.
    #[find(tag = "enemy", refresh)]
    #[listen(Died)]
    enemies: Vec<ActorId>,
    health: HealthChanged,
    slain: u32,
}

impl Hud {
    pub fn status(&self) -> String {
        let HealthChanged { hp, max } = self.health;
        format!("health {hp}/{max}, {} slain, {} left", self.slain, self.enemies.len())
    }
}

#[behavior]
impl Hud {
    fn on_health_changed(&mut self, health: HealthChanged) {
        self.health = health;
    }

    fn on_died(&mut self, _: Died) {
        self.slain += 1;
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (left, length) = (vec2(16.0, 24.0), vec2(256.0, 0.0));
        let fraction = self.health.hp as f32 / self.health.max as f32;
        canvas.line(left, left + length, 18.0, Color::hex(0x3a2233));
        canvas.line(left, left + length * fraction, 18.0, Color::hex(0xf0506a));
        canvas.text(vec2(288.0, 24.0), &self.status(), 20.0, Align::Left, Color::WHITE);
        let footer = match (self.health.hp, self.enemies.len()) {
            (0, _) => "You have died. R plays again.",
            (_, 0) => "The dungeon is cleared. R plays again.",
            _ => "Arrows walk, Space strikes, E uses.",
        };
        canvas.text(vec2(400.0, 580.0), footer, 18.0, Align::Center, Color::hex(0xb7c0d6));
    }
}
