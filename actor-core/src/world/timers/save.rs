//! Pending timers in a save.

use super::queue::{Timer, TimerPayload, Timers};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::storage::store::Store;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

impl Timers {
    /// Writes the timers whose target still exists.
    pub fn save(&self, store: &Store, out: &mut Encoder<'_>) -> FormatResult {
        // Loading rebuilds the two queues. `pass` and `garbage_threshold` are bookkeeping that can start from zero.
        let Self { timers, last_id, queue: _, postponed: _, pass: _, garbage_threshold: _ } = self;
        let pending = timers.iter().filter(|(_, timer)| store.place(timer.target).is_some());
        out.records("timers", pending, |out, (id, timer)| {
            // Firings are counted within one frame, and a save is made between frames.
            let Timer { target, payload, due, period, last_fired_pass: _, firings: _ } = timer;
            out.field("id", id)?;
            out.field("target", target)?;
            out.field("due", due)?;
            out.field_unless_default("period", period)?;
            write_typed(Kind::Message, &*payload.value, payload.name, out)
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
            timers.add(
                record.read("target")?,
                TimerPayload { value: value.into(), name: registered.type_name() },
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
