//! The rules between sibling components.
//!
//! These are `const fn`s: the derive runs them while an actor compiles, and the world runs them on
//! what the compiler cannot see. That is why both say the same words.

pub(crate) mod checks;
pub(crate) mod error;
pub(crate) mod rules;
