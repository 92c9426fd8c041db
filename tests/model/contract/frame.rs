//! The order of a frame.

use actor_core::{EndReason, ErrorKind, TickGroup, WorldState};

use super::Model;
use super::order::{Pass, Phase, Turn};
use crate::vocabulary::{FIXED_STEP, Hook, Host, MAX_FIXED_STEPS, Millis, Name, Simulation};

impl Model {
    fn may_tick(&self, name: Name) -> bool {
        let (object, actor) = (&self[name], self.actor_of(name));
        let ignores_pause =
            object.ticks_when_paused || actor.ticks_when_paused || self.always_runs(name);
        self.gets_messages(name)
            && object.has_begun
            && !object.is_tick_off
            && !actor.is_tick_off
            && (self.state != WorldState::Paused || ignores_pause)
    }

    fn tick(&mut self, pass: &mut Pass<'_>, turns: &[Turn], hook: Hook) {
        for turn in turns {
            pass.take(self, turn, &mut |model, name| {
                if model.may_tick(name) {
                    model.run_hook(name, hook);
                }
            });
        }
    }

    fn run_frame(&mut self, dt: Millis) {
        let plan = self.plan();
        let start_of = |phase| plan.turns.partition_point(|turn| turn.phase < phase);
        let groups = start_of(Phase::Group(TickGroup::PrePhysics));
        let after_physics = start_of(Phase::Group(TickGroup::PostPhysics));
        let is_running = self.state == WorldState::Running;
        let mut fixed_steps = 0;
        if is_running {
            self.now += dt;
            self.owed_to_fixed_steps += dt;
            fixed_steps = (self.owed_to_fixed_steps / FIXED_STEP).min(MAX_FIXED_STEPS);
            self.owed_to_fixed_steps %= FIXED_STEP;
        }

        let pass = &mut Pass::new(&plan, Self::may_tick);
        self.tick(pass, &plan.turns[..groups], Hook::Tick(dt));
        for _ in 0..fixed_steps {
            let fixed_pass = &mut Pass::new(&plan, Self::may_tick);
            self.tick(fixed_pass, &plan.turns, Hook::FixedTick(FIXED_STEP));
        }
        self.tick(pass, &plan.turns[groups..after_physics], Hook::Tick(dt));
        if is_running {
            self.fire_timers();
        }
        self.tick(pass, &plan.turns[after_physics..], Hook::Tick(dt));

        self.flush();
        if let Some(level) = self.next_level.take() {
            self.close_level(EndReason::LevelClosed);
            self.open_level(&level);
        }
    }
}

impl Simulation for Model {
    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn advance(&mut self, dt: Millis) -> Vec<ErrorKind> {
        self.enter_asked_state();
        self.is_in_frame = true;
        self.run_frame(dt);
        self.is_in_frame = false;
        std::mem::take(&mut self.faults)
    }

    fn shut_down(mut self) {
        self.flush();
        self.close_level(EndReason::Quit);
    }
}
