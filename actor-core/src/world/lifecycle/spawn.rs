use std::fmt;

use glam::Vec2;

use super::attach::BoxedComponent;
use super::messages::ActorSpawned;
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, Handle};
use crate::math::transform::Transform;
use crate::object::cloning::cloner;
use crate::object::hook_param::request::PartRequest;
use crate::object::traits::{Actor, Component};
use crate::object::wiring::rules::Phase;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Store;

/// An actor that is not in a world yet, with what it is to have on joining one. The methods of
/// [`Spawnable`] make it.
#[must_use = "give it to `World::spawn` or `Level::actor`"]
pub struct Spawn<A> {
    pub(crate) actor: A,
    pub(crate) options: Option<Box<SpawnOptions>>,
}

#[derive(Default)]
pub(crate) struct SpawnOptions {
    pub tags: Vec<String>,
    pub parent: Option<ActorId>,
    pub components: Vec<BoxedComponent>,
}

impl SpawnOptions {
    fn try_clone(options: Option<&Self>) -> Result<Option<Box<Self>>, Error> {
        let Some(Self { tags, parent, components }) = options else { return Ok(None) };
        let components =
            components.iter().map(BoxedComponent::try_clone).collect::<Result<_, _>>()?;
        Ok(Some(Box::new(Self { tags: tags.clone(), parent: *parent, components })))
    }
}

impl<A> Spawn<A> {
    fn with_option(mut self, add: impl FnOnce(&mut SpawnOptions)) -> Self {
        add(self.options.get_or_insert_default());
        self
    }
}

impl<A: Actor> Spawn<A> {
    pub(crate) fn try_clone(&self) -> Result<Self, Error> {
        let actor = cloner(A::__CLONE)?(&self.actor);
        Ok(Self { actor, options: SpawnOptions::try_clone(self.options.as_deref())? })
    }
}

impl<A: fmt::Debug> fmt::Debug for Spawn<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spawn").field("actor", &self.actor).finish_non_exhaustive()
    }
}

/// What can join a world: any actor, alone or as a [`Spawn`].
///
/// Its methods hide an actor's own `&self` methods of the same names, so their list is closed.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Crate { transform: Transform }
///
/// # let mut game = Game::new(Level::new("dock"))?;
/// # let world = game.world_mut();
/// let below = world.spawn(Crate::default().at(vec2(50.0, 0.0)).tagged("cargo"));
/// let above = world.spawn(Crate::default().child_of(below).with(Collider::rect(8.0, 8.0)));
/// assert_eq!(world.world_transform(above).unwrap().position.x, 50.0);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an actor",
    label = "needs `#[derive(Actor)]` on its struct",
    note = "a component joins the world on an actor: as a field, or through `.with(..)` or `attach`"
)]
pub trait Spawnable: Sized + sealed::Sealed {
    /// The actor's type.
    type Actor: Actor;

    /// The actor as a [`Spawn`], which gives two branches of an `if` the same type.
    fn into_spawn(self) -> Spawn<Self::Actor>;

    /// Sets its position, which is relative to its parent if it has one.
    #[inline]
    fn at(self, position: Vec2) -> Spawn<Self::Actor> {
        let mut spawn = self.into_spawn();
        let mut requests = [PartRequest::of::<Transform>()];
        spawn.actor.__borrow_parts(&mut requests);
        if let Some(transform) = requests[0].take::<Transform>() {
            transform.position = position;
        }
        spawn
    }

    /// Adds a tag of its own.
    fn tagged(self, tag: &str) -> Spawn<Self::Actor> {
        self.into_spawn().with_option(|options| options.tags.push(tag.to_owned()))
    }

    /// Makes it a child. Under a destroyed parent it is destroyed too. If the parent has already
    /// left, it joins without one and the step reports that.
    fn child_of(self, parent: impl Into<ActorId>) -> Spawn<Self::Actor> {
        self.into_spawn().with_option(|options| options.parent = Some(parent.into()))
    }

    /// Attaches a component, which starts along with the declared ones. One that
    /// [`World::attach`] would refuse is dropped, and the step reports that.
    fn with<C: Component>(self, component: C) -> Spawn<Self::Actor> {
        self.into_spawn()
            .with_option(|options| options.components.push(BoxedComponent::new(component)))
    }
}

mod sealed {
    pub trait Sealed {}
    impl<A: super::Actor> Sealed for A {}
    impl<A> Sealed for super::Spawn<A> {}
}

#[diagnostic::do_not_recommend]
impl<A: Actor> Spawnable for A {
    type Actor = A;

    #[inline]
    fn into_spawn(self) -> Spawn<A> {
        Spawn { actor: self, options: None }
    }
}

#[diagnostic::do_not_recommend]
impl<A: Actor> Spawnable for Spawn<A> {
    type Actor = A;

    #[inline]
    fn into_spawn(self) -> Self {
        self
    }
}

/// In what capacity an actor joins.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SpawnMode {
    Plain,
    Deferred,
    GameMode,
}

/// Spawning.
impl World {
    /// Adds an actor and starts it, all before returning: `Created`, its `#[find]` fields,
    /// `Initialized`, its `begin_play` and then its components', `Enabled`. If this is during a
    /// frame, it first ticks in the next.
    ///
    /// So a field that is set through the handle comes too late for `begin_play`. Set it first, or use
    /// [`spawn_deferred`](Self::spawn_deferred).
    ///
    /// While a level is closing nothing spawns, and the handle never resolves.
    #[inline]
    pub fn spawn<S: Spawnable>(&mut self, actor: S) -> Handle<S::Actor> {
        let call = Call::new("spawn", <S::Actor as Actor>::__ACTOR.object.name);
        let id = self.nested(call, |world| {
            let row = world.insert_actor(actor.into_spawn(), SpawnMode::Plain)?;
            world.start(row);
            Some(world.store.id(row))
        });
        Handle::new(id.flatten().unwrap_or_default())
    }

    /// Adds an actor without starting it, so that it can be linked to others first. Its handle
    /// resolves, but it is in no enumeration and runs no hook until
    /// [`finish_spawning`](Self::finish_spawning).
    ///
    /// One that is unfinished at the end of the frame is dropped, and the step reports that.
    pub fn spawn_deferred<S: Spawnable>(&mut self, actor: S) -> Handle<S::Actor> {
        let call = Call::new("spawn", <S::Actor as Actor>::__ACTOR.object.name);
        let row = self.nested(call, |world| {
            world.insert_with(Store::push_deferred, actor.into_spawn(), SpawnMode::Deferred)
        });
        Handle::new(row.flatten().map(|row| self.store.id(row)).unwrap_or_default())
    }

    /// Starts a deferred actor, which takes its place in spawn order now. On any other actor this
    /// does nothing.
    pub fn finish_spawning(&mut self, id: impl Into<ActorId>) {
        let Some(row) = self.store.row_unless(id.into(), RowFlags::ENDING) else { return };
        if self.store.flags(row).intersects(RowFlags::DEFERRED) && self.accepts_actors() {
            self.nested(Call::new("spawn", self.store.layout(row).name()), |world| {
                world.store.set_flags(row, RowFlags::DEFERRED, false);
                let row = world.store.move_to_main(row);
                world.enter(row);
                world.schedule.note_finished(world.store.id(row));
                world.start_together(&[row]);
            });
        }
    }

    #[inline]
    fn accepts_actors(&self) -> bool {
        !self.levels.is_closing() && !self.destroy_queue.is_runaway()
    }

    /// Stores an actor that is not deferred, with its extras applied, and runs no hook.
    #[inline]
    pub(crate) fn insert_actor<A: Actor>(
        &mut self,
        spawn: Spawn<A>,
        spawn_mode: SpawnMode,
    ) -> Option<Row> {
        self.insert_with(Store::push, spawn, spawn_mode)
    }

    #[inline]
    fn insert_with<A: Actor>(
        &mut self,
        push: impl FnOnce(&mut Store, A) -> Result<u32, Error>,
        spawn: Spawn<A>,
        spawn_mode: SpawnMode,
    ) -> Option<Row> {
        if !self.accepts_actors() {
            return None;
        }
        if A::__ACTOR.phase == Phase::GameMode && spawn_mode != SpawnMode::GameMode {
            let name = A::__OBJECT.name;
            self.report_invalid_argument(format!(
                "`{name}` is a game mode: give it to the `mode` of a level to open"
            ));
            return None;
        }
        let pool =
            push(&mut self.store, spawn.actor).map_err(|error| self.errors.push(error)).ok()?;
        Some(self.init_row(pool, spawn.options, spawn_mode))
    }

    fn init_row(
        &mut self,
        pool: u32,
        options: Option<Box<SpawnOptions>>,
        spawn_mode: SpawnMode,
    ) -> Row {
        let mut flags = RowFlags::NEEDS_TICK_CHECKS;
        flags.set(RowFlags::DEFERRED, spawn_mode == SpawnMode::Deferred);
        flags.set(RowFlags::PERSISTENT, self.store.pools[pool as usize].layout.info.persistent);
        let row = self.store.add_row(pool, flags);
        if let Some(options) = options {
            self.apply_options(row, *options);
        }
        match spawn_mode {
            SpawnMode::Deferred => self.destroy_queue.expect_finish(self.store.id(row)),
            _ => self.enter(row),
        }
        row
    }

    fn apply_options(&mut self, row: Row, SpawnOptions { tags, parent, components }: SpawnOptions) {
        let id = self.store.id(row);
        tags.iter().for_each(|tag| self.add_tag(id, tag));
        for component in components {
            if let Err(error) = self.add_attachment(row, component) {
                self.errors.push(error);
            }
        }
        let Some(parent) = parent else { return };
        let Some(inherited) = self.store.row(parent).map(|parent| self.store.flags(parent)) else {
            let child = self.store.describe(row.part(ACTOR));
            let message = format!("{child} cannot be the child of {parent:?}, which is gone");
            return self.errors.push(Error::new(ErrorKind::Stale, message).about(id));
        };
        self.link(id, Some(parent));
        self.store.set_flags(row, RowFlags::INACTIVE, inherited.intersects(RowFlags::INACTIVE));
        if inherited.intersects(RowFlags::DYING) {
            self.destroy(id);
        }
    }

    /// Makes a stored actor known to the frame.
    #[inline]
    fn enter(&mut self, row: Row) {
        let layout = self.store.layout(row);
        let info = layout.info;
        if !layout.tick_lists.is_empty() {
            self.schedule.add(row);
        }
        self.observe_transforms(row);
        self.mark_dirty(row);
        if !crate::world::levels::transition::is_default_game_mode(info) {
            self.events
                .push(ActorSpawned { actor: self.store.id(row), type_name: info.object.name });
        }
    }
}
