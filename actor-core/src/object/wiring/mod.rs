//! The wiring rules: what a component's `requires`, `after`, `excludes` and `unique` demand of its siblings.
//!
//! The rules are `const fn`s. The derive evaluates them while an actor compiles, and the world calls them at run time
//! for what the compiler cannot see: the fields of a generic actor, and attached components. Both therefore give the
//! same messages. A `const fn` cannot use iterators or allocate, hence the `while` loops and the fixed-size
//! [`WiringError`](error::WiringError).

pub(crate) mod checks;
pub(crate) mod error;
pub(crate) mod requires;
pub(crate) mod rules;
