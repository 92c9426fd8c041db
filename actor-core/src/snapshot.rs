//! Snapshots: in-memory copies of a game's state. `World::copy_from` does the copying.

use std::fmt;

use crate::error::Error;
use crate::game::Game;
use crate::world::World;

/// A copy of everything that a game's future depends on, taken between two steps.
///
/// It has the actors, deferred and destroyed ones too, with their order and their free slots; timers,
/// overlaps, tags and links; the clock, the random sequence, the input and the resources; and a level
/// that has been asked for. It leaves out only what has already happened: events and errors that no step
/// has handed over yet.
///
/// ```
/// # use actor_core::prelude::*;
/// let mut game = Game::new(Level::new("dice"))?;
/// let before = game.snapshot()?;
/// let roll = game.world_mut().random(0..1000);
///
/// game.restore(&before);
/// assert_eq!(game.world_mut().random(0..1000), roll);
/// # Ok::<(), Error>(())
/// ```
pub struct Snapshot(Box<World>);

impl Snapshot {
    /// The world as it was, to read.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Snapshot").field(&self.0).finish()
    }
}

/// Snapshots.
impl Game {
    /// Copies the game's state.
    ///
    /// # Errors
    /// If an actor, an attached component or a resource is not `Clone`. The error names its type. A
    /// generic one may need [`register!`](crate::register).
    pub fn snapshot(&self) -> Result<Snapshot, Error> {
        self.snapshot_reusing(Snapshot(Box::new(self.world().blank())))
    }

    /// As [`snapshot`](Self::snapshot), reusing the memory of a snapshot that is no longer needed.
    ///
    /// It copies only the actors that differ from those in `old`, and [`restore`](Self::restore) does likewise. An actor
    /// differs once it has been borrowed mutably, so a change made through `&`, as to a `Mutex` or an atomic, goes unnoticed.
    ///
    /// # Errors
    /// As [`snapshot`](Self::snapshot).
    pub fn snapshot_reusing(&self, mut old: Snapshot) -> Result<Snapshot, Error> {
        old.0.copy_from(self.world())?;
        Ok(old)
    }

    /// Goes back, or forward, to a snapshot of this game or another. The same inputs then give the same
    /// world and the same new handles as they did from there.
    ///
    /// No hook runs: the actors that it replaces are just dropped. A handle that was made after the
    /// snapshot means nothing now, and may come to name another actor.
    ///
    /// # Panics
    /// If a type's `Clone` does, and the game is then as it was; or if a `Drop` does, and it is then restored.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.note_outside_change();
        let mut staging = self.staging.take().unwrap_or_default();
        let restored = self.world.restore_from(&snapshot.0, &mut staging);
        restored.expect("what has been copied once can be again");
        self.world.input_mut().set_origin(crate::input::Origin::Snapshot);
        staging.clear();
        self.staging = Some(staging);
    }
}
