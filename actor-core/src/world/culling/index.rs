//! A spatial index of where the actors draw.

use crate::draw::culling::NOWHERE;
use crate::geometry::bvh::{Bvh, Entry, QueryFilter};
use crate::math::rect::Rect;

/// How many queries an item's bounds must last before it moves into the BVH.
const SETTLING_QUERIES: u8 = 4;
/// The most items that move into the BVH in one query, which spreads the cost of a new level over several frames.
const MAX_INSERTIONS: usize = 2048;
/// Bounds that reach further than this stay out of the BVH, whose costs would overflow.
const MAX_COORDINATE: f32 = 1e15;

/// The bounds of each actor's drawing, by the actor's slot.
///
/// Bounds that have changed lately are in a plain list, which a query scans. That costs far less than the `draw` hooks
/// that have just computed them, whereas keeping a tree up to date would cost more. Bounds that last move to a BVH.
#[derive(Default)]
pub(super) struct BoundsIndex {
    items: Vec<Item>,
    /// The slots whose item `is_loose`.
    loose: Vec<u32>,
    bvh: Bvh,
}

#[derive(Clone)]
struct Item {
    bounds: Rect,
    is_loose: bool,
    /// The number of queries since `bounds` changed, while the item is loose.
    age: u8,
}

impl BoundsIndex {
    #[inline]
    pub fn bounds(&self, slot: u32) -> Rect {
        self.items.get(slot as usize).map_or(NOWHERE, |item| item.bounds)
    }

    #[inline]
    pub fn set(&mut self, slot: u32, bounds: Rect) {
        match self.items.get_mut(slot as usize) {
            Some(item) if item.bounds == bounds => {}
            Some(item) if item.is_loose => {
                item.bounds = bounds;
                item.age = 0;
            }
            _ => self.make_loose(slot, bounds),
        }
    }

    #[inline(never)]
    fn make_loose(&mut self, slot: u32, bounds: Rect) {
        if self.items.len() <= slot as usize {
            let blank = Item { bounds: NOWHERE, is_loose: false, age: 0 };
            self.items.resize(slot as usize + 1, blank);
        }
        self.bvh.remove(slot);
        self.loose.push(slot);
        self.items[slot as usize] = Item { bounds, is_loose: true, age: 0 };
    }

    /// Visits each slot whose bounds meet `area`, once and in no particular order.
    pub fn query(&mut self, area: &Rect, mut visit: impl FnMut(u32)) {
        let Self { items, loose, bvh } = self;
        bvh.query(area, QueryFilter::new(1, None), &mut visit);
        let mut insertions = 0;
        loose.retain(|&slot| {
            let item = &mut items[slot as usize];
            let Rect { min, max } = item.bounds;
            item.age = item.age.saturating_add(1);
            if min.x > max.x {
                item.is_loose = false;
                return false;
            }
            if item.bounds.meets(area) {
                visit(slot);
            }
            if item.age > SETTLING_QUERIES
                && insertions < MAX_INSERTIONS
                && min.abs().max(max.abs()).max_element() < MAX_COORDINATE
            {
                insertions += 1;
                bvh.set(slot, Entry { bounds: item.bounds, mask: 1, owner: 0 });
                item.is_loose = false;
            }
            item.is_loose
        });
    }
}
