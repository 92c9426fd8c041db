//! A map's tiles as the pieces of a compound collider.

use smallvec::SmallVec;

use super::layout::solid_bounds;
use super::outline::{Group, shifted};
use super::state::{LayerView, State};
use super::tile::{MapCell, scenery_piece};
use crate::{Compound, PieceVisitor, Rect, Vec2};

impl State {
    fn colliding_layers(&self, group: Group) -> impl Iterator<Item = LayerView<'_>> {
        self.layers()
            .filter(move |it| it.reach.groups & group.bit() != 0 && it.style.parallax == Vec2::ONE)
    }
}

impl Compound for State {
    fn bounds(&self, group: u32) -> Option<Rect> {
        let bounds =
            self.colliding_layers(Group(group)).map(|it| solid_bounds(it.reach, it.style.offset));
        bounds.reduce(|all, one| all.union(&one)).map(|all| all.grown(1.0))
    }

    fn piece_size(&self) -> f32 {
        self.layout
            .layers
            .iter()
            .map(|layer| layer.grid.cell.max_element())
            .reduce(f32::min)
            .unwrap_or(1.0)
    }

    fn for_each_piece(&self, group: u32, area: Rect, visit: &mut PieceVisitor<'_>) {
        let group = Group(group);
        let mut placed = SmallVec::<[Vec2; 16]>::new();
        for layer in self.colliding_layers(group) {
            let (base, offset) = (layer.base, layer.style.offset);
            let area = shifted(area, -offset);
            layer.for_each_reaching(area, layer.reach.solid, |cell, tile| {
                let Some(data) = self.layout.tileset.get(tile) else { return };
                let piece = || group.mark(MapCell::new(layer.index, cell.x, cell.y).piece());
                let corner = || base.grid.corner(cell) + offset;
                if base.filled_by(data) == Some(group) {
                    placed.clear();
                    placed.extend(base.grid.outline().into_iter().map(|it| corner() + it));
                    visit(piece(), &placed, 0.0);
                }
                for outline in data.outlines.iter().filter(|outline| outline.group == group) {
                    let (center, matrix) =
                        (base.center_of(tile, data), tile.matrix(base.grid.is_hexagonal()));
                    placed.clear();
                    placed.extend(
                        outline.corners.iter().map(|&it| corner() + (center + matrix * it)),
                    );
                    visit(piece(), &placed, outline.radius);
                }
            });
            if layer.reach.scenery.meets(&area) {
                base.scenery.for_each_near(area, |index, item| {
                    for outline in item.outlines.iter().filter(|outline| outline.group == group) {
                        placed.clear();
                        placed.extend(outline.corners.iter().map(|&it| it + offset));
                        visit(
                            group.mark(scenery_piece(layer.index, index)),
                            &placed,
                            outline.radius,
                        );
                    }
                });
            }
        }
    }
}
