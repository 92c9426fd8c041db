//! Warnings about calls and hooks that compile but have no effect.
//!
//! The checks only read the world. They run in a debug build that has a logger, and a release build compiles them out.
//! What has been reported is recorded for the whole process and not in the world, so it is in no snapshot or checksum,
//! and a restore, a load or a rollback does not repeat a warning.

use std::any::TypeId;
use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::error::short_name;
use crate::id::ACTOR;
use crate::object::type_info::{Handler, ObjectInfo};
use crate::world::World;
use crate::world::collision::collider::Collider;
use crate::world::collision::messages::{Hit, OverlapBegin, OverlapEnd};
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::layout::Layout;
use crate::world::storage::place::{Place, Row};

/// A kind of mistake, with the types that are involved.
#[derive(PartialEq, Eq, Hash)]
enum Mistake {
    NoHandler { message: TypeId, receiver: TypeId },
    NoCollider { actor: TypeId, listener: TypeId },
    NoTransform { actor: TypeId, writer: TypeId },
    DestroyedFirst { message: TypeId, destroyer: TypeId, receiver: TypeId },
}

/// The mistakes that need no more warnings, because they have had one or have been ruled out.
fn settled() -> MutexGuard<'static, HashSet<Mistake>> {
    static SETTLED: LazyLock<Mutex<HashSet<Mistake>>> = LazyLock::new(Mutex::default);
    SETTLED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether `mistake` has not been met before. The lock is released on return, and so is not held while a logger runs.
fn is_new(mistake: Mistake) -> bool {
    settled().insert(mistake)
}

/// The object's first handler for a message that comes from the collision pass.
fn collision_handler(object: &ObjectInfo) -> Option<&'static Handler> {
    let messages = [TypeId::of::<OverlapBegin>(), TypeId::of::<OverlapEnd>(), TypeId::of::<Hit>()];
    object.hooks.handlers.iter().find(|handler| messages.contains(&handler.message.id))
}

impl World {
    /// Whether to run the checks. Without a logger they are skipped, so that a mistake still gets its one warning after
    /// a logger is set.
    #[inline(always)]
    pub(crate) fn warns_of_mistakes() -> bool {
        cfg!(debug_assertions) && log::log_enabled!(log::Level::Warn)
    }

    /// Warns if a message or timer is addressed to `place`, and nothing there has a handler for it.
    #[cold]
    pub(super) fn warn_if_unhandled(&self, place: Place, message: TypeId, type_name: &str) {
        // The framework sends its own messages to every object that might care.
        let is_built_in = type_name.starts_with(concat!(env!("CARGO_CRATE_NAME"), "::"));
        if is_built_in || self.store.flags(place.row).intersects(RowFlags::ENDING) {
            return;
        }
        let handles = |place| self.store.info(place).object.hooks.handler(message).is_some();
        let is_handled_on_actor = self.store.objects(place.row).any(handles);
        let is_handled = if place.part == ACTOR { is_handled_on_actor } else { handles(place) };
        let receiver = self.store.info(place).object;
        if is_handled || !is_new(Mistake::NoHandler { message, receiver: receiver.type_id }) {
            return;
        }
        let name = short_name(type_name);
        let answers = |place| self.store.info(place).object.hooks.answer(message).is_some();
        let fix = if !is_handled_on_actor && self.store.objects(place.row).any(answers) {
            "its `answer_…` hook hears only `ask`".to_owned()
        } else if is_handled_on_actor {
            "send it to the actor, since a message to a component goes to that one alone".to_owned()
        } else {
            let owner = receiver.name;
            format!(
                "add an `on_…` hook that takes a `{name}` to the `#[behavior]` block of `{owner}`, or an empty one if that is meant"
            )
        };
        let receiver = self.store.describe(place);
        log::warn!(
            "a `{name}` message or timer was dropped, because {receiver} has no handler for it: {fix}"
        );
    }

    /// Warns that the object at `skipped` misses a message that it handles, if that is only because the handler of its
    /// sibling `destroyer` has destroyed their actor.
    #[cold]
    pub(super) fn warn_if_destroyed_first(
        &self,
        destroyer: Place,
        skipped: Place,
        message: TypeId,
        type_name: &str,
    ) {
        let store = &self.store;
        let (first, second) = (store.info(destroyer).object, store.info(skipped).object);
        let flags = store.flags(skipped.row);
        let is_switched_off = flags.intersects(RowFlags::INACTIVE)
            || store.state(skipped).intersects(ObjectFlags::DISABLED_OR_DETACHED)
            || self.is_held_by_stop(skipped);
        if !flags.intersects(RowFlags::DYING) || is_switched_off {
            return;
        }
        let (Some(ran), Some(missed)) =
            (first.hooks.handler(message), second.hooks.handler(message))
        else {
            return;
        };
        if is_new(Mistake::DestroyedFirst {
            message,
            destroyer: first.type_id,
            receiver: second.type_id,
        }) {
            let (name, actor) = (short_name(type_name), store.layout(skipped.row).name());
            let ran = format!("{}::{}", first.name, ran.name);
            let missed = format!("{}::{}", second.name, missed.name);
            log::warn!(
                "`{missed}` did not get a `{name}`, because `{ran}` ran first and destroyed their `{actor}`: call `destroy_later`, or call `destroy` in the last of the handlers, which run for the actor and then for its components in order"
            );
        }
    }

    /// Warns if the component at `place`, which is borrowing its actor's transform to change it, has an actor without
    /// one.
    #[cold]
    pub(crate) fn warn_if_no_transform(&self, place: Place) {
        let actor = self.store.layout(place.row).info;
        let writer = self.store.info(place).object;
        if !actor.has_transform
            && is_new(Mistake::NoTransform { actor: actor.object.type_id, writer: writer.type_id })
        {
            let (actor, writer) = (actor.object.name, writer.name);
            log::warn!(
                "`{writer}` writes to the transform of `{actor}`, which has none, so the change is lost: add the field `transform: Transform` to `{actor}`"
            );
        }
    }

    /// Warns of collision handlers on actors that have no collider. It runs after a frame, and looks at the actors up
    /// to `last_order` in spawn order. Those have had `begin_play` and a tick in which to attach one.
    ///
    /// The first actor of a type settles the matter for that type, so one that gives up its collider later is not
    /// reported.
    #[inline]
    pub(super) fn warn_of_missing_colliders(&self, last_order: u64) {
        if !(Self::warns_of_mistakes() && self.pause.is_running()) {
            return;
        }
        let store = &self.store;
        let mistake = |layout: &Layout, listener: &ObjectInfo| Mistake::NoCollider {
            actor: layout.info.object.type_id,
            listener: listener.type_id,
        };
        let is_in_doubt = |layout: &Layout, object: &ObjectInfo| {
            layout.colliders.is_empty()
                && collision_handler(object).is_some()
                && !settled().contains(&mistake(layout, object))
        };
        let has_doubts =
            |layout: &Layout| layout.parts.iter().any(|part| is_in_doubt(layout, part.object));
        let listens = |object: &ObjectInfo| collision_handler(object).is_some();
        let rows = store.select(has_doubts, listens).rows_unless(RowFlags::DORMANT);
        for row in rows.filter(|&row| store.order(row) <= last_order) {
            let layout = store.layout(row);
            for object in store.objects(row).map(|place| store.info(place).object) {
                if let Some(handler) = collision_handler(object)
                    && layout.colliders.is_empty()
                    && is_new(mistake(layout, object))
                    && !self.can_hear_collisions(row)
                {
                    let (actor, listener, hook) = (layout.name(), object.name, handler.name);
                    log::warn!(
                        "`{listener}::{hook}` waits for a collision, but `{actor}` has no `Collider`: give it a `#[component]` field of that type, which can be `#[disabled]` until it is needed"
                    );
                }
            }
        }
    }

    /// Whether the actor has a collider, or has a child that handles collisions and so may pass them on.
    fn can_hear_collisions(&self, row: Row) -> bool {
        let store = &self.store;
        let listens = |place| collision_handler(store.info(place).object).is_some();
        let mut children = self.hierarchy.children(store.id(row)).filter_map(|id| store.row(id));
        store.objects_of_type(row, TypeId::of::<Collider>()).next().is_some()
            || children.any(|child| store.objects(child).any(listens))
    }
}
