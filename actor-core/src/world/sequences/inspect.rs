//! An actor's sequences, for the inspector.

use super::table::{Sequence, Sequences, State, Timed};
use crate::id::ActorId;
use crate::time::Span;
use crate::world::inspect::InfoLine;

impl Sequences {
    pub fn facts_about(&self, actor: ActorId, now: Span) -> Vec<InfoLine> {
        let mut own = Vec::from_iter(self.table.iter().filter(|(_, it)| it.target.actor == actor));
        own.sort_by_key(|(id, _)| id.0);
        let facts = own.into_iter().map(|(_, &Sequence { target, info, point, state, .. })| {
            let wait = match state {
                State::Timed(Timed { clock, due, .. }) => {
                    format!("{:.2} s more", due.seconds() - self.time(clock, now).seconds())
                }
                State::Held(_) => "its object to be switched on".to_owned(),
                State::Until => "a condition".to_owned(),
                State::Message => {
                    info.waits[point].message.map_or("a message", |it| it.name).to_owned()
                }
                State::End(other) => {
                    self.table.get(&other).map_or("another", |it| it.info.name).to_owned()
                        + " to end"
                }
                State::Running => "nothing".to_owned(),
            };
            InfoLine {
                text: format!(
                    "{}, at wait {} of {}, waits for {wait}, on",
                    info.name,
                    point + 1,
                    info.waits.len()
                ),
                links: vec![target],
            }
        });
        facts.collect()
    }
}
