//! What a layer has off its grid: images, tiles that are placed freely or stacked, and collision shapes.

use std::cell::Cell;

use super::chunks::{Sparse, for_each_in};
use super::outline::{NOWHERE, Outline, around, corners};
use super::tile::Tile;
use crate::glam::IVec2;
use crate::{Rect, Vec2};

/// The side of a bucket of the spatial hash, in units.
const BUCKET: f32 = 128.0;
/// An item that spans more buckets than this on an axis is tested by every search.
const MAX_SPAN: i32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Item {
    /// What is drawn, with its middle at `center`.
    pub tile: Option<Tile>,
    pub center: Vec2,
    pub size: Vec2,
    pub rotation: f32,
    pub opacity: f32,
    /// They are in the layer's units.
    pub outlines: Vec<Outline>,
    /// The cell that it decorates. It goes when that is changed.
    pub owner: Option<IVec2>,
    /// Whether it is an object that a level turns into an actor, which then draws itself.
    pub is_actor: bool,
}

impl Item {
    pub fn new(tile: Tile, center: Vec2, size: Vec2) -> Self {
        Self { tile: Some(tile), center, size, opacity: 1.0, ..Self::default() }
    }

    pub fn picture_bounds(&self) -> Rect {
        let turn = Vec2::from_angle(self.rotation);
        around(
            corners(Rect::from_center_size(Vec2::ZERO, self.size))
                .map(|it| self.center + turn.rotate(it)),
        )
    }

    pub fn outline_bounds(&self) -> Rect {
        let bounds =
            |outline: &Outline| around(outline.corners.iter().copied()).grown(outline.radius);
        self.outlines.iter().map(bounds).fold(NOWHERE, |all, one| all.union(&one))
    }
}

#[derive(Debug, Default)]
pub(super) struct Scenery {
    /// From the back, each with its bounds.
    items: Vec<(Rect, Item)>,
    buckets: Sparse<Vec<u32>>,
    large: Vec<u32>,
}

fn buckets_of(area: Rect) -> [IVec2; 2] {
    [area.min, area.max]
        .map(|it| (it / BUCKET).floor().max(Vec2::splat(-1e8)).min(Vec2::splat(1e8)).as_ivec2())
}

impl Scenery {
    pub fn push(&mut self, item: Item) {
        let picture = if item.tile.is_some() { item.picture_bounds() } else { NOWHERE };
        let (bounds, index) = (picture.union(&item.outline_bounds()), self.items.len() as u32);
        self.items.push((bounds, item));
        let [min, max] = buckets_of(bounds);
        if (max - min).max_element() >= MAX_SPAN {
            return self.large.push(index);
        }
        for y in min.y..=max.y {
            for x in min.x..=max.x {
                self.buckets.entry((y, x)).or_default().push(index);
            }
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().map(|(_, item)| item)
    }

    /// Visits the items whose bounds meet `area`, from the back, each with its index.
    pub fn for_each_near(&self, area: Rect, mut visit: impl FnMut(u32, &Item)) {
        thread_local!(static FOUND: Cell<Vec<u32>> = const { Cell::new(Vec::new()) });
        if self.items.is_empty() {
            return;
        }
        let mut found = FOUND.take();
        let is_near = |index: &&u32| self.items[**index as usize].0.meets(&area);
        found.extend(self.large.iter().filter(is_near));
        for_each_in(&self.buckets, buckets_of(area), |_, bucket| {
            found.extend(bucket.iter().filter(is_near))
        });
        found.sort_unstable();
        found.dedup();
        for index in found.drain(..) {
            visit(index, &self.items[index as usize].1);
        }
        FOUND.set(found);
    }
}
