//! The bit flags that the world keeps for each actor and for each object.

use crate::object::type_info::Scheduling;

/// Flags that apply to a whole actor. They lie in a column of their own, so that a loop can test many rows quickly.
///
/// Most tests are against one of three masks, each of which includes the one before:
///
/// | Mask | Flags | Such an actor |
/// |---|---|---|
/// | `ENDING` | `DYING`, `VACANT` | has been destroyed |
/// | `ABSENT` | also `DEFERRED` | is in no enumeration |
/// | `DORMANT` | also `INACTIVE` | does not tick, draw, collide or get the game's messages |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowFlags(u16);

bitflags::bitflags! {
    impl RowFlags: u16 {
        /// The actor came from `spawn_deferred`, and `finish_spawning` has not been called yet.
        const DEFERRED = 1 << 0;
        /// The actor is destroyed, and will be removed at the end of the frame.
        const DYING = 1 << 1;
        /// The row is empty, and waits for compaction. No other flag is set with this one.
        const VACANT = 1 << 2;
        /// The actor is dying because its sublevel was streamed out.
        const STREAMED_OUT = 1 << 3;
        /// `set_active(false)` was called on this actor itself.
        const INACTIVE_SELF = 1 << 4;
        /// The actor or one of its ancestors is `INACTIVE_SELF`.
        const INACTIVE = 1 << 5;
        /// The actor survives a level change.
        const PERSISTENT = 1 << 6;
        /// The actor has a parent or a child.
        const IN_TREE = 1 << 7;
        /// The actor has components that were attached at run time.
        const ATTACHED = 1 << 8;
        /// The actor's objects are listed one by one in the schedule, so the loop over its pool skips it.
        const HAS_SCHEDULE_ENTRIES = 1 << 9;
        /// One of the actor's ticks may not be due (it is disabled, has an interval or has not begun play), so each
        /// is checked before it runs.
        const NEEDS_TICK_CHECKS = 1 << 10;
        /// This flag and the next four record the start stages that all of the actor's objects have been through.
        const PAST_CREATED = 1 << 11;
        const PAST_FIND = 1 << 12;
        const PAST_INITIALIZED = 1 << 13;
        const PAST_BEGIN = 1 << 14;
        const STARTED = 1 << 15;
    }
}

impl RowFlags {
    pub const EVERY_STAGE: Self = Self::PAST_CREATED
        .union(Self::PAST_FIND)
        .union(Self::PAST_INITIALIZED)
        .union(Self::PAST_BEGIN)
        .union(Self::STARTED);
    /// An actor with one of these is destroyed, whether or not it has been removed yet.
    pub const ENDING: Self = Self::DYING.union(Self::VACANT);
    /// An actor with one of these is left out of every enumeration.
    pub const ABSENT: Self = Self::ENDING.union(Self::DEFERRED);
    /// An actor with one of these does not tick, draw, collide or get the game's messages.
    pub const DORMANT: Self = Self::ABSENT.union(Self::INACTIVE);

    /// The length of the longest prefix of `rows` in which no row has a flag of `mask`.
    #[inline]
    pub fn count_leading_without(rows: &[Self], mask: Self) -> usize {
        /// Rows are tested one by one up to here, so that a short prefix is found without reading a whole block.
        const BLOCKS_START_AT: usize = 32;
        let mut count = 0;
        while count < rows.len() && rows[count].0 & mask.0 == 0 {
            count += 1;
            if count == BLOCKS_START_AT {
                count += Self::count_blocks_without(&rows[count..], mask);
            }
        }
        count
    }

    /// The length of the longest prefix of `rows` in which every row has a flag of `mask`. A long one is crossed in
    /// blocks, each of which is tested without a branch.
    #[inline]
    pub fn count_leading_with(rows: &[Self], mask: Self) -> usize {
        const BLOCK: usize = 32;
        let has_one = |flags: &Self| flags.0 & mask.0 != 0;
        let mut count = 0;
        while count < rows.len() && has_one(&rows[count]) {
            count += 1;
            if count == BLOCK {
                let blocks = rows[count..].as_chunks::<BLOCK>().0.iter();
                count += BLOCK
                    * blocks
                        .take_while(|block| {
                            block.iter().fold(true, |all, flags| all & has_one(flags))
                        })
                        .count();
            }
        }
        count
    }

    /// Skips blocks of growing size by taking the union of each. That has no branch for each row, so it vectorises.
    fn count_blocks_without(rows: &[Self], mask: Self) -> usize {
        let mut count = 0;
        let mut block_len = 32;
        while let Some(block) = rows.get(count..count + block_len) {
            // An index and raw bits, because in a debug build an iterator would cost a third as much as the ticks.
            let mut union = 0;
            let mut index = 0;
            while index < block.len() {
                union |= block[index].0;
                index += 1;
            }
            if union & mask.0 != 0 {
                break;
            }
            count += block_len;
            block_len = (block_len * 2).min(512);
        }
        count
    }
}

/// Flags that apply to one object: an actor itself, or one of its components.
///
/// The flag of a lifecycle stage is set before that stage's hook runs, so that neither re-entry nor a panic can make
/// the hook run twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ObjectFlags(u16);

bitflags::bitflags! {
    impl ObjectFlags: u16 {
        /// `set_enabled(false)` was called, or the field is `#[disabled]`.
        const DISABLED = 1 << 0;
        /// Its ticks are switched off.
        const TICK_OFF = 1 << 1;
        /// It ticks while the world is paused.
        const WHEN_PAUSED = 1 << 2;
        /// It runs while the world is paused or stopped.
        const ALWAYS_RUN = 1 << 3;
        /// Of the messages `Enabled` and `Disabled`, the object last got `Enabled`.
        const NOTIFIED_ENABLED = 1 << 4;
        /// It has been sent `Created`.
        const CREATED = 1 << 5;
        /// It has been sent `Initialized`.
        const INITIALIZED = 1 << 6;
        /// Its `begin_play` has been called.
        const BEGUN = 1 << 7;
        /// Its `end_play` has been called.
        const ENDED = 1 << 8;
        /// It has been sent `Destroyed`.
        const NOTIFIED_DESTROYED = 1 << 9;
        /// The component has been detached, and waits for the flush to free it.
        const DETACHED = 1 << 10;
        /// `detach` is running the component's end hooks, from which it can still publish.
        const DETACHING = 1 << 11;
    }
}

impl ObjectFlags {
    /// A component with one of these does not tick, draw, collide or get the game's messages.
    pub const DISABLED_OR_DETACHED: Self = Self::DISABLED.union(Self::DETACHED);
    /// The flags that an enabled object gains by starting.
    pub const STARTED: Self =
        Self::CREATED.union(Self::INITIALIZED).union(Self::BEGUN).union(Self::NOTIFIED_ENABLED);

    /// An object with one of these ticks while the world is paused.
    pub const IGNORES_PAUSE: Self = Self::WHEN_PAUSED.union(Self::ALWAYS_RUN);

    /// The state of a new object, given its type's options and whether its field is `#[disabled]`.
    pub fn initial(defaults: &Scheduling, disabled: bool) -> Self {
        let mut state = Self::empty();
        state.set(Self::DISABLED, disabled);
        state.set(Self::TICK_OFF, defaults.tick_off);
        state.set(Self::WHEN_PAUSED, defaults.tick_when_paused);
        state.set(Self::ALWAYS_RUN, defaults.always_run);
        state
    }

    /// Whether the object's own flags let it tick.
    #[inline]
    pub fn can_tick(self) -> bool {
        self.contains(Self::BEGUN) && !self.intersects(Self::DISABLED_OR_DETACHED | Self::TICK_OFF)
    }
}
