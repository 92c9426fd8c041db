//! Destroying actors, which takes two steps so that no actor disappears while a hook is running.
//!
//! 1. `destroy` only *marks* an actor and its descendants: it sets their `DYING` flag and queues their ids.
//! 2. The *flush* at the end of the frame runs their last hooks and removes them from every part of the world.
//!
//! The flush works in batches. A batch is all the actors that are marked when it starts, and they are removed in
//! reverse spawn order. The actors that their hooks destroy make up the next batch, and so on until none is left.
//!
//! The flush also frees detached components, and destroys deferred actors that were never finished.

use std::collections::VecDeque;

use super::messages::{ActorDestroyed, Destroyed, Disabled, Ended, PawnDied};
use crate::collections::capacity::clear_after_burst;
use crate::collections::sort::sort_by_key;
use crate::error::{Error, ErrorKind};
use crate::geometry::radix_sort::RadixSort;
use crate::id::{ACTOR, ActorId, Target};
use crate::world::World;
use crate::world::levels::default_game_mode::is_default_game_mode;
use crate::world::lifecycle::status::EndReason;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::layout::can_skip_end;
use crate::world::storage::place::{Place, Row};

/// The limit on *transients*, which are actors that are both spawned and removed within one flush.
///
/// An `end_play` that spawns and destroys another actor of its type would otherwise keep the flush going for ever.
/// Actors that existed before the flush do not count, since their number is finite, so a chain reaction among them may
/// have any length.
const MAX_TRANSIENTS: usize = 100_000;

/// The work that waits for the flush, and the progress of a flush that is running. The progress is kept here and not on
/// the stack, so that the next flush can resume after a panic.
#[derive(Clone, Default)]
pub(crate) struct FlushQueue {
    /// The destroyed actors that will make up the next batch.
    marked: Vec<ActorId>,
    /// The rest of the current batch, as `(spawn order, id)` in ascending order. It is consumed from the end.
    batch: Vec<(u64, ActorId)>,
    /// The actors that `spawn_deferred` has made since the last flush. Any that is still unfinished gets destroyed.
    deferred: Vec<ActorId>,
    /// The components that have been detached, but whose values are still in the store.
    detached: Vec<Target>,

    /// The `Ended` messages for the actor that was just removed, each with the watcher that is still to get it.
    pending_ended: VecDeque<(Target, Ended)>,
    /// The message for the game mode, if the actor that is being removed was possessed.
    pending_pawn_died: Option<PawnDied>,
    /// The count for `MAX_TRANSIENTS` in the current flush.
    transients: usize,
    scratch: SortScratch,
}

/// The buffers for sorting a batch, which are kept only for their memory.
#[derive(Default)]
struct SortScratch {
    unsorted: Vec<(u64, ActorId)>,
    radix_sort: RadixSort,
}

impl Clone for SortScratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl FlushQueue {
    pub(super) fn push_deferred(&mut self, id: ActorId) {
        self.deferred.push(id);
    }

    pub(super) fn push_detached(&mut self, component: Target) {
        self.detached.push(component);
    }

    /// Whether the current flush has exceeded `MAX_TRANSIENTS`. Spawning then does nothing, so that the flush can end.
    #[inline]
    pub(super) fn is_runaway(&self) -> bool {
        self.transients > MAX_TRANSIENTS
    }
}

/// Destroying.
impl World {
    /// Destroys an actor and its descendants. From now on they do not tick, draw, collide or get messages, and no
    /// enumeration or query has them. They can be read by id until they end play and are removed, at the end of the
    /// frame.
    #[inline]
    pub fn destroy(&mut self, id: impl Into<ActorId>) {
        self.mark_for_removal(id.into(), RowFlags::DYING);
    }

    /// Queues an actor and its descendants for the flush, unless it is destroyed already. `flags` is `DYING`, with
    /// `STREAMED_OUT` if that is the reason.
    #[inline]
    pub(in crate::world) fn mark_for_removal(&mut self, id: ActorId, flags: RowFlags) {
        let Some(row) = self.store.row_unless(id, RowFlags::ENDING) else { return };
        if self.store.flags(row).intersects(RowFlags::IN_TREE) {
            self.mark_subtree(id, flags);
        } else {
            self.mark_row(id, row, flags);
        }
    }

    fn mark_subtree(&mut self, root: ActorId, flags: RowFlags) {
        let mut next = Some(root);
        while let Some(id) = next {
            let row = self.store.row_unless(id, RowFlags::ENDING);
            if let Some(row) = row {
                self.mark_row(id, row, flags);
            }
            // The descendants of a destroyed actor are marked already, so the walk does not go into them.
            next = self.hierarchy.next_in_walk(root, id, row.is_some());
        }
    }

    #[inline]
    fn mark_row(&mut self, id: ActorId, row: Row, flags: RowFlags) {
        self.store.mark_dying(row, flags);
        self.flush_queue.marked.push(id);
        self.mark_dirty(row);
    }

    /// Removes the marked actors batch by batch, and then frees the detached components.
    pub(in crate::world) fn flush(&mut self) {
        let last_order_before_flush = self.store.last_order();
        let usual_len = self.flush_queue.marked.len();
        // There are pending messages, or a batch in progress, only if a panic interrupted the previous flush.
        self.send_pending_messages();
        loop {
            // An actor is popped only after it is removed, so that it is still queued if one of its hooks panics.
            while let Some(&(order, id)) = self.flush_queue.batch.last() {
                if let Some(row) = self.store.row(id) {
                    if order > last_order_before_flush {
                        self.count_transient(row);
                    }
                    let streamed = self.store.flags(row).intersects(RowFlags::STREAMED_OUT);
                    let reason =
                        if streamed { EndReason::RemovedFromWorld } else { EndReason::Destroyed };
                    self.remove_actor(id, row, reason);
                }
                self.flush_queue.batch.pop();
            }
            self.end_the_postponed();
            // Deferred actors are given up last, since the hooks of any batch may still finish them.
            if self.flush_queue.marked.is_empty() {
                self.destroy_unfinished();
            }
            if self.flush_queue.marked.is_empty() {
                break;
            }
            self.start_batch();
        }
        clear_after_burst(&mut self.flush_queue.marked, usual_len);
        clear_after_burst(&mut self.flush_queue.batch, usual_len);
        if self.flush_queue.scratch.unsorted.capacity() > 2 * self.flush_queue.batch.capacity() + 64
        {
            self.flush_queue.scratch = SortScratch::default();
        }
        self.flush_queue.transients = 0;
        self.ending_later.finish_flush();
        self.drop_detached();
    }

    /// Makes the marked actors the next batch.
    fn start_batch(&mut self) {
        let FlushQueue { marked, batch, scratch: SortScratch { unsorted, radix_sort }, .. } =
            &mut self.flush_queue;
        let with_order = |id| Some((self.store.order(self.store.row(id)?), id));
        unsorted.clear();
        unsorted.extend(marked.drain(..).filter_map(with_order));
        let oldest = unsorted.iter().map(|&(order, _)| order).min().unwrap_or_default();
        if self.store.last_order() - oldest <= u64::from(u32::MAX) {
            let sorted =
                radix_sort.sort(unsorted.iter().map(|&(order, _)| (order - oldest) as u32));
            batch.extend(sorted.iter().map(|entry| unsorted[entry.index as usize]));
        } else {
            batch.extend_from_slice(unsorted);
            sort_by_key(batch, |&(order, _)| order);
        }
    }

    /// Counts one transient, and reports an error the first time that the count exceeds the limit.
    #[inline]
    fn count_transient(&mut self, row: Row) {
        self.flush_queue.transients += 1;
        if self.flush_queue.transients == MAX_TRANSIENTS + 1 {
            let message = format!(
                "ending actors spawned and destroyed more than {MAX_TRANSIENTS} others in one frame, the last a `{}`; further spawns did nothing",
                self.store.layout(row).name()
            );
            self.errors.push(Error::new(ErrorKind::Runaway, message));
        }
    }

    /// Destroys each deferred actor for which `finish_spawning` was not called, and reports an error for it.
    fn destroy_unfinished(&mut self) {
        for index in 0..self.flush_queue.deferred.len() {
            let id = self.flush_queue.deferred[index];
            let Some(row) = self.store.row_unless(id, RowFlags::ENDING) else { continue };
            if self.store.flags(row).intersects(RowFlags::DEFERRED) {
                let actor = self.store.describe(row.part(ACTOR));
                let message =
                    format!("{actor} was dropped: call `finish_spawning` in the same frame");
                self.errors.push(Error::new(ErrorKind::Unfinished, message).with_actor(id));
                self.destroy(id);
            }
        }
        self.flush_queue.deferred.clear();
    }

    /// Frees the detached components. They were kept until now because a hook of theirs might have been running.
    fn drop_detached(&mut self) {
        if !self.flush_queue.detached.is_empty() {
            // The broad phase removes a collider on seeing its `DETACHED` flag, so it is updated before they are freed.
            self.update_broad_phase();
        }
        // One visit drops all that an actor has had detached.
        sort_by_key(&mut self.flush_queue.detached, |component| {
            self.store.row(component.actor).map_or(0, |row| self.store.order(row))
        });
        self.flush_queue.detached.dedup_by_key(|component| component.actor);
        while let Some(component) = self.flush_queue.detached.pop() {
            if self.subscriptions.is_in_use() {
                self.subscriptions
                    .forget(component.actor, &|object| self.store.place(object).is_none());
            }
            self.store.drop_detached(component.actor);
        }
    }

    /// Runs the remaining end hooks of any component whose `detach` a panic cut short.
    pub(in crate::world) fn resume_detaching(&mut self) {
        for Target { actor, part } in self.flush_queue.detached.clone() {
            if let Some(row) = self.store.row_unless(actor, RowFlags::DEFERRED) {
                self.end_object(row.part(part), EndReason::Destroyed);
            }
            self.end_detached_sequences(actor);
        }
    }

    /// Ends an actor's play and removes it from the world, in [this order](crate::manual::lifecycle#ending).
    ///
    /// If a hook panics, calling this again does only what remains.
    #[inline]
    pub(in crate::world) fn remove_actor(&mut self, id: ActorId, row: Row, reason: EndReason) {
        const NOT_PLAIN: RowFlags =
            RowFlags::DEFERRED.union(RowFlags::ATTACHED).union(RowFlags::IN_TREE);
        let pool = self.store.pool(row);
        let (info, mut flags) = (pool.layout.info, pool.flags[row.index as usize]);
        let runs_no_hook = flags & (NOT_PLAIN | RowFlags::DYING) == RowFlags::DYING
            && pool.layout.can_skip_end
            && !pool.tracks_changes
            && self.controller_of(id).is_none()
            && self.pawn_of(id).is_none();
        if !runs_no_hook {
            self.end_actor(id, row, reason);
            flags = self.store.flags(row);
        }
        // An actor that is still deferred never started and was never announced, so it gets no event.
        if !flags.intersects(RowFlags::DEFERRED) && !is_default_game_mode(info) {
            let event = ActorDestroyed { actor: id, type_name: info.object.name, reason };
            self.emit_from(std::panic::Location::caller(), Some(id), event);
        }

        self.note_departure(id, row);
        self.tags.forget(id);
        self.instigators.forget(id);
        if self.subscriptions.is_in_use() {
            self.subscriptions.forget(id, &|_| true);
        }
        let has_entries = flags.intersects(RowFlags::HAS_SCHEDULE_ENTRIES | RowFlags::ATTACHED);
        self.schedule
            .forget_actor(id, if has_entries { 1 + self.store.attached_to(row).len() } else { 0 });
        self.levels.forget(id);
        self.discontinuities.forget(id);
        if let Some(watchers) = self.watchers.take(id, &self.store) {
            for watcher in watchers {
                self.flush_queue.pending_ended.push_back((watcher, Ended { actor: id, reason }));
            }
        }
        let released = self.sequences.is_in_use().then(|| self.end_sequences(id, true));
        self.store.remove(id, row);
        if let Some(released) = released {
            self.resume_released(released);
        }
        if !self.flush_queue.pending_ended.is_empty()
            || self.flush_queue.pending_pawn_died.is_some()
        {
            self.send_pending_messages();
        }
    }

    /// Runs an actor's last hooks, and takes it out of the hierarchy and the broad phase.
    #[inline(never)]
    fn end_actor(&mut self, id: ActorId, row: Row, reason: EndReason) {
        // The actor must count as destroyed while its last hooks run, even if the caller has not marked it.
        if self.store.set_flags(row, RowFlags::DYING, true) {
            self.mark_dirty(row);
        }
        if let Some(controller) = self.controller_of(id) {
            let died = PawnDied { pawn: id, controller };
            self.flush_queue.pending_pawn_died = (!self.levels.is_closing()).then_some(died);
            self.unpossess_dying_pawn(id, controller);
        }
        // If the actor is a controller, it releases its pawn.
        self.unpossess(id);
        // A pool that does not track changes has no colliders.
        if self.store.pool(row).tracks_changes {
            self.end_overlaps_of(row);
        }

        let has_end_hook = !self.store.layout(row).can_skip_end
            || !self
                .store
                .attached_to(row)
                .iter()
                .all(|attached| can_skip_end(&attached.info.object.hooks));
        if has_end_hook && !self.store.flags(row).intersects(RowFlags::DEFERRED) {
            self.end_objects(row, reason);
        }

        self.remove_from_hierarchy(id, row);
        if self.store.pool(row).tracks_changes {
            self.spatial.remove_actor(id);
        }
    }

    /// Sends `Ended` to the watchers of the actor that was just removed, and then `PawnDied` to the game mode. Each
    /// message is dequeued before it is sent, so that a panic cannot repeat it.
    #[inline]
    fn send_pending_messages(&mut self) {
        while let Some((watcher, ended)) = self.flush_queue.pending_ended.pop_front() {
            self.send(watcher, ended);
        }
        // After a panic in one of its end hooks the pawn is still there, and `PawnDied` must wait for its removal.
        let is_removed = |died: &mut PawnDied| self.store.row(died.pawn).is_none();
        if let Some(died) = self.flush_queue.pending_pawn_died.take_if(is_removed) {
            self.send(self.game_mode(), died);
        }
    }

    /// Ends an actor's components in attachment order, and then the actor itself.
    fn end_objects(&mut self, row: Row, reason: EndReason) {
        let mut place = row.part(ACTOR);
        while let Some(component) = self.store.next_object(place) {
            self.end_object(component, reason);
            place = component;
        }
        self.end_object(row.part(ACTOR), reason);
    }

    /// Sends `Disabled` if the object was enabled, calls `end_play` if it had begun, and sends `Destroyed`. Each step
    /// is guarded by a flag that changes before its hook runs, so none happens twice.
    pub(super) fn end_object(&mut self, place: Place, reason: EndReason) {
        if self.store.set_state(place, ObjectFlags::NOTIFIED_ENABLED, false) {
            self.notify(place, Disabled {});
        }
        if self.store.state(place).intersects(ObjectFlags::BEGUN)
            && self.store.set_state(place, ObjectFlags::ENDED, true)
            && let Some(hook) = self.store.info(place).object.hooks.end_play
        {
            self.run_hook(place, "end_play", hook, reason);
        }
        if self.store.set_state(place, ObjectFlags::NOTIFIED_DESTROYED, true) {
            self.notify(place, Destroyed {});
        }
    }
}

#[cfg(feature = "serde")]
impl FlushQueue {
    /// Rebuilds the queue's entries for a loaded actor. The queue itself is not saved: between frames, all that it
    /// holds follows from the actors' flags.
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
            scratch: _,
        } = self;
        if flags.contains(RowFlags::DEFERRED) {
            deferred.push(id);
        }
        if flags.contains(RowFlags::DYING) {
            marked.push(id);
        }
    }
}
