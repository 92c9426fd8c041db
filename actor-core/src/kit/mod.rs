//! Stock components. They use only the public API, as a game's own would.

mod child_actor;
mod look;
mod shape;
mod text;

pub use self::child_actor::{ChildActor, OwnedBy};
pub use self::shape::Shape;
pub use self::text::Text;
