//! An `answer_…` hook that takes a sibling before its question
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Damage(f32);

#[component]
struct Energy(f32);

#[component(requires(Energy))]
struct Shield;

#[behavior]
impl Shield {
    fn answer_damage(&self, energy: &mut Energy, damage: &mut Damage) {
        energy.0 -= std::mem::take(&mut damage.0);
    }
}

fn main() {}

// The fix:
// -    fn answer_damage(&self, energy: &mut Energy, damage: &mut Damage) {
// +    fn answer_damage(&self, damage: &mut Damage, energy: &mut Energy) {
