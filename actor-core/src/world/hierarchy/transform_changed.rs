use std::any::TypeId;
use std::collections::BTreeMap;

use crate::id::{ACTOR, Part, Target};
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::lifecycle::messages::TransformChanged;
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;

/// The objects that handle `TransformChanged`.
#[derive(Clone, Default)]
pub(crate) struct TransformObservers {
    /// By spawn and attachment order, each with the world transform that it knows of.
    pub(super) observers: BTreeMap<(u64, Part), (Target, Transform)>,
    /// Scratch space.
    pub(super) due: Vec<(u64, Part)>,
}

impl World {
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

    pub(in crate::world) fn report_transform_changes(&mut self) {
        // Handlers may add followers without end, so those wait for the next frame.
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
            if now != seen && (now.is_finite() || seen.is_finite()) && self.receives_messages(place)
            {
                self.transform_observers.observers.insert(key, (object, now));
                self.dispatch_to_object(place, &Envelope::new(&TransformChanged {}));
            }
        }
    }
}
