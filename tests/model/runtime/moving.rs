//! A game that goes on in a new `Game` before and after every step.

use actor_core::prelude::*;

use crate::vocabulary::{Host, Millis, Simulation};

#[derive(Clone, Copy)]
pub enum Way {
    Snapshot,
    Save,
}

pub struct Moving(Game, Way);

fn empty() -> Game {
    Game::new(Level::new("elsewhere")).unwrap()
}

impl Moving {
    pub fn new(way: Way) -> Self {
        Self(super::new_game(), way)
    }

    fn relocate(&mut self) {
        let mut next = empty();
        match self.1 {
            Way::Snapshot => next.restore(&self.0.snapshot().unwrap()),
            Way::Save => next.load_from_str(&self.0.save_to_string().unwrap()).unwrap(),
        }
        assert_eq!(next.checksum().unwrap(), self.0.checksum().unwrap());
        // Emptied first, or dropping it would end its actors.
        std::mem::replace(&mut self.0, next).restore(&empty().snapshot().unwrap());
    }
}

impl Simulation for Moving {
    fn host(&mut self) -> &mut dyn Host {
        self.0.host()
    }

    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind> {
        self.relocate();
        let faults = self.0.advance(dt);
        self.relocate();
        faults
    }

    fn shut_down(self) {
        self.0.shut_down();
    }
}
