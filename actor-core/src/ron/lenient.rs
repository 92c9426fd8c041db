//! Reading a struct that has gained or lost fields since it was written.
//!
//! A field may also be missing because its value was not worth writing, so only those that serde asks for are supplied.
//! Serde tells of one at a time, by an error, and so the value is decoded again after each.

use std::cell::Cell;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};

use super::MAX_DEPTH;
use super::error::FormatError;

thread_local! {
    /// While leniency is on, what has been dropped or supplied so far. The decoder is reached through many loaders that
    /// have no other use for it.
    static NOTES: Cell<Option<Vec<String>>> = const { Cell::new(None) };
}

/// Turns leniency on for this thread, until it is dropped.
pub(crate) struct Leniency(Option<Vec<String>>);

impl Leniency {
    pub fn start() -> Self {
        Self(NOTES.replace(Some(Vec::new())))
    }

    pub fn is_on() -> bool {
        let notes = NOTES.take();
        let is_on = notes.is_some();
        NOTES.set(notes);
        is_on
    }

    pub fn note(note: String) {
        let mut notes = NOTES.take();
        if let Some(notes) = notes.as_mut().filter(|notes| !notes.contains(&note)) {
            notes.push(note);
        }
        NOTES.set(notes);
    }

    pub fn into_notes(self) -> Vec<String> {
        NOTES.take().unwrap_or_default()
    }

    /// Logs what has been noted about the file that is called `name`.
    pub fn log(self, name: &str) {
        for note in self.into_notes() {
            log::info!("in {name}, {note}");
        }
    }
}

impl Drop for Leniency {
    fn drop(&mut self) {
        NOTES.set(self.0.take());
    }
}

/// Gives any type its emptiest value: zero, false, no text, no items, `None`, or the first variant. It holds the depth of
/// nesting, since a first variant may hold its own enum.
#[derive(Clone, Copy)]
pub(super) struct Zero(pub usize);

impl Zero {
    fn inner(self) -> Result<Self, FormatError> {
        if self.0 > MAX_DEPTH {
            return Err(FormatError::new("a new field's type has no empty value"));
        }
        Ok(Self(self.0 + 1))
    }
}

impl<'de> IntoDeserializer<'de, FormatError> for Zero {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Implements each listed `Deserializer` method by visiting `$value` with `$visit`.
macro_rules! visit {
    ($visit:ident $value:tt: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
            visitor.$visit $value
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Zero {
    type Error = FormatError;

    visit!(visit_u8(0): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    visit!(visit_u8(0): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    visit!(visit_f32(0.0): deserialize_f32 deserialize_f64);
    visit!(visit_bool(false): deserialize_bool);
    visit!(visit_char('\0'): deserialize_char);
    visit!(visit_str(""): deserialize_str deserialize_string);
    visit!(visit_bytes(&[]): deserialize_bytes deserialize_byte_buf);
    visit!(visit_none(): deserialize_option);
    visit!(visit_unit(): deserialize_any deserialize_unit deserialize_ignored_any);
    visit!(visit_u64(0): deserialize_identifier);

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        visitor.visit_newtype_struct(self.inner()?)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        self.deserialize_tuple(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        visitor.visit_seq(SeqDeserializer::new(std::iter::repeat_n(self.inner()?, len)))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        visitor.visit_map(MapDeserializer::new(std::iter::empty::<(Self, Self)>()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        self.deserialize_tuple(fields.len(), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        visitor.visit_enum(self.inner()?)
    }
}

impl<'de> de::EnumAccess<'de> for Zero {
    type Error = FormatError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self), FormatError> {
        Ok((seed.deserialize(self)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Zero {
    type Error = FormatError;

    fn unit_variant(self) -> Result<(), FormatError> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, FormatError> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(
        self,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        de::Deserializer::deserialize_tuple(self, len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        de::Deserializer::deserialize_tuple(self, fields.len(), visitor)
    }
}
