//! A method of an interface that returns `Self`
use actor_core::prelude::*;

#[actor_core::interface]
trait Splits {
    fn half(&self) -> Self;
}

#[component]
struct Axe;

fn main() {}

// The fix:
// -    fn half(&self) -> Self;
// +    fn half(&self) -> Self where Self: Sized;
