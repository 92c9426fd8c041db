//! A method of an interface without a receiver
use actor_core::prelude::*;

#[actor_core::interface]
trait Usable {
    fn prompt() -> String;
}

#[component]
struct Axe;

fn main() {}

// The fix:
// -    fn prompt() -> String;
// +    fn prompt(&self) -> String;
