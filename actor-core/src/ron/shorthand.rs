//! Reading a struct that a file may also give as a string.

use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

/// The form in which a file gave the value.
pub(crate) enum Either<T> {
    Text(String),
    Struct(T),
}

/// Deserialises either a string or the struct `T`. It calls `deserialize_struct`, not `deserialize_any`, so that
/// formats that are not self-describing work too.
pub(crate) fn text_or_struct<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    name: &'static str,
    fields: &'static [&'static str],
) -> Result<Either<T>, D::Error> {
    let visitor = TextOrStructVisitor(name, PhantomData);
    // Inside a tagged enum or a flattened field, the value comes from serde's own buffer, which never offers a string to
    // `deserialize_struct`. Only its name reveals that buffer.
    let path = std::any::type_name::<D>();
    if path.starts_with("serde") && path.contains("::Content") {
        return deserializer.deserialize_any(visitor);
    }
    deserializer.deserialize_struct(name, fields, visitor)
}

struct TextOrStructVisitor<T>(&'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for TextOrStructVisitor<T> {
    type Value = Either<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a string or struct {}", self.0)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Either<T>, E> {
        Ok(Either::Text(text.to_owned()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Either<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Either::Struct)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Either<T>, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(items)).map(Either::Struct)
    }
}
