//! [`RowStamps`]: a [change stamp](super::stamp) for each row of a table, which tells where two copies of it differ.
//!
//! A write only sets a dirty bit. The dirty rows get a new stamp when the table is next compared, which *seals* it. Each
//! group of 64 rows has the latest stamp of its rows, and so has each group of 64 groups. A comparison descends only into
//! the groups whose stamps differ, as in a Merkle tree.
//!
//! A table that has never been compared has neither bits nor stamps, so a game that takes no snapshot keeps none.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::capacity::room_for_copy;
use super::stamp::new_stamp;

/// The size of a group, and the number of bits in a word.
const GROUP: usize = 64;
/// The number of rows that one stamp covers, at each level of the tree.
const SPANS: [usize; 3] = [1, GROUP, GROUP * GROUP];

/// The mutex lets a table be sealed through a shared borrow. Marking a row does not lock it.
#[derive(Debug, Default)]
pub(super) struct RowStamps(Mutex<Tree>);

#[derive(Debug, Default)]
struct Tree {
    /// A bit for each row that the table had when it was sealed. Any later row counts as dirty.
    dirty: Vec<u64>,
    /// The positions of the words of `dirty` that are not zero.
    dirty_words: Vec<usize>,
    levels: [Vec<u64>; SPANS.len()],
    /// The result of the last comparison.
    runs: Vec<Range<usize>>,
}

impl RowStamps {
    #[inline(always)]
    fn tree(&mut self) -> &mut Tree {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline(always)]
    pub fn mark(&mut self, row: usize) {
        let tree = self.tree();
        if let Some(&word) = tree.dirty.get(row / GROUP)
            && word >> (row % GROUP) & 1 == 0
        {
            tree.mark_bits(row / GROUP, 1 << (row % GROUP));
        }
    }

    /// Whether a mark has any effect. It has none while every row counts as dirty.
    #[inline(always)]
    pub fn needs_marks(&mut self) -> bool {
        !self.tree().dirty.is_empty()
    }

    #[inline(always)]
    pub fn mark_run(&mut self, rows: Range<usize>) {
        if self.needs_marks() {
            self.tree().mark_run(rows);
        }
    }

    /// Returns the rows of `source` that this table lacks or may hold differently, as ascending runs. `lens` are the
    /// lengths of this table and of `source`.
    ///
    /// With `adopt`, this table takes the stamps of `source`, and the caller must copy those rows.
    pub fn compare(&mut self, source: &Self, lens: [usize; 2], adopt: bool) -> &[Range<usize>] {
        let (own, [len, source_len]) = (self.tree(), lens);
        own.runs.clear();
        own.seal(len);
        if lens == [0, 0] {
            return &[];
        }
        let mut source = source.0.lock().unwrap_or_else(PoisonError::into_inner);
        source.seal(source_len);
        let common = len.min(source_len);
        own.find_runs(&source, SPANS.len() - 1, 0..common);
        if common < source_len {
            push_run(&mut own.runs, common..source_len);
        }
        if adopt {
            own.resize(source_len);
            for run in &own.runs {
                for (level, span) in SPANS.into_iter().enumerate() {
                    let covering = run.start / span..run.end.div_ceil(span);
                    own.levels[level][covering.clone()]
                        .copy_from_slice(&source.levels[level][covering]);
                }
            }
        }
        &own.runs
    }
}

impl Tree {
    #[cold]
    #[inline(never)]
    fn mark_bits(&mut self, word: usize, bits: u64) {
        if self.dirty[word] == 0 {
            self.dirty_words.push(word);
        }
        self.dirty[word] |= bits;
    }

    #[inline(never)]
    fn mark_run(&mut self, Range { mut start, end }: Range<usize>) {
        let end = end.min(self.levels[0].len());
        while start < end {
            let count = (end - start).min(GROUP - start % GROUP);
            self.mark_bits(start / GROUP, (u64::MAX >> (GROUP - count)) << (start % GROUP));
            start += count;
        }
    }

    /// Gives a new stamp to the dirty rows and to those that have been appended.
    fn seal(&mut self, len: usize) {
        let old_len = self.levels[0].len();
        if self.dirty_words.is_empty() && len == old_len {
            return;
        }
        let stamp = new_stamp();
        while let Some(word) = self.dirty_words.pop() {
            let mut bits = std::mem::take(&mut self.dirty[word]);
            while bits != 0 {
                let first = bits.trailing_zeros() as usize;
                let end = first + (bits >> first).trailing_ones() as usize;
                self.stamp(word * GROUP + first..old_len.min(word * GROUP + end), stamp);
                bits &= u64::MAX.unbounded_shl(end as u32);
            }
        }
        self.resize(len);
        self.stamp(old_len..len, stamp);
    }

    fn stamp(&mut self, rows: Range<usize>, stamp: u64) {
        if !rows.is_empty() {
            for (level, span) in SPANS.into_iter().enumerate() {
                self.levels[level][rows.start / span..rows.end.div_ceil(span)].fill(stamp);
            }
        }
    }

    fn resize(&mut self, len: usize) {
        let rows = &mut self.levels[0];
        rows.reserve_exact(room_for_copy(len, rows.len(), rows.capacity()));
        self.dirty.resize(len.div_ceil(GROUP), 0);
        for (level, span) in SPANS.into_iter().enumerate() {
            self.levels[level].resize(len.div_ceil(span), 0);
        }
    }

    /// Adds those of `rows` whose stamps differ to `runs`. The rows start at a boundary of the groups of `level`.
    fn find_runs(&mut self, other: &Self, level: usize, rows: Range<usize>) {
        if level == 0 {
            let (own, other) = (&self.levels[0][rows.clone()], &other.levels[0][rows.clone()]);
            let mut index = 0;
            while index < own.len() {
                let start = index;
                while index < own.len() && own[index] != other[index] {
                    index += 1;
                }
                if start < index {
                    push_run(&mut self.runs, rows.start + start..rows.start + index);
                }
                index += 1;
            }
            return;
        }
        let span = SPANS[level];
        for group in rows.start / span..rows.end.div_ceil(span) {
            if self.levels[level][group] != other.levels[level][group] {
                self.find_runs(other, level - 1, group * span..rows.end.min((group + 1) * span));
            }
        }
    }
}

fn push_run(runs: &mut Vec<Range<usize>>, run: Range<usize>) {
    match runs.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => runs.push(run),
    }
}
