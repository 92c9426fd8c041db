//! Marking actors, and the flush in which they leave.

use std::collections::VecDeque;

use super::messages::{ActorDestroyed, Destroyed, Disabled, Ended, PawnDied};
use crate::collections::capacity::clear_after_burst;
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, Target};
use crate::world::World;
use crate::world::levels::default_game_mode::is_default_game_mode;
use crate::world::lifecycle::status::EndReason;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;

/// How many actors may both spawn and leave within one flush. Those that were there before it run
/// out by themselves, so a chain reaction of any length is fine.
const MAX_TRANSIENTS: usize = 100_000;

/// The work that waits for the flush. It is kept here, and not on the stack, so that a flush can go
/// on after a panic.
#[derive(Clone, Default)]
pub(crate) struct DestroyQueue {
    /// The next batch.
    marked: Vec<ActorId>,
    /// What remains of the present batch, the next to leave last.
    batch: Vec<(u64, ActorId)>,
    deferred: Vec<ActorId>,
    detached: Vec<Target>,

    /// What is owed to others for the actor that is leaving.
    pending_ended: VecDeque<(Target, Ended)>,
    pending_pawn_died: Option<PawnDied>,
    transients: usize,
}

impl DestroyQueue {
    pub fn push_deferred(&mut self, id: ActorId) {
        self.deferred.push(id);
    }

    pub fn push_detached(&mut self, component: Target) {
        self.detached.push(component);
    }

    #[inline]
    pub fn is_runaway(&self) -> bool {
        self.transients > MAX_TRANSIENTS
    }
}

/// Destroying.
impl World {
    /// Marks an actor and its descendants. From now on they do not tick, draw, collide or get
    /// messages, and no enumeration or query has them. They can be read by id until they end play
    /// and leave, at the end of the frame.
    #[inline]
    pub fn destroy(&mut self, id: impl Into<ActorId>) {
        self.mark_for_removal(id.into(), RowFlags::DYING);
    }

    #[inline]
    pub(in crate::world) fn mark_for_removal(&mut self, id: ActorId, flags: RowFlags) {
        let Some(row) = self.store.row_unless(id, RowFlags::ENDING) else { return };
        if !self.store.flags(row).intersects(RowFlags::IN_TREE) {
            return self.mark_row(id, row, flags);
        }
        self.mark_subtree(id, flags);
    }

    fn mark_subtree(&mut self, id: ActorId, flags: RowFlags) {
        let mut doomed = Vec::new();
        self.hierarchy.walk(id, &mut Vec::new(), |id| {
            self.store.row_unless(id, RowFlags::ENDING).inspect(|&row| doomed.push(row)).is_some()
        });
        doomed.into_iter().for_each(|row| self.mark_row(self.store.id(row), row, flags));
    }

    #[inline]
    pub(super) fn mark_row(&mut self, id: ActorId, row: Row, flags: RowFlags) {
        self.store.set_flags(row, flags, true);
        self.destroy_queue.marked.push(id);
        self.mark_dirty(row);
    }

    /// Lets the marked actors leave, batch by batch.
    pub(in crate::world) fn flush(&mut self) {
        let (last_before, usual) = (self.store.last_order(), self.destroy_queue.marked.len());
        self.send_pending_messages();
        loop {
            while let Some(&(order, id)) = self.destroy_queue.batch.last() {
                if let Some(row) = self.store.row(id) {
                    self.count_transient(row, order > last_before);
                    let streamed = self.store.flags(row).intersects(RowFlags::STREAMED_OUT);
                    let reason =
                        if streamed { EndReason::RemovedFromWorld } else { EndReason::Destroyed };
                    self.remove_actor(id, row, reason);
                }
                self.destroy_queue.batch.pop();
            }
            if self.destroy_queue.marked.is_empty() {
                self.destroy_unfinished();
            }
            let DestroyQueue { marked, batch, .. } = &mut self.destroy_queue;
            if marked.is_empty() {
                break;
            }
            let with_order = |id| Some((self.store.order(self.store.row(id)?), id));
            batch.extend(marked.drain(..).filter_map(with_order));
            batch.sort_unstable_by_key(|&(order, _)| order);
        }
        clear_after_burst(&mut self.destroy_queue.marked, usual);
        clear_after_burst(&mut self.destroy_queue.batch, usual);
        self.destroy_queue.transients = 0;
        self.drop_detached();
    }

    #[inline]
    fn count_transient(&mut self, row: Row, is_transient: bool) {
        self.destroy_queue.transients += usize::from(is_transient);
        if is_transient && self.destroy_queue.transients == MAX_TRANSIENTS + 1 {
            let message = format!(
                "ending actors spawned and destroyed more than {MAX_TRANSIENTS} others in one frame, the last a `{}`; further spawns did nothing",
                self.store.layout(row).name()
            );
            self.errors.push(Error::new(ErrorKind::Runaway, message));
        }
    }

    fn destroy_unfinished(&mut self) {
        for index in 0..self.destroy_queue.deferred.len() {
            let id = self.destroy_queue.deferred[index];
            let Some(row) = self.store.row_unless(id, RowFlags::ENDING) else { continue };
            if self.store.flags(row).intersects(RowFlags::DEFERRED) {
                let actor = self.store.describe(row.part(ACTOR));
                let message =
                    format!("{actor} was dropped: call `finish_spawning` in the same frame");
                self.errors.push(Error::new(ErrorKind::Unfinished, message).about(id));
                self.destroy(id);
            }
        }
        self.destroy_queue.deferred.clear();
    }

    fn drop_detached(&mut self) {
        if !self.destroy_queue.detached.is_empty() {
            // The index learns that a collider is detached by looking at it.
            self.update_broad_phase();
        }
        while let Some(component) = self.destroy_queue.detached.pop() {
            if let Some(row) = self.store.drop_detached(component) {
                self.update_tick_checks(row);
            }
        }
    }

    /// Finishes the detaching that a panic cut short.
    pub(in crate::world) fn resume_detaching(&mut self) {
        for Target { actor, part } in self.destroy_queue.detached.clone() {
            if let Some(row) = self.store.row_unless(actor, RowFlags::DEFERRED) {
                self.end_object(row.part(part), EndReason::Destroyed);
            }
        }
    }

    /// Ends an actor and removes it. After a panic, calling this again does only what remains.
    pub(in crate::world) fn remove_actor(&mut self, id: ActorId, row: Row, reason: EndReason) {
        if self.store.set_flags(row, RowFlags::DYING, true) {
            self.mark_dirty(row);
        }
        if let Some(controller) = self.controller_of(id) {
            let died = PawnDied { pawn: id, controller };
            self.destroy_queue.pending_pawn_died = (!self.levels.is_closing()).then_some(died);
            self.unpossess_dying_pawn(id, controller);
        }
        self.unpossess(id);
        if self.store.pool(row).tracks_changes {
            self.end_overlaps_of(row);
        }

        let (flags, info) = (self.store.flags(row), self.store.layout(row).info);
        if !flags.intersects(RowFlags::DEFERRED) {
            if flags.intersects(RowFlags::ATTACHED) || !self.store.layout(row).ends_silently {
                self.end_objects(row, reason);
            }
            if !is_default_game_mode(info) {
                self.events.push(ActorDestroyed { actor: id, type_name: info.object.name, reason });
            }
        }

        self.remove_from_hierarchy(id, row);
        self.tags.forget(id);
        self.schedule.forget_actor(id);
        self.levels.forget(id);
        if let Some(watchers) = self.watchers.take(id, &self.store) {
            let notice = |watcher| (watcher, Ended { actor: id, reason });
            self.destroy_queue.pending_ended.extend(watchers.into_iter().map(notice));
        }
        self.store.remove(id, row);
        self.send_pending_messages();
    }

    #[inline]
    fn send_pending_messages(&mut self) {
        while let Some((watcher, ended)) = self.destroy_queue.pending_ended.pop_front() {
            self.send(watcher, ended);
        }
        let has_left = |died: &mut PawnDied| self.store.row(died.pawn).is_none();
        if let Some(died) = self.destroy_queue.pending_pawn_died.take_if(has_left) {
            self.send(self.game_mode(), died);
        }
    }

    fn end_objects(&mut self, row: Row, reason: EndReason) {
        let mut place = row.part(ACTOR);
        while let Some(component) = self.store.next_object(place) {
            self.end_object(component, reason);
            place = component;
        }
        self.end_object(row.part(ACTOR), reason);
    }

    pub(super) fn end_object(&mut self, place: Place, reason: EndReason) {
        if self.store.set_state(place, ObjectState::NOTIFIED_ENABLED, false) {
            self.notify(place, Disabled {});
        }
        if self.store.state(place).intersects(ObjectState::BEGUN)
            && self.store.set_state(place, ObjectState::ENDED, true)
            && let Some(hook) = self.store.info(place).object.hooks.end_play
        {
            self.run_hook(place, "end_play", hook, reason);
        }
        if self.store.set_state(place, ObjectState::DESTROYED, true) {
            self.notify(place, Destroyed {});
        }
    }
}

#[cfg(feature = "serde")]
impl DestroyQueue {
    /// Rebuilds the queue's entries for a loaded actor. The queue itself is not saved: between frames, all that it holds
    /// follows from the actors' flags.
    pub fn load_actor(&mut self, id: ActorId, flags: RowFlags) {
        let Self {
            marked,
            deferred,
            // A detached component is not saved.
            detached: _,
            // These are in use only during a flush.
            batch: _,
            pending_ended: _,
            pending_pawn_died: _,
            transients: _,
        } = self;
        if flags.contains(RowFlags::DEFERRED) {
            deferred.push(id);
        }
        if flags.contains(RowFlags::DYING) {
            marked.push(id);
        }
    }
}
