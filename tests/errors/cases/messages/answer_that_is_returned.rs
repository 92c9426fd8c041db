//! An `answer_…` hook that returns its answer
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Damage(f32);

#[component]
struct Armor;

#[behavior]
impl Armor {
    fn answer_damage(&self, damage: &mut Damage) -> f32 {
        damage.0 * 0.5
    }
}

fn main() {}

// The fix:
// -    fn answer_damage(&self, damage: &mut Damage) -> f32 {
// -        damage.0 * 0.5
// +    fn answer_damage(&self, damage: &mut Damage) {
// +        damage.0 *= 0.5;
