//! Running a sequence's body from one wait to the next, and resuming those that wait for its end.

use std::any::Any;

use super::table::{ActiveSequence, Leftover, List, Sequence, State, Timed, Waiter};
use crate::error::{Error, ErrorKind};
use crate::id::SequenceId;
use crate::object::sequence::{Run, SequenceInfo, Wait};
use crate::object::type_info::Outcome;
use crate::time::Span;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::storage::place::Place;
use crate::world::timers::MAX_FIRINGS;

/// The sequences that waited for one that has ended. Each is also postponed to the next frame, so it still goes on if it
/// cannot be resumed now.
pub(crate) type Released = Vec<(Waiter, Leftover)>;

/// The first run of a body, which has the arguments.
pub(super) type FirstRun<'a> = &'a mut dyn FnMut(&mut World, &mut Run<'_>) -> Outcome;

/// What a sequence is resumed with.
pub(super) enum Resume<'a> {
    Start(FirstRun<'a>),
    Message(&'a dyn Any),
    Plain,
}

/// Ends a sequence whose body panics.
struct Guard<'w> {
    world: &'w mut World,
    id: SequenceId,
    outer: Option<ActiveSequence>,
    has_returned: bool,
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.world.sequences.active = self.outer;
        if !self.has_returned {
            self.world.remove_sequence(self.id, Leftover::default(), &mut Released::new());
        }
    }
}

impl World {
    /// Runs a sequence to its next wait or its end, and then whatever its end resumes.
    pub(super) fn run_sequence(
        &mut self,
        id: SequenceId,
        place: Place,
        with: Resume<'_>,
        leftover: Leftover,
    ) {
        let mut released = Released::new();
        self.advance(id, place, with, leftover, &mut released);
        self.resume_released(released);
    }

    /// This is a queue and not a recursion, so that a chain of any length can end.
    pub(in crate::world) fn resume_released(&mut self, mut released: Released) {
        let last_before = self.sequences.last_id;
        let (mut next, mut newcomers) = (0, 0);
        while let Some(&(waiter, leftover)) = released.get(next) {
            next += 1;
            let Some(&Sequence { target, info, .. }) = self.sequences.get(waiter) else { continue };
            let Some(place) = self.store.place(target).filter(|&it| self.may_resume(it)) else {
                continue;
            };
            newcomers += u32::from(waiter.id.0 > last_before);
            if newcomers > MAX_FIRINGS {
                let problem = format!("was started and resumed {MAX_FIRINGS} times in one frame");
                self.report_runaway(place, info, &problem);
                return;
            }
            self.advance(waiter.id, place, Resume::Plain, leftover, &mut released);
        }
    }

    /// Whether a wait other than `wait_for!` may end now.
    pub(super) fn may_resume(&self, place: Place) -> bool {
        self.receives_messages(place) && self.pause_allows_tick(place)
    }

    fn advance(
        &mut self,
        id: SequenceId,
        place: Place,
        with: Resume<'_>,
        leftover: Leftover,
        released: &mut Released,
    ) {
        let info = self.sequences.table[&id].info;
        self.nested(Call::new("run", info.name), |world| {
            world.sequences.set_state(id, State::Running);
            let Some(Sequence { point, locals, .. }) = world.sequences.table.get_mut(&id) else {
                return;
            };
            let (first, message): (_, &dyn Any) = match with {
                Resume::Start(first) => (Some(first), &()),
                Resume::Message(message) => (None, message),
                Resume::Plain => (None, &()),
            };
            let mut run = Run::new(*point, std::mem::take(locals), message);
            let active = ActiveSequence { id, depth: world.call_stack.depth(), leftover };
            let outer = world.sequences.active.replace(active);
            let mut guard = Guard { world, id, outer, has_returned: false };
            let outcome = guard.world.run_body(id, info, place, first, &mut run);
            guard.has_returned = true;
            drop(guard);

            let place = world.store.current_row(place.row).part(place.part);
            if let Err(cause) = outcome {
                world.errors.push(world.hook_error(place, info.name, cause));
            }
            if !world.suspend(id, &mut run, leftover, released) {
                world.remove_sequence(id, leftover, released);
            }
        });
    }

    /// Calls the body until it ends, or reaches a wait that does not end at once.
    fn run_body(
        &mut self,
        id: SequenceId,
        info: &SequenceInfo,
        place: Place,
        mut first: Option<FirstRun<'_>>,
        run: &mut Run<'_>,
    ) -> Outcome {
        let mut passed = 0;
        loop {
            self.call_stack.set_running(place);
            run.wait = None;
            match first.take() {
                Some(first) => first(self, run)?,
                None => (info.resume)(Some((self, place)), run)?,
            }
            match run.wait {
                Some(Wait::Jump) => continue,
                Some(Wait::Until) => {}
                Some(Wait::End(other)) if !self.is_sequence_running(other) => {}
                _ => return Ok(()),
            }
            // One that has been stopped, or whose actor has been destroyed, passes no wait.
            if !self.is_sequence_running(id) {
                run.wait = None;
                return Ok(());
            }
            passed += 1;
            if passed > MAX_FIRINGS {
                let place = self.store.current_row(place.row).part(place.part);
                let problem = format!("passed {MAX_FIRINGS} waits without waiting");
                self.report_runaway(place, info, &problem);
                run.wait = Some(Wait::Seconds(0.0));
                return Ok(());
            }
        }
    }

    /// Puts a sequence to wait. Returns false if it is over instead.
    fn suspend(
        &mut self,
        id: SequenceId,
        run: &mut Run<'_>,
        leftover: Leftover,
        released: &mut Released,
    ) -> bool {
        let Some(wait) = run.wait else { return false };
        let Some(sequence) = self.sequences.table.get_mut(&id) else {
            // It was stopped while it ran.
            if let Wait::End(child) = wait {
                self.stop_descendants(id, child, released);
            }
            return false;
        };
        let Some(place) = self.store.place(sequence.target) else { return false };
        sequence.point = run.point;
        std::mem::swap(&mut sequence.locals, &mut run.locals);
        let info = sequence.info;
        let state = match wait {
            Wait::Seconds(seconds) => return self.sleep(id, info, place, seconds, leftover),
            Wait::End(other) => State::End(other),
            Wait::Message => State::Message,
            Wait::Until | Wait::Retry | Wait::Jump => State::Until,
        };
        self.sequences.set_state(id, state);
        true
    }

    /// Begins a timed wait. Returns false if the duration is refused.
    fn sleep(
        &mut self,
        id: SequenceId,
        info: &SequenceInfo,
        place: Place,
        seconds: f32,
        leftover: Leftover,
    ) -> bool {
        let Some(span) = Span::from_seconds(seconds) else {
            let (name, object) = (info.name, self.store.describe(place));
            let message = format!(
                "`{name}` of {object} was ended at a wait of {seconds} s: a duration must be finite and not negative"
            );
            let error = Error::new(ErrorKind::InvalidArgument, message);
            self.errors.push(error.with_actor(self.store.id(place.row)));
            return false;
        };
        let order = self.timers.take_id();
        let now = self.due_now(place, order);
        if span == Span::ZERO {
            self.sequences.postpone(id, now);
            return true;
        }
        let mut timed = Timed { due: now.due + span, carries: true, ..now };
        if leftover.time >= span && leftover.firings >= MAX_FIRINGS {
            let problem = format!("was resumed {MAX_FIRINGS} times in one frame");
            self.report_runaway(place, info, &problem);
        } else if self.may_resume(place) {
            timed.due -= leftover.time;
            timed.firings = if leftover.time >= span { leftover.firings } else { 0 };
        }
        self.sequences.set_state(id, State::Timed(timed));
        true
    }

    #[cold]
    pub(super) fn report_runaway(&mut self, place: Place, info: &SequenceInfo, problem: &str) {
        let (name, object) = (info.name, self.store.describe(place));
        let message = format!("`{name}` of {object} {problem}, and goes on in a later frame");
        let error = Error::new(ErrorKind::Runaway, message);
        self.errors.push(error.with_actor(self.store.id(place.row)));
    }

    /// Takes a sequence out of the world, and releases those that wait for it. This runs no code of the game's: the
    /// caller drops the locals.
    pub(super) fn remove_sequence(
        &mut self,
        id: SequenceId,
        leftover: Leftover,
        released: &mut Released,
    ) -> Option<Sequence> {
        let sequence = self.sequences.remove(id)?;
        self.release_waiters(id, leftover, released);
        Some(sequence)
    }

    pub(super) fn release_waiters(
        &mut self,
        id: SequenceId,
        leftover: Leftover,
        released: &mut Released,
    ) {
        for waiter in self.sequences.take(List::End(id)) {
            let place = self.sequences.get(waiter).and_then(|it| self.store.place(it.target));
            if let Some(place) = place {
                let order = self.timers.take_id();
                let postponed = self.sequences.postpone(waiter.id, self.due_now(place, order));
                released.extend(postponed.map(|waiter| (waiter, leftover)));
            }
        }
    }

    /// Stops `child` if `parent` started it, and so on with the one that `child` waits for.
    pub(super) fn stop_descendants(
        &mut self,
        mut parent: SequenceId,
        mut child: SequenceId,
        released: &mut Released,
    ) {
        let mut stopped = Vec::new();
        while self.sequences.table.get(&child).is_some_and(|it| it.parent == parent) {
            stopped.extend(self.remove_sequence(child, Leftover::default(), released));
            let Some(&Sequence { state: State::End(next), .. }) = stopped.last() else { break };
            (parent, child) = (child, next);
        }
        // The innermost is dropped first, as on a call stack.
        stopped.reverse();
    }
}
