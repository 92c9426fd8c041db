//! [`TypeIndex`]: a perfect hash from types to their positions in a list.

use std::any::TypeId;
use std::hash::{BuildHasher, BuildHasherDefault};

use super::type_map::IdentityHasher;

/// A multiply-shift hash table whose multiplier is chosen so that no two of its types collide.
///
/// A lookup is therefore a few instructions with no loop. For a type that is known at compile time, the optimiser can
/// move all of it out of a tick loop.
#[derive(Clone, Default)]
pub(crate) struct TypeIndex {
    pub hash: TypeHash,
    pub positions: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TypeHash {
    multiplier: u64,
    shift: u32,
}

impl TypeHash {
    #[inline(always)]
    fn bucket(self, type_id: TypeId) -> usize {
        let bits = BuildHasherDefault::<IdentityHasher>::default().hash_one(type_id);
        bits.wrapping_mul(self.multiplier).wrapping_shr(self.shift) as usize
    }

    /// The position of a type that is in the index. For any other the result is arbitrary, so the caller must check it.
    #[inline(always)]
    pub fn position(self, positions: &[u32], type_id: TypeId) -> Option<usize> {
        Some(*positions.get(self.bucket(type_id))? as usize)
    }
}

impl TypeIndex {
    /// Indexes distinct types. A table of about n²/4 buckets has no collision once in seven tries.
    pub fn new(types: impl ExactSizeIterator<Item = TypeId> + Clone) -> Self {
        const EMPTY: u32 = u32::MAX;
        let buckets = (types.len().pow(2) / 4).max(16).next_power_of_two();
        let mut hash = TypeHash { multiplier: 1, shift: u64::BITS - buckets.ilog2() };
        let mut positions = vec![EMPTY; buckets];
        loop {
            // An odd constant with well-mixed bits: 2^64 divided by the golden ratio.
            hash.multiplier = hash.multiplier.wrapping_mul(0x9E37_79B9_7F4A_7C15);
            let is_perfect = types.clone().zip(0..).all(|(type_id, position)| {
                std::mem::replace(&mut positions[hash.bucket(type_id)], position) == EMPTY
            });
            if is_perfect {
                return Self { hash, positions };
            }
            positions.fill(EMPTY);
        }
    }

    /// As [`TypeHash::position`].
    #[inline(always)]
    pub fn position(&self, type_id: TypeId) -> Option<usize> {
        self.hash.position(&self.positions, type_id)
    }
}
