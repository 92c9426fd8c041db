//! Fills an actor's `#[find]` fields with handles to other actors.

use std::any::Any;
use std::marker::PhantomData;

use smallvec::SmallVec;

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, Handle};
use crate::object::traits::Actor;
use crate::world::World;
use crate::world::storage::place::Row;

/// Which fields are to be filled.
#[derive(Clone, Copy)]
pub(crate) enum FindMode<'a> {
    /// Only the fields that name no actor yet.
    Unset,
    /// Also the fields that name an actor which has been removed. This is used after a level change.
    UnsetOrStale,
    /// Only the unset fields that a save did not hold. The function is given the actor and the field's name.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    Unsaved(&'a dyn Fn(&dyn Any, &str) -> FieldInSave),
}

/// What a save says about one field of an actor.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) enum FieldInSave {
    Present,
    /// The type has gained the field since.
    Added,
    /// The type does not write a field of this name: it skips it, or renames it.
    Unknown,
}

/// Fills the `#[find]` fields of one actor. The derived `Actor::__find` calls `by_type` or `by_tag` for each field.
pub struct Finder<'w, A> {
    world: &'w mut World,
    row: Row,
    fill: FindMode<'w>,
    of: PhantomData<A>,
}

impl<'w, A: Actor> Finder<'w, A> {
    pub(crate) fn new(world: &'w mut World, row: Row, fill: FindMode<'w>) -> Self {
        Self { world, row, fill, of: PhantomData }
    }

    pub fn by_type<F: FoundByType>(&mut self, name: &str, field: fn(&mut A) -> &mut F) {
        self.fill(name, None, field);
    }

    pub fn by_tag<F: FoundByTag>(&mut self, name: &str, tag: &str, field: fn(&mut A) -> &mut F) {
        self.fill(name, Some(tag), field);
    }

    /// Fills one field if `self.fill` calls for it, and reports an error if a required field has no match. An actor
    /// never finds itself. `name` is the field's name.
    fn fill<F: FindField>(&mut self, name: &str, tag: Option<&str>, field: fn(&mut A) -> &mut F) {
        let place = self.row.part(ACTOR);
        let Some(actor) = self.world.store_mut().object::<A>(place) else { return };
        let ids: SmallVec<[ActorId; 2]> = field(actor).ids().collect();
        let Some(must_match) = self.world.needs_filling(self.row, name, &ids, self.fill) else {
            return;
        };
        let me = self.world.store.id(self.row);
        let found = F::find(self.world, tag, me);
        // Only a required field that had no match holds the default id.
        let is_missing = found.ids().any(|id| id == ActorId::default());
        if let Some(actor) = self.world.store_mut().object::<A>(place) {
            *field(actor) = found;
        }
        if is_missing && must_match {
            self.world.report_missing_peer(self.row, name, F::Link::NAME, tag);
        }
    }
}

impl World {
    pub(in crate::world) fn fill_finds(&mut self, row: Row, fill: FindMode<'_>) {
        if self.store.layout(row).info.has_finds {
            self.store.pool(row).column.finder()(self, row, fill);
        }
    }

    /// Returns `None` if a field that holds `ids` is to be left alone, and otherwise whether it is an error for a
    /// required field to stay unset.
    fn needs_filling(
        &self,
        row: Row,
        field: &str,
        ids: &[ActorId],
        fill: FindMode<'_>,
    ) -> Option<bool> {
        let mut set = ids.iter().filter(|&&id| id != ActorId::default());
        let is_unset = set.clone().next().is_none();
        match fill {
            FindMode::Unset => is_unset.then_some(true),
            FindMode::UnsetOrStale => {
                (is_unset || set.any(|&id| self.store.row(id).is_none())).then_some(true)
            }
            FindMode::Unsaved(_) if !is_unset => None,
            FindMode::Unsaved(in_save) => {
                match in_save(self.store.any_object(row.part(ACTOR))?, field) {
                    FieldInSave::Present => None,
                    FieldInSave::Added => Some(true),
                    // An empty `Option` or `Vec` may be what the game chose, but a dead handle is of no use to it.
                    FieldInSave::Unknown => (!ids.is_empty()).then_some(false),
                }
            }
        }
    }

    #[cold]
    fn report_missing_peer(
        &mut self,
        row: Row,
        field: &str,
        type_name: Option<&str>,
        tag: Option<&str>,
    ) {
        let target = type_name.map_or("actor".to_owned(), |name| format!("`{name}`"));
        let tagged = tag.map(|tag| format!(" tagged \"{tag}\"")).unwrap_or_default();
        let message = format!(
            "`#[find]` field `{field}` of {} found no {target}{tagged}: add one to the level, or make the field an `Option`",
            self.store.describe(row.part(ACTOR))
        );
        self.errors.push(Error::new(ErrorKind::NotFound, message).with_actor(self.store.id(row)));
        self.handle_missing_peer(row);
    }
}

/// The way in which a field refers to each actor that was found: an `ActorId` or a `Handle`.
pub trait Link: Copy + Default + Into<ActorId> {
    /// The name of the actor type to find, if there is one, for the error.
    const NAME: Option<&'static str>;
    /// The first actor that matches, other than `me`.
    fn first(world: &mut World, tag: Option<&str>, me: ActorId) -> Option<Self>;
    /// The actors that match, in spawn order.
    fn all(world: &World, tag: Option<&str>) -> Vec<Self>;
}

impl Link for ActorId {
    const NAME: Option<&'static str> = None;

    fn first(world: &mut World, tag: Option<&str>, me: ActorId) -> Option<Self> {
        world.tags.first_matching(&world.store, tag?, None, me)
    }

    fn all(world: &World, tag: Option<&str>) -> Vec<Self> {
        tag.map(|tag| world.tagged(tag)).unwrap_or_default()
    }
}

impl<A: Actor> Link for Handle<A> {
    const NAME: Option<&'static str> = Some(A::__OBJECT.name);

    fn first(world: &mut World, tag: Option<&str>, me: ActorId) -> Option<Self> {
        let Some(tag) = tag else {
            let first = world.find::<A>()?;
            let second = || world.iter::<A>().map(|(handle, _)| handle).nth(1);
            return if first.id() == me { second() } else { Some(first) };
        };
        let pool = world.store.pool_of::<A>()?;
        world.tags.first_matching(&world.store, tag, Some(pool), me).map(Handle::new)
    }

    fn all(world: &World, tag: Option<&str>) -> Vec<Self> {
        let Some(tag) = tag else { return world.find_all() };
        let Some(pool) = world.store.pool_of::<A>() else { return Vec::new() };
        world
            .tags
            .all_matching(&world.store, tag, Some(pool))
            .into_iter()
            .map(Handle::new)
            .collect()
    }
}

/// The type of a `#[find]` field: a [`Link`], or an `Option` or `Vec` of one.
pub trait FindField {
    type Link: Link;
    /// The ids that the field holds now.
    fn ids(&self) -> impl Iterator<Item = ActorId>;
    /// Makes the field's value for the actor `me`. A bare link with no match gets the default id.
    fn find(world: &mut World, tag: Option<&str>, me: ActorId) -> Self;
}

impl<L: Link> FindField for L {
    type Link = L;

    fn ids(&self) -> impl Iterator<Item = ActorId> {
        std::iter::once((*self).into())
    }

    fn find(world: &mut World, tag: Option<&str>, me: ActorId) -> Self {
        L::first(world, tag, me).unwrap_or_default()
    }
}

impl<L: Link> FindField for Option<L> {
    type Link = L;

    fn ids(&self) -> impl Iterator<Item = ActorId> {
        self.iter().map(|&link| link.into())
    }

    fn find(world: &mut World, tag: Option<&str>, me: ActorId) -> Self {
        L::first(world, tag, me)
    }
}

impl<L: Link> FindField for Vec<L> {
    type Link = L;

    fn ids(&self) -> impl Iterator<Item = ActorId> {
        self.iter().map(|&link| link.into())
    }

    fn find(world: &mut World, tag: Option<&str>, me: ActorId) -> Self {
        let mut all = L::all(world, tag);
        all.retain(|&link| link.into() != me);
        all
    }
}

#[diagnostic::on_unimplemented(
    message = "`#[find]` cannot fill a `{Self}`",
    label = "write `Handle<A>`, `Option<Handle<A>>` or `Vec<Handle<A>>`, where `A` is an actor",
    note = "an `ActorId` has no type to find by, so it needs a tag: `#[find(tag = \"goal\")]`"
)]
pub trait FoundByType: FindField {}

#[diagnostic::on_unimplemented(
    message = "`#[find(tag = ..)]` cannot fill a `{Self}`",
    label = "write `ActorId`, `Handle<A>` where `A` is an actor, or an `Option` or `Vec` of either"
)]
pub trait FoundByTag: FindField {}

#[diagnostic::do_not_recommend]
impl<A: Actor> FoundByType for Handle<A> {}
#[diagnostic::do_not_recommend]
impl<A: Actor> FoundByType for Option<Handle<A>> {}
#[diagnostic::do_not_recommend]
impl<A: Actor> FoundByType for Vec<Handle<A>> {}
#[diagnostic::do_not_recommend]
impl<F: FindField> FoundByTag for F {}
