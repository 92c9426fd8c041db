//! An `answer_…` hook that takes its question by value
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Damage(f32);

#[component]
struct Armor;

#[behavior]
impl Armor {
    fn answer_damage(&self, _damage: Damage) {}
}

fn main() {}

// The fix:
// -    fn answer_damage(&self, _damage: Damage) {}
// +    fn answer_damage(&self, _damage: &mut Damage) {}
