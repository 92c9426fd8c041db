//! Putting off a `destroy` or a `detach` until the end of the frame.

use std::collections::VecDeque;

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, ComponentId, Target};
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Place;

/// How many components one flush may detach beyond those that were waiting for it. An `end_play` that attaches another
/// component and has it detached would otherwise keep the flush going for ever.
const MAX_CHAINED: usize = 100_000;

#[derive(Clone, Default)]
pub(crate) struct EndingLater {
    /// The actors to destroy and the components to detach, in the order of the calls.
    queue: VecDeque<Target>,
    /// How many more the current flush may detach, or `None` before its first.
    allowance: Option<usize>,
}

impl EndingLater {
    #[inline]
    pub fn finish_flush(&mut self) {
        self.allowance = None;
    }
}

/// Ending later. Until the end of the frame the object lives, so its siblings still get the message that is being delivered.
impl World {
    /// Calls [`destroy`](Self::destroy) at the end of the frame, in time for the actor to be removed in it.
    pub fn destroy_later(&mut self, id: impl Into<ActorId>) {
        let id = id.into();
        if self.store.row_unless(id, RowFlags::ENDING).is_some() {
            self.ending_later.queue.push_back(id.into());
        }
    }

    /// Calls [`detach`](Self::detach) at the end of the frame, unless the component has gone by then. If that is refused,
    /// the step reports it. A component waits for the siblings that require it, if they are to be detached too.
    pub fn detach_later(&mut self, component: impl Into<ComponentId>) {
        let component = Target::from(component.into());
        if self.store.place(component).is_some() {
            self.ending_later.queue.push_back(component);
        }
    }

    /// Carries out the calls. Each is dequeued first, so that a panic cannot repeat it.
    #[inline]
    pub(super) fn end_the_postponed(&mut self) {
        while let Some(target) = self.ending_later.queue.pop_front() {
            if target.part == ACTOR {
                self.destroy(target.actor);
            } else if let Some(place) = self.store.place(target) {
                self.detach_postponed(place);
            }
        }
    }

    fn detach_postponed(&mut self, place: Place) {
        let EndingLater { queue, allowance } = &mut self.ending_later;
        let target = self.store.target(place);
        let dependent = self.store.dependent_of(place).map(|it| Target { part: it.part, ..target });
        if !self.store.is_declared(place) && dependent.is_some_and(|it| queue.contains(&it)) {
            return queue.push_back(target);
        }
        let allowance = allowance.get_or_insert(queue.len() + 1 + MAX_CHAINED);
        let Some(left) = allowance.checked_sub(1) else {
            let message = format!(
                "ending components had more than {MAX_CHAINED} others detached in one frame; {} stays attached",
                self.store.describe(place)
            );
            return self
                .errors
                .push(Error::new(ErrorKind::Runaway, message).with_actor(target.actor));
        };
        *allowance = left;
        if let Err(error) = self.detach_by_id(self.store.component_id(place)) {
            self.errors.push(error);
        }
    }
}

#[cfg(feature = "serde")]
mod save {
    use super::EndingLater;
    use crate::id::Target;
    use crate::ron::encode::{Encoder, FormatResult};
    use crate::ron::error::FormatError;
    use crate::ron::fields::Fields;
    use crate::world::storage::store::Store;

    impl EndingLater {
        pub fn save(&self, store: &Store, out: &mut Encoder<'_>) -> FormatResult {
            // The allowance is in use only during a flush.
            let Self { queue, allowance: _ } = self;
            let present = queue.iter().copied().filter(|&target| store.place(target).is_some());
            out.field_unless_default("ending", &Vec::from_iter(present))
        }

        pub fn load(world: Fields<'_>) -> Result<Self, FormatError> {
            Ok(Self {
                queue: world.read_or_default::<Vec<Target>>("ending")?.into(),
                allowance: None,
            })
        }
    }
}
