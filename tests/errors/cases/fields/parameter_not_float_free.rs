//! A `float_free` component has a parameter that could be a float.
use actor_core::prelude::*;

#[component(float_free)]
struct Stockpile<T> {
    goods: T,
}

fn main() {}

// The fix:
// -struct Stockpile<T> {
// +struct Stockpile<T: FloatFree> {
