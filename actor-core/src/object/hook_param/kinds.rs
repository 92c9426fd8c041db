//! [`HookParam`], and the kinds of reference parameter that implement it.

use std::any::type_name;
use std::fmt;

use super::fetch::Fetch;
use crate::error::{Cause, short_name};
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::interface::Interface;
use crate::object::type_info::Outcome;
use crate::object::type_key::TypeKey;
use crate::time::Time;
use crate::world::outbox::Outbox;

/// One kind of reference parameter: how a hook gets a `&T` or a `&mut T` from a `Fetch`.
///
/// The trait is implemented by marker types and not by `T` itself, because one type may be both a component and a
/// resource. `<Probe<T>>::PARAM` chooses the marker. A form that a kind does not support is a compile error (see
/// [`check_param`](super::rules::check_param)), so the `None` of the default method is never seen.
pub trait HookParam<T: ?Sized>: Copy {
    /// `index` is the parameter's position among the hook's borrows.
    #[inline(always)]
    fn shared<'a>(self, fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a T> {
        match self.exclusive(fetch, index) {
            Some(value) => Some(value),
            None => None,
        }
    }

    fn exclusive<'a>(self, _: &mut impl Fetch<'a>, _: usize) -> Option<&'a mut T> {
        None
    }
}

/// Declares [`ParamKind`], and a marker type for each variant.
macro_rules! kinds {
    ($($kind:ident: $marker:ident,)*) => {
        /// What a reference parameter of a hook refers to.
        #[derive(Clone, Copy)]
        pub enum ParamKind {
            /// The hook's own object, a parameter that `cfg` has removed, or a [`Borrow::hook`].
            None,
            $($kind,)*
        }

        $(
            #[derive(Clone, Copy)]
            pub struct $marker;

            impl crate::object::type_info::Fact<ParamKind> for $marker {
                const VALUE: ParamKind = ParamKind::$kind;
            }
        )*
    };
}

kinds! {
    Sibling: SiblingParam,
    Interface: InterfaceParam,
    Transform: TransformParam,
    Input: InputParam,
    Time: TimeParam,
    Outbox: OutboxParam,
    Resource: ResourceParam,
}

impl<C: 'static> HookParam<C> for SiblingParam {
    #[inline(always)]
    fn exclusive<'a>(self, fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut C> {
        fetch.part(index)
    }
}

impl<I: Interface + ?Sized> HookParam<I> for InterfaceParam {
    #[inline(always)]
    fn exclusive<'a>(self, fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut I> {
        fetch.interface(index)
    }
}

impl HookParam<Transform> for TransformParam {
    #[inline(always)]
    fn exclusive<'a>(self, fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut Transform> {
        fetch.transform(index)
    }
}

impl HookParam<Input> for InputParam {
    #[inline(always)]
    fn shared<'a>(self, fetch: &mut impl Fetch<'a>, _: usize) -> Option<&'a Input> {
        Some(fetch.frame().input)
    }
}

impl HookParam<Time> for TimeParam {
    #[inline(always)]
    fn shared<'a>(self, fetch: &mut impl Fetch<'a>, _: usize) -> Option<&'a Time> {
        Some(fetch.frame().time)
    }
}

impl HookParam<Outbox> for OutboxParam {
    #[inline(always)]
    fn exclusive<'a>(self, fetch: &mut impl Fetch<'a>, _: usize) -> Option<&'a mut Outbox> {
        fetch.outbox()
    }
}

impl<R: 'static> HookParam<R> for ResourceParam {
    #[inline(always)]
    fn shared<'a>(self, fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a R> {
        fetch.resource(index)
    }

    #[inline(always)]
    fn exclusive<'a>(self, fetch: &mut impl Fetch<'a>, index: usize) -> Option<&'a mut R> {
        fetch.resource_mut(index)
    }
}

/// The description of one reference parameter.
#[derive(Clone, Copy)]
pub struct Borrow {
    pub kind: ParamKind,
    pub ty: TypeKey,
    /// The name of a resource that is taken by `&mut`, or of a hook. It is empty for anything else.
    pub name: &'static str,
    pub is_optional: bool,
}

impl Borrow {
    pub const NONE: Self = Self::hook("");

    pub const fn new(kind: ParamKind, ty: TypeKey) -> Self {
        Self { kind, ty, name: "", is_optional: false }
    }

    /// The heading of one hook's parameters, in a list of those of several.
    pub const fn hook(name: &'static str) -> Self {
        Self { name, ..Self::new(ParamKind::None, TypeKey::foreign::<()>()) }
    }

    /// Whether it is a sibling, by its type or by an interface.
    #[inline(always)]
    pub(crate) const fn is_sibling(&self) -> bool {
        matches!(self.kind, ParamKind::Sibling | ParamKind::Interface)
    }

    /// Describes the same parameter taken by `&mut`. `spelling` is its type as the hook writes it.
    pub const fn exclusive(self, spelling: &'static str) -> Self {
        match self.kind {
            ParamKind::Resource => Self { name: spelling, ..self },
            _ => self,
        }
    }

    /// Describes the same parameter in an `Option`.
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// Whether one of `borrows` is of this kind.
    #[inline(always)]
    pub(crate) const fn any(mut borrows: &[Self], kind: ParamKind) -> bool {
        while let [borrow, rest @ ..] = borrows {
            if borrow.kind as u8 == kind as u8 {
                return true;
            }
            borrows = rest;
        }
        false
    }

    /// The name of the first resource that `borrows` take by `&mut`.
    #[inline(always)]
    pub(crate) const fn changed_resource(mut borrows: &[Self]) -> Option<&'static str> {
        while let [borrow, rest @ ..] = borrows {
            if matches!(borrow.kind, ParamKind::Resource) && !borrow.name.is_empty() {
                return Some(borrow.name);
            }
            borrows = rest;
        }
        None
    }

    /// The index of the borrow of this kind, if there is exactly one.
    #[inline(always)]
    pub(crate) const fn only(borrows: &[Self], kind: ParamKind) -> Option<usize> {
        let (mut found, mut index) = (None, 0);
        while index < borrows.len() {
            if borrows[index].kind as u8 == kind as u8 {
                if found.is_some() {
                    return None;
                }
                found = Some(index);
            }
            index += 1;
        }
        found
    }
}

/// The outcome of a hook that was skipped, because there is no value for a parameter that is not an `Option`. Only a
/// resource can be absent, since the wiring rules guarantee the siblings.
#[inline(always)]
pub fn missing<R: ?Sized>() -> Outcome {
    #[cold]
    fn cause(resource: &'static str) -> Cause {
        Box::new(MissingResource(resource))
    }
    Err(cause(type_name::<R>()))
}

/// Holds the name of the resource's type.
#[derive(Debug)]
pub(crate) struct MissingResource(pub &'static str);

impl fmt::Display for MissingResource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = short_name(self.0);
        write!(f, "there is no `{name}` resource; add one with `Game::builder().resource(..)`")
    }
}

impl std::error::Error for MissingResource {}
