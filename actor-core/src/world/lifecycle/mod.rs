//! The life of an object: spawning or attaching it, starting it, switching it on and off, and destroying it.
//!
//! `docs/lifecycle.md` specifies the behaviour.
//!
//! | File | Job |
//! |---|---|
//! | `spawnable`, `any_spawn` | An actor that is not in a world yet, with and without its static type |
//! | `spawn`, `attach` | Adding an actor to the world; adding a component to an actor, and removing it |
//! | `blocked_spawn`, `instigators` | Spawning where a collider may be in the way; who is to blame for an actor |
//! | `attachment_rules` | Checking the wiring rules for a component that is attached |
//! | `start` | The start stages, from `Created` to `Enabled` |
//! | `activation` | Enabling components and activating actors |
//! | `destroy` | Marking actors as destroyed, and removing them at the end of the frame |
//! | `end_later` | Putting off a `destroy` or a `detach` until the end of the frame |
//! | `watchers` | Telling other objects that an actor was removed |
//! | `messages`, `status` | The public types that report all of this |

// In the order in which rustdoc is to list their methods.
pub(super) mod spawn;

pub(super) mod destroy;
mod queries;

mod activation;
pub(crate) mod any_spawn;
mod attach;
pub(super) mod attachment_rules;
pub(crate) mod blocked_spawn;
pub(super) mod end_later;
pub(super) mod instigators;
pub(crate) mod messages;
pub(crate) mod spawnable;
pub(super) mod start;
pub(crate) mod status;
pub(super) mod watchers;
