//! RON, the notation of every file, and the walk over a value that writes or hashes it. Nothing here
//! sees `World`.
//!
//! The `ron` crate's tree has no positions and drops the names of variants, and it reads a number as a
//! float. Laying a file over defaults needs all three, so the parser is ours.

pub(crate) mod compare;
pub(crate) mod decode;
pub(crate) mod digest;
pub(crate) mod document;
pub(crate) mod encode;
pub(crate) mod error;
pub(crate) mod fields;
pub(crate) mod file;
pub(crate) mod header;
pub(crate) mod keys;
mod literal;
mod parse;
pub(crate) mod print;
pub(crate) mod shorthand;

/// How deep brackets may nest.
const MAX_DEPTH: usize = 128;
