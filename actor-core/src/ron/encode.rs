//! The serde `Serializer`. It reduces a value to a stream of scalars and groups for a [`Sink`], so that printing and
//! checksums share one traversal.

use serde::ser::{self, Serialize};

use super::MAX_DEPTH;
use super::error::FormatError;
use super::order::Order;

/// A value with no parts.
#[derive(Clone, Copy)]
pub(crate) enum Scalar<'a> {
    /// Any integer from zero up, even one of a signed type.
    Unsigned(u128),
    Negative(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Text(&'a str),
    /// The name of a field or a variant.
    Word(&'a str),
    /// `true`, `false` or `None`.
    Keyword(&'a str),
}

/// The kind of a compound value. The discriminants are hashed into checksums, so they must not change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Group {
    List = 16,
    /// A list whose order means nothing.
    Set = 17,
    /// A map, whose keys and values alternate.
    Map = 18,
    Tuple = 19,
    Struct = 20,
    Newtype = 21,
    /// A tuple of one, called `Some`.
    Option = 22,
}

/// The receiver of a serialised value.
pub(crate) trait Sink {
    fn scalar(&mut self, scalar: Scalar<'_>);
    /// Starts a group. `name` is that of a variant, a newtype or a file format, or is empty.
    fn open(&mut self, group: Group, name: &str);
    /// Gives a field's name. It comes before each value in a struct.
    fn key(&mut self, name: &str);
    /// Ends the innermost open group.
    fn close(&mut self);
    /// Returns whether the output is for people to read, which is serde's `is_human_readable`.
    fn is_text(&self) -> bool;
    /// Returns whether the output will be deserialised, and not just compared or hashed.
    fn is_read_back(&self) -> bool;
    /// Notes that something is left out here. Only the checksum's sink takes it.
    #[cfg(feature = "rollback")]
    fn gap(&mut self) {
        unreachable!("only a checksum is written in pieces");
    }
    /// Appends bytes that were recorded earlier. Only the checksum's sink takes them.
    #[cfg(feature = "rollback")]
    fn encoded(&mut self, _: &[u8]) {
        unreachable!("only a checksum is written in pieces");
    }
}

/// Serialises values into a [`Sink`]. The sink is a trait object, so that each of a game's types is compiled for only
/// one serializer.
pub struct Encoder<'s> {
    sink: &'s mut dyn Sink,
    depth: usize,
}

pub(crate) type FormatResult = Result<(), FormatError>;

impl<'s> Encoder<'s> {
    pub(crate) fn new(sink: &'s mut dyn Sink) -> Self {
        Self { sink, depth: 0 }
    }

    pub(crate) fn is_text(&self) -> bool {
        self.sink.is_text()
    }

    /// Writes a field's name. The caller must write its value next.
    pub(crate) fn key(&mut self, name: &str) -> &mut Self {
        self.sink.key(name);
        self
    }

    pub(crate) fn value(&mut self, value: &(impl Serialize + ?Sized)) -> FormatResult {
        value.serialize(self)
    }

    pub(crate) fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) -> FormatResult {
        self.key(name).value(value)
    }

    /// Writes a field, unless its value is the default.
    pub(crate) fn field_unless_default<T: Serialize + Default + PartialEq>(
        &mut self,
        name: &str,
        value: &T,
    ) -> FormatResult {
        if *value == T::default() { Ok(()) } else { self.field(name, value) }
    }

    /// Writes a struct called `name`, whose contents `fields` writes.
    pub(crate) fn record(
        &mut self,
        name: &str,
        fields: impl FnOnce(&mut Self) -> FormatResult,
    ) -> FormatResult {
        fields(self.open(Group::Struct, name)?)?;
        self.close()
    }

    /// Writes the field `name` as a list with one struct for each item. The field is left out if there are no items.
    pub(crate) fn records<T>(
        &mut self,
        name: &str,
        items: impl IntoIterator<Item = T>,
        mut fields: impl FnMut(&mut Self, T) -> FormatResult,
    ) -> FormatResult {
        let mut items = items.into_iter().peekable();
        if items.peek().is_none() {
            return Ok(());
        }
        self.key(name).open(Group::List, "")?;
        for item in items {
            self.record("", |out| fields(out, item))?;
        }
        self.close()
    }

    fn open(&mut self, group: Group, name: &str) -> Result<&mut Self, FormatError> {
        if self.depth == MAX_DEPTH {
            return Err(FormatError::new(format_args!("it nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        self.sink.open(group, name);
        Ok(self)
    }

    fn close(&mut self) -> FormatResult {
        self.depth -= 1;
        self.sink.close();
        Ok(())
    }

    fn scalar(&mut self, scalar: Scalar<'_>) -> FormatResult {
        self.sink.scalar(scalar);
        Ok(())
    }

    fn sequence(
        &mut self,
        group: Group,
        items: impl IntoIterator<Item: Serialize>,
    ) -> FormatResult {
        self.open(group, "")?;
        for item in items {
            self.value(&item)?;
        }
        self.close()
    }

    /// Writes a group that holds one value.
    fn wrapped(
        &mut self,
        group: Group,
        name: &str,
        value: &(impl Serialize + ?Sized),
    ) -> FormatResult {
        self.open(group, name)?.value(value)?;
        self.close()
    }
}

/// Writing a checksum in pieces.
#[cfg(feature = "rollback")]
impl<'s> Encoder<'s> {
    /// An encoder for what belongs inside `depth` groups.
    pub(super) fn nested(sink: &'s mut dyn Sink, depth: usize) -> Self {
        Self { sink, depth }
    }

    pub(crate) fn gap(&mut self) -> FormatResult {
        self.sink.gap();
        Ok(())
    }

    pub(crate) fn encoded(&mut self, bytes: &[u8]) -> FormatResult {
        self.sink.encoded(bytes);
        Ok(())
    }
}

fn signed(number: i128) -> Scalar<'static> {
    u128::try_from(number).map_or(Scalar::Negative(number), Scalar::Unsigned)
}

macro_rules! scalars {
    ($make:expr => $($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> FormatResult {
            self.scalar($make(value.into()))
        }
    )*};
}

impl ser::Serializer for &mut Encoder<'_> {
    type Ok = ();
    type Error = FormatError;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    scalars!(Scalar::Unsigned => serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64, serialize_u128: u128);
    scalars!(signed => serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64, serialize_i128: i128);
    scalars!(Scalar::F32 => serialize_f32: f32);
    scalars!(Scalar::F64 => serialize_f64: f64);
    scalars!(Scalar::Char => serialize_char: char);
    scalars!(Scalar::Text => serialize_str: &str);

    fn is_human_readable(&self) -> bool {
        self.sink.is_text()
    }

    fn serialize_bool(self, value: bool) -> FormatResult {
        self.scalar(Scalar::Keyword(if value { "true" } else { "false" }))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> FormatResult {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> FormatResult {
        self.scalar(Scalar::Keyword("None"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> FormatResult {
        self.wrapped(Group::Option, "Some", value)
    }

    fn serialize_unit(self) -> FormatResult {
        self.open(Group::Tuple, "")?.close()
    }

    fn serialize_unit_struct(self, _: &str) -> FormatResult {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> FormatResult {
        self.scalar(Scalar::Word(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &str,
        value: &T,
    ) -> FormatResult {
        self.wrapped(Group::Newtype, name, value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> FormatResult {
        self.wrapped(Group::Tuple, variant, value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, FormatError> {
        self.open(Group::List, "")
    }

    /// Writes a list, or a set if the items come in hash order. The sink makes a set's output independent of its order.
    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> FormatResult {
        match Order::of(std::any::type_name::<I>()) {
            Order::Fixed => self.sequence(Group::List, items),
            Order::Parts if self.sink.is_read_back() => self.sequence(Group::List, items),
            Order::Set => self.sequence(Group::Set, items),
            Order::Entries | Order::Parts => {
                // Fewer than two items have only one order, and released replays hash them as a list.
                let items = Vec::from_iter(items);
                self.sequence(if items.len() < 2 { Group::List } else { Group::Set }, items)
            }
        }
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, FormatError> {
        self.open(Group::Tuple, "")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, FormatError> {
        self.open(Group::Tuple, "")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, FormatError> {
        self.open(Group::Tuple, variant)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, FormatError> {
        self.open(Group::Map, "")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, FormatError> {
        self.open(Group::Struct, "")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, FormatError> {
        self.open(Group::Struct, variant)
    }
}

/// Implements serde's traits for compound values. Each writes its items to the open group, and closes it at the end.
macro_rules! compounds {
    ($($compound:ident { $($method:ident($($key:ident)?))* })*) => {$(
        impl ser::$compound for &mut Encoder<'_> {
            type Ok = ();
            type Error = FormatError;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &str,)? value: &T) -> FormatResult {
                $(self.key($key);)?
                self.value(value)
            })*

            fn end(self) -> FormatResult {
                self.close()
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
