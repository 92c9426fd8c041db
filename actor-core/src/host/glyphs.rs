use ab_glyph::{Font as _, FontRef};

use crate::{Font, Vec2};

/// A character at one size.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    font: Font,
    character: char,
    quarter_pixels: u16,
}

impl Glyph {
    /// Text that is larger than this is stretched.
    const MAX_PIXELS: f32 = 384.0;

    pub fn new(font: Font, character: char, pixels_per_em: f32) -> Self {
        let quarter_pixels = (pixels_per_em.clamp(1.0, Self::MAX_PIXELS) * 4.0).round() as u16;
        Self { font, character, quarter_pixels }
    }

    pub fn pixels_per_em(self) -> f32 {
        f32::from(self.quarter_pixels) / 4.0
    }
}

/// How much of each pixel a glyph covers, with an empty border so that it can be sampled smoothly.
pub(super) struct Coverage {
    pub width: u32,
    pub height: u32,
    /// The top left corner, from where the glyph starts on the baseline.
    pub corner: Vec2,
    pub alpha: Vec<u8>,
}

fn parse_font(font: Font) -> Option<FontRef<'static>> {
    FontRef::try_from_slice(font.source().map_or(dejavu::sans_mono::bold(), |(_, bytes)| bytes))
        .ok()
}

impl Glyph {
    /// `None` for a glyph with nothing in it, or one that is many ems large. A character that the font
    /// lacks comes out as a box.
    pub fn rasterize(self) -> Option<Coverage> {
        let font = parse_font(self.font)?;
        // ab_glyph's scale is the height of a line, not of an em.
        let scale = self.pixels_per_em() * font.height_unscaled() / font.units_per_em()?;
        let outline = font.outline_glyph(font.glyph_id(self.character).with_scale(scale))?;
        let bounds = outline.px_bounds();
        if bounds.width().max(bounds.height()) > 4.0 * Self::MAX_PIXELS {
            return None;
        }
        let (width, height) = (bounds.width() as u32 + 2, bounds.height() as u32 + 2);
        let mut alpha = vec![0; (width * height) as usize];
        outline.draw(|x, y, covered| {
            alpha[((y + 1) * width + x + 1) as usize] = (covered * 255.0) as u8
        });
        Some(Coverage { width, height, corner: Vec2::new(bounds.min.x, bounds.min.y) - 1.0, alpha })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::prelude::*;

    #[test]
    fn layout_matches_the_metrics_of_the_built_in_font() {
        #[derive(Actor, Default)]
        struct Sign {
            transform: Transform,
        }
        let font = parse_font(Font::default()).unwrap();
        let text = "Wié→Ж";
        let advance: f32 = text.chars().map(|c| font.h_advance_unscaled(font.glyph_id(c))).sum();

        let mut game = Game::new(Level::new("sign")).unwrap();
        let sign = game.world_mut().spawn(Sign::default().with(Text::new(text).size(2048.0)));
        assert_eq!(font.units_per_em(), Some(2048.0));
        assert_eq!(game.world().bounds(sign).unwrap().size().x, advance);
    }
}
