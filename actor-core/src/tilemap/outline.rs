//! Collision shapes as convex outlines, and the groups into which channels divide them.

use crate::{Geometry, Piece, Rect, Vec2};

/// The pieces that one collider of a map stands for: those on one channel that are all solid or all one-way.
///
/// It is a hash of those, so that a saved collider still means the same after the map has been edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group(pub u32);

impl Group {
    pub fn new(channel: &str, is_one_way: bool) -> Self {
        // This is FNV-1a.
        let hash = channel.bytes().fold(0x811c_9dc5, |hash: u32, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
        });
        Self(hash << 1 | u32::from(is_one_way))
    }

    /// Its bit in a Bloom filter of groups.
    pub fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    pub fn mark(self, piece: Piece) -> Piece {
        if self.0 & 1 == 1 { piece.one_way() } else { piece }
    }
}

/// A convex outline, grown by a radius.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub corners: Vec<Vec2>,
    pub radius: f32,
    pub group: Group,
}

impl Outline {
    /// Splits a shape into convex outlines, with their corners mapped by `place`.
    pub fn split(shape: &Geometry, group: Group, place: impl Fn(Vec2) -> Vec2) -> Vec<Self> {
        let outline = |corners: &[Vec2], radius| Self {
            corners: corners.iter().map(|&it| place(it)).collect(),
            radius,
            group,
        };
        let Some(bounds) = shape.bounds() else { return Vec::new() };
        match *shape {
            Geometry::Circle { radius, .. } => vec![outline(&[Vec2::ZERO], radius)],
            Geometry::Capsule { radius, .. } => {
                let cap = Vec2::new(0.0, bounds.max.y - radius);
                vec![outline(&[-cap, cap], radius)]
            }
            Geometry::Polygon(ref polygon) => {
                polygon.convex_pieces().map(|piece| outline(&Vec::from_iter(piece), 0.0)).collect()
            }
            _ => vec![outline(&corners(bounds), 0.0)],
        }
    }
}

/// The bounds of nothing, which is the identity of `Rect::union`.
pub(super) const NOWHERE: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

pub(super) fn corners(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}

pub(super) fn around(points: impl IntoIterator<Item = Vec2>) -> Rect {
    points.into_iter().fold(NOWHERE, |all, point| all.union(&Rect { min: point, max: point }))
}

pub(super) fn shifted(Rect { min, max }: Rect, by: Vec2) -> Rect {
    Rect { min: min + by, max: max + by }
}
