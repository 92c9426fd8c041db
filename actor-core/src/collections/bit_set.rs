//! [`BitSet`]: a set of small integers that can be walked in ascending order.

use super::clone_fields::clone_fields;
use super::tracked::TrackedVec;

/// A set of `u32`s, with one bit for each.
#[derive(Debug, Default)]
pub(crate) struct BitSet {
    words: TrackedVec<u64>,
    len: usize,
}

clone_fields!(BitSet { words, len });

impl BitSet {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn contains(&self, value: u32) -> bool {
        self.words.get(value as usize / 64).is_some_and(|word| word >> (value % 64) & 1 != 0)
    }

    pub fn insert(&mut self, value: u32) {
        let word = value as usize / 64;
        self.words.grow_to(word + 1, 0);
        self.len += usize::from(!self.contains(value));
        self.words[word] |= 1 << (value % 64);
    }

    /// Returns whether the value was in the set.
    pub fn remove(&mut self, value: u32) -> bool {
        let was_present = self.contains(value);
        if was_present {
            self.words[value as usize / 64] &= !(1 << (value % 64));
            self.len -= 1;
        }
        was_present
    }

    /// The least member that is at least `from` and less than `below`.
    #[inline]
    pub fn first_in(&self, from: u32, below: u32) -> Option<u32> {
        if self.is_empty() {
            return None;
        }
        let end = self.words.len().min(below.div_ceil(64) as usize);
        let mut index = from as usize / 64;
        let mut word = self.words.get(index)? & (u64::MAX << (from % 64));
        while word == 0 {
            index += 1;
            word = *self.words.as_slice()[..end].get(index)?;
        }
        Some(index as u32 * 64 + word.trailing_zeros()).filter(|&found| found < below)
    }

    /// Replaces each member `i` with `lowered[i]`. That must be no more than `i`, and keep the members in order.
    pub fn lower(&mut self, lowered: &[u32]) {
        let mut from = 0;
        while let Some(member) = self.first_in(from, u32::MAX) {
            self.remove(member);
            self.insert(lowered[member as usize]);
            from = member + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::math::rng::Rng;

    #[test]
    fn agrees_with_a_sorted_set() {
        let (mut rng, mut bits, mut sorted) = (Rng::new(1), BitSet::default(), BTreeSet::new());
        for round in 0..5000 {
            let value = rng.range(0..500);
            if rng.chance(0.1) {
                bits.insert(value);
                sorted.insert(value);
            } else {
                assert_eq!(bits.remove(value), sorted.remove(&value));
            }
            if round % 500 == 0 {
                let mut lowered = Vec::from_iter(0..500);
                for (rank, &member) in (0..).zip(&sorted) {
                    lowered[member as usize] = rank;
                }
                bits.lower(&lowered);
                sorted = (0..sorted.len() as u32).collect();
            }
            let (from, more) = (rng.range(0..600), rng.range(0..200));
            assert_eq!(
                bits.first_in(from, from + more),
                sorted.range(from..from + more).next().copied()
            );
            assert_eq!(bits.is_empty(), sorted.is_empty());
        }
    }
}
