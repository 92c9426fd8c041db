//! The [`FloatFree`] marker trait, and its implementations for standard types and this crate's own.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::num::{
    NonZeroI32, NonZeroI64, NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize,
    Saturating, Wrapping,
};
use std::ops::{Range, RangeInclusive};

use crate::{
    ActorId, Answers, Channel, ComponentHandle, ComponentId, ComponentKey, EndReason, Font, Handle,
    Image, Implementor, Interface, Piece, Response, Rng, SequenceId, Sound, Span, Status,
    SublevelId, Target, TickGroup, TimerId, WorldState,
};

/// A type that holds no float. [Derive it](derive@crate::FloatFree), or give a component the option
/// `float_free`.
///
/// It is about what is stored, and says nothing of the arithmetic in a hook. For another crate's type, wrap
/// that and implement this by hand.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not free of floats, or does not say that it is",
    label = "use integers, `Fixed` or `FixedVec2`",
    note = "a type of your own needs `#[derive(FloatFree)]`, and a parameter needs the bound `FloatFree`"
)]
pub trait FloatFree {}

/// Implements `FloatFree` for each listed type, with the generic parameters in the brackets.
macro_rules! float_free {
    (@one [$($parameters:tt)*] $type:ty) => {
        #[diagnostic::do_not_recommend]
        impl<$($parameters)*> FloatFree for $type {}
    };
    ($parameters:tt for $($type:ty),*) => { $(float_free!(@one $parameters $type);)* };
}

float_free!([] for (), bool, char, str, String, std::time::Duration);
float_free!([] for u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
float_free!([] for NonZeroU8, NonZeroU16, NonZeroU32, NonZeroU64, NonZeroUsize, NonZeroI32, NonZeroI64, glam::IVec2);
float_free!([] for ActorId, ComponentId, Target, TimerId, SequenceId, SublevelId, Span, Rng, Channel, Answers, Image, Font, Sound);
float_free!([] for EndReason, Piece, Response, Status, TickGroup, WorldState);
float_free!([T] for Handle<T>, ComponentHandle<T>);
float_free!([T: ?Sized] for std::marker::PhantomData<T>);
float_free!([A, C] for ComponentKey<A, C>);
float_free!([I: Interface + ?Sized] for Implementor<I>);
float_free!([T: FloatFree + ?Sized] for &T, Box<T>, std::sync::Arc<T>);
float_free!([T: FloatFree + ToOwned<Owned: FloatFree> + ?Sized] for std::borrow::Cow<'_, T>);
float_free!([T: FloatFree] for Option<T>, [T], Vec<T>, VecDeque<T>, BTreeSet<T>, BinaryHeap<T>, (T,));
float_free!([T: FloatFree] for Range<T>, RangeInclusive<T>, Wrapping<T>, Saturating<T>, std::cmp::Reverse<T>);
float_free!([T: FloatFree, const N: usize] for [T; N]);
float_free!([T: FloatFree, S] for HashSet<T, S>);
float_free!([K: FloatFree, V: FloatFree, S] for HashMap<K, V, S>);
float_free!([A: FloatFree, B: FloatFree] for BTreeMap<A, B>, Result<A, B>, (A, B));
float_free!([A: FloatFree, B: FloatFree, C: FloatFree] for (A, B, C));
float_free!([A: FloatFree, B: FloatFree, C: FloatFree, D: FloatFree] for (A, B, C, D));
float_free!([A: FloatFree, B: FloatFree, C: FloatFree, D: FloatFree, E: FloatFree] for (A, B, C, D, E));
float_free!([A: FloatFree, B: FloatFree, C: FloatFree, D: FloatFree, E: FloatFree, F: FloatFree] for (A, B, C, D, E, F));
