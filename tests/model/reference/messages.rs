//! Sending and broadcasting messages, and asking questions.

use super::Model;
use super::schedule::Pass;
use crate::interface::{Hook, Name, answer};
use crate::situations::Situation;

impl Model {
    /// The objects that a call on `target` concerns: a component alone, or an actor and then its components.
    pub(super) fn addressees(&self, target: Name) -> Vec<Name> {
        if !self.exists(target) {
            Vec::new()
        } else if self[target].kind.is_component() {
            vec![target]
        } else {
            self.members(target)
        }
    }

    pub(super) fn send(&mut self, target: Name, message: Hook) {
        self.deliver(self.addressees(target), message);
    }

    pub(super) fn ask(&mut self, target: Name, mut question: usize) -> usize {
        let mut answerers = self.addressees(target);
        answerers.retain(|&it| self[it].kind.answers());
        let able = Vec::from_iter(answerers.iter().copied().filter(|&it| self.gets_messages(it)));
        Situation::SeveralAnswer.note_if(able.len() > 1);
        Situation::SwitchSkipsAnswer.note_if(!able.is_empty() && able != answerers);
        for object in answerers {
            if self.gets_messages(object) {
                self.run_hook(object, Hook::Answer(question));
                question = answer(question, object);
            } else {
                Situation::AnswerStopsLaterAnswer.note_if(able.contains(&object));
            }
        }
        question
    }

    /// Delivers in tick order. The list of receivers is fixed before the first handler runs.
    pub(super) fn broadcast(&mut self, message: Hook) {
        let schedule = self.build_schedule();
        let mut pass = Pass::new(&schedule, Self::gets_messages);
        let mut receivers = Vec::new();
        for entry in &schedule.entries {
            pass.run_entry(self, entry, &mut |_, name| receivers.push(name));
        }
        self.deliver(receivers, message);
    }

    pub(super) fn deliver(&mut self, receivers: Vec<Name>, message: Hook) {
        for receiver in receivers {
            if self.gets_messages(receiver) {
                self.run_hook(receiver, message);
            }
        }
    }
}
