//! `Effect`: the data that describes a buff, a debuff or a hit. The component that runs effects is in `effects.rs`.

use serde::{Deserialize, Serialize};

use super::attributes::Modifier;
use super::fixed::Fixed;
use super::refusal::{Refusal, ensure};
use crate::FloatFree;

/// How long an [`Effect`] stays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Lifetime {
    /// Not at all: its modifiers change the attributes' bases, for good.
    #[default]
    Instant,
    /// This many seconds, and at least one step.
    Timed(Fixed),
    /// Until it is removed.
    Permanent,
}

/// What happens when an [`Effect`] is applied to an actor that already has one of the same name.
/// A limit of 0 counts as 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stacking {
    /// The existing effect's time starts again.
    #[default]
    Refresh,
    /// The existing effect's time starts again, and it gains a stack, up to this many.
    Stack(u16),
    /// The new effect runs beside the existing ones. With this many running, it replaces the oldest.
    Independent(u16),
}

/// A description of something that happens to an actor, for [`Effects::apply`](super::Effects::apply). In a file,
/// any field may be left out.
///
/// ```
/// # use actor_core::strategy::*;
/// let venom = Effect::timed("venom", 3)
///     .every(1, Modifier::add("hp", -4))
///     .modifier(Modifier::multiply("speed", Fixed::lit("0.8")))
///     .tag("poisoned")
///     .stacking(Stacking::Stack(5));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Effect {
    /// Effects of one name count as the same, for stacking and removal.
    pub name: String,
    /// How long it stays. The default is `Instant`, with which it can have no tags and no period.
    pub lifetime: Lifetime,
    /// How it combines with another effect of the same name.
    pub stacking: Stacking,
    /// The tags that it grants while it stays.
    pub tags: Vec<String>,
    /// What it does to attributes while it stays.
    pub modifiers: Vec<Modifier>,
    /// The seconds to its first pulse, and between pulses. A refresh does not delay the next.
    pub period: Option<Fixed>,
    /// What each pulse does to the attributes' bases, for good. It needs a period.
    pub pulse: Vec<Modifier>,
}

impl Effect {
    /// An effect that is over at once, such as a blow.
    pub fn instant(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// An effect that stays for this many seconds.
    pub fn timed(name: &str, seconds: impl Into<Fixed>) -> Self {
        Self { lifetime: Lifetime::Timed(seconds.into()), ..Self::instant(name) }
    }

    /// An effect that stays until it is removed.
    pub fn permanent(name: &str) -> Self {
        Self { lifetime: Lifetime::Permanent, ..Self::instant(name) }
    }

    /// Adds to its [`modifiers`](Self::modifiers).
    pub fn modifier(mut self, modifier: Modifier) -> Self {
        self.modifiers.push(modifier);
        self
    }

    /// Adds to its [`tags`](Self::tags).
    pub fn tag(mut self, tag: &str) -> Self {
        self.tags.push(tag.to_owned());
        self
    }

    /// Sets its [`period`](Self::period), and adds to its [`pulse`](Self::pulse).
    pub fn every(mut self, seconds: impl Into<Fixed>, modifier: Modifier) -> Self {
        self.period = Some(seconds.into());
        self.pulse.push(modifier);
        self
    }

    /// Sets how it stacks.
    pub fn stacking(self, stacking: Stacking) -> Self {
        Self { stacking, ..self }
    }

    /// Refuses an instant effect that has tags or a period, and a pulse that has no period. Neither could ever act, and
    /// the usual cause is a field left out of a file.
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let needs_time = self.period.is_some() || !self.tags.is_empty();
        let has_time = self.lifetime != Lifetime::Instant || !needs_time;
        let has_period = self.period.is_some() || self.pulse.is_empty();
        ensure(has_time && has_period, || Refusal::BadEffect(self.name.clone()))
    }
}
