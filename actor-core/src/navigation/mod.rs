//! Finding a way over a grid, and following it. Like the kit, this uses only the public API.

mod navigator;
mod pathfinder;
mod smoothing;

pub use self::navigator::{Arrived, Navigator};
pub use self::pathfinder::{Moves, Pathfinder};
