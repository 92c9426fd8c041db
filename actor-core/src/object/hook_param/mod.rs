//! Supplies the parameters of a hook that takes `&mut self`.
//!
//! A hook such as `fn tick(&mut self, fuel: &mut Fuel, input: &Input)` needs several disjoint borrows from one actor.
//! `#[behavior]` wraps it in a function that works in two steps:
//!
//! 1. It passes a description of the parameters to a [`ParamSource`](fetch::ParamSource), which knows where the object is. That
//!    returns `self` and a [`Fetch`](fetch::Fetch).
//! 2. It takes each parameter from the `Fetch`, through its [`HookParam`](kinds::HookParam), and calls the hook.
//!
//! The wrapper is generic over the source, so the same code serves a lookup in the world and the inline tick loop.
//!
//! | File | Job |
//! |---|---|
//! | `kinds` | `HookParam`, and each kind of reference parameter |
//! | `rules` | Which forms of each kind compile |
//! | `fetch` | The traits of a source, and the source for any object in a world |
//! | `request` | Splitting an actor into disjoint borrows at run time |
//! | `projection` | Sources that do the same at compile time, for the inline tick loop |
//! | `bounds` | The types that a hook may take and return |
//! | `parts` | The tuples that `Live::parts` accepts |

pub(crate) mod bounds;
pub(crate) mod fetch;
pub(crate) mod kinds;
pub(crate) mod parts;
pub(crate) mod projection;
pub(crate) mod request;
pub(crate) mod rules;
