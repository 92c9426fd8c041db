//! Two answers to one question
use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Damage(f32);

#[component]
struct Armor;

#[behavior]
impl Armor {
    fn answer_blow(&self, damage: &mut Damage) { damage.0 *= 0.5 }
    fn answer_arrow(&self, damage: &mut Damage) { damage.0 -= 1.0 }
}

fn main() {}

// The fix:
// -    fn answer_arrow(&self, damage: &mut Damage) { damage.0 -= 1.0 }
