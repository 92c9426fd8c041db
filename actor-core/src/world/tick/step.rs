//! The order of a frame.

use super::pass::TickPass;
use crate::error::{Error, ErrorKind};
use crate::time::Span;
use crate::world::World;
use crate::world::tick::phase::Phase;
use crate::world::tick::phase::{FramePhase, TickGroup};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Progress {
    #[default]
    BetweenFrames,
    InFrame,
    /// Between frames, with work left over from a panic.
    Interrupted,
}

impl Progress {
    pub fn is_in_frame(self) -> bool {
        self == Self::InFrame
    }
}

impl World {
    pub(crate) fn run_step(
        &mut self,
        dt: f32,
        on_phase_end: &mut dyn FnMut(FramePhase),
    ) -> Result<(), Error> {
        let span = Span::from_seconds(dt).filter(|&span| self.clock.can_advance_by(span));
        let span = span.ok_or_else(|| {
            let rule = "it must be finite, not negative, and keep the clock within 158 years";
            Error::new(ErrorKind::InvalidArgument, format!("cannot step by {dt} s: {rule}"))
        })?;
        self.finish_interrupted_work();
        self.apply_requested_state();
        self.progress = Progress::InFrame;
        if !self.has_quit() {
            self.run_frame(dt, span, on_phase_end);
            self.warn_of_typos();
        }
        self.input.close_frame();
        self.events.publish();
        self.progress = Progress::BetweenFrames;
        self.take_errors()
    }

    fn run_frame(&mut self, dt: f32, span: Span, on_phase_end: &mut dyn FnMut(FramePhase)) {
        self.plan_frame();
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
                FramePhase::Controllers => self.tick_phase(&mut pass, Phase::Controllers),
                FramePhase::FixedSteps => (0..fixed_steps).for_each(|_| self.run_fixed_step()),
                FramePhase::Group(group) => self.tick_phase(&mut pass, Phase::Group(group)),
                FramePhase::Timers | FramePhase::Collision if !is_running => {}
                FramePhase::Timers => self.fire_timers(),
                FramePhase::Collision => self.run_collision_pass(),
                FramePhase::GameMode => self.tick_phase(&mut pass, Phase::GameMode),
                FramePhase::Flush => self.finish_frame(dt),
            }
            on_phase_end(phase);
        }
        pass.finish(&mut self.schedule.scratch);
    }

    fn finish_frame(&mut self, dt: f32) {
        self.report_transform_changes();
        self.flush();
        self.change_level();
        self.compact();

        let goal = self.camera.target.and_then(|target| self.world_transform(target));
        self.camera.follow(goal.map(|goal| goal.position), dt);
    }

    fn run_fixed_step(&mut self) {
        let mut pass =
            TickPass::for_fixed_step(self.clock.read().fixed_dt, &mut self.schedule.scratch);
        self.input.open_fixed_step();
        Phase::ALL.into_iter().for_each(|phase| self.tick_phase(&mut pass, phase));
        self.input.close_fixed_step();
        pass.finish(&mut self.schedule.scratch);
    }

    /// Notices a panic that has unwound out of a hook. It runs no hook, and none may be running.
    pub(crate) fn recover_from_panic(&mut self) {
        if self.progress.is_in_frame() {
            self.input.close_fixed_step();
            self.input.close_frame();
            self.schedule.scratch.tick_errors.clear();
        }
        if self.call_stack.reset() || self.progress.is_in_frame() {
            self.progress = Progress::Interrupted;
        }
    }

    fn finish_interrupted_work(&mut self) {
        self.recover_from_panic();
        if self.progress == Progress::Interrupted {
            self.resume_detaching();
            if self.levels.is_closing() {
                self.change_level();
            }
            self.refill_survivors();
            self.resume_starting();
            self.notify_survivors();
            self.progress = Progress::BetweenFrames;
        }
    }

    /// Ends everything, outside any frame.
    pub(crate) fn shut_down(&mut self) {
        self.recover_from_panic();
        self.resume_detaching();
        self.flush();
        self.quit();
        self.change_level();
    }
}
