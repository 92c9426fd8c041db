//! `publishes` with a type that is not a message
use actor_core::prelude::*;

struct HealthChanged(f32);

#[component(publishes(HealthChanged))]
struct Health;

fn main() {}

// The fix:
// +#[derive(Message, Clone)]
//  struct HealthChanged(f32);
