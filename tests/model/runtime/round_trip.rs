//! A game that is copied into a new `Game` before and after every step. Any state that a snapshot or a save omits shows
//! up as a difference in the trace.

use actor_core::prelude::*;

use crate::interface::{Host, Millis, Simulation};

#[derive(Clone, Copy)]
pub enum CopyMethod {
    /// The game is left alone.
    None,
    Snapshot,
    Save,
}

pub struct RoundTripGame {
    game: Game,
    method: CopyMethod,
}

fn empty() -> Game {
    Game::new(Level::new("elsewhere")).unwrap()
}

impl RoundTripGame {
    pub fn new(method: CopyMethod) -> Self {
        Self { game: super::new_game(), method }
    }

    fn replace_with_copy(&mut self) {
        let mut next = empty();
        match self.method {
            CopyMethod::None => return,
            CopyMethod::Snapshot => next.restore(&self.game.snapshot().unwrap()),
            CopyMethod::Save => next.load_from_str(&self.game.save_to_string().unwrap()).unwrap(),
        }
        assert_eq!(next.checksum().unwrap(), self.game.checksum().unwrap());
        // Restore an empty world into the old game, because dropping it with its actors would run their ending hooks.
        let mut old = std::mem::replace(&mut self.game, next);
        old.restore(&empty().snapshot().unwrap());
    }
}

impl Simulation for RoundTripGame {
    fn host(&mut self) -> &mut dyn Host {
        self.game.host()
    }

    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind> {
        self.replace_with_copy();
        let errors = self.game.advance(dt);
        self.replace_with_copy();
        errors
    }

    fn traced_checksum(&self) -> Option<u64> {
        Some(self.game.checksum().unwrap())
    }

    fn shut_down(self) {
        self.game.shut_down();
    }
}
