use super::bits::bits;
use crate::object::type_info::Scheduling;

bits! {
    /// What holds for a whole actor.
    struct RowFlags {
        DEFERRED = 0,
        DYING = 1,
        /// The row is empty, and waits for compaction. No other flag is set with this one.
        GONE = 2,
        /// It is dying because its sublevel was streamed out.
        STREAMED_OUT = 3,
        /// `set_active(false)` was called on this very actor.
        SWITCHED_OFF = 4,
        /// It or an ancestor is switched off.
        INACTIVE = 5,
        PERSISTENT = 6,
        /// It has a parent or a child.
        IN_TREE = 7,
        /// It has components that were attached at run time.
        ATTACHED = 8,
        /// It ticks from the frame's list of guests, and not with the rest of its pool.
        HAS_SCHEDULE_ENTRIES = 9,
        /// Each of its ticks has to be checked before it runs.
        NEEDS_TICK_CHECKS = 10,
        /// With the next four: the stages of starting that all its objects have been through.
        PAST_CREATED = 11,
        PAST_FIND = 12,
        PAST_INITIALIZED = 13,
        PAST_BEGIN = 14,
        STARTED = 15,
    }
}

impl RowFlags {
    pub const EVERY_STAGE: Self = Self::PAST_CREATED
        .and(Self::PAST_FIND)
        .and(Self::PAST_INITIALIZED)
        .and(Self::PAST_BEGIN)
        .and(Self::STARTED);
    pub const ENDING: Self = Self::DYING.and(Self::GONE);
    /// Left out of every enumeration.
    pub const ABSENT: Self = Self::ENDING.and(Self::DEFERRED);
    /// Does not tick, draw, collide or hear.
    pub const DORMANT: Self = Self::ABSENT.and(Self::INACTIVE);
}

bits! {
    /// What holds for one object. A stage's bit is set before its hook runs, so that neither
    /// re-entry nor a panic can make it run twice.
    struct ObjectState {
        DISABLED = 0,
        TICK_OFF = 1,
        WHEN_PAUSED = 2,
        ALWAYS_RUN = 3,
        /// The last that it was told is `Enabled`.
        NOTIFIED_ENABLED = 4,
        CREATED = 5,
        INITIALIZED = 6,
        BEGUN = 7,
        ENDED = 8,
        DESTROYED = 9,
        DETACHED = 10,
    }
}

impl ObjectState {
    pub const SWITCHED_OUT: Self = Self::DISABLED.and(Self::DETACHED);
    pub const OPTED_IN: Self = Self::WHEN_PAUSED.and(Self::ALWAYS_RUN);

    pub fn initial(defaults: &Scheduling, disabled: bool) -> Self {
        let mut state = Self::default();
        state.set(Self::DISABLED, disabled);
        state.set(Self::TICK_OFF, defaults.tick_off);
        state.set(Self::WHEN_PAUSED, defaults.tick_when_paused);
        state.set(Self::ALWAYS_RUN, defaults.always_run);
        state
    }

    /// Whether the object's own switches let it tick.
    #[inline]
    pub fn can_tick(self) -> bool {
        self.any(Self::BEGUN) && !self.any(Self::SWITCHED_OUT.and(Self::TICK_OFF))
    }
}
