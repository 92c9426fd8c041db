//! A single-pass recursive descent parser for RON. It outputs the syntax tree as a flat list of tokens in pre-order.

use super::MAX_DEPTH;
use super::error::FormatError;
use super::literal::{escape_at, is_name_part, is_name_start, is_raw_name_part};

/// The most fields that a struct may have. Fields are found by linear search, so reading a struct takes quadratic time.
const MAX_FIELDS: usize = 1024;
/// The largest document, in bytes. A token stores its offsets in 32 bits.
pub(super) const MAX_SIZE: usize = 1 << 30;

/// The syntactic kind of a value. The discriminants are hashed into a file's digest, so they must not change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number = 0,
    Char = 1,
    /// A quoted or raw string.
    Text = 2,
    /// A bare identifier, such as a field name, a unit variant, `true` or `None`.
    Word = 3,
    List = 4,
    Map = 5,
    Tuple = 6,
    Struct = 7,
}

impl Kind {
    /// Returns the opening and closing bracket of a compound kind, or `None` for a scalar.
    pub(super) fn brackets(self) -> Option<[char; 2]> {
        match self {
            Self::List => Some(['[', ']']),
            Self::Map => Some(['{', '}']),
            Self::Tuple | Self::Struct => Some(['(', ')']),
            _ => None,
        }
    }
}

/// One value of the syntax tree. The tokens of its descendants follow it directly.
#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    /// `start..end` is the byte range of a scalar, or of the name before a bracket, which may be empty.
    pub start: u32,
    pub end: u32,
    /// The index of the first token after this value's descendants.
    pub next: u32,
}

/// Parses a whole document, which must hold exactly one value.
pub(super) fn tokenize(text: &str) -> Result<Vec<Token>, FormatError> {
    let mut parser = Parser { text, offset: 0, tokens: Vec::new() };
    if text.len() > MAX_SIZE {
        return Err(parser.error(format!("the file is larger than {} MiB", MAX_SIZE >> 20)));
    }
    parser.skip_trivia()?;
    // Extension attributes, `#![enable(..)]`, are skipped, because what they enable is always allowed here.
    while parser.rest().starts_with("#![") {
        let close =
            parser.rest().find(']').ok_or_else(|| parser.error("this `[` is never closed"))?;
        parser.offset += close + 1;
        parser.skip_trivia()?;
    }
    parser.value(0)?;
    match parser.peek() {
        None => Ok(parser.tokens),
        Some(_) => Err(parser.unexpected("the end of the file")),
    }
}

struct Parser<'t> {
    text: &'t str,
    /// The byte offset of the next character to read.
    offset: usize,
    tokens: Vec<Token>,
}

impl<'t> Parser<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.offset..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn error(&self, message: impl std::fmt::Display) -> FormatError {
        FormatError::new(message).at_offset(self.offset)
    }

    fn unexpected(&self, expected: impl std::fmt::Display) -> FormatError {
        match self.peek() {
            Some(found) => self.error(format!("expected {expected}, not {found:?}")),
            None => self.error(format!("the file ends too early: expected {expected}")),
        }
    }

    fn skip_while(&mut self, mut test: impl FnMut(char) -> bool) {
        self.offset += self.rest().find(|c| !test(c)).unwrap_or(self.rest().len());
    }

    /// Skips whitespace and comments.
    fn skip_trivia(&mut self) -> Result<(), FormatError> {
        loop {
            self.skip_while(char::is_whitespace);
            match self.rest().as_bytes() {
                [b'/', b'/', ..] => self.skip_while(|c| c != '\n'),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(()),
            }
        }
    }

    /// Skips one block comment. Block comments nest, as they do in Rust.
    fn skip_block_comment(&mut self) -> Result<(), FormatError> {
        let mut rest = self.rest().as_bytes();
        let mut depth = 0_usize;
        loop {
            match rest {
                [b'/', b'*', tail @ ..] => {
                    depth += 1;
                    rest = tail;
                }
                [b'*', b'/', tail @ ..] => {
                    depth -= 1;
                    rest = tail;
                }
                [_, tail @ ..] => rest = tail,
                [] => return Err(self.error("this comment is never closed")),
            }
            if depth == 0 {
                self.offset = self.text.len() - rest.len();
                return Ok(());
            }
        }
    }

    /// Consumes `punctuation` and the trivia after it, if it comes next. Returns whether it did.
    fn eat(&mut self, punctuation: char) -> Result<bool, FormatError> {
        if !self.rest().starts_with(punctuation) {
            return Ok(false);
        }
        self.offset += 1;
        self.skip_trivia()?;
        Ok(true)
    }

    /// Parses a value and the trivia after it, and appends its tokens.
    fn value(&mut self, depth: usize) -> Result<Kind, FormatError> {
        let (start, index) = (self.offset as u32, self.tokens.len());
        let scalar = self.scalar()?;
        let end = self.offset as u32;
        self.skip_trivia()?;
        let kind = match (scalar, self.peek()) {
            (None | Some(Kind::Word | Kind::Text), Some('(')) => Kind::Tuple,
            (Some(scalar), _) => scalar,
            (None, Some('[')) => Kind::List,
            (None, Some('{')) => Kind::Map,
            (None, _) => return Err(self.unexpected("a value")),
        };
        // The token must precede its children, so it is pushed now and completed after them.
        self.tokens.push(Token { kind, start, end, next: 0 });
        let kind = match kind.brackets() {
            Some(brackets) => self.group(kind, brackets, depth)?,
            None => kind,
        };
        self.tokens[index] = Token { kind, start, end, next: self.tokens.len() as u32 };
        Ok(kind)
    }

    /// Parses a pair of brackets and their contents. Returns the final kind: what starts as a tuple turns out to be a
    /// struct if a colon follows its first element.
    fn group(
        &mut self,
        mut kind: Kind,
        [open, close]: [char; 2],
        depth: usize,
    ) -> Result<Kind, FormatError> {
        if depth == MAX_DEPTH {
            return Err(self.error(format!("brackets nest more than {MAX_DEPTH} deep")));
        }
        self.eat(open)?;
        let mut count = 0;
        while !self.eat(close)? {
            let start = self.offset;
            let is_name = matches!(self.value(depth + 1)?, Kind::Word | Kind::Text);
            if count == 0 && kind == Kind::Tuple && self.peek() == Some(':') {
                kind = Kind::Struct;
            }
            count += 1;
            if kind == Kind::Struct && !(is_name && count <= MAX_FIELDS) {
                let too_many = format!("a struct has at most {MAX_FIELDS} fields");
                let message = if is_name { &too_many } else { "expected the name of a field" };
                return Err(FormatError::new(message).at_offset(start));
            }
            if matches!(kind, Kind::Struct | Kind::Map) {
                if !self.eat(':')? {
                    return Err(self.unexpected("`:`"));
                }
                self.value(depth + 1)?;
            }
            if !self.eat(',')? && self.peek() != Some(close) {
                return Err(self.unexpected(format_args!("`,` or `{close}`")));
            }
        }
        Ok(kind)
    }

    /// Consumes a scalar or a name, if one comes next. Numbers are only delimited here, and are validated when decoded.
    fn scalar(&mut self) -> Result<Option<Kind>, FormatError> {
        let after_r = self.rest().strip_prefix('r');
        let is_raw_text = after_r.is_some_and(|rest| rest.trim_start_matches('#').starts_with('"'));
        Ok(Some(match self.peek() {
            Some('"') => self.quoted('"').map(|()| Kind::Text)?,
            Some('\'') => self.quoted('\'').map(|()| Kind::Char)?,
            Some('0'..='9' | '+' | '-' | '.') => {
                self.skip_while(|c| {
                    c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.' | '_')
                });
                Kind::Number
            }
            Some('r') if is_raw_text => self.raw_text().map(|()| Kind::Text)?,
            Some('r') if self.rest().starts_with("r#") => {
                self.offset += 2;
                self.skip_while(is_raw_name_part);
                Kind::Word
            }
            Some(first) if is_name_start(first) => {
                self.skip_while(is_name_part);
                Kind::Word
            }
            _ => return Ok(None),
        }))
    }

    /// Consumes a string or character literal, and checks its escapes.
    fn quoted(&mut self, quote: char) -> Result<(), FormatError> {
        let start = self.offset;
        self.offset += 1;
        loop {
            self.skip_while(|c| c != quote && c != '\\');
            match self.peek() {
                None => return Err(FormatError::new("this quote is never closed").at_offset(start)),
                Some('\\') => {
                    let unknown = || self.error("this is no escape: for a backslash, write `\\\\`");
                    self.offset += escape_at(self.rest()).ok_or_else(unknown)?.1;
                }
                Some(_) => {
                    self.offset += 1;
                    return Ok(());
                }
            }
        }
    }

    /// Consumes a raw string, such as `r#"text"#`.
    fn raw_text(&mut self) -> Result<(), FormatError> {
        let opening = self.rest().find('"').unwrap_or_default() + 1;
        let closing = format!("\"{}", "#".repeat(opening - 2));
        let Some(length) = self.rest()[opening..].find(&closing) else {
            return Err(self.error("this quote is never closed"));
        };
        self.offset += opening + length + closing.len();
        Ok(())
    }
}
