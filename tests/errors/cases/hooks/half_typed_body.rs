//! A body is half typed. The other hooks, and the rest of the program, are still checked as usual.
use actor_core::prelude::*;

#[component]
struct Fuse(f32);

#[behavior]
impl Fuse {
    fn begin_play(&mut self) {}

    fn tick(this: &mut Live<Self>) {
        this.0 -= ;
    }
}

fn light(fuse: &mut Fuse) {
    fuse.begin_play();
}

fn main() {}

// The fix:
// -        this.0 -= ;
// +        this.0 -= 0.1;
