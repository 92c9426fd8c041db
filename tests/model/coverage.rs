//! Checks that the random programs exercised every operation, hook, error, end reason and situation. Without this
//! check, a generator that produced nothing of interest would pass, because two empty traces are equal too.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use actor_core::{EndReason, ErrorKind};

use crate::generator::{OPCODES, Opcode};
use crate::interface::{Hook, Kind, Operation, Outcome, Topic};
use crate::situations::{SITUATIONS, Situation};
use crate::trace::{Event, Line};

/// Every operation must be called from each of these hooks, and every type must run each of them that it has. Only the
/// variant matters; the arguments are placeholders.
const COMMON_HOOKS: [Hook; 12] = [
    Hook::Created,
    Hook::Initialized,
    Hook::BeginPlay,
    Hook::Enabled,
    Hook::Disabled,
    Hook::Tick(0),
    Hook::FixedTick(0),
    Hook::Ping(0),
    Hook::Alarm(0),
    Hook::Heard(Topic::News, 0),
    Hook::EndPlay(EndReason::Destroyed),
    Hook::Destroyed,
];

/// Each of these hooks must perform at least one operation.
const RARE_HOOKS: [Hook; 8] = [
    Hook::Answer(0),
    Hook::Poked(0),
    Hook::LevelChanged,
    Hook::ParentChanged { old: None, new: None },
    Hook::Ended(0, EndReason::Destroyed),
    Hook::Possessed(0),
    Hook::Unpossessed(0),
    Hook::PawnDied { pawn: 0, controller: 0 },
];

/// Each of these operations must be called from the hook that it runs itself.
const REENTRANT_CALLS: [(Opcode, Hook); 2] =
    [(Opcode::Ask, Hook::Answer(0)), (Opcode::Poke, Hook::Poked(0))];

/// An outbox must hold each of these operations. Only the variant matters.
const QUEUED: [Operation; 2] =
    [Operation::DestroyLater(0), Operation::Publish { source: 0, topic: Topic::News, ping: 0 }];

#[derive(Default)]
pub struct Coverage {
    pub operations: u64,
    /// Each opcode with the hook that it was called from. `None` stands for a call between steps.
    calls: HashSet<(Opcode, Option<Discriminant<Hook>>)>,
    /// The hooks that performed an operation, by object type.
    callers: Vec<(Kind, Discriminant<Hook>)>,
    /// The ticks and answers that ran and cannot perform operations, and so never appear in `callers`.
    worldless_hooks: Vec<(Kind, Discriminant<Hook>)>,
    errors: HashSet<ErrorKind>,
    reasons: HashSet<EndReason>,
    /// The kinds of operation that outboxes held.
    queued: HashSet<Discriminant<Operation>>,
    pub situations: HashSet<Situation>,
}

fn insert_unique<T: PartialEq>(seen: &mut Vec<T>, item: T) {
    if !seen.contains(&item) {
        seen.push(item);
    }
}

impl Coverage {
    pub fn record(&mut self, lines: &[Line]) {
        for line in lines {
            match &line.event {
                Event::Call { opcode, from, .. } => {
                    self.operations += 1;
                    self.calls.insert((*opcode, from.map(|(_, hook)| discriminant(&hook))));
                    if let Some((kind, hook)) = from {
                        insert_unique(&mut self.callers, (*kind, discriminant(hook)));
                    }
                }
                Event::Queued { operation, from: (kind, hook) } => {
                    self.queued.insert(discriminant(operation));
                    self.operations += 1;
                    insert_unique(&mut self.callers, (*kind, discriminant(hook)));
                }
                Event::Hook { hook: Hook::EndPlay(reason), .. } => {
                    self.reasons.insert(*reason);
                }
                Event::Hook { kind, hook, .. } if hook.is_worldless(*kind) => {
                    insert_unique(&mut self.worldless_hooks, (*kind, discriminant(hook)));
                }
                Event::Return(Outcome::Refused(kind)) => {
                    self.errors.insert(*kind);
                }
                Event::Errors(kinds) => self.errors.extend(kinds),
                _ => {}
            }
        }
    }

    /// Describes each required case that no recorded trace contained.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for (opcode, _) in OPCODES {
            for from in COMMON_HOOKS.map(Some).into_iter().chain([None]) {
                if !self.calls.contains(&(opcode, from.as_ref().map(discriminant))) {
                    gaps.push(format!("{opcode:?} from {from:?}"));
                }
            }
        }
        for kind in Kind::SPAWNABLE.into_iter().chain(Kind::COMPONENTS).chain([Kind::Referee]) {
            let has =
                |hook: &Hook| if hook.is_tick() { kind.has_ticks() } else { kind != Kind::Mute };
            for hook in COMMON_HOOKS.into_iter().filter(has) {
                let can_call = !hook.is_tick() || kind.ticks_act_outside();
                let seen = if can_call { &self.callers } else { &self.worldless_hooks };
                if !seen.contains(&(kind, discriminant(&hook))) {
                    gaps.push(format!("{hook:?} of {kind:?}"));
                }
            }
        }
        for kind in Kind::SPAWNABLE.into_iter().chain(Kind::COMPONENTS).filter(|it| it.answers()) {
            let seen = if kind.ticks_act_outside() { &self.callers } else { &self.worldless_hooks };
            if !seen.contains(&(kind, discriminant(&Hook::Answer(0)))) {
                gaps.push(format!("an answer of {kind:?}"));
            }
        }
        for (opcode, from) in REENTRANT_CALLS {
            if !self.calls.contains(&(opcode, Some(discriminant(&from)))) {
                gaps.push(format!("{opcode:?} from {from:?}"));
            }
        }
        let unseen = QUEUED.iter().filter(|&it| !self.queued.contains(&discriminant(it)));
        gaps.extend(unseen.map(|operation| format!("{operation:?} in an outbox")));
        let unseen = SITUATIONS.iter().filter(|it| !self.situations.contains(it));
        gaps.extend(unseen.map(|situation| format!("the situation {situation:?}")));
        for hook in RARE_HOOKS {
            if !self.callers.iter().any(|(_, caller)| *caller == discriminant(&hook)) {
                gaps.push(format!("a call from {hook:?}"));
            }
        }
        let errors = {
            use ErrorKind::{Cycle, Hook, InvalidArgument, NotFound, Stale, Unfinished, Wiring};
            [Cycle, Hook, InvalidArgument, NotFound, Stale, Unfinished, Wiring]
        };
        let unseen = errors.iter().filter(|kind| !self.errors.contains(kind));
        gaps.extend(unseen.map(|kind| format!("the error {kind:?}")));
        let reasons = {
            use EndReason::{Destroyed, LevelClosed, Quit, RemovedFromWorld};
            [Destroyed, LevelClosed, Quit, RemovedFromWorld]
        };
        let unseen = reasons.iter().filter(|reason| !self.reasons.contains(reason));
        gaps.extend(unseen.map(|reason| format!("the end reason {reason:?}")));
        gaps
    }
}
