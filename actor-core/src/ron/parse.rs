//! From text to tokens, in one pass.

use super::MAX_DEPTH;
use super::error::FormatError;
use super::literal::{escape_at, is_name_part, is_name_start, is_raw_name_part};

/// Each field is looked for among the others, which only a bound on their number keeps quick.
const MAX_FIELDS: usize = 1024;
/// A token holds its offsets in 32 bits.
pub(super) const MAX_SIZE: usize = 1 << 30;

/// The numbers are part of a file's digest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Number = 0,
    Char = 1,
    Text = 2,
    Word = 3,
    List = 4,
    Map = 5,
    Tuple = 6,
    Struct = 7,
}

impl Kind {
    pub(super) fn brackets(self) -> Option<[char; 2]> {
        match self {
            Self::List => Some(['[', ']']),
            Self::Map => Some(['{', '}']),
            Self::Tuple | Self::Struct => Some(['(', ')']),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub kind: Kind,
    /// The bytes of a scalar, or of the name before a bracket.
    pub start: u32,
    pub end: u32,
    /// The token after all that is inside this one.
    pub next: u32,
}

pub(super) fn tokenize(text: &str) -> Result<Vec<Token>, FormatError> {
    let mut parser = Parser { text, offset: 0, tokens: Vec::new() };
    if text.len() > MAX_SIZE {
        return Err(parser.error(format!("the file is larger than {} MiB", MAX_SIZE >> 20)));
    }
    parser.skip_trivia()?;
    // RON's extensions, `#![enable(..)]`, ask for what is always allowed here.
    while parser.rest().starts_with("#![") {
        parser.offset +=
            parser.rest().find(']').ok_or_else(|| parser.error("this `[` is never closed"))? + 1;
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

    fn skip_block_comment(&mut self) -> Result<(), FormatError> {
        let (mut rest, mut depth) = (self.rest().as_bytes(), 0_usize);
        loop {
            (rest, depth) = match rest {
                [b'/', b'*', tail @ ..] => (tail, depth + 1),
                [b'*', b'/', tail @ ..] => (tail, depth - 1),
                [_, tail @ ..] => (tail, depth),
                [] => return Err(self.error("this comment is never closed")),
            };
            if depth == 0 {
                self.offset = self.text.len() - rest.len();
                return Ok(());
            }
        }
    }

    /// Takes `punctuation` and the blanks after it, if it is next.
    fn eat(&mut self, punctuation: char) -> Result<bool, FormatError> {
        if !self.rest().starts_with(punctuation) {
            return Ok(false);
        }
        self.offset += 1;
        self.skip_trivia().map(|()| true)
    }

    /// Takes a value and the blanks after it.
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
        self.tokens.push(Token { kind, start, end, next: 0 });
        let kind =
            kind.brackets().map_or(Ok(kind), |brackets| self.group(kind, brackets, depth))?;
        self.tokens[index] = Token { kind, start, end, next: self.tokens.len() as u32 };
        Ok(kind)
    }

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

    fn raw_text(&mut self) -> Result<(), FormatError> {
        let opening = self.rest().find('"').unwrap_or_default() + 1;
        let closing = format!("\"{}", "#".repeat(opening - 2));
        let length = self.rest()[opening..].find(&closing);
        self.offset += opening
            + length.ok_or_else(|| self.error("this quote is never closed"))?
            + closing.len();
        Ok(())
    }
}
