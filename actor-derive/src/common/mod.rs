//! What several macros need.

pub mod errors;
pub mod facts;
pub mod options;
pub mod output;
pub mod scheduling;
pub mod subject;
pub mod syntax;
