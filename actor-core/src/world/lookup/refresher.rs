//! The index that says which `#[find(refresh)]` fields may be out of date.
//!
//! The rule is that every such field is looked at in every frame. The index only skips those for which that would do
//! nothing, so it is in no snapshot or save. A field needs a look in three cases:
//!
//! 1. Its owner has been borrowed mutably, and so may have written it. The dirty set tells.
//! 2. The one actor that it holds has been removed. `holders` tells.
//! 3. It is empty or is a `Vec`, and the matches of its query have changed. Each `Query` tells.

use crate::collections::id_list::IdList;
use crate::collections::sparse_set::SparseSet;
use crate::id::{ActorId, Part};
use crate::object::find_field::{Arity, FindInfo, FindSite};
use crate::object::type_info::ActorInfo;
use crate::object::wiring::peers::tag_matches;

#[derive(Default)]
pub(crate) struct Refresher {
    /// Whether the index covers the world. It does not at first, nor after a restore or a level change.
    pub(super) is_complete: bool,
    pub(super) queries: Vec<Query>,
    /// The fields of each actor that has been looked at.
    pub(super) owners: SparseSet<Vec<Field>>,
    /// For each actor, the owners that may hold it in a field that is no `Vec`.
    pub(super) holders: SparseSet<IdList>,
    /// The owners to look at when the frame ends.
    pub(super) due: Vec<ActorId>,
    /// Buffers, which are kept only for their memory.
    pub(super) scratch: Vec<ActorId>,
    pub(super) touched: Vec<ActorId>,
}

/// A type and a tag that fields search by, for one match or for all.
pub(super) struct Query {
    /// Any one of those fields.
    pub find: &'static FindInfo,
    /// Whether a match may have come or gone in this frame.
    pub is_stale: bool,
    /// It goes up whenever `dependents` become due.
    pub version: u64,
    /// The owners of the empty fields, or of the `Vec`s. They are listed again when they have been looked at.
    pub dependents: IdList,
    /// For `Vec`s, all the matches.
    pub matches: Vec<ActorId>,
}

/// One field with `refresh`, as it was when it was last looked at.
pub(super) struct Field {
    pub part: Part,
    pub site: FindSite,
    pub query: usize,
    /// The version of the query at which its owner joined the `dependents`. Versions start at 1.
    pub listed_at: u64,
    /// The actor that it held, or `None` before the first look.
    pub held: Option<ActorId>,
}

impl Query {
    fn has_type(&self, actor: &ActorInfo) -> bool {
        self.find.kind.actor.is_none_or(|wanted| wanted.id == actor.object.type_id)
    }
}

impl Refresher {
    /// Forgets everything, so that the next frame looks at every field.
    pub fn reset(&mut self) {
        if self.is_complete {
            *self = Self { scratch: std::mem::take(&mut self.scratch), ..Self::default() };
        }
    }

    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.queries.is_empty()
    }

    /// Returns the number of a field's query, which is added if it is new.
    pub(super) fn query_for(&mut self, find: &'static FindInfo) -> usize {
        let key = |it: &FindInfo| {
            (it.kind.actor.map(|actor| actor.id), it.tag, it.kind.arity == Arity::All)
        };
        self.queries.iter().position(|query| key(query.find) == key(find)).unwrap_or_else(|| {
            let (dependents, matches) = Default::default();
            self.queries.push(Query { find, is_stale: true, version: 1, dependents, matches });
            self.queries.len() - 1
        })
    }

    /// Notes that an actor has come or is going. `has_tag` tells whether it matches a tag.
    pub(super) fn note_actor(&mut self, actor: &ActorInfo, has_tag: &dyn Fn(&str) -> bool) {
        for query in &mut self.queries {
            query.is_stale =
                query.is_stale || (query.has_type(actor) && query.find.tag.is_none_or(has_tag));
        }
    }

    /// Notes that an actor has gained or lost a tag.
    #[inline]
    pub fn note_tag(&mut self, tag: &str, actor: &ActorInfo) {
        for query in &mut self.queries {
            query.is_stale |=
                query.has_type(actor) && query.find.tag.is_some_and(|it| tag_matches(tag, it));
        }
    }

    pub(super) fn forget(&mut self, id: ActorId) {
        self.owners.remove(id);
        if let Some(mut holders) = self.holders.remove(id) {
            self.due.append(&mut holders.ids);
        }
    }
}
