//! Glyph rasterisation with ab_glyph, for both renderers.

use ab_glyph::{Font as _, FontRef};

use crate::{Font, Vec2};

/// Which glyph of a font.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Character(char),
    Number(u16),
}

/// A symbol of one font at one size. This is the key of the window's glyph atlas.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    font: Font,
    symbol: Symbol,
    /// The size of an em in quarters of a pixel. Rounding it lets nearly equal sizes share a bitmap.
    quarter_pixels: u16,
}

impl Glyph {
    /// The largest em size that is rasterised. Larger text is scaled up from this size.
    const MAX_PIXELS: f32 = 384.0;

    pub fn new(font: Font, symbol: Symbol, pixels_per_em: f32) -> Self {
        let quarter_pixels = (pixels_per_em.clamp(1.0, Self::MAX_PIXELS) * 4.0).round() as u16;
        Self { font, symbol, quarter_pixels }
    }

    pub fn pixels_per_em(self) -> f32 {
        f32::from(self.quarter_pixels) / 4.0
    }
}

/// A glyph's bitmap: how much of each pixel the glyph covers. It has an empty border of one pixel, so that bilinear
/// sampling fades out at the edge.
pub(super) struct Coverage {
    pub width: u32,
    pub height: u32,
    /// The offset of the bitmap's top left corner from the glyph's origin on the baseline.
    pub corner: Vec2,
    pub alpha: Vec<u8>,
}

fn parse_font(font: Font) -> Option<FontRef<'static>> {
    let bytes = font.source().map_or(dejavu::sans_mono::bold(), |(_, bytes)| bytes);
    FontRef::try_from_slice(bytes).ok()
}

impl Glyph {
    /// Renders the glyph's bitmap. Returns `None` if the glyph is blank, or is more than four times `MAX_PIXELS`
    /// across. A character that the font lacks comes out as a box.
    pub fn rasterize(self) -> Option<Coverage> {
        let font = parse_font(self.font)?;
        // ab_glyph's scale is the height of a line, not of an em.
        let scale = self.pixels_per_em() * font.height_unscaled() / font.units_per_em()?;
        let id = match self.symbol {
            Symbol::Character(character) => font.glyph_id(character),
            Symbol::Number(number) => ab_glyph::GlyphId(number),
        };
        let outline = font.outline_glyph(id.with_scale(scale))?;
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
