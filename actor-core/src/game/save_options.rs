//! The builder's options for saves and settings.

use std::any::TypeId;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Game;
use super::builder::GameBuilder;
use crate::error::Error;
use crate::object::traits::Resource;
use crate::world::levels::level::Level;
use crate::world::save::scenery::Scenery;

/// Saves and settings. These need the feature `serde`.
impl GameBuilder {
    /// Adds a resource that belongs to the program and not to one game of it, such as a table of prices. It is in no save
    /// or checksum, and a load or a restore leaves it alone. If it has serde's traits, a replay records any change to it from outside.
    pub fn unsaved_resource<R: Resource>(mut self, resource: R) -> Self {
        self.resources.push(Box::new(|world| world.leave_resource_out_of_saves(TypeId::of::<R>())));
        self.resource(resource)
    }

    /// Adds an [unsaved resource](Self::unsaved_resource) that holds the player's choices, such as
    /// [`Bindings`](crate::Bindings). The value given is the default, and
    /// [`Game::load_settings_from_str`] replaces it.
    pub fn setting<R: Resource + Serialize + DeserializeOwned>(mut self, default: R) -> Self {
        self.persistence.settings.push(TypeId::of::<R>());
        self.unsaved_resource(default)
    }

    /// Leaves the actors that have `tag` out of saves. On loading, they come from today's level, which `level` makes
    /// from its name, and begin play afresh. A handle to one stays valid as long as the level still has that actor.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
    /// #[actor(tags("scenery"))]
    /// struct Wall { transform: Transform }
    ///
    /// fn build(walls: usize) -> Result<Game, Error> {
    ///     let maze = move |name: &str| Ok(Level::new(name).actors((0..walls).map(|_| Wall::default())));
    ///     Game::builder().scenery("scenery", maze).build(maze("maze")?)
    /// }
    ///
    /// let save = build(3)?.save_to_string()?;
    /// let mut patched = build(2)?;
    /// patched.load_from_str(&save)?;
    /// assert_eq!(patched.world().iter::<Wall>().count(), 2);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scenery(
        mut self,
        tag: &str,
        level: impl Fn(&str) -> Result<Level, Error> + Send + Sync + 'static,
    ) -> Self {
        self.persistence.scenery = Some(Scenery { tag: tag.to_owned(), level: Box::new(level) });
        self
    }

    /// Whether to open a save whose structs have gained or lost fields since. A field that is gone is dropped. A new one
    /// gets the value that its actor, component or resource has by `Default`, or else zero, empty or its first variant.
    /// Each is logged. By default such a save is refused, unless serde's attributes allow for the change.
    pub fn lenient_saves(mut self, is_lenient: bool) -> Self {
        self.persistence.is_lenient = is_lenient;
        self
    }

    /// Has `serve` called before the first level starts, and at the end of each [`Game::step`] or `Session::advance`, to do for
    /// the game what no hook can. A replay records the saves that it loads and its changes to unsaved resources, and does not call it when
    /// it is played back. In a session a load is refused, and it is also called after each frame that a rollback
    /// [plays again](Game::is_catching_up).
    pub fn between_steps(
        mut self,
        serve: impl FnMut(&mut Game) -> Result<(), Error> + Send + Sync + 'static,
    ) -> Self {
        self.persistence.services.push(Box::new(serve));
        self
    }
}
