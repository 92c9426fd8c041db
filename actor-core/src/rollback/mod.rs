//! Multiplayer with rollback. GGRS decides what to save, load and simulate; this does it to a `Game`.

mod builder;
mod config;
mod history;
mod input_schema;
mod session;
mod socket;

pub use self::builder::SessionBuilder;
pub use self::session::Session;
