//! A block is for just one instance of a generic struct.
use actor_core::prelude::*;

#[component]
struct Counter<T>(T);

#[behavior]
impl Counter<u32> {
    fn tick(&mut self) {}
}

fn main() {}

// The fix:
// -impl Counter<u32> {
// +impl<T> Counter<T> {
