//! Publishing and listening: messages that go to whoever has subscribed, so that their source need not know who that is.

#[cfg(feature = "inspector")]
mod inspect;
mod listen;
#[cfg(feature = "serde")]
mod save;
pub(super) mod table;

use std::any::TypeId;
use std::collections::HashSet;

use self::table::{Entry, Subscription};
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, Recipient, Target};
use crate::object::traits::Message;
use crate::object::type_info::ObjectInfo;
use crate::object::type_key::TypeKey;
use crate::object::wiring::error::WiringError;
use crate::object::wiring::listening::{append_how_to_publish, unhandled_error, unpublished_error};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::messages::Envelope;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Place;

/// Publishing and listening. A type says what it publishes in its `publishes(..)` option, and a field subscribes its
/// owner with `#[listen(..)]`.
impl World {
    /// Does a [`send`](Self::send) to each listener of `source`, in the order in which they subscribed. An object hears
    /// the message once, however often it has subscribed.
    ///
    /// If `source` is an actor that does not publish `M`, it stands for its first component that does. If there is none,
    /// nothing is sent and the step reports that.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Message, Clone)]
    /// struct Rang;
    ///
    /// #[derive(Actor, Default)]
    /// #[actor(publishes(Rang))]
    /// struct Bell { transform: Transform }
    ///
    /// #[derive(Actor, Default)]
    /// struct Dog {
    ///     transform: Transform,
    ///     #[find]
    ///     #[listen(Rang)]
    ///     bell: Handle<Bell>,
    ///     is_hungry: bool,
    /// }
    ///
    /// #[behavior]
    /// impl Dog {
    ///     fn on_rang(&mut self, _: Rang) {
    ///         self.is_hungry = true;
    ///     }
    /// }
    ///
    /// let mut game = Game::new(Level::new("kennel").actor(Bell::default()))?;
    /// let world = game.world_mut();
    /// let dog = world.spawn(Dog::default());
    /// world.publish(world[dog].bell, Rang);
    /// assert!(world[dog].is_hungry);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn publish<M: Message>(&mut self, source: impl Recipient, message: M) {
        self.dispatch_to_listeners(source.into(), const { &M::__KEY }, &Envelope::new(&message));
    }

    /// Has `listener` sent each `M` that `source` publishes, until one of the two ends. A subscription to an actor covers
    /// its components. One that is made during a `publish` does not hear that one.
    ///
    /// # Errors
    /// If `source` does not publish `M`, if `listener` does not handle it, or if either is destroyed or gone. For an actor,
    /// any of its components will do.
    pub fn subscribe<M: Message>(
        &mut self,
        source: impl Recipient,
        listener: impl Recipient,
    ) -> Result<(), Error> {
        self.subscribe_to(source.into(), listener.into(), &M::__KEY)
    }

    /// Ends the subscription that was made with the same arguments, or by a `#[listen]`, even in the middle of a `publish`.
    pub fn unsubscribe<M: Message>(&mut self, source: impl Recipient, listener: impl Recipient) {
        let (source, listener) = (source.into(), listener.into());
        self.subscriptions.unsubscribe(Subscription {
            source,
            listener,
            message: TypeId::of::<M>(),
        });
    }

    fn subscribe_to(
        &mut self,
        source: Target,
        listener: Target,
        message: &TypeKey,
    ) -> Result<(), Error> {
        let locate = |target: Target| {
            let is_living =
                |place: &Place| !self.store.flags(place.row).intersects(RowFlags::ENDING);
            self.store.place(target).filter(is_living).ok_or_else(|| {
                let text = format!(
                    "cannot subscribe to `{}`: {target:?} is destroyed or gone",
                    message.name
                );
                Error::new(ErrorKind::Stale, text).with_actor(target.actor)
            })
        };
        let (from, to) = (locate(source)?, locate(listener)?);
        self.check_subscription(from, to, message)
            .map_err(|error| self.swapped_error(from, to, message).unwrap_or(error))?;
        self.subscriptions
            .subscribe(Subscription { source, listener, message: message.id }, message.name);
        Ok(())
    }

    /// The error for a refused subscription, if it would be accepted with its two sides exchanged.
    #[cold]
    fn swapped_error(&self, source: Place, listener: Place, message: &TypeKey) -> Option<Error> {
        self.check_subscription(listener, source, message).ok()?;
        let [handler, publisher] = [source, listener].map(|it| self.store.info(it).object.key.name);
        let text = format!(
            "`{publisher}` publishes `{}` and `{handler}` handles it, but `subscribe` takes the source first: swap its arguments",
            message.name
        );
        Some(Error::new(ErrorKind::Wiring, text).with_actor(self.store.id(listener.row)))
    }

    fn check_subscription(
        &self,
        source: Place,
        listener: Place,
        message: &TypeKey,
    ) -> Result<(), Error> {
        let name = self.store.info(listener).object.key.name;
        let error = if self.publisher(source, message.id).is_none() {
            unpublished_error(name, message, self.store.info(source).object)
        } else if !self.has_handler_for(listener, message.id) {
            unhandled_error(name, message.name)
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Wiring, error.text()).with_actor(self.store.id(listener.row)))
    }

    fn has_handler_for(&self, listener: Place, message: TypeId) -> bool {
        self.first_object(listener, &|object| object.hooks.handler(message).is_some()).is_some()
    }

    #[inline]
    fn publisher(&self, source: Place, message: TypeId) -> Option<Place> {
        self.first_object(source, &|object| object.publishes(message))
    }

    /// The object at `place` if it passes `test`. For an actor that does not, it is the first of its components that does.
    #[inline]
    fn first_object(&self, mut place: Place, test: &dyn Fn(&ObjectInfo) -> bool) -> Option<Place> {
        let is_actor = place.part == ACTOR;
        while !test(self.store.info(place).object) {
            place = self.store.next_object(place).filter(|_| is_actor)?;
        }
        Some(place)
    }

    fn dispatch_to_listeners(
        &mut self,
        source: Target,
        message: &TypeKey,
        envelope: &Envelope<'_>,
    ) {
        let Some(place) = self.store.place(source).or_else(|| self.place_while_ending(source))
        else {
            return;
        };
        let Some(publisher) = self.publisher(place, message.id) else {
            return self.report_undeclared(place, message);
        };
        let mut cursor = self.subscriptions.cursor();
        let Some(first) = self.subscriptions.next(source.actor, message.id, &mut cursor) else {
            return;
        };
        self.nested(Call::new("publish", envelope.name), |world| {
            let (mut next, mut heard) = (Some(first), None);
            while let Some(Entry { source_part, listener, has_twin, .. }) = next {
                if (source_part == ACTOR || source_part == publisher.part)
                    && let Some(listener) = world.store.place(listener)
                {
                    if has_twin {
                        world.dispatch_once(listener, envelope, heard.get_or_insert_default());
                    } else if listener.part == ACTOR {
                        world.dispatch_to_actor(listener.row, envelope);
                    } else {
                        world.dispatch_to_object(listener, envelope);
                    }
                }
                next = world.subscriptions.next(source.actor, message.id, &mut cursor);
            }
        });
    }

    /// Where a detached component is, until its last hook has returned.
    fn place_while_ending(&self, component: Target) -> Option<Place> {
        let place = self.store.row(component.actor)?.part(component.part);
        self.store.attached(place)?.state.intersects(ObjectFlags::DETACHING).then_some(place)
    }

    /// Delivers a message as `send` does, to those of the objects that have not `heard` it.
    fn dispatch_once(
        &mut self,
        listener: Place,
        envelope: &Envelope<'_>,
        heard: &mut HashSet<Target>,
    ) {
        let is_addressed = |place: &Place| listener.part == ACTOR || *place == listener;
        for place in Vec::from_iter(self.store.objects(listener.row).filter(is_addressed)) {
            if heard.insert(self.store.target(place)) {
                self.dispatch_to_object(place, envelope);
            }
        }
    }

    #[cold]
    fn report_undeclared(&mut self, source: Place, message: &TypeKey) {
        let (described, name) = (self.store.describe(source), message.name);
        let error =
            WiringError::new(&[&described, " published `", name, "`, which it does not declare: "]);
        let mut error = append_how_to_publish(error, name, self.store.info(source).object);
        if self.has_handler_for(source, message.id) {
            error = error.append(&[
                "; or if it is meant to get the message, call `send`, since `publish` takes the source",
            ]);
        }
        self.errors.push(
            Error::new(ErrorKind::Wiring, error.text()).with_actor(self.store.id(source.row)),
        );
    }
}
