//! A balanced tree of boxes, which finds what is near a place in logarithmic time whatever the
//! mix of sizes.

use glam::Vec2;

use crate::math::rect::Rect;

const NONE: u32 = u32::MAX;

/// Names an item's place in a [`Bvh`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leaf(u32);

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Rect,
    parent: u32,
    /// In a leaf, the first holds the item.
    children: [u32; 2],
    /// Zero in a leaf.
    height: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Bvh {
    nodes: Vec<Node>,
    root: Option<u32>,
    free: Vec<u32>,
    stack: Vec<u32>,
}

fn perimeter(rect: &Rect) -> f32 {
    rect.size().element_sum()
}

impl Bvh {
    pub fn insert(&mut self, item: u32, bounds: Rect) -> Leaf {
        // A loose box lets an item move a little without the tree changing.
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

    /// Gives an item new bounds.
    pub fn update(&mut self, leaf: Leaf, bounds: Rect) -> Leaf {
        let Node { bounds: fat, children: [item, _], .. } = self.node(leaf.0);
        if fat.union(&bounds) == fat && perimeter(&fat) <= 4.0 * perimeter(&bounds) {
            return leaf;
        }
        self.remove(leaf);
        self.insert(item, bounds)
    }

    /// Visits every item whose box may meet `area`.
    pub fn near(&mut self, area: &Rect, mut visit: impl FnMut(u32)) {
        self.stack.clear();
        self.stack.extend(self.root);
        while let Some(index) = self.stack.pop() {
            match &self.nodes[index as usize] {
                node if !node.bounds.meets(area) => {}
                Node { height: 0, children, .. } => visit(children[0]),
                Node { children, .. } => self.stack.extend_from_slice(children),
            }
        }
    }

    /// Visits every item whose box may meet `area` as it moves `support` along `direction`, nearer
    /// ones mostly first. `visit` returns how far the search still has to go.
    pub fn along(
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

    /// Descends toward the leaf that makes the boxes above it grow least.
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

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, old: u32, new: u32) {
        let parent = self.node(old).parent;
        self.nodes[new as usize].parent = parent;
        match self.nodes.get_mut(parent as usize) {
            Some(parent) => parent.children[usize::from(parent.children[1] == old)] = new,
            None => self.root = Some(new),
        }
    }

    fn set_children(&mut self, branch: u32, children: [u32; 2]) {
        let [a, b] = children.map(|child| {
            self.nodes[child as usize].parent = branch;
            self.node(child)
        });
        let (bounds, height) = (a.bounds.union(&b.bounds), a.height.max(b.height) + 1);
        self.nodes[branch as usize] = Node { bounds, height, children, ..self.node(branch) };
    }

    fn refit_upward(&mut self, mut branch: u32) {
        while branch != NONE {
            let children = self.rotate(self.node(branch).children);
            self.set_children(branch, children);
            branch = self.node(branch).parent;
        }
    }

    /// Swaps the lower of two subtrees with a child of the taller one, if that tightens the boxes
    /// or the heights have drifted far apart.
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

/// Errs toward true, by more than rounding can amount to.
fn slab_test(area: &Rect, direction: Vec2, max_distance: f32, bounds: &Rect) -> bool {
    let (near, far) = (bounds.min - area.max, bounds.max - area.min);
    let epsilon = near.abs().max(far.abs()).max_element() * 1e-6;
    let (mut enter, mut exit) = (0.0_f32, max_distance);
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
