//! A component has a lifetime.
use actor_core::prelude::*;

#[component]
struct Label<'a> {
    text: &'a str,
}

fn main() {}

// The fix:
// -struct Label<'a> {
// -    text: &'a str,
// +struct Label {
// +    text: String,
