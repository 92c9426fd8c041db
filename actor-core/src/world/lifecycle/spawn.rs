//! Spawning: storing a new actor, applying its spawn options and registering it with the rest of the world.

use std::any::TypeId;

use super::messages::ActorSpawned;
use super::spawnable::{Spawn, SpawnOptions, Spawnable};
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, Handle};
use crate::object::traits::Actor;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::levels::default_game_mode::is_default_game_mode;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;
use crate::world::tick::phase::TickPhase;

/// How an actor is being added to the world.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SpawnMode {
    /// An ordinary actor or a controller, which is registered at once.
    Plain,
    /// An actor that is stored now, but is not registered until `finish_spawning`.
    Deferred,
    /// The game mode of a level that is opening. A game mode is refused in any other mode.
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
        let spawn = actor.into_spawn();
        if spawn.options.is_none()
            && let Some(pool) = self.pool_for_quick_spawn(TypeId::of::<S::Actor>())
        {
            self.store.push_onto(pool, spawn.actor);
            return Handle::new(self.finish_quick_spawn(pool));
        }
        let call = Call::new("spawn", <S::Actor as Actor>::__ACTOR.object.name);
        let id = self.nested(call, |world| {
            let row = world.insert_actor(spawn, SpawnMode::Plain)?;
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
                world.register_actor(row);
                world.schedule.on_deferred_finished(world.store.id(row));
                world.tags.on_deferred_finished(row, &world.store);
                world.wake_waiting(world.store.id(row));
                world.start_together(&[row]);
            });
        }
    }

    /// Spawning is refused while a level closes, and for the rest of a flush that has hit its limit.
    #[inline]
    pub(super) fn accepts_actors(&self) -> bool {
        !self.levels.is_closing() && !self.flush_queue.is_runaway()
    }

    /// Returns the pool of an actor type if spawning one now would run no hook and raise no error, so that its row can be
    /// made in its final state at once.
    #[inline]
    fn pool_for_quick_spawn(&self, actor: TypeId) -> Option<u32> {
        let pool = self.store.pool_of_type(actor)?;
        let is_quick = self.store.pool_at(pool).layout.quick_spawn_flags.is_some()
            && self.accepts_actors()
            && self.call_stack.has_room()
            && !self.pause.is_stopped();
        is_quick.then_some(pool)
    }

    /// Completes the row of an actor that has been pushed onto a pool from `pool_for_quick_spawn`.
    fn finish_quick_spawn(&mut self, pool: u32) -> ActorId {
        let layout = &*self.store.pool_at(pool).layout;
        let (type_name, ticks) = (layout.name(), !layout.tick_lists.is_empty());
        let (actor, row) = self.store.add_row(pool, layout.quick_spawn_flags.unwrap_or_default());
        if ticks {
            self.schedule.add(row);
        }
        self.mark_dirty(row);
        self.note_arrival(row);
        self.events.push(ActorSpawned { actor, type_name });
        actor
    }

    /// Stores and registers an actor that is not deferred. This runs no hook, so the caller must start the actor.
    /// Returns `None` if the actor is refused.
    #[inline]
    pub(in crate::world) fn insert_actor<A: Actor>(
        &mut self,
        spawn: Spawn<A>,
        spawn_mode: SpawnMode,
    ) -> Option<Row> {
        self.insert_with(Store::push, spawn, spawn_mode)
    }

    /// `push` chooses between the main pool and the deferred one. It is a parameter so that the code for a deferred
    /// pool is compiled only for the types that are ever deferred.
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
        if A::__ACTOR.phase == TickPhase::GameMode && spawn_mode != SpawnMode::GameMode {
            let name = A::__OBJECT.name;
            self.report_invalid_argument(format!(
                "`{name}` is a game mode: give it to the `mode` of a level to open"
            ));
            return None;
        }
        match push(&mut self.store, spawn.actor) {
            Ok(pool) => Some(self.init_row(pool, spawn.options, spawn_mode)),
            Err(error) => {
                self.errors.push(error);
                None
            }
        }
    }

    /// Completes the row of the actor that was just pushed onto `pool`. This is not generic, so it is compiled only
    /// once.
    fn init_row(
        &mut self,
        pool: u32,
        options: Option<Box<SpawnOptions>>,
        spawn_mode: SpawnMode,
    ) -> Row {
        let mut flags = RowFlags::NEEDS_TICK_CHECKS;
        flags.set(RowFlags::DEFERRED, spawn_mode == SpawnMode::Deferred);
        flags.set(RowFlags::PERSISTENT, self.store.pool_at(pool).layout.info.persistent);
        let (_, row) = self.store.add_row(pool, flags);
        if let Some(mut options) = options {
            self.apply_options(row, &mut options);
            options.recycle();
        }
        match spawn_mode {
            SpawnMode::Deferred => self.flush_queue.push_deferred(self.store.id(row)),
            SpawnMode::Plain | SpawnMode::GameMode => self.register_actor(row),
        }
        row
    }

    /// Gives a new actor its instigator, tags, extra components and parent. A child inherits being inactive or destroyed.
    fn apply_options(&mut self, row: Row, options: &mut SpawnOptions) {
        let SpawnOptions { tags, parent, components, instigator } = options;
        let id = self.store.id(row);
        if let Some(instigator) = *instigator {
            self.instigators.record(id, instigator);
        }
        for tag in tags {
            self.add_tag(id, tag);
        }
        for component in components.drain(..) {
            if let Err(error) = self.add_attachment(row, component) {
                self.errors.push(error);
            }
        }
        let Some(parent) = *parent else { return };
        let Some(parent_flags) = self.store.row(parent).map(|parent| self.store.flags(parent))
        else {
            let child = self.store.describe(row.part(ACTOR));
            let message = format!("{child} cannot be the child of {parent:?}, which is gone");
            self.errors.push(Error::new(ErrorKind::Stale, message).with_actor(id));
            return;
        };
        self.link(id, Some(parent));
        self.store.set_flags(row, RowFlags::INACTIVE, parent_flags.intersects(RowFlags::INACTIVE));
        if parent_flags.intersects(RowFlags::DYING) {
            self.destroy(id);
        }
    }

    /// Adds a stored actor to the schedule, the transform observers and the dirty set, and emits `ActorSpawned`.
    #[inline]
    fn register_actor(&mut self, row: Row) {
        let layout = self.store.layout(row);
        let info = layout.info;
        if !layout.tick_lists.is_empty() {
            self.schedule.add(row);
        }
        self.observe_transforms(row);
        self.note_arrival(row);
        self.mark_dirty(row);
        if !is_default_game_mode(info) {
            let actor = self.store.id(row);
            self.events.push(ActorSpawned { actor, type_name: info.object.name });
        }
    }
}
