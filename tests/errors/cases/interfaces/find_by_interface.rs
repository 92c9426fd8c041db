//! `#[find]` of whatever implements an interface
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn use_by(this: &mut Live<Self>, user: ActorId);
}

#[derive(Actor)]
struct Lever {
    transform: Transform,
    #[find]
    target: Option<actor_core::Implementor<dyn Usable>>,
}

fn main() {}

// The fix:
// -    #[find]
// -    target: Option<actor_core::Implementor<dyn Usable>>,
// +    #[find(tag = "gate")]
// +    target: Option<ActorId>,
