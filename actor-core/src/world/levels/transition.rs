//! Opening, closing and streaming levels.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::default_game_mode::DefaultGameMode;
use super::level::Level;
use super::state::{LevelActors, MAIN_LEVEL, Origin, Transition};
use crate::collections::type_map::TypeMap;
use crate::draw::camera::Camera;
use crate::id::{ActorId, SublevelId};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::lifecycle::any_spawn::SpawnEntry;
use crate::world::lifecycle::messages::LevelChanged;
use crate::world::lifecycle::spawn::SpawnMode;
use crate::world::lifecycle::spawnable::Spawnable;
use crate::world::lifecycle::start::Stage;
use crate::world::lifecycle::status::EndReason;
use crate::world::lookup::find::Fill;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::slots::Row;
use crate::world::tick::pause::Pause;
use crate::world::tick::phase::Phase;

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
            self.levels.next = Some(Transition::Open(level));
        }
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
            let mut rows = world.insert_level_actors(id, name.into(), actors);
            rows.extend(mode.and_then(|mode| mode.insert_actor(world, SpawnMode::Plain)));
            world.start_together(&rows);
            id
        });
        streamed.unwrap_or_default()
    }

    /// Destroys the actors that a sublevel declared, and their descendants. They end with
    /// [`EndReason::RemovedFromWorld`].
    pub fn stream_out(&mut self, sublevel: SublevelId) {
        for (id, _) in self.levels.declared.remove(&sublevel).into_iter().flat_map(|r| r.actors) {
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

    /// Does what `open` or `quit` asked for, or what a panic left of it.
    pub(in crate::world) fn change_level(&mut self) {
        while let (Some(next), false) = (&self.levels.next, self.levels.has_quit) {
            let reason = match next {
                Transition::Open(_) => EndReason::LevelClosed,
                Transition::Quit => EndReason::Quit,
            };
            self.close_level(reason);
            match self.levels.next.take_if(|next| matches!(next, Transition::Open(_))) {
                Some(Transition::Open(level)) => return self.open_now(level),
                // A `quit` from a closing hook takes another round, for the survivors.
                _ => self.levels.has_quit = reason == EndReason::Quit,
            }
        }
    }

    fn close_level(&mut self, reason: EndReason) {
        self.levels.closing = Some(reason);
        let survivors = if reason == EndReason::Quit { BTreeSet::new() } else { self.survivors() };
        let store = &self.store;
        let (kept, mut ending): (Vec<Row>, Vec<Row>) = (store
            .in_spawn_order(store.rows(RowFlags::GONE, |_| true)))
        .into_iter()
        .partition(|&row| survivors.contains(&store.id(row)));
        ending.reverse();
        ending.sort_by_key(|&row| match store.layout(row).info.phase {
            Phase::Controllers => 0,
            Phase::Group(_) => 1,
            Phase::GameMode => 2,
        });

        for id in self.store.ids(kept) {
            if self.parent(id).is_some_and(|parent| !survivors.contains(&parent)) {
                self.clear_parent(id);
            }
        }
        for row in ending {
            // A hook may have put a survivor under it since. Marked, it can be given no more.
            self.store.set_flags(row, RowFlags::DYING, true);
            self.mark_dirty(row);
            let id = self.store.id(row);
            let adopted = self.hierarchy.children(id).filter(|child| survivors.contains(child));
            let adopted = self.store.in_spawn_order(adopted.filter_map(|id| self.store.row(id)));
            for child in self.store.ids(adopted) {
                if self.parent(child) == Some(id) {
                    self.clear_parent(child);
                }
            }
            self.remove_actor(id, row, reason);
        }
        self.flush();

        for LevelActors { level, actors } in std::mem::take(&mut self.levels.declared).into_values()
        {
            for (id, index_in_type) in actors {
                let Some(row) = self.store.row(id) else { continue };
                let type_id = self.store.layout(row).info.object.type_id;
                self.levels.origins.get_or_insert_with(id, || Origin {
                    level: level.clone(),
                    type_id,
                    index_in_type,
                });
            }
        }
    }

    fn survivors(&self) -> BTreeSet<ActorId> {
        let store = &self.store;
        let mut survivors = BTreeSet::new();
        for row in store.rows(RowFlags::ABSENT, |_| true) {
            if store.flags(row).intersects(RowFlags::PERSISTENT) {
                let survives = |id| id != self.levels.mode && survivors.insert(id);
                self.hierarchy.walk(store.id(row), &mut Vec::new(), survives);
            }
        }
        survivors
    }

    /// Opens a level in a world that holds nothing but survivors.
    pub(crate) fn open_now(&mut self, level: Level) {
        #[cfg(feature = "serde")]
        {
            self.levels.reload_info =
                crate::world::levels::reload::ReloadInfo::of(&level).map(Arc::new);
            self.add_archetypes(level.archetypes);
        }
        let Level { name, mode, actors, .. } = level;
        self.levels.closing = None;
        self.levels.name = name.into();
        self.clock.open_level();
        self.camera = Camera::new(self.camera.design_size());
        self.pause = Pause::default();

        let survivors = self.store.in_spawn_order(self.store.rows(RowFlags::ABSENT, |_| true));
        self.levels.pending_level_changed = survivors
            .iter()
            .flat_map(|&row| self.store.objects(row))
            .map(|place| self.store.target(place))
            .collect();
        let mut rows = self.insert_level_actors(MAIN_LEVEL, self.levels.name.clone(), actors);
        let mode = mode.unwrap_or_else(|| Box::new(DefaultGameMode.into_spawn()));
        let mode = mode.insert_actor(self, SpawnMode::GameMode);
        self.levels.mode = mode.map(|row| self.store.id(row)).unwrap_or_default();
        rows.extend(mode);

        self.nested(Call::new("open", "Level"), |world| {
            for stage in Stage::ALL {
                rows.iter().for_each(|&row| world.run_stage(row, stage));
                if stage == Stage::Find {
                    world.refill_survivors();
                }
            }
            // The last level may have been stopped.
            world.reconcile(survivors.iter().copied());
            world.notify_survivors();
        });
    }

    pub(in crate::world) fn refill_survivors(&mut self) {
        let pending_level_changed = self
            .levels
            .pending_level_changed
            .iter()
            .filter_map(|object| self.store.row(object.actor));
        for row in self.store.in_spawn_order(pending_level_changed) {
            self.fill_finds(row, Fill::UnsetOrStale);
        }
    }

    pub(in crate::world) fn notify_survivors(&mut self) {
        while let Some(object) = self.levels.pending_level_changed.pop_front() {
            if let Some(place) = self.store.place(object).filter(|_| self.is_alive(object.actor)) {
                self.notify(place, LevelChanged {});
            }
        }
    }

    /// Stores a level's actors, but for those that have survived from an earlier opening of it.
    fn insert_level_actors(
        &mut self,
        id: SublevelId,
        level: Arc<str>,
        actors: Vec<SpawnEntry>,
    ) -> Vec<Row> {
        let survivors: HashMap<Origin, ActorId> =
            self.levels.origins.iter().map(|(id, origin)| (origin.clone(), id)).collect();
        let (mut counts, mut ids) = (TypeMap::<u32>::default(), Vec::new());
        let (mut rows, mut roster) = (Vec::new(), LevelActors { level, actors: Vec::new() });
        for listed in actors {
            let type_id = listed.actor.info().object.type_id;
            let index_in_type = *counts.entry(type_id).and_modify(|count| *count += 1).or_default();
            let origin = || Origin { level: roster.level.clone(), type_id, index_in_type };
            let survivor =
                (!survivors.is_empty()).then(|| survivors.get(&origin()).copied()).flatten();
            ids.push(survivor.or_else(|| {
                let row = listed.insert_actor(self, &ids)?;
                rows.push(row);
                roster.actors.push((self.store.id(row), index_in_type));
                Some(self.store.id(row))
            }));
        }
        self.levels.declared.insert(id, roster);
        rows
    }
}
