//! A field's type has no float, but does not derive `FloatFree`.
use actor_core::prelude::*;

struct Rank(u8);

#[component(float_free)]
struct Officer {
    rank: Rank,
}

fn main() {}

// The fix:
// +#[derive(FloatFree)]
//  struct Rank(u8);
