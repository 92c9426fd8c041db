//! The trace of one program, and the report of where two traces first differ.

use std::fmt::Write;

use actor_core::ErrorKind;

use crate::generator::Opcode;
use crate::interface::{Hook, Kind, Millis, Name, ObjectView, Operation, Outcome, WorldView};

/// How many lines of context a report shows before the first difference.
const LINES_BEFORE: usize = 60;
const LINES_AFTER: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// How many operations were in progress when the event happened.
    pub depth: usize,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A hook ran on `object`, which is `actor` itself or one of its components.
    Hook {
        object: Name,
        kind: Kind,
        actor: (Name, Kind),
        hook: Hook,
    },
    /// An operation began. `from` is the hook that called it, or `None` between steps.
    Call {
        opcode: Opcode,
        operation: Operation,
        from: Option<(Kind, Hook)>,
    },
    /// A hook put an operation in its outbox.
    Queued {
        operation: Operation,
        from: (Kind, Hook),
    },
    /// The innermost operation returned.
    Return(Outcome),
    Step(Millis),
    /// A step ended and reported these errors.
    Errors(Vec<ErrorKind>),
    Object(Name, Option<ObjectView>),
    World(WorldView),
    Checksum(u64),
    ShutDown,
}

/// Returns a report of the first line that differs, with its context, or `None` if the traces are equal.
pub fn first_difference(model: &[Line], runtime: &[Line]) -> Option<String> {
    let at = (0..model.len().max(runtime.len())).find(|&at| model.get(at) != runtime.get(at))?;
    let mut report = String::new();
    for (heading, lines, shown) in [
        ("both", model, at.saturating_sub(LINES_BEFORE)..at),
        ("then the model", model, at..at + LINES_AFTER),
        ("but the runtime", runtime, at..at + LINES_AFTER),
    ] {
        writeln!(report, "--- {heading}").unwrap();
        for (number, line) in shown.filter_map(|number| Some((number, lines.get(number)?))) {
            writeln!(report, "{number:6} {}{}", "  ".repeat(line.depth), describe(line)).unwrap();
        }
    }
    Some(report)
}

fn describe(line: &Line) -> String {
    match &line.event {
        Event::Hook { object, kind, actor: (actor, _), hook } if kind.is_component() => {
            format!("{kind:?} {object} of {actor}: {hook:?}")
        }
        Event::Hook { object, kind, hook, .. } => format!("{kind:?} {object}: {hook:?}"),
        Event::Call { operation, .. } => format!("> {operation:?}"),
        Event::Queued { operation, .. } => format!("  outbox: {operation:?}"),
        Event::Return(outcome) => format!("< {outcome:?}"),
        event => format!("{event:?}"),
    }
}
