//! Run-length encoded lists of rows. Actors that spawn together are neighbours in their pool, so the lists stay short.

use super::place::Row;
use crate::collections::capacity::{clear_after_burst, reserve_by_quarter};

/// Consecutive rows of one pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub pool: u32,
    pub start: u32,
    pub end: u32,
}

impl Run {
    #[inline]
    pub fn of(row: Row) -> Self {
        Self { pool: row.pool, start: row.index, end: row.index + 1 }
    }

    #[inline]
    pub fn rows(self) -> impl Iterator<Item = Row> {
        (self.start..self.end).map(move |index| Row { pool: self.pool, index })
    }
}

/// A sequence of rows, in which neighbouring runs are merged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Runs(Vec<Run>);

impl Runs {
    /// Appends `run`, or lengthens the last one if `run` starts in it or right after it.
    #[inline]
    pub fn push(&mut self, run: Run) {
        if !self.0.last_mut().is_some_and(|last| try_merge(last, run)) {
            reserve_by_quarter(&mut self.0, 1);
            self.0.push(run);
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[Run] {
        &self.0
    }

    /// Empties the list, and frees memory if the capacity is far above the current length.
    pub fn clear_after_burst(&mut self) {
        let usual = self.0.len();
        clear_after_burst(&mut self.0, usual);
    }

    /// Updates the runs after a pool has been compacted. `kept_before[i]` is the number of its first `i` rows that were
    /// kept.
    pub fn renumber(&mut self, pool: u32, kept_before: &[u32]) {
        self.0.retain_mut(|run| {
            if run.pool == pool {
                run.start = kept_before[run.start as usize];
                run.end = kept_before[run.end as usize];
            }
            run.start < run.end
        });
        self.0.dedup_by(|next, last| try_merge(last, *next));
    }
}

/// Extends `last` to cover `next` if `next` starts inside it or right after it, and returns whether it did.
#[inline]
fn try_merge(last: &mut Run, next: Run) -> bool {
    let joins = last.pool == next.pool && last.start <= next.start && next.start <= last.end;
    if joins {
        last.end = last.end.max(next.end);
    }
    joins
}
