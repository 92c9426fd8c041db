//! The switches that turn objects off without destroying them (enabling a component, activating an actor), and the
//! `Enabled` and `Disabled` messages that follow from them.

use super::messages::{Disabled, Enabled};
use super::start::{RowList, Stage};
use crate::id::{ACTOR, ActorId, ComponentId, Target};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::{Place, Row};

/// Switches. Each getter answers `false` for what is gone.
impl World {
    /// Enables or disables a component. A disabled one does not tick, draw or collide, and gets
    /// only lifecycle messages. `Enabled` or `Disabled` is sent before this returns.
    pub fn set_enabled(&mut self, component: impl Into<ComponentId>, enabled: bool) {
        let Some(place) = self.store.place(component.into().into()) else { return };
        let was_enabled = !self.store.state(place).intersects(ObjectFlags::DISABLED);
        if enabled != was_enabled {
            self.nested(Call::new("switch", self.store.info(place).object.name), |world| {
                world.store.set_state(place, ObjectFlags::DISABLED, !enabled);
                world.update_tick_checks(place.row);
                world.mark_dirty(place.row);
                world.note_component_change(place);
                world.wake_waiting(world.store.id(place.row));
                world.notify_enabled_state(place);
            });
        }
    }

    /// The component's own switch, whatever its actor's state.
    pub fn is_enabled(&self, component: impl Into<ComponentId>) -> bool {
        self.lacks_state(component.into().into(), ObjectFlags::DISABLED)
    }

    /// Whether an actor or component counts as enabled once everything is counted: it is alive and switched on, its actor
    /// and all that actor's ancestors are active, and the world is not stopped unless the object always runs. That is
    /// exactly when it gets messages.
    pub fn is_enabled_in_world(&self, target: impl Into<Target>) -> bool {
        self.store.place(target.into()).is_some_and(|place| self.receives_messages(place))
    }

    /// Switches an actor and all under it on or off. What is inactive does not tick, draw or
    /// collide, and gets only lifecycle messages. The other switches keep their settings.
    pub fn set_active(&mut self, id: impl Into<ActorId>, active: bool) {
        let id = id.into();
        let Some(row) = self.store.row(id) else { return };
        let was_active = !self.store.flags(row).intersects(RowFlags::INACTIVE_SELF);
        if active != was_active {
            self.nested(Call::new("switch", self.store.layout(row).name()), |world| {
                world.store.set_flags(row, RowFlags::INACTIVE_SELF, !active);
                world.inherit_activity(id);
            });
        }
    }

    /// Whether the actor and all its ancestors are switched on.
    pub fn is_active(&self, id: impl Into<ActorId>) -> bool {
        self.store.row_unless(id.into(), RowFlags::INACTIVE).is_some()
    }

    /// The actor's own switch, whatever its ancestors' are.
    pub fn is_active_self(&self, id: impl Into<ActorId>) -> bool {
        self.store.row_unless(id.into(), RowFlags::INACTIVE_SELF).is_some()
    }

    /// Recomputes the `INACTIVE` flag of `root` and its descendants, and then runs any `begin_play` that was held back and
    /// sends `Enabled` or `Disabled`. All flags are set before any hook runs, so that every hook sees a consistent hierarchy.
    pub(in crate::world) fn inherit_activity(&mut self, root: ActorId) {
        let store = &mut self.store;
        let hierarchy = &self.hierarchy;
        let mut changed = RowList::new();
        hierarchy.walk(root, |id| {
            let Some(row) = store.row(id) else { return false };
            let has_changed = store.inherit_activity(row, hierarchy.parent(id));
            if has_changed {
                changed.push(row);
            }
            // Nothing can change below an actor whose flag stayed the same.
            has_changed
        });
        for &row in &changed {
            self.mark_dirty(row);
            self.wake_waiting(self.store.id(row));
        }
        self.sync_enabled_state(changed);
    }

    /// Sends `Enabled` or `Disabled` if the object's effective state differs from the last of the two that it got.
    /// Comparing with that, and not with the previous state, makes them alternate even when a handler changes a switch.
    pub(super) fn notify_enabled_state(&mut self, place: Place) {
        let state = self.store.state(place);
        // A destroyed or detached object gets its `Disabled` from `end_object`, and a deferred one runs no hook.
        if self.store.flags(place.row).intersects(RowFlags::ABSENT)
            || state.intersects(ObjectFlags::DETACHED)
        {
            return;
        }
        let enabled = state.intersects(ObjectFlags::BEGUN) && self.receives_messages(place);
        let changed = self.store.set_state(place, ObjectFlags::NOTIFIED_ENABLED, enabled);
        if !changed {
            return;
        }
        if enabled {
            self.notify(place, Enabled {});
        } else {
            self.notify(place, Disabled {});
        }
    }

    /// Brings actors up to date after they were activated or deactivated, or after the world was stopped or released.
    ///
    /// First every object that was held back and now may begin play does so. Then each object whose effective state has
    /// changed gets `Enabled` or `Disabled`.
    pub(in crate::world) fn sync_enabled_state(&mut self, rows: impl IntoIterator<Item = Row>) {
        let rows = self.in_starting_order(rows);

        // Clearing an actor's last two stage flags makes it count as starting again. `run_stage` then accepts it, and a
        // component that a `begin_play` attaches waits for its earlier siblings, as in an ordinary start.
        let mut restarted = Vec::new();
        for &row in &rows {
            let has_object_to_begin = self.store.objects(row).any(|place| self.may_begin(place));
            // An actor that has not completed `Begin` is left to the call that is starting it.
            if has_object_to_begin && self.store.flags(row).intersects(RowFlags::PAST_BEGIN) {
                let was_started = self.store.flags(row).intersects(RowFlags::STARTED);
                self.store.set_flags(row, RowFlags::PAST_BEGIN | RowFlags::STARTED, false);
                restarted.push((row, was_started));
            }
        }
        for &(row, _) in &restarted {
            self.run_stage(row, Stage::Begin);
        }

        // `restarted` is a subsequence of `rows`, so the two are walked together.
        let mut restarted = restarted.into_iter().peekable();
        for row in rows {
            let mut next = Some(row.part(ACTOR));
            while let Some(place) = next {
                self.notify_enabled_state(place);
                next = self.store.next_object(place);
            }
            if let Some((_, was_started)) = restarted.next_if(|&(other, _)| other == row) {
                self.store.set_flags(row, RowFlags::STARTED, was_started);
                self.update_tick_checks(row);
            }
        }
    }
}
