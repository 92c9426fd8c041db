//! From a node to a value, with another node to supply whatever the first leaves out.

use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, IntoDeserializer, Visitor};

use super::document::{Children, Node};
use super::error::FormatError;
use super::keys::{self, ExtraKeys, RetryHints};
use super::parse::Kind;
use super::{MAX_DEPTH, literal};

#[derive(Clone, Copy)]
pub struct Decoder<'d> {
    node: Node<'d>,
    /// The value that `node` is laid over. Structs, tuples and the same variant show through; a list or
    /// a map does not.
    base: Option<Node<'d>>,
    extra_keys: Option<&'d ExtraKeys>,
    hints: &'d RetryHints,
    /// Counted apart from brackets, since a recursive type can nest without any.
    depth: usize,
}

/// Reads `node`, laid over `base`. `read` may be called several times.
pub(crate) fn decode<T>(
    node: Node<'_>,
    base: Option<Node<'_>>,
    extra_keys: Option<&ExtraKeys>,
    hints: &RetryHints,
    read: impl Fn(Decoder<'_>) -> Result<T, FormatError>,
) -> Result<T, FormatError> {
    loop {
        let known = hints.aliased.borrow().len();
        let outcome = read(Decoder { node, base, extra_keys, hints, depth: 0 });
        if outcome.is_ok() || hints.aliased.borrow().len() == known {
            return outcome;
        }
    }
}

impl<'d> Decoder<'d> {
    pub(crate) fn read<T: DeserializeOwned>(self) -> Result<T, FormatError> {
        self.descend(self.node, self.base, |inner| {
            T::deserialize(Self { extra_keys: self.extra_keys, ..inner })
        })
    }

    fn descend<R>(
        self,
        node: Node<'d>,
        base: Option<Node<'d>>,
        read: impl FnOnce(Self) -> Result<R, FormatError>,
    ) -> Result<R, FormatError> {
        if self.depth > 2 * MAX_DEPTH {
            return Err(node.error("this value nests too deeply for its type"));
        }
        read(Self { node, base, extra_keys: None, depth: self.depth + 1, ..self })
            .map_err(|error| node.locate(error))
    }

    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        let is_number = self.node.kind() == Kind::Number;
        let without_base =
            is_number.then(|| literal::integer(&literal::digits(self.node.spelling())));
        match without_base.flatten() {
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

    /// RON lets a struct's name be written or left out.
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

    fn items<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        if !matches!(self.node.kind(), Kind::List | Kind::Tuple) {
            return Err(self.node.mismatch(&visitor as &dyn Expected));
        }
        let base = self.base.filter(|base| base.kind() == Kind::Tuple).map(Node::children);
        let mut items = SeqReader { outer: self, own: self.node.children(), base };
        let value = visitor.visit_seq(&mut items)?;
        items.own.next().map_or(Ok(value), |extra| Err(extra.error("there are too many values")))
    }

    /// `known` is `None` where any key will do.
    fn pairs<'de, V: Visitor<'de>>(
        self,
        known: Option<&'static [&'static str]>,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        let Self { node, hints, .. } = self;
        let base = self.base.filter(|base| base.has_pairs() && node.kind() != Kind::Map);
        let extra_keys = self.extra_keys.map_or(&[][..], |extra_keys| {
            extra_keys.fields.set(known.unwrap_or_default());
            extra_keys.names
        });
        keys::check(node, base, known, extra_keys, hints)?;

        let field_like = |node: Option<Node<'d>>, key: Node<'_>| node?.field(&key.name()?);
        let is_own = |key| {
            !keys::is_listed(extra_keys, key) || keys::is_listed(known.unwrap_or_default(), key)
        };
        let aliased = hints.aliased_in(node);
        let by_alias = || base.filter(|_| aliased.len() == 1)?.field(aliased[0]);
        let own = node.pairs().filter(|&(key, _)| is_own(key));
        let own = own.map(|(key, value)| (key, value, field_like(base, key).or_else(by_alias)));
        let inherited = base.into_iter().flat_map(Node::pairs);
        let inherited = inherited.filter(|&(key, _)| {
            field_like(Some(node), key).is_none() && !keys::is_listed(&aliased, key)
        });
        // These come first, so that an alias is found out before its value is read.
        let rest = &mut inherited.map(|(key, value)| (key, value, None)).chain(own);
        visitor.visit_map(MapReader { outer: self, rest, value: None }).inspect_err(|error| {
            let is_inherited = |name: &&str| {
                node.field(name).is_none()
                    && !aliased.contains(name)
                    && base.is_some_and(|base| base.field(name).is_some())
            };
            hints.aliased.borrow_mut().extend(
                error.repeated_field().filter(is_inherited).map(|name| (node.identity(), name)),
            );
        })
    }
}

/// What is inside `Some(..)`. A bare value stands for that too.
fn inside_some(node: Node<'_>) -> Option<Node<'_>> {
    let is_none = node.spelling() == "None";
    (!is_none).then(|| node.only_child().filter(|_| node.spelling() == "Some").unwrap_or(node))
}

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

    /// Gives what JSON would, which is what serde's untagged enums and flattened fields expect.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        let node = self.node;
        // Which variant of an untagged enum this is cannot be told here, so nothing shows through.
        let without_base = Self { base: None, ..self };
        match (node.kind(), node.spelling()) {
            (Kind::Number, _) if literal::integer(&literal::digits(node.spelling())).is_some() => {
                self.integer(visitor)
            }
            (Kind::Number, _) | (Kind::Word, "inf" | "NaN") => visitor.visit_f64(self.float()?),
            (Kind::Char, _) => visitor.visit_str(&literal::unquoted(node.spelling())),
            (Kind::Word, truth @ ("true" | "false")) => visitor.visit_bool(truth == "true"),
            (Kind::Word, "None") | (Kind::Tuple, "Some") => {
                without_base.deserialize_option(visitor)
            }
            (Kind::Word | Kind::Text, text) => visitor.visit_str(&literal::unquoted(text)),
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

    /// A number gives its digits, so that a decimal type need not go through a float.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, FormatError> {
        match self.node.kind() {
            Kind::Number => visitor.visit_str(&literal::digits(self.node.spelling())),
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
        self.descend(inner, self.base.and_then(inside_some), |inner| visitor.visit_some(inner))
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
        self.descend(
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
        _: usize,
        visitor: V,
    ) -> Result<V::Value, FormatError> {
        match self.node.name() {
            Some(_) => Err(self.node.mismatch(&visitor as &dyn Expected)),
            None => self.items(visitor),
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
        match self.node.has_pairs() || self.is_empty_tuple() {
            true => self.pairs(None, visitor),
            false => Err(self.node.mismatch(&visitor as &dyn Expected)),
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
        Ok((variant, Self { node: self.node.payload(), base, ..self }))
    }
}

impl<'de> de::VariantAccess<'de> for Decoder<'_> {
    type Error = FormatError;

    fn unit_variant(self) -> Result<(), FormatError> {
        self.is_empty_tuple()
            .then_some(())
            .ok_or_else(|| self.node.error("this variant holds nothing"))
    }

    /// The variant's brackets may serve as those of the struct or tuple in it.
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<S::Value, FormatError> {
        let (inner, base) = (self.node.only_child(), self.base.and_then(Node::only_child));
        self.descend(inner.unwrap_or(self.node), base, |inner| seed.deserialize(inner))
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

struct MapReader<'a, 'd> {
    outer: Decoder<'d>,
    /// Each key and value, and what the value is laid over.
    rest: &'a mut dyn Iterator<Item = (Node<'d>, Node<'d>, Option<Node<'d>>)>,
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
