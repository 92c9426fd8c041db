//! `Amounts`: quantities of named resources, for stockpiles and costs. No entry is ever zero, so equal amounts compare
//! equal.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::refusal::Refusal;
use crate::FloatFree;

/// Whole amounts of named resources: what a player has, or what something costs. In a file it is a map, such as
/// `{"gold": 50, "wood": 10}`.
///
/// ```
/// # use actor_core::strategy::Amounts;
/// let mut purse = Amounts::from([("gold", 60)]);
/// let price = Amounts::from([("gold", 50)]);
/// assert!(purse.spend(&price).is_ok() && purse.spend(&price).is_err());
/// assert_eq!(purse.get("gold"), 10);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, FloatFree, Serialize, Deserialize)]
#[serde(from = "BTreeMap<String, u64>")]
pub struct Amounts(BTreeMap<String, u64>);

impl Amounts {
    /// How much of a resource there is.
    pub fn get(&self, resource: &str) -> u64 {
        self.0.get(resource).copied().unwrap_or(0)
    }

    /// Each resource that there is any of, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, &amount)| (name.as_str(), amount))
    }

    /// Adds some of one resource.
    pub fn add(&mut self, resource: &str, amount: u64) {
        match self.0.get_mut(resource) {
            Some(held) => *held = held.saturating_add(amount),
            None if amount > 0 => {
                self.0.insert(resource.to_owned(), amount);
            }
            None => {}
        }
    }

    /// Adds all of `other`.
    pub fn add_all(&mut self, other: &Self) {
        for (resource, amount) in other.iter() {
            self.add(resource, amount);
        }
    }

    /// Whether there is enough for `cost`.
    ///
    /// # Errors
    /// [`Refusal::NoFunds`], for the first resource that is short.
    pub fn check(&self, cost: &Self) -> Result<(), Refusal> {
        match cost.iter().find(|&(resource, amount)| self.get(resource) < amount) {
            Some((resource, amount)) => Err(Refusal::NoFunds {
                resource: resource.to_owned(),
                short: amount - self.get(resource),
            }),
            None => Ok(()),
        }
    }

    /// Takes away all of `cost`, or nothing.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn spend(&mut self, cost: &Self) -> Result<(), Refusal> {
        self.check(cost)?;
        self.0.retain(|resource, held| {
            *held -= cost.get(resource);
            *held > 0
        });
        Ok(())
    }

    /// Scales each amount by `part / whole`, rounding down. `whole` must be above zero, and `part` at most `whole`.
    pub(super) fn fraction(&self, part: u64, whole: u64) -> Self {
        let fraction = |amount| (u128::from(amount) * u128::from(part) / u128::from(whole)) as u64;
        self.iter().map(|(resource, amount)| (resource, fraction(amount))).collect()
    }
}

impl<'a> FromIterator<(&'a str, u64)> for Amounts {
    fn from_iter<I: IntoIterator<Item = (&'a str, u64)>>(amounts: I) -> Self {
        let mut all = Self::default();
        for (resource, amount) in amounts {
            all.add(resource, amount);
        }
        all
    }
}

impl<const N: usize> From<[(&str, u64); N]> for Amounts {
    fn from(amounts: [(&str, u64); N]) -> Self {
        amounts.into_iter().collect()
    }
}

impl From<BTreeMap<String, u64>> for Amounts {
    fn from(mut amounts: BTreeMap<String, u64>) -> Self {
        amounts.retain(|_, amount| *amount > 0);
        Self(amounts)
    }
}
