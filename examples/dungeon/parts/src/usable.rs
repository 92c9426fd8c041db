//! The interface of doors, levers and the like.

use actor_core::{interface, prelude::*};

/// Something that a character can walk up to and use.
#[interface]
pub trait Usable {
    /// What using it would do, or `None` if it cannot be used now.
    fn prompt(&self) -> Option<&'static str>;

    /// Uses it on behalf of `user`.
    fn use_by(this: &mut Live<Self>, user: ActorId);
}
