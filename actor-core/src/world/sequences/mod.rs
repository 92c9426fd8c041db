//! Sequences: functions that wait. Between waits a sequence is plain data in the world, so snapshots and saves carry it.

#[cfg(feature = "inspector")]
mod inspect;
mod resume;
mod run;
#[cfg(feature = "serde")]
mod save;
pub(super) mod table;

use self::run::{FirstRun, Released, Resume};
use self::table::{ActiveSequence, Leftover, List, Sequence, State};
use crate::Message;
use crate::id::{ActorId, SequenceId};
use crate::object::live::{Live, current_place, live};
use crate::object::sequence::{Run, SequenceInfo};
use crate::object::type_info::Outcome;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Place;
use crate::world::timers::MAX_FIRINGS;

/// A sequence of this object was running when the game was saved, and has been dropped because its code has changed too
/// much since. It comes after `Loaded`, and is the moment to start that sequence again.
#[derive(Message, Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SequenceLost {
    /// The name of the `#[sequence]` function.
    pub name: String,
}

impl SequenceLost {
    /// Makes one, to test a handler.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into() }
    }
}

/// Starts a sequence. `first` calls its body with the arguments.
pub fn start<T>(
    this: &mut Live<'_, T>,
    info: &'static SequenceInfo,
    first: impl FnOnce(&mut Live<'_, T>, &mut Run<'_>) -> Outcome,
) -> SequenceId {
    let (place, mut first) = (current_place(this), Some(first));
    this.world.start_sequence(place, info, &mut |world, run| {
        first.take().map_or(Ok(()), |first| first(&mut live(world, place), run))
    })
}

/// Sequences. See [`#[behavior]`](macro@crate::behavior#sequences) for how to write one.
impl World {
    /// Stops a sequence, and tells whether it was running. If it is waiting for one that it started, that stops too.
    /// Those that wait for either go on before this returns. A sequence that stops itself runs on to its next wait.
    pub fn stop_sequence(&mut self, id: SequenceId) -> bool {
        if !self.is_sequence_running(id) {
            return false;
        }
        let mut released = Released::new();
        let stopped = self.remove_sequence(id, Leftover::default(), &mut released);
        if let Some(Sequence { state: State::End(child), .. }) = stopped {
            self.stop_descendants(id, child, &mut released);
        }
        drop(stopped);
        self.resume_released(released);
        true
    }

    /// Whether a sequence has started and not ended. It is false as soon as its actor is destroyed.
    pub fn is_sequence_running(&self, id: SequenceId) -> bool {
        let place = self.sequences.table.get(&id).and_then(|it| self.store.place(it.target));
        place.is_some_and(|place| !self.store.flags(place.row).intersects(RowFlags::ENDING))
    }

    fn start_sequence(
        &mut self,
        place: Place,
        info: &'static SequenceInfo,
        first: FirstRun<'_>,
    ) -> SequenceId {
        if !self.ensure_room() {
            return SequenceId::default();
        }
        let outer = self.sequences.active;
        let direct = outer.filter(|outer| outer.depth == self.call_stack.depth());
        self.sequences.last_id += 1;
        let id = SequenceId(self.sequences.last_id);
        let sequence = Sequence {
            target: self.store.target(place),
            info,
            parent: outer.map(|outer| outer.id).unwrap_or_default(),
            point: Run::START,
            state: State::Running,
            version: 0,
            locals: Default::default(),
        };
        self.sequences.insert(id, sequence);
        let leftover = direct.map(|caller| self.inherit_leftover(caller, place, info));
        self.run_sequence(id, place, Resume::Start(first), leftover.unwrap_or_default());
        id
    }

    /// The leftover time that a sequence gets from its caller. With it, the sequence may be resumed in this frame and start
    /// others in turn. `Leftover::firings` bounds only the depth of that tree, so its size is bounded here.
    fn inherit_leftover(
        &mut self,
        caller: ActiveSequence,
        place: Place,
        info: &SequenceInfo,
    ) -> Leftover {
        if caller.leftover.time == Span::ZERO {
            return caller.leftover;
        }
        let count = self.sequences.count_start_by(caller.id);
        if count == MAX_FIRINGS + 1 {
            let problem = format!("is one of {MAX_FIRINGS} that started each other in one frame");
            self.report_runaway(place, info, &problem);
        }
        if count > MAX_FIRINGS { Leftover::default() } else { caller.leftover }
    }

    /// Ends the sequences of an actor's detached components, or all of its sequences. The caller resumes those that
    /// waited for them.
    pub(in crate::world) fn end_sequences(&mut self, actor: ActorId, all: bool) -> Released {
        let (mut released, mut ended) = (Released::new(), Vec::new());
        for waiter in self.sequences.list(List::Owned(actor)) {
            if all || self.store.place(self.sequences.table[&waiter.id].target).is_none() {
                ended.extend(self.remove_sequence(waiter.id, Leftover::default(), &mut released));
            }
        }
        released
    }

    pub(in crate::world) fn end_detached_sequences(&mut self, actor: ActorId) {
        if self.sequences.is_in_use() {
            let released = self.end_sequences(actor, false);
            self.resume_released(released);
        }
    }
}
