//! A set of rows, as a sparse bit set.

use crate::world::storage::place::Row;
use crate::world::storage::runs::Run;

/// A bit for each row of each pool, and a list of the words that have a bit set.
///
/// Adding a row twice costs nothing later, a run is added 64 rows at a time, and emptying the set visits only the words
/// that are in use. It also groups the rows by pool, in whatever order they were added.
#[derive(Default)]
pub(super) struct RowSet {
    /// Indexed by pool, and then by a row's index divided by 64.
    words: Vec<Vec<u64>>,
    /// The pool and position of each word that is not zero. After `remove` it may also list a word that is.
    occupied: Vec<(u32, u32)>,
    /// How many of `occupied` have been popped.
    popped: usize,
}

/// Some of 64 neighbouring rows of one pool.
#[derive(Clone, Copy)]
pub(super) struct RowBlock {
    pub pool: u32,
    word: u32,
    bits: u64,
}

impl RowBlock {
    #[inline]
    pub fn of(row: Row) -> Self {
        Self { pool: row.pool, word: row.index / 64, bits: 1 << (row.index % 64) }
    }
}

impl Iterator for RowBlock {
    type Item = Row;

    #[inline]
    fn next(&mut self) -> Option<Row> {
        if self.bits == 0 {
            return None;
        }
        let index = self.word * 64 + self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(Row { pool: self.pool, index })
    }
}

impl RowSet {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occupied.is_empty()
    }

    #[inline]
    fn word_mut(&mut self, block: RowBlock) -> Option<&mut u64> {
        self.words.get_mut(block.pool as usize)?.get_mut(block.word as usize)
    }

    #[inline]
    pub fn insert(&mut self, block: RowBlock) {
        match self.word_mut(block) {
            Some(word) if *word != 0 => *word |= block.bits,
            _ => self.occupy(block),
        }
    }

    /// Inserts a block whose word is zero, or does not exist yet.
    #[inline(never)]
    fn occupy(&mut self, block: RowBlock) {
        let Some(word) = self.word_mut(block) else { return self.grow_and_occupy(block) };
        *word = block.bits;
        self.occupied.push((block.pool, block.word));
    }

    #[cold]
    #[inline(never)]
    fn grow_and_occupy(&mut self, block: RowBlock) {
        let pool = block.pool as usize;
        self.words.resize_with(self.words.len().max(pool + 1), Vec::new);
        self.words[pool].resize((block.word as usize + 1).next_power_of_two(), 0);
        self.occupy(block);
    }

    #[inline]
    pub fn insert_run(&mut self, Run { pool, mut start, end }: Run) {
        while start < end {
            let count = (end - start).min(64 - start % 64);
            let bits = (u64::MAX >> (64 - count)) << (start % 64);
            self.insert(RowBlock { pool, word: start / 64, bits });
            start += count;
        }
    }

    /// Removes a row, and returns whether it was in the set.
    #[inline]
    pub fn remove(&mut self, row: Row) -> bool {
        let block = RowBlock::of(row);
        let Some(word) = self.word_mut(block) else { return false };
        let was_set = *word & block.bits != 0;
        *word &= !block.bits;
        was_set
    }

    /// Removes and returns a block of rows, which may be empty. The oldest comes first, so that the rows of a tick loop
    /// are read in ascending order, which the processor prefetches best.
    #[inline]
    pub fn pop(&mut self) -> Option<RowBlock> {
        let &(pool, word) = self.occupied.get(self.popped)?;
        self.popped += 1;
        if self.popped == self.occupied.len() {
            self.occupied.clear();
            self.popped = 0;
        }
        let bits = std::mem::take(&mut self.words[pool as usize][word as usize]);
        Some(RowBlock { pool, word, bits })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::math::rng::Rng;

    #[test]
    fn it_holds_what_an_ordered_set_would() {
        let mut rng = Rng::new(7);
        let mut below = |limit: u32| rng.range(0..limit);
        let mut set = RowSet::default();
        for _ in 0..200 {
            let mut expected = BTreeSet::new();
            for _ in 0..below(8) {
                let (pool, start) = (below(3), below(300));
                let run = Run { pool, start, end: start + below(140) };
                set.insert_run(run);
                expected.extend(run.rows());
                let row = Row { pool: below(4), index: below(500) };
                assert_eq!(set.remove(row), expected.remove(&row));
            }
            let mut rows: Vec<Row> = std::iter::from_fn(|| set.pop()).flatten().collect();
            rows.sort();
            assert_eq!(rows, Vec::from_iter(expected));
        }
    }
}
