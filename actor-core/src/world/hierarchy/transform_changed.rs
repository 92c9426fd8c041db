//! Sends `TransformChanged`. A transform is a plain field, so changes are found by polling: once a frame, each
//! observer's world transform is compared with the last one that it saw.

use std::any::TypeId;
use std::collections::BTreeMap;

use crate::id::{ACTOR, Part, Target};
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::lifecycle::messages::TransformChanged;
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::{Place, Row};

/// The objects that handle `TransformChanged`.
#[derive(Clone, Default)]
pub(crate) struct TransformObservers {
    /// Each observer and the world transform that it last saw, keyed by spawn order and part number.
    pub(super) observers: BTreeMap<(u64, Part), (Target, Transform)>,
    /// Scratch space for the keys that have still to be checked in this frame.
    pub(super) due: Vec<(u64, Part)>,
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
            let seen = (self.store.target(place), self.world_transform_at(place));
            self.transform_observers
                .observers
                .insert((self.store.order(place.row), place.part), seen);
        }
    }

    /// Sends `TransformChanged` to each observer that has moved, and forgets the observers that no longer exist.
    pub(in crate::world) fn report_transform_changes(&mut self) {
        // The keys are copied first. Handlers could keep adding observers for ever, so new ones wait a frame.
        let TransformObservers { observers, due } = &mut self.transform_observers;
        due.clear();
        due.extend(observers.keys().rev());
        while let Some(key) = self.transform_observers.due.pop() {
            let (object, seen) = self.transform_observers.observers[&key];
            let Some(place) = self.store.place(object) else {
                self.transform_observers.observers.remove(&key);
                continue;
            };
            let now = self.world_transform_at(place);
            // NaN never equals itself, so a transform that stays non-finite must not count as a change in every frame.
            let has_changed = now != seen && (now.is_finite() || seen.is_finite());
            if has_changed && self.receives_messages(place) {
                self.transform_observers.observers.insert(key, (object, now));
                self.dispatch_to_object(place, &Envelope::new(&TransformChanged {}));
            }
        }
    }
}
