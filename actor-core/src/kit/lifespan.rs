//! `Lifespan`: destroys an actor after a delay, by means of a world timer.

use crate::{Disabled, Enabled, Live, Message, TimerId, behavior, component};

/// Destroys its actor some seconds after it was enabled, with no cost in between. Disabling it calls that off,
/// and enabling it again starts the count anew.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Puff { transform: Transform }
///
/// # let mut game = Game::new(Level::new("sky"))?;
/// let puff = game.world_mut().spawn(Puff::default().with(Lifespan::new(0.5)));
/// game.step(0.5)?;
/// assert!(!game.world().is_alive(puff));
/// # Ok::<(), Error>(())
/// ```
#[component]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Lifespan {
    seconds: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    timer: TimerId,
}

/// The timer's message, which the component sends to itself.
#[derive(Message, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct LifespanOver;

impl Lifespan {
    /// A life of this many seconds of world time.
    pub fn new(seconds: f32) -> Self {
        Self { seconds, timer: TimerId::default() }
    }
}

#[behavior]
impl Lifespan {
    fn on_enabled(this: &mut Live<'_, Self>, _: Enabled) {
        this.timer = this.world.after(this.seconds, this.component_id(), LifespanOver);
    }

    fn on_disabled(this: &mut Live<'_, Self>, _: Disabled) {
        this.world.cancel(this.timer);
    }

    fn on_over(this: &mut Live<'_, Self>, _: LifespanOver) {
        this.destroy();
    }
}
