//! Proof that the programs reached what they are meant to, since two empty traces agree too.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};

use actor_core::{EndReason, ErrorKind};

use crate::generator::{VERBS, Verb};
use crate::trace::{Event, Line};
use crate::vocabulary::{Hook, Kind, Outcome};

/// The hooks from which every operation has to be called, and which every type has to run.
const COMMON_HOOKS: [Hook; 11] = [
    Hook::Created,
    Hook::Initialized,
    Hook::BeginPlay,
    Hook::Enabled,
    Hook::Disabled,
    Hook::Tick(0),
    Hook::FixedTick(0),
    Hook::Ping(0),
    Hook::Alarm(0),
    Hook::EndPlay(EndReason::Destroyed),
    Hook::Destroyed,
];

const RARE_HOOKS: [Hook; 6] = [
    Hook::LevelChanged,
    Hook::ParentChanged { old: None, new: None },
    Hook::Ended(0, EndReason::Destroyed),
    Hook::Possessed(0),
    Hook::Unpossessed(0),
    Hook::PawnDied { pawn: 0, controller: 0 },
];

#[derive(Default)]
pub struct Coverage {
    pub operations: u64,
    /// With no hook for a call between steps.
    calls: HashSet<(Verb, Option<Discriminant<Hook>>)>,
    callers: Vec<(Kind, Discriminant<Hook>)>,
    worldless_ticks: Vec<(Kind, Discriminant<Hook>)>,
    errors: HashSet<ErrorKind>,
    reasons: HashSet<EndReason>,
}

fn note<T: PartialEq>(seen: &mut Vec<T>, item: T) {
    if !seen.contains(&item) {
        seen.push(item);
    }
}

impl Coverage {
    pub fn count(&mut self, lines: &[Line]) {
        for line in lines {
            match &line.event {
                Event::Call { verb, from, .. } => {
                    self.operations += 1;
                    self.calls.insert((*verb, from.map(|(_, hook)| discriminant(&hook))));
                    if let Some((kind, hook)) = from {
                        note(&mut self.callers, (*kind, discriminant(hook)));
                    }
                }
                Event::Hook { hook: Hook::EndPlay(reason), .. } => _ = self.reasons.insert(*reason),
                Event::Hook { kind, hook, .. } if hook.is_tick() && !kind.ticks_with_world() => {
                    note(&mut self.worldless_ticks, (*kind, discriminant(hook)));
                }
                Event::Return(Outcome::Refused(kind)) => _ = self.errors.insert(*kind),
                Event::Faults(kinds) => self.errors.extend(kinds),
                _ => {}
            }
        }
    }

    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for (verb, _) in VERBS {
            for from in COMMON_HOOKS.map(Some).into_iter().chain([None]) {
                if !self.calls.contains(&(verb, from.as_ref().map(discriminant))) {
                    gaps.push(format!("{verb:?} from {from:?}"));
                }
            }
        }
        for kind in Kind::SPAWNABLE.into_iter().chain(Kind::COMPONENTS).chain([Kind::Referee]) {
            for hook in COMMON_HOOKS.into_iter().filter(|hook| kind != Kind::Mute || hook.is_tick())
            {
                let can_call = !hook.is_tick() || kind.ticks_with_world();
                let seen = if can_call { &self.callers } else { &self.worldless_ticks };
                if !seen.contains(&(kind, discriminant(&hook))) {
                    gaps.push(format!("{hook:?} of {kind:?}"));
                }
            }
        }
        for hook in RARE_HOOKS {
            if !self.callers.iter().any(|(_, caller)| *caller == discriminant(&hook)) {
                gaps.push(format!("a call from {hook:?}"));
            }
        }
        let errors = {
            use ErrorKind::{Cycle, Hook, InvalidArgument, Stale, Unfinished, Wiring};
            [Cycle, Hook, InvalidArgument, Stale, Unfinished, Wiring]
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
