//! The description of a `#[find]` field, and the types that such a field may have.

use std::any::Any;

use smallvec::SmallVec;

use super::erased::{downcast, downcast_mut};
use super::fields::{Accessor, FieldInfo};
use super::traits::Actor;
use super::type_info::{ActorInfo, ObjectInfo};
use super::type_key::TypeKey;
use crate::id::{ActorId, Handle};

/// A `#[find]` field of an actor, a component or a bundle.
pub struct FindInfo {
    pub name: &'static str,
    pub tag: Option<&'static str>,
    pub refresh: bool,
    /// The messages in its `#[listen]`.
    pub listens: &'static [TypeKey],
    pub kind: FindKind,
    pub access: Accessor,
}

/// What follows from the type of a `#[find]` field.
pub struct FindKind {
    /// The type of actor that it holds, unless it holds untyped ids.
    pub(crate) actor: Option<TypeKey>,
    /// A function, because the descriptions of two types that find each other cannot contain each other.
    pub(crate) actor_info: fn() -> Option<&'static ActorInfo>,
    pub(crate) arity: Arity,
    read: fn(&dyn Any, &mut Vec<ActorId>),
    write: fn(&mut dyn Any, &[ActorId]),
}

/// How many actors a field holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Arity {
    One,
    Optional,
    All,
}

/// A `#[find]` field of an object, with the bundles that lead to it.
#[derive(Clone)]
pub(crate) struct FindSite {
    pub info: &'static FindInfo,
    bundles: SmallVec<[&'static FieldInfo; 2]>,
}

impl FindSite {
    /// Lists the `#[find]` fields of an object: its own, and then those of the bundles among `fields`.
    pub fn all(object: &ObjectInfo, fields: &'static [FieldInfo]) -> SmallVec<[Self; 4]> {
        let mut sites = SmallVec::new();
        add_sites(object.connections.finds, fields, &mut SmallVec::new(), &mut sites);
        sites
    }

    /// The names of the bundles, and then the field's own.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.bundles.iter().map(|field| field.name).chain([self.info.name])
    }

    pub fn path(&self) -> String {
        Vec::from_iter(self.names()).join(".")
    }

    /// Replaces `ids` with those that the field holds. A bare handle that is not set gives the default id.
    #[inline]
    pub fn read(&self, mut owner: &dyn Any, ids: &mut Vec<ActorId>) {
        for bundle in &self.bundles {
            owner = (bundle.access.expect(IS_BUNDLE).get)(owner);
        }
        ids.clear();
        (self.info.kind.read)((self.info.access.get)(owner), ids);
    }

    pub fn write(&self, mut owner: &mut dyn Any, ids: &[ActorId]) {
        for bundle in &self.bundles {
            owner = (bundle.access.expect(IS_BUNDLE).get_mut)(owner);
        }
        (self.info.kind.write)((self.info.access.get_mut)(owner), ids);
    }
}

const IS_BUNDLE: &str = "the derive gives each bundle an accessor";

fn add_sites(
    finds: &'static [FindInfo],
    fields: &'static [FieldInfo],
    bundles: &mut SmallVec<[&'static FieldInfo; 2]>,
    sites: &mut SmallVec<[FindSite; 4]>,
) {
    for info in finds {
        sites.push(FindSite { info, bundles: bundles.clone() });
    }
    for field in fields {
        if let Some(bundle) = field.bundle {
            bundles.push(field);
            add_sites(bundle.finds, bundle.fields, bundles, sites);
            bundles.pop();
        }
    }
}

/// The way in which a field refers to each actor that was found: an `ActorId` or a `Handle`.
pub trait Link: Copy + Into<ActorId> + 'static {
    const KEY: Option<TypeKey>;
    const INFO: Option<&'static ActorInfo>;

    fn from_id(id: ActorId) -> Self;
}

impl Link for ActorId {
    const KEY: Option<TypeKey> = None;
    const INFO: Option<&'static ActorInfo> = None;

    fn from_id(id: ActorId) -> Self {
        id
    }
}

impl<A: Actor> Link for Handle<A> {
    const KEY: Option<TypeKey> = Some(A::__KEY);
    const INFO: Option<&'static ActorInfo> = Some(A::__ACTOR);

    fn from_id(id: ActorId) -> Self {
        Self::new(id)
    }
}

/// The type of a `#[find]` field: a [`Link`], or an `Option` or `Vec` of one.
pub trait FindField: Sized + 'static {
    type Link: Link;

    const ARITY: Arity;

    fn links(&self) -> &[Self::Link];
    fn set(&mut self, ids: &[ActorId]);
}

impl<L: Link> FindField for L {
    type Link = L;

    const ARITY: Arity = Arity::One;

    fn links(&self) -> &[L] {
        std::slice::from_ref(self)
    }

    fn set(&mut self, ids: &[ActorId]) {
        *self = L::from_id(ids.first().copied().unwrap_or_default());
    }
}

impl<L: Link> FindField for Option<L> {
    type Link = L;

    const ARITY: Arity = Arity::Optional;

    fn links(&self) -> &[L] {
        self.as_slice()
    }

    fn set(&mut self, ids: &[ActorId]) {
        *self = ids.first().map(|&id| L::from_id(id));
    }
}

impl<L: Link> FindField for Vec<L> {
    type Link = L;

    const ARITY: Arity = Arity::All;

    fn links(&self) -> &[L] {
        self
    }

    fn set(&mut self, ids: &[ActorId]) {
        self.clear();
        for &id in ids {
            self.push(L::from_id(id));
        }
    }
}

const fn kind_of<F: FindField>() -> FindKind {
    FindKind {
        actor: F::Link::KEY,
        actor_info: || F::Link::INFO,
        arity: F::ARITY,
        read: |field, ids| {
            for &link in downcast::<F>(field).links() {
                ids.push(link.into());
            }
        },
        write: |field, ids| downcast_mut::<F>(field).set(ids),
    }
}

#[diagnostic::on_unimplemented(
    message = "`#[find]` cannot fill a `{Self}`",
    label = "write `Handle<A>`, `Option<Handle<A>>` or `Vec<Handle<A>>`, where `A` is an actor",
    note = "an `ActorId` has no type to find by, so it needs a tag: `#[find(tag = \"goal\")]`",
    note = "for a sibling component, name it in `requires(..)` and take it in a hook",
    note = "actors of several types, such as those that share a bundle, are found as `ActorId`s by a tag"
)]
pub trait FoundByType {
    const KIND: FindKind;
}

#[diagnostic::on_unimplemented(
    message = "`#[find(tag = ..)]` cannot fill a `{Self}`",
    label = "write `ActorId`, `Handle<A>` where `A` is an actor, or an `Option` or `Vec` of either"
)]
pub trait FoundByTag {
    const KIND: FindKind;
}

#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<A: Actor> FoundByType for Handle<A> {
    const KIND: FindKind = kind_of::<Self>();
}
#[diagnostic::do_not_recommend]
impl<A: Actor> FoundByType for Option<Handle<A>> {
    const KIND: FindKind = kind_of::<Self>();
}
#[diagnostic::do_not_recommend]
impl<A: Actor> FoundByType for Vec<Handle<A>> {
    const KIND: FindKind = kind_of::<Self>();
}
#[doc(hidden)]
#[diagnostic::do_not_recommend]
impl<F: FindField> FoundByTag for F {
    const KIND: FindKind = kind_of::<Self>();
}
