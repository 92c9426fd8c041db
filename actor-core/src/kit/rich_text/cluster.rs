//! What layout places and shaping fills in.

use std::ops::Range;

use super::styled::Typeface;
use crate::Vec2;

/// The smallest piece that is placed: a grapheme, or the several that a ligature joins.
#[derive(Clone)]
pub(super) struct Cluster {
    /// Its bytes in the whole text.
    pub bytes: Range<usize>,
    pub typeface: Typeface,
    /// Its level of embedding in the bidirectional algorithm. Odd ones run from right to left.
    pub level: u8,
    /// Its width, with the kerning against the cluster before it.
    pub advance: f32,
    /// Its left edge, from the anchor.
    pub x: f32,
    /// If it is shaped, its glyphs, each with its offset from the left end of its baseline.
    pub glyphs: Option<Vec<(u16, Vec2)>>,
}
