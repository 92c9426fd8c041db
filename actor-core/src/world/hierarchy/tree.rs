//! The links between parents and children.

use crate::collections::clone_fields::clone_fields;
use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;

/// A forest with a node for each actor that has a parent or a child.
///
/// The children of a node are an intrusive doubly linked list, so a link is made or broken in constant time and without
/// an allocation. Their order depends on the history of the links and is not saved, so callers must sort whatever users
/// can observe. No method recurses, so the call stack does not limit the depth.
#[derive(Debug, Default)]
pub(crate) struct Hierarchy(pub(super) SparseSet<Node>);

clone_fields!(Hierarchy { 0 });

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub parent: Option<ActorId>,
    pub first_child: Option<ActorId>,
    pub previous_sibling: Option<ActorId>,
    pub next_sibling: Option<ActorId>,
}

impl Hierarchy {
    /// Whether the actor has a parent or a child.
    #[inline]
    pub fn contains(&self, id: ActorId) -> bool {
        self.0.get(id).is_some()
    }

    #[inline]
    pub fn parent(&self, id: ActorId) -> Option<ActorId> {
        self.0.get(id)?.parent
    }

    #[inline]
    pub fn first_child(&self, id: ActorId) -> Option<ActorId> {
        self.0.get(id)?.first_child
    }

    pub fn children(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        std::iter::successors(self.first_child(id), |&child| self.0.get(child)?.next_sibling)
    }

    /// The actor, its parent, and so on up to the root.
    #[inline]
    pub fn self_and_ancestors(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// Whether `id` is `root` or lies under it.
    pub fn is_within(&self, id: ActorId, root: ActorId) -> bool {
        // The climb from `id` takes fewer steps than `root` has descendants, if it leads there. So walking those in step
        // with it bounds the cost by the smaller of the two, and a long chain is built in linear time from either end.
        let subtree = std::iter::successors(Some(root), |&at| self.next_in_walk(root, at, true));
        self.self_and_ancestors(id).zip(subtree).any(|(above, _)| above == root)
    }

    /// Appends the slots of the actors whose entries may differ in `other`.
    pub fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        self.0.find_changes(&other.0, slots);
    }

    pub fn set_parent(&mut self, child: ActorId, parent: Option<ActorId>) {
        let old = *self.0.get_or_default(child);
        if let Some(old_parent) = old.parent {
            match old.previous_sibling {
                Some(previous) => self.0.get_or_default(previous).next_sibling = old.next_sibling,
                None => self.0.get_or_default(old_parent).first_child = old.next_sibling,
            }
            if let Some(next) = old.next_sibling {
                self.0.get_or_default(next).previous_sibling = old.previous_sibling;
            }
            self.prune(old_parent);
        }
        let next_sibling =
            parent.and_then(|parent| self.0.get_or_default(parent).first_child.replace(child));
        if let Some(next) = next_sibling {
            self.0.get_or_default(next).previous_sibling = Some(child);
        }
        *self.0.get_or_default(child) =
            Node { parent, first_child: old.first_child, previous_sibling: None, next_sibling };
        self.prune(child);
    }

    /// Removes an actor's node if it has neither a parent nor a child.
    fn prune(&mut self, id: ActorId) {
        if self.0.get(id).is_some_and(|node| node.parent.is_none() && node.first_child.is_none()) {
            self.0.remove(id);
        }
    }

    /// Visits `root` and its descendants depth first, each parent before its children. If `visit` returns false, that
    /// actor's descendants are skipped.
    #[inline]
    pub fn walk(&self, root: ActorId, mut visit: impl FnMut(ActorId) -> bool) {
        let mut next = Some(root);
        while let Some(id) = next {
            next = self.next_in_walk(root, id, visit(id));
        }
    }

    /// One step of `walk`, for a loop that cannot keep the hierarchy borrowed. `descend` is what `visit` would return.
    #[inline]
    pub fn next_in_walk(&self, root: ActorId, mut id: ActorId, descend: bool) -> Option<ActorId> {
        if descend && let Some(child) = self.first_child(id) {
            return Some(child);
        }
        while id != root {
            let node = self.0.get(id)?;
            if node.next_sibling.is_some() {
                return node.next_sibling;
            }
            id = node.parent?;
        }
        None
    }
}
