//! The wiring rules: what a component's `requires`, `after`, `excludes` and `unique` demand of its siblings.
//!
//! The rules are `const fn`s. The derive evaluates them while an actor compiles, and the world calls them at run time
//! for what the compiler cannot see: the fields of a generic actor, and attached components. Both therefore give the
//! same messages. A `const fn` cannot use iterators or allocate, hence the `while` loops and the fixed-size
//! [`WiringError`](error::WiringError).
//!
//! | File | Job |
//! |---|---|
//! | `members` | An actor's components as one list, and which of them a component gets as a sibling |
//! | `rules` | The rules over that list, and their wording |
//! | `listening`, `peers` | The rules for `#[listen]` and `subscribe`; for the `#[find]` fields in a level |
//! | `compile_time`, `checks` | The entry points for the derives, and for the world |
//! | `binding` | The siblings that each field gets, for its layout and for the inline tick loop |

pub(crate) mod binding;
pub(crate) mod checks;
pub(crate) mod compile_time;
pub(crate) mod error;
pub(crate) mod listening;
pub(crate) mod members;
pub(crate) mod peers;
pub(crate) mod requires;
pub(crate) mod rules;
