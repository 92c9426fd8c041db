//! Straightening a path of cells. A path here starts with the cell that it sets out from.

use crate::glam::IVec2;

/// The most cells that one straight stretch replaces. It keeps the work linear in the length of the path.
const MAX_STRETCH: usize = 64;

/// String pulling: from each point, goes straight to the furthest of the next cells that are all in plain sight.
pub(super) fn pull_string(
    path: &[IVec2],
    cost: &mut dyn FnMut(IVec2) -> Option<u32>,
) -> Vec<IVec2> {
    let (mut pulled, mut start) = (vec![path[0]], 0);
    while start + 1 < path.len() {
        // A short cut may enter no cell that is dearer than the cheapest that it replaces, so it never costs more.
        let mut end = start + 1;
        let mut cheapest = cost(path[end]);
        while end + 1 < path.len() && end - start < MAX_STRETCH {
            cheapest = cheapest.min(cost(path[end + 1]));
            let is_open =
                |cell| cell == path[start] || cost(cell).is_some_and(|cost| Some(cost) <= cheapest);
            if !swept_cells(path[start], path[end + 1]).all(is_open) {
                break;
            }
            end += 1;
        }
        pulled.push(path[end]);
        start = end;
    }
    pulled
}

/// The cells that a square of one cell overlaps as it moves straight from one cell to another.
fn swept_cells(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (delta, min, max) = (to - from, from.min(to), from.max(to));
    let cells = (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
    cells.filter(move |&cell| delta.perp_dot(cell - from).abs() < delta.abs().element_sum())
}

/// Removes the points at which a path goes straight on.
pub(super) fn keep_turns(path: &mut Vec<IVec2>) {
    let is_turn = |index: usize| {
        let Some(&[before, at, after]) = path.get(index.wrapping_sub(1)..index + 2) else {
            return true;
        };
        (at - before).perp_dot(after - at) != 0
    };
    *path = (0..path.len()).filter(|&index| is_turn(index)).map(|index| path[index]).collect();
}
