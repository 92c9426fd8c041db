//! Reading a node piece by piece, where its type depends on what it says.

use serde::de::DeserializeOwned;

use super::decode::decode;
use super::document::Node;
use super::error::FormatError;
use super::parse::Kind;

/// A struct whose keys have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'d>(pub Node<'d>);

impl<'d> Node<'d> {
    pub fn read<T: DeserializeOwned>(self) -> Result<T, FormatError> {
        decode(self, None, None, &Default::default(), |from| from.read())
    }

    /// An error at this node, unless `holds`.
    pub fn ensure(self, holds: bool, otherwise: &str) -> Result<(), FormatError> {
        if holds { Ok(()) } else { Err(self.error(otherwise)) }
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self> + Clone, FormatError> {
        match self.kind() {
            Kind::List => Ok(self.children()),
            _ => Err(self.mismatch("a list, `[..]`")),
        }
    }

    /// The keys and values of a map whose keys are names.
    pub fn entries(self) -> Result<Vec<(String, Self, Self)>, FormatError> {
        if !self.has_pairs() {
            return Err(self.mismatch("a map, `{..}`"));
        }
        let name = |key: Self| key.name().filter(|_| key.kind().brackets().is_none());
        let entry = |(key, value): (Self, Self)| {
            Ok((name(key).ok_or_else(|| key.mismatch("a name"))?.into_owned(), key, value))
        };
        self.pairs().map(entry).collect()
    }

    pub fn fields(self, known: &[&str]) -> Result<Fields<'d>, FormatError> {
        if self.kind() != Kind::Struct
            && (self.kind() != Kind::Tuple || self.children().next().is_some())
        {
            return Err(self.mismatch(format_args!("fields, as in `({}: ..)`", known[0])));
        }
        let mut seen = 0_u64;
        for (key, _) in self.pairs() {
            let name = key.name().unwrap_or_default();
            let unknown =
                || key.locate(FormatError::unknown("field", &name, known.iter().copied()));
            let bit = 1 << known.iter().position(|known| *known == name).ok_or_else(unknown)?;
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

    /// The items of a list, which may be left out when it is empty.
    pub fn list(
        self,
        name: &str,
    ) -> Result<impl Iterator<Item = Node<'d>> + Clone + use<'d>, FormatError> {
        Ok(self.get(name).map(Node::items).transpose()?.into_iter().flatten())
    }
}
