//! `RigidBody`: a kinematic character and projectile controller, which moves under forces and stops at colliders.
//!
//! | File | Job |
//! |---|---|
//! | `body`, `tick` | The component, and its hook |
//! | `sleep` | Skipping the ticks of a body at rest |
//! | `mover` | One tick of motion: integration, and move and slide |
//! | `ground` | Keeping a walking body on the ground |
//! | `depenetrate` | Getting a body out of what it overlaps |
//! | `one_way` | Dropping through one-way platforms, and being caught by fast ones |
//! | `floor` | Remembering a platform, to tell how it has moved |
//! | `obstacles` | The shape casts that all of those use |

mod body;
mod depenetrate;
mod floor;
mod ground;
mod mover;
mod obstacles;
mod one_way;
mod sleep;
mod tick;

pub use self::body::{Bumped, Gravity, RigidBody};
pub use self::obstacles::OneWay;
