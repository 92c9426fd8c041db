//! The storage of a layer's cells: square chunks in an ordered map, so that empty space costs nothing.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::tile::Tile;
use crate::glam::IVec2;

const SHIFT: i32 = 4;
pub(super) const SIDE: i32 = 1 << SHIFT;

type Chunk = [Option<Tile>; (SIDE * SIDE) as usize];

const EMPTY: Chunk = [None; _];

/// Things in the squares of a grid, by row and then column.
pub(super) type Sparse<T> = BTreeMap<(i32, i32), T>;

/// Visits the entries from `min` to `max`, row by row. It skips ahead from each entry that is outside, so the cost does
/// not depend on the size of the range.
pub(super) fn for_each_in<'s, T>(
    all: &'s Sparse<T>,
    [min, max]: [IVec2; 2],
    mut visit: impl FnMut((i32, i32), &'s T),
) {
    let (mut from, last) = ((min.y, min.x), (max.y, max.x));
    while from <= last
        && let Some((&(y, x), value)) = all.range(from..).next()
        && (y, x) <= last
    {
        if (min.x..=max.x).contains(&x) {
            visit((y, x), value);
        }
        from = if x >= max.x { (y + 1, min.x) } else { (y, min.x.max(x + 1)) };
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Chunks(Sparse<Arc<Chunk>>);

fn key_and_index(cell: IVec2) -> ((i32, i32), usize) {
    let within = cell & (SIDE - 1);
    ((cell.y >> SHIFT, cell.x >> SHIFT), (within.y * SIDE + within.x) as usize)
}

fn cell_of((y, x): (i32, i32), index: usize) -> IVec2 {
    IVec2::new(x, y) * SIDE + IVec2::new(index as i32 % SIDE, index as i32 / SIDE)
}

impl Chunks {
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        let (key, index) = key_and_index(cell);
        self.0.get(&key)?[index]
    }

    /// Writes part of a row, from `start` to the right.
    pub fn fill_row(&mut self, mut start: IVec2, mut tiles: &[Option<Tile>]) {
        while !tiles.is_empty() {
            let (key, index) = key_and_index(start);
            let (part, rest) =
                tiles.split_at(tiles.len().min(SIDE as usize - index % SIDE as usize));
            if part.iter().any(Option::is_some) {
                let chunk = self.0.entry(key).or_insert_with(|| Arc::new(EMPTY));
                Arc::make_mut(chunk)[index..][..part.len()].copy_from_slice(part);
            }
            start.x += part.len() as i32;
            tiles = rest;
        }
    }

    /// The least and the greatest cell of each chunk, with its tiles.
    pub fn iter(&self) -> impl Iterator<Item = ([IVec2; 2], &[Option<Tile>])> {
        self.0
            .iter()
            .map(|(&key, chunk)| ([cell_of(key, 0), cell_of(key, EMPTY.len() - 1)], &chunk[..]))
    }
}

/// The chunks of a layer that play has changed. Each replaces a whole chunk of the base, and differs from it, so equal
/// maps are stored alike whatever their history.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Changes(Sparse<Arc<Chunk>>);

impl Changes {
    pub fn get(&self, base: &Chunks, cell: IVec2) -> Option<Tile> {
        let (key, index) = key_and_index(cell);
        self.0.get(&key).or_else(|| base.0.get(&key))?[index]
    }

    pub fn has_changed(&self, base: &Chunks, cell: IVec2) -> bool {
        let (key, index) = key_and_index(cell);
        self.0.get(&key).is_some_and(|chunk| chunk[index] != base.get(cell))
    }

    pub fn set(&mut self, base: &Chunks, cell: IVec2, tile: Option<Tile>) {
        let (key, index) = key_and_index(cell);
        let original = base.0.get(&key).map_or(&EMPTY, |chunk| chunk);
        let chunk = Arc::make_mut(self.0.entry(key).or_insert_with(|| Arc::new(*original)));
        chunk[index] = tile;
        if original[index] == tile && chunk == original {
            self.0.remove(&key);
        }
    }

    /// Each cell that differs from the base, with what it holds now.
    pub fn iter<'c>(
        &'c self,
        base: &'c Chunks,
    ) -> impl Iterator<Item = (IVec2, Option<Tile>)> + 'c {
        self.0.iter().flat_map(move |(&key, chunk)| {
            let pairs =
                chunk.iter().zip(base.0.get(&key).map_or(&EMPTY, |chunk| chunk)).enumerate();
            pairs
                .filter(|(_, (now, then))| now != then)
                .map(move |(index, (&now, _))| (cell_of(key, index), now))
        })
    }

    /// Visits the tiles from `min` to `max`, chunk by chunk.
    #[inline]
    pub fn for_each_tile(
        &self,
        base: &Chunks,
        [min, max]: [IVec2; 2],
        mut visit: impl FnMut(IVec2, Tile),
    ) {
        if min.cmpgt(max).any() {
            return;
        }
        let mut visit_chunk = |key, chunk: &Chunk| {
            let corner = cell_of(key, 0);
            let (from, to) =
                ((min - corner).max(IVec2::ZERO), (max - corner).min(IVec2::splat(SIDE - 1)));
            for y in from.y..to.y + 1 {
                for x in from.x..to.x + 1 {
                    if let Some(tile) = chunk[(y * SIDE + x) as usize] {
                        visit(corner + IVec2::new(x, y), tile);
                    }
                }
            }
        };
        let range = [min >> SHIFT, max >> SHIFT];
        for_each_in(&base.0, range, |key, chunk| {
            visit_chunk(key, self.0.get(&key).unwrap_or(chunk))
        });
        for_each_in(&self.0, range, |key, chunk| {
            if !base.0.contains_key(&key) {
                visit_chunk(key, chunk);
            }
        });
    }
}
