//! `ask` on an `Outbox`, whose calls come after the hook and so have no result; likewise `try_spawn`
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Damage(f32);

#[derive(Actor)]
struct Hero {
    transform: Transform,
    hp: f32,
}

#[behavior]
impl Hero {
    fn on_damage(&mut self, damage: Damage, out: &mut actor_core::Outbox) {
        self.hp -= out.ask(out.id(), damage).0;
    }
}

fn main() {}

// The fix:
// -    fn on_damage(&mut self, damage: Damage, out: &mut actor_core::Outbox) {
// -        self.hp -= out.ask(out.id(), damage).0;
// +    fn on_damage(this: &mut Live<Self>, damage: Damage) {
// +        this.hp -= this.world.ask(this.id(), damage).0;
