//! An actor that could find only itself
use actor_core::prelude::*;

#[derive(Actor)]
struct Dancer { transform: Transform, #[find] partner: Handle<Dancer> }

#[derive(Level)]
struct Ball {
    dancer: Dancer,
}

fn main() {}

// The fix:
// -    dancer: Dancer,
// +    dancers: [Dancer; 2],
