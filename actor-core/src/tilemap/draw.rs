//! Drawing the part of a map that is in view.

use std::cell::Cell;

use super::grid::GridKind;
use super::outline::{around, corners, shifted};
use super::scenery::Item;
use super::state::{LayerView, State};
use super::tile::Tile;
use super::tileset::Tileset;
use crate::glam::IVec2;
use crate::{Canvas, Rect, Transform, Vec2, World};

/// The most copies of repeating images in one picture of a map.
const MAX_COPIES: usize = 1 << 18;

pub(super) fn draw(state: &State, is_preview: bool, world: &World, canvas: &mut Canvas) {
    let (origin, view) = (canvas.origin(), canvas.visible_rect());
    // `World::bounds` asks for everything, and a repeating image is then as large as the map.
    let is_unbounded = !view.size().is_finite();
    let view = if is_unbounded {
        view
    } else {
        around(corners(view).map(|it| origin.inverse_transform_point(it)))
    };
    let camera =
        origin.inverse_transform_point(world.camera().position) - state.layout.parallax_origin;
    let time = (world.time().elapsed * 1000.0) as u64;
    let mut copies_left = MAX_COPIES;
    for layer in state.layers() {
        let style = layer.style;
        let offset = style.offset + camera * (1.0 - style.parallax);
        // A hidden layer has a group too, so that the others keep their places from step to step.
        canvas.begin_group(origin.compose(&offset.into()));
        if !style.visible || style.opacity <= 0.0 {
            continue;
        }
        canvas.set_layer(style.draw_layer);
        canvas.set_opacity(style.opacity);
        canvas.set_blend(style.blend);
        canvas.set_y_sort(None);
        let tileset = &state.layout.tileset;
        let mut painter = Painter { canvas, layer, tileset, time, actor_y: origin.position.y };
        let view = shifted(view, -offset);
        painter.cells(view);
        if is_preview && layer.base.scenery.items().next().is_none() {
            painter.colors(view);
        }
        if layer.base.repeats == [false; 2] {
            layer.base.scenery.for_each_near(view, |_, item| {
                let is_gone = item
                    .owner
                    .is_some_and(|cell| layer.changes.has_changed(&layer.base.cells, cell));
                if !is_gone && (is_preview || !item.is_actor) {
                    painter.item(item, Vec2::ZERO);
                }
            });
        } else {
            painter.repeated(
                if is_unbounded { shifted(state.layout.bounds, -offset) } else { view },
                &mut copies_left,
            );
        }
    }
}

/// Draws one layer, in that layer's units.
struct Painter<'a> {
    canvas: &'a mut Canvas,
    layer: LayerView<'a>,
    tileset: &'a Tileset,
    /// In milliseconds.
    time: u64,
    actor_y: f32,
}

impl Painter<'_> {
    fn cells(&mut self, view: Rect) {
        thread_local!(static FOUND: Cell<Vec<(IVec2, Tile)>> = const { Cell::new(Vec::new()) });
        let (layer, grid, reach) = (self.layer, self.layer.base.grid, self.layer.reach.drawn);
        let is_within_cell = reach.min.cmpge(Vec2::ZERO).all() && reach.max.cmple(grid.cell).all();
        if is_within_cell && matches!(grid.kind, GridKind::Orthogonal { .. }) {
            // No two tiles overlap, so any order will do.
            return layer.for_each_reaching(view, reach, |cell, tile| self.cell(cell, tile));
        }
        let mut found = FOUND.take();
        layer.for_each_reaching(view, reach, |cell, tile| {
            if shifted(reach, grid.corner(cell)).meets(&view) {
                found.push((cell, tile));
            }
        });
        found.sort_unstable_by_key(|&(cell, _)| grid.draw_order(cell));
        for (cell, tile) in found.drain(..) {
            self.cell(cell, tile);
        }
        FOUND.set(found);
    }

    #[inline]
    fn cell(&mut self, cell: IVec2, tile: Tile) {
        let Some(data) = self.tileset.get(tile) else { return };
        let base = self.layer.base;
        if base.is_drawn_as_scenery && !self.layer.changes.has_changed(&base.cells, cell) {
            return;
        }
        let corner = base.grid.corner(cell);
        self.sort_by(|| corner + base.grid.cell * Vec2::new(0.5, 1.0));
        self.tile(tile, corner + base.center_of(tile, data), data.size, 0.0);
    }

    fn colors(&mut self, view: Rect) {
        let grid = self.layer.base.grid;
        self.layer.for_each_reaching(
            view,
            Rect { min: Vec2::ZERO, max: grid.cell },
            |cell, tile| {
                if let Some(color) = self.tileset.get(tile).and_then(|data| data.color) {
                    self.canvas.rect(grid.corner(cell) + grid.cell / 2.0, grid.cell, color);
                }
            },
        );
    }

    fn item(&mut self, item: &Item, shift: Vec2) {
        let Some(tile) = item.tile else { return };
        self.sort_by(|| item.center.with_y(item.picture_bounds().max.y) + shift);
        self.canvas.set_opacity(self.layer.style.opacity * item.opacity);
        self.tile(tile, item.center + shift, item.size, item.rotation);
    }

    fn repeated(&mut self, view: Rect, copies_left: &mut usize) {
        let base = self.layer.base;
        let Some(mut item) = base.scenery.items().next().cloned() else { return };
        let [columns, rows] = [0, 1].map(|axis| {
            let copy = |at: Vec2| ((at[axis] - item.center[axis]) / item.size[axis]).round() as i32;
            let (first, last) = (copy(view.min), copy(view.max));
            if base.repeats[axis] && item.size[axis] == 1.0 {
                // A strip of one pixel looks the same stretched.
                item.center[axis] = view.center()[axis];
                item.size[axis] = view.size()[axis];
            } else if base.repeats[axis] && first <= last {
                return first..=last;
            }
            0..=0
        });
        for (column, row) in
            rows.flat_map(|row| columns.clone().map(move |column| (column, row))).take(*copies_left)
        {
            *copies_left -= 1;
            self.item(&item, item.size * IVec2::new(column, row).as_vec2());
        }
    }

    /// Has what follows sorted by the point that it stands on, if the layer is sorted.
    #[inline]
    fn sort_by(&mut self, foot: impl FnOnce() -> Vec2) {
        if self.layer.style.y_sort {
            let y = self.canvas.origin().transform_point(foot()).y;
            self.canvas.set_y_sort(Some(y - self.actor_y));
        }
    }

    #[inline]
    fn tile(&mut self, tile: Tile, center: Vec2, size: Vec2, rotation: f32) {
        let picture =
            self.tileset.get(tile).and_then(|data| self.tileset.picture_at(data, self.time));
        let Some((image, Rect { min, max })) = picture else { return };
        let (scale, steps) = tile.orientation(self.layer.base.grid.is_hexagonal());
        let is_flipped = scale.cmplt(Vec2::ZERO);
        let region = Rect {
            min: Vec2::select(is_flipped, max, min),
            max: Vec2::select(is_flipped, min, max),
        };
        let rotation = rotation + steps as f32 * std::f32::consts::FRAC_PI_6;
        let tint = self.layer.style.color;
        if rotation == 0.0 {
            self.canvas.image(
                Vec2::ZERO,
                Rect::from_center_size(center, size),
                image,
                region,
                tint,
            );
        } else {
            let at = Transform { rotation, ..center.into() };
            self.canvas.image(at, Rect::from_center_size(Vec2::ZERO, size), image, region, tint);
        }
    }
}
