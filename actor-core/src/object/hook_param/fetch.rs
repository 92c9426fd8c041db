//! The traits through which a `&mut self` hook gets its parameters, and their general implementations.

use super::kinds::{Borrow, ParamKind};
use super::request::PartRequest;
use crate::id::Target;
use crate::input::Input;
use crate::math::transform::Transform;
use crate::object::interface::{Implementation, Interface};
use crate::object::traits::Object;
use crate::time::Time;
use crate::world::World;
use crate::world::outbox::Outbox;
use crate::world::resources::borrow::{ResourceBorrows, ResourcesMut, Usage};
use crate::world::storage::place::Place;
use crate::world::storage::store::Store;

/// Knows where an object of type `T` is, and can borrow it together with its hook's parameters.
pub trait ParamSource<'a, T>: Sized {
    /// Returns the object, and a `Fetch` that holds the other borrows. `borrows[0]` stands for the object itself, and
    /// the rest describe the hook's reference parameters, in order.
    fn borrow<const N: usize>(self, borrows: &[Borrow; N]) -> (&'a mut T, impl Fetch<'a>);
}

/// The borrows that a hook gets besides `self`. Each can be moved out once. An `index` is a position in the `borrows`
/// that were given to [`ParamSource::borrow`].
///
/// A source that serves only some hooks leaves out the methods that those never call.
pub trait Fetch<'a> {
    fn frame(&self) -> Frame<'a>;

    /// A sibling, or `None` if the actor has none.
    fn part<T: 'static>(&mut self, _: usize) -> Option<&'a mut T> {
        None
    }

    fn interface<I: Interface + ?Sized>(&mut self, _: usize) -> Option<&'a mut I> {
        None
    }

    fn transform(&mut self, _: usize) -> Option<&'a mut Transform> {
        None
    }

    fn resource<R: 'static>(&mut self, _: usize) -> Option<&'a R> {
        None
    }

    fn resource_mut<R: 'static>(&mut self, _: usize) -> Option<&'a mut R> {
        None
    }

    fn outbox(&mut self) -> Option<&'a mut Outbox> {
        None
    }
}

/// The values that every hook of a frame may read at the same time.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub(crate) input: &'a Input,
    pub(crate) time: &'a Time,
}

/// The fetch for a hook that takes nothing else.
impl<'a> Fetch<'a> for &Frame<'a> {
    #[inline(always)]
    fn frame(&self) -> Frame<'a> {
        **self
    }
}

/// All that a hook can borrow outside its own actor.
pub(crate) struct Globals<'a> {
    pub frame: Frame<'a>,
    pub resources: ResourcesMut<'a>,
    pub outbox: &'a mut Outbox,
}

impl Globals<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Globals<'_> {
        Globals { frame: self.frame, resources: self.resources.reborrow(), outbox: self.outbox }
    }
}

/// The general fetch, which can serve any hook.
pub(crate) struct FullFetch<'a, const N: usize> {
    /// One request for each borrow, which the actor fills by offering its parts.
    pub requests: [PartRequest<'a>; N],
    /// For each borrow that is an interface, how its sibling implements that.
    pub implementations: [Option<&'static Implementation>; N],
    /// The transform, if it was borrowed without a request.
    pub transform: Option<&'a mut Transform>,
    frame: Frame<'a>,
    resources: ResourceBorrows<'a, N>,
    outbox: Option<&'a mut Outbox>,
}

impl<'a, const N: usize> FullFetch<'a, N> {
    /// `target` gives the hook's object, and is called only if the hook takes the outbox.
    #[inline(always)]
    pub fn new(
        borrows: &[Borrow; N],
        globals: Globals<'a>,
        target: impl FnOnce() -> Target,
    ) -> Self {
        let Globals { frame, resources, outbox } = globals;
        if Borrow::any(borrows, ParamKind::Outbox) {
            outbox.set_target(target());
        }
        let mut requests = [const { PartRequest::filled(None) }; N];
        // An index, because a debug build runs this for every call.
        let mut index = 0;
        while index < N {
            if let ParamKind::Sibling | ParamKind::Transform = borrows[index].kind {
                requests[index] = PartRequest::of_type(borrows[index].ty.id);
            }
            index += 1;
        }
        let usage = Usage {
            changes_any: Borrow::changed_resource(borrows).is_some(),
            takes_one: Borrow::only(borrows, ParamKind::Resource).is_some(),
        };
        Self {
            requests,
            implementations: [None; N],
            transform: None,
            frame,
            resources: ResourceBorrows::new(resources, usage),
            outbox: Some(outbox),
        }
    }

    /// Asks for each sibling of the component at `place` by its part number, which is what an interface needs.
    fn bind_siblings(&mut self, borrows: &[Borrow; N], store: &Store, place: Place) {
        let mut taken = [None; N];
        // A detach can leave two parameters with the same sibling. It then goes to the one that is required.
        for is_optional in [false, true] {
            for (index, borrow) in borrows.iter().enumerate() {
                if !borrow.is_sibling() || borrow.is_optional != is_optional {
                    continue;
                }
                self.requests[index] = PartRequest::filled(None);
                if let Some(sibling) = store.bound_sibling(place, &borrow.ty)
                    && !taken.contains(&Some(sibling.part))
                {
                    taken[index] = Some(sibling.part);
                    self.requests[index] = PartRequest::part(sibling.part);
                    self.implementations[index] =
                        store.info(sibling).object.implementation(borrow.ty.id);
                }
            }
        }
    }
}

impl<'a, const N: usize> Fetch<'a> for FullFetch<'a, N> {
    #[inline(always)]
    fn frame(&self) -> Frame<'a> {
        self.frame
    }

    #[inline(always)]
    fn part<T: 'static>(&mut self, index: usize) -> Option<&'a mut T> {
        self.requests[index].take()
    }

    #[inline(always)]
    fn interface<I: Interface + ?Sized>(&mut self, index: usize) -> Option<&'a mut I> {
        let cast = self.implementations[index]?.casts::<I>()?.exclusive;
        Some(cast(self.requests[index].take_any()?))
    }

    #[inline(always)]
    fn transform(&mut self, index: usize) -> Option<&'a mut Transform> {
        match self.transform.take() {
            None => self.part(index),
            transform => transform,
        }
    }

    #[inline(always)]
    fn resource<R: 'static>(&mut self, index: usize) -> Option<&'a R> {
        self.resources.shared(index)
    }

    #[inline(always)]
    fn resource_mut<R: 'static>(&mut self, index: usize) -> Option<&'a mut R> {
        self.resources.exclusive(index)
    }

    #[inline(always)]
    fn outbox(&mut self) -> Option<&'a mut Outbox> {
        self.outbox.take()
    }
}

/// Borrows only the object, for a hook that has no reference parameters.
#[inline(always)]
pub fn fetch_self<'a, T: 'static>(source: impl ParamSource<'a, T>) -> &'a mut T {
    source.borrow(const { &[Borrow::NONE] }).0
}

/// Unwraps a part that the wiring rules guarantee.
#[inline(always)]
pub(crate) fn required<T>(part: Option<&mut T>) -> &mut T {
    match part {
        Some(part) => part,
        None => unreachable!("the wiring rules ensure a `{}`", std::any::type_name::<T>()),
    }
}

/// The parameter source for the object at any place in a world. Borrowing through it marks the actor dirty.
pub struct WorldSource<'w>(pub &'w mut World, pub Place);

impl<'a, T: Object> ParamSource<'a, T> for WorldSource<'a> {
    // Inlining lets the optimiser decide the tests on `borrows`. In a debug build it would only add to the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn borrow<const N: usize>(self, borrows: &[Borrow; N]) -> (&'a mut T, impl Fetch<'a>) {
        let Self(world, place) = self;
        let (store, globals) = world.store_mut_and_globals();
        let mut fetch = FullFetch::new(borrows, globals, || store.store().target(place));
        let me = if const { T::__OBJECT.is_actor || N == 1 } {
            store.object(place)
        } else if Borrow::any(borrows, ParamKind::Interface) {
            fetch.bind_siblings(borrows, store.store(), place);
            store.component_and_siblings(place, &mut fetch.requests)
        } else if Borrow::any(borrows, ParamKind::Sibling) {
            let quick = match Borrow::only(borrows, ParamKind::Sibling) {
                Some(index) => store.attached_and_field(place, borrows[index].ty.id).map(
                    |(me, (field, transform))| {
                        fetch.requests[index] = PartRequest::filled(field);
                        fetch.transform = transform;
                        me
                    },
                ),
                None => Err(store),
            };
            quick.unwrap_or_else(|store| {
                // A copy keeps the fetch itself out of memory on the quick path.
                let mut requests = std::mem::replace(
                    &mut fetch.requests,
                    [const { PartRequest::filled(None) }; N],
                );
                let me = store.component_and_siblings(place, &mut requests);
                fetch.requests = requests;
                me
            })
        } else if Borrow::any(borrows, ParamKind::Transform) {
            let (me, transform) = store.component_and_transform(place);
            fetch.transform = Some(transform);
            me
        } else {
            store.object(place)
        };
        (required(me), fetch)
    }
}
