//! A type that derives `FloatFree` holds floats inside another type.
use actor_core::prelude::*;

#[derive(FloatFree)]
enum Errand {
    Rest,
    Patrol(Vec<Vec2>),
}

fn main() {}

// The fix:
// -    Patrol(Vec<Vec2>),
// +    Patrol(Vec<FixedVec2>),
