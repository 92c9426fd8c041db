//! Schedule entries: the objects that are listed one by one, and not through their actor's row.

use crate::id::{ActorId, Part, Target};
use crate::object::type_info::Hook;
use crate::world::storage::attached::Cell;
use crate::world::storage::place::Place;

/// One individually scheduled object. Its actor may have been removed, and then its row is empty.
#[derive(Clone, Copy)]
pub(crate) struct ScheduleEntry {
    /// Where the entry goes among the runs. It equals `order`, or is 0 for an actor that still counts as `parallel`,
    /// which then ticks right after the batches.
    pub rank: u64,
    /// The actor's number in spawn order.
    pub order: u64,
    pub actor: ActorId,
    pub place: Place,
    pub route: Route,
}

/// How an entry is ticked.
#[derive(Clone, Copy)]
pub(crate) enum Route {
    /// Its actor, or one of that actor's components, has a `tick_after` link. It goes through the
    /// [`ReadyQueue`](super::ready_queue::ReadyQueue).
    Linked,
    /// Its hook is called with every check.
    Checked,
    /// It is an attached component that [`tick_attached`](crate::object::attached_tick::tick_attached) can serve, along
    /// with its neighbours of the same type. `sibling` is the field that it takes, if any.
    Attached { cell: Cell, sibling: Part, hook: Hook<f32> },
}

impl ScheduleEntry {
    /// The entry's position in tick order.
    #[inline]
    pub fn key(&self) -> (u64, u64, Part) {
        (self.rank, self.order, self.place.part)
    }

    pub fn object(&self) -> Target {
        Target { actor: self.actor, part: self.place.part }
    }
}

/// The first entry of a list that has not been handled.
#[derive(Clone, Copy)]
pub(super) struct EntryCursor {
    pub next: usize,
    /// Its rank, or `u64::MAX` at the end of the list.
    pub rank: u64,
}
