//! Collision in a save: the overlaps that have begun. The broad phase is rebuilt from the colliders.

use super::broad_phase::ColliderKey;
use super::overlaps::{DirectedOverlap, Overlaps};
use super::pass::CollisionPass;
use crate::id::Target;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::storage::store::Store;

impl CollisionPass {
    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        // The pass counters (`pass` and `last_pass`) are compared only within one pass.
        let Self { overlaps: Overlaps { directed, pass: _ }, contacts: _, ended: _ } = self;
        out.records(
            "overlaps",
            directed,
            |out, ([own, other], DirectedOverlap { is_notified, last_pass: _ })| {
                out.field("own", &Target::from(own.id))?;
                out.field("other", &Target::from(other.id))?;
                out.field("told", is_notified)
            },
        )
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
            let overlap = DirectedOverlap { is_notified: record.read("told")?, last_pass: 0 };
            loaded.overlaps.directed.insert(pair, overlap);
        }
        Ok(loaded)
    }
}
