//! [`Tile`], which is what a cell holds, and [`MapCell`], which is where.

use std::num::NonZeroU32;

use crate::glam::{IVec2, Mat2};
use crate::{Bumped, Contact, FloatFree, Hit, OverlapBegin, Piece, RayHit, Vec2};

/// The limit on the tiles of all of a map's tilesets.
pub(super) const MAX_TILES: u32 = 1 << 18;
/// A cell's coordinates are within this distance of zero.
pub(super) const MAX_COORDINATE: i32 = 1 << 20;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal grid it is a turn of 60 degrees, and the next bit one of 120.
const TRANSPOSE: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
const ID: u32 = TURN_120 - 1;

/// One tile of a map's tilesets, perhaps flipped. It needs the feature `tilemap`.
///
/// Its id counts along the rows of the tileset from 0, and each further tileset of a map continues the count. A file holds
/// it as Tiled does: one more than the id, with the flips in the top bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Tile(NonZeroU32);

impl Tile {
    /// The tile with this id, not flipped. An id that is past any tileset's limit stays past it, but may change.
    pub const fn new(id: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(if id < ID { id } else { ID - 1 }))
    }

    /// From the form that a file holds. It is `None` for an empty cell.
    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).filter(|_| bits & ID != 0).map(Self)
    }

    /// Another id with the same flips.
    pub(super) fn with_id(self, id: u32) -> Self {
        Self(Self::new(id).0 | self.0.get() & !ID)
    }

    /// Its id.
    pub const fn id(self) -> u32 {
        (self.0.get() & ID).wrapping_sub(1)
    }

    /// Mirrors it left to right, or back. Its collision shapes are mirrored too.
    pub fn flip_x(self) -> Self {
        self.toggle(FLIP_X)
    }

    /// Mirrors it top to bottom, or back.
    pub fn flip_y(self) -> Self {
        self.toggle(FLIP_Y)
    }

    /// Swaps its x and y, or back. That comes before the flips, so with `flip_x` it is a quarter turn clockwise. On a
    /// hexagonal grid it turns the tile by 60 degrees instead.
    pub fn transpose(self) -> Self {
        self.toggle(TRANSPOSE)
    }

    /// Whether it is mirrored left to right.
    pub const fn is_flipped_x(self) -> bool {
        self.0.get() & FLIP_X != 0
    }

    /// Whether it is mirrored top to bottom.
    pub const fn is_flipped_y(self) -> bool {
        self.0.get() & FLIP_Y != 0
    }

    /// Whether its x and y are swapped.
    pub const fn is_transposed(self) -> bool {
        self.0.get() & TRANSPOSE != 0
    }

    fn toggle(self, flag: u32) -> Self {
        Self::from_bits(self.0.get() ^ flag).unwrap_or(self)
    }

    /// A number below 16 for its flips.
    pub(super) fn flags(self) -> u32 {
        self.0.get() >> 28
    }

    /// Its flips as a scale, and then a clockwise turn in steps of 30 degrees.
    #[inline]
    pub(super) fn orientation(self, is_hexagonal: bool) -> (Vec2, u32) {
        let has = |flag| self.0.get() & flag != 0;
        let [x, y] = [FLIP_X, FLIP_Y].map(|flag| if has(flag) { -1.0 } else { 1.0 });
        match (is_hexagonal, has(TRANSPOSE)) {
            (true, _) => {
                (Vec2::new(x, y), 2 * u32::from(has(TRANSPOSE)) + 4 * u32::from(has(TURN_120)))
            }
            (false, true) => (Vec2::new(y, -x), 3),
            (false, false) => (Vec2::new(x, y), 0),
        }
    }

    /// The same as a matrix. It is exact for quarter turns, so that shapes still abut.
    #[inline]
    pub(super) fn matrix(self, is_hexagonal: bool) -> Mat2 {
        const SIN_60: f32 = 0.866_025_4;
        let (scale, steps) = self.orientation(is_hexagonal);
        let turn = match steps {
            0 => Vec2::X,
            2 => Vec2::new(0.5, SIN_60),
            3 => Vec2::Y,
            4 => Vec2::new(-0.5, SIN_60),
            _ => Vec2::NEG_X,
        };
        Mat2::from_cols(turn * scale.x, turn.perp() * scale.y)
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let flags = [(TRANSPOSE, ".transpose()"), (FLIP_X, ".flip_x()"), (FLIP_Y, ".flip_y()")];
        write!(f, "Tile::new({})", self.id())?;
        flags
            .iter()
            .filter(|(flag, _)| self.0.get() & flag != 0)
            .try_for_each(|(_, call)| f.write_str(call))
    }
}

/// One cell of one layer of a [`TileMap`](crate::TileMap). It needs the feature `tilemap`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct MapCell {
    /// The layer's position among the map's, from the back.
    pub layer: usize,
    /// The column, as the editor numbers it.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// A piece's number has this many bits for each coordinate, and the layer above those.
const BITS: u32 = 22;
/// The top bits of the number of a piece that is in a cell. Scenery lacks them, as do the pieces of other compounds.
const MARK: u64 = 0x3 << 60;

impl MapCell {
    /// A cell from its fields, in order.
    pub const fn new(layer: usize, x: i32, y: i32) -> Self {
        Self { layer, x, y }
    }

    pub(super) fn xy(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    pub(super) fn piece(self) -> Piece {
        let [x, y] = [self.x, self.y].map(|it| (it + MAX_COORDINATE) as u64);
        Piece::new(MARK | ((self.layer as u64) << BITS | y) << BITS | x)
    }

    fn of(piece: Option<Piece>) -> Option<Self> {
        let id = piece.map(Piece::id).filter(|id| id & MARK == MARK)? & !MARK;
        let coordinate = |shift: u32| (id >> shift & ((1 << BITS) - 1)) as i32 - MAX_COORDINATE;
        Some(Self::new((id >> (2 * BITS)) as usize, coordinate(0), coordinate(BITS)))
    }
}

pub(super) fn scenery_piece(layer: usize, index: u32) -> Piece {
    Piece::new((layer as u64) << 32 | u64::from(index))
}

#[diagnostic::do_not_recommend]
impl FloatFree for Tile {}
#[diagnostic::do_not_recommend]
impl FloatFree for MapCell {}

macro_rules! cell_method {
    ($($type:ty),*) => {$(
        impl $type {
            /// The cell that it is with, if that is in a [`TileMap`](crate::TileMap). It needs the feature `tilemap`.
            pub fn cell(&self) -> Option<MapCell> {
                MapCell::of(self.piece)
            }
        }
    )*};
}

cell_method!(Bumped, Contact, Hit, OverlapBegin, RayHit);
