//! [`FormatError`]: the error of parsing, decoding and encoding, with plainer wording for serde's standard messages.

use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::suggest::{did_you_mean, truncated};

/// What is wrong with a value, and where in its file once that is known.
#[derive(Debug)]
pub struct FormatError(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    /// The byte offset in the document, once a node has supplied it.
    offset: Option<usize>,
    /// The field that serde reported as a duplicate, if that is what this error is.
    repeated_field: Option<&'static str>,
    /// The field that serde reported as missing, if that is what this error is.
    missing_field: Option<&'static str>,
    /// The name that is unknown, and the known ones, if that is what this error is.
    unknown: Option<(String, Vec<String>)>,
}

impl FormatError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), ..Details::default() }))
    }

    /// Makes an error for an unknown name, which suggests the nearest known one. `what` is a noun such as "field".
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let known = Vec::from_iter(known.map(str::to_owned));
        let nearest = did_you_mean(name, known.iter().map(String::as_str));
        let mut error =
            Self::new(format_args!("there is no {what} `{}`{nearest}", truncated(name)));
        error.0.unknown = Some((name.to_owned(), known));
        error
    }

    /// The arguments of [`unknown`](Self::unknown), if that made this error.
    pub(crate) fn unknown_name(&self) -> Option<(&str, &[String])> {
        self.0.unknown.as_ref().map(|(name, known)| (&**name, &**known))
    }

    /// Sets the position, unless one is set already. An error passes outward through the nodes that contain it, so the
    /// first position is the most precise.
    pub(super) fn at_offset(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    pub(crate) fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// Returns the duplicated field, but only while the error has no position. That limits it to the struct that has
    /// just failed, and hides it from the structs around that one.
    pub(super) fn repeated_field(&self) -> Option<&'static str> {
        self.0.repeated_field.filter(|_| self.0.offset.is_none())
    }

    /// As `repeated_field`, for one that is missing.
    pub(super) fn absent_field(&self) -> Option<&'static str> {
        self.0.missing_field.filter(|_| self.0.offset.is_none())
    }

    /// Adds to the message, if it is that of a missing field.
    pub(crate) fn explain_missing_field(mut self, advice: impl FnOnce() -> Option<String>) -> Self {
        self.0.message.extend(self.0.missing_field.and_then(|_| advice()));
        self
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for FormatError {}

impl serde::ser::Error for FormatError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for FormatError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(format_args!("expected {expected}, not {}", truncated(&found.to_string())))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(count: usize, expected: &dyn Expected) -> Self {
        Self::new(format_args!("too few values ({count}) for {expected}"))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("variant", name, known.iter().copied())
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("field", name, known.iter().copied())
    }

    fn missing_field(name: &'static str) -> Self {
        let mut error =
            Self::new(format_args!("the field `{name}` is missing, and has no default"));
        error.0.missing_field = Some(name);
        error
    }

    fn duplicate_field(name: &'static str) -> Self {
        let mut error = Self::new(format_args!("the field `{name}` is given twice"));
        error.0.repeated_field = Some(name);
        error
    }
}
