//! Keeping lists that have an entry for each actor close to the size that they need.

/// Makes room for `more`. A `Vec` would double itself, and so could waste as much as it holds.
#[inline]
pub(crate) fn reserve_gently<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(list.len() / 4 + more * 8);
    }
}

/// Empties a list, and frees what a burst has left far beyond the `usual` length.
#[inline]
pub(crate) fn clear_after_burst<T>(list: &mut Vec<T>, usual: usize) {
    const SMALL: usize = 4096;
    list.clear();
    if list.capacity() > SMALL.max(usual * 8) {
        list.shrink_to(usual);
    }
}

/// As `Vec::retain`, by index, with no branch on what stays. Those before `first` all do.
#[inline]
pub(crate) fn close_gaps<T>(list: &mut Vec<T>, first: usize, stays: impl Fn(usize) -> bool) {
    let mut kept = first;
    for index in first..list.len() {
        list.swap(kept, index);
        kept += usize::from(stays(index));
    }
    list.truncate(kept);
}
