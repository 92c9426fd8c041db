//! Reading a node by hand, one field at a time. It serves where serde cannot, because the type of one field depends on
//! the value of another.

use serde::de::DeserializeOwned;

use super::decode::decode;
use super::document::Node;
use super::error::FormatError;
use super::parse::Kind;

/// A struct node, whose fields are read by name. [`Node::fields`] makes one after checking its keys.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'d>(pub Node<'d>);

impl<'d> Node<'d> {
    pub fn read<T: DeserializeOwned>(self) -> Result<T, FormatError> {
        decode(self, None, None, &Default::default(), |from| from.read())
    }

    /// Returns the error `otherwise`, located at this node, if `holds` is false.
    pub fn ensure(self, holds: bool, otherwise: &str) -> Result<(), FormatError> {
        if holds { Ok(()) } else { Err(self.error(otherwise)) }
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self> + Clone, FormatError> {
        match self.kind() {
            Kind::List => Ok(self.children()),
            _ => Err(self.mismatch("a list, `[..]`")),
        }
    }

    /// Returns (name, key node, value node) for each entry of a map whose keys are names.
    pub fn entries(self) -> Result<Vec<(String, Self, Self)>, FormatError> {
        if !self.has_pairs() {
            return Err(self.mismatch("a map, `{..}`"));
        }
        let mut entries = Vec::new();
        for (key, value) in self.pairs() {
            let name = key.name().filter(|_| key.kind().brackets().is_none());
            let name = name.ok_or_else(|| key.mismatch("a name"))?;
            entries.push((name.into_owned(), key, value));
        }
        Ok(entries)
    }

    /// Checks that this node is a struct whose keys are all in `known`, with none given twice. `known` must have from 1
    /// to 64 names.
    pub fn fields(self, known: &[&str]) -> Result<Fields<'d>, FormatError> {
        // A struct with no fields is written `()`, which parses as a tuple.
        let is_empty_tuple = self.kind() == Kind::Tuple && self.children().next().is_none();
        if self.kind() != Kind::Struct && !is_empty_tuple {
            return Err(self.mismatch(format_args!("fields, as in `({}: ..)`", known[0])));
        }
        let mut seen = 0_u64;
        for (key, _) in self.pairs() {
            let name = key.name().unwrap_or_default();
            let unknown =
                || key.locate(FormatError::unknown("field", &name, known.iter().copied()));
            let index = known.iter().position(|known| *known == name).ok_or_else(unknown)?;
            let bit = 1 << index;
            if seen & bit != 0 {
                return Err(key.error(format_args!("the field `{name}` is given twice")));
            }
            seen |= bit;
        }
        Ok(Fields(self))
    }
}

impl<'d> Fields<'d> {
    pub fn get(self, name: &str) -> Option<Node<'d>> {
        self.0.field(name)
    }

    pub fn require(self, name: &str) -> Result<Node<'d>, FormatError> {
        self.get(name).ok_or_else(|| self.0.error(format_args!("the field `{name}` is missing")))
    }

    pub fn read<T: DeserializeOwned>(self, name: &str) -> Result<T, FormatError> {
        self.require(name)?.read()
    }

    pub fn read_or_default<T: DeserializeOwned + Default>(
        self,
        name: &str,
    ) -> Result<T, FormatError> {
        self.get(name).map_or_else(|| Ok(T::default()), Node::read)
    }

    /// Returns the items of a list field. A missing field counts as an empty list.
    pub fn list(
        self,
        name: &str,
    ) -> Result<impl Iterator<Item = Node<'d>> + Clone + use<'d>, FormatError> {
        Ok(self.get(name).map(Node::items).transpose()?.into_iter().flatten())
    }
}
