//! `RigidBody`: a kinematic character and projectile controller, which moves under forces and stops at colliders.
//!
//! `mover` runs one tick of motion, `obstacles` makes its shape casts, and `floor` tracks moving platforms.

mod body;
mod floor;
mod mover;
mod obstacles;
mod tick;

pub use self::body::{Bumped, Gravity, RigidBody};
pub use self::obstacles::OneWay;
