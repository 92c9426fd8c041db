//! Rollback multiplayer, built on GGRS.
//!
//! GGRS exchanges input with the peers, predicts what has not arrived, and decides when to save, load and simulate.
//! [`Session`] carries out those requests on a `Game`.

mod builder;
mod config;
mod history;
mod input_schema;
mod session;
mod socket;

pub use self::builder::SessionBuilder;
pub use self::session::Session;
