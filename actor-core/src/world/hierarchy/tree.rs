//! The links between parents and children.

use std::collections::BTreeSet;

use crate::collections::sparse_set::SparseSet;
use crate::id::ActorId;

/// A forest with a node for each actor that has a parent or a child. No method recurses, so the call stack does not
/// limit its depth.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hierarchy(pub(super) SparseSet<Node>);

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub parent: Option<ActorId>,
    pub children: BTreeSet<ActorId>,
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

    pub fn children(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        self.0.get(id).into_iter().flat_map(|node| node.children.iter().copied())
    }

    /// The actor, its parent, and so on up to the root.
    pub fn self_and_ancestors(&self, id: ActorId) -> impl Iterator<Item = ActorId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// Whether `id` is `root` or lies under it.
    pub fn is_within(&self, id: ActorId, root: ActorId) -> bool {
        // Nothing lies under a leaf. Skipping the climb for one lets a long chain be built in linear time.
        let is_leaf = self.children(root).next().is_none();
        id == root || (!is_leaf && self.self_and_ancestors(id).any(|above| above == root))
    }

    pub fn set_parent(&mut self, child: ActorId, parent: Option<ActorId>) {
        if let Some(old) = std::mem::replace(&mut self.0.get_or_default(child).parent, parent) {
            self.0.get_or_default(old).children.remove(&child);
            self.prune(old);
        }
        match parent {
            Some(parent) => {
                self.0.get_or_default(parent).children.insert(child);
            }
            None => self.prune(child),
        }
    }

    /// Removes an actor's node if it has neither a parent nor a child.
    fn prune(&mut self, id: ActorId) {
        if self.0.get(id).is_some_and(|node| node.parent.is_none() && node.children.is_empty()) {
            self.0.remove(id);
        }
    }

    /// Visits `root` and its descendants depth first, each parent before its children. If `visit` returns false, that
    /// actor's descendants are skipped. `stack` is scratch space.
    pub fn walk(
        &self,
        root: ActorId,
        stack: &mut Vec<ActorId>,
        mut visit: impl FnMut(ActorId) -> bool,
    ) {
        stack.clear();
        let mut next = Some(root);
        while let Some(id) = next {
            if visit(id) {
                stack.extend(self.children(id));
            }
            next = stack.pop();
        }
    }
}
