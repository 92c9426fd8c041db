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

impl TextBlock {
    /// Each visible character, with the point on the baseline where its glyph starts.
    pub fn glyphs(&self) -> impl Iterator<Item = (char, Vec2)> {
        self.lines().flat_map(move |(line, area)| {
            let baseline = area.center().y + self.font.cap_height() * self.size / 2.0;
            let mut pen = 0.0;
            self.with_spacing(line).filter_map(move |(c, (shift, advance))| {
                let start = Vec2::new(area.min.x + (pen + shift) * self.size, baseline);
                pen += advance;
                (!c.is_whitespace() && !c.is_control()).then_some((c, start))
            })
        })
    }

    /// Yields each character of a line with its shift and advance, in ems, from [`Font::spacing`].
    fn with_spacing(&self, line: &str) -> impl Iterator<Item = (char, (f32, f32))> {
        line.chars().scan(None, |previous, c| Some((c, self.font.spacing(previous.replace(c), c))))
    }

    /// The rectangle that the lines take up, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.lines().map(|(_, area)| area).reduce(|a, b| a.union(&b))
    }

    /// Yields each line with the rectangle that it takes up after alignment.
    fn lines(&self) -> impl Iterator<Item = (&str, Rect)> {
        let height = LINE_HEIGHT * self.size;
        let top = -(self.text.lines().count() as f32) * height / 2.0;
        self.text.lines().enumerate().map(move |(row, line)| {
            let width =
                self.with_spacing(line).map(|(_, (_, advance))| advance).sum::<f32>() * self.size;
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
