//! The switches that turn objects off without destroying them: enabling a component, and activating an actor.

use crate::id::{ActorId, ComponentId, Target};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::slots::Row;

/// Switches. Each getter answers `false` for what is gone.
impl World {
    /// Enables or disables a component. A disabled one does not tick, draw or collide, and gets
    /// only lifecycle messages. `Enabled` or `Disabled` is sent before this returns.
    pub fn set_enabled(&mut self, component: impl Into<ComponentId>, enabled: bool) {
        let Some(place) = self.store.place(component.into().into()) else { return };
        let was_enabled = !self.store.state(place).intersects(ObjectState::DISABLED);
        if enabled != was_enabled {
            self.nested(Call::new("switch", self.store.info(place).object.name), |world| {
                world.store.set_state(place, ObjectState::DISABLED, !enabled);
                world.update_tick_checks(place.row);
                world.mark_dirty(place.row);
                world.notify_enabled_state(place);
            });
        }
    }

    /// The component's own switch, whatever its actor's state.
    pub fn is_enabled(&self, component: impl Into<ComponentId>) -> bool {
        self.lacks_state(component.into().into(), ObjectState::DISABLED)
    }

    /// Whether the object exists and has none of these flags.
    pub(in crate::world) fn lacks_state(&self, target: Target, bits: ObjectState) -> bool {
        self.store.place(target).is_some() && !self.has_state(target, bits)
    }

    /// Switches an actor and all under it on or off. What is inactive does not tick, draw or
    /// collide, and gets only lifecycle messages. The other switches keep their settings.
    pub fn set_active(&mut self, id: impl Into<ActorId>, active: bool) {
        let id = id.into();
        let Some(row) = self.store.row(id) else { return };
        let was_active = !self.store.flags(row).intersects(RowFlags::SWITCHED_OFF);
        if active != was_active {
            self.nested(Call::new("switch", self.store.layout(row).name()), |world| {
                world.store.set_flags(row, RowFlags::SWITCHED_OFF, !active);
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
        self.store.row_unless(id.into(), RowFlags::SWITCHED_OFF).is_some()
    }

    /// Recomputes the `INACTIVE` flag of `root` and its descendants, and then reconciles the actors whose flag changed.
    /// All flags are set before any hook runs, so that every hook sees a consistent hierarchy.
    pub(in crate::world) fn inherit_activity(&mut self, root: ActorId) {
        let store = &mut self.store;
        let hierarchy = &self.hierarchy;
        let mut changed: Vec<Row> = Vec::new();
        hierarchy.walk(root, &mut Vec::new(), |id| {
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
        }
        self.reconcile(changed);
    }
}
