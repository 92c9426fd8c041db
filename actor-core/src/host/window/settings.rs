//! [`WindowSettings`] and [`Cursor`]: what hooks can ask of the window.

use crate::{Resource, Sprite};

/// The state of the window, which hooks can change during play. While the world has this resource, the window opens as
/// it says and follows it. Give it to `GameBuilder::setting` to have it stored. It needs the feature `window`.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct WindowSettings {
    /// Whether it fills the screen. In a browser the player can leave that with Escape, which sets this to false.
    pub fullscreen: bool,
    /// Its width and height in logical pixels while it does not, in place of those that it would open with. A browser and
    /// Wayland ignore a change.
    pub size: Option<[u32; 2]>,
}

/// An event that sets how the pointer looks over the window. It needs the feature `window`.
///
/// ```
/// # use actor_core::{Cursor, prelude::*};
/// # let mut game = Game::new(Level::new("range"))?;
/// game.world_mut().emit(Cursor::Crosshair);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Cursor {
    /// The system's arrow.
    #[default]
    Arrow,
    /// A pointing hand.
    Hand,
    /// The bar for text.
    Text,
    /// A cross.
    Crosshair,
    /// Nothing.
    Hidden,
    /// A picture in units of the design field, which points with its anchor.
    Sprite(Box<Sprite>),
}

impl From<Sprite> for Cursor {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(Box::new(sprite))
    }
}
