//! [`Pauser`]: pausing by input, so that a menu outside the world can do it.

use serde::{Deserialize, Serialize};

use crate::{Disabled, Live, behavior, component};

/// As many as a session can have.
const PLAYERS: usize = 32;

/// Pauses the world while any player holds an action. A [menu outside the world](crate::manual::ui#pausing-from-outside)
/// holds one for as long as it is open.
///
/// Since that is input, replays record it and sessions carry it. The pause ends when its player leaves the session, when
/// a save that was made during it is loaded, and when this component is disabled or ends.
#[component(tick_when_paused)]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Pauser {
    action: String,
    #[serde(default)]
    is_pausing: bool,
}

impl Pauser {
    /// One that watches this action, of the first 32 players.
    pub fn new(action: impl Into<String>) -> Self {
        Self { action: action.into(), is_pausing: false }
    }

    /// Only a change reaches the world, so other code can pause it too.
    fn set_pausing(this: &mut Live<'_, Self>, is_pausing: bool) {
        if std::mem::replace(&mut this.is_pausing, is_pausing) != is_pausing {
            this.world.set_paused(is_pausing);
        }
    }
}

#[behavior]
impl Pauser {
    fn tick(this: &mut Live<'_, Self>) {
        let input = this.world.input();
        let is_held = (0..PLAYERS).any(|number| input.player(number).held(&this.action));
        Self::set_pausing(this, is_held);
    }

    fn on_disabled(this: &mut Live<'_, Self>, _: Disabled) {
        Self::set_pausing(this, false);
    }
}
