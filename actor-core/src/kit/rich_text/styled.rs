//! [`StyledText`]: a string with colours, and [`Typeface`]: a font with the way to lay it out.

use crate::{Color, Font};

/// A string in which some parts have colours of their own. There is no markup, so a player's text is only ever text.
/// It needs the feature `text`.
///
/// ```
/// # use actor_core::{Color, StyledText};
/// let name = "<b>Zoë";
/// let greeting = StyledText::from("Welcome, ").colored(name, Color::YELLOW).plain("!");
/// assert_eq!(greeting.as_str(), "Welcome, <b>Zoë!");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Written", into = "Written")
)]
pub struct StyledText {
    text: String,
    /// The end of each part, in bytes, with its colour. What follows the last has none.
    parts: Vec<(usize, Option<Color>)>,
}

impl StyledText {
    /// Adds text in a colour.
    pub fn colored(mut self, text: &str, color: Color) -> Self {
        if self.parts.last().map_or(0, |part| part.0) < self.text.len() {
            self.parts.push((self.text.len(), None));
        }
        self.text += text;
        self.parts.push((self.text.len(), Some(color)));
        self
    }

    /// Adds text in the colour of whatever shows it.
    pub fn plain(mut self, text: &str) -> Self {
        self.text += text;
        self
    }

    /// All of the text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn color_at(&self, offset: usize) -> Option<Color> {
        self.parts.get(self.parts.partition_point(|part| part.0 <= offset))?.1
    }
}

impl From<&str> for StyledText {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for StyledText {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<String> for StyledText {
    fn from(text: String) -> Self {
        Self { text, parts: Vec::new() }
    }
}

/// The form in files: a string, or a list of strings with their colours.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(
    untagged,
    expecting = "a string, or a list such as `[(\"red\", Some(\"#f00\")), (\"plain\", None)]`"
)]
enum Written {
    Plain(String),
    Parts(Vec<(String, Option<Color>)>),
}

#[cfg(feature = "serde")]
impl From<Written> for StyledText {
    fn from(written: Written) -> Self {
        match written {
            Written::Plain(text) => text.into(),
            Written::Parts(parts) => parts.iter().fold(Self::default(), |all, part| match part {
                (text, Some(color)) => all.colored(text, *color),
                (text, None) => all.plain(text),
            }),
        }
    }
}

#[cfg(feature = "serde")]
impl From<StyledText> for Written {
    fn from(StyledText { text, parts }: StyledText) -> Self {
        if parts.is_empty() {
            return Self::Plain(text);
        }
        let mut start = 0;
        let parts = parts.into_iter().chain([(text.len(), None)]);
        let part = |(end, color)| (text[std::mem::replace(&mut start, end)..end].to_owned(), color);
        Self::Parts(parts.map(part).collect())
    }
}

/// A font as [`RichText`](crate::RichText) uses it. A [`Font`] converts into one that is laid out character by
/// character, from left to right, and `Font::shaped` gives one that is shaped. It needs the feature `text`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Typeface {
    pub(super) font: Font,
    #[cfg(feature = "shaping")]
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub(super) shaped: bool,
}

impl From<Font> for Typeface {
    #[allow(clippy::needless_update, reason = "a feature adds a field")]
    fn from(font: Font) -> Self {
        Self { font, ..Self::default() }
    }
}

#[cfg(feature = "shaping")]
impl Font {
    /// This font with its ligatures, joining forms and placed marks, as Arabic and the Indic scripts need. A text that
    /// has such a font also runs from right to left where its letters do. It needs the feature `shaping`.
    pub fn shaped(self) -> Typeface {
        Typeface { font: self, shaped: true }
    }
}
