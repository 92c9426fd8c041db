//! `NameMap`: a small map with string keys, stored as a sorted list.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::inline_vec::InlineVec;
use crate::FloatFree;

/// A map for the handful of entries that a unit has, sorted by name, with room for `N` entries inline. The keys are
/// reference-counted, so that cloning a unit copies no strings.
#[derive(Clone, PartialEq, Eq, FloatFree)]
pub(super) struct NameMap<V, const N: usize = 1>(InlineVec<(Arc<str>, V), N>);

impl<V, const N: usize> NameMap<V, N> {
    /// The entry's index, or else the index at which to insert it.
    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(key, _)| (**key).cmp(name))
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        Some(&self.0[self.search(name).ok()?].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.search(name).ok().map(|index| &mut self.0[index].1)
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.search(name).is_ok()
    }

    /// Returns this map's own key for `name`, so that the caller can share the string. It allocates a new one if the
    /// name is absent.
    pub fn shared_key(&self, name: &str) -> Arc<str> {
        self.search(name).map_or_else(|_| name.into(), |index| Arc::clone(&self.0[index].0))
    }

    pub fn insert(&mut self, name: Arc<str>, value: V) -> Option<V> {
        match self.search(&name) {
            Ok(index) => Some(std::mem::replace(&mut self.0[index].1, value)),
            Err(index) => {
                self.0.insert(index, (name, value));
                None
            }
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<V> {
        self.search(name).ok().map(|index| self.0.remove(index).1)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut V) -> bool) {
        self.0.retain_mut(|(_, value)| keep(value));
    }

    /// The entries, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        self.0.iter().map(|(name, value)| (&**name, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.0.iter_mut().map(|(_, value)| value)
    }
}

impl<V, const N: usize> Default for NameMap<V, N> {
    fn default() -> Self {
        Self(InlineVec::default())
    }
}

impl<V: fmt::Debug, const N: usize> fmt::Debug for NameMap<V, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<V: Serialize, const N: usize> Serialize for NameMap<V, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl<'de, V: Deserialize<'de>, const N: usize> Deserialize<'de> for NameMap<V, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(deserializer)?.into_iter().collect()))
    }
}
