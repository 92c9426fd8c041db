//! [`TypeMap`]: a hash map keyed by `TypeId`.

use std::any::TypeId;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// A map from types to values. Its order of iteration can differ between builds, so nothing that users can observe may
/// depend on it.
pub(crate) type TypeMap<V> = HashMap<TypeId, V, BuildHasherDefault<IdentityHasher>>;

/// A hasher that passes its input through, because a `TypeId` is already a hash.
#[derive(Default)]
pub(crate) struct IdentityHasher(u64);

impl Hasher for IdentityHasher {
    #[inline]
    fn write_u64(&mut self, bits: u64) {
        self.0 ^= bits;
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
