//! What a game keeps beside its saves, what it leaves out of them, and where something outside can serve it.

use std::any::TypeId;

use super::Game;
use crate::error::Error;
use crate::world::save::scenery::Scenery;

pub(super) type Service = Box<dyn FnMut(&mut Game) -> Result<(), Error> + Send + Sync>;

/// What calls the services.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "rollback"), allow(dead_code))]
pub(crate) enum Caller {
    Game,
    /// Peers share the world, so a service cannot load another.
    Session,
    /// As `Session`, between two frames of one `advance`.
    CatchingUp,
}

#[derive(Default)]
pub(crate) struct Persistence {
    /// The unsaved resources that are settings.
    pub settings: Vec<TypeId>,
    pub scenery: Option<Scenery>,
    pub is_lenient: bool,
    pub(super) services: Vec<Service>,
    /// It is set while one of the `services` is running.
    pub between_steps: Option<Caller>,
    /// The save that a service has loaded since the last step, for a replay to record.
    pub last_load: Option<String>,
}

impl Game {
    /// Whether a [`between_steps`](crate::GameBuilder::between_steps) function is being called in the middle of a session's
    /// `advance`, which will play another frame at once. A rollback does that.
    pub fn is_catching_up(&self) -> bool {
        self.persistence.between_steps == Some(Caller::CatchingUp)
    }

    /// Calls each service, and adds their errors to the outcome of the step before.
    pub(crate) fn run_between_steps(
        &mut self,
        outcome: Result<(), Error>,
        caller: Caller,
    ) -> Result<(), Error> {
        /// Puts the services back, even if one panics.
        struct Serving<'a>(&'a mut Game, Vec<Service>);

        impl Drop for Serving<'_> {
            fn drop(&mut self) {
                self.0.persistence.services = std::mem::take(&mut self.1);
                self.0.persistence.between_steps = None;
            }
        }

        if self.persistence.services.is_empty() {
            return outcome;
        }
        let services = std::mem::take(&mut self.persistence.services);
        self.persistence.between_steps = Some(caller);
        let Serving(game, services) = &mut Serving(self, services);
        let mut errors = outcome.err().map(Error::into_all).unwrap_or_default();
        for serve in services {
            errors.extend(serve(game).err().into_iter().flat_map(Error::into_all));
        }
        Error::combine(&mut errors)
    }
}
