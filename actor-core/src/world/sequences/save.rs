//! Running sequences in a save.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::SequenceLost;
use super::run::Released;
use super::table::{Leftover, Sequence, Sequences, State, Timed};
use crate::collections::sort::sort_by_key;
use crate::error::short_name;
use crate::id::{IsKept, SequenceId, Target, TimerId};
use crate::object::sequence::locals::{Cell, LocalCodec, LocalInfo, Locals};
use crate::object::sequence::{Run, SequenceInfo};
use crate::ron::decode::decode;
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::keys::{RetryHints, covers};
use crate::ron::lenient::Leniency;
use crate::ron::print;
use crate::time::Span;
use crate::world::World;
use crate::world::storage::store::Store;

const FIELDS: &[&str] = &["id", "target", "name", "shape", "parent", "at", "wait", "locals"];

/// A `State` as it is between frames. The names are part of the save format.
#[derive(Serialize, Deserialize)]
enum SavedWait {
    Time { left: Span, order: TimerId },
    Held { order: TimerId },
    Until,
    Message,
    End(SequenceId),
}

/// Asks bodies for the names and codecs of their locals. It remembers the last answer, since sequences come in crowds.
#[derive(Default)]
struct Describer {
    info: Option<&'static SequenceInfo>,
    locals: Vec<Option<LocalInfo>>,
}

impl Describer {
    /// The locals that are kept at one wait, with their indices.
    fn kept_at(
        &mut self,
        info: &'static SequenceInfo,
        point: usize,
    ) -> impl Iterator<Item = (usize, LocalInfo)> {
        if !self.info.replace(info).is_some_and(|last| std::ptr::eq(last, info)) {
            let mut run = Run::new(point, Locals::default(), &());
            _ = (info.resume)(None, &mut run);
            self.locals = run.described;
        }
        info.waits[point]
            .keeps
            .iter()
            .filter_map(|&index| Some((index, (*self.locals.get(index)?)?)))
    }
}

impl Sequences {
    pub fn save(
        &self,
        store: &Store,
        now: Span,
        is_kept: IsKept<'_>,
        out: &mut Encoder<'_>,
    ) -> FormatResult {
        let Self { table, last_id, active: _, index: _ } = self;
        let mut all = Vec::from_iter(table);
        all.retain(|(_, sequence)| is_kept(sequence.target.actor));
        sort_by_key(&mut all, |(id, _)| id.0);
        let mut describer = Describer::default();
        out.records("sequences", all, |out, (id, sequence)| {
            let Sequence { target, info, parent, point, state, locals, version: _ } = sequence;
            let wait = match *state {
                // Between frames, a wait carries leftover time exactly if it has time left.
                State::Timed(Timed { clock, due, order, carries: _, firings: _ }) => {
                    SavedWait::Time { left: due - self.time(clock, now), order }
                }
                State::Held(order) => SavedWait::Held { order },
                State::Until => SavedWait::Until,
                State::Message => SavedWait::Message,
                State::End(other) => SavedWait::End(other),
                State::Running => return Err(FormatError::new("a sequence is running")),
            };
            out.field("id", id)?;
            out.field("target", target)?;
            out.field("name", info.name)?;
            out.field("shape", info.shape)?;
            out.field_unless_default("parent", parent)?;
            out.field("at", point)?;
            out.field("wait", &wait)?;
            out.records("locals", describer.kept_at(info, *point), |out, (index, local)| {
                let refusal = |reason: &dyn std::fmt::Display| {
                    let owner = store.place(*target).map_or("", |it| store.info(it).object.name);
                    let (name, type_name) = (info.name, short_name((local.type_name)()));
                    let what = match local.name {
                        "for" => "the rest of a `for` loop".to_owned(),
                        name => format!("`{name}`"),
                    };
                    FormatError::new(format_args!(
                        "the sequence `{owner}::{name}` keeps {what}, a `{type_name}`, which cannot be in a file or a checksum: {reason}"
                    ))
                };
                let Some((codec, value)) = local.codec.zip(locals.value(index)) else {
                    return Err(refusal(&"derive `Serialize` and `Deserialize` for it"));
                };
                out.field("name", local.name)?;
                (codec.encode)(value, out.key("value")).map_err(|error| refusal(&error))
            })
        })?;
        out.field_unless_default("sequences_started", last_id)
    }
}

impl World {
    /// Returns the messages for the sequences that no longer fit their code.
    pub(in crate::world) fn load_sequences(
        &mut self,
        world: Fields<'_>,
    ) -> Result<VecDeque<(Target, SequenceLost)>, FormatError> {
        const BAD_ID: &str =
            "sequences must be numbered upward from 1, and no higher than `sequences_started`";
        self.sequences.last_id = world.read_or_default("sequences_started")?;
        world.0.ensure(self.sequences.last_id < 1 << 63, "`sequences_started` is too high")?;
        let (mut lost, mut awaited) = (VecDeque::new(), Vec::new());
        let (mut describer, mut previous) = (Describer::default(), 0);
        for node in world.list("sequences")? {
            let record = node.fields(FIELDS)?;
            let (id, target): (SequenceId, Target) = (record.read("id")?, record.read("target")?);
            node.ensure(previous < id.0 && id.0 <= self.sequences.last_id, BAD_ID)?;
            previous = id.0;
            self.store.require_row(target.actor, node)?;
            // The game may no longer have that component.
            let Some(place) = self.store.place(target) else { continue };

            let (name, shape): (String, String) = (record.read("name")?, record.read("shape")?);
            let mut known = self.store.info(place).object.hooks.sequences.iter();
            let Some(&info) = known.find(|it| it.name == name && it.shape == shape) else {
                lost.push_back((target, SequenceLost { name }));
                continue;
            };
            let (point, wait): (usize, SavedWait) = (record.read("at")?, record.read("wait")?);
            let awaits_message = info.waits.get(point).map(|wait| wait.message.is_some());
            let fits = awaits_message == Some(matches!(wait, SavedWait::Message));
            node.ensure(fits, "the sequence has no such wait")?;
            let Some(locals) = read_locals(record, &mut describer.kept_at(info, point))? else {
                lost.push_back((target, SequenceLost { name }));
                continue;
            };
            let state = match wait {
                SavedWait::Time { left, order } => {
                    let now = self.due_now(place, order);
                    State::Timed(Timed { due: now.due + left, carries: left > Span::ZERO, ..now })
                }
                SavedWait::Held { order } if self.receives_messages(place) => {
                    State::Timed(self.due_now(place, order))
                }
                SavedWait::Held { order } => State::Held(order),
                SavedWait::Until => State::Until,
                SavedWait::Message => State::Message,
                SavedWait::End(other) => {
                    awaited.push(other);
                    State::End(other)
                }
            };
            let parent = record.read_or_default("parent")?;
            self.sequences
                .insert(id, Sequence { target, info, parent, point, state, version: 0, locals });
        }
        // Those that wait for a sequence that was dropped go on in the next frame.
        for id in awaited {
            if !self.sequences.table.contains_key(&id) {
                self.release_waiters(id, Leftover::default(), &mut Released::new());
            }
        }
        for (_, SequenceLost { name }) in lost.iter().filter(|_| Leniency::is_on()) {
            Leniency::note(format!("the sequence `{name}` has changed or gone, and is stopped"));
        }
        Ok(lost)
    }
}

/// Returns `None` if the names or the saved forms are not those of `kept`. Locals of one name are matched in order.
fn read_locals(
    sequence: Fields<'_>,
    kept: &mut dyn Iterator<Item = (usize, LocalInfo)>,
) -> Result<Option<Locals>, FormatError> {
    let mut saved = Vec::new();
    for node in sequence.list("locals")? {
        let record = node.fields(&["name", "value"])?;
        saved.push((record.read::<String>("name")?, record.require("value")?));
    }
    let mut locals = Locals::default();
    for (index, LocalInfo { name, codec, .. }) in kept {
        let Some((codec, at)) = codec.zip(saved.iter().position(|it| it.0 == name)) else {
            return Ok(None);
        };
        let Some(cell) = read_local(saved.remove(at).1, codec) else { return Ok(None) };
        locals.set(index, cell);
    }
    Ok(saved.is_empty().then_some(locals))
}

/// As for an actor, an unknown field is accepted only if the type still writes it, as with `#[serde(skip_deserializing)]`.
fn read_local(node: Node<'_>, codec: LocalCodec) -> Option<Box<dyn Cell>> {
    let hints = RetryHints::default();
    let read = || decode(node, None, None, &hints, codec.decode).ok();
    if let Some(cell) = read() {
        return Some(cell);
    }
    let cell = hints.saw_unknown_field.get().then(read)??;
    let value = cell.value()?;
    let written = print::write(0, |out| (codec.encode)(value, out)).ok()?;
    covers(written.root(), node, &[]).then_some(cell)
}
