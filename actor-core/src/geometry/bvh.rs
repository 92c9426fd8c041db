//! A dynamic bounding volume hierarchy (BVH): a binary tree of AABBs that the broad phase uses for area queries and
//! casts. It finds what is near a place in logarithmic time, whatever the mix of sizes.
//!
//! Leaves hold fat AABBs, so that small moves leave the tree unchanged. Insertion descends by the surface area
//! heuristic, which in 2D uses the perimeter, and tree rotations keep the boxes tight and the height bounded.

use glam::Vec2;

use crate::math::rect::Rect;

/// The node index that means no node.
const NONE: u32 = u32::MAX;

/// A handle to an item's leaf in a [`Bvh`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf(u32);

/// A leaf, or a branch with exactly two children.
#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Rect,
    parent: u32,
    /// The indices of a branch's children. A leaf stores its item in the first element.
    children: [u32; 2],
    /// The number of levels below this node, which is zero for a leaf.
    height: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    root: Option<u32>,
    /// The indices of unused entries in `nodes`.
    free: Vec<u32>,
    /// The traversal stack, which is kept between queries to avoid allocation.
    stack: Vec<u32>,
}

/// Returns half the perimeter, which is the cost of a box. Costs are only compared, so the factor does not matter.
fn perimeter(rect: &Rect) -> f32 {
    rect.size().element_sum()
}

impl Bvh {
    pub fn insert(&mut self, item: u32, bounds: Rect) -> Leaf {
        // A fat AABB lets the item move a little without changing the tree.
        let bounds = bounds.grown(bounds.size().min_element() * 0.25);
        let leaf = self.allocate(Node { bounds, parent: NONE, children: [item, NONE], height: 0 });
        match self.root {
            None => self.root = Some(leaf),
            Some(root) => {
                let sibling = self.best_sibling(root, &bounds);
                let branch =
                    self.allocate(Node { children: [sibling, leaf], ..self.node(sibling) });
                self.replace(sibling, branch);
                self.refit_upward(branch);
            }
        }
        Leaf(leaf)
    }

    /// Removes a leaf. Its sibling takes the place of their parent.
    pub fn remove(&mut self, Leaf(leaf): Leaf) {
        self.free.push(leaf);
        let branch = self.node(leaf).parent;
        if branch == NONE {
            self.root = None;
            return;
        }
        let [a, b] = self.node(branch).children;
        self.replace(branch, if a == leaf { b } else { a });
        self.free.push(branch);
        self.refit_upward(self.node(branch).parent);
    }

    /// Gives an item new bounds, and returns its leaf, which may have changed. The item is reinserted only if it has
    /// left its fat AABB or has become much smaller than it.
    pub fn update(&mut self, leaf: Leaf, bounds: Rect) -> Leaf {
        let Node { bounds: fat, children: [item, _], .. } = self.node(leaf.0);
        if fat.union(&bounds) == fat && perimeter(&fat) <= 4.0 * perimeter(&bounds) {
            return leaf;
        }
        self.remove(leaf);
        self.insert(item, bounds)
    }

    /// Visits every item whose fat AABB overlaps `area`.
    pub fn query(&mut self, area: &Rect, mut visit: impl FnMut(u32)) {
        self.stack.clear();
        self.stack.extend(self.root);
        while let Some(index) = self.stack.pop() {
            let node = &self.nodes[index as usize];
            if !node.bounds.meets(area) {
                continue;
            }
            if node.height == 0 {
                visit(node.children[0]);
            } else {
                self.stack.extend_from_slice(&node.children);
            }
        }
    }

    /// Visits every item whose fat AABB may be hit as `area` moves up to `max_distance` along `direction`. Nearer items
    /// mostly come first. `visit` returns the new maximum distance, so a hit can prune the rest of the search.
    pub fn cast(
        &mut self,
        area: &Rect,
        direction: Vec2,
        mut max_distance: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) {
        self.stack.clear();
        self.stack.extend(self.root);
        while let Some(index) = self.stack.pop() {
            let node = self.node(index);
            if !slab_test(area, direction, max_distance, &node.bounds) {
                continue;
            }
            let [a, b] = node.children;
            if node.height == 0 {
                max_distance = visit(a);
            } else {
                // The nearer child is pushed last, so that it is visited first.
                let a_to_b = self.node(b).bounds.center() - self.node(a).bounds.center();
                self.stack.extend(if a_to_b.dot(direction) > 0.0 { [b, a] } else { [a, b] });
            }
        }
    }

    fn node(&self, index: u32) -> Node {
        self.nodes[index as usize]
    }

    fn allocate(&mut self, node: Node) -> u32 {
        if let Some(index) = self.free.pop() {
            self.nodes[index as usize] = node;
            return index;
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// Chooses the leaf to pair a new leaf with. It descends greedily into the child whose perimeter would grow least,
    /// and breaks ties by the distance between centres.
    fn best_sibling(&self, mut index: u32, bounds: &Rect) -> u32 {
        while let Node { height: 1.., children: [a, b], .. } = self.node(index) {
            let cost = |child| {
                let node = self.node(child);
                let growth = perimeter(&node.bounds.union(bounds)) - perimeter(&node.bounds);
                (growth, node.bounds.center().distance_squared(bounds.center()))
            };
            index = if cost(a) <= cost(b) { a } else { b };
        }
        index
    }

    /// Puts `new` in the place of `old`, under its parent or as the root.
    fn replace(&mut self, old: u32, new: u32) {
        let parent = self.node(old).parent;
        self.nodes[new as usize].parent = parent;
        match self.nodes.get_mut(parent as usize) {
            Some(parent) => parent.children[usize::from(parent.children[1] == old)] = new,
            None => self.root = Some(new),
        }
    }

    /// Links `children` under `branch`, and recomputes the branch's AABB and height.
    fn set_children(&mut self, branch: u32, children: [u32; 2]) {
        let [a, b] = children.map(|child| {
            self.nodes[child as usize].parent = branch;
            self.node(child)
        });
        let (bounds, height) = (a.bounds.union(&b.bounds), a.height.max(b.height) + 1);
        self.nodes[branch as usize] = Node { bounds, height, children, ..self.node(branch) };
    }

    /// Rebalances and refits every node from `branch` up to the root.
    fn refit_upward(&mut self, mut branch: u32) {
        while branch != NONE {
            let children = self.rotate(self.node(branch).children);
            self.set_children(branch, children);
            branch = self.node(branch).parent;
        }
    }

    /// Applies a tree rotation to two siblings, if that tightens the boxes or their heights differ by more than
    /// `MAX_IMBALANCE`. The shorter sibling swaps places with a child of the taller one, so `[short, tall[kept,
    /// raised]]` becomes `[raised, tall[kept, short]]`. Returns the resulting siblings.
    fn rotate(&mut self, [a, b]: [u32; 2]) -> [u32; 2] {
        const MAX_IMBALANCE: u32 = 4;
        let (short, tall) =
            if self.node(a).height <= self.node(b).height { (a, b) } else { (b, a) };
        let Node { height: height @ 1.., children: [c, d], bounds, .. } = self.node(tall) else {
            return [a, b];
        };
        let cost_with_short =
            |child| perimeter(&self.node(child).bounds.union(&self.node(short).bounds));
        let is_unbalanced = height > self.node(short).height + MAX_IMBALANCE;
        let keeps_c = if is_unbalanced {
            self.node(c).height < self.node(d).height
        } else {
            cost_with_short(c) < cost_with_short(d)
        };
        let (kept, raised) = if keeps_c { (c, d) } else { (d, c) };
        if !is_unbalanced && cost_with_short(kept) >= perimeter(&bounds) {
            return [a, b];
        }
        self.set_children(tall, [kept, short]);
        [raised, tall]
    }
}

/// Returns whether `area` may hit `bounds` as it moves up to `max_distance` along `direction`. This is the slab test of
/// a ray against the Minkowski difference of the boxes, which is padded so that rounding never loses a hit.
fn slab_test(area: &Rect, direction: Vec2, max_distance: f32, bounds: &Rect) -> bool {
    let (near, far) = (bounds.min - area.max, bounds.max - area.min);
    let epsilon = near.abs().max(far.abs()).max_element() * 1e-6;
    let mut enter = 0.0_f32;
    let mut exit = max_distance;
    for axis in 0..2 {
        let (near, far, speed) = (near[axis] - epsilon, far[axis] + epsilon, direction[axis]);
        if speed != 0.0 {
            enter = enter.max((near / speed).min(far / speed));
            exit = exit.min((near / speed).max(far / speed));
        } else if near > 0.0 || far < 0.0 {
            return false;
        }
    }
    enter <= exit
}
