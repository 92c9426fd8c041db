//! Describing an actor that is about to be spawned: its position, tags, parent and extra components.

use std::cell::RefCell;
use std::fmt;

use glam::Vec2;

use crate::error::Error;
use crate::id::ActorId;
use crate::math::transform::Transform;
use crate::object::cloning::cloner;
use crate::object::hook_param::request::PartRequest;
use crate::object::traits::{Actor, Component};
use crate::world::storage::attached::boxed::BoxedComponent;

/// An actor that is not in a world yet, with the tags, parent and extra components that it gets when it is spawned.
/// The methods of [`Spawnable`] make it.
#[must_use = "give it to `World::spawn` or `Level::actor`"]
pub struct Spawn<A> {
    pub(crate) actor: A,
    /// The options are boxed and optional, so that a spawn without any costs one word and no allocation.
    pub(crate) options: Option<Box<SpawnOptions>>,
}

/// What `tagged`, `child_of`, `with` and `instigated_by` have added to a [`Spawn`].
#[derive(Default)]
pub(crate) struct SpawnOptions {
    pub tags: Vec<String>,
    pub parent: Option<ActorId>,
    pub components: Vec<BoxedComponent>,
    pub instigator: Option<ActorId>,
}

/// The memory of options that have been applied. The methods of [`Spawnable`] have no world to borrow memory from, and
/// would otherwise allocate at every spawn.
#[derive(Default)]
struct Spare {
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    options: Vec<Box<SpawnOptions>>,
    tags: Vec<String>,
}

thread_local! {
    static SPARE: RefCell<Spare> = RefCell::default();
}

/// Returns `None` if the thread is ending, and has dropped its spares.
fn with_spare<R>(work: impl FnOnce(&mut Spare) -> Option<R>) -> Option<R> {
    SPARE.try_with(|spare| work(&mut spare.borrow_mut())).ok()?
}

impl SpawnOptions {
    /// Returns empty options, in reused memory if there is any.
    fn reuse() -> Box<Self> {
        with_spare(|spare| spare.options.pop()).unwrap_or_default()
    }

    /// Keeps the memory for `reuse`. The components must have been taken out.
    pub(super) fn recycle(mut self: Box<Self>) {
        /// The most options, and the most tags, that are kept.
        const MAX_SPARE: usize = 256;
        (self.parent, self.instigator) = (None, None);
        with_spare(|spare| {
            let room = MAX_SPARE - spare.tags.len();
            spare.tags.extend(self.tags.drain(..).take(room));
            (spare.options.len() < MAX_SPARE).then(|| spare.options.push(self))
        });
    }

    fn add_tag(&mut self, tag: &str) {
        let mut owned = with_spare(|spare| spare.tags.pop()).unwrap_or_default();
        tag.clone_into(&mut owned);
        self.tags.push(owned);
    }

    fn try_clone(options: Option<&Self>) -> Result<Option<Box<Self>>, Error> {
        let Some(Self { tags, parent, components, instigator }) = options else { return Ok(None) };
        let components =
            components.iter().map(BoxedComponent::try_clone).collect::<Result<_, _>>()?;
        Ok(Some(Box::new(Self {
            tags: tags.clone(),
            parent: *parent,
            components,
            instigator: *instigator,
        })))
    }
}

impl<A> Spawn<A> {
    /// Records who is to blame for the actor, which [`World::instigator`](crate::World::instigator) then gives. If `id`
    /// has an instigator of its own, that one is recorded, so a bullet's shrapnel is blamed on whoever fired.
    ///
    /// It comes after another option, such as `.at(..)`, or after `.into_spawn()`.
    pub fn instigated_by(self, id: impl Into<ActorId>) -> Self {
        self.with_option(|options| options.instigator = Some(id.into()))
    }

    fn with_option(mut self, add: impl FnOnce(&mut SpawnOptions)) -> Self {
        add(self.options.get_or_insert_with(SpawnOptions::reuse));
        self
    }
}

impl<A: Actor> Spawn<A> {
    pub(in crate::world) fn try_clone(&self) -> Result<Self, Error> {
        let Self { actor, options } = self;
        let clone_actor = cloner(A::__CLONE)?;
        Ok(Self {
            actor: clone_actor(actor),
            options: SpawnOptions::try_clone(options.as_deref())?,
        })
    }
}

/// The default actor with no options, so that a level's struct can derive `Default`.
impl<A: Default> Default for Spawn<A> {
    fn default() -> Self {
        Self { actor: A::default(), options: None }
    }
}

impl<A: fmt::Debug> fmt::Debug for Spawn<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spawn").field("actor", &self.actor).finish_non_exhaustive()
    }
}

/// What can join a world: any actor, alone or as a [`Spawn`].
///
/// Its methods shadow an actor's own `&self` methods of the same names, so no more will be added to this trait.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Default)]
/// struct Crate { transform: Transform }
///
/// # let mut game = Game::new(Level::new("dock"))?;
/// # let world = game.world_mut();
/// let below = world.spawn(Crate::default().at(vec2(50.0, 0.0)).tagged("cargo"));
/// let above = world.spawn(Crate::default().child_of(below).with(Collider::rect(8.0, 8.0)));
/// assert_eq!(world.world_transform(above).unwrap().position.x, 50.0);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an actor",
    label = "needs `#[derive(Actor)]` on its struct",
    note = "a component joins the world on an actor: as a field, or through `.with(..)` or `attach`"
)]
pub trait Spawnable: Sized + sealed::Sealed {
    /// The actor's type.
    type Actor: Actor;

    /// The actor as a [`Spawn`], which gives two branches of an `if` the same type.
    fn into_spawn(self) -> Spawn<Self::Actor>;

    /// Sets its position, which is relative to its parent if it has one.
    #[inline]
    fn at(self, position: Vec2) -> Spawn<Self::Actor> {
        let mut spawn = self.into_spawn();
        let mut requests = [PartRequest::of::<Transform>()];
        spawn.actor.__borrow_parts(&mut requests);
        if let Some(transform) = requests[0].take::<Transform>() {
            transform.position = position;
        }
        spawn
    }

    /// Adds a tag of its own.
    fn tagged(self, tag: &str) -> Spawn<Self::Actor> {
        self.into_spawn().with_option(|options| options.add_tag(tag))
    }

    /// Makes it a child. Under a destroyed parent it is destroyed too. If the parent has already been removed, it is
    /// spawned without one and the step reports that.
    fn child_of(self, parent: impl Into<ActorId>) -> Spawn<Self::Actor> {
        self.into_spawn().with_option(|options| options.parent = Some(parent.into()))
    }

    /// Attaches a component, which starts along with the declared ones. One that
    /// [`World::attach`](crate::World::attach) would refuse is dropped, and the step reports that.
    fn with<C: Component>(self, component: C) -> Spawn<Self::Actor> {
        self.into_spawn()
            .with_option(|options| options.components.push(BoxedComponent::new(component)))
    }
}

mod sealed {
    pub trait Sealed {}
    impl<A: super::Actor> Sealed for A {}
    impl<A> Sealed for super::Spawn<A> {}
}

#[diagnostic::do_not_recommend]
impl<A: Actor> Spawnable for A {
    type Actor = A;

    #[inline]
    fn into_spawn(self) -> Spawn<A> {
        Spawn { actor: self, options: None }
    }
}

#[diagnostic::do_not_recommend]
impl<A: Actor> Spawnable for Spawn<A> {
    type Actor = A;

    #[inline]
    fn into_spawn(self) -> Self {
        self
    }
}
