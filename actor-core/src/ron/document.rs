//! A parsed RON document, and [`Node`], the cursor that walks its syntax tree.

use std::borrow::Cow;
use std::fmt;

use super::error::FormatError;
use super::literal;
use super::parse::{Kind, Token, tokenize};
use crate::error::{Error, ErrorKind};
use crate::suggest::truncated;

/// A file's text with its syntax tree, which is stored as a flat list of tokens in pre-order.
pub(crate) struct Document {
    text: String,
    tokens: Vec<Token>,
    /// The file name for error messages. It is `None` for generated text, in which a position would mean nothing to the
    /// user.
    name: Option<String>,
}

/// Converts a [`FormatError`] to an [`Error`] that starts with `name:line:column`.
pub(super) fn located(name: &str, text: &str, error: &FormatError) -> Error {
    let before = &text[..error.offset().unwrap_or(0)];
    let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Error::new(ErrorKind::BadFile, format!("{name}:{line}:{column}: {error}"))
}

impl Document {
    /// Parses a file's text, after dropping any byte order mark and normalising line endings.
    pub fn parse(name: &str, text: impl Into<String>) -> Result<Self, Error> {
        let mut text = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let tokens = tokenize(&text).map_err(|error| located(name, &text, &error))?;
        Ok(Self { text, tokens, name: Some(name.to_owned()) })
    }

    /// Parses text that the printer produced. Errors about its nodes carry no position.
    pub fn generated(text: String) -> Result<Self, FormatError> {
        let tokens = tokenize(&text).map_err(FormatError::new)?;
        Ok(Self { text, tokens, name: None })
    }

    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0, hides_name: false }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// Returns the length of the text in bytes.
    pub fn size(&self) -> usize {
        self.text.len()
    }

    /// Adds this document's name, and the line and column, to an error about one of its nodes.
    pub fn error(&self, error: FormatError) -> Error {
        located(self.name.as_deref().unwrap_or_default(), &self.text, &error)
    }
}

/// One value of a document.
#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    document: &'d Document,
    /// The index of the value's token.
    index: u32,
    /// Whether this is a [`payload`](Self::payload) view, which treats the value as if it had no name.
    hides_name: bool,
}

impl<'d> Node<'d> {
    fn token(self) -> Token {
        self.document.tokens[self.index as usize]
    }

    /// Returns the syntactic kind. The payload of a bare name, such as a unit variant, counts as an empty tuple.
    pub fn kind(self) -> Kind {
        match self.token().kind {
            Kind::Word | Kind::Text if self.hides_name => Kind::Tuple,
            kind => kind,
        }
    }

    /// Returns the source text of a scalar, or of the name before a bracket. It is empty if there is no name.
    pub fn spelling(self) -> &'d str {
        let Token { start, end, .. } = self.token();
        if self.hides_name { "" } else { &self.document.text[start as usize..end as usize] }
    }

    /// Returns the unquoted text of a word or a string, or of the name before a bracket.
    pub fn name(self) -> Option<Cow<'d, str>> {
        let is_literal =
            matches!(self.kind(), Kind::Number | Kind::Char | Kind::Range | Kind::Bytes);
        let is_named = !is_literal && !self.spelling().is_empty();
        is_named.then(|| literal::unquoted(self.spelling()))
    }

    /// Returns a number that is unique to this node within its document.
    pub fn identity(self) -> u32 {
        self.index
    }

    pub fn is_named(self, name: &str) -> bool {
        self.name().is_some_and(|own| own == name)
    }

    /// Returns the same value without its name, so `Circle(radius: 1)` reads as `(radius: 1)`.
    pub fn payload(self) -> Self {
        Self { hides_name: true, ..self }
    }

    /// Yields the values directly inside the brackets. In a struct or a map, keys and values alternate.
    pub fn children(self) -> Children<'d> {
        Children { document: self.document, next: self.index + 1, end: self.token().next }
    }

    /// Yields the keys and values of a struct or a map.
    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let mut children = self.children();
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    pub fn has_pairs(self) -> bool {
        matches!(self.kind(), Kind::Struct | Kind::Map)
    }

    /// Returns the value under the key `name`, if this is a struct or a map that has one.
    pub fn field(self, name: &str) -> Option<Self> {
        if !self.has_pairs() {
            return None;
        }
        self.pairs().find(|(key, _)| key.is_named(name)).map(|(_, value)| value)
    }

    /// Returns the element of a tuple that has exactly one.
    pub fn only_child(self) -> Option<Self> {
        let mut children = self.children();
        children.next().filter(|_| self.kind() == Kind::Tuple && children.next().is_none())
    }

    /// Yields this node and all its descendants in pre-order, each with its own number of descendants.
    pub fn flattened(self) -> impl Iterator<Item = (Self, u32)> {
        let node = move |index| Self { index, hides_name: false, ..self };
        (self.index..self.token().next).map(move |at| (node(at), node(at).token().next - at - 1))
    }

    /// Returns the approximate length of this value's source text, in bytes.
    pub fn size(self) -> usize {
        let Token { start, next, .. } = self.token();
        (self.document.tokens[next as usize - 1].end - start) as usize + 1
    }

    /// Attaches this node's position to an error, unless the error has one already or the document is generated.
    pub fn locate(self, error: FormatError) -> FormatError {
        if self.document.name.is_some() {
            error.at_offset(self.token().start as usize)
        } else {
            error
        }
    }

    pub fn error(self, message: impl fmt::Display) -> FormatError {
        self.locate(FormatError::new(message))
    }

    /// Makes an "expected this, not that" error at this node.
    pub fn mismatch(self, expected: impl fmt::Display) -> FormatError {
        let spelling = truncated(self.spelling());
        let found = match self.kind() {
            Kind::List => "a list".to_owned(),
            Kind::Map => "a map".to_owned(),
            Kind::Tuple | Kind::Struct => format!("`{spelling}(..)`"),
            _ => format!("`{spelling}`"),
        };
        self.error(format_args!("expected {expected}, not {found}"))
    }
}

/// Prints the value as RON on one line.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spelling())?;
        let Some([open, close]) = self.kind().brackets() else { return Ok(()) };
        write!(f, "{open}")?;
        for (index, child) in self.children().enumerate() {
            let is_value = self.has_pairs() && index % 2 == 1;
            let separator = if is_value { ": " } else { ", " };
            write!(f, "{}{child}", if index == 0 { "" } else { separator })?;
        }
        write!(f, "{close}")
    }
}

/// An iterator over a node's direct children, which skips from each child's token to that of its next sibling.
#[derive(Clone)]
pub(crate) struct Children<'d> {
    document: &'d Document,
    next: u32,
    end: u32,
}

impl<'d> Iterator for Children<'d> {
    type Item = Node<'d>;

    fn next(&mut self) -> Option<Node<'d>> {
        if self.next >= self.end {
            return None;
        }
        let node = Node { document: self.document, index: self.next, hides_name: false };
        self.next = node.token().next;
        Some(node)
    }
}
