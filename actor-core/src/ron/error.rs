use std::fmt;

use serde::de::{Expected, Unexpected};

use crate::suggest::{abridged, advice};

/// What is wrong with a value, and where in its file once that is known.
#[derive(Debug)]
pub struct FormatError(Box<Details>);

#[derive(Debug, Default)]
struct Details {
    message: String,
    offset: Option<usize>,
    repeated_field: Option<&'static str>,
}

impl FormatError {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), ..Details::default() }))
    }

    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        Self::new(format_args!("there is no {what} `{}`{}", abridged(name), advice(name, known)))
    }

    /// The first place that it is given is the innermost, and stays.
    pub(super) fn at_offset(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    pub(super) fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// The field that was met twice, in the struct that has only just failed.
    pub(super) fn repeated_field(&self) -> Option<&'static str> {
        self.0.repeated_field.filter(|_| self.0.offset.is_none())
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
        Self::new(format_args!("expected {expected}, not {}", abridged(&found.to_string())))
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
        Self::new(format_args!("the field `{name}` is missing, and has no default"))
    }

    fn duplicate_field(name: &'static str) -> Self {
        let mut error = Self::new(format_args!("the field `{name}` is given twice"));
        error.0.repeated_field = Some(name);
        error
    }
}
