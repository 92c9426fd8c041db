//! The lexical rules of RON's identifiers, strings and numbers.

use std::borrow::Cow;

pub(super) fn is_name_start(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

pub(super) fn is_name_part(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

/// Returns whether `c` may appear in a raw identifier, such as `r#level-1.5`.
pub(super) fn is_raw_name_part(c: char) -> bool {
    is_name_part(c) || matches!(c, '.' | '+' | '-')
}

/// Unicode's white space, and the two direction marks that RON adds to it.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

/// Returns whether a word is one of the floats that are spelt without digits, such as `inf` or `NaNf32`.
pub(super) fn is_float_word(word: &str) -> bool {
    matches!(word.strip_prefix("inf").or(word.strip_prefix("NaN")), Some("" | "f32" | "f64"))
}

/// What an escape sequence stands for.
pub(super) enum Escape {
    Char(char),
    /// `\xNN`. In a string, several of these may spell one character in UTF-8.
    Byte(u8),
    /// A backslash at the end of a line, which removes the line break and the indentation after it.
    Continuation,
}

/// Decodes the escape sequence at the start of `text`. Returns it with its length in bytes, or `None` if it is invalid.
pub(super) fn escape_at(text: &str) -> Option<(Escape, usize)> {
    let simple = match text.as_bytes().get(1)? {
        b'x' => return Some((Escape::Byte(u8::from_str_radix(text.get(2..4)?, 16).ok()?), 4)),
        b'u' => {
            let inside = text[2..].strip_prefix('{')?;
            let length = inside.bytes().take(7).position(|byte| byte == b'}')?;
            let code = u32::from_str_radix(&inside[..length], 16).ok()?;
            return Some((Escape::Char(char::from_u32(code)?), length + 4));
        }
        b'\n' => {
            let rest = text[1..].trim_start_matches([' ', '\t', '\n', '\r']);
            return Some((Escape::Continuation, text.len() - rest.len()));
        }
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'0' => '\0',
        &plain @ (b'\\' | b'"' | b'\'') => plain.into(),
        _ => return None,
    };
    Some((Escape::Char(simple), 2))
}

/// Returns what is between a literal's quotes, with escapes decoded. The parser must already have validated `spelling`.
pub(super) fn bytes(spelling: &str) -> Vec<u8> {
    let spelling = spelling.strip_prefix('b').unwrap_or(spelling);
    let mut rest = between_quotes(spelling);
    let mut bytes = Vec::new();
    while !spelling.starts_with('r')
        && let Some(at) = rest.find('\\')
    {
        bytes.extend(&rest.as_bytes()[..at]);
        let (escape, length) = escape_at(&rest[at..]).unwrap_or((Escape::Char('\\'), 1));
        match escape {
            Escape::Char(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            Escape::Byte(byte) => bytes.push(byte),
            Escape::Continuation => {}
        }
        rest = &rest[at + length..];
    }
    bytes.extend(rest.as_bytes());
    bytes
}

fn between_quotes(spelling: &str) -> &str {
    let quoted = spelling.strip_prefix('r').map_or(spelling, |raw| raw.trim_matches('#'));
    quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default()
}

/// Returns the text of a word, string or character, with any raw prefix and quotes removed and escapes decoded. The
/// parser must already have validated `spelling`.
pub(super) fn unquoted(spelling: &str) -> Cow<'_, str> {
    if !spelling.ends_with(['"', '\'', '#']) {
        spelling.strip_prefix("r#").unwrap_or(spelling).into()
    } else if spelling.contains('\\') {
        String::from_utf8_lossy(&bytes(spelling)).into_owned().into()
    } else {
        between_quotes(spelling).into()
    }
}

/// Returns whether a number ends in `f32` or `f64`, which makes it a float even if it is whole.
pub(super) fn has_float_suffix(spelling: &str) -> bool {
    (spelling.ends_with("f32") || spelling.ends_with("f64")) && !spelling.contains('x')
}

/// Strips a number of its underscores, and of a type suffix such as `u8`. A byte such as `b'a'` becomes a decimal.
pub(super) fn digits(spelling: &str) -> Cow<'_, str> {
    if spelling.starts_with("b'") {
        return bytes(spelling)[0].to_string().into();
    }
    let is_hex = spelling.contains('x');
    let suffix = spelling.rfind(|c| matches!(c, 'u' | 'i') || (c == 'f' && !is_hex));
    let is_width = |&at: &usize| matches!(&spelling[at + 1..], "8" | "16" | "32" | "64" | "128");
    let bare = &spelling[..suffix.filter(is_width).unwrap_or(spelling.len())];
    if bare.contains('_') { bare.replace('_', "").into() } else { bare.into() }
}

/// Parses a decimal, hexadecimal, octal or binary integer. Returns whether it is negative, and its magnitude.
pub(super) fn integer(digits: &str) -> Option<(bool, u128)> {
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let (radix, magnitude_digits) = match unsigned.split_at_checked(2) {
        Some(("0x", magnitude_digits)) => (16, magnitude_digits),
        Some(("0o", magnitude_digits)) => (8, magnitude_digits),
        Some(("0b", magnitude_digits)) => (2, magnitude_digits),
        _ => (10, unsigned),
    };
    // `from_str_radix` would accept a plus sign here, after the real sign or the prefix.
    if magnitude_digits.starts_with('+') {
        return None;
    }
    let magnitude = u128::from_str_radix(magnitude_digits, radix).ok()?;
    Some((digits.starts_with('-') && magnitude > 0, magnitude))
}
