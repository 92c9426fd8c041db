//! How ids are written, and how those of components are corrected as they are read.
//!
//! A component is named by its number on its actor, which shifts when the actor's type gains or loses a
//! field. Ids lie anywhere in a game's own types, and serde passes no context down, so the corrections
//! for a save are the thread's while it is read.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ActorId, ComponentId, Part, Target};

/// What the number of a field that is gone becomes. It never resolves.
pub(crate) const REMOVED: Part = Part::MAX - 1;

/// For one actor type.
pub(crate) struct Renumbering {
    /// The new number of each old one, up to those of attached components.
    pub declared: Vec<Part>,
    pub first_attached: Part,
}

impl Renumbering {
    pub fn apply(&self, part: Part) -> Part {
        let attached = || {
            (part - self.declared.len() as Part).saturating_add(self.first_attached).min(REMOVED)
        };
        self.declared.get(part as usize).copied().unwrap_or_else(attached)
    }
}

type ByActor = BTreeMap<ActorId, Rc<Renumbering>>;

thread_local! {
    static ACTIVE: RefCell<ByActor> = const { RefCell::new(BTreeMap::new()) };
}

/// Keeps corrections in force until it is dropped.
pub(crate) struct Corrections(ByActor);

impl Corrections {
    pub fn enforce(by_actor: ByActor) -> Self {
        Self(ACTIVE.replace(by_actor))
    }
}

impl Drop for Corrections {
    fn drop(&mut self) {
        ACTIVE.set(std::mem::take(&mut self.0));
    }
}

pub(crate) fn corrected(actor: ActorId, part: Part) -> Part {
    ACTIVE.with_borrow(|all| all.get(&actor).map_or(part, |renumbering| renumbering.apply(part)))
}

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

serde_as_tuple!(ActorId: |id| (id.slot, id.generation), |(slot, generation)| Self { slot, generation });

serde_as_tuple!(Target: |id| (id.actor, id.part), |(actor, part)| Self { actor, part: corrected(actor, part) });

serde_as_tuple!(ComponentId: |id| (id.actor, id.part, id.owner), |(actor, part, owner)| {
    Self { actor, part: corrected(actor, part), owner }
});
