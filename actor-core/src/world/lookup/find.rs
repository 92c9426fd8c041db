//! Fills an actor's `#[find]` fields with handles to other actors.

use std::marker::PhantomData;

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, Handle};
use crate::object::traits::Actor;
use crate::world::World;
use crate::world::storage::place::Row;

/// Which fields are to be filled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FindMode {
    /// Only the fields that name no actor yet.
    Unset,
    /// Also the fields that name an actor which has been removed. This is used after a level change.
    UnsetOrStale,
}

/// Fills the `#[find]` fields of one actor. The derived `Actor::__find` calls `by_type` or `by_tag` for each field.
pub struct Finder<'w, A> {
    world: &'w mut World,
    row: Row,
    fill: FindMode,
    of: PhantomData<A>,
}

impl<'w, A: Actor> Finder<'w, A> {
    pub(crate) fn new(world: &'w mut World, row: Row, fill: FindMode) -> Self {
        Self { world, row, fill, of: PhantomData }
    }

    pub fn by_type<F: FoundByType>(&mut self, name: &str, field: fn(&mut A) -> &mut F) {
        self.fill(name, None, field);
    }

    pub fn by_tag<F: FoundByTag>(&mut self, name: &str, tag: &str, field: fn(&mut A) -> &mut F) {
        self.fill(name, Some(tag), field);
    }

    /// Fills one field if `self.fill` calls for it, and reports an error if a required field has no match. An actor
    /// never finds itself. `name` is the field's name, for the error.
    fn fill<F: FindField>(&mut self, name: &str, tag: Option<&str>, field: fn(&mut A) -> &mut F) {
        let place = self.row.part(ACTOR);
        let Some(actor) = self.world.store_mut().object::<A>(place) else { return };
        let ids: Vec<ActorId> = field(actor).ids().filter(|&id| id != ActorId::default()).collect();
        let world = &*self.world;
        let me = world.store.id(self.row);
        let is_stale = |&id: &ActorId| world.store.row(id).is_none();
        if !ids.is_empty() && (self.fill == FindMode::Unset || !ids.iter().any(is_stale)) {
            return;
        }
        let found = F::from_matches(F::Link::matches(world, tag).filter(|&link| link.into() != me));
        // Only a required field that had no match holds the default id.
        if found.ids().any(|id| id == ActorId::default()) {
            let target = F::Link::NAME.map_or("actor".to_owned(), |name| format!("`{name}`"));
            let tagged = tag.map(|tag| format!(" tagged \"{tag}\"")).unwrap_or_default();
            let message = format!(
                "`#[find]` field `{name}` of {} found no {target}{tagged}: add one to the level, or make the field an `Option`",
                world.store.describe(place)
            );
            self.world.errors.push(Error::new(ErrorKind::NotFound, message).with_actor(me));
        }
        if let Some(actor) = self.world.store_mut().object::<A>(place) {
            *field(actor) = found;
        }
    }
}

impl World {
    pub(in crate::world) fn fill_finds(&mut self, row: Row, fill: FindMode) {
        if self.store.layout(row).info.has_finds {
            self.store.pool(row).column.finder()(self, row, fill);
        }
    }
}

/// The way in which a field refers to each actor that was found: an `ActorId` or a `Handle`.
pub trait Link: Copy + Default + Into<ActorId> {
    /// The name of the actor type to find, if there is one, for the error.
    const NAME: Option<&'static str>;
    /// The actors that match, in spawn order.
    fn matches(world: &World, tag: Option<&str>) -> impl Iterator<Item = Self>;
}

impl Link for ActorId {
    const NAME: Option<&'static str> = None;

    fn matches(world: &World, tag: Option<&str>) -> impl Iterator<Item = Self> {
        tag.into_iter().flat_map(|tag| world.tagged(tag))
    }
}

impl<A: Actor> Link for Handle<A> {
    const NAME: Option<&'static str> = Some(A::__OBJECT.name);

    fn matches(world: &World, tag: Option<&str>) -> impl Iterator<Item = Self> {
        let all = world.iter::<A>().map(|(handle, _)| handle);
        all.filter(move |&handle| tag.is_none_or(|tag| world.has_tag(handle, tag)))
    }
}

/// The type of a `#[find]` field: a [`Link`], or an `Option` or `Vec` of one.
pub trait FindField {
    type Link: Link;
    /// The ids that the field holds now.
    fn ids(&self) -> impl Iterator<Item = ActorId>;
    /// Makes the field's value. A bare link with no match gets the default id.
    fn from_matches(matches: impl Iterator<Item = Self::Link>) -> Self;
}

impl<L: Link> FindField for L {
    type Link = L;

    fn ids(&self) -> impl Iterator<Item = ActorId> {
        std::iter::once((*self).into())
    }

    fn from_matches(mut matches: impl Iterator<Item = L>) -> Self {
        matches.next().unwrap_or_default()
    }
}

impl<L: Link> FindField for Option<L> {
    type Link = L;

    fn ids(&self) -> impl Iterator<Item = ActorId> {
        self.iter().map(|&link| link.into())
    }

    fn from_matches(mut matches: impl Iterator<Item = L>) -> Self {
        matches.next()
    }
}

impl<L: Link> FindField for Vec<L> {
    type Link = L;

    fn ids(&self) -> impl Iterator<Item = ActorId> {
        self.iter().map(|&link| link.into())
    }

    fn from_matches(matches: impl Iterator<Item = L>) -> Self {
        matches.collect()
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
