//! The parsing and code generation that several macros share.

pub mod errors;
pub mod facts;
mod impls;
pub mod options;
pub mod output;
pub mod scheduling;
pub mod subject;
pub mod syntax;
