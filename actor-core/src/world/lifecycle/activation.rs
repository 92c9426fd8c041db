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
        if self.store.state(place).intersects(ObjectState::DISABLED) == enabled {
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

    pub(in crate::world) fn lacks_state(&self, target: Target, bits: ObjectState) -> bool {
        self.store.place(target).is_some() && !self.has_state(target, bits)
    }

    /// Switches an actor and all under it on or off. What is inactive does not tick, draw or
    /// collide, and gets only lifecycle messages. The other switches keep their settings.
    pub fn set_active(&mut self, id: impl Into<ActorId>, active: bool) {
        let id = id.into();
        let Some(row) = self.store.row(id) else { return };
        if self.store.flags(row).intersects(RowFlags::SWITCHED_OFF) == active {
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

    /// Works out what is active from `root` down, and tells those for whom that changed.
    pub(in crate::world) fn inherit_activity(&mut self, root: ActorId) {
        let (store, hierarchy) = (&mut self.store, &self.hierarchy);
        let mut changed: Vec<Row> = Vec::new();
        hierarchy.walk(root, &mut Vec::new(), |id| {
            let Some(row) = store.row(id) else { return false };
            let differs = store.inherit_activity(row, hierarchy.parent(id));
            changed.extend(differs.then_some(row));
            differs
        });
        changed.iter().for_each(|&row| self.mark_dirty(row));
        self.reconcile(changed);
    }
}
