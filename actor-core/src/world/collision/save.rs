//! Collision in a save: the overlaps that have begun. The broad phase is rebuilt from the colliders.

use super::broad_phase::ColliderKey;
use super::overlaps::{Overlaps, State};
use super::pass::CollisionPass;
use crate::id::{ActorId, IsKept, Target};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::storage::store::Store;

impl CollisionPass {
    pub fn save(&self, is_kept: IsKept<'_>, out: &mut Encoder<'_>) -> FormatResult {
        let Self { overlaps, scratch: _ } = self;
        let mut list = overlaps.to_list();
        list.retain(|([own, _], _)| is_kept(own.id.actor));
        out.records("overlaps", &list, |out, ([own, other], state)| {
            out.field("own", &Target::from(own.id))?;
            out.field("other", &Target::from(other.id))?;
            out.field("told", &(*state == State::Notified))
        })
    }

    pub fn load(world: Fields<'_>, store: &Store, gone: &[ActorId]) -> Result<Self, FormatError> {
        let mut list = Vec::new();
        for node in world.list("overlaps")? {
            let record = node.fields(&["own", "other", "told"])?;
            if gone.binary_search(&record.read::<Target>("other")?.actor).is_ok() {
                continue;
            }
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
