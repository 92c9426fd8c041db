//! Remapping component ids while a save is loaded, with the serde impls of those ids.
//!
//! A component is identified by its index on its actor, which shifts when the actor's type gains or loses a field. Ids
//! can be anywhere in a game's own types, and serde passes no context down to them, so the remapping table is kept in a
//! thread-local for the duration of the load.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ActorId, ComponentId, Part, Target};

/// The index given to a component whose field no longer exists. It never resolves.
pub(crate) const REMOVED: Part = Part::MAX - 1;

/// The mapping from saved component indices to current ones, for one actor.
#[derive(Clone)]
pub(crate) struct Renumbering {
    /// The new index of the actor itself and of each declared component, by saved index.
    pub declared: Vec<Part>,
    /// The new index at which components attached at run time start.
    pub first_attached: Part,
    /// The saved index of each attached component that has become a field, with the index of that field.
    pub now_declared: Vec<(Part, Part)>,
}

impl Renumbering {
    /// Maps a saved index to the current one. Attached components keep their order, after the declared ones.
    pub fn apply(&self, part: Part) -> Part {
        if let Some(&declared) = self.declared.get(part as usize) {
            return declared;
        }
        if let Some(&(_, field)) = self.now_declared.iter().find(|&&(saved, _)| saved == part) {
            return field;
        }
        let attached_index = part - self.declared.len() as Part;
        attached_index.saturating_add(self.first_attached).min(REMOVED)
    }
}

type ByActor = BTreeMap<ActorId, Rc<Renumbering>>;

thread_local! {
    /// The remapping of the save that this thread is loading. It is empty at other times.
    static ACTIVE: RefCell<ByActor> = const { RefCell::new(BTreeMap::new()) };
}

/// A guard that keeps a remapping active on this thread. It holds the previous one, and restores that when dropped.
pub(crate) struct RemapGuard(ByActor);

impl RemapGuard {
    /// Makes `by_actor` the active remapping.
    pub fn install(by_actor: ByActor) -> Self {
        Self(ACTIVE.replace(by_actor))
    }
}

impl Drop for RemapGuard {
    fn drop(&mut self) {
        ACTIVE.set(std::mem::take(&mut self.0));
    }
}

/// Maps a saved component index through the active remapping. An actor with no entry keeps its indices.
pub(crate) fn remap_part(actor: ActorId, part: Part) -> Part {
    ACTIVE.with_borrow(|all| all.get(&actor).map_or(part, |renumbering| renumbering.apply(part)))
}

/// Implements serde's traits for an id, given the conversions to and from the tuple that a file holds.
macro_rules! serde_as_tuple {
    ($type:ident: |$id:ident| $written:expr, |$numbers:pat_param| $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $id = self;
                $written.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let $numbers = Deserialize::deserialize(deserializer)?;
                Ok($read)
            }
        }
    };
}

serde_as_tuple!(Target: |id| (id.actor, id.part), |(actor, part)| Self { actor, part: remap_part(actor, part) });

serde_as_tuple!(ComponentId: |id| (id.actor, id.part, id.owner), |(actor, part, owner)| {
    Self { actor, part: remap_part(actor, part), owner }
});
