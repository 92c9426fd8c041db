//! A component is a union.
use actor_core::prelude::*;

#[component]
union Bits {
    whole: u32,
}

fn main() {}

// The fix:
// -union Bits {
// +struct Bits {
