//! The serde `Deserializer` for a [`Node`].
//!
//! A node can be layered over a base node, such as a type's default or an archetype, and then inherits whatever it
//! leaves out. Structs inherit field by field, the elements of a tuple are layered pairwise, and an enum inherits only
//! from the same variant. A list or a map replaces its base entirely.

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, Visitor};

use super::document::{Children, Node};
use super::error::FormatError;
use super::keys::{self, ExtraKeys, RetryHints};
use super::lenient::Zero;
use super::parse::Kind;
use super::{MAX_DEPTH, literal};
use crate::collections::intern::intern;
use crate::suggest::truncated;

/// Deserialises one node, layered over an optional base.
#[derive(Clone, Copy)]
pub struct Decoder<'d> {
    node: Node<'d>,
    /// The value from which `node` inherits what it leaves out.
    base: Option<Node<'d>>,
    /// The brackets directly around `node`, if they were taken to be those of a newtype, a variant or a `Some`. RON's
    /// extensions let a tuple of one element use them as its own.
    wrapper: Option<Node<'d>>,
    /// The caller's own keys, which are allowed in the outermost struct only.
    extra_keys: Option<&'d ExtraKeys>,
    hints: &'d RetryHints,
    /// The depth of recursion. The parser's limit on brackets is not enough, because a recursive type can nest through
    /// options and newtypes without any.
    depth: usize,
    /// Whether a `&str` is read by interning it.
    interns: bool,
}

/// Calls `read` with a decoder for `node` layered over `base`.
///
/// If the node gives a field under a serde alias, the same field is also inherited under its real name, and serde
/// rejects the duplicate. That failure is recorded in `hints`, and `read` is called again for as long as each failure
/// reveals a new alias.
pub(crate) fn decode<T>(
    node: Node<'_>,
    base: Option<Node<'_>>,
    extra_keys: Option<&ExtraKeys>,
    hints: &RetryHints,
    read: impl Fn(Decoder<'_>) -> Result<T, FormatError>,
) -> Result<T, FormatError> {
    loop {
        let known = hints.count();
        let outcome = read(Decoder {
            node,
            base,
            wrapper: None,
            extra_keys,
            hints,
            depth: 0,
            interns: false,
        });
        if outcome.is_ok() || hints.count() == known {
            return outcome;
        }
    }
}

impl<'d> Decoder<'d> {
    /// Deserialises the node as a `T`.
    pub(crate) fn read<T: DeserializeOwned>(self) -> Result<T, FormatError> {
        self.descend(self.node, self.base, |inner| {
            T::deserialize(Self { extra_keys: self.extra_keys, ..inner })
        })
    }

    /// As `read`, for a type that may hold a `&'static str`.
    pub(crate) fn read_static<T: de::Deserialize<'static>>(self) -> Result<T, FormatError> {
        Self { interns: true, ..self }.descend(self.node, self.base, T::deserialize)
    }

    /// Calls `read` with a decoder for a nested value. It enforces the depth limit, and gives the nested node's
    /// position to any error that has none.
    fn descend<R>(
        self,
        node: Node<'d>,
        base: Option<Node<'d>>,
        read: impl FnOnce(Self) -> Result<R, FormatError>,
    ) -> Result<R, FormatError> {
        if self.depth > 2 * MAX_DEPTH {
            return Err(node.error("this value nests too deeply for its type"));
        }
        read(Self { node, base, wrapper: None, extra_keys: None, depth: self.depth + 1, ..self })
            .map_err(|error| node.locate(error))
    }

    /// As `descend`, for the value inside a newtype, a variant or a `Some`.
    fn unwrap<R>(
        self,
        inner: Node<'d>,
        base: Option<Node<'d>>,
        read: impl FnOnce(Self) -> Result<R, FormatError>,
    ) -> Result<R, FormatError> {
        let has_entered = inner.identity() != self.node.identity();
        let wrapper = if has_entered { Some(self.node.payload()) } else { self.wrapper };
        self.descend(inner, base, |inner| read(Self { wrapper, ..inner }))
    }

    /// Where a tuple of `len` elements is expected, goes back out to the wrapper if only that can be the tuple.
    fn as_tuple_of(self, len: usize) -> Self {
        let is_tuple_of_one = || {
            let is_plain =
                matches!(self.node.kind(), Kind::List | Kind::Tuple) && self.node.name().is_none();
            is_plain && self.node.children().count() == 1
        };
        match self.wrapper {
            Some(node) if len == 1 && !is_tuple_of_one() => Self { node, wrapper: None, ..self },
            _ => self,
        }
    }

    /// Visits a range as the struct that serde makes of it. `expected` is that struct's name, if it is known.
    fn range<'de, V: Visitor<'de>>(
        self,
        expected: Option<&str>,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        let (start, end) = self.node.spelling().split_once("..").unwrap_or_default();
        let (name, fields): (_, &[&str]) = match (start, end, end.starts_with('=')) {
            ("", "", _) => ("RangeFull", &[]),
            (_, "", _) => ("RangeFrom", &["start"]),
            ("", _, false) => ("RangeTo", &["end"]),
            ("", _, true) => ("RangeToInclusive", &["end"]),
            (_, _, false) => ("Range", &["start", "end"]),
            (_, _, true) => ("RangeInclusive", &["start", "end"]),
        };
        if let Some(expected) = expected.filter(|&expected| expected != name) {
            let spelling = self.node.spelling();
            return Err(self.node.error(format_args!(
                "expected a `{expected}`, not the `{name}` `{}`",
                truncated(spelling)
            )));
        }
        if fields.is_empty() {
            return visitor.visit_unit();
        }
        let bounds =
            self.node.children().map(|node| Self { node, base: None, wrapper: None, ..self });
        visitor.visit_map(MapDeserializer::new(fields.iter().copied().zip(bounds)))
    }

    /// Visits an integer as a 64-bit type if it fits, and otherwise as a 128-bit one.
    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        let parsed = match self.node.kind() {
            Kind::Number => literal::integer(&literal::digits(self.node.spelling())),
            _ => None,
        };
        match parsed {
            Some((false, magnitude)) => match u64::try_from(magnitude) {
                Ok(magnitude) => visitor.visit_u64(magnitude),
                Err(_) => visitor.visit_u128(magnitude),
            },
            Some((true, magnitude)) if magnitude <= 1 << 63 => {
                visitor.visit_i64((magnitude as i64).wrapping_neg())
            }
            Some((true, magnitude)) if magnitude <= 1 << 127 => {
                visitor.visit_i128((magnitude as i128).wrapping_neg())
            }
            _ => Err(self.node.mismatch("a whole number")),
        }
    }

    /// Parses the digits directly as `F`, so that an `f32` is rounded only once. A number that overflows to infinity is
    /// an error.
    fn float<F: std::str::FromStr + Copy + Into<f64>>(self) -> Result<F, FormatError> {
        let digits = literal::digits(self.node.spelling());
        let is_inf_or_nan = matches!(digits.trim_start_matches(['+', '-']), "inf" | "NaN");
        let is_number = self.node.kind() == Kind::Number || is_inf_or_nan;
        match digits.parse::<F>().ok().filter(|_| is_number) {
            Some(number) if number.into().is_finite() || is_inf_or_nan => Ok(number),
            Some(_) => Err(self.node.error("this number is too large")),
            None => Err(self.node.mismatch("a number")),
        }
    }

    /// Checks the name before the brackets, if there is one. RON lets a struct's name be written or left out.
    fn check_name(self, expected: &str) -> Result<(), FormatError> {
        let is_bracketed = matches!(self.node.kind(), Kind::Tuple | Kind::Struct);
        match self.node.name() {
            Some(name) if is_bracketed && name != expected => {
                Err(self.node.mismatch(format_args!("`{expected}(..)` or just `(..)`")))
            }
            _ => Ok(()),
        }
    }

    fn is_empty_tuple(self) -> bool {
        self.node.kind() == Kind::Tuple && self.node.children().next().is_none()
    }

    /// Visits the elements of a list or a tuple, and fails if the visitor leaves any unread.
    fn items<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        if !matches!(self.node.kind(), Kind::List | Kind::Tuple) {
            return Err(self.node.mismatch(&visitor as &dyn Expected));
        }
        let base = self.base.filter(|base| base.kind() == Kind::Tuple).map(Node::children);
        let mut items = SeqReader { outer: self, own: self.node.children(), base };
        let value = visitor.visit_seq(&mut items)?;
        match items.own.next() {
            Some(extra) => Err(extra.error("there are too many values")),
            None => Ok(value),
        }
    }

    /// Visits the entries of a struct or a map, merged with those inherited from the base. `known` lists the struct's
    /// fields, and is `None` where any key is allowed.
    fn pairs<'de, V: Visitor<'de>>(
        self,
        known: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        let Self { node, hints, .. } = self;
        let base = self.base.filter(|base| base.has_pairs() && node.kind() != Kind::Map);
        if hints.is_lenient && node.kind() != Kind::Map {
            return self.lenient_pairs(base, known, visitor);
        }
        let extra_keys = match self.extra_keys {
            Some(extra_keys) => {
                extra_keys.fields.set(known.unwrap_or_default());
                extra_keys.names
            }
            None => &[],
        };
        keys::check(node, base, known, extra_keys, hints)?;

        let field_like = |node: Option<Node<'d>>, key: Node<'_>| node?.field(&key.name()?);
        // An extra key is left for the caller, unless the struct has a field of that name.
        let is_own = |key| {
            !keys::is_listed(extra_keys, key) || keys::is_listed(known.unwrap_or_default(), key)
        };
        let aliased = hints.aliased_in(node);
        // A key with no match in the base may be an alias. Its real name is certain only if there is just one.
        let by_alias = || base.filter(|_| aliased.len() == 1)?.field(aliased[0]);
        let own = node.pairs().filter(|&(key, _)| is_own(key));
        let own = own.map(|(key, value)| (key, value, field_like(base, key).or_else(by_alias)));
        let inherited = base.into_iter().flat_map(Node::pairs);
        let inherited = inherited.filter(|&(key, _)| {
            field_like(Some(node), key).is_none() && !keys::is_listed(&aliased, key)
        });
        // Inherited fields come first, so that serde reports an alias as a duplicate before it reads the alias's value.
        let rest = &mut inherited.map(|(key, value)| (key, value, None)).chain(own);
        let outcome = visitor.visit_map(MapReader { outer: self, rest, value: None });
        // If the duplicate was an inherited field, the node must have given that field under an alias.
        if let Err(error) = &outcome
            && let Some(name) = error.repeated_field()
            && node.field(name).is_none()
            && !aliased.contains(&name)
            && base.is_some_and(|base| base.field(name).is_some())
        {
            hints.aliased.borrow_mut().push((node.identity(), name));
        }
        outcome
    }

    /// As `pairs`, for a struct that has gained or lost fields. See [`super::lenient`].
    fn lenient_pairs<'de, V: Visitor<'de>>(
        self,
        base: Option<Node<'d>>,
        known: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        let Self { node, hints, .. } = self;
        let is_known = |&(key, _): &(Node<'_>, _)| {
            let is_known = known.is_none_or(|known| keys::is_listed(known, key));
            if !is_known {
                hints.dropped.borrow_mut().extend(key.name().map(Into::into));
            }
            is_known
        };
        let in_base = |name: &str| base?.field(name);
        let rest = &mut node
            .pairs()
            .filter(is_known)
            .map(|(key, value)| (key, value, key.name().and_then(|name| in_base(&name))));
        let known = known.unwrap_or_default();
        let added = (hints.added.borrow().iter())
            .filter(|&&(of, name)| of == known && node.field(name).is_none())
            .map(|&(_, name)| (name, in_base(name)))
            .collect();
        let own = MapReader { outer: self, rest, value: None };
        let outcome = visitor.visit_map(LenientReader { own, added, value: None });
        if let Some(name) = outcome.as_ref().err().and_then(FormatError::absent_field)
            && !hints.added.borrow().contains(&(known, name))
        {
            hints.added.borrow_mut().push((known, name));
        }
        outcome
    }
}

/// Returns the value inside `Some(..)`, or `None` for `None`. The brackets of `Some` may serve as those of the struct or
/// tuple in it. Any other value is an implicit `Some` of itself.
fn inside_some(node: Node<'_>) -> Option<Node<'_>> {
    match (node.spelling(), node.kind()) {
        ("None", _) => None,
        ("Some", Kind::Tuple | Kind::Struct) => Some(node.only_child().unwrap_or(node.payload())),
        _ => Some(node),
    }
}

/// Returns whether `V`, which has called `deserialize_any`, wants the fields of a struct. These are serde's visitors for
/// an internally tagged enum and for a struct variant of an adjacently tagged one, and only their names tell them from
/// a visitor that buffers any value. The `ron` crate goes by serde's type names too.
fn wants_fields<V>() -> bool {
    let path = std::any::type_name::<V>();
    path.contains("::TaggedContentVisitor<") || path.contains("::__Visitor")
}

impl<'de> IntoDeserializer<'de, FormatError> for Decoder<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Implements each listed `Deserializer` method by calling the method `$target`.
macro_rules! forward {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Decoder<'_> {
    type Error = FormatError;

    forward!(integer: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
    forward!(integer: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128);
    forward!(deserialize_any: deserialize_bool deserialize_char deserialize_bytes deserialize_byte_buf);

    /// Presents the value as JSON would, which is what serde's untagged enums and flattened fields expect. A variant
    /// with a payload becomes a map of one entry.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        let node = self.node;
        // The variant of an untagged enum is not known here, so nothing is inherited from the base.
        let without_base = Self { base: None, ..self };
        match (node.kind(), node.spelling()) {
            (Kind::Number, number)
                if !literal::has_float_suffix(number)
                    && literal::integer(&literal::digits(number)).is_some() =>
            {
                self.integer(visitor)
            }
            (Kind::Number, _) => visitor.visit_f64(self.float()?),
            (Kind::Word, word) if literal::is_float_word(word) => visitor.visit_f64(self.float()?),
            (Kind::Range, _) => self.range(None, visitor),
            (Kind::Bytes, bytes) => visitor.visit_byte_buf(literal::bytes(bytes)),
            (Kind::Char, _) => visitor.visit_str(&literal::unquoted(node.spelling())),
            (Kind::Word, truth @ ("true" | "false")) => visitor.visit_bool(truth == "true"),
            (Kind::Word, "None") | (Kind::Tuple | Kind::Struct, "Some") => {
                without_base.deserialize_option(visitor)
            }
            (Kind::Word | Kind::Text, text) => visitor.visit_str(&literal::unquoted(text)),
            // The name is that of the type, so it is no variant.
            (Kind::Struct, _) if wants_fields::<V>() => without_base.pairs(None, visitor),
            (Kind::Tuple, name) if wants_fields::<V>() && !name.is_empty() => {
                without_base.items(visitor)
            }
            _ if node.name().is_some() => {
                let payload = node.only_child().unwrap_or(node.payload());
                let rest = &mut std::iter::once((node, payload, None));
                visitor.visit_map(MapReader { outer: self, rest, value: None })
            }
            _ if self.is_empty_tuple() => visitor.visit_unit(),
            _ if node.has_pairs() => without_base.pairs(None, visitor),
            _ => without_base.items(visitor),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        visitor.visit_f32(self.float()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        visitor.visit_f64(self.float()?)
    }

    /// A number is presented as its digits, so that a decimal type need not go through a float.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        match self.node.kind() {
            Kind::Number => visitor.visit_str(&literal::digits(self.node.spelling())),
            Kind::Text if self.interns => {
                visitor.visit_borrowed_str(intern(&self.node.name().unwrap_or_default()))
            }
            _ => self.deserialize_string(visitor),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        match (self.node.kind(), self.node.name()) {
            (Kind::Text, Some(text)) => visitor.visit_str(&text),
            _ => Err(self.node.mismatch(&visitor as &dyn Expected)),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        visitor.visit_str(&self.node.name().ok_or_else(|| self.node.mismatch("a name"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        let Some(inner) = inside_some(self.node) else { return visitor.visit_none() };
        self.unwrap(inner, self.base.and_then(inside_some), |inner| visitor.visit_some(inner))
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        match self.node.kind() {
            Kind::Struct => {
                self.pairs(Some(&[]), de::IgnoredAny).and_then(|_| visitor.visit_unit())
            }
            _ if self.is_empty_tuple() => visitor.visit_unit(),
            _ => Err(self.node.mismatch("`()`")),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        if self.node.kind() == Kind::Range {
            return self.range(Some(name), visitor);
        }
        let node = if self.node.is_named(name) { self.node.payload() } else { self.node };
        Self { node, ..self }.deserialize_unit(visitor)
    }

    /// The brackets of a newtype may be left out.
    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        fn unwrapped<'d>(node: Node<'d>, name: &str) -> Node<'d> {
            node.only_child().filter(|_| node.name().is_none_or(|own| own == name)).unwrap_or(node)
        }
        self.unwrap(
            unwrapped(self.node, name),
            self.base.map(|base| unwrapped(base, name)),
            |inner| visitor.visit_newtype_struct(Self { extra_keys: self.extra_keys, ..inner }),
        )
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        self.deserialize_tuple(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        let tuple = self.as_tuple_of(len);
        match tuple.node.name() {
            Some(_) => Err(tuple.node.mismatch(&visitor as &dyn Expected)),
            None => tuple.items(visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        self.check_name(name)?;
        self.items(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        if self.node.has_pairs() || self.is_empty_tuple() {
            self.pairs(None, visitor)
        } else {
            Err(self.node.mismatch(&visitor as &dyn Expected))
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        self.check_name(name)?;
        match self.node.kind() {
            _ if self.node.has_pairs() || self.is_empty_tuple() => {
                self.pairs(Some(fields), visitor)
            }
            Kind::Text => self.deserialize_string(visitor),
            Kind::Range => self.range(Some(name), visitor),
            _ => Err(self.node.mismatch(format_args!(
                "the fields of a `{name}`, as in `({}: ..)`",
                fields.first().unwrap_or(&"name")
            ))),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        visitor.visit_enum(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        visitor.visit_unit()
    }
}

impl<'de> de::EnumAccess<'de> for Decoder<'_> {
    type Error = FormatError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self), FormatError> {
        let name = self.node.name().ok_or_else(|| self.node.mismatch("the name of a variant"))?;
        let base = self.base.filter(|base| base.is_named(&name)).map(Node::payload);
        let variant =
            seed.deserialize(IntoDeserializer::<FormatError>::into_deserializer(&*name))?;
        Ok((variant, Self { node: self.node.payload(), base, wrapper: None, ..self }))
    }
}

impl<'de> de::VariantAccess<'de> for Decoder<'_> {
    type Error = FormatError;

    fn unit_variant(self) -> Result<(), FormatError> {
        if self.is_empty_tuple() {
            Ok(())
        } else {
            Err(self.node.error("this variant holds nothing"))
        }
    }

    /// The variant's brackets may serve as those of the struct or tuple in it.
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, FormatError> {
        let (inner, base) = (self.node.only_child(), self.base.and_then(Node::only_child));
        self.unwrap(inner.unwrap_or(self.node), base, |inner| seed.deserialize(inner))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, FormatError> {
        self.items(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        de::Deserializer::deserialize_struct(self, "variant", fields, visitor)
    }
}

/// Serde's access to the elements of a list or a tuple, each layered over the base's element at that position.
struct SeqReader<'d> {
    outer: Decoder<'d>,
    own: Children<'d>,
    base: Option<Children<'d>>,
}

impl<'de> de::SeqAccess<'de> for SeqReader<'_> {
    type Error = FormatError;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, FormatError> {
        let base = self.base.as_mut().and_then(Iterator::next);
        let read = |node| self.outer.descend(node, base, |item| seed.deserialize(item));
        self.own.next().map(read).transpose()
    }
}

/// Serde's access to the entries of a struct or a map.
struct MapReader<'a, 'd> {
    outer: Decoder<'d>,
    /// The remaining entries, each as its key, its value and that value's base.
    rest: &'a mut dyn Iterator<Item = (Node<'d>, Node<'d>, Option<Node<'d>>)>,
    /// The value and base of the key that was read last.
    value: Option<(Node<'d>, Option<Node<'d>>)>,
}

impl<'de> de::MapAccess<'de> for MapReader<'_, '_> {
    type Error = FormatError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, FormatError> {
        let Some((key, value, base)) = self.rest.next() else { return Ok(None) };
        self.value = Some((value, base));
        let name = (self.outer.node.kind() != Kind::Map).then(|| key.name()).flatten();
        let key = self.outer.descend(key, None, |key| match name {
            Some(name) => seed.deserialize((*name).into_deserializer()),
            None => seed.deserialize(key),
        });
        key.map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, FormatError> {
        let (value, base) = self
            .value
            .take()
            .ok_or_else(|| FormatError::new("a value was asked for before its key"))?;
        self.outer.descend(value, base, |value| seed.deserialize(value))
    }
}

/// Serde's access to a struct's entries: first those that it lacks, each with its value in the base, and then its own.
struct LenientReader<'a, 'd> {
    own: MapReader<'a, 'd>,
    added: Vec<(&'static str, Option<Node<'d>>)>,
    /// The value in the base, if the key that was read last is an added one.
    value: Option<Option<Node<'d>>>,
}

impl<'de> de::MapAccess<'de> for LenientReader<'_, '_> {
    type Error = FormatError;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, FormatError> {
        let Some((name, value)) = self.added.pop() else { return self.own.next_key_seed(seed) };
        self.value = Some(value);
        seed.deserialize(name.into_deserializer()).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<S::Value, FormatError> {
        match self.value.take() {
            Some(Some(value)) => self.own.outer.descend(value, None, |it| seed.deserialize(it)),
            Some(None) => seed.deserialize(Zero(0)),
            None => self.own.next_value_seed(seed),
        }
    }
}
