//! `this` is passed where an id is expected.
use actor_core::prelude::*;

#[derive(Actor, Clone, Default)]
struct Turret {
    transform: Transform,
}

fn split(this: &mut Live<Turret>) {
    let _child = Turret::default().child_of(this);
}

fn main() {}

// The fix:
// -    let _child = Turret::default().child_of(this);
// +    let _child = Turret::default().child_of(this.id());
