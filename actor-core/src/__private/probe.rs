//! Lets generated code ask whether a type implements a trait, without requiring that it does.
//!
//! A macro sees only tokens, and stable Rust has no specialisation, so this relies on the order of name resolution. For
//! `<Probe<T>>::IS_CLONE`, the compiler first tries the inherent impls of [`Probe`], and skips any whose bounds `T`
//! does not meet. If none is left, it finds the item of the same name in [`Fallback`], which every `Probe<T>`
//! implements. So the expression compiles for any `T`, and each question is a pair of items: the answer for "yes" in an
//! inherent impl, and the answer for "no" in a fallback trait.
//!
//! The choice is made where the expression is written, from the bounds that are known there. A probe of a generic
//! parameter therefore says "no" unless a bound proves otherwise, and probes cannot be wrapped in a generic function.
//!
//! Several questions come both as a constant and as a function, such as `IS_ACTOR` and `is_actor`. The function gives
//! the answer in its return type, as a [`Fact`]. The derive uses that form to check a generic type during
//! `cargo check`, which does not evaluate constants that depend on generic parameters.

use std::any::Any;
use std::marker::PhantomData;

use crate::id::Part;
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::bundle::{ActorScope, Bundle, FieldScope, Scope, first_part_of};
use crate::object::cloning::Cloner;
use crate::object::fields::BundleInfo;
use crate::object::find_field::{FindField, Link};
use crate::object::hook_param::fetch::ParamSource;
use crate::object::hook_param::kinds::{
    Borrow, InputParam, InterfaceParam, OutboxParam, ParamKind, ResourceParam, SiblingParam,
    TimeParam, TransformParam,
};
use crate::object::hook_param::projection::{Projection, SelfAndTransform};
use crate::object::hook_param::request::PartRequest;
use crate::object::inline_tick::Ticker;
use crate::object::interface::Interface;
use crate::object::traits::{Actor, Component, Message, Object, Resource};
use crate::object::type_info::{ActorInfo, ComponentInfo, Fact, Hooks, Outcome};
use crate::object::type_key::TypeKey;
use crate::object::wiring::requires::Requires;
use crate::object::wiring::rules::WiringInfo;
use crate::time::Time;
use crate::world::levels::level::Level;
use crate::world::levels::level_field::{LevelField, LevelFieldFacts};
use crate::world::outbox::Outbox;

/// The type on which questions about `T` are asked. A question about two types is asked of `Probe<(A, B)>`.
///
/// Two inherent impls cannot have an item of one name unless the compiler can tell that they never overlap. So those for
/// interfaces are on another `Tier`, and a question that both answer is asked of `Probe<T, _>`.
pub struct Probe<T: ?Sized, Tier = ()>(PhantomData<Tier>, PhantomData<T>);

/// The tier of the answers about interfaces.
pub enum Dynamic {}

/// Implemented by `#[behavior]`. A second block for one type is a conflicting impl, and the compiler's error then shows
/// this name as its explanation.
pub trait OnlyOneBehaviorBlockPerType: Sized {
    const HOOKS: Hooks;

    #[inline(always)]
    fn inline_tick<'a>(_: impl ParamSource<'a, Self>, _: f32) -> Outcome {
        Ok(())
    }

    #[inline(always)]
    fn inline_fixed_tick<'a>(_: impl ParamSource<'a, Self>, _: f32) -> Outcome {
        Ok(())
    }
}

pub use OnlyOneBehaviorBlockPerType as Behavior;

/// Implemented by `#[component]` for each type that one of its rules names.
pub trait Relates<Other: ?Sized> {
    /// The index of that rule.
    type Rule: Fact<Option<usize>>;
}

/// The answer `true`, as a type.
pub enum Yes {}
/// The answer `false` or `None`, as a type.
pub enum No {}
/// The answer `Some(N)`, as a type.
pub enum Nth<const N: usize> {}

impl Fact<bool> for Yes {
    const VALUE: bool = true;
}

impl Fact<bool> for No {
    const VALUE: bool = false;
}

impl<V> Fact<Option<V>> for No {
    const VALUE: Option<V> = None;
}

impl<const N: usize> Fact<Option<usize>> for Nth<N> {
    const VALUE: Option<usize> = Some(N);
}

/// Captures the type of a tuple of answers, so that inference can pass it on to the checks.
pub fn type_of<T>(_: T) -> PhantomData<T> {
    PhantomData
}

/// What `has_hooks` returns for a type without a `#[behavior]` block. The answer travels through an `impl Sized`, which
/// hides everything but auto traits, so it is encoded by not being `Send`.
pub struct NoHooks(PhantomData<*const ()>);

/// The answers for a type that does not meet the bounds of the inherent item of the same name.
pub trait Fallback<T: ?Sized> {
    const HOOKS: Hooks = Hooks::NONE;
    const COMPONENT: Option<&'static ComponentInfo> = None;
    const WIRING_INFO: Option<WiringInfo> = None;
    const BUNDLE: &'static BundleInfo = BundleInfo::UNKNOWN;
    const PART_COUNT: Part = 0;
    const ACTOR: Option<&'static ActorInfo> = None;
    /// The type of actor that a `#[find]` field of this type holds.
    const FOUND: Option<&'static ActorInfo> = None;
    const LEVEL_FIELD: Option<LevelFieldFacts> = None;
    const IS_LEVEL_FIELD: bool = false;
    const IS_BUNDLE: bool = false;
    const BUNDLE_IS_SOUND: bool = true;
    const IS_INTERFACE: bool = false;
    const IS_ACTOR: bool = false;
    const IS_COMPONENT: bool = false;
    const IS_RESOURCE: bool = false;
    const REQUIRES: bool = false;
    const RULE: Option<usize> = None;
    const ARE_SAME: bool = false;
    /// A type of no other kind is looked up among the resources, and `check_param` makes sure that it is one.
    const PARAM: ResourceParam = ResourceParam;
    const PARAM_KIND: ParamKind = ParamKind::Resource;
    const IS_THREAD_SAFE: bool = false;
    const IS_SOUND: bool = true;
    const IS_CLONE: bool = false;

    fn wiring_info() -> PhantomData<No> {
        PhantomData
    }

    fn is_actor() -> PhantomData<No> {
        PhantomData
    }

    fn is_resource() -> PhantomData<No> {
        PhantomData
    }

    fn is_bundle() -> PhantomData<No> {
        PhantomData
    }

    fn is_level_field() -> PhantomData<No> {
        PhantomData
    }

    fn requires() -> PhantomData<No> {
        PhantomData
    }

    fn is_component() -> PhantomData<No> {
        PhantomData
    }

    fn rule() -> PhantomData<No> {
        PhantomData
    }

    fn are_same() -> PhantomData<No> {
        PhantomData
    }

    fn param_kind() -> PhantomData<ResourceParam> {
        PhantomData
    }

    fn has_hooks() -> NoHooks {
        NoHooks(PhantomData)
    }

    fn coverage() {}

    /// A `transform` field of the wrong type has its own error. This fallback prevents a second one.
    fn as_transform(_: &mut T) -> Option<&mut Transform> {
        None
    }

    #[inline(always)]
    fn tick_inline<const FIXED: bool, S>(_: S, _: f32) -> Outcome {
        Ok(())
    }

    fn tick_field<const FIXED: bool, const FIELD: usize, A, const FIELDS: usize>(
        _: &mut Ticker<'_, FIXED>,
        _: &mut A,
        _: Part,
        _: impl FnOnce(&mut A) -> SelfAndTransform<'_, T>,
        _: impl FnOnce(&mut A) -> Projection<'_, FIELDS>,
    ) where
        T: Sized,
    {
    }

    fn tick_bundled<const FIXED: bool, const FIELD: usize, S: Scope>(
        _: &mut Ticker<'_, FIXED>,
        _: &mut S::Actor,
        _: usize,
        _: impl FnOnce(&mut S::Actor) -> SelfAndTransform<'_, T>,
    ) where
        T: Sized,
    {
    }

    fn tick_bundle<const FIXED: bool, const FIELD: usize, S: Scope>(
        _: &mut Ticker<'_, FIXED>,
        _: &mut S::Actor,
        _: impl Fn(&mut S::Actor) -> SelfAndTransform<'_, T> + Copy,
    ) where
        T: Sized,
    {
    }

    fn bundle_part(_: &T, _: Part, _: Part) -> Option<&dyn Any> {
        None
    }

    fn offer_bundle<'a>(_: &mut [PartRequest<'a>], _: Part, _: &'a mut T) {}

    fn add_to_level(_: T, _: &mut Level, _: &[&str])
    where
        T: Sized,
    {
    }
}

impl<T: ?Sized> Fallback<T> for Probe<T> {}

/// The fallbacks that need `T: Sized`.
pub trait SizedFallback<T> {
    const CLONER: Cloner<T> = None;
}

impl<T> SizedFallback<T> for Probe<T> {}

/// The fallbacks that need `T: 'static`.
pub trait StaticFallback<T: ?Sized + 'static> {
    const KEY: TypeKey = TypeKey::foreign::<T>();
    const MESSAGE: TypeKey = TypeKey::foreign::<T>();
    const BORROW: Borrow = Borrow::new(ParamKind::Resource, TypeKey::foreign::<T>());
}

impl<T: ?Sized + 'static> StaticFallback<T> for Probe<T> {}

/// Declares the items that say what kind of hook parameter the probed type is.
macro_rules! param_kind {
    ($marker:ident, $key:expr) => {
        pub const KEY: TypeKey = $key;
        pub const PARAM: $marker = $marker;
        pub const PARAM_KIND: ParamKind = <$marker as Fact<ParamKind>>::VALUE;
        pub const BORROW: Borrow = Borrow::new(<$marker as Fact<ParamKind>>::VALUE, $key);

        pub fn param_kind() -> PhantomData<$marker> {
            PhantomData
        }
    };
}

impl<T: Behavior> Probe<T> {
    pub const HOOKS: Hooks = T::HOOKS;

    pub fn has_hooks() {}

    #[inline(always)]
    pub fn tick_inline<'a, const FIXED: bool, S: ParamSource<'a, T>>(
        source: S,
        dt: f32,
    ) -> Outcome {
        if FIXED { T::inline_fixed_tick(source, dt) } else { T::inline_tick(source, dt) }
    }
}

impl<T: Object> Probe<T> {
    pub const IS_SOUND: bool = T::__IS_SOUND;

    pub fn coverage() -> impl Sized {
        T::__coverage()
    }
}

impl<C: Component> Probe<C> {
    pub const COMPONENT: Option<&'static ComponentInfo> = Some(C::__COMPONENT);
    pub const WIRING_INFO: Option<WiringInfo> = C::__WiringInfo::VALUE;
    pub const IS_COMPONENT: bool = true;

    param_kind!(SiblingParam, C::__KEY);

    pub fn wiring_info() -> PhantomData<C::__WiringInfo> {
        PhantomData
    }

    pub fn is_component() -> PhantomData<Yes> {
        PhantomData
    }

    #[inline(always)]
    pub fn tick_field<const FIXED: bool, const FIELD: usize, A: Actor, const FIELDS: usize>(
        ticker: &mut Ticker<'_, FIXED>,
        actor: &mut A,
        part: Part,
        self_and_transform: impl FnOnce(&mut A) -> SelfAndTransform<'_, C>,
        project: impl FnOnce(&mut A) -> Projection<'_, FIELDS>,
    ) {
        ticker.field::<A, ActorScope<A>, C, FIELD, FIELDS>(
            actor,
            part,
            self_and_transform,
            project,
        );
    }

    /// As `tick_field`, for a field of a bundle. `element` is the index into an array, and otherwise zero.
    #[inline(always)]
    pub fn tick_bundled<const FIXED: bool, const FIELD: usize, S: Scope<Actor: Actor>>(
        ticker: &mut Ticker<'_, FIXED>,
        actor: &mut S::Actor,
        element: usize,
        self_and_transform: impl FnOnce(&mut S::Actor) -> SelfAndTransform<'_, C>,
    ) {
        let part = const { first_part_of::<S>(FIELD) } + element as Part;
        ticker.field::<S::Actor, S, C, FIELD, 0>(actor, part, self_and_transform, |_| (None, []));
    }
}

impl<B: Bundle> Probe<B> {
    pub const BUNDLE: &'static BundleInfo = B::__BUNDLE;
    pub const PART_COUNT: Part = B::__PART_COUNT;
    pub const IS_BUNDLE: bool = true;
    pub const BUNDLE_IS_SOUND: bool = B::__IS_SOUND;

    pub fn is_bundle() -> PhantomData<Yes> {
        PhantomData
    }

    /// Ticks the components of the bundle in field number `FIELD` of `S`.
    #[inline(always)]
    pub fn tick_bundle<const FIXED: bool, const FIELD: usize, S: Scope<Actor: Actor>>(
        ticker: &mut Ticker<'_, FIXED>,
        actor: &mut S::Actor,
        reach: impl Fn(&mut S::Actor) -> SelfAndTransform<'_, B> + Copy,
    ) {
        B::__tick_fields::<FIXED, FieldScope<S, FIELD>>(ticker, actor, reach);
    }

    #[inline(always)]
    pub fn bundle_part(bundle: &B, first: Part, part: Part) -> Option<&dyn Any> {
        bundle.__part(first, part)
    }

    #[inline(always)]
    pub fn offer_bundle<'a>(requests: &mut [PartRequest<'a>], first: Part, bundle: &'a mut B) {
        bundle.__borrow_parts(first, requests);
    }
}

impl<I: Interface + ?Sized> Probe<I> {
    pub const IS_INTERFACE: bool = true;
}

impl<I: Interface + ?Sized> Probe<I, Dynamic> {
    param_kind!(InterfaceParam, I::__KEY);
}

impl<M: Message> Probe<M> {
    pub const MESSAGE: TypeKey = M::__KEY;
}

impl<F: FindField> Probe<F> {
    pub const FOUND: Option<&'static ActorInfo> = F::Link::INFO;
}

impl<F: LevelField> Probe<F> {
    pub const LEVEL_FIELD: Option<LevelFieldFacts> = Some(LevelFieldFacts::of::<F>());
    pub const IS_LEVEL_FIELD: bool = true;

    pub fn is_level_field() -> PhantomData<Yes> {
        PhantomData
    }

    pub fn add_to_level(field: F, level: &mut Level, tags: &[&str]) {
        field.add_to(level, tags);
    }
}

impl<A: Relates<B>, B: ?Sized> Probe<(A, B)> {
    pub const RULE: Option<usize> = A::Rule::VALUE;

    pub fn rule() -> PhantomData<A::Rule> {
        PhantomData
    }
}

impl<T> Probe<(T, T)> {
    pub const ARE_SAME: bool = true;

    pub fn are_same() -> PhantomData<Yes> {
        PhantomData
    }
}

impl<A: Requires<B>, B: ?Sized> Probe<(A, B)> {
    pub const REQUIRES: bool = true;

    pub fn requires() -> PhantomData<Yes> {
        PhantomData
    }
}

impl<A: Actor> Probe<A> {
    pub const ACTOR: Option<&'static ActorInfo> = Some(A::__ACTOR);
    pub const IS_ACTOR: bool = true;

    pub fn is_actor() -> PhantomData<Yes> {
        PhantomData
    }
}

impl<R: Resource> Probe<R> {
    pub const IS_RESOURCE: bool = true;

    pub fn is_resource() -> PhantomData<Yes> {
        PhantomData
    }
}

impl Probe<Transform> {
    param_kind!(TransformParam, TypeKey::foreign::<Transform>());

    #[inline(always)]
    pub fn as_transform(field: &mut Transform) -> Option<&mut Transform> {
        Some(field)
    }
}

impl Probe<Input> {
    param_kind!(InputParam, TypeKey::foreign::<Input>());
}

impl Probe<Time> {
    param_kind!(TimeParam, TypeKey::foreign::<Time>());
}

impl Probe<Outbox> {
    param_kind!(OutboxParam, TypeKey::foreign::<Outbox>());
}

impl<T: Send + Sync + ?Sized> Probe<T> {
    pub const IS_THREAD_SAFE: bool = true;
}

impl<T: Clone> Probe<T> {
    pub const IS_CLONE: bool = true;
    pub const CLONER: Cloner<T> = Some(T::clone);
}
