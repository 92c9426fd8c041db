//! [`StaticMap`]: a hash map that can be the value of a `static`.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

/// A `BTreeMap` would do as well, but takes several times as long to compile.
pub(crate) type StaticMap<K, V> = HashMap<K, V, BuildHasherDefault<DefaultHasher>>;

pub(crate) const fn static_map<K, V>() -> StaticMap<K, V> {
    HashMap::with_hasher(BuildHasherDefault::new())
}
