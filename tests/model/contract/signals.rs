//! Messages, timers and possession.

use actor_core::ErrorKind;

use super::Model;
use super::order::Pass;
use crate::vocabulary::{Hook, Kind, Millis, Name};

#[derive(Clone, Copy)]
pub struct Timer {
    pub number: usize,
    pub target: Name,
    pub due: Millis,
    pub period: Option<Millis>,
}

impl Model {
    pub(super) fn send(&mut self, target: Name, message: Hook) {
        if self.exists(target) {
            let is_component = self[target].kind.is_component();
            self.deliver(if is_component { vec![target] } else { self.members(target) }, message);
        }
    }

    pub(super) fn broadcast(&mut self, message: Hook) {
        let plan = self.plan();
        let mut pass = Pass::new(&plan, Self::gets_messages);
        let mut receivers = Vec::new();
        for turn in &plan.turns {
            pass.take(self, turn, &mut |_, name| receivers.push(name));
        }
        self.deliver(receivers, message);
    }

    fn deliver(&mut self, receivers: Vec<Name>, message: Hook) {
        for receiver in receivers {
            if self.gets_messages(receiver) {
                self.run_hook(receiver, message);
            }
        }
    }

    pub(super) fn cancel(&mut self, number: usize) -> bool {
        let index = self.timers.iter().position(|timer| timer.number == number);
        index.map(|index| self.timers.remove(index)).is_some()
    }

    pub(super) fn fire_timers(&mut self) {
        let now = self.now;
        let mut eligible: Vec<usize> = self.timers.iter().map(|timer| timer.number).collect();
        while let Some(timer) = (self.timers.iter().copied())
            .filter(|timer| timer.due <= now && eligible.contains(&timer.number))
            .min_by_key(|timer| (timer.due, timer.number))
        {
            let fires = self.gets_messages(timer.target);
            let next_due = match (timer.period, fires) {
                (None, true) => None,
                (None, false) => Some(timer.due),
                (Some(0), _) => Some(now),
                (Some(period), true) => Some(timer.due + period),
                (Some(period), false) => (timer.due..=now).step_by(period as usize).last(),
            };
            if !fires || timer.period == Some(0) {
                eligible.retain(|&number| number != timer.number);
            }
            self.cancel(timer.number);
            self.timers.extend(next_due.map(|due| Timer { due, ..timer }));
            if fires {
                self.send(timer.target, Hook::Alarm(timer.number));
            }
        }
    }

    pub(super) fn pawn_of(&self, controller: Name) -> Option<Name> {
        self.possessions.iter().find(|link| link.0 == controller).map(|link| link.1)
    }

    pub(super) fn controller_of(&self, pawn: Name) -> Option<Name> {
        self.possessions.iter().find(|link| link.1 == pawn).map(|link| link.0)
    }

    pub(super) fn possess(&mut self, controller: Name, pawn: Name) {
        let link = (controller, pawn);
        if !self.is_undestroyed(controller) || !self.is_undestroyed(pawn) {
            return;
        }
        if self[controller].kind != Kind::Pilot {
            return self.faults.push(ErrorKind::InvalidArgument);
        }
        if self.possessions.contains(&link) {
            return;
        }
        let (rival, old_pawn) = (self.controller_of(pawn), self.pawn_of(controller));
        self.possessions.retain(|other| other.0 != controller && other.1 != pawn);
        self.possessions.push(link);
        if let Some(rival) = rival {
            self.send(pawn, Hook::Unpossessed(rival));
        }
        if let Some(old_pawn) = old_pawn {
            self.send(old_pawn, Hook::Unpossessed(controller));
        }
        if self.possessions.contains(&link) {
            self.send(pawn, Hook::Possessed(controller));
        }
    }

    pub(super) fn unpossess(&mut self, controller: Name) {
        if let Some(pawn) = self.pawn_of(controller) {
            self.possessions.retain(|link| link.0 != controller);
            self.send(pawn, Hook::Unpossessed(controller));
        }
    }
}
