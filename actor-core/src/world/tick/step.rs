//! The order of a frame, and recovery from a panic in a hook.

use super::pass::TickPass;
use crate::error::{Error, ErrorKind};
use crate::time::Span;
use crate::world::World;
use crate::world::tick::phase::{FramePhase, TickGroup, TickPhase};

/// Whether a frame is running. A panic leaves this at `InFrame`, which is how `recover_from_panic` detects it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    BetweenFrames,
    InFrame,
    /// No frame is running, but a panic has left work that the next step must finish first.
    Interrupted,
}

impl Progress {
    pub fn is_in_frame(self) -> bool {
        self == Self::InFrame
    }
}

impl World {
    /// Implements `Game::step`: runs one frame, publishes its events and returns its errors.
    pub(crate) fn run_step(
        &mut self,
        dt: f32,
        on_phase_end: &mut dyn FnMut(FramePhase),
    ) -> Result<(), Error> {
        let span = Span::from_seconds(dt).filter(|&span| self.clock.can_advance_by(span));
        let Some(span) = span else {
            let rule = "it must be finite, not negative, and keep the clock within 158 years";
            let message = format!("cannot step by {dt} s: {rule}");
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        };
        self.finish_interrupted_work();
        self.apply_requested_state();
        self.progress = Progress::InFrame;
        if !self.has_quit() {
            let last_order = self.store.last_order();
            self.run_frame(dt, span, on_phase_end);
            self.warn_of_typos();
            self.warn_of_missing_colliders(last_order);
        }
        self.end_input_frame();
        self.events.publish();
        self.progress = Progress::BetweenFrames;
        self.take_errors()
    }

    fn run_frame(&mut self, dt: f32, span: Span, on_phase_end: &mut dyn FnMut(FramePhase)) {
        self.begin_capture();
        self.plan_frame();
        self.sequences.begin_frame(self.pause.active(), span);
        let is_running = self.pause.is_running();
        let mut fixed_steps = 0;
        if is_running {
            fixed_steps = self.clock.advance(span, dt);
            self.input.save_edges_for_fixed_step();
        }
        let mut pass = TickPass::for_frame(dt, span, &mut self.schedule.scratch);
        for phase in [
            FramePhase::Controllers,
            FramePhase::FixedSteps,
            FramePhase::Group(TickGroup::PrePhysics),
            FramePhase::Group(TickGroup::DuringPhysics),
            FramePhase::Timers,
            FramePhase::Collision,
            FramePhase::Group(TickGroup::PostPhysics),
            FramePhase::Group(TickGroup::PostUpdateWork),
            FramePhase::GameMode,
            FramePhase::Flush,
        ] {
            match phase {
                FramePhase::Controllers => self.tick_phase(&mut pass, TickPhase::Controllers),
                FramePhase::FixedSteps => {
                    for _ in 0..fixed_steps {
                        self.run_fixed_step();
                    }
                }
                FramePhase::Group(group) => self.tick_phase(&mut pass, TickPhase::Group(group)),
                FramePhase::Timers => {
                    if is_running {
                        self.fire_timers();
                    } else {
                        while self.resume_due_sequence() {}
                    }
                    self.poll_sequences();
                }
                FramePhase::Collision if !is_running => {}
                FramePhase::Collision => self.run_collision_pass(),
                FramePhase::GameMode => self.tick_phase(&mut pass, TickPhase::GameMode),
                FramePhase::Flush => self.finish_frame(dt),
            }
            on_phase_end(phase);
        }
        pass.finish(&mut self.schedule.scratch);
    }

    /// Applies the changes that had to wait for the end of the frame, and then moves the camera.
    fn finish_frame(&mut self, dt: f32) {
        self.report_transform_changes();
        self.flush();
        self.change_level();
        self.refresh_finds();
        self.compact();

        let goal = self.camera.target.and_then(|target| self.world_transform(target));
        self.camera.follow(goal.map(|goal| goal.position), dt);
    }

    /// Runs the `fixed_tick`s of every phase once.
    fn run_fixed_step(&mut self) {
        let dt = self.clock.time().fixed_dt;
        let mut pass = TickPass::for_fixed_step(dt, &mut self.schedule.scratch);
        self.input.begin_fixed_step();
        for phase in TickPhase::ALL {
            self.tick_phase(&mut pass, phase);
        }
        self.input.end_fixed_step();
        pass.finish(&mut self.schedule.scratch);
    }

    /// Detects that a panic has unwound out of a hook, and resets the state that the unwinding skipped. This runs no
    /// hook: it leaves the rest to `finish_interrupted_work`. It must not be called while a hook is running.
    pub(crate) fn recover_from_panic(&mut self) {
        if self.progress.is_in_frame() {
            self.input.end_fixed_step();
            self.end_input_frame();
            self.schedule.scratch.tick_errors.clear();
        }
        self.outboxes.discard();
        let had_open_calls = self.call_stack.reset();
        if had_open_calls || self.progress.is_in_frame() {
            self.progress = Progress::Interrupted;
        }
    }

    /// Resumes any detach, level change, load or start that a panic cut short. Each of those records its progress before it
    /// runs a hook, so only the remaining hooks run. An interrupted flush is resumed by the next flush.
    fn finish_interrupted_work(&mut self) {
        self.recover_from_panic();
        if self.progress == Progress::Interrupted {
            self.resume_detaching();
            if self.levels.is_closing() {
                self.change_level();
            }
            #[cfg(feature = "serde")]
            self.finish_loading();
            self.refill_survivors();
            self.resume_starting();
            self.notify_survivors();

            self.progress = Progress::BetweenFrames;
        }
    }

    /// Ends every actor when the game is dropped. Actors that were already destroyed end first, with their own reason.
    pub(crate) fn shut_down(&mut self) {
        self.recover_from_panic();
        self.resume_detaching();
        self.flush();
        self.quit();
        self.change_level();
    }
}
