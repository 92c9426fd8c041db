//! Collision in a save: the overlaps that have begun. The broad phase is rebuilt from the colliders.

use super::broad_phase::ColliderKey;
use super::overlaps::{Half, Overlaps};
use super::pass::CollisionPass;
use crate::id::Target;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::storage::store::Store;

impl CollisionPass {
    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        // The pass counters (`pass` and `seen`) are compared only within one pass.
        let Self { overlaps: Overlaps { halves, pass: _ }, contacts: _, ended: _ } = self;
        out.records("overlaps", halves, |out, ([own, other], Half { told, seen: _ })| {
            out.field("own", &Target::from(own.id))?;
            out.field("other", &Target::from(other.id))?;
            out.field("told", told)
        })
    }

    pub fn load(world: Fields<'_>, store: &Store) -> Result<Self, FormatError> {
        let mut loaded = Self::default();
        for node in world.list("overlaps")? {
            let record = node.fields(&["own", "other", "told"])?;
            let collider = |field| -> Result<_, FormatError> {
                let Target { actor, part } = record.read(field)?;
                let row = store.require_row(actor, node)?;
                Ok(ColliderKey { order: store.order(row), id: store.component_id(row.part(part)) })
            };
            let pair = [collider("own")?, collider("other")?];
            loaded.overlaps.halves.insert(pair, Half { told: record.read("told")?, seen: 0 });
        }
        Ok(loaded)
    }
}
