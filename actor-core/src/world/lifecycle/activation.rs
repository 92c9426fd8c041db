use crate::id::{ACTOR, ActorId, ComponentId, Target};
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::states::WorldState;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::slots::Row;
use crate::world::storage::store::Place;

/// Switches. Each getter answers `false` for what is gone.
impl World {
    /// Turns ticks on or off, and nothing else. An actor's switch covers its components too.
    pub fn set_tick_enabled(&mut self, target: impl Into<Target>, enabled: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        self.store.set_state(place, ObjectState::TICK_OFF, !enabled);
        self.update_tick_checks(place.row);
    }

    /// The object's own tick switch.
    pub fn is_tick_enabled(&self, target: impl Into<Target>) -> bool {
        self.lacks_state(target.into(), ObjectState::TICK_OFF)
    }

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

    fn lacks_state(&self, target: Target, bits: ObjectState) -> bool {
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
    pub(crate) fn inherit_activity(&mut self, root: ActorId) {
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

    /// Pauses the world or lets it run. See [`set_state`](Self::set_state).
    pub fn set_paused(&mut self, paused: bool) {
        self.set_state(if paused { WorldState::Paused } else { WorldState::Running });
    }

    /// Whether [`state`](Self::state) is `Paused`.
    pub fn is_paused(&self) -> bool {
        self.requested_state == WorldState::Paused
    }

    /// Runs, pauses or stops the world: at once between steps, and during a frame from the next.
    pub fn set_state(&mut self, state: WorldState) {
        self.requested_state = state;
        if !self.progress.is_in_frame() {
            self.apply_requested_state();
        }
    }

    /// The state last asked for.
    pub fn state(&self) -> WorldState {
        self.requested_state
    }

    pub(crate) fn apply_requested_state(&mut self) {
        if (self.active_state == WorldState::Stopped)
            == (self.requested_state == WorldState::Stopped)
        {
            self.active_state = self.requested_state;
            return;
        }
        self.nested(Call::new("switch", "WorldState"), |world| {
            world.active_state = world.requested_state;
            world.reconcile(world.store.rows(RowFlags::ABSENT, |_| true).collect::<Vec<_>>());
        });
    }

    /// Lets an object tick while the world is paused. An actor takes its components along.
    pub fn set_tick_when_paused(&mut self, target: impl Into<Target>, ticks: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        self.store.set_state(place, ObjectState::WHEN_PAUSED, ticks);
        self.store.pool_mut(place.row).may_ignore_pause |= ticks;
    }

    /// The object's own `tick_when_paused` setting.
    pub fn ticks_when_paused(&self, target: impl Into<Target>) -> bool {
        self.has_state(target.into(), ObjectState::WHEN_PAUSED)
    }

    /// Lets an object run while the world is paused or stopped. An actor takes its components along.
    pub fn set_always_run(&mut self, target: impl Into<Target>, always: bool) {
        let Some(place) = self.store.place(target.into()) else { return };
        self.nested(Call::new("switch", self.store.info(place).object.name), |world| {
            world.store.pool_mut(place.row).may_ignore_pause |= always;
            let changed = world.store.set_state(place, ObjectState::ALWAYS_RUN, always);
            if changed && world.active_state == WorldState::Stopped {
                world.reconcile([place.row]);
            }
        });
    }

    /// The object's own `always_run` setting.
    pub fn always_runs(&self, target: impl Into<Target>) -> bool {
        self.has_state(target.into(), ObjectState::ALWAYS_RUN)
    }

    /// Decides whether an actor's ticks can run unchecked, on the fast path.
    pub(crate) fn update_tick_checks(&mut self, row: Row) {
        let store = &self.store;
        let needs_checks = |place: Place| {
            (place.part == ACTOR || store.info(place).ticks())
                && (!store.state(place).can_tick() || self.interval_at(place).is_some())
        };
        let flags = store.flags(row);
        let needs_tick_checks = !flags.intersects(RowFlags::STARTED)
            || flags.intersects(RowFlags::ATTACHED)
            || store.objects(row).any(needs_checks);
        self.store.set_flags(row, RowFlags::NEEDS_TICK_CHECKS, needs_tick_checks);
    }
}
