//! Text layout. The built-in font is monospaced, so text has the same bounds in every build,
//! with or without a font library.

use glam::Vec2;

use crate::values::rect::Rect;

/// Which end of each line of text sits on its anchor. The block is always centred vertically.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Lines start at the anchor.
    Left,
    /// Lines are centred on the anchor.
    #[default]
    Center,
    /// Lines end at the anchor.
    Right,
}

/// Lines of text in the built-in font, around their own origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextBlock {
    /// The characters. `\n` starts a new line.
    pub text: String,
    /// The font size: the height of an em.
    pub size: f32,
    /// Where the lines sit.
    pub align: Align,
}

// The measures of DejaVu Sans Mono, in ems.
const ADVANCE: f32 = 1233.0 / 2048.0;
const CAP_HEIGHT: f32 = 1493.0 / 2048.0;
const LINE_HEIGHT: f32 = 1.2;

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

fn cells(c: char) -> usize {
    match c {
        '\t' => 4,
        _ => usize::from(!c.is_control() && !is_accent(c)),
    }
}

impl TextBlock {
    /// Each visible character, with the point on the baseline where its glyph starts.
    pub fn glyphs(&self) -> impl Iterator<Item = (char, Vec2)> {
        self.lines().flat_map(move |(line, area)| {
            let baseline = area.center().y + CAP_HEIGHT * self.size / 2.0;
            let mut used = 0;
            line.chars().filter_map(move |c| {
                let cell = used as f32 - f32::from(is_accent(c));
                used += cells(c);
                let origin = Vec2::new(area.min.x + cell * ADVANCE * self.size, baseline);
                (!c.is_whitespace() && !c.is_control()).then_some((c, origin))
            })
        })
    }

    /// The rectangle that the lines take up, or `None` if there are none.
    pub fn bounds(&self) -> Option<Rect> {
        self.lines().map(|(_, area)| area).reduce(|a, b| a.union(&b))
    }

    fn lines(&self) -> impl Iterator<Item = (&str, Rect)> {
        let height = LINE_HEIGHT * self.size;
        let top = -(self.text.lines().count() as f32) * height / 2.0;
        self.text.lines().enumerate().map(move |(row, line)| {
            let width = line.chars().map(cells).sum::<usize>() as f32 * ADVANCE * self.size;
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
