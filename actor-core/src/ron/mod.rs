//! RON, the notation of every file. Nothing here depends on `World`.
//!
//! To read, `parse` turns text into a [`document`], and [`decode`] deserialises its nodes. To write, [`encode`]
//! serialises a value into a sink, which is either the printer in [`print`](mod@print) or the hasher in [`digest`].
//!
//! The parser is our own because layering a file over defaults needs source positions, the names of variants and exact
//! numbers. The `ron` crate's tree drops the first two, and reads a number as a float.

pub(crate) mod added;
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
pub(crate) mod lenient;
mod literal;
mod order;
pub(crate) mod parse;
pub(crate) mod print;
pub(crate) mod shorthand;

/// How deep brackets may nest.
const MAX_DEPTH: usize = 128;
