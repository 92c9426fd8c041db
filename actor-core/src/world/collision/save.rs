//! Collision in a save: the overlaps that have begun. The broad phase is rebuilt from the colliders.

use super::broad_phase::ColliderKey;
use super::overlaps::{Overlaps, State};
use super::pass::CollisionPass;
use crate::id::Target;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::storage::store::Store;

impl CollisionPass {
    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        let Self { overlaps, scratch: _ } = self;
        out.records("overlaps", &overlaps.to_list(), |out, ([own, other], state)| {
            out.field("own", &Target::from(own.id))?;
            out.field("other", &Target::from(other.id))?;
            out.field("told", &(*state == State::Notified))
        })
    }

    pub fn load(world: Fields<'_>, store: &Store) -> Result<Self, FormatError> {
        let mut list = Vec::new();
        for node in world.list("overlaps")? {
            let record = node.fields(&["own", "other", "told"])?;
            let collider = |field| -> Result<_, FormatError> {
                let Target { actor, part } = record.read(field)?;
                let row = store.require_row(actor, node)?;
                Ok(ColliderKey { order: store.order(row), id: store.component_id(row.part(part)) })
            };
            let pair = [collider("own")?, collider("other")?];
            list.push((pair, if record.read("told")? { State::Notified } else { State::Pending }));
        }
        Ok(Self { overlaps: Overlaps::from_list(list), ..Self::default() })
    }
}
