//! `RichText`: text that wraps, in several colours and fonts.

mod cluster;
mod layout;
#[cfg(feature = "shaping")]
mod shaping;
#[cfg(all(test, feature = "shaping"))]
mod shaping_tests;
mod styled;

use std::f32::consts::TAU;

use unicode_segmentation::UnicodeSegmentation;

use self::cluster::Cluster;
use self::layout::{Line, Settings, lay_out};
pub use self::styled::{StyledText, Typeface};
use super::drawable::drawable;
use crate::{Align, Canvas, Color, Vec2, behavior, vec2};

/// Which part of a block of text sits on its anchor. It needs the feature `text`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum VerticalAlign {
    /// The top of the first line.
    Top,
    /// The middle of the block.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "Middle"))]
    Center,
    /// The bottom of the last line.
    Bottom,
}

drawable! {
    /// Draws text that can wrap, have coloured parts and an outline, appear letter by letter, and fall back on other
    /// fonts. It needs the feature `text`. For a few plain words, [`Text`](crate::Text) costs less.
    ///
    /// ```
    /// # use actor_core::{RichText, StyledText, prelude::*};
    /// let line = StyledText::from("You found the ").colored("silver key", Color::YELLOW).plain(".");
    /// let mut speech = RichText::new(line).size(10.0).wrap(100.0).outline(1.0, Color::BLACK);
    /// assert_eq!(speech.measure().y, 24.0);
    /// speech.reveal = Some(speech.character_count() / 2);
    /// ```
    #[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
    pub struct RichText {
        /// What it says. `\n` starts a new line.
        pub text: StyledText,
        /// The height of an em. The default is 24.
        pub size: f32,
        /// The fonts to try for each character, in order. The built-in one comes after these.
        pub fonts: Vec<Typeface>,
        /// Which end of each line sits on the component. The default is the centre.
        pub align: Align,
        /// Which part of the block sits on the component. The default is the middle.
        pub vertical_align: VerticalAlign,
        /// The width at which lines break, by Unicode's rules.
        pub wrap: Option<f32>,
        /// The distance between lines, in ems. The default is 1.2.
        pub line_height: f32,
        /// The width and the colour of a border around the letters.
        pub outline: Option<(f32, Color)>,
        /// How many [characters](Self::character_count) show, if not all. The rest keep their room.
        pub reveal: Option<usize>,
    }
}

impl RichText {
    /// White, centred text.
    pub fn new(text: impl Into<StyledText>) -> Self {
        let (align, vertical) = (Align::Center, VerticalAlign::Center);
        Self::with_default_style(
            text.into(),
            24.0,
            Vec::new(),
            align,
            vertical,
            None,
            1.2,
            None,
            None,
        )
    }

    /// Sets its size.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Adds a font. The first is the main one, and each later one is for the characters that those before it lack.
    pub fn font(mut self, font: impl Into<Typeface>) -> Self {
        self.fonts.push(font.into());
        self
    }

    /// Sets its alignment.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Sets its vertical alignment.
    pub fn vertical_align(self, vertical_align: VerticalAlign) -> Self {
        Self { vertical_align, ..self }
    }

    /// Breaks its lines to fit a width.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Gives it an outline.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// How many characters it has, as a reader counts them: a letter with its accents is one.
    pub fn character_count(&self) -> usize {
        self.text.as_str().graphemes(true).count()
    }

    /// The width of its widest line, and the height of all. It is the same on every target.
    pub fn measure(&self) -> Vec2 {
        let lines = self.lines();
        let width = lines.iter().fold(0.0, |widest, line| line.width.max(widest));
        vec2(width, lines.len() as f32 * self.line_height * self.size)
    }

    /// The middle of a caret before the character at a byte offset, measured from the anchor.
    pub fn caret(&self, offset: usize) -> Vec2 {
        let lines = self.lines();
        let row = lines.partition_point(|line| line.start <= offset).saturating_sub(1);
        let edge =
            |it: &Cluster, is_end| it.x + it.advance * f32::from(is_end != (it.level % 2 == 1));
        let clusters = lines[row].clusters.iter();
        let x = match clusters.filter(|it| it.bytes.start <= offset).max_by_key(|it| it.bytes.start)
        {
            Some(cluster) => edge(cluster, offset > cluster.bytes.start),
            None => 0.0,
        };
        vec2(x, self.middle_of(row, lines.len()))
    }

    /// Draws it with its anchor at a point, from another object's `draw` hook. The canvas decides the layer, the space and
    /// the opacity.
    pub fn draw_at(&self, canvas: &mut Canvas, at: Vec2) {
        let lines = self.lines();
        if let Some((width, color)) = self.outline.filter(|&(width, _)| width > 0.0) {
            // Copies on a circle are about a unit and a half apart, which closes the gaps at a glyph's corners.
            let copies = (width * 4.0).clamp(8.0, 32.0) as u32 / 4 * 4;
            for copy in 0..copies {
                let shift = Vec2::from_angle(TAU * copy as f32 / copies as f32) * width;
                self.draw_lines(&lines, canvas, at + shift, Some(color));
            }
        }
        self.draw_lines(&lines, canvas, at, None);
    }

    fn lines(&self) -> Vec<Line> {
        let Self { size, wrap, align, .. } = *self;
        lay_out(self.text.as_str(), Settings { typefaces: &self.fonts, size, wrap, align })
    }

    /// The y of the middle of one line among `count`.
    fn middle_of(&self, row: usize, count: usize) -> f32 {
        let above = match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => count as f32 / 2.0,
            VerticalAlign::Bottom => count as f32,
        };
        (row as f32 + 0.5 - above) * self.line_height * self.size
    }

    /// `only_color` takes the place of all others.
    fn draw_lines(&self, lines: &[Line], canvas: &mut Canvas, at: Vec2, only_color: Option<Color>) {
        let text = self.text.as_str();
        let first_hidden = self.reveal.and_then(|count| text.grapheme_indices(true).nth(count));
        let shown = first_hidden.map_or(usize::MAX, |(offset, _)| offset);
        let color =
            |it: &Cluster| only_color.or(self.text.color_at(it.bytes.start)).unwrap_or(self.color);
        let half_capital = |typeface: Typeface| typeface.font.cap_height() * self.size / 2.0;
        // Neighbours that `Canvas::text` would lay out just as they are make one command.
        let is_one_run = |a: &Cluster, b: &Cluster| {
            (a.bytes.end, a.typeface, color(a)) == (b.bytes.start, b.typeface, color(b))
                && a.glyphs.is_none()
                && b.bytes.start != shown
        };
        for (row, line) in lines.iter().enumerate() {
            let main = self.fonts.first().copied().unwrap_or_default();
            let baseline = self.middle_of(row, lines.len()) + half_capital(main);
            for run in line.clusters.chunk_by(is_one_run).filter(|run| run[0].bytes.start < shown) {
                let (first, font) = (&run[0], run[0].typeface.font);
                canvas.set_font(font);
                if let Some(glyphs) = &first.glyphs {
                    for &(id, offset) in glyphs {
                        canvas.glyph(
                            at + vec2(first.x, baseline) + offset,
                            id,
                            self.size,
                            color(first),
                        );
                    }
                    continue;
                }
                // The run is written with nothing before it, so the kerning of its first letter is added here.
                let kerning =
                    first.advance - font.text_width(&text[first.bytes.clone()], self.size);
                let start = vec2(first.x + kerning, baseline - half_capital(first.typeface));
                let words = &text[first.bytes.start..run[run.len() - 1].bytes.end];
                canvas.text(at + start, words, self.size, Align::Left, color(first));
            }
        }
    }
}

impl Default for RichText {
    fn default() -> Self {
        Self::new("")
    }
}

#[behavior]
impl RichText {
    fn draw(&self, canvas: &mut Canvas) -> Option<()> {
        self.draw_at(self.prepare_canvas(canvas)?, Vec2::ZERO);
        Some(())
    }
}
