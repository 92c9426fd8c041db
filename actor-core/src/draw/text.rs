//! Text layout: left to right, with kerning and without shaping.

use glam::Vec2;

use crate::assets::font::Font;
use crate::math::rect::Rect;

/// Which end of each line of text sits on its anchor. The block is always centred vertically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Align {
    /// Lines start at the anchor.
    Left,
    /// Lines are centred on the anchor.
    #[default]
    Center,
    /// Lines end at the anchor.
    Right,
}

/// Lines of text, around their own origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextBlock {
    /// The characters. `\n` starts a new line.
    pub text: String,
    /// The font size: the height of an em.
    pub size: f32,
    /// Where the lines sit.
    pub align: Align,
    /// The typeface.
    pub font: Font,
}

/// The distance between baselines, in ems.
const LINE_HEIGHT: f32 = 1.2;

/// Returns whether a character takes no room and draws nothing, whatever glyph a font has for it. These are the
/// controls, but for the tab and the line feed, and Unicode's `Default_Ignorable_Code_Point`s.
fn is_invisible(character: char) -> bool {
    match character {
        '\t' | '\n' => false,
        // The soft hyphen, the grapheme joiner, and the marks, joiners, embeddings and isolates.
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {
            true
        }
        '\u{2060}'..='\u{206f}' | '\u{feff}' => true,
        // Hangul fillers, and Khmer's inherent vowels.
        '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{17b4}' | '\u{17b5}' => true,
        // Variation selectors and tags.
        '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e0fff}' => true,
        // The controls of annotations, shorthand and musical notation.
        '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' => true,
        _ => character.is_control(),
    }
}

impl Font {
    /// How wide one line of text is when [`Canvas::text`](crate::Canvas::text) writes it at `size`.
    pub fn text_width(self, line: &str, size: f32) -> f32 {
        self.with_spacing(line).map(|(_, (_, advance))| advance).sum::<f32>() * size
    }

    /// Yields each character of a line with its shift and advance, in ems, from [`Font::spacing`]. Invisible ones are
    /// left out first, so that their neighbours are kerned as a pair.
    fn with_spacing(self, line: &str) -> impl Iterator<Item = (char, (f32, f32))> {
        line.chars()
            .filter(|&c| !is_invisible(c))
            .scan(None, move |previous, c| Some((c, self.spacing(previous.replace(c), c))))
    }
}

impl TextBlock {
    /// Each visible character, with the point on the baseline where its glyph starts.
    pub fn glyphs(&self) -> impl Iterator<Item = (char, Vec2)> {
        self.lines().flat_map(move |(line, area)| {
            let baseline = area.center().y + self.font.cap_height() * self.size / 2.0;
            let mut pen = 0.0;
            self.font.with_spacing(line).filter_map(move |(c, (shift, advance))| {
                let start = Vec2::new(area.min.x + (pen + shift) * self.size, baseline);
                pen += advance;
                (!c.is_whitespace()).then_some((c, start))
            })
        })
    }

    /// The rectangle that the lines take up, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.lines().map(|(_, area)| area).reduce(|a, b| a.union(&b))
    }

    /// Yields each line with the rectangle that it takes up after alignment.
    fn lines(&self) -> impl Iterator<Item = (&str, Rect)> {
        let height = LINE_HEIGHT * self.size;
        // Invisible characters alone do not make a last line.
        let text = self.text.trim_end_matches(is_invisible);
        let top = -(text.lines().count() as f32) * height / 2.0;
        text.lines().enumerate().map(move |(row, line)| {
            let width = self.font.text_width(line, self.size);
            let left = match self.align {
                Align::Left => 0.0,
                Align::Center => -width / 2.0,
                Align::Right => -width,
            };
            let min = Vec2::new(left, top + row as f32 * height);
            (line, Rect::new(min, min + Vec2::new(width, height)))
        })
    }
}
