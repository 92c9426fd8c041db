//! Serde for a field that was added after release 1, which must change no file or checksum while it is unused.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The test for `skip_serializing_if`.
pub(crate) fn is_unused<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A binary format may not name its fields, and then cannot tell that this one was left out. So it is not read there.
pub(crate) fn read<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<T, D::Error> {
    if from.is_human_readable() { T::deserialize(from) } else { Ok(T::default()) }
}

/// What `read` would not read back is refused. The exception is this crate's own binary format, which is only hashed.
pub(crate) fn write<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable()
        || std::any::type_name::<S>().contains(concat!(env!("CARGO_CRATE_NAME"), "::"))
    {
        return value.serialize(to);
    }
    Err(serde::ser::Error::custom(
        "a field that is newer than release 1 is in use, and needs a text format",
    ))
}
