//! Choosing the widget to which the focus moves.

use std::ops::Deref;

use super::node::Node;
use super::placement::Scene;
use crate::{Rect, Vec2};

impl<N: Deref<Target = Node>> Scene<'_, N> {
    /// The next in the order of declaration, or the one before, going round at the ends.
    pub(super) fn next_in_order(&self, from: Option<usize>, is_backward: bool) -> Option<usize> {
        let count = self.len();
        let start = from.unwrap_or(if is_backward { 0 } else { count - 1 });
        let step = if is_backward { count - 1 } else { 1 };
        (1..=count).map(|steps| (start + steps * step) % count).find(|&it| self.can_focus(it))
    }

    /// The nearest in a direction, which is a unit vector along an axis. With none there, it goes round to the far side.
    pub(super) fn next_toward(&self, from: usize, way: Vec2) -> Option<usize> {
        // What is scrolled out of one list must not count as lying beside or beyond what is outside it.
        let list = self.tree.list_around(from).filter(|&list| list != from);
        let is_in_same_list = |it| list.is_some() && self.tree.list_around(it) == list;
        let others = || (0..self.len()).filter(|&it| it != from && self.can_focus(it));
        let inside = others().filter(|&it| is_in_same_list(it)).map(|it| (it, self.rect(it)));
        let outside = || {
            let seen =
                others().filter(|&it| !is_in_same_list(it)).map(|it| (it, self.visible_rect(it)));
            seen.filter(|(_, rect)| rect.size().min_element() > 0.0)
        };
        let all = || inside.clone().chain(outside());
        let here = self.rect(from);
        // For going round, the search starts again from beyond the other end, among those in line.
        let shift = way
            * all()
                .map(|(_, it)| (here.center() - it.center()).dot(way) + it.size().max_element())
                .fold(0.0, f32::max);
        let behind = Rect {
            min: here.min - shift - way * here.size(),
            max: here.max - shift - way * here.size(),
        };
        let is_in_line = |&(_, it): &(usize, Rect)| gap(here, it, way.perp().abs()) < 0.0;
        nearest(here, way, &mut inside.clone())
            .or_else(|| {
                nearest(here, way, &mut outside().filter(|it| way.y != 0.0 || is_in_line(it)))
            })
            .or_else(|| nearest(behind, way, &mut all().filter(is_in_line)))
    }
}

/// The distance between two rectangles along an axis, which is negative where they overlap on it.
fn gap(a: Rect, b: Rect, axis: Vec2) -> f32 {
    (a.min - b.max).max(b.min - a.max).dot(axis)
}

fn nearest(
    from: Rect,
    way: Vec2,
    candidates: &mut dyn Iterator<Item = (usize, Rect)>,
) -> Option<usize> {
    let (along, across) = (way.abs(), way.perp().abs());
    let cost = |to: Rect| {
        let off_center = (to.center() - from.center()).dot(across).abs();
        gap(from, to, along) + 3.0 * gap(from, to, across).max(0.0) + off_center / 1000.0
    };
    let is_ahead =
        |to: Rect| (to.center() - from.center()).dot(way) > 0.0 && gap(from, to, along) > -1.0;
    candidates
        .filter(|it| is_ahead(it.1))
        .min_by(|a, b| cost(a.1).total_cmp(&cost(b.1)))
        .map(|it| it.0)
}
