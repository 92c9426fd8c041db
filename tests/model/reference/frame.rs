//! One step of the model, in the order given under "A frame" in `docs/lifecycle.md`.

use actor_core::{EndReason, ErrorKind, TickGroup, WorldState};

use super::Model;
use super::schedule::{Pass, Phase, ScheduleEntry};
use crate::interface::{FIXED_STEP, Hook, Host, MAX_FIXED_STEPS, Millis, Name, Simulation};

impl Model {
    fn may_tick(&self, name: Name) -> bool {
        let object = &self[name];
        let actor = self.actor_of(name);
        let ignores_pause =
            object.ticks_when_paused || actor.ticks_when_paused || self.always_runs(name);
        self.gets_messages(name)
            && object.kind.has_ticks()
            && object.has_begun
            && !object.is_tick_off
            && !actor.is_tick_off
            && (self.state != WorldState::Paused || ignores_pause)
    }

    /// Whether the object's `tick` would run if this frame reached it now.
    fn is_due(&self, name: Name) -> bool {
        self.may_tick(name) && self[name].waited + self.dt >= self[name].interval
    }

    /// Counts this frame toward the object's interval, and runs its `tick` with all the time counted if that is enough.
    fn tick(&mut self, name: Name) {
        if self.is_due(name) {
            let dt = std::mem::take(&mut self[name].waited) + self.dt;
            self.run_hook(name, Hook::Tick(dt));
        } else if self.may_tick(name) {
            self[name].waited += self.dt;
        }
    }

    fn fixed_tick(&mut self, name: Name) {
        if self.may_tick(name) {
            self.run_hook(name, Hook::FixedTick(FIXED_STEP));
        }
    }

    fn run_entries(
        &mut self,
        pass: &mut Pass<'_>,
        entries: &[ScheduleEntry],
        mut run: fn(&mut Self, Name),
    ) {
        for entries in entries.chunk_by(|a, b| (a.phase, a.batch) == (b.phase, b.batch)) {
            let mut run_all = |model: &mut Self| {
                for entry in entries {
                    pass.run_entry(model, entry, &mut run);
                }
            };
            if entries[0].batch.is_some() { self.hold_outboxes(run_all) } else { run_all(self) }
        }
    }

    fn run_frame(&mut self, dt: Millis) {
        self.dt = dt;
        let schedule = self.build_tick_schedule();
        let start_of = |phase| schedule.entries.partition_point(|entry| entry.phase < phase);
        let groups = start_of(Phase::Group(TickGroup::PrePhysics));
        let after_physics = start_of(Phase::Group(TickGroup::PostPhysics));
        let is_running = self.state == WorldState::Running;
        let mut fixed_steps = 0;
        if is_running {
            self.now += dt;
            self.fixed_step_accumulator += dt;
            fixed_steps = (self.fixed_step_accumulator / FIXED_STEP).min(MAX_FIXED_STEPS);
            self.fixed_step_accumulator %= FIXED_STEP;
        }

        let pass = &mut Pass::new(&schedule, Self::is_due);
        self.run_entries(pass, &schedule.entries[..groups], Self::tick);
        for _ in 0..fixed_steps {
            let fixed_pass = &mut Pass::new(&schedule, Self::may_tick);
            self.run_entries(fixed_pass, &schedule.entries, Self::fixed_tick);
        }
        self.run_entries(pass, &schedule.entries[groups..after_physics], Self::tick);
        if is_running {
            self.fire_timers();
        }
        self.run_entries(pass, &schedule.entries[after_physics..], Self::tick);

        self.flush();
        if let Some(level) = self.next_level.take() {
            self.close_level(EndReason::LevelClosed);
            self.open_level(&level);
        }
        self.refresh_finds();
    }
}

impl Simulation for Model {
    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind> {
        self.apply_requested_state();
        self.is_in_frame = true;
        self.run_frame(dt);
        self.is_in_frame = false;
        std::mem::take(&mut self.errors)
    }

    fn shut_down(mut self) {
        self.flush();
        self.close_level(EndReason::Quit);
    }
}
