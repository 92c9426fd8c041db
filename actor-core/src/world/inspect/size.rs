//! An estimate of the memory that a copy of the world takes.

use std::any::Any;
use std::cell::Cell;

use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::type_registry::{Kind, RegisteredType};

/// The bytes of a world with nothing in it, and those that the runtime keeps for an actor with tags, a parent and a timer.
const EMPTY_WORLD: usize = 16 << 10;
const PER_ACTOR: usize = 160;

/// The least that a world counts for if it has a value that cannot be seen into, so that few copies of it are kept.
const OPAQUE_WORLD: usize = 1 << 20;

impl World {
    /// It takes the first actor of each type to be as large as the rest.
    pub(crate) fn estimated_size(&self) -> usize {
        let least = Cell::new(0);
        // What a value owns on the heap can be seen only through serde. The length of its text stands for that.
        let size_of_value = |kind, value: &dyn Any| {
            let text =
                RegisteredType::find(kind, value.type_id()).and_then(|it| it.document(value).ok());
            if text.is_none() {
                least.set(OPAQUE_WORLD);
            }
            size_of_val(value) + text.map_or(0, |it| it.size())
        };
        let store = &self.store;
        let (mut size, mut by_pool) = (EMPTY_WORLD, vec![None; store.pools().len()]);
        for row in store.rows_unless(RowFlags::VACANT, |_| true) {
            size += *by_pool[row.pool as usize].get_or_insert_with(|| {
                let own = store.objects(row).filter(|&it| it.part == 0 || !store.is_declared(it));
                let size = |place| {
                    let kind = if store.info(place).object.is_actor {
                        Kind::Actor
                    } else {
                        Kind::Component
                    };
                    store.any_object(place).map_or(0, |value| size_of_value(kind, value))
                };
                PER_ACTOR + own.map(size).sum::<usize>()
            });
        }
        let resources = self.resources.types().filter_map(|(id, _)| self.any_resource(id));
        size += resources.map(|value| size_of_value(Kind::Resource, value)).sum::<usize>();
        size.max(least.get())
    }
}
