//! Sorting by an integer key, for all but the hottest sorts.
//!
//! Each call of the standard library's sorts is compiled anew for its types, at some thousands of lines of machine code.
//! Here they all share one sort, of keys with their positions (decorate, sort, undecorate).

use std::cell::Cell;

use super::capacity::clear_after_burst;

/// A key in two halves, and the position that it came from.
type Entry = (u64, u64, usize);

thread_local! {
    /// Kept so that a steady frame allocates nothing.
    static ENTRIES: Cell<Vec<Entry>> = const { Cell::new(Vec::new()) };
}

/// A stable sort, which calls `key` once for each element.
pub(crate) fn sort_by_key<T>(list: &mut [T], key: impl Fn(&T) -> u64) {
    sort_by_key_pair(list, |element| (key(element), 0));
}

/// As `sort_by_key`, with a second number that breaks ties.
pub(crate) fn sort_by_key_pair<T>(list: &mut [T], key: impl Fn(&T) -> (u64, u64)) {
    /// Up to this length the entries are on the stack.
    const SHORT: usize = 16;
    if list.len() < 2 {
        return;
    }
    let mut short = [Entry::default(); SHORT];
    let mut long = if list.len() > SHORT { take_entries(list.len()) } else { Vec::new() };
    let entries = if list.len() > SHORT { &mut long[..] } else { &mut short[..list.len()] };
    for position in 0..list.len() {
        let (first, second) = key(&list[position]);
        entries[position] = (first, second, position);
    }
    sort_entries(entries);
    // This follows each cycle of the permutation once. An entry that names its own position is done.
    for start in 0..list.len() {
        let mut hole = start;
        loop {
            let source = std::mem::replace(&mut entries[hole].2, hole);
            if source == start {
                break;
            }
            list.swap(hole, source);
            hole = source;
        }
    }
    if list.len() > SHORT {
        keep_entries(long);
    }
}

fn sort_entries(entries: &mut [Entry]) {
    entries.sort_unstable();
}

fn take_entries(len: usize) -> Vec<Entry> {
    // The buffer is gone while its thread exits.
    let mut entries = ENTRIES.try_with(Cell::take).unwrap_or_default();
    entries.resize(len, Entry::default());
    entries
}

fn keep_entries(mut entries: Vec<Entry>) {
    let usual = entries.len();
    clear_after_burst(&mut entries, usual);
    _ = ENTRIES.try_with(|kept| kept.set(entries));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::rng::Rng;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = Rng::new(3);
        for len in 0..80 {
            let mut list =
                Vec::from_iter((0..len).map(|at| (rng.range(0..5), rng.range(0..3), at)));
            let mut expected = list.clone();
            expected.sort_by_key(|&(first, second, _)| (first, second));
            sort_by_key_pair(&mut list, |&(first, second, _)| (first, second));
            assert_eq!(list, expected);
        }
    }
}
