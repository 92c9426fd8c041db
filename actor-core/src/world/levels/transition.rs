//! Opening, closing and streaming levels.
//!
//! `open` and `quit` only record a request, and `change_level` carries it out at the end of the frame:
//!
//! 1. `close_level` removes every actor but the *survivors*, which are the persistent actors and their descendants, and
//!    records which level entry each survivor was spawned from. Quitting has no survivors, and stops here.
//! 2. `open_now` resets the level's clock, camera and pause, and stores the new actors, skipping the entries whose
//!    actor has survived. It starts them together, and then sends the survivors `LevelChanged`.
//!
//! A sublevel is only a list of actors that are started together and can later be destroyed together.

use std::collections::HashSet;
use std::sync::Arc;

use super::declared::{LevelActors, MAIN_LEVEL};
use super::default_game_mode::DefaultGameMode;
use super::level::Level;
use super::origins::Origin;
use super::state::{OnMissingPeer, Transition};
use crate::collections::sort::sort_by_key;
use crate::collections::type_map::TypeMap;
use crate::id::{ActorId, SublevelId};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::lifecycle::any_spawn::SpawnEntry;
use crate::world::lifecycle::messages::LevelChanged;
use crate::world::lifecycle::spawn::SpawnMode;
use crate::world::lifecycle::spawnable::Spawnable;
use crate::world::lifecycle::start::Stage;
use crate::world::lifecycle::status::EndReason;
use crate::world::lookup::find::FindMode;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;
use crate::world::tick::pause::Pause;
use crate::world::tick::phase::TickPhase;

/// Levels.
impl World {
    /// The open level's game mode.
    pub fn game_mode(&self) -> ActorId {
        self.levels.mode
    }

    /// The open level's name.
    pub fn level_name(&self) -> &str {
        &self.levels.name
    }

    /// Closes this level and opens another, at the end of the frame. Of several calls the last wins,
    /// and a call made while a level is closing is ignored.
    ///
    /// Resources and persistent actors stay. The new level is running, with time at zero and a
    /// fresh camera.
    pub fn open(&mut self, level: Level) {
        if !self.levels.is_closing() && !matches!(self.levels.next, Some(Transition::Quit)) {
            #[cfg(feature = "serde")]
            let _replaced = self.levels.prepare_reload(&level);
            self.levels.next = Some(Transition::Open(level));
        }
    }

    /// Opens the level that the game is built with.
    pub(crate) fn open_first_level(&mut self, level: Level) {
        #[cfg(feature = "serde")]
        self.levels.prepare_reload(&level);
        self.levels.on_missing_peer = OnMissingPeer::Abort;
        self.open_now(level);
        self.levels.on_missing_peer = OnMissingPeer::Continue;
    }

    /// Ends every actor with [`EndReason::Quit`] at the end of the frame, which is the game's last.
    pub fn quit(&mut self) {
        self.levels.next = Some(Transition::Quit);
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.levels.has_quit
    }

    /// Adds a level's actors to the open one, and starts them together before returning. A sublevel
    /// has no game mode: one that it names is dropped, and the step reports that.
    pub fn stream_in(&mut self, level: Level) -> SublevelId {
        if self.levels.is_closing() {
            return SublevelId::default();
        }
        let streamed = self.nested(Call::new("stream in", "Level"), |world| {
            #[cfg(feature = "serde")]
            world.add_archetypes(level.archetypes);
            let Level { name, mode, actors, .. } = level;
            world.levels.sublevels_made += 1;
            let id = SublevelId(world.levels.sublevels_made);
            let mut skipped = Vec::new();
            let mut ids = Vec::new();
            let mut rows =
                world.insert_level_actors(id, name.into(), actors, &mut ids, &mut skipped);
            #[cfg(feature = "serde")]
            world.resolve_links(&level.links, &ids, None, &rows);
            if let Some(mode) = mode {
                // `SpawnMode::Plain` refuses a game mode, and reports the error.
                rows.extend(mode.insert_actor(world, SpawnMode::Plain));
            }
            world.start_together(&rows);
            id
        });
        streamed.unwrap_or_default()
    }

    /// Destroys the actors that a sublevel declared, and their descendants. They end with
    /// [`EndReason::RemovedFromWorld`].
    pub fn stream_out(&mut self, sublevel: SublevelId) {
        let Some(declared) = self.levels.declared.remove(sublevel) else { return };
        for &(id, _) in declared.actors.iter() {
            self.mark_for_removal(id, RowFlags::DYING | RowFlags::STREAMED_OUT);
        }
    }

    /// Decides whether an actor, with its descendants, survives a level change. A game mode never
    /// does.
    pub fn set_persistent(&mut self, id: impl Into<ActorId>, persistent: bool) {
        if let Some(row) = self.store.row(id.into()) {
            self.store.set_flags(row, RowFlags::PERSISTENT, persistent);
        }
    }

    /// The actor's own `persistent` setting.
    pub fn is_persistent(&self, id: impl Into<ActorId>) -> bool {
        self.store
            .row(id.into())
            .is_some_and(|row| self.store.flags(row).intersects(RowFlags::PERSISTENT))
    }

    /// Carries out the transition that `open` or `quit` requested, if there is one. The request stays in place until
    /// the old level has closed, so calling this again resumes a close that a panic interrupted.
    pub(in crate::world) fn change_level(&mut self) {
        self.levels.declared.prune(&self.store);
        while !self.levels.has_quit
            && let Some(next) = &self.levels.next
        {
            let reason = match next {
                Transition::Open(_) => EndReason::LevelClosed,
                Transition::Quit => EndReason::Quit,
            };
            self.close_level(reason);
            let opening = self.levels.next.take_if(|next| matches!(next, Transition::Open(_)));
            if let Some(Transition::Open(level)) = opening {
                self.levels.on_missing_peer = OnMissingPeer::Continue;
                self.open_now(level);
                return;
            }
            // The request is to quit. If a hook made it while the level was closing for an `open`, the survivors are
            // still there, and a second iteration ends them.
            self.levels.has_quit = reason == EndReason::Quit;
        }
    }

    /// Removes every actor that does not survive: the controllers, then the ordinary actors, each in reverse spawn
    /// order, and the game mode last.
    ///
    /// The actors are marked one at a time, so that the end hooks of each still see alive those that are not yet removed.
    fn close_level(&mut self, reason: EndReason) {
        self.levels.closing = Some(reason);
        let survivors = if reason == EndReason::Quit { HashSet::new() } else { self.survivors() };
        let store = &self.store;
        let all_rows = store.in_spawn_order(store.rows_unless(RowFlags::VACANT, |_| true));
        let (surviving, mut ending): (Vec<Row>, Vec<Row>) =
            all_rows.into_iter().partition(|&row| survivors.contains(&store.id(row)));
        // The sort is stable, so each kind of actor stays in reverse spawn order.
        ending.reverse();
        sort_by_key(&mut ending, |&row| match store.layout(row).info.phase {
            TickPhase::Controllers => 0,
            TickPhase::Group(_) => 1,
            TickPhase::GameMode => 2,
        });

        // A survivor loses a parent that does not survive. That happens first, so that a hook which destroys the parent
        // does not destroy the survivor with it.
        for id in self.store.ids(surviving) {
            if self.parent(id).is_some_and(|parent| !survivors.contains(&parent)) {
                self.clear_parent(id);
            }
        }
        for row in ending {
            // An earlier hook may have made a survivor the child of this actor. Marking the actor first stops any more
            // from being added, since `set_parent` refuses a destroyed parent.
            self.store.set_flags(row, RowFlags::DYING, true);
            self.mark_dirty(row);
            let id = self.store.id(row);
            self.unparent_surviving_children(id, &survivors);
            self.remove_actor(id, row, reason);
        }
        // The hooks may have destroyed survivors, or detached their components.
        self.flush();
        self.record_origins();
        self.timers.expect_garbage();
    }

    fn unparent_surviving_children(&mut self, parent: ActorId, survivors: &HashSet<ActorId>) {
        let children = self.hierarchy.children(parent).filter(|child| survivors.contains(child));
        let rows = self.store.in_spawn_order(children.filter_map(|child| self.store.row(child)));
        for child in self.store.ids(rows) {
            // `clear_parent` runs hooks, which may have moved a later child elsewhere.
            if self.parent(child) == Some(parent) {
                self.clear_parent(child);
            }
        }
    }

    /// Empties the actor lists of the closed level and its sublevels, and records an origin for each actor in them that
    /// still exists.
    fn record_origins(&mut self) {
        let declared = std::mem::take(&mut self.levels.declared);
        for (_, LevelActors { level, actors }) in declared.iter() {
            for &(id, index_in_type) in actors.iter() {
                let Some(row) = self.store.row(id) else { continue };
                let type_id = self.store.layout(row).info.object.type_id;
                let origin = Origin { level: level.clone(), type_id, index_in_type };
                self.levels.origins.insert(id, origin);
            }
        }
    }

    /// The living persistent actors and their descendants. The game mode is never one of them.
    fn survivors(&self) -> HashSet<ActorId> {
        let store = &self.store;
        let mut survivors = HashSet::new();
        for row in store.rows_unless(RowFlags::ABSENT, |_| true) {
            if store.flags(row).intersects(RowFlags::PERSISTENT) {
                // The walk does not go below the game mode, or into a subtree that it has visited already. It also
                // leaves out an actor whose removal a panic has interrupted.
                let is_ending = |id| store.row_unless(id, RowFlags::ENDING).is_none();
                let visit = |id| id != self.levels.mode && !is_ending(id) && survivors.insert(id);
                self.hierarchy.walk(store.id(row), visit);
            }
        }
        survivors
    }

    /// Opens a level at once. The world must be empty but for the survivors of the previous level.
    fn open_now(&mut self, level: Level) {
        // Values of the game's own types are dropped only once the level has started, since a `Drop` may panic.
        let mut skipped = Vec::new();
        #[cfg(feature = "serde")]
        let _replaced = (self.levels.reload_info.take(), self.archetypes().clone());
        #[cfg(feature = "serde")]
        {
            self.add_archetypes(level.archetypes);
            self.levels.reload_info = self.levels.next_reload_info.take();
            if level.source.as_ref().is_some_and(|source| source.is_reloaded) {
                self.levels.on_missing_peer = OnMissingPeer::HoldBack;
            }
        }
        let Level { name, mode, actors, .. } = level;
        self.levels.closing = None;
        self.levels.name = name.into();
        self.clock.open_level();
        self.camera = self.camera.reset();
        self.discontinuities = self.discontinuities.next_scene();
        self.pause = Pause::default();
        self.refresher.reset();

        let survivors =
            self.store.in_spawn_order(self.store.rows_unless(RowFlags::ABSENT, |_| true));
        let objects = survivors.iter().flat_map(|&row| self.store.objects(row));
        self.levels.pending_level_changed = objects.map(|place| self.store.target(place)).collect();

        let mut ids = Vec::new();
        let mut rows = self.insert_level_actors(
            MAIN_LEVEL,
            self.levels.name.clone(),
            actors,
            &mut ids,
            &mut skipped,
        );
        let mode = mode.unwrap_or_else(|| Box::new(DefaultGameMode.into_spawn()));
        let mode_row = mode.insert_actor(self, SpawnMode::GameMode);
        self.levels.mode = mode_row.map(|row| self.store.id(row)).unwrap_or_default();
        rows.extend(mode_row);
        #[cfg(feature = "serde")]
        self.resolve_links(&level.links, &ids, Some(self.levels.mode), &rows);

        self.nested(Call::new("open", "Level"), |world| {
            // This is `start_together`, except that the survivors take part in the `Find` stage.
            for stage in Stage::ALL {
                for &row in &rows {
                    world.run_stage(row, stage);
                }
                if stage == Stage::Find {
                    world.refill_survivors();
                }
            }
            // If the previous level was stopped, the survivors are now running again, and begin play or get `Enabled`.
            world.sync_enabled_state(survivors.iter().copied());
            world.notify_survivors();
        });
    }

    /// Fills again those `#[find]` fields of the survivors that are unset, or that name an actor which is gone.
    pub(in crate::world) fn refill_survivors(&mut self) {
        let objects = self.levels.pending_level_changed.iter();
        let rows = objects.filter_map(|object| self.store.row(object.actor));
        for row in self.store.in_spawn_order(rows) {
            self.fill_all_finds(row, FindMode::UnsetOrStale);
        }
    }

    /// Sends `LevelChanged` to each surviving object. Each is dequeued first, so that a panic cannot repeat the
    /// message.
    pub(in crate::world) fn notify_survivors(&mut self) {
        while let Some(object) = self.levels.pending_level_changed.pop_front() {
            if let Some(place) = self.store.place(object)
                && self.is_alive(object.actor)
            {
                self.notify(place, LevelChanged {});
            }
        }
    }

    /// Stores the actors of a level or sublevel without starting them, and returns their rows. An entry goes to `skipped` if
    /// its actor has survived from an earlier opening of a level with the same name. `ids` gets the actor of each entry,
    /// whether new or surviving.
    fn insert_level_actors(
        &mut self,
        sublevel: SublevelId,
        level: Arc<str>,
        entries: Vec<SpawnEntry>,
        ids: &mut Vec<Option<ActorId>>,
        skipped: &mut Vec<SpawnEntry>,
    ) -> Vec<Row> {
        let mut count_by_type = TypeMap::<u32>::default();
        let mut rows = Vec::new();
        let mut actors = Vec::new();
        for entry in entries {
            let type_id = entry.actor.info().object.type_id;
            let count = count_by_type.entry(type_id).or_default();
            let index_in_type = *count;
            *count += 1;

            let origin = || Origin { level: level.clone(), type_id, index_in_type };
            if !self.levels.origins.is_empty()
                && let Some(survivor) = self.levels.origins.survivor(origin(), &self.store)
            {
                ids.push(Some(survivor));
                skipped.push(entry);
            } else if let Some(row) = entry.insert_actor(self, ids) {
                let id = self.store.id(row);
                ids.push(Some(id));
                rows.push(row);
                actors.push((id, index_in_type));
            } else {
                ids.push(None);
            }
        }
        self.levels.declared.insert(sublevel, LevelActors { level, actors: actors.into() });
        rows
    }
}
