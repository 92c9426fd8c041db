//! The macros, with their manuals. The examples need this crate, so they cannot be in the macros' own.

#[doc = include_str!("actor.md")]
pub use actor_derive::Actor;
#[doc(hidden)]
pub use actor_derive::Component;
#[doc = include_str!("float_free.md")]
pub use actor_derive::FloatFree;
#[doc = include_str!("message.md")]
pub use actor_derive::Message;
#[doc = include_str!("resource.md")]
pub use actor_derive::Resource;
#[doc = include_str!("behavior.md")]
pub use actor_derive::behavior;
#[doc = include_str!("component.md")]
pub use actor_derive::component;

#[doc = include_str!("bundle.md")]
pub use actor_derive::Bundle;
#[doc = include_str!("level.md")]
pub use actor_derive::Level;
#[doc = include_str!("interface.md")]
pub use actor_derive::interface;
