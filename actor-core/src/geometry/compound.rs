//! [`Compound`]: the extension point for a collider of very many pieces, such as a tile map.

use std::num::NonZeroU64;
use std::sync::Arc;

use glam::Vec2;

use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// Many convex pieces that collide as one shape, with no seams. Only those near a query are asked for, so their number
/// costs nothing. A tile map is one, and [`CompoundSource`](crate::CompoundSource) shows how to make another.
///
/// The pieces are in numbered groups, and each [`Geometry::Compound`](crate::Geometry::Compound) collider stands for
/// one group. All measures are relative to that collider. The answers must never change: make a new value instead.
pub trait Compound: Send + Sync {
    /// A rectangle around a group's pieces, or `None` if it has none.
    fn bounds(&self, group: u32) -> Option<Rect>;

    /// About how wide one piece is. A long cast asks for the pieces along its way in stretches of a few times this.
    fn piece_size(&self) -> f32;

    /// Visits each piece of a group that may touch `area`, always in the same order.
    fn for_each_piece(&self, group: u32, area: Rect, visit: &mut PieceVisitor<'_>);
}

/// Takes a piece's name, the corners of its convex outline in either winding, and a radius that the outline is grown by.
/// So one corner with a radius is a circle.
pub type PieceVisitor<'a> = dyn FnMut(Piece, &[Vec2], f32) + 'a;

/// Names a piece of a [`Compound`], in what a query or the collision pass reports.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Piece(NonZeroU64);

impl Piece {
    /// A piece with a number of the compound's choosing, below 2 to the power of 60. Tile maps use those above.
    pub const fn new(id: u64) -> Self {
        Self(NonZeroU64::MIN.saturating_add(id << 2))
    }

    /// The same piece, which a [`RigidBody`](crate::RigidBody) treats as it does a [`OneWay`](crate::OneWay) actor.
    /// Such pieces belong in a group of their own.
    #[must_use]
    pub const fn one_way(self) -> Self {
        Self(Self::new(self.id()).0.saturating_add(2))
    }

    /// Its number.
    pub const fn id(self) -> u64 {
        self.0.get() >> 2
    }

    /// Whether it stops a body only from above.
    pub const fn is_one_way(self) -> bool {
        self.0.get() & 2 != 0
    }
}

impl std::fmt::Debug for Piece {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Piece")
            .field("id", &self.id())
            .field("one_way", &self.is_one_way())
            .finish()
    }
}

/// One group of a compound, with a world transform.
#[derive(Clone)]
pub(crate) struct PlacedCompound {
    pub compound: Arc<dyn Compound>,
    pub group: u32,
    pub transform: Transform,
}

impl PlacedCompound {
    pub fn is_identical(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.compound, &other.compound)
            && self.group == other.group
            && self.transform.is_identical(&other.transform)
    }
}

impl std::fmt::Debug for PlacedCompound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PlacedCompound").field("group", &self.group).finish_non_exhaustive()
    }
}
