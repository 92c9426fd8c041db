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

/// Decodes the escape sequence at the start of `text`. Returns its character and its length in bytes, or `None` if it
/// is invalid.
pub(super) fn escape_at(text: &str) -> Option<(char, usize)> {
    let code = |digits: &str| char::from_u32(u32::from_str_radix(digits, 16).ok()?);
    let simple = match text.as_bytes().get(1)? {
        b'x' => return Some((code(text.get(2..4)?).filter(char::is_ascii)?, 4)),
        b'u' => {
            let inside = text[2..].strip_prefix('{')?;
            let length = inside.bytes().take(7).position(|byte| byte == b'}')?;
            return Some((code(&inside[..length])?, length + 4));
        }
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'0' => '\0',
        &plain @ (b'\\' | b'"' | b'\'') => plain.into(),
        _ => return None,
    };
    Some((simple, 2))
}

/// Returns the text of a word, string or character, with any raw prefix and quotes removed and escapes decoded. The
/// parser must already have validated `spelling`.
pub(super) fn unquoted(spelling: &str) -> Cow<'_, str> {
    if !spelling.ends_with(['"', '\'', '#']) {
        return spelling.strip_prefix("r#").unwrap_or(spelling).into();
    }
    if let Some(raw) = spelling.strip_prefix('r') {
        let quoted = raw.trim_matches('#');
        return quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default().into();
    }
    let mut rest = &spelling[1..spelling.len() - 1];
    let mut text = Cow::Borrowed("");
    while let Some(at) = rest.find('\\') {
        let (character, length) = escape_at(&rest[at..]).unwrap_or(('\\', 1));
        text.to_mut().extend(rest[..at].chars().chain([character]));
        rest = &rest[at + length..];
    }
    text + rest
}

/// Strips a number of its underscores, and of a type suffix such as `u8`.
pub(super) fn digits(spelling: &str) -> Cow<'_, str> {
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
