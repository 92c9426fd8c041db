//! One-shot and repeating timers.

use super::Model;
use crate::interface::{Hook, Millis, Name};
use crate::situations::Situation;

#[derive(Clone, Copy)]
pub struct Timer {
    /// How many timers were made before this one.
    serial: usize,
    /// The program's number for the timer, if it has kept its id.
    number: Option<usize>,
    message: Hook,
    pub target: Name,
    due: Millis,
    /// This is `None` for a one-shot timer.
    period: Option<Millis>,
}

impl Model {
    pub(super) fn set_timer(
        &mut self,
        number: Option<usize>,
        message: Hook,
        target: Name,
        delay: Millis,
        repeats: bool,
    ) {
        let (serial, due) = (self.timers_made, self.now + delay);
        self.timers_made += 1;
        self.timers.push(Timer {
            serial,
            number,
            message,
            target,
            due,
            period: repeats.then_some(delay),
        });
    }

    /// Removes a timer, and returns whether it was pending.
    pub(super) fn cancel(&mut self, number: usize) -> bool {
        let index = self.timers.iter().position(|timer| timer.number == Some(number));
        index.map(|index| self.timers.remove(index)).is_some()
    }

    pub(super) fn cancel_timers(&mut self, target: Name) {
        Situation::CancelTimersFindsSome.note_if(self.timers.iter().any(|it| it.target == target));
        self.timers.retain(|timer| timer.target != target);
    }

    pub(super) fn time_left(&self, number: usize) -> Option<Millis> {
        let timer = self.timers.iter().find(|timer| timer.number == Some(number))?;
        Some(timer.due.saturating_sub(self.now))
    }

    /// Fires the due timers, earliest first and then in creation order. A timer that a handler creates waits for the
    /// next frame, and a period of zero fires once a frame.
    ///
    /// If the target cannot get messages, the timer stays due. A repeating timer then skips to its latest missed
    /// period, so that it later fires only once and keeps its phase.
    pub(super) fn fire_timers(&mut self) {
        let now = self.now;
        let mut eligible: Vec<usize> = self.timers.iter().map(|timer| timer.serial).collect();
        while let Some(timer) = (self.timers.iter().copied())
            .filter(|timer| timer.due <= now && eligible.contains(&timer.serial))
            .min_by_key(|timer| (timer.due, timer.serial))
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
                eligible.retain(|&serial| serial != timer.serial);
            }
            self.timers.retain(|other| other.serial != timer.serial);
            if let Some(due) = next_due {
                self.timers.push(Timer { due, ..timer });
            }
            if fires {
                self.send(timer.target, timer.message);
            }
        }
    }
}
