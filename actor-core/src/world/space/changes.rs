use std::any::TypeId;
use std::collections::BTreeMap;

use crate::values::ids::{Part, Target};
use crate::values::transform::Transform;
use crate::world::World;
use crate::world::signals::messages::TransformChanged;
use crate::world::signals::sending::Post;
use crate::world::storage::store::Place;

/// The objects that handle `TransformChanged`, by spawn and attachment order, each with the world
/// transform that it knows of.
#[derive(Default)]
pub(crate) struct Seen(BTreeMap<(u64, Part), (Target, Transform)>);

impl World {
    /// Starts comparing an object's world transform, if it handles `TransformChanged`.
    pub(in crate::world) fn follow(&mut self, place: Place) {
        if self.store.info(place).object.hooks.handler(TypeId::of::<TransformChanged>()).is_some() {
            let seen = (self.store.target(place), self.world_transform_at(place));
            self.transforms_seen.0.insert((self.store.order(place.row), place.part), seen);
        }
    }

    pub(in crate::world) fn report_transform_changes(&mut self) {
        // Handlers may spawn followers without end, so the last one is fixed beforehand.
        let Some((&last, _)) = self.transforms_seen.0.last_key_value() else { return };
        let mut from = (0, 0);
        while from <= last
            && let Some((&key, &(object, seen))) = self.transforms_seen.0.range(from..=last).next()
        {
            from = (key.0, key.1 + 1);
            let Some(place) = self.store.place(object) else {
                self.transforms_seen.0.remove(&key);
                continue;
            };
            let now = self.world_transform_at(place);
            if now != seen && (now.is_finite() || seen.is_finite()) && self.hears(place) {
                self.transforms_seen.0.insert(key, (object, now));
                self.post_to_object(place, &Post::new(&TransformChanged {}));
            }
        }
    }
}
