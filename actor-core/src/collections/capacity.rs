//! `Vec` helpers that keep the lists with an entry for each actor close to the size that they need.

/// Makes room for `more` elements, growing by about a quarter. A `Vec` would double its capacity, and so could waste as
/// much memory as it uses.
#[inline]
pub(crate) fn reserve_by_quarter<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more {
        list.reserve_exact(list.len() / 4 + more * 8);
    }
}

/// How many elements to reserve so that a copy of a list can have `len`. It leaves an eighth to spare, or else the first
/// spawn after a snapshot would move every list of every snapshot.
pub(crate) fn room_for_copy(len: usize, copy_len: usize, capacity: usize) -> usize {
    if len <= capacity { 0 } else { len + len / 8 - copy_len }
}

/// Clears a list, and shrinks it if a burst has left its capacity far above the `usual` length.
#[inline]
pub(crate) fn clear_after_burst<T>(list: &mut Vec<T>, usual: usize) {
    const SMALL: usize = 4096;
    list.clear();
    if list.capacity() > SMALL.max(usual * 8) {
        list.shrink_to(usual);
    }
}
