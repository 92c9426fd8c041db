//! An object's tick interval, and its progress toward the next tick.

use crate::object::type_info::Scheduling;
use crate::time::Span;

/// The default is no interval: the object ticks every frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TickInterval {
    pub length: Span,
    /// The time accumulated since the last tick. Only frames in which the object was able to tick count.
    pub waited: Span,
}

impl TickInterval {
    /// The interval that a type's options give a new object.
    pub fn initial(defaults: &Scheduling) -> Self {
        Self {
            length: Span::from_seconds(defaults.tick_interval).unwrap_or_default(),
            waited: Span::ZERO,
        }
    }

    /// Whether the next tick gets the accumulated time as its `dt`. That is also so just after an interval has been
    /// removed, if time had accumulated.
    #[inline]
    pub fn is_set(self) -> bool {
        (self.length.0 | self.waited.0) != 0
    }

    /// Whether the tick runs in a frame of this length.
    #[inline]
    pub fn is_due(self, frame: Span) -> bool {
        self.waited + frame >= self.length
    }
}
