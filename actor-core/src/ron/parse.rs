//! A single-pass recursive descent parser for RON. It outputs the syntax tree as a flat list of tokens in pre-order.

use super::MAX_DEPTH;
use super::error::FormatError;
use super::literal::{self, Escape, escape_at, is_name_part, is_name_start, is_raw_name_part};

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
    /// A range such as `1..5` or `..=9`. Its spelling is the whole range, and its children are the bounds that it has.
    Range = 8,
    /// A quoted or raw byte string.
    Bytes = 9,
}

impl Kind {
    /// Returns the opening and closing bracket of a compound kind, or `None` for a scalar.
    pub(crate) fn brackets(self) -> Option<[char; 2]> {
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
    while parser.eat('#')? {
        parser.skip_attribute()?;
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
            self.skip_while(literal::is_blank);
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

    /// Skips what follows the `#` of an attribute. `#![enable(..)]` can be ignored because what it enables is always
    /// allowed here, and the other attributes are for editors.
    fn skip_attribute(&mut self) -> Result<(), FormatError> {
        if !(self.eat('!')? && self.peek() == Some('[')) {
            return Err(self.unexpected("an attribute, as in `#![enable(..)]`"));
        }
        let start = self.offset;
        while !self.eat(']')? {
            let never_closed = || FormatError::new("this `[` is never closed").at_offset(start);
            let next = self.peek().ok_or_else(never_closed)?;
            // A string is skipped whole, since it may hold a bracket.
            if self.scalar()?.is_none() {
                self.offset += next.len_utf8();
            }
            self.skip_trivia()?;
        }
        Ok(())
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
        if self.rest().starts_with("..") && (scalar.is_none() || self.is_number(scalar, start)) {
            return self.range(start);
        }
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

    /// Returns whether the scalar that has just been consumed, from the offset `start`, is a number.
    fn is_number(&self, scalar: Option<Kind>, start: u32) -> bool {
        scalar == Some(Kind::Number)
            || literal::is_float_word(&self.text[start as usize..self.offset])
    }

    /// Parses a range from its `..` on, and the trivia after it. Any lower bound has been consumed, from `start`.
    fn range(&mut self, start: u32) -> Result<Kind, FormatError> {
        let lower = start..self.offset as u32;
        let is_inclusive = self.rest().starts_with("..=");
        self.offset += if is_inclusive { 3 } else { 2 };
        let upper_start = self.offset as u32;
        let scalar = self.scalar()?;
        if (scalar.is_some() || is_inclusive) && !self.is_number(scalar, upper_start) {
            self.offset = upper_start as usize;
            return Err(self.unexpected("the number that ends the range"));
        }
        let end = self.offset as u32;
        let bounds = [lower, upper_start..end].into_iter().filter(|bound| !bound.is_empty());
        let next = (self.tokens.len() + 1 + bounds.clone().count()) as u32;
        self.tokens.push(Token { kind: Kind::Range, start, end, next });
        for bound in bounds {
            let next = self.tokens.len() as u32 + 1;
            self.tokens.push(Token {
                kind: Kind::Number,
                start: bound.start,
                end: bound.end,
                next,
            });
        }
        self.skip_trivia()?;
        Ok(Kind::Range)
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
        let (start, rest) = (self.offset, self.rest());
        let is_raw = |prefix| {
            rest.strip_prefix(prefix).is_some_and(|it| it.trim_start_matches('#').starts_with('"'))
        };
        Ok(Some(match self.peek() {
            Some('"') => self.text_literal('"').map(|()| Kind::Text)?,
            Some('\'') => self.text_literal('\'').map(|()| Kind::Char)?,
            Some('0'..='9' | '+' | '-' | '.') if !rest.starts_with("..") => {
                self.skip_while(|c| {
                    c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.' | '_')
                });
                // The number may be the lower bound of a range.
                if let Some(dots) = self.text[start..self.offset].find("..") {
                    self.offset = start + dots;
                }
                Kind::Number
            }
            Some('b') if rest.starts_with("b'") => self.byte().map(|()| Kind::Number)?,
            Some('b') if rest.starts_with("b\"") => {
                self.offset += 1;
                self.quoted('"').map(|_| Kind::Bytes)?
            }
            Some('b') if is_raw("br") => {
                self.offset += 1;
                self.raw_text().map(|()| Kind::Bytes)?
            }
            Some('r') if is_raw("r") => self.raw_text().map(|()| Kind::Text)?,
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

    /// Consumes a string or character literal, and checks that its `\x` escapes leave it valid UTF-8.
    fn text_literal(&mut self, quote: char) -> Result<(), FormatError> {
        let start = self.offset;
        let has_byte_escape = self.quoted(quote)?;
        if has_byte_escape
            && str::from_utf8(&literal::bytes(&self.text[start..self.offset])).is_err()
        {
            let message = "these `\\x` escapes are not UTF-8: for a character, write `\\u{..}`";
            return Err(FormatError::new(message).at_offset(start));
        }
        Ok(())
    }

    /// Consumes a byte literal, such as `b'a'`.
    fn byte(&mut self) -> Result<(), FormatError> {
        let start = self.offset;
        self.offset += 1;
        self.quoted('\'')?;
        if literal::bytes(&self.text[start..self.offset]).len() != 1 {
            let message = "a byte is one ASCII character, or an escape such as `\\xff`";
            return Err(FormatError::new(message).at_offset(start));
        }
        Ok(())
    }

    /// Consumes a pair of quotes with their contents, and checks the escapes. Returns whether one of those is a `\x`.
    fn quoted(&mut self, quote: char) -> Result<bool, FormatError> {
        let start = self.offset;
        let mut has_byte_escape = false;
        self.offset += 1;
        loop {
            self.skip_while(|c| c != quote && c != '\\');
            match self.peek() {
                None => return Err(FormatError::new("this quote is never closed").at_offset(start)),
                Some('\\') => {
                    let unknown = || self.error("this is no escape: for a backslash, write `\\\\`");
                    let (escape, length) = escape_at(self.rest()).ok_or_else(unknown)?;
                    has_byte_escape |= matches!(escape, Escape::Byte(_));
                    self.offset += length;
                }
                Some(_) => {
                    self.offset += 1;
                    return Ok(has_byte_escape);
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
