//! The names of tags, interned in a trie with a level for each part of a dotted path.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::holders::Holders;
use crate::collections::clone_fields::clone_fields;
use crate::collections::stamp::Stamped;
use crate::collections::tracked::TrackedVec;

/// The index of a node.
pub(super) type TagId = u32;

/// The node above the first part of every path. It stands for no tag.
const ROOT: TagId = 0;
/// How many unused nodes are kept beyond the number of used ones.
const SLACK: usize = 64;

#[derive(Default)]
struct Node {
    parent: TagId,
    children: Stamped<BTreeMap<Arc<[u8]>, TagId>>,
    /// The whole path. It is made when an actor first holds exactly this tag.
    path: Option<Arc<str>>,
    /// How many times this tag and those under it are held.
    uses: u32,
    holders: Holders,
}

clone_fields!(Node { parent, children, path, uses, holders });

/// A node stays for a while after its last use, so that a tag which comes and goes is not allocated each time.
#[derive(Default)]
pub(super) struct TagTrie {
    nodes: TrackedVec<Node>,
    free: Vec<TagId>,
    /// How many nodes have uses.
    used: usize,
}

clone_fields!(TagTrie { nodes, free, used });

impl TagTrie {
    pub fn find(&self, path: &str) -> Option<TagId> {
        let child = |node: TagId, part| self.nodes.get(node as usize)?.children.get(part).copied();
        parts(path).try_fold(ROOT, child)
    }

    /// Interns a tag, and counts one use of it and of each tag above it.
    pub fn acquire(&mut self, path: &str) -> TagId {
        if self.nodes.is_empty() {
            self.nodes.push(Node::default());
        }
        let mut tag = ROOT;
        for part in parts(path) {
            let child = self.nodes[tag as usize].children.get(part).copied();
            tag = child.unwrap_or_else(|| self.add_child(tag, part));
            let uses = &mut self.nodes[tag as usize].uses;
            self.used += usize::from(*uses == 0);
            *uses += 1;
        }
        self.nodes[tag as usize].path.get_or_insert_with(|| path.into());
        tag
    }

    fn add_child(&mut self, parent: TagId, part: &[u8]) -> TagId {
        let child = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            self.nodes.len() as TagId - 1
        });
        self.nodes[child as usize].parent = parent;
        self.nodes[parent as usize].children.insert(part.into(), child);
        child
    }

    /// Undoes one `acquire`.
    pub fn release(&mut self, mut tag: TagId) {
        while tag != ROOT {
            let node = &mut self.nodes[tag as usize];
            node.uses -= 1;
            self.used -= usize::from(node.uses == 0);
            tag = node.parent;
        }
        if self.nodes.len() - self.free.len() > self.used * 2 + SLACK {
            self.free_unused();
        }
    }

    /// Frees the nodes that have no uses. At least half of those that it visits are such, so its amortised cost is
    /// constant.
    fn free_unused(&mut self) {
        let mut stack = vec![ROOT];
        while let Some(tag) = stack.pop() {
            let mut children = std::mem::take(&mut self.nodes[tag as usize].children);
            stack.extend(children.values());
            if tag == ROOT || self.nodes[tag as usize].uses > 0 {
                children.retain(|_, child| self.nodes[*child as usize].uses > 0);
                self.nodes[tag as usize].children = children;
            } else {
                self.nodes[tag as usize] = Node::default();
                self.free.push(tag);
            }
        }
    }

    /// The path of a tag that an actor holds.
    pub fn path(&self, tag: TagId) -> &str {
        self.nodes[tag as usize].path.as_deref().unwrap_or_default()
    }

    /// The paths of the tags that are in use.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().filter(|node| node.uses > 0).filter_map(|node| node.path.as_deref())
    }

    /// The tag that is one part shorter.
    pub fn parent(&self, tag: TagId) -> Option<TagId> {
        Some(self.nodes[tag as usize].parent).filter(|&parent| parent != ROOT)
    }

    /// A tag, and then each tag above it.
    pub fn upward_from(&self, tag: TagId) -> impl Iterator<Item = TagId> {
        std::iter::successors(Some(tag), |&tag| self.parent(tag))
    }

    pub fn holders(&self, tag: TagId) -> &Holders {
        &self.nodes[tag as usize].holders
    }

    pub fn holders_mut(&mut self, tag: TagId) -> &mut Holders {
        &mut self.nodes[tag as usize].holders
    }
}

/// Splitting bytes is several times faster than `str::split` for strings as short as these.
fn parts(path: &str) -> impl Iterator<Item = &[u8]> {
    path.as_bytes().split(|&byte| byte == b'.')
}
