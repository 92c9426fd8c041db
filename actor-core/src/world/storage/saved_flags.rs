//! Flags by name. An actor or object that has started in the usual way has none.

use serde::{Deserialize, Serialize};

use super::flags::{ObjectState, RowFlags};

macro_rules! marks {
    ($name:ident for $bits:ident { $($mark:ident: $bit:ident = $set:literal,)* }) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        pub(crate) enum $name { $($mark,)* }

        impl $name {
            const ALL: &[(Self, $bits, bool)] = &[$((Self::$mark, $bits::$bit, $set),)*];

            pub fn of(bits: $bits) -> Vec<Self> {
                Self::ALL.iter().filter(|&&(_, bit, set)| bits.intersects(bit) == set).map(|row| row.0).collect()
            }

            pub fn bits(marks: &[Self]) -> $bits {
                let mut bits = $bits::default();
                Self::ALL.iter().for_each(|&(mark, bit, set)| bits.set(bit, marks.contains(&mark) == set));
                bits
            }
        }
    };
}

marks!(SavedActorFlag for RowFlags {
    Deferred: DEFERRED = true,
    Dying: DYING = true,
    StreamedOut: STREAMED_OUT = true,
    SwitchedOff: SWITCHED_OFF = true,
    Persistent: PERSISTENT = true,
});

marks!(SavedObjectFlag for ObjectState {
    Disabled: DISABLED = true,
    TickOff: TICK_OFF = true,
    TickWhenPaused: WHEN_PAUSED = true,
    AlwaysRun: ALWAYS_RUN = true,
    NotCreated: CREATED = false,
    NotInitialized: INITIALIZED = false,
    NotBegun: BEGUN = false,
    NotToldEnabled: NOTIFIED_ENABLED = false,
});
