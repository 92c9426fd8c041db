//! The parsing and code generation that several macros share.

pub mod connections;
pub mod errors;
pub mod facts;
pub mod finds;
mod impls;
pub mod options;
pub mod output;
pub mod scheduling;
pub mod subject;
pub mod syntax;
pub mod tags;
