//! [`IdMap`]: a hash map keyed by the world's own ids.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// Nothing that users can observe may depend on its order of iteration.
pub(crate) type IdMap<K, V> = HashMap<K, V, BuildHasherDefault<MultiplyHasher>>;

/// Multiplicative hashing, which is enough for keys that the world hands out, and much quicker than the default.
#[derive(Default)]
pub(crate) struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 = (self.0 ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    #[inline]
    fn write_u32(&mut self, bits: u32) {
        self.write_u64(bits.into());
    }

    #[inline]
    fn write_usize(&mut self, bits: usize) {
        self.write_u64(bits as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
