//! `Attributes`: an actor's named stats, and the arithmetic of the modifiers on them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fixed::Fixed;
use super::inline_vec::InlineVec;
use super::name_map::NameMap;
use crate::{FloatFree, component};

/// A change to a named attribute. In a file it is `Add("hp", -5)`, and so on.
#[derive(Clone, Debug, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Modifier {
    /// Adds to it.
    Add(String, Fixed),
    /// Multiplies it.
    Multiply(String, Fixed),
    /// Overrides its base.
    Set(String, Fixed),
}

impl Modifier {
    /// An [`Add`](Self::Add).
    pub fn add(attribute: &str, amount: impl Into<Fixed>) -> Self {
        Self::Add(attribute.to_owned(), amount.into())
    }

    /// A [`Multiply`](Self::Multiply).
    pub fn multiply(attribute: &str, factor: impl Into<Fixed>) -> Self {
        Self::Multiply(attribute.to_owned(), factor.into())
    }

    /// A [`Set`](Self::Set).
    pub fn set(attribute: &str, value: impl Into<Fixed>) -> Self {
        Self::Set(attribute.to_owned(), value.into())
    }

    /// The attribute that it changes.
    pub fn attribute(&self) -> &str {
        let (Self::Add(name, _) | Self::Multiply(name, _) | Self::Set(name, _)) = self;
        name
    }

    pub(super) fn change(&self) -> Change {
        match *self {
            Self::Add(_, amount) => Change::Add(amount),
            Self::Multiply(_, factor) => Change::Multiply(factor),
            Self::Set(_, value) => Change::Set(value),
        }
    }
}

/// A [`Modifier`] without its attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
pub(super) enum Change {
    Add(Fixed),
    Multiply(Fixed),
    Set(Fixed),
}

/// Computes `(base + adds) * multipliers`, where the last `Set` replaces `base`. Each change comes with its stack
/// count, and an add or a multiplier applies once for each stack.
pub(super) fn apply_changes(
    base: Fixed,
    changes: impl Iterator<Item = (Change, u16)> + Clone,
) -> Fixed {
    let mut start = base;
    let mut added = Fixed::ZERO;
    for (change, stacks) in changes.clone() {
        match change {
            Change::Set(value) => start = value,
            Change::Add(amount) => added += amount * i32::from(stacks),
            Change::Multiply(_) => {}
        }
    }
    let mut value = start + added;
    for (change, stacks) in changes {
        if let Change::Multiply(factor) = change {
            for _ in 0..stacks {
                value *= factor;
            }
        }
    }
    value
}

/// An actor's named numbers, such as health and speed, which [`Effects`](super::Effects) modify. Any name will
/// do, and one that has not been given is 0.
///
/// A value is worked out from its base each time that it is read, so taking a modifier away restores it exactly.
/// In a file, `(base: (hp: 80))` changes one attribute of an archetype's, and `(base: {"hp": 80})` replaces all.
#[component(float_free, unique)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Attributes {
    base: NameMap<Fixed, 4>,
    /// The modifiers of the active effects, in the order applied. `Effects` rewrites this list whenever they change.
    modifiers: InlineVec<Applied, 1>,
}

/// An active modifier: the attribute's name (shared with the key in `base`), the change, and the stack count.
#[derive(Clone, Debug, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
struct Applied(Arc<str>, Change, u16);

impl Attributes {
    /// A component with no attributes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives an attribute its base.
    pub fn with(mut self, attribute: &str, base: impl Into<Fixed>) -> Self {
        self.set_base(attribute, base);
        self
    }

    /// The current value: the last override or else the base, plus the adds, times the multipliers. Adds and
    /// multipliers count once for each stack.
    pub fn get(&self, attribute: &str) -> Fixed {
        let own = self.modifiers.iter().filter(|applied| *applied.0 == *attribute);
        apply_changes(self.base(attribute), own.map(|&Applied(_, change, stacks)| (change, stacks)))
    }

    /// The value without any modifier.
    pub fn base(&self, attribute: &str) -> Fixed {
        self.base.get(attribute).copied().unwrap_or_default()
    }

    /// Changes the base. Unlike an [instant](super::Effect::instant) effect, this sends no message.
    pub fn set_base(&mut self, attribute: &str, base: impl Into<Fixed>) {
        if let Some(held) = self.base.get_mut(attribute) {
            *held = base.into();
        } else {
            self.base.insert(attribute.into(), base.into());
        }
    }

    /// Replaces all the active modifiers. Each comes with its stack count.
    pub(super) fn set_modifiers<'m>(
        &mut self,
        modifiers: impl Iterator<Item = (&'m Modifier, u16)>,
    ) {
        let applied = |(modifier, stacks): (&Modifier, _)| {
            Applied(self.base.shared_key(modifier.attribute()), modifier.change(), stacks)
        };
        self.modifiers = modifiers.map(applied).collect();
    }

    /// Each attribute that has a base, with its value, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Fixed)> {
        self.base.iter().map(|(name, _)| (name, self.get(name)))
    }
}
