//! The BVH of the proxies, which is brought up to date only as far as a search needs.
//!
//! The tree holds fat AABBs, which reach ahead of a moving proxy, so most moves leave it unchanged. A proxy that leaves
//! its fat AABB is only listed as stale, under its channel. A search updates the lists that hold something it wants, so
//! a channel that nothing searches for never enters the tree.

use glam::Vec2;

use super::mask::{CHANNEL_BITS, Mask, channel_number};
use super::proxies::Proxies;
use crate::geometry::bvh::{Bvh, Entry};
use crate::math::rect::Rect;

/// A fat AABB has room for this many more moves like the last one...
const MOVES_AHEAD: f32 = 16.0;
/// ...but reaches no further than this many times the proxy's own size.
const MAX_SIZES_AHEAD: f32 = 4.0;

/// A box that contains nothing.
const NO_ROOM: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
const NOT_STALE: u32 = u32::MAX;

/// The state of one proxy.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Leaf {
    /// The box in the tree, or `NO_ROOM` if it must be replaced.
    fat: Rect,
    /// The half perimeter below which the proxy has shrunk too much for `fat`.
    min_span: f32,
    /// Its position in its channel's stale list, or `NOT_STALE`.
    stale_at: u32,
    last_move: Vec2,
}

#[derive(Debug, Default)]
struct StaleList {
    proxies: Vec<u32>,
    /// It has at least the bits of all those proxies.
    mask: Mask,
}

#[derive(Debug, Default)]
pub(super) struct LazyBvh {
    bvh: Bvh,
    leaves: Vec<Leaf>,
    stale: [StaleList; CHANNEL_BITS],
    /// The union of the lists' masks.
    stale_mask: Mask,
    /// A bit for each list that may have members.
    stale_lists: u32,
}

impl LazyBvh {
    pub fn add(&mut self, index: u32, mask: Mask) {
        let leaf = Leaf { fat: NO_ROOM, min_span: 0.0, stale_at: NOT_STALE, last_move: Vec2::ZERO };
        if self.leaves.len() <= index as usize {
            self.leaves.resize(index as usize + 1, leaf);
        }
        self.leaves[index as usize] = leaf;
        self.mark_stale(index, mask);
    }

    /// `mask` is the one that the proxy was added with.
    pub fn remove(&mut self, index: u32, mask: Mask) {
        self.bvh.remove(index);
        let at = std::mem::replace(&mut self.leaves[index as usize].stale_at, NOT_STALE);
        if at != NOT_STALE {
            let list = &mut self.stale[channel_number(mask)].proxies;
            list.swap_remove(at as usize);
            if let Some(&moved) = list.get(at as usize) {
                self.leaves[moved as usize].stale_at = at;
            }
        }
    }

    /// Starts to load what `note_move` reads.
    #[inline(always)]
    pub fn prefetch(&self, index: u32) {
        std::hint::black_box(self.leaves[index as usize].stale_at);
    }

    #[inline(always)]
    pub fn note_move(&mut self, index: u32, mask: Mask, from: &Rect, to: &Rect) {
        let leaf = &mut self.leaves[index as usize];
        leaf.last_move = to.min - from.min;
        if leaf.stale_at == NOT_STALE {
            let is_inside = (leaf.fat.min.cmple(to.min) & to.max.cmple(leaf.fat.max)).all();
            if !is_inside | (to.size().element_sum() < leaf.min_span) {
                self.mark_stale(index, mask);
            }
        }
    }

    #[inline(never)]
    fn mark_stale(&mut self, index: u32, mask: Mask) {
        let list = &mut self.stale[channel_number(mask)];
        self.leaves[index as usize].stale_at = list.proxies.len() as u32;
        list.proxies.push(index);
        list.mask |= mask;
        self.stale_mask |= mask;
        self.stale_lists |= 1 << channel_number(mask);
    }

    /// Returns the tree, in which every proxy that has a bit of `wanted` is up to date.
    #[inline]
    pub fn updated_for(&mut self, wanted: Mask, proxies: &Proxies) -> &mut Bvh {
        if self.stale_mask & wanted != 0 {
            self.update(wanted, proxies);
        }
        &mut self.bvh
    }

    fn update(&mut self, wanted: Mask, proxies: &Proxies) {
        self.stale_mask = 0;
        let mut lists = self.stale_lists;
        while lists != 0 {
            let number = lists.trailing_zeros();
            lists &= lists - 1;
            let list = &mut self.stale[number as usize];
            if list.mask & wanted == 0 {
                self.stale_mask |= list.mask;
                continue;
            }
            list.mask = 0;
            self.stale_lists &= !(1 << number);
            for index in list.proxies.drain(..) {
                let summary = &proxies.summaries[index as usize];
                let leaf = &mut self.leaves[index as usize];
                leaf.fat = fatten(&summary.bounds, leaf.last_move);
                leaf.min_span = summary.bounds.size().element_sum() / 3.0;
                leaf.stale_at = NOT_STALE;
                let owner = proxies.all[index as usize].key.id.actor.slot;
                self.bvh.set(index, Entry { bounds: leaf.fat, mask: summary.mask, owner });
            }
        }
    }
}

/// Grows a box by a margin on every side, and further in the direction in which it moves. One that has not moved yet
/// gets no margin, since most such never will.
fn fatten(bounds: &Rect, last_move: Vec2) -> Rect {
    if last_move == Vec2::ZERO {
        return bounds.grown(bounds.size().min_element() * 0.01);
    }
    let limit = MAX_SIZES_AHEAD * bounds.size().max_element();
    let ahead = last_move * MOVES_AHEAD.min(limit / last_move.abs().max_element());
    let ahead = if ahead.is_finite() { ahead } else { Vec2::ZERO };
    let grown = bounds.grown(bounds.size().min_element() * 0.2);
    Rect { min: grown.min + ahead.min(Vec2::ZERO), max: grown.max + ahead.max(Vec2::ZERO) }
}
