//! [`DrawStyle`]: the effects that few commands have.

use super::color::Color;
use crate::math::rect::Rect;

/// How something is combined with what is under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum BlendMode {
    /// It covers it, as far as it is opaque.
    #[default]
    Alpha,
    /// It adds its light, for fire, sparks and glows.
    Additive,
}

/// The effects on a [`DrawCommand`](crate::DrawCommand), which [`DrawList::style`](crate::DrawList::style) gives.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawStyle {
    /// How it is combined with what is under it.
    pub blend: BlendMode,
    /// The colour that it is mixed toward after tinting, by that colour's alpha. Its own alpha stays.
    pub flash: Color,
    /// Only the pixels whose centres are in this rectangle are drawn. It is in the units of the command's space.
    pub clip: Option<Rect>,
}

impl DrawStyle {
    pub(crate) const PLAIN: Self =
        Self { blend: BlendMode::Alpha, flash: Color::TRANSPARENT, clip: None };
}

/// No effect at all.
impl Default for DrawStyle {
    fn default() -> Self {
        Self::PLAIN
    }
}
