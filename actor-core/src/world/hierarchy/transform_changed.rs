//! Sends `TransformChanged`. A transform is a plain field, so changes are found by comparison: once a frame, the world
//! transform of each observer that may have moved is compared with the last one that it saw. An observer may have moved
//! if its actor was borrowed mutably, or an ancestor has moved.

use std::any::TypeId;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::collections::clone_fields::clone_fields;
use crate::collections::stamp::Stamped;
use crate::id::{ACTOR, ActorId, Part, Target};
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::lifecycle::messages::TransformChanged;
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

/// An observer's spawn order and part number, which is the order in which the messages are sent.
type Key = (u64, Part);

#[derive(Clone, Copy)]
pub(super) struct Observer {
    pub object: Target,
    /// The world transform that it last saw.
    pub seen: Transform,
    /// The value of `pass` when it was added.
    added_in: u64,
}

/// The objects that handle `TransformChanged`.
#[derive(Default)]
pub(crate) struct TransformObservers {
    pub(super) observers: Stamped<BTreeMap<Key, Observer>>,
    pub(super) queue: CheckQueue,
}

clone_fields!(TransformObservers { observers, queue });

/// Which observers have to be compared. Comparing one needlessly has no effect, so none of this is saved.
#[derive(Clone, Default)]
pub(super) struct CheckQueue {
    /// The number of the current or latest pass.
    pass: u64,
    this_pass: BinaryHeap<Reverse<Key>>,
    next_pass: Vec<Key>,
    /// The number of observers at which all are next compared. That is how those of removed actors are dropped, and
    /// doubling keeps its amortised cost constant.
    sweep_at: usize,
    /// Scratch space for the actors that may have moved.
    changed: Vec<ActorId>,
}

impl World {
    /// Calls `observe_transform` for each object of an actor.
    #[inline]
    pub(in crate::world) fn observe_transforms(&mut self, row: Row) {
        if self.store.layout(row).observes_transform
            || self.store.flags(row).intersects(RowFlags::ATTACHED)
        {
            let mut next = Some(row.part(ACTOR));
            while let Some(place) = next {
                self.observe_transform(place);
                next = self.store.next_object(place);
            }
        }
    }

    /// Starts comparing an object's world transform, if it handles `TransformChanged`.
    pub(in crate::world) fn observe_transform(&mut self, place: Place) {
        if self.store.info(place).object.hooks.handler(TypeId::of::<TransformChanged>()).is_some() {
            let (object, seen) = (self.store.target(place), self.world_transform_at(place));
            let TransformObservers { observers, queue } = &mut self.transform_observers;
            let key = (self.store.order(place.row), place.part);
            observers.insert(key, Observer { object, seen, added_in: queue.pass });
            queue.next_pass.push(key);
        }
    }

    /// Sends `TransformChanged` to each observer that has moved, and forgets the observers that no longer exist.
    pub(in crate::world) fn report_transform_changes(&mut self) {
        let TransformObservers { observers, queue } = &mut self.transform_observers;
        if observers.is_empty() {
            return;
        }
        queue.pass += 1;
        queue.this_pass.extend(queue.next_pass.drain(..).map(Reverse));
        let sweeps = observers.len() >= queue.sweep_at;
        self.queue_moved_observers(None, sweeps);

        let mut previous = None;
        while let Some(Reverse(key)) = self.transform_observers.queue.this_pass.pop() {
            if previous.replace(key) != Some(key) {
                self.check_observer(key);
            }
        }
        if sweeps {
            let TransformObservers { observers, queue } = &mut self.transform_observers;
            queue.sweep_at = 2 * observers.len() + 16;
        }
    }

    fn check_observer(&mut self, key: Key) {
        let observers = &mut self.transform_observers.observers;
        let Some(&observer) = observers.get(&key) else { return };
        let Some(place) = self.store.place(observer.object) else {
            observers.remove(&key);
            return;
        };
        self.spatial.observe(place.row, &self.store, &self.hierarchy);
        let (now, seen) = (self.world_transform_at(place), observer.seen);
        // NaN never equals itself, so a transform that stays non-finite must not count as a change in every frame.
        if now == seen || !(now.is_finite() || seen.is_finite()) {
            return;
        }
        if self.receives_messages(place) {
            self.transform_observers.observers.insert(key, Observer { seen: now, ..observer });
            self.dispatch_to_object(place, &Envelope::new(&TransformChanged {}));
            self.queue_moved_observers(Some(key), false);
        } else {
            self.transform_observers.queue.next_pass.push(key);
        }
    }

    /// Queues the observers that may have moved since the last call, or `all` of them. Those up to `current` have had
    /// their turn, and wait for the next pass. So do new ones, since handlers could keep adding them for ever.
    fn queue_moved_observers(&mut self, current: Option<Key>, all: bool) {
        let TransformObservers { observers, queue } = &mut self.transform_observers;
        let CheckQueue { pass, this_pass, next_pass, changed, .. } = queue;
        let mut push = |(&key, observer): (&Key, &Observer)| {
            if Some(key) > current && observer.added_in < *pass {
                this_pass.push(Reverse(key));
            } else {
                next_pass.push(key);
            }
        };
        if !self.spatial.take_observed_changes(changed, &self.store, &self.hierarchy) || all {
            return observers.iter().for_each(push);
        }
        for row in changed.iter().filter_map(|&id| self.store.row(id)) {
            let order = self.store.order(row);
            observers
                .range((order, ACTOR)..)
                .take_while(|(key, _)| key.0 == order)
                .for_each(&mut push);
        }
    }
}
