//! An actor's timers, for the inspector.

use super::table::{TimerState, Timers};
use crate::error::short_name;
use crate::id::ActorId;
use crate::time::Span;
use crate::world::inspect::InfoLine;

impl Timers {
    pub fn facts_about(&self, actor: ActorId, now: Span) -> Vec<InfoLine> {
        let pending = self
            .table
            .iter()
            .filter(|it| it.target.actor == actor && it.state != TimerState::Finished);
        let facts = pending.map(|timer| {
            let left = (self.due(timer).seconds() - now.seconds()).max(0.0);
            let period =
                timer.period.map(|it| format!(", every {:.2} s", it.seconds())).unwrap_or_default();
            let message = short_name(self.payloads.get(timer.payload).name);
            InfoLine {
                text: format!("{message} in {left:.2} s{period}, to"),
                links: vec![timer.target],
            }
        });
        facts.collect()
    }
}
