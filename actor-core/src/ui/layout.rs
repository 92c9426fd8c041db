//! Finding each widget's rectangle with taffy, before any scrolling.

use std::sync::{Arc, Mutex, PoisonError};

use taffy::prelude::{auto, fr, length, line, minmax, percent};
use taffy::{AlignItems, AvailableSpace, Display, FlexDirection, JustifyContent, Size, TaffyTree};

use super::node::{Anchor, Kind, Node, Tree};
use super::theme::Theme;
use crate::{Rect, Vec2, vec2};

/// The widths of a slider's track, of the room for a binding's label, and of a text field or a bar, in ems.
pub(super) const TRACK_WIDTH: f32 = 6.0;
const FIELD_WIDTH: f32 = 10.0;

/// The last layout, with all that it depends on. It only saves work, so it is no part of a component's value.
#[derive(Clone, Default)]
pub(super) struct LayoutCache(Arc<Mutex<Option<Solved>>>);

struct Solved {
    nodes: Vec<Node>,
    parents: Vec<Option<usize>>,
    theme: Theme,
    screen: Vec2,
    rects: Arc<[Rect]>,
}

impl std::fmt::Debug for LayoutCache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl PartialEq for LayoutCache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Whether two nodes take the same room.
fn has_same_layout(a: &Node, b: &Node) -> bool {
    let is_same_kind = match (&a.kind, &b.kind) {
        (Kind::Grid { .. }, _) => a.kind == b.kind,
        (Kind::Image(a), Kind::Image(b)) => a.size == b.size,
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    is_same_kind && a.style == b.style && a.text.as_str() == b.text.as_str()
}

impl LayoutCache {
    pub fn rects(&self, tree: &Tree<&Node>, theme: &Theme, screen: Vec2) -> Arc<[Rect]> {
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| {
            (&last.parents, &last.theme, last.screen) != (&tree.parents, theme, screen)
                || !last.nodes.iter().zip(&tree.nodes).all(|(a, b)| has_same_layout(a, b))
        });
        let solved = last.get_or_insert_with(|| Solved {
            nodes: tree.nodes.iter().map(|&node| node.clone()).collect(),
            parents: tree.parents.clone(),
            theme: theme.clone(),
            screen,
            rects: solve(tree, theme, screen).into(),
        });
        Arc::clone(&solved.rects)
    }
}

/// Makes a usable length of any number.
fn sane(length: f32) -> f32 {
    if length > 0.0 { length.min(1e6) } else { 0.0 }
}

/// The room inside a node's edge, across and down.
pub(super) fn padding_of(node: &Node, theme: &Theme) -> Vec2 {
    match node.style.padding {
        Some(padding) => Vec2::splat(padding),
        None if node.style.is_panel => Vec2::splat(theme.panel_padding),
        None if node.is_control() => theme.control_padding,
        None => Vec2::ZERO,
    }
    .map(sane)
}

/// The width of a list's scroll bar.
pub(super) fn scroll_bar_width(theme: &Theme) -> f32 {
    3.0 * theme.line_width()
}

fn alignments(anchor: Anchor) -> [AlignItems; 2] {
    let by_third = [AlignItems::START, AlignItems::CENTER, AlignItems::END];
    [by_third[anchor as usize % 3], by_third[anchor as usize / 3]]
}

/// A grid of one cell, in which all the children lie.
fn as_stack(style: taffy::Style) -> taffy::Style {
    let cell = || vec![minmax(length(0.0), fr(1.0))];
    taffy::Style {
        display: Display::Grid,
        grid_template_columns: cell(),
        grid_template_rows: cell(),
        ..style
    }
}

fn style_of(node: &Node, parent: Option<&Node>, theme: &Theme) -> taffy::Style {
    let own = &node.style;
    let (padding, side) =
        (padding_of(node, theme), |it: Option<f32>| it.map_or(auto(), |it| length(sane(it))));
    let (left, top) = (length(padding.x), length(padding.y));
    let mut style = taffy::Style {
        size: Size { width: side(own.width), height: side(own.height) },
        padding: taffy::Rect { left, right: left, top, bottom: top },
        margin: length(sane(own.margin)),
        gap: length(sane(own.gap.unwrap_or(theme.gap))),
        flex_direction: FlexDirection::Column,
        // Only text gives way, by wrapping.
        flex_shrink: f32::from(
            own.width.is_none() && parent.is_some_and(|it| it.kind == Kind::Row),
        ),
        ..Default::default()
    };
    if own.grows {
        style.flex_grow = 1.0;
        // Unlike a length of 0, this counts as the size of the contents while the parent's own size is being found.
        style.flex_basis = percent(0.0);
    }
    match node.kind {
        Kind::Row => {
            style.flex_direction = FlexDirection::Row;
            style.align_items = AlignItems::CENTER;
        }
        Kind::Grid { columns } => {
            style.display = Display::Grid;
            style.grid_template_columns = vec![fr(1.0); columns.clamp(1, 1000).into()];
        }
        Kind::Stack => style = as_stack(style),
        Kind::List { .. } => {
            style.padding.right =
                length(padding.x + scroll_bar_width(theme) + 2.0 * theme.line_width());
            style.min_size.height = length(0.0);
        }
        Kind::Button => style.justify_content = JustifyContent::CENTER,
        _ => {}
    }
    let is_image = matches!(node.kind, Kind::Image(_));
    let anchor = own.anchor.or(is_image.then_some(Anchor::Center));
    match parent.map(|it| &it.kind) {
        None if node.kind == Kind::Stack && anchor.is_none() => {}
        None | Some(Kind::Stack) => {
            [style.justify_self, style.align_self] =
                alignments(anchor.unwrap_or(Anchor::Center)).map(Some);
            style.grid_row = line(1);
            style.grid_column = line(1);
            style.max_size.width = if is_image { auto() } else { percent(1.0) };
        }
        Some(Kind::Grid { .. }) => {
            style.justify_self = anchor.map(|it| alignments(it)[0]);
            style.align_self = anchor.map(|it| alignments(it)[1]);
        }
        Some(Kind::Row) => style.align_self = anchor.map(|it| alignments(it)[1]),
        Some(_) => style.align_self = anchor.map(|it| alignments(it)[0]),
    }
    if own.is_hidden {
        style.display = Display::None;
    }
    style
}

/// The size of what a node without children shows, given the width that it may take.
fn content_size(node: &Node, theme: &Theme, width: AvailableSpace) -> Vec2 {
    let mut text = theme.text_of(node, node.text.as_str());
    let em = text.size;
    let beside_text = |ems: f32| text.measure() + Vec2::X * ems * em;
    let size = match &node.kind {
        Kind::Label { .. } => {
            text.wrap = match width {
                AvailableSpace::Definite(width) => Some(width),
                AvailableSpace::MaxContent => None,
                AvailableSpace::MinContent => {
                    let word = |word| theme.text_of(node, word).measure().x;
                    // A longer word is broken, and so is a script that has no spaces.
                    Some(
                        node.text
                            .as_str()
                            .split_whitespace()
                            .map(word)
                            .fold(0.0, f32::max)
                            .min(FIELD_WIDTH * em),
                    )
                }
            };
            text.measure()
        }
        Kind::Image(sprite) => sprite.size.abs(),
        Kind::Bar { .. } => vec2(FIELD_WIDTH, 0.6) * em,
        Kind::Button => text.measure(),
        Kind::Toggle { .. } => beside_text(2.0),
        Kind::Slider { .. } | Kind::Binding { .. } => beside_text(TRACK_WIDTH + 1.0),
        Kind::TextField { .. } => vec2(FIELD_WIDTH, text.line_height) * em,
        Kind::Row | Kind::Column | Kind::Grid { .. } | Kind::Stack | Kind::List { .. } => {
            Vec2::ZERO
        }
    };
    // Rounding down would wrap the last word. The small margin keeps a sum's last bit from adding a unit.
    (size - 0.001).ceil().map(sane)
}

fn solve(tree: &Tree<&Node>, theme: &Theme, screen: Vec2) -> Vec<Rect> {
    const EXISTS: &str = "the node was just added";
    let mut taffy = TaffyTree::<&Node>::new();
    let size = Size { width: length(screen.x), height: length(screen.y) };
    let root = taffy.new_leaf(as_stack(taffy::Style { size, ..Default::default() })).expect(EXISTS);
    let mut ids = Vec::new();
    for (&node, &parent) in tree.nodes.iter().zip(&tree.parents) {
        let style = style_of(node, parent.map(|it| tree.nodes[it]), theme);
        let id = taffy.new_leaf_with_context(style, node).expect(EXISTS);
        taffy.add_child(parent.map_or(root, |it| ids[it]), id).expect(EXISTS);
        ids.push(id);
    }
    let measure = |inputs, _, node: Option<&mut &Node>, style: &taffy::Style| {
        taffy::compute_leaf_layout(
            inputs,
            style,
            |_, _| 0.0,
            |_, room| {
                let size = node.map_or(Vec2::ZERO, |node| content_size(node, theme, room.width));
                Size { width: size.x, height: size.y }
            },
        )
    };
    let room = Size {
        width: AvailableSpace::Definite(screen.x),
        height: AvailableSpace::Definite(screen.y),
    };
    taffy.compute_layout_with_measure(root, room, measure).expect(EXISTS);
    // A row that is as wide as its contents was measured before they shared it, which may have wrapped one of them.
    let sharing_rows = (tree.nodes.iter().zip(&tree.parents))
        .filter_map(|(node, &parent)| parent.filter(|_| node.style.grows))
        .filter(|&parent| tree.nodes[parent].kind == Kind::Row);
    for row in sharing_rows.map(|it| ids[it]) {
        let mut style = taffy.style(row).expect(EXISTS).clone();
        style.size.width = length(taffy.unrounded_layout(row).size.width);
        taffy.set_style(row, style).expect(EXISTS);
    }
    if taffy.dirty(root).expect(EXISTS) {
        taffy.compute_layout_with_measure(root, room, measure).expect(EXISTS);
    }

    let mut rects: Vec<Rect> = Vec::new();
    for (&id, &parent) in ids.iter().zip(&tree.parents) {
        let taffy::Layout { location, size, .. } = taffy.layout(id).expect(EXISTS);
        let offset =
            tree.nodes[rects.len()].style.offset.map(|it| sane(it.abs()).round().copysign(it));
        let min =
            parent.map_or(Vec2::ZERO, |it| rects[it].min) + vec2(location.x, location.y) + offset;
        rects.push(Rect { min, max: min + vec2(size.width, size.height) });
    }
    rects
}
