//! A* on a grid, in whole numbers and with every tie broken, so that each target finds the same path.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::smoothing;
use crate::FloatFree;
use crate::glam::IVec2;

/// The lengths of a straight step and of a diagonal one.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;
/// A path stays within this distance of the origin, so that no sum of coordinates overflows.
const MAX_COORDINATE: i32 = 1 << 29;

/// The steps that a [`Pathfinder`] may take from a cell. It needs the feature `navigation`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FloatFree)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Moves {
    /// Along the axes.
    Orthogonal,
    /// Diagonally too, but never across the corner of a blocked cell.
    #[default]
    Diagonal,
    /// To the six neighbours of a hexagon in axial coordinates: along the axes, and by (1, -1) and (-1, 1).
    Hexagonal,
}

impl Moves {
    fn steps(self) -> &'static [(i32, i32)] {
        const ALL: [(i32, i32); 8] =
            [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1), (1, 1), (-1, -1)];
        match self {
            Self::Orthogonal => &ALL[..4],
            Self::Hexagonal => &ALL[..6],
            Self::Diagonal => &ALL,
        }
    }

    /// The length of the shortest way on an open grid.
    fn distance(self, delta: IVec2) -> u64 {
        let [x, y, across] =
            [delta.x, delta.y, delta.x + delta.y].map(|it| u64::from(it.unsigned_abs()));
        match self {
            Self::Orthogonal => STRAIGHT * (x + y),
            Self::Diagonal => STRAIGHT * x.abs_diff(y) + DIAGONAL * x.min(y),
            Self::Hexagonal => STRAIGHT * x.max(y).max(across),
        }
    }
}

/// Finds the cheapest way over a grid, the same on every target. It needs the feature `navigation`.
///
/// The grid is a function, so it can be any array, with whatever stands on it at the moment. `TileMap::find_path` does
/// this for a map, and a [`Navigator`](crate::Navigator) follows the result.
///
/// ```
/// # use actor_core::{Pathfinder, glam::ivec2};
/// let maze = ["..#.", "..#.", "...."];
/// let cost = |cell: actor_core::glam::IVec2| {
///     let row = maze.get(usize::try_from(cell.y).ok()?)?;
///     (row.as_bytes().get(usize::try_from(cell.x).ok()?)? == &b'.').then_some(1)
/// };
/// let path = Pathfinder::new().find(ivec2(0, 0), ivec2(3, 0), cost);
/// assert_eq!(path.unwrap(), [ivec2(1, 2), ivec2(3, 2), ivec2(3, 0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FloatFree)]
#[must_use]
#[doc(alias = "A*", alias = "astar")]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pathfinder {
    moves: Moves,
    smooths: bool,
    max_cells: usize,
}

impl Default for Pathfinder {
    fn default() -> Self {
        Self::new()
    }
}

/// What a search knows of a cell that it has asked about.
#[derive(Clone, Copy)]
struct Node {
    cost: Option<u32>,
    /// The cheapest way to it so far, and the cell before it on that way.
    total: u64,
    previous: IVec2,
}

impl Pathfinder {
    /// One that moves diagonally, smooths its paths, and gives up after 65,536 cells.
    pub const fn new() -> Self {
        Self { moves: Moves::Diagonal, smooths: true, max_cells: 1 << 16 }
    }

    /// Sets the steps that it may take.
    pub const fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// With `true` a path has only its turns, and with [`Moves::Diagonal`] it also cuts across at any angle, where
    /// something a cell wide fits and no dearer cell is entered. With `false` it has every cell.
    pub const fn smooth(self, smooths: bool) -> Self {
        Self { smooths, ..self }
    }

    /// Sets how many cells it looks at before it gives up. That bounds the time spent on a goal which cannot be reached.
    pub const fn max_cells(self, cells: usize) -> Self {
        Self { max_cells: cells, ..self }
    }

    /// The cells to head for in turn, without `from` and ending with `to`, or `None` if no way is found.
    ///
    /// `cost` gives the factor on the length of a step into a cell, from 1 up, or `None` if the cell is blocked. It is
    /// asked at most once for each cell. `from` may be blocked.
    pub fn find(
        self,
        from: IVec2,
        to: IVec2,
        mut cost: impl FnMut(IVec2) -> Option<u32>,
    ) -> Option<Vec<IVec2>> {
        self.search(from, to, &mut cost)
    }

    fn search(
        self,
        from: IVec2,
        to: IVec2,
        cost: &mut dyn FnMut(IVec2) -> Option<u32>,
    ) -> Option<Vec<IVec2>> {
        let is_in_range = |cell: IVec2| {
            cell == cell.clamp(IVec2::splat(-MAX_COORDINATE), IVec2::splat(MAX_COORDINATE))
        };
        if !is_in_range(from) || !is_in_range(to) {
            return None;
        }
        // The map is only looked up in, so its order affects nothing.
        let mut nodes = HashMap::from([(from, Node { cost: Some(1), total: 0, previous: from })]);
        let mut node = |nodes: &mut HashMap<IVec2, Node>, cell: IVec2| {
            *nodes.entry(cell).or_insert_with(|| {
                let cost = is_in_range(cell).then(|| cost(cell)).flatten().map(|cost| cost.max(1));
                Node { cost, total: u64::MAX, previous: cell }
            })
        };
        node(&mut nodes, to).cost?;

        // Of equal estimates, the cell nearer to the goal comes first.
        let mut open = BinaryHeap::from([Reverse((0, 0, from.to_array()))]);
        loop {
            let Reverse((estimate, left, cell)) =
                open.pop().filter(|_| nodes.len() <= self.max_cells.max(2))?;
            let (cell, total) = (IVec2::from(cell), estimate - left);
            if cell == to {
                break;
            }
            if total > nodes[&cell].total {
                continue;
            }
            for &step in self.moves.steps() {
                let (step, next) = (IVec2::from(step), cell + IVec2::from(step));
                let Node { cost: Some(factor), total: best, .. } = node(&mut nodes, next) else {
                    continue;
                };
                let passes_corners = self.moves == Moves::Diagonal && step.x != 0 && step.y != 0;
                let corners = [cell.with_x(next.x), cell.with_y(next.y)];
                if passes_corners
                    && corners.iter().any(|&corner| node(&mut nodes, corner).cost.is_none())
                {
                    continue;
                }
                let total =
                    (total + self.moves.distance(step) * u64::from(factor)).min(u64::MAX / 2);
                if total < best {
                    nodes.insert(next, Node { cost: Some(factor), total, previous: cell });
                    let left = self.moves.distance(to - next);
                    open.push(Reverse((total + left, left, next.to_array())));
                }
            }
        }

        let before = |&cell: &IVec2| (cell != from).then(|| nodes[&cell].previous);
        let mut path = Vec::from_iter(std::iter::successors(Some(to), before));
        path.reverse();
        if self.smooths {
            if self.moves == Moves::Diagonal {
                path = smoothing::pull_string(&path, &mut |cell| node(&mut nodes, cell).cost);
            }
            smoothing::keep_turns(&mut path);
        }
        path.remove(0);
        Some(path)
    }
}
