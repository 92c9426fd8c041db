//! Message dispatch: finding the handlers for a message, and calling them.
//!
//! Dispatch is synchronous, so there is no queue. `send` and `broadcast` skip objects that are switched off, while
//! `notify`, which delivers the lifecycle messages, does not.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;

use crate::id::{ACTOR, ActorId, Recipient, Target};
use crate::object::traits::Message;
use crate::object::type_info::{Handler, ObjectInfo};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::attached::Attached;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::layout::Layout;
use crate::world::storage::place::{Place, Row};
use crate::world::tick::order::Ranked;

/// A type-erased message, with what dispatch needs to know about it.
#[derive(Clone, Copy)]
pub(crate) struct Envelope<'a> {
    pub value: &'a dyn Any,
    pub type_id: TypeId,
    /// The name of the message's type, for errors.
    pub name: &'static str,
    /// An actor with one of these flags does not get the message.
    pub blocked_by: RowFlags,
}

impl<'a> Envelope<'a> {
    #[inline]
    pub fn new<M: Message>(message: &'a M) -> Self {
        Self {
            value: message,
            type_id: TypeId::of::<M>(),
            name: type_name::<M>(),
            blocked_by: RowFlags::DORMANT,
        }
    }
}

/// Empty lists for `broadcast`, which are kept only for their memory. A broadcast from a handler takes a further one.
#[derive(Default)]
pub(super) struct ReceiverLists(Vec<Vec<Ranked>>);

/// Messages.
impl World {
    /// Delivers a message before returning: to an actor and then its components in attachment
    /// order, or to one component. Objects without a handler for its type are skipped, and so are
    /// those that are destroyed, inactive, disabled or stopped. A debug build logs a warning if the target has no
    /// handler at all, or if one handler destroys the actor before another has run.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Message, Clone)]
    /// struct Heal(u32);
    ///
    /// #[derive(Actor, Default)]
    /// struct Hero { transform: Transform, hp: u32 }
    ///
    /// #[behavior]
    /// impl Hero {
    ///     fn on_heal(&mut self, heal: Heal) {
    ///         self.hp += heal.0;
    ///     }
    /// }
    ///
    /// # let mut game = Game::new(Level::new("inn"))?;
    /// # let world = game.world_mut();
    /// let hero = world.spawn(Hero::default());
    /// world.send(hero, Heal(5));
    /// assert_eq!(world[hero].hp, 5);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn send<M: Message>(&mut self, target: impl Recipient, message: M) {
        self.dispatch(target.into(), &Envelope::new(&message));
    }

    /// Delivers a message to every handler of its type, in tick order. What is spawned or attached
    /// meanwhile does not get it.
    pub fn broadcast<M: Message>(&mut self, message: M) {
        self.dispatch_to_all(&Envelope::new(&message));
    }

    /// Delivers a message to one component, or to an actor and its components.
    pub(super) fn dispatch(&mut self, target: Target, envelope: &Envelope<'_>) {
        let Some(place) = self.store.place(target) else { return };
        if Self::warns_of_mistakes() {
            self.warn_if_unhandled(place, envelope.type_id, envelope.name);
        }
        let layout = self.store.layout(place.row);
        if !has_handler(layout, envelope.type_id) && !self.store.has_attached_listener(place.row) {
            return;
        }
        self.nested(Call::new("send", envelope.name), |world| {
            if place.part == ACTOR {
                world.dispatch_to_actor(place.row, envelope);
            } else {
                world.dispatch_to_object(place, envelope);
            }
        });
    }

    /// As `dispatch` to an actor, but without an entry on the call stack. It is for the collision pass, which sends
    /// many messages and is never inside a hook.
    #[inline]
    pub(super) fn dispatch_at_top_level(&mut self, actor: ActorId, envelope: &Envelope<'_>) {
        if let Some(row) = self.store.row(actor) {
            self.dispatch_to_actor(row, envelope);
        }
    }

    /// Calls the handlers of the actor and its fields, which the layout lists, and then those of its attached
    /// components.
    #[inline]
    pub(super) fn dispatch_to_actor(&mut self, row: Row, envelope: &Envelope<'_>) {
        let has_attached = self.store.has_attached_listener(row);
        // The count is taken first, so that a component which a handler attaches does not get this message.
        let attached_before = if has_attached { self.store.attached_to(row).len() } else { 0 };
        let mut last_run = None;
        for index in 0..self.store.layout(row).handlers.len() {
            let (part, handler) = self.store.layout(row).handlers[index];
            if handler.message.id == envelope.type_id {
                let has_run = self.dispatch_to_handler(row.part(part), handler, envelope);
                self.note_delivery(row.part(part), has_run, &mut last_run, envelope);
            }
        }
        for index in 0..attached_before {
            let Attached { part, info, .. } = self.store.attached_to(row)[index];
            if let Some(handler) = info.object.hooks.handler(envelope.type_id) {
                let has_run = self.dispatch_to_handler(row.part(part), handler, envelope);
                self.note_delivery(row.part(part), has_run, &mut last_run, envelope);
            }
        }
    }

    /// Returns whether a handler ran.
    pub(super) fn dispatch_to_object(&mut self, place: Place, envelope: &Envelope<'_>) -> bool {
        let handler = self.store.info(place).object.hooks.handler(envelope.type_id);
        handler.is_some_and(|handler| self.dispatch_to_handler(place, handler, envelope))
    }

    /// Returns whether the handler ran.
    #[inline]
    fn dispatch_to_handler(
        &mut self,
        place: Place,
        handler: &Handler,
        envelope: &Envelope<'_>,
    ) -> bool {
        let can_receive = self.can_receive(place, envelope.blocked_by);
        if can_receive {
            self.note_message(place, handler, envelope.value);
        }
        if can_receive && self.sequences.is_in_use() {
            let still_receives = |world: &Self| world.can_receive(place, envelope.blocked_by);
            self.run_handler_and_sequences(place, handler, envelope.value, &still_receives);
        } else if can_receive {
            self.run_hook(place, handler.name, handler.call, envelope.value);
        }
        can_receive
    }

    /// Keeps track of which of one actor's objects last handled a message. If a later one is skipped because the actor
    /// is destroyed, that handler is the one that did it.
    #[inline(always)]
    fn note_delivery(
        &self,
        place: Place,
        has_run: bool,
        last_run: &mut Option<Place>,
        envelope: &Envelope<'_>,
    ) {
        if has_run {
            *last_run = Some(place);
        } else if let Some(earlier) = *last_run
            && Self::warns_of_mistakes()
        {
            self.warn_if_destroyed_first(earlier, place, envelope.type_id, envelope.name);
        }
    }

    /// Implements `broadcast`. The receivers are collected first, so what a handler spawns or attaches is not among
    /// them.
    fn dispatch_to_all(&mut self, envelope: &Envelope<'_>) {
        self.nested(Call::new("broadcast", envelope.name), |world| {
            let mut receivers = world.receiver_lists.0.pop().unwrap_or_default();
            world.collect_receivers(envelope.type_id, &mut receivers);
            world.sort_into_tick_order(&mut receivers);
            // Tick order interleaves the objects of different actors, so this is kept for each actor.
            let mut destroyers = HashMap::new();
            for Ranked { place, .. } in receivers.drain(..) {
                let has_run = world.dispatch_to_object(place, envelope);
                if Self::warns_of_mistakes()
                    && world.store.flags(place.row).intersects(RowFlags::DYING)
                {
                    let destroyer = destroyers.entry(world.store.id(place.row)).or_default();
                    world.note_delivery(place, has_run, destroyer, envelope);
                }
            }
            world.receiver_lists.0.push(receivers);
        });
    }

    /// Lists every object that handles a type of message, in spawn order and then attachment order.
    fn collect_receivers(&self, message: TypeId, receivers: &mut Vec<Ranked>) {
        let store = &self.store;
        let handles = |object: &ObjectInfo| object.hooks.handler(message).is_some();
        let selection = store.select(|layout| has_handler(layout, message), handles);
        let has_attached = selection.has_attached();
        for row in selection.rows_unless(RowFlags::ABSENT) {
            let declared = store
                .layout(row)
                .handlers
                .iter()
                .filter(|(_, handler)| handler.message.id == message);
            receivers.extend(declared.map(|&(part, _)| self.ranked(row.part(part))));
            if has_attached {
                let attached = store
                    .attached_to(row)
                    .iter()
                    .filter(|it| !it.is_detached() && handles(it.info.object));
                receivers.extend(attached.map(|attached| self.ranked(row.part(attached.part))));
            }
        }
    }

    /// Delivers a lifecycle message, which no switch holds back.
    #[inline]
    pub(super) fn notify<M: Message>(&mut self, place: Place, message: M) {
        if let Some(handler) = self.store.info(place).object.hooks.handler(TypeId::of::<M>()) {
            self.note_message(place, handler, &message);
            self.run_handler_and_sequences(place, handler, &message, &|_| true);
        }
    }

    /// Whether the object gets ordinary messages: it is alive, active, enabled and not stopped.
    #[inline]
    pub(super) fn receives_messages(&self, place: Place) -> bool {
        self.can_receive(place, RowFlags::DORMANT)
    }

    #[inline(always)]
    fn can_receive(&self, place: Place, blocked_by: RowFlags) -> bool {
        !self.store.flags(place.row).intersects(blocked_by)
            && !self.store.state(place).intersects(ObjectFlags::DISABLED_OR_DETACHED)
            && !self.is_held_by_stop(place)
    }
}

/// Whether an actor of this type, or one of its component fields, handles the message type.
#[inline]
fn has_handler(layout: &Layout, message: TypeId) -> bool {
    layout.handlers.iter().any(|(_, handler)| handler.message.id == message)
}
