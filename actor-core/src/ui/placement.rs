//! Where widgets and their parts are on the screen, with lists scrolled.

use std::ops::Deref;
use std::sync::Arc;

use super::layout::{TRACK_WIDTH, padding_of, scroll_bar_width};
use super::node::{Kind, Node, Tree};
use super::theme::Theme;
use crate::{Rect, Vec2, vec2};

/// A tree with its layout. `N` is `&Node` for drawing, and `&mut Node` for input.
pub(super) struct Scene<'a, N> {
    pub tree: Tree<N>,
    pub theme: &'a Theme,
    /// The rectangles before scrolling.
    rects: Arc<[Rect]>,
    /// How far each list can scroll, and 0 for other nodes.
    overflows: Vec<f32>,
}

pub(super) fn intersection(a: Rect, b: Rect) -> Rect {
    let min = a.min.max(b.min);
    Rect { min, max: a.max.min(b.max).max(min) }
}

impl<'a, N: Deref<Target = Node>> Scene<'a, N> {
    pub fn new(tree: Tree<N>, theme: &'a Theme, rects: Arc<[Rect]>) -> Self {
        let mut overflows = vec![0.0; rects.len()];
        for (child, &parent) in tree.parents.iter().enumerate() {
            if let Some(list) =
                parent.filter(|&it| matches!(tree.nodes[it].kind, Kind::List { .. }))
            {
                let end = rects[list].max.y - padding_of(&tree.nodes[list], theme).y;
                overflows[list] = f32::max(overflows[list], rects[child].max.y - end);
            }
        }
        Self { tree, theme, rects, overflows }
    }

    pub fn len(&self) -> usize {
        self.rects.len()
    }

    pub fn node(&self, index: usize) -> &Node {
        &self.tree.nodes[index]
    }

    pub fn overflow(&self, index: usize) -> f32 {
        self.overflows[index]
    }

    /// How far a list is scrolled, in whole units.
    pub fn scroll(&self, index: usize) -> f32 {
        match self.node(index).kind {
            Kind::List { scroll } if scroll > 0.0 => scroll.min(self.overflows[index]).round(),
            _ => 0.0,
        }
    }

    pub fn rect(&self, index: usize) -> Rect {
        let shift =
            Vec2::Y * self.tree.lineage(index).skip(1).map(|it| self.scroll(it)).sum::<f32>();
        Rect { min: self.rects[index].min - shift, max: self.rects[index].max - shift }
    }

    /// A node's rectangle without its padding.
    pub fn inner(&self, index: usize) -> Rect {
        let (Rect { min, max }, padding) =
            (self.rect(index), padding_of(self.node(index), self.theme));
        Rect { min: min + padding, max: (max - padding).max(min + padding) }
    }

    /// The part of the screen to which the lists around a node confine it, if there are any.
    pub fn clip(&self, index: usize) -> Option<Rect> {
        let lists = self
            .tree
            .lineage(index)
            .skip(1)
            .filter(|&it| matches!(self.node(it).kind, Kind::List { .. }));
        lists.map(|it| self.inner(it)).reduce(intersection)
    }

    /// What can be seen of a node.
    pub fn visible_rect(&self, index: usize) -> Rect {
        self.clip(index).map_or(self.rect(index), |clip| intersection(clip, self.rect(index)))
    }

    /// The topmost node at a point, among those that `accepts`.
    pub fn hit(&self, point: Vec2, accepts: impl Fn(usize) -> bool) -> Option<usize> {
        let is_hit = |index| {
            let Rect { min, max } = self.visible_rect(index);
            point.cmpge(min).all() && point.cmplt(max).all() && self.tree.is_shown(index)
        };
        (0..self.len()).rev().find(|&index| accepts(index) && is_hit(index))
    }

    /// Whether the focus can rest on a node. A list takes it if it could not be scrolled by keys otherwise.
    pub fn can_focus(&self, index: usize) -> bool {
        let is_usable = |it| self.tree.is_shown(it) && self.tree.is_enabled(it);
        let has_controls = || {
            let inside =
                (index + 1..self.len()).take_while(|&it| self.tree.parents[it] >= Some(index));
            inside.into_iter().any(|it| self.node(it).is_control() && is_usable(it))
        };
        (self.node(index).is_control() || self.overflows[index] > 0.0 && !has_controls())
            && is_usable(index)
    }

    pub fn em(&self, index: usize) -> f32 {
        self.node(index).style.text_size.unwrap_or(self.theme.text_size)
    }

    /// The track of a slider. It takes the whole width of one that has no text.
    pub fn track(&self, index: usize) -> Rect {
        let (Rect { min, max }, em) = (self.inner(index), self.em(index));
        let has_text = !self.node(index).text.as_str().is_empty();
        let left = if has_text { (max.x - TRACK_WIDTH * em).round().max(min.x) } else { min.x };
        let (middle, half) = (min.midpoint(max).y.round(), (0.2 * em).round().max(1.0));
        Rect { min: vec2(left, middle - half), max: vec2(max.x, middle + half) }
    }

    /// The trough of a list's scroll bar and the thumb in it, if the list can scroll.
    pub fn scroll_bar(&self, index: usize) -> Option<[Rect; 2]> {
        let overflow = Some(self.overflows[index]).filter(|&it| it > 0.0)?;
        let inner = self.inner(index);
        let trough =
            Rect { min: inner.min.with_x(inner.max.x - scroll_bar_width(self.theme)), ..inner };
        let height = inner.size().y;
        let length =
            (height * height / (height + overflow)).max(self.em(index) / 2.0).min(height).round();
        let top = inner.min.y + ((height - length) * self.scroll(index) / overflow).round();
        Some([trough, Rect { min: trough.min.with_y(top), max: trough.max.with_y(top + length) }])
    }
}

impl Scene<'_, &mut Node> {
    /// Scrolls a list to `to`, or as near as it goes. Returns whether it has moved.
    pub fn set_scroll(&mut self, index: usize, to: f32) -> bool {
        let before = self.scroll(index);
        if let Kind::List { scroll } = &mut self.tree.nodes[index].kind {
            *scroll = to.max(0.0).min(self.overflows[index]);
        }
        self.scroll(index) != before
    }

    pub fn scroll_by(&mut self, index: usize, distance: f32) -> bool {
        let Kind::List { scroll } = self.node(index).kind else { return false };
        self.set_scroll(index, scroll.min(self.overflows[index]) + distance)
    }

    /// Scrolls the lists around a node until it shows.
    pub fn scroll_to(&mut self, index: usize) {
        for list in Vec::from_iter(self.tree.lineage(index).skip(1)) {
            let (rect, view) = (self.rect(index), self.inner(list));
            self.scroll_by(list, (rect.max.y - view.max.y).max(0.0).min(rect.min.y - view.min.y));
        }
    }
}
