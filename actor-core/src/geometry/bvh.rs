//! A dynamic bounding volume hierarchy (BVH) for area queries and casts. It finds what is near a place in logarithmic
//! time, whatever the mix of sizes.
//!
//! It is an R-tree: every leaf is at the same depth, a full node splits in two, and a node that is nearly empty is
//! dissolved and its entries are inserted again. A node has up to eight entries, whose boxes are stored side by side
//! so that SIMD tests four at a time.
//!
//! An entry also sums up the masks and the owners of the items below it. So a search skips a subtree that holds
//! nothing it wants, even where all the boxes lie on one spot.

use glam::{Vec2, Vec4};

use crate::math::rect::Rect;

/// The most entries in a node.
const WIDTH: usize = 8;
/// The fewest entries in a node other than the root.
const MIN_LEN: usize = 3;
const NONE: u32 = u32::MAX;
/// The owner of a subtree whose items have different owners.
const MIXED: u32 = u32::MAX;
/// The box of an unused entry. It is inside out, so it meets nothing and adds nothing to a union.
const EMPTY: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

/// What the tree knows about an item, or about all the items of a subtree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub bounds: Rect,
    pub mask: u64,
    pub owner: u32,
}

impl Entry {
    fn union(&self, other: &Self) -> Self {
        Self {
            bounds: self.bounds.union(&other.bounds),
            mask: self.mask | other.mask,
            owner: if self.owner == other.owner { self.owner } else { MIXED },
        }
    }
}

/// The items that a search visits: those with a bit of `mask`, unless they belong to `except_owner`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueryFilter {
    mask: u64,
    except_owner: u32,
}

impl QueryFilter {
    #[inline]
    pub fn new(mask: u64, except_owner: Option<u32>) -> Self {
        Self { mask, except_owner: except_owner.filter(|&it| it != MIXED).unwrap_or(MIXED - 1) }
    }
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Node {
    /// The entries' `min.x`, `min.y`, `max.x` and `max.y`.
    sides: [[f32; WIDTH]; 4],
    masks: [u64; WIDTH],
    owners: [u32; WIDTH],
    /// The items of a leaf, or the child nodes of a branch.
    children: [u32; WIDTH],
}

/// The part of a node that searches do not read.
#[derive(Clone, Copy, Debug)]
struct Links {
    /// The position of the node's entry in its parent, or `NONE` for the root.
    parent: u32,
    len: u8,
    /// Zero for a leaf.
    height: u8,
}

/// Marks a child as a node, as opposed to an item.
const IS_NODE: u32 = 1 << 31;

impl Node {
    const UNUSED: Self = Self {
        sides: [
            [EMPTY.min.x; WIDTH],
            [EMPTY.min.y; WIDTH],
            [EMPTY.max.x; WIDTH],
            [EMPTY.max.y; WIDTH],
        ],
        masks: [0; WIDTH],
        owners: [MIXED; WIDTH],
        children: [NONE; WIDTH],
    };

    #[inline]
    fn entry(&self, slot: usize) -> Entry {
        let [left, top, right, bottom] = &self.sides;
        let min = Vec2::new(left[slot], top[slot]);
        let max = Vec2::new(right[slot], bottom[slot]);
        Entry { bounds: Rect { min, max }, mask: self.masks[slot], owner: self.owners[slot] }
    }

    #[inline]
    fn set_entry(&mut self, slot: usize, Entry { bounds, mask, owner }: Entry) {
        self.sides[0][slot] = bounds.min.x;
        self.sides[1][slot] = bounds.min.y;
        self.sides[2][slot] = bounds.max.x;
        self.sides[3][slot] = bounds.max.y;
        self.masks[slot] = mask;
        self.owners[slot] = owner;
    }

    /// One side of the four boxes from `first` on.
    #[inline(always)]
    fn lanes(&self, side: usize, first: usize) -> Vec4 {
        Vec4::from_slice(&self.sides[side][first..first + 4])
    }

    #[inline(always)]
    fn is_wanted(&self, slot: usize, wanted: QueryFilter) -> bool {
        (self.masks[slot] & wanted.mask != 0) & (self.owners[slot] != wanted.except_owner)
    }

    /// The union of the first `len` entries.
    fn summary(&self, len: u8) -> Entry {
        let least = |side| self.lanes(side, 0).min(self.lanes(side, 4)).min_element();
        let most = |side| self.lanes(side, 0).max(self.lanes(side, 4)).max_element();
        let has_one_owner = self.owners[..len.into()].iter().all(|&it| it == self.owners[0]);
        Entry {
            bounds: Rect { min: Vec2::new(least(0), least(1)), max: Vec2::new(most(2), most(3)) },
            mask: self.masks.iter().fold(0, |all, mask| all | mask),
            owner: if has_one_owner { self.owners[0] } else { MIXED },
        }
    }

    /// Chooses the entry to insert `bounds` under: the one whose area grows least, with a bias towards small ones that
    /// also decides among those that need not grow.
    fn best_slot(&self, bounds: &Rect) -> usize {
        let mut costs = [0.0; WIDTH];
        for first in [0, 4] {
            let (left, top) = (self.lanes(0, first), self.lanes(1, first));
            let (right, bottom) = (self.lanes(2, first), self.lanes(3, first));
            let width = right.max(Vec4::splat(bounds.max.x)) - left.min(Vec4::splat(bounds.min.x));
            let height = bottom.max(Vec4::splat(bounds.max.y)) - top.min(Vec4::splat(bounds.min.y));
            let (old_width, old_height) = (right - left, bottom - top);
            let (span, old_span) = (width + height, old_width + old_height);
            let before = old_width * old_height + old_span * old_span * SQUARENESS;
            let cost = width * height + span * span * SQUARENESS - before * 0.99;
            let is_used = left.cmple(right);
            Vec4::select(is_used, cost, Vec4::INFINITY).write_to_slice(&mut costs[first..]);
        }
        // The costs of huge boxes overflow, and then the first entry wins.
        let (mut best, mut least) = (0, f32::INFINITY);
        for (slot, &cost) in costs.iter().enumerate() {
            best = if cost < least { slot } else { best };
            least = if cost < least { cost } else { least };
        }
        best
    }
}

/// The weight of the squared half perimeter in the cost of a box. Area alone would favour long thin nodes.
const SQUARENESS: f32 = 0.125;

fn cost(bounds: &Rect) -> f32 {
    let size = bounds.size();
    size.x * size.y + size.element_sum() * size.element_sum() * SQUARENESS
}

/// Items are small numbers that the caller chooses. A *position* is `node * WIDTH + slot`.
#[derive(Debug, Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    links: Vec<Links>,
    root: u32,
    /// The indices of the unused nodes.
    free: Vec<u32>,
    /// Each item's position, or `NONE`.
    positions: Vec<u32>,
    /// The queue of a breadth-first search. It is empty only while there is no root.
    queue: Vec<u32>,
    /// The stack of a depth-first cast: children, each with the distance at which the cast enters it.
    stack: Vec<(u32, f32)>,
}

fn node_and_slot(position: u32) -> (usize, usize) {
    (position as usize / WIDTH, position as usize % WIDTH)
}

impl Bvh {
    /// Adds an item, or replaces its entry.
    pub fn set(&mut self, item: u32, entry: Entry) {
        if self.nodes.is_empty() {
            self.grow_root(0);
            self.queue.resize(8 * WIDTH, 0);
            self.stack.reserve(8 * WIDTH);
        }
        if self.positions.len() <= item as usize {
            self.positions.resize(item as usize + 1, NONE);
        }
        // An item that stays within the box of its leaf keeps its place.
        let (leaf, slot) = node_and_slot(self.positions[item as usize]);
        if let Some(links) = self.links.get(leaf)
            && let (parent, leaf_slot) = node_and_slot(links.parent)
            && let Some(around) = self.nodes.get(parent).map(|it| it.entry(leaf_slot).bounds)
            && around.union(&entry.bounds) == around
        {
            self.nodes[leaf].set_entry(slot, entry);
            self.refit_upward(leaf);
            return;
        }
        self.remove(item);
        self.insert(item, entry, 0);
    }

    /// Removes an item, if it is in the tree.
    pub fn remove(&mut self, item: u32) {
        if let Some(position) = self.positions.get_mut(item as usize).filter(|it| **it != NONE) {
            let position = std::mem::replace(position, NONE);
            self.remove_at(position);
        }
    }

    /// The union of all the items' masks.
    pub fn mask(&self) -> u64 {
        self.nodes.get(self.root as usize).map_or(0, |it| it.masks.iter().fold(0, |a, b| a | b))
    }

    /// Visits every wanted item whose box meets `area`.
    #[inline]
    pub fn query(&mut self, area: &Rect, wanted: QueryFilter, mut visit: impl FnMut(u32)) {
        for &item in self.items_meeting(area, wanted) {
            visit(item);
        }
    }

    fn items_meeting(&mut self, area: &Rect, wanted: QueryFilter) -> &[u32] {
        let items = self.breadth_first(wanted, usize::MAX, |node, first| {
            (node.lanes(0, first).cmple(Vec4::splat(area.max.x))
                & node.lanes(1, first).cmple(Vec4::splat(area.max.y))
                & node.lanes(2, first).cmpge(Vec4::splat(area.min.x))
                & node.lanes(3, first).cmpge(Vec4::splat(area.min.y)))
            .bitmask()
        });
        items.unwrap_or_default()
    }

    /// Visits every wanted item whose box `ray` may hit within `reach`. `visit` returns the new reach, so a hit can
    /// prune the rest of the search.
    ///
    /// A short cast gains little from pruning, and is fastest breadth first. One that turns out to be long starts again
    /// depth first.
    #[inline]
    pub fn cast(
        &mut self,
        ray: &BoxRay,
        mut reach: f32,
        wanted: QueryFilter,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        const MAX_SHORT_CAST: usize = 28;
        let test = |node: &Node, first| ray.slab_test(|side| node.lanes(side, first), reach).1;
        if let Some(items) = self.breadth_first(wanted, MAX_SHORT_CAST, test) {
            for &item in items {
                visit(item);
            }
            return;
        }
        self.stack.clear();
        self.stack.push((self.root | IS_NODE, 0.0));
        while let Some(item) = self.next_nearest(ray, reach, wanted) {
            reach = visit(item);
        }
    }

    /// Returns the wanted items that pass `test`, which gives a bit for each of four entries. It gives up once it has
    /// queued more than `limit` nodes and items.
    ///
    /// The nodes of one level do not depend on each other, so the processor can overlap their loads and tests.
    #[inline(always)]
    fn breadth_first(
        &mut self,
        wanted: QueryFilter,
        limit: usize,
        test: impl Fn(&Node, usize) -> u32,
    ) -> Option<&[u32]> {
        let Self { nodes, queue, root, .. } = self;
        let Some(first) = queue.first_mut() else { return Some(&[]) };
        *first = *root | IS_NODE;
        let (mut head, mut tail) = (0, 1);
        // Every leaf is at the same depth, so the items follow all the nodes.
        while head < tail && queue[head] & IS_NODE != 0 {
            let node = &nodes[(queue[head] ^ IS_NODE) as usize];
            head += 1;
            // Loading these now overlaps their cache misses with those of the boxes.
            std::hint::black_box(node.masks[0] as u32 ^ node.children[0]);
            if queue.len() < tail + WIDTH {
                queue.resize(2 * tail + WIDTH, 0);
            }
            let free = &mut queue[tail..tail + WIDTH];
            let mut slots = test(node, 0) | test(node, 4) << 4;
            let mut count = 0;
            // How many entries pass is unpredictable, but is seldom over two. So they are taken two at a time with no
            // branch: a child is always written, and is kept only if `count` advances.
            loop {
                for _ in 0..2 {
                    let slot = slots.trailing_zeros() as usize % WIDTH;
                    free[count % WIDTH] = node.children[slot];
                    count += usize::from((slots != 0) & node.is_wanted(slot, wanted));
                    slots &= slots.wrapping_sub(1);
                }
                if slots == 0 {
                    break;
                }
            }
            tail += count;
            if tail > limit {
                return None;
            }
        }
        Some(&queue[head..tail])
    }

    /// Continues a depth-first cast up to its next item. Of a node's children, the nearest is searched first.
    fn next_nearest(&mut self, ray: &BoxRay, reach: f32, wanted: QueryFilter) -> Option<u32> {
        loop {
            let (child, distance) = self.stack.pop()?;
            if distance > reach {
                continue;
            }
            if child & IS_NODE == 0 {
                return Some(child);
            }
            let node = &self.nodes[(child ^ IS_NODE) as usize];
            let mut distances = [0.0; WIDTH];
            let mut slots = 0;
            for first in [0, 4] {
                let (enter, is_hit) = ray.slab_test(|side| node.lanes(side, first), reach);
                enter.write_to_slice(&mut distances[first..]);
                slots |= is_hit << first;
            }
            let base = self.stack.len();
            while slots != 0 {
                let slot = slots.trailing_zeros() as usize % WIDTH;
                slots &= slots - 1;
                if node.is_wanted(slot, wanted) {
                    self.stack.push((node.children[slot], distances[slot]));
                }
            }
            // One pass of a bubble sort brings the nearest to the top, which gives most of the gain of a full sort.
            for index in base + 1..self.stack.len() {
                if self.stack[index - 1].1 < self.stack[index].1 {
                    self.stack.swap(index - 1, index);
                }
            }
        }
    }

    fn allocate(&mut self, height: u8) -> usize {
        let links = Links { parent: NONE, len: 0, height };
        if let Some(index) = self.free.pop() {
            self.nodes[index as usize] = Node::UNUSED;
            self.links[index as usize] = links;
            return index as usize;
        }
        self.nodes.push(Node::UNUSED);
        self.links.push(links);
        self.nodes.len() - 1
    }

    /// Makes a new, empty root.
    fn grow_root(&mut self, height: u8) -> usize {
        let root = self.allocate(height);
        self.root = root as u32;
        root
    }

    fn summary(&self, node: usize) -> Entry {
        self.nodes[node].summary(self.links[node].len)
    }

    /// Writes an entry, and tells the child where it is.
    fn place(&mut self, node: usize, slot: usize, child: u32, entry: Entry) {
        self.nodes[node].set_entry(slot, entry);
        self.nodes[node].children[slot] = child;
        let position = (node * WIDTH + slot) as u32;
        if child & IS_NODE == 0 {
            self.positions[child as usize] = position;
        } else {
            self.links[(child ^ IS_NODE) as usize].parent = position;
        }
    }

    /// Inserts a child into a node of this height, enlarging the entries on the way down.
    fn insert(&mut self, child: u32, entry: Entry, height: u8) {
        let mut index = self.root as usize;
        while self.links[index].height > height {
            let node = &mut self.nodes[index];
            let slot = node.best_slot(&entry.bounds);
            node.set_entry(slot, node.entry(slot).union(&entry));
            index = (node.children[slot] ^ IS_NODE) as usize;
        }
        self.append(index, child, entry);
    }

    /// Adds an entry to a node, whose ancestors must cover it already.
    fn append(&mut self, node: usize, child: u32, entry: Entry) {
        let len = usize::from(self.links[node].len);
        if len == WIDTH {
            self.split(node, child, entry);
        } else {
            self.links[node].len += 1;
            self.place(node, len, child, entry);
        }
    }

    /// Divides a full node's entries and one more between it and a new sibling. They are sorted along each axis in
    /// turn, and cut where the two boxes cost least.
    #[inline(never)]
    fn split(&mut self, node: usize, child: u32, entry: Entry) {
        let old = std::mem::replace(&mut self.nodes[node], Node::UNUSED);
        let mut members = [(child, entry); WIDTH + 1];
        for (slot, member) in members[..WIDTH].iter_mut().enumerate() {
            *member = (old.children[slot], old.entry(slot));
        }
        let (mut best, mut best_cut, mut least) = (members, WIDTH / 2, f32::INFINITY);
        for axis in 0..2 {
            let center = |member: &(u32, Entry)| member.1.bounds.center()[axis];
            for sorted in 1..members.len() {
                let mut at = sorted;
                while at > 0 && center(&members[at]) < center(&members[at - 1]) {
                    members.swap(at, at - 1);
                    at -= 1;
                }
            }
            let around = |all: &[(u32, Entry)]| all.iter().fold(EMPTY, |a, b| a.union(&b.1.bounds));
            for cut in MIN_LEN + 1..members.len() - MIN_LEN {
                let total = cost(&around(&members[..cut])) + cost(&around(&members[cut..]));
                if total < least {
                    (best, best_cut, least) = (members, cut, total);
                }
            }
        }

        let Links { parent, height, .. } = self.links[node];
        let sibling = self.allocate(height);
        self.links[node].len = 0;
        for (index, (child, entry)) in best.into_iter().enumerate() {
            self.append(if index < best_cut { node } else { sibling }, child, entry);
        }
        let (mut above, slot) = node_and_slot(parent);
        if parent == NONE {
            above = self.grow_root(height + 1);
            self.append(above, node as u32 | IS_NODE, self.summary(node));
        } else {
            let summary = self.summary(node);
            self.nodes[above].set_entry(slot, summary);
        }
        self.append(above, sibling as u32 | IS_NODE, self.summary(sibling));
    }

    /// Removes an entry, whose place the node's last entry takes.
    fn remove_at(&mut self, position: u32) {
        let (node, slot) = node_and_slot(position);
        self.links[node].len -= 1;
        let Links { parent, len, height } = self.links[node];
        let last = usize::from(len);
        if slot != last {
            self.place(node, slot, self.nodes[node].children[last], self.nodes[node].entry(last));
        }
        self.nodes[node].set_entry(last, Node::UNUSED.entry(0));

        if parent == NONE {
            if height > 0 && len == 1 {
                self.root = self.nodes[node].children[0] ^ IS_NODE;
                self.links[self.root as usize].parent = NONE;
                self.free.push(node as u32);
            }
        } else if last < MIN_LEN {
            self.remove_at(parent);
            for slot in 0..last {
                self.insert(self.nodes[node].children[slot], self.nodes[node].entry(slot), height);
            }
            self.free.push(node as u32);
        } else {
            self.refit_upward(node);
        }
    }

    /// Recomputes the entries above a node, as far up as they change.
    fn refit_upward(&mut self, mut node: usize) {
        while self.links[node].parent != NONE {
            let (parent, slot) = node_and_slot(self.links[node].parent);
            let summary = self.summary(node);
            if self.nodes[parent].entry(slot) == summary {
                return;
            }
            self.nodes[parent].set_entry(slot, summary);
            node = parent;
        }
    }
}

/// A box that moves in a straight line, prepared for slab tests. A ray is a box of no size.
pub(crate) struct BoxRay {
    /// For each axis, the side of a target that is met first, as an index into `Node::sides`. The opposite side is that
    /// index with bit 1 flipped.
    near_sides: [usize; 2],
    /// The moving box's front and back on each axis.
    front: Vec2,
    back: Vec2,
    /// The reciprocal of the direction, made slightly smaller for entering and larger for leaving so that rounding never
    /// loses a hit. It is finite, so a product with zero is not NaN.
    enter_rate: Vec2,
    exit_rate: Vec2,
}

impl BoxRay {
    /// `direction` is a unit vector.
    #[inline]
    pub fn new(start: &Rect, direction: Vec2) -> Self {
        const MAX_RATE: Vec2 = Vec2::splat(1e38);
        let rate = direction.recip().clamp(-MAX_RATE, MAX_RATE);
        let is_backward = rate.cmplt(Vec2::ZERO);
        Self {
            near_sides: [2 * usize::from(is_backward.x), 2 * usize::from(is_backward.y) + 1],
            front: Vec2::select(is_backward, start.min, start.max),
            back: Vec2::select(is_backward, start.max, start.min),
            enter_rate: rate * (1.0 - 4e-6),
            exit_rate: rate * (1.0 + 4e-6),
        }
    }

    /// Tests four boxes. Returns the distance at which each is entered, and a bit for each that is hit within `reach`.
    #[inline(always)]
    fn slab_test(&self, sides: impl Fn(usize) -> Vec4, reach: f32) -> (Vec4, u32) {
        let (near_x, near_y) = (self.near_sides[0] % 4, self.near_sides[1] % 4);
        let enter_x = (sides(near_x) - self.front.x) * self.enter_rate.x;
        let enter_y = (sides(near_y) - self.front.y) * self.enter_rate.y;
        let exit_x = (sides(near_x ^ 2) - self.back.x) * self.exit_rate.x;
        let exit_y = (sides(near_y ^ 2) - self.back.y) * self.exit_rate.y;
        let enter = enter_x.max(enter_y).max(Vec4::ZERO);
        let exit = exit_x.min(exit_y).min(Vec4::splat(reach));
        (enter, enter.cmple(exit).bitmask())
    }

    /// Whether it may hit one box within `reach`.
    #[inline]
    pub fn may_hit(&self, bounds: &Rect, reach: f32) -> bool {
        let sides = [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y];
        self.slab_test(|side| Vec4::splat(sides[side]), reach).1 != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::rng::Rng;

    fn random_box(rng: &mut Rng, spread: f32) -> Rect {
        let center = Vec2::new(rng.range(0.0..1.0), rng.range(0.0..1.0)) * spread;
        let size = Vec2::new(rng.range(0.1..1.0), rng.range(0.1..1.0));
        Rect::from_center_size(center, size * if rng.chance(0.05) { 100.0 } else { 8.0 })
    }

    #[test]
    fn a_point_lies_in_few_nodes() {
        let (rng, mut bvh) = (&mut Rng::new(1), Bvh::default());
        for item in 0..4000 {
            let center = Vec2::new(rng.range(0.0..1000.0), rng.range(0.0..1000.0));
            let bounds = Rect::from_center_size(center, Vec2::ONE);
            bvh.set(item % 2000, Entry { bounds, mask: 1, owner: item });
        }
        let in_use = (0..bvh.nodes.len()).filter(|&node| !bvh.free.contains(&(node as u32)));
        let area: f32 = in_use.map(|node| bvh.summary(node).bounds.size().element_product()).sum();
        let levels = f32::from(bvh.links[bvh.root as usize].height + 1);
        assert!(area < 1.5 * levels * 1000.0 * 1000.0, "{area} in {levels} levels");
    }

    #[test]
    fn finds_what_a_linear_search_does_while_it_grows_and_shrinks() {
        let rng = &mut Rng::new(1);
        for spread in [0.0, 200.0, 1e30] {
            let (mut bvh, mut entries) = (Bvh::default(), [None; 400]);
            for step in 0..6000 {
                let item = rng.range(0..400_u32);
                let entry = Entry {
                    bounds: random_box(rng, spread),
                    mask: 1 << rng.range(0..5),
                    owner: item / 150,
                };
                let is_added = rng.chance(if step / 1500 % 2 == 0 { 0.9 } else { 0.0 });
                entries[item as usize] = is_added.then_some(entry);
                if is_added {
                    bvh.set(item, entry);
                } else {
                    bvh.remove(item);
                }
                if step % 10 != 0 {
                    continue;
                }
                let (area, mask, owner) = (random_box(rng, spread), rng.range(0..32), step % 4);
                let wanted = QueryFilter::new(mask, Some(owner));
                let expected = |test: &dyn Fn(&Rect) -> bool| {
                    let passes =
                        |it: Entry| it.mask & mask != 0 && it.owner != owner && test(&it.bounds);
                    Vec::from_iter((0..400).filter(|&it| entries[it as usize].is_some_and(passes)))
                };
                let (mut met, mut hit) = (Vec::new(), Vec::new());
                bvh.query(&area, wanted, |item| met.push(item));
                met.sort_unstable();
                assert_eq!(met, expected(&|bounds| bounds.meets(&area)));

                let ray = BoxRay::new(&area, Vec2::from_angle(step as f32));
                bvh.cast(&ray, 80.0, wanted, |item| {
                    hit.push(item);
                    80.0
                });
                hit.sort_unstable();
                assert_eq!(hit, expected(&|bounds| ray.may_hit(bounds, 80.0)));
            }
        }
    }
}
