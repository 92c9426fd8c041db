/// An sRGB colour with straight alpha. Each part runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha: 0 is invisible and 1 is solid.
    pub a: f32,
}

impl Color {
    /// Solid white. This is the default.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Solid black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);
    /// Solid red.
    pub const RED: Self = Self::rgb(1.0, 0.0, 0.0);
    /// Solid green.
    pub const GREEN: Self = Self::rgb(0.0, 1.0, 0.0);
    /// Solid blue.
    pub const BLUE: Self = Self::rgb(0.0, 0.0, 1.0);
    /// Solid yellow.
    pub const YELLOW: Self = Self::rgb(1.0, 1.0, 0.0);

    /// A solid colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// A solid colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// The same colour with another alpha.
    #[must_use]
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// Red, green, blue and alpha as bytes, each clamped to its range.
    pub fn to_rgba8(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a].map(|part| (part * 255.0 + 0.5) as u8)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}
