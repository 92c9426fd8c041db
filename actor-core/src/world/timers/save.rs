//! Pending timers in a save.

use std::any::Any;
use std::sync::Arc;

use super::payloads::Payload;
use super::table::{Timer, TimerState, Timers};
use crate::id::IsKept;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::messages::Envelope;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::store::Store;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

/// A message that came from a save. It stays boxed, so that a column is compiled only for the types that a game gives
/// to timers.
#[derive(Clone)]
struct LoadedMessage {
    value: Arc<dyn Any + Send + Sync>,
    name: &'static str,
}

impl Payload for LoadedMessage {
    fn envelope(&self) -> Envelope<'_> {
        let value = &*self.value;
        Envelope { value, type_id: value.type_id(), name: self.name, blocked_by: RowFlags::DORMANT }
    }
}

impl Timers {
    /// Writes the timers whose target still exists.
    pub fn save(&self, store: &Store, is_kept: IsKept<'_>, out: &mut Encoder<'_>) -> FormatResult {
        let Self { table, payloads, last_id, index: _ } = self;
        let pending = table.iter().filter(|timer| {
            timer.state != TimerState::Finished
                && store.place(timer.target).is_some()
                && is_kept(timer.target.actor)
        });
        out.records("timers", pending, |out, timer| {
            let Timer {
                id,
                target,
                payload,
                period,
                // `Timers::due` gives the time that is up to date.
                due: _,
                // Firings are counted within one frame, and a save is made between frames.
                last_pass: _,
                firings: _,
                // The first pass after loading parks the timer again.
                state: _,
                next_parked: _,
            } = timer;
            out.field("id", id)?;
            out.field("target", target)?;
            out.field("due", &self.due(timer))?;
            out.field_unless_default("period", period)?;
            let Envelope { value, name, .. } = payloads.get(*payload);
            write_typed(Kind::Message, value, name, out)
        })?;
        out.field("timers_made", last_id)
    }

    pub fn load(world: Fields<'_>) -> Result<Self, FormatError> {
        const BAD_ID: &str =
            "timers must be numbered upward from 1, and no higher than `timers_made`";
        let mut timers = Self::default();
        for node in world.list("timers")? {
            let record = node.fields(&["id", "target", "due", "period", "type", "value"])?;
            let (registered, value) = RegisteredType::read(Kind::Message, record)?;
            let previous_id = record.read::<u64>("id")?.checked_sub(1);
            node.ensure(previous_id.is_some_and(|id| timers.skip_ids_to(id)), BAD_ID)?;
            let message = LoadedMessage { value: value.into(), name: registered.type_name() };
            let payload = timers.payloads.push(message);
            timers.add(
                record.read("target")?,
                payload,
                record.read("due")?,
                record.read_or_default("period")?,
            );
        }
        let last_id = world.require("timers_made")?;
        last_id.ensure(timers.skip_ids_to(last_id.read()?), BAD_ID)?;
        Ok(timers)
    }

    /// Makes the next timer's id the one after `last`. Returns false if that goes backward, or leaves too few ids.
    fn skip_ids_to(&mut self, last: u64) -> bool {
        let is_valid = (self.last_id..1 << 63).contains(&last);
        self.last_id = last;
        is_valid
    }
}
