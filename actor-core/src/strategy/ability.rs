//! `Ability`: the data that describes one ability. The component that runs abilities is in `abilities.rs`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::amounts::Amounts;
use super::effect::Effect;
use super::fixed::Fixed;
use super::refusal::Refusal;
use super::vector::FixedVec2;
use crate::{ActorId, FloatFree};

/// What kind of target an [`Ability`] takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Targeting {
    /// None.
    #[default]
    Nothing,
    /// An actor.
    Actor,
    /// A place.
    Point,
    /// None, and it is never activated: its tags and its effects on its user hold for as long as it is granted.
    Passive,
}

/// What an ability is used on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FloatFree, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Aim {
    /// Nothing but its user.
    #[default]
    Nothing,
    /// An actor.
    Actor(ActorId),
    /// A place.
    Point(FixedVec2),
}

/// A description of something that an actor can do, for its [`Abilities`](super::Abilities). Times are in seconds,
/// and a negative one counts as 0. In a file, any field may be left out.
///
/// It can apply effects by itself. For anything else, handle [`AbilityFinished`](super::AbilityFinished).
///
/// ```
/// # use actor_core::strategy::*;
/// let mend = Ability::new(Targeting::Actor)
///     .range(80)
///     .duration(2)
///     .cooldown(5)
///     .drains("mana", 10)
///     .target_needs("organic")
///     .on_target(Effect::instant("mended").modifier(Modifier::add("hp", 25)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[must_use]
pub struct Ability {
    /// What it is aimed at, or that it is passive.
    pub targeting: Targeting,
    /// From one activation to the next. Cancelling does not shorten it.
    pub cooldown: Fixed,
    /// How long it runs before it takes effect. At 0 it does so inside the activation.
    pub duration: Fixed,
    /// How far away its target may be when it is activated.
    pub range: Option<Fixed>,
    /// What the user's owner pays.
    pub cost: Amounts,
    /// What it takes from the bases of the user's attributes.
    pub drains: BTreeMap<String, Fixed>,
    /// It cannot be activated while the user has one of these tags.
    pub blocked_by: Vec<String>,
    /// A target actor must have all of these tags.
    pub target_needs: Vec<String>,
    /// A target actor must have none of these tags.
    pub target_lacks: Vec<String>,
    /// The names of the user's other abilities that activating it cancels.
    pub cancels: Vec<String>,
    /// The tags that it grants the user while it runs.
    pub tags: Vec<String>,
    /// Applied to the user as it takes effect.
    pub on_user: Vec<Effect>,
    /// Applied to a target actor as it takes effect.
    pub on_target: Vec<Effect>,
}

impl Ability {
    pub(super) fn check_effects(&self) -> Result<(), Refusal> {
        self.on_user.iter().chain(&self.on_target).try_for_each(Effect::check)
    }
}

/// Declares builder methods that each push one value onto a list field.
macro_rules! adders {
    ($($method:ident($value:ident: $type:ty) => $field:ident;)*) => {$(
        #[doc = concat!("Adds to its [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        pub fn $method(mut self, $value: $type) -> Self {
            self.$field.push($value.into());
            self
        }
    )*};
}

impl Ability {
    /// An ability that is free, immediate and does nothing.
    pub fn new(targeting: Targeting) -> Self {
        Self { targeting, ..Self::default() }
    }

    /// Sets its cooldown.
    pub fn cooldown(self, seconds: impl Into<Fixed>) -> Self {
        Self { cooldown: seconds.into(), ..self }
    }

    /// Sets its duration.
    pub fn duration(self, seconds: impl Into<Fixed>) -> Self {
        Self { duration: seconds.into(), ..self }
    }

    /// Sets its range.
    pub fn range(self, range: impl Into<Fixed>) -> Self {
        Self { range: Some(range.into()), ..self }
    }

    /// Adds to its cost.
    pub fn cost(mut self, resource: &str, amount: u64) -> Self {
        self.cost.add(resource, amount);
        self
    }

    /// Sets what it takes from an attribute.
    pub fn drains(mut self, attribute: &str, amount: impl Into<Fixed>) -> Self {
        self.drains.insert(attribute.to_owned(), amount.into());
        self
    }

    adders! {
        blocked_by(tag: &str) => blocked_by;
        target_needs(tag: &str) => target_needs;
        target_lacks(tag: &str) => target_lacks;
        cancels(ability: &str) => cancels;
        tag(tag: &str) => tags;
        on_user(effect: Effect) => on_user;
        on_target(effect: Effect) => on_target;
    }
}
