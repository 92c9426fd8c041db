//! The record of one program, and where two records part.

use std::fmt::Write;

use actor_core::ErrorKind;

use crate::generator::Verb;
use crate::vocabulary::{Hook, Kind, Millis, Name, ObjectView, Operation, Outcome, WorldView};

const LINES_BEFORE: usize = 60;
const LINES_AFTER: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// How many operations are under way.
    pub depth: usize,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Hook { object: Name, kind: Kind, actor: (Name, Kind), hook: Hook },
    Call { verb: Verb, operation: Operation, from: Option<(Kind, Hook)> },
    Return(Outcome),
    Step(Millis),
    Faults(Vec<ErrorKind>),
    Object(Name, Option<ObjectView>),
    World(WorldView),
    ShutDown,
}

/// No order is promised among the actors of a `parallel` batch, so each unbroken stretch of their
/// ticks is sorted. The sort is stable, which keeps the order within an actor under test.
pub fn sort_parallel_ticks(lines: &mut [Line]) {
    let batched_actor = |line: &Line| match line.event {
        Event::Hook { kind, actor: (actor, Kind::Bee), hook, .. }
            if hook.is_tick() && !kind.ticks_with_world() =>
        {
            Some(actor)
        }
        _ => None,
    };
    lines
        .chunk_by_mut(|a, b| batched_actor(a).is_some() && batched_actor(b).is_some())
        .for_each(|stretch| stretch.sort_by_key(batched_actor));
}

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
        Event::Return(outcome) => format!("< {outcome:?}"),
        event => format!("{event:?}"),
    }
}
