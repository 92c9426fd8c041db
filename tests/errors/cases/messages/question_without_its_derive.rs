//! A question that is not a message
use actor_core::prelude::*;

struct Damage(f32);

#[component]
struct Armor;

#[behavior]
impl Armor {
    fn answer_damage(&self, damage: &mut Damage) {
        damage.0 *= 0.5;
    }
}

fn main() {}

// The fix:
// +#[derive(Message, Clone)]
//  struct Damage(f32);
