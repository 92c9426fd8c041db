//! [`Color`], and the forms in which a file may give one.

/// An sRGB colour with straight alpha. Each part runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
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
    /// Nothing at all.
    pub const TRANSPARENT: Self = Self::BLACK.with_alpha(0.0);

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

/// Besides its fields, it may be written as `"#rrggbb"` or `"#rrggbbaa"`.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use crate::ron::shorthand::{Either, text_or_struct};

        /// The struct form of a colour, in which alpha is optional.
        #[derive(serde::Deserialize)]
        struct Parts {
            r: f32,
            g: f32,
            b: f32,
            #[serde(default = "solid")]
            a: f32,
        }

        fn solid() -> f32 {
            1.0
        }

        match text_or_struct(deserializer, "Color", &["r", "g", "b", "a"])? {
            Either::Struct(Parts { r, g, b, a }) => Ok(Self { r, g, b, a }),
            Either::Text(text) => {
                // `from_str_radix` would accept a leading plus sign.
                let digits = text.strip_prefix('#').filter(|digits| !digits.starts_with('+'));
                match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
                    Some((6, Ok(rgb))) => Ok(Self::hex(rgb)),
                    Some((8, Ok(rgba))) => {
                        Ok(Self::hex(rgba >> 8).with_alpha((rgba & 255) as f32 / 255.0))
                    }
                    _ => Err(serde::de::Error::invalid_value(
                        serde::de::Unexpected::Str(&text),
                        &"a colour such as \"#ff8800\" or \"#ff880080\"",
                    )),
                }
            }
        }
    }
}
