//! The hierarchy in a save: each actor's parent, and the transform that each observer last saw.

use super::transform_changed::TransformObservers;
use super::tree::{Hierarchy, Node};
use crate::id::ActorId;
use crate::math::transform::Transform;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::storage::place::{Place, Row};
use crate::world::storage::store::Store;

impl Hierarchy {
    pub fn save_actor(&self, id: ActorId, out: &mut Encoder<'_>) -> FormatResult {
        let Self(nodes) = self;
        // The children follow from the other actors' parents.
        let parent = nodes.get(id).and_then(
            |&Node { parent, first_child: _, previous_sibling: _, next_sibling: _ }| parent,
        );
        out.field_unless_default("parent", &parent)
    }
}

impl World {
    /// Links every loaded actor to its parent, and works out from the roots down which actors are inactive. A child
    /// of scenery that is `gone` has no parent.
    pub(in crate::world) fn load_hierarchy(
        &mut self,
        actors: &[(Row, Fields<'_>)],
        scenery: &[Row],
        gone: &[ActorId],
    ) -> FormatResult {
        for &(row, record) in actors {
            if let Some(parent) = record.read_or_default("parent")?
                && gone.binary_search(&parent).is_err()
            {
                self.store.require_row(parent, record.require("parent")?)?;
                self.link(self.store.id(row), Some(parent));
            }
        }

        let Self { store, hierarchy, .. } = self;
        let mut is_reached = vec![false; store.slot_count()];
        for row in actors.iter().map(|it| it.0).chain(scenery.iter().copied()) {
            let root = store.id(row);
            if hierarchy.parent(root).is_some() {
                continue;
            }
            hierarchy.walk(root, |id| {
                let Some(row) = store.row(id) else { return false };
                is_reached[id.slot as usize] = true;
                store.inherit_activity(row, hierarchy.parent(id));
                true
            });
        }
        // An actor that no root leads to is in a cycle of parents, or under one.
        for &(row, record) in actors {
            let slot = store.id(row).slot as usize;
            record.0.ensure(is_reached[slot], "this actor's parents form a loop")?;
        }
        Ok(())
    }
}

impl TransformObservers {
    /// The world transform that an object last saw, if it handles `TransformChanged`.
    pub fn transform_to_save(&self, place: Place, store: &Store) -> Option<Transform> {
        let Self { observers, queue: _ } = self;
        observers.get(&(store.order(place.row), place.part)).map(|observer| observer.seen)
    }

    /// Appends the slots of the actors for which `transform_to_save` may give something else in `other`.
    #[cfg(feature = "rollback")]
    pub fn find_changes(&self, other: &Self, slots: &mut Vec<u32>) {
        if self.observers.is_copy_of(&other.observers) {
            return;
        }
        for (one, another) in [(self, other), (other, self)] {
            for (key, observer) in one.observers.iter() {
                if !another
                    .observers
                    .get(key)
                    .is_some_and(|it| it.seen.is_identical(&observer.seen))
                {
                    slots.push(observer.object.actor.slot);
                }
            }
        }
    }

    pub fn load_object(&mut self, place: Place, record: Fields<'_>, store: &Store) -> FormatResult {
        let observer = self.observers.get_mut(&(store.order(place.row), place.part));
        if let (Some(observer), Some(saved)) = (observer, record.read_or_default("seen")?) {
            observer.seen = saved;
        }
        Ok(())
    }
}
