//! A generic block has a bound that its struct lacks.
use actor_core::prelude::*;

#[component]
struct Spare<T>(T);

#[behavior]
impl<T: Default> Spare<T> {
    fn begin_play(&mut self) {
        self.0 = T::default();
    }
}

fn main() {}

// The fix:
// -struct Spare<T>(T);
// +struct Spare<T: Default>(T);
