//! A parsed file: its text, and one flat list of tokens that point into it.

use std::borrow::Cow;
use std::fmt;

use super::error::FormatError;
use super::literal;
use super::parse::{Kind, Token, tokenize};
use crate::error::{Error, ErrorKind};
use crate::suggest::abridged;

pub(crate) struct Document {
    text: String,
    tokens: Vec<Token>,
    /// What errors call it. `None` for text that we wrote ourselves and nobody can look at.
    name: Option<String>,
}

/// An error at a byte of a file.
pub(super) fn located(name: &str, text: &str, error: &FormatError) -> Error {
    let before = &text[..error.offset().unwrap_or(0)];
    let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
    Error::new(ErrorKind::BadFile, format!("{name}:{line}:{column}: {error}"))
}

impl Document {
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

    pub fn size(&self) -> usize {
        self.text.len()
    }

    pub fn error(&self, error: FormatError) -> Error {
        located(self.name.as_deref().unwrap_or_default(), &self.text, &error)
    }
}

/// One value of a document.
#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    document: &'d Document,
    index: u32,
    hides_name: bool,
}

impl<'d> Node<'d> {
    fn token(self) -> Token {
        self.document.tokens[self.index as usize]
    }

    /// A name without brackets, once the name has been taken, is an empty tuple.
    pub fn kind(self) -> Kind {
        match self.token().kind {
            Kind::Word | Kind::Text if self.hides_name => Kind::Tuple,
            kind => kind,
        }
    }

    /// A scalar as it is written, or the name before a bracket.
    pub fn spelling(self) -> &'d str {
        let Token { start, end, .. } = self.token();
        if self.hides_name { "" } else { &self.document.text[start as usize..end as usize] }
    }

    /// What a word or a string says, or the name before a bracket.
    pub fn name(self) -> Option<Cow<'d, str>> {
        let is_named =
            !matches!(self.kind(), Kind::Number | Kind::Char) && !self.spelling().is_empty();
        is_named.then(|| literal::unquoted(self.spelling()))
    }

    /// Tells it from the other nodes of its document.
    pub fn identity(self) -> u32 {
        self.index
    }

    pub fn is_named(self, name: &str) -> bool {
        self.name().is_some_and(|own| own == name)
    }

    /// What follows the name.
    pub fn payload(self) -> Self {
        Self { hides_name: true, ..self }
    }

    /// What is in its brackets. Keys and values take turns.
    pub fn children(self) -> Children<'d> {
        Children { document: self.document, next: self.index + 1, end: self.token().next }
    }

    pub fn pairs(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let mut children = self.children();
        std::iter::from_fn(move || children.next().zip(children.next()))
    }

    pub fn has_pairs(self) -> bool {
        matches!(self.kind(), Kind::Struct | Kind::Map)
    }

    pub fn field(self, name: &str) -> Option<Self> {
        let mut pairs = self.has_pairs().then(|| self.pairs())?;
        pairs.find(|(key, _)| key.is_named(name)).map(|(_, value)| value)
    }

    /// The value in a tuple of one.
    pub fn only_child(self) -> Option<Self> {
        let mut children = self.children();
        children.next().filter(|_| self.kind() == Kind::Tuple && children.next().is_none())
    }

    /// It and all that is inside it, in order, each with how many values are inside that.
    pub fn flattened(self) -> impl Iterator<Item = (Self, u32)> {
        let node = move |index| Self { index, hides_name: false, ..self };
        (self.index..self.token().next).map(move |at| (node(at), node(at).token().next - at - 1))
    }

    /// About how many bytes it takes.
    pub fn size(self) -> usize {
        let Token { start, next, .. } = self.token();
        (self.document.tokens[next as usize - 1].end - start) as usize + 1
    }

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

    pub fn mismatch(self, expected: impl fmt::Display) -> FormatError {
        let spelling = abridged(self.spelling());
        let found = match self.kind() {
            Kind::List => "a list".to_owned(),
            Kind::Map => "a map".to_owned(),
            Kind::Tuple | Kind::Struct => format!("`{spelling}(..)`"),
            _ => format!("`{spelling}`"),
        };
        self.error(format_args!("expected {expected}, not {found}"))
    }
}

/// On one line.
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

#[derive(Clone)]
pub(crate) struct Children<'d> {
    document: &'d Document,
    next: u32,
    end: u32,
}

impl<'d> Iterator for Children<'d> {
    type Item = Node<'d>;

    fn next(&mut self) -> Option<Node<'d>> {
        let node = Node { document: self.document, index: self.next, hides_name: false };
        (self.next < self.end).then(|| {
            self.next = node.token().next;
            node
        })
    }
}
