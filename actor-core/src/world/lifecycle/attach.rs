//! Attaching components to an actor at run time, and detaching them.

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, ComponentHandle, ComponentId};
use crate::object::traits::Component;
use crate::object::type_info::Wire;
use crate::object::type_key::TypeKey;
use crate::world::storage::attached::boxed::BoxedComponent;

use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::lifecycle::status::EndReason;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::{Place, Row};

/// How many attached components an actor may have while it is starting.
///
/// Such components begin play one after another, in a loop and not in nested calls. So the limit on call depth would
/// not stop a `begin_play` that attaches another component of its own type.
const MAX_ATTACHED_WHILE_STARTING: usize = 1000;

/// Components at run time.
impl World {
    /// Adds a component to an actor, after those that it has. Its `#[find]` fields are filled and it begins play before
    /// this returns, unless the actor is still starting or is inactive. If this is during a frame,
    /// it first ticks in the next.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Message, Clone)]
    /// struct WearOff;
    ///
    /// #[component]
    /// struct Stunned;
    ///
    /// #[behavior]
    /// impl Stunned {
    ///     fn begin_play(this: &mut Live<Self>) {
    ///         this.world.after(2.0, this.component_id(), WearOff);
    ///     }
    ///
    ///     fn on_wear_off(this: &mut Live<Self>, _: WearOff) -> Result<(), Error> {
    ///         this.detach()
    ///     }
    /// }
    ///
    /// # #[derive(Actor, Default)] struct Orc { transform: Transform }
    /// # let mut game = Game::new(Level::new("cave"))?;
    /// # let orc = game.world_mut().spawn(Orc::default());
    /// game.world_mut().attach(orc, Stunned)?;
    /// game.step(2.0)?;
    /// assert!(game.world().component::<Stunned>(orc).is_none());
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If the actor is destroyed or gone, or if a `requires`, `after`, `excludes` or `unique` of
    /// this component or of a sibling would be broken, or two parameters of one hook would be the same sibling. Nothing
    /// changes then. A `#[find]` without a match is for the step to report, as it is after a spawn.
    pub fn attach<C: Component>(
        &mut self,
        id: impl Into<ActorId>,
        component: C,
    ) -> Result<ComponentHandle<C>, Error> {
        self.attach_boxed(id.into(), BoxedComponent::new(component)).map(ComponentHandle::new)
    }

    fn attach_boxed(
        &mut self,
        id: ActorId,
        component: BoxedComponent,
    ) -> Result<ComponentId, Error> {
        let name = component.info.object.name;
        let row = self.store.row_unless(id, RowFlags::ENDING).ok_or_else(|| {
            let message = format!("cannot attach `{name}` to {id:?}, which is destroyed");
            Error::new(ErrorKind::Stale, message).with_actor(id)
        })?;
        let flags = self.store.flags(row);
        let is_starting = !flags.intersects(RowFlags::STARTED | RowFlags::DEFERRED);
        if is_starting && self.store.attached_to(row).len() >= MAX_ATTACHED_WHILE_STARTING {
            let actor = self.store.describe(row.part(ACTOR));
            let message = format!(
                "cannot attach `{name}`: {MAX_ATTACHED_WHILE_STARTING} joined {actor} as it started"
            );
            // The step reports the error too, in case the hook ignores the result.
            let error = || Error::new(ErrorKind::Runaway, &message).with_actor(id);
            self.errors.push(error());
            return Err(error());
        }
        self.try_nested(Call::new("attach", name), |world| {
            let place = world.add_attachment(row, component)?;
            if !flags.intersects(RowFlags::DEFERRED) {
                world.observe_transform(place);
                world.start_new_component(place);
            }
            Ok(world.store.component_id(place))
        })
    }

    /// Checks a component against the wiring rules, binds the siblings that it requires, and stores it. This runs no
    /// hook.
    pub(super) fn add_attachment(
        &mut self,
        row: Row,
        component: BoxedComponent,
    ) -> Result<Place, Error> {
        let info = component.info;
        let store = &self.store;
        self.attachment_rules
            .check(store, row, info)
            .map_err(|error| error.with_actor(store.id(row)))?;
        let wire_to_first = |sibling: &TypeKey| {
            let first = store.first_sibling(row.part(ACTOR), sibling)?;
            Some(Wire { sibling: sibling.id, part: first.part })
        };
        let wires = info.required_types().filter_map(wire_to_first).collect();
        let place = self.store.attach(row, component, wires);
        self.mark_dirty(row);
        self.note_component_change(place);
        self.schedule_attached(place);
        Ok(place)
    }

    /// Updates the schedule for a component that has been attached or detached. The loop over a pool runs only the ticks
    /// of fields, so an attached component that ticks needs a schedule entry.
    pub(in crate::world) fn schedule_attached(&mut self, place: Place) {
        if !self.store.layout(place.row).optional_siblings.is_empty() {
            self.update_tick_checks(place.row);
        }
        if self.store.info(place).ticks()
            || self.store.flags(place.row).intersects(RowFlags::HAS_SCHEDULE_ENTRIES)
        {
            self.schedule.invalidate(self.store.id(place.row));
        }
    }

    /// Removes a component that was attached at run time. Its play ends before this returns.
    ///
    /// # Errors
    /// If it is one of its actor's fields, if a sibling requires it, or if it is gone already.
    pub fn detach(&mut self, component: impl Into<ComponentId>) -> Result<(), Error> {
        self.detach_by_id(component.into())
    }

    pub(super) fn detach_by_id(&mut self, id: ComponentId) -> Result<(), Error> {
        let refusal = |kind, message: String| Error::new(kind, message).with_actor(id.actor);
        let Some(place) = self.store.place(id.into()) else {
            return Err(refusal(ErrorKind::Stale, format!("cannot detach {id:?}, which is gone")));
        };
        let store = &self.store;
        let obstacle = if store.is_declared(place) {
            Some("a field can only be disabled".to_owned())
        } else {
            store
                .dependent_of(place)
                .map(|dependent| format!("`{}` requires it", dependent.info.object.name))
        };
        if let Some(obstacle) = obstacle {
            let message = format!("cannot detach {}: {obstacle}", store.describe(place));
            return Err(refusal(ErrorKind::Wiring, message));
        }
        self.try_nested(Call::new("detach", store.info(place).object.name), |world| {
            world.store.set_state(place, ObjectFlags::DETACHED, true);
            world.flush_queue.push_detached(id.into());
            world.schedule.forget_component(id.into());
            world.schedule_attached(place);
            world.mark_dirty(place.row);
            world.note_component_change(place);
            if !world.store.flags(place.row).intersects(RowFlags::DEFERRED) {
                world.store.set_state(place, ObjectFlags::DETACHING, true);
                world.end_object(place, EndReason::Destroyed);
                world.store.set_state(place, ObjectFlags::DETACHING, false);
            }
            world.end_detached_sequences(id.actor);
            Ok(())
        })
    }
}
