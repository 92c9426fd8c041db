//! The flags as a save lists them, by name. An actor or object that has started in the usual way lists none.

use serde::{Deserialize, Serialize};

use super::flags::{ObjectFlags, RowFlags};

/// Declares the saved names of a set of flags. `Name: FLAG = false` is listed when the flag is *not* set.
///
/// Every flag must be either saved or named after `unsaved`, so a new flag does not compile until someone decides.
macro_rules! saved_flags {
    ($name:ident for $flags:ident {
        $($variant:ident: $flag:ident = $listed_when:literal,)*
    } unsaved { $($unsaved:ident),* }) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        pub(crate) enum $name { $($variant,)* }

        const _: () = assert!(
            $flags::empty()$(.union($flags::$flag))*$(.union($flags::$unsaved))*.is_all(),
            "a flag is neither saved nor listed as unsaved"
        );

        impl $name {
            pub fn list(flags: $flags) -> Vec<Self> {
                let mut list = Vec::new();
                $(if flags.contains($flags::$flag) == $listed_when {
                    list.push(Self::$variant);
                })*
                list
            }

            pub fn to_flags(list: &[Self]) -> $flags {
                let mut flags = $flags::empty();
                $(flags.set($flags::$flag, list.contains(&Self::$variant) == $listed_when);)*
                flags
            }
        }
    };
}

// An empty row is not saved, and loading works out the other unsaved flags from the rest of the file.
saved_flags!(SavedActorFlag for RowFlags {
    Deferred: DEFERRED = true,
    Dying: DYING = true,
    StreamedOut: STREAMED_OUT = true,
    SwitchedOff: INACTIVE_SELF = true,
    Persistent: PERSISTENT = true,
} unsaved { VACANT, INACTIVE, IN_TREE, ATTACHED, HAS_SCHEDULE_ENTRIES, NEEDS_TICK_CHECKS, EVERY_STAGE });

// The unsaved flags are set only on an object that is being removed or has been detached, and neither is saved.
saved_flags!(SavedObjectFlag for ObjectFlags {
    Disabled: DISABLED = true,
    TickOff: TICK_OFF = true,
    TickWhenPaused: WHEN_PAUSED = true,
    AlwaysRun: ALWAYS_RUN = true,
    NotCreated: CREATED = false,
    NotInitialized: INITIALIZED = false,
    NotBegun: BEGUN = false,
    NotToldEnabled: NOTIFIED_ENABLED = false,
} unsaved { ENDED, NOTIFIED_DESTROYED, DETACHED, DETACHING });
