//! The broad phase's copies of the active colliders, and the tables that find them by actor and part.
//!
//! In a large game the cost of updating a proxy is that of its cache misses. So the data is split by how often it is
//! read, and the usual way from an actor to its proxy is through a table that is small enough to stay in the cache.

use smallvec::SmallVec;

use super::channel::{Answers, Channel};
use super::mask::Mask;
use crate::geometry::compound::PlacedCompound;
use crate::geometry::placed_shape::PlacedShape;
use crate::id::{ActorId, ComponentId, Part};
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// The index of no proxy.
const NONE: u32 = u32::MAX;

/// Identifies a collider. Keys sort by the actor's spawn order, and then by attachment order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColliderKey {
    /// The actor's number in spawn order.
    pub order: u64,
    pub id: ComponentId,
}

/// A value that sorts as a pair of keys does, and is quicker to compare.
pub(super) type Rank = (u128, u128);

#[inline]
pub(super) fn rank([a, b]: &[ColliderKey; 2]) -> Rank {
    let number = |key: &ColliderKey| u128::from(key.order) << 64 | u128::from(key.id.part);
    (number(a), number(b))
}

/// The copy of one collider. It fills two cache lines.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Proxy {
    pub key: ColliderKey,
    /// The shape in world space, or `None` if this proxy is free.
    pub placed: Option<PlacedShape>,
    /// Whether its entry in `Proxies::offsets` is other than the identity.
    pub has_offset: bool,
    /// Whether it has an entry in `Proxies::compounds`. Then `placed` is only the box around that.
    pub is_compound: bool,
    pub channel: Channel,
    pub answers: Answers,
}

/// What the searches read of every candidate. It is kept apart from the proxy so that they touch little memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Summary {
    pub bounds: Rect,
    /// Zero if the proxy is free.
    pub mask: Mask,
    /// The broad phase's version just after the proxy last changed.
    pub changed_at: u64,
}

/// What is kept for each actor.
#[derive(Debug, Default)]
pub(super) struct Owner {
    /// Each collider's part and proxy, sorted by part. A removal leaves `NONE` behind, so that it shifts nothing.
    parts: SmallVec<[(Part, u32); 2]>,
    /// The number of proxies in `parts`.
    count: u32,
    /// The bits that `Filter::having` looks for, which all of its proxies have.
    pub component_bits: u32,
    /// The broad phase's version just after one of the actor's colliders, or its set of components, last changed.
    /// Only query records read it, so it is not kept until there is one.
    pub changed_at: u64,
}

impl Owner {
    pub fn has_proxies(&self) -> bool {
        self.count > 0
    }
}

/// One of an actor's proxies, which for most actors is the only one.
#[derive(Clone, Copy, Debug)]
struct CachedProxy {
    /// It may be `NONE` even if the actor has proxies.
    proxy: u32,
    /// The generation of the owning actor's id.
    generation: u32,
}

#[derive(Debug, Default)]
pub(super) struct Proxies {
    pub all: Vec<Proxy>,
    pub summaries: Vec<Summary>,
    pub offsets: Vec<Transform>,
    /// It is only as long as the last compound needs.
    pub compounds: Vec<Option<Box<PlacedCompound>>>,
    free: Vec<u32>,
    /// This and `shortcuts` are indexed by the actor's slot.
    owners: Vec<Owner>,
    shortcuts: Vec<CachedProxy>,
}

impl Proxies {
    /// The number of proxies in use.
    pub fn count(&self) -> usize {
        self.all.len() - self.free.len()
    }

    pub fn compound(&self, index: u32) -> Option<&PlacedCompound> {
        self.compounds.get(index as usize)?.as_deref()
    }

    #[inline]
    pub fn owner(&self, actor: ActorId) -> Option<&Owner> {
        self.owners.get(actor.slot as usize)
    }

    #[inline]
    pub fn owner_mut(&mut self, actor: ActorId) -> &mut Owner {
        let slot = actor.slot as usize;
        if self.owners.len() <= slot {
            self.add_owners(slot + 1);
        }
        &mut self.owners[slot]
    }

    #[cold]
    fn add_owners(&mut self, len: usize) {
        self.owners.resize_with(len, Owner::default);
        self.shortcuts.resize(len, CachedProxy { proxy: NONE, generation: 0 });
    }

    /// Whether the proxies in an actor's slot are known to be its own. They are another's if the id is stale.
    #[inline]
    pub fn is_owner_of_slot(&self, actor: ActorId) -> bool {
        let shortcut = self.shortcuts.get(actor.slot as usize);
        shortcut.is_some_and(|it| it.proxy != NONE && it.generation == actor.generation)
    }

    #[inline(always)]
    pub fn find(&self, id: ComponentId) -> Option<u32> {
        let index = self.shortcuts.get(id.actor.slot as usize)?.proxy;
        if self.all.get(index as usize).is_some_and(|proxy| proxy.key.id.part == id.part) {
            return Some(index);
        }
        self.search(id)
    }

    fn search(&self, id: ComponentId) -> Option<u32> {
        let parts = &self.owner(id.actor)?.parts[..];
        let index = parts[parts.binary_search_by_key(&id.part, |it| it.0).ok()?].1;
        (index != NONE).then_some(index)
    }

    /// An actor's proxy with the lowest part from `from` on. It lets a caller change the proxies while it walks them.
    pub fn next_of(&self, actor: ActorId, from: &mut Part) -> Option<u32> {
        let parts = &self.owner(actor)?.parts;
        let rest = &parts[parts.partition_point(|it| it.0 < *from)..];
        let &(part, index) = rest.iter().find(|it| it.1 != NONE)?;
        *from = part + 1;
        Some(index)
    }

    /// Stores a proxy, and returns its index. The caller fills in its summary and its offset.
    pub fn add(&mut self, proxy: Proxy) -> u32 {
        let ComponentId { actor, part, .. } = proxy.key.id;
        let index = self.free.pop().unwrap_or(self.all.len() as u32);
        match self.all.get_mut(index as usize) {
            Some(free) => *free = proxy,
            None => {
                self.all.push(proxy);
                self.summaries.push(Summary::default());
                self.offsets.push(Transform::IDENTITY);
            }
        }
        let owner = self.owner_mut(actor);
        owner.count += 1;
        match owner.parts.binary_search_by_key(&part, |it| it.0) {
            Ok(at) => owner.parts[at].1 = index,
            Err(at) => owner.parts.insert(at, (part, index)),
        }
        let shortcut = &mut self.shortcuts[actor.slot as usize];
        if shortcut.proxy == NONE {
            *shortcut = CachedProxy { proxy: index, generation: actor.generation };
        }
        index
    }

    pub fn free(&mut self, index: u32) {
        let proxy = &mut self.all[index as usize];
        proxy.placed = None;
        if std::mem::take(&mut proxy.is_compound) {
            self.compounds[index as usize] = None;
        }
        let ComponentId { actor, part, .. } = proxy.key.id;
        self.free.push(index);
        let owner = &mut self.owners[actor.slot as usize];
        let at = owner.parts.partition_point(|it| it.0 < part);
        owner.parts[at].1 = NONE;
        owner.count -= 1;
        let shortcut = &mut self.shortcuts[actor.slot as usize].proxy;
        if *shortcut == index {
            *shortcut = owner.parts.get(at + 1).map_or(NONE, |next| next.1);
        }
        if owner.count as usize * 4 < owner.parts.len() {
            owner.parts.retain(|it| it.1 != NONE);
        }
    }
}
