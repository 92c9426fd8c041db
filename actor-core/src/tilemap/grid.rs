//! Where the cells of a layer are, on each kind of grid. The measures are those of Tiled.

use smallvec::SmallVec;

use super::outline::{around, corners};
use super::tile::MAX_COORDINATE;
use crate::glam::IVec2;
use crate::{Rect, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The size of the box around one cell.
    pub cell: Vec2,
    pub kind: GridKind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum GridKind {
    /// `order` is the direction in which the columns and the rows are drawn, as 1 or -1.
    Orthogonal {
        order: IVec2,
    },
    /// Diamonds, with x running down to the right and y down to the left. `left` is where the box of cell (0, 0) starts.
    Isometric {
        left: f32,
    },
    Staggered(Stagger),
}

/// Rows of which every other one is shifted by half a cell, or columns if `is_transposed`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stagger {
    pub is_transposed: bool,
    pub shifts_even: bool,
    /// The length of the two edges that lie across the rows, for hexagons. Diamonds have none.
    pub side: Option<f32>,
}

impl Stagger {
    /// Converts between the map's axes and those in which it is the rows that are shifted.
    fn swap(self, at: Vec2) -> Vec2 {
        if self.is_transposed { Vec2::new(at.y, at.x) } else { at }
    }

    pub fn swap_cell(self, cell: IVec2) -> IVec2 {
        if self.is_transposed { IVec2::new(cell.y, cell.x) } else { cell }
    }

    /// 1 for a row that is shifted, and otherwise 0.
    pub fn shift(self, row: i32) -> i32 {
        (row & 1) ^ i32::from(self.shifts_even)
    }

    /// The distance between two cells of a row, and between two rows.
    fn pitch(self, cell: Vec2) -> Vec2 {
        let (cell, side) = (self.swap(cell), self.side.unwrap_or(0.0));
        Vec2::new(cell.x, ((cell.y - side) / 2.0).floor() + side)
    }
}

impl Grid {
    pub fn orthogonal(cell: Vec2) -> Self {
        Self { cell, kind: GridKind::Orthogonal { order: IVec2::ONE } }
    }

    #[inline]
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.kind, GridKind::Staggered(Stagger { side: Some(_), .. }))
    }

    /// The top left corner of the box around a cell.
    #[inline]
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        match self.kind {
            GridKind::Orthogonal { .. } => cell.as_vec2() * self.cell,
            GridKind::Isometric { left } => {
                let Vec2 { x, y } = cell.as_vec2();
                Vec2::new(x - y, x + y) * self.cell / 2.0 + Vec2::new(left, 0.0)
            }
            GridKind::Staggered(stagger) => {
                let cell = stagger.swap_cell(cell);
                let shift = Vec2::new(stagger.shift(cell.y) as f32 / 2.0, 0.0);
                stagger.swap((cell.as_vec2() + shift) * stagger.pitch(self.cell))
            }
        }
    }

    /// The outline of a cell, clockwise, from the corner of its box.
    pub fn outline(&self) -> SmallVec<[Vec2; 6]> {
        let stagger = match self.kind {
            GridKind::Orthogonal { .. } => {
                return corners(Rect { min: Vec2::ZERO, max: self.cell }).into_iter().collect();
            }
            GridKind::Isometric { .. } => {
                Stagger { is_transposed: false, shifts_even: false, side: None }
            }
            GridKind::Staggered(stagger) => stagger,
        };
        let (Vec2 { x: width, y: height }, side) =
            (stagger.swap(self.cell), stagger.side.unwrap_or(0.0));
        let low = if side > 0.0 { stagger.pitch(self.cell).y } else { height / 2.0 };
        let (middle, high) = (width / 2.0, low - side);
        let points = [
            (middle, 0.0),
            (width, high),
            (width, low),
            (middle, low + high),
            (0.0, low),
            (0.0, high),
        ];
        let mut outline: SmallVec<_> =
            points.into_iter().map(|it| stagger.swap(it.into())).collect();
        outline.dedup();
        if stagger.is_transposed {
            outline.reverse();
        }
        outline
    }

    /// The least and the greatest coordinates of the cells whose corner may be in `area`, which may be infinite.
    #[inline]
    pub fn corners_in(&self, area: Rect) -> [IVec2; 2] {
        let cells = match self.kind {
            GridKind::Orthogonal { .. } => {
                Rect { min: area.min / self.cell, max: area.max / self.cell }
            }
            GridKind::Isometric { left } => {
                let [min, max] =
                    [area.min, area.max].map(|it| (it - Vec2::new(left, 0.0)) / self.cell);
                Rect {
                    min: Vec2::new(min.y + min.x, min.y - max.x),
                    max: Vec2::new(max.y + max.x, max.y - min.x),
                }
            }
            GridKind::Staggered(stagger) => {
                let [min, max] =
                    [area.min, area.max].map(|it| stagger.swap(it) / stagger.pitch(self.cell));
                Rect { min: stagger.swap(min - Vec2::new(0.5, 0.0)), max: stagger.swap(max) }
            }
        };
        let limit = Vec2::splat(MAX_COORDINATE as f32);
        // The margin allows for the rounding of the division.
        [(cells.min - 0.01).ceil(), (cells.max + 0.01).floor()]
            .map(|it| it.max(-limit).min(limit).as_ivec2())
    }

    /// The cell that has a point. One on an edge belongs to the cell to its right or below.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        if let GridKind::Orthogonal { .. } = self.kind {
            return (point / self.cell).floor().as_ivec2();
        }
        let outline = self.outline();
        let depth_in = |cell: IVec2| {
            let point = point - self.corner(cell);
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            edges.map(|(&from, &to)| (to - from).perp_dot(point - from)).fold(f32::MAX, f32::min)
        };
        let [min, max] = self.corners_in(Rect { min: point - self.cell, max: point });
        let max = max.min(min + 3);
        let near = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        near.max_by(|&a, &b| depth_in(a).total_cmp(&depth_in(b))).unwrap_or(min)
    }

    /// The rectangle around the corners of the cells from `min` to `max`.
    pub fn corner_bounds(&self, [min, max]: [IVec2; 2]) -> Rect {
        // Of two neighbouring rows one is shifted.
        let near_ends = |axis: usize| [min[axis], max[axis].min(min[axis] + 1), max[axis]];
        let cells = near_ends(0).into_iter().flat_map(|x| near_ends(1).map(|y| IVec2::new(x, y)));
        around(cells.map(|cell| self.corner(cell)))
    }

    /// The rectangle around the cells from the first to the second.
    pub fn bounds(&self, cells: [IVec2; 2]) -> Rect {
        let corners = self.corner_bounds(cells);
        let size = match self.kind {
            // Rounding can leave a hexagon one unit short of its box.
            GridKind::Staggered(_) => around(self.outline()).max,
            _ => self.cell,
        };
        Rect { max: corners.max + size, ..corners }
    }

    /// A key by which cells are drawn, from the back.
    pub fn draw_order(&self, IVec2 { x, y }: IVec2) -> (i32, i32) {
        match self.kind {
            GridKind::Orthogonal { order } => (y * order.y, x * order.x),
            GridKind::Isometric { .. } => (x + y, x),
            GridKind::Staggered(stagger) if stagger.is_transposed => (2 * y + stagger.shift(x), x),
            GridKind::Staggered(_) => (y, x),
        }
    }
}
