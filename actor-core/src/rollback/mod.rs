//! Multiplayer with rollback. GGRS decides what to save, load and simulate; this does it to a `Game`.

mod builder;
mod controls;
mod history;
mod session;
mod socket;

pub use self::builder::SessionBuilder;
pub use self::session::Session;

/// The types that GGRS works with. It holds no state, since [`history::History`] does.
enum Config {}

impl ggrs::Config for Config {
    type Input = controls::Sample;
    type InputPredictor = controls::Steady;
    type State = ();
    type Address = std::net::SocketAddr;
}

fn refusal(cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::new(
        crate::ErrorKind::InvalidArgument,
        format!("cannot set up the session: {cause}"),
    )
}
