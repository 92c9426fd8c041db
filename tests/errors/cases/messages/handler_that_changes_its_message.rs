//! An `on_…` hook that is meant to answer
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Damage(f32);

#[component]
struct Armor;

#[behavior]
impl Armor {
    fn on_damage(&self, damage: &mut Damage) {
        damage.0 *= 0.5;
    }
}

fn main() {}

// The fix:
// -    fn on_damage(&self, damage: &mut Damage) {
// +    fn answer_damage(&self, damage: &mut Damage) {
