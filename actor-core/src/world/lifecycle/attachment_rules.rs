//! Checking the wiring rules when a component is attached, with a memo of the combinations that have passed.
//!
//! The full check builds tables and takes microseconds, while a game attaches the same few types over and over.

use std::any::TypeId;
use std::collections::HashSet;
use std::hash::BuildHasherDefault;

use smallvec::SmallVec;

use crate::collections::type_map::IdentityHasher;
use crate::error::Error;
use crate::object::type_info::ComponentInfo;
use crate::object::wiring::checks::{are_related, check_attachment, related_components};
use crate::world::storage::place::Row;
use crate::world::storage::store::Store;

/// The memo. It is derived from types alone, so it is in no snapshot or save.
#[derive(Default)]
pub(crate) struct AttachmentRules {
    /// Each entry is the actor's type, the new component's, and those of the attached components that are related to it.
    passed: HashSet<Vec<TypeId>, BuildHasherDefault<IdentityHasher>>,
}

impl AttachmentRules {
    /// Checks that `new` may be attached to the actor in `row`.
    pub fn check(
        &mut self,
        store: &Store,
        row: Row,
        new: &'static ComponentInfo,
    ) -> Result<(), Error> {
        // Asking the columns first spares an actor with many unrelated components a search of its list.
        let mut columns = store.attachments().columns().iter();
        let has_related =
            columns.any(|column| column.has_row(row) && are_related(column.info, new));
        let (actor, takes_interface) =
            (store.layout(row).info, store.layout(row).has_interface_param);
        let attached = if has_related || takes_interface { store.attached_to(row) } else { &[] };
        let present = attached.iter().filter(|attached| !attached.is_detached());
        let related = related_components(actor, present.map(|attached| attached.info), new);

        let mut key =
            SmallVec::<[TypeId; 10]>::from_slice(&[actor.object.type_id, new.object.type_id]);
        key.extend(related.iter().map(|component| component.object.type_id));
        if !self.passed.contains(key.as_slice()) {
            check_attachment(actor, &related, new)?;
            self.passed.insert(key.into_vec());
        }
        Ok(())
    }
}
