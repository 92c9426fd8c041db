//! The broad phase: finds the colliders whose AABBs overlap, and passes them to the narrow phase.
//!
//! Each active collider has a [`Proxy`] here, which is a copy of its shape in world space. `spatial` keeps the proxies
//! up to date through [`BroadPhase::set`]. Two structures are derived from them, each lazily and each with its own list
//! of the proxies that have changed since:
//!
//! - The BVH answers ray casts and other queries.
//! - The contact list holds every intersecting pair, and persists between frames. If few proxies have changed, only
//!   their pairs are found again, with the BVH. If many have, sweep and prune rebuilds the whole list.
//!
//! So a collider that does not change costs nothing, and a scene in which everything moves does not pay to update the
//! BVH unless it makes a query. Contacts are sorted by spawn order, so both methods give the same result.

use super::channel::{Answers, Channel, Response};
use super::channel_usage::ChannelUsage;
use super::filter::Filter;
use crate::geometry::bvh::{Bvh, Leaf};
use crate::geometry::narrow_phase::{Impact, Manifold, NarrowPhase, Sweep};
use crate::geometry::placed_shape::PlacedShape;
use crate::geometry::radix_sort::RadixSort;
use crate::geometry::shape::Geometry;
use crate::geometry::sweep_and_prune::SweepAndPrune;
use crate::id::{ActorId, ComponentId};
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// Identifies a collider. Keys sort by the actor's spawn order, and then by attachment order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColliderKey {
    /// The actor's number in spawn order.
    pub order: u64,
    pub id: ComponentId,
}

/// The current properties of a collider, with its transform in world space.
pub(crate) struct ColliderState<'a> {
    pub shape: &'a Geometry,
    pub transform: Transform,
    pub channel: Channel,
    pub answers: Answers,
}

/// Two colliders that intersect and do not ignore each other. The one whose actor was spawned earlier is first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPair {
    pub colliders: [ColliderKey; 2],
    pub response: Response,
    pub manifold: Manifold,
    proxies: [u32; 2],
    /// The broad phase's `version` when the narrow phase tested this pair.
    tested_at: u64,
}

/// The broad phase's copy of one collider.
#[derive(Debug)]
struct Proxy {
    key: ColliderKey,
    /// The shape in world space, or `None` if this proxy is free.
    placed: Option<PlacedShape>,
    channel: Channel,
    answers: Answers,
    /// The broad phase's `version` just after this proxy last changed.
    changed_at: u64,
    /// The proxy's leaf in the BVH. A freed proxy keeps its leaf until the BVH is next updated.
    leaf: Option<Leaf>,
    /// The next proxy of the same actor, or `NONE`.
    next: u32,
}

/// The end of a linked list of proxies.
const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    proxies: Vec<Proxy>,
    free_proxies: Vec<u32>,
    /// The head of each actor's linked list of proxies, indexed by the actor's slot.
    first: Vec<u32>,
    /// A counter that goes up at each change to a proxy.
    version: u64,
    bvh: Bvh,
    sweep_and_prune: SweepAndPrune,
    /// The proxies that have changed since the BVH was updated.
    bvh_dirty: DirtyList,
    /// The proxies that have changed since `contacts` was updated.
    contacts_dirty: DirtyList,
    contacts: Vec<ContactPair>,
    /// Scratch space for `sort_contacts`.
    sorted_contacts: Vec<ContactPair>,
    radix_sort: RadixSort,
    narrow_phase: NarrowPhase,
    pub channel_usage: ChannelUsage,
}

/// The proxies that have changed since the version `since`, each listed once. Comparing versions tests membership
/// without a search.
#[derive(Debug, Default)]
struct DirtyList {
    proxies: Vec<u32>,
    since: u64,
}

impl DirtyList {
    #[inline]
    fn contains(&self, proxy: &Proxy) -> bool {
        proxy.changed_at > self.since
    }

    fn clear(&mut self, now: u64) {
        self.proxies.clear();
        self.since = now;
    }
}

impl BroadPhase {
    /// Updates a collider's proxy, or removes it if `state` is `None`. The common cases, in which the collider is
    /// unchanged or has only moved, are handled inline.
    #[inline(always)]
    pub fn set(&mut self, key: ColliderKey, state: Option<ColliderState<'_>>) {
        let existing = self.find(key.id);
        if let (Some(index), Some(state)) = (existing, &state)
            && let Proxy { placed: Some(placed), channel, answers, .. } =
                &mut self.proxies[index as usize]
            && (*channel, *answers) == (state.channel, state.answers)
            && placed.shape == *state.shape
        {
            if placed.transform == state.transform {
                return;
            }
            if placed.move_to(state.transform) {
                self.mark_changed(index);
            } else {
                self.remove(index);
            }
            return;
        }
        self.replace(key, state, existing);
    }

    /// The general case of `set`, which creates, rebuilds or removes the proxy. A collider that cannot collide, such as
    /// one whose transform is not finite, gets no proxy.
    fn replace(
        &mut self,
        key: ColliderKey,
        state: Option<ColliderState<'_>>,
        existing: Option<u32>,
    ) {
        let placed =
            state.as_ref().and_then(|state| PlacedShape::new(state.shape, state.transform));
        let (Some(placed), Some(ColliderState { channel, answers, .. })) = (placed, state) else {
            if let Some(index) = existing {
                self.remove(index);
            }
            return;
        };
        let old = existing.map(|index| &self.proxies[index as usize]);
        if old.is_none_or(|old| old.channel != channel || old.answers != answers) {
            self.channel_usage.record(channel, answers);
        }
        let index = existing.unwrap_or_else(|| self.add(key));
        let proxy = self.mark_changed(index);
        proxy.placed = Some(placed);
        proxy.channel = channel;
        proxy.answers = answers;
    }

    /// Removes all of an actor's proxies.
    #[inline]
    pub fn remove_actor(&mut self, actor: ActorId) {
        while let Some(&index) = self.first.get(actor.slot as usize).filter(|&&i| i != NONE) {
            self.remove(index);
        }
    }

    #[inline]
    fn proxies_of(&self, actor: ActorId) -> impl Iterator<Item = u32> {
        let non_null = |index: u32| (index != NONE).then_some(index);
        let first = self.first.get(actor.slot as usize).copied().and_then(non_null);
        std::iter::successors(first, move |&index| non_null(self.proxies[index as usize].next))
    }

    #[inline]
    fn find(&self, id: ComponentId) -> Option<u32> {
        self.proxies_of(id.actor).find(|&index| self.proxies[index as usize].key.id == id)
    }

    /// Allocates a proxy and links it into its actor's list. The caller fills in the rest.
    fn add(&mut self, key: ColliderKey) -> u32 {
        let index = self.free_proxies.pop().unwrap_or_else(|| {
            let (channel, answers) = Default::default();
            let blank = Proxy {
                key,
                placed: None,
                channel,
                answers,
                changed_at: 0,
                leaf: None,
                next: NONE,
            };
            self.proxies.push(blank);
            self.proxies.len() as u32 - 1
        });
        let slot = key.id.actor.slot as usize;
        if self.first.len() <= slot {
            self.first.resize(slot + 1, NONE);
        }
        let proxy = &mut self.proxies[index as usize];
        proxy.key = key;
        proxy.next = self.first[slot];
        self.first[slot] = index;
        index
    }

    /// Unlinks a proxy from its actor's list and frees it.
    fn remove(&mut self, index: u32) {
        let proxy = self.mark_changed(index);
        proxy.placed = None;
        let (actor, next) = (proxy.key.id.actor, proxy.next);
        let before =
            self.proxies_of(actor).find(|&other| self.proxies[other as usize].next == index);
        match before {
            Some(before) => self.proxies[before as usize].next = next,
            None => self.first[actor.slot as usize] = next,
        }
        self.free_proxies.push(index);
    }

    /// Puts a proxy on both dirty lists, and returns it for the caller to change.
    #[inline]
    fn mark_changed(&mut self, index: u32) -> &mut Proxy {
        let proxy = &mut self.proxies[index as usize];
        for list in [&mut self.bvh_dirty, &mut self.contacts_dirty] {
            if !list.contains(proxy) {
                list.proxies.push(index);
            }
        }
        self.version += 1;
        proxy.changed_at = self.version;
        proxy
    }

    fn update_bvh(&mut self) {
        for &index in &self.bvh_dirty.proxies {
            let proxy = &mut self.proxies[index as usize];
            proxy.leaf = match (&proxy.placed, proxy.leaf) {
                (Some(placed), Some(leaf)) => Some(self.bvh.update(leaf, placed.bounds)),
                (Some(placed), None) => Some(self.bvh.insert(index, placed.bounds)),
                (None, Some(leaf)) => {
                    self.bvh.remove(leaf);
                    None
                }
                (None, None) => None,
            };
        }
        self.bvh_dirty.clear(self.version);
    }

    /// Returns every pair that intersects and is not ignored, sorted by their keys.
    pub fn contact_pairs(&mut self) -> &[ContactPair] {
        let changed = self.contacts_dirty.proxies.len();
        let active = self.proxies.len() - self.free_proxies.len();
        if changed > 0 {
            // Once more than an eighth have changed, one sweep is faster than a BVH query for each.
            if changed * 8 > active {
                self.find_all_contacts();
            } else {
                self.update_changed_contacts();
            }
            self.sort_contacts();
            self.contacts_dirty.clear(self.version);
        }
        &self.contacts
    }

    /// Sorts the contacts by their keys, in two stages. A radix sort orders them by the first collider's spawn order,
    /// offset and shifted to fit 32 bits. A comparison sort then orders each group of ties by the full keys.
    fn sort_contacts(&mut self) {
        let Self { contacts, sorted_contacts: sorted, radix_sort, .. } = self;
        let orders = contacts.iter().map(|contact| contact.colliders[0].order);
        let (least, most) = orders
            .clone()
            .fold((u64::MAX, 0), |(least, most), order| (order.min(least), order.max(most)));
        let shift = u32::BITS.saturating_sub(most.saturating_sub(least).leading_zeros());
        let ranks = radix_sort.sort(orders.map(|order| ((order - least) >> shift) as u32));
        for tie in ranks.chunk_by_mut(|a, b| a.key == b.key) {
            tie.sort_unstable_by_key(|rank| {
                contacts[rank.index as usize].colliders.map(|key| (key.order, key.id.part))
            });
        }
        sorted.clear();
        sorted.extend(ranks.iter().map(|rank| contacts[rank.index as usize]));
        std::mem::swap(contacts, sorted);
    }

    /// Rebuilds the contact list with sweep and prune. The BVH is left stale until a query needs it.
    fn find_all_contacts(&mut self) {
        let Self { proxies, sweep_and_prune, narrow_phase, contacts, version, .. } = self;
        contacts.clear();
        let boxes = (proxies.iter().zip(0..))
            .filter_map(|(proxy, index)| Some((proxy.placed.as_ref()?.bounds, index)));
        sweep_and_prune.pairs(boxes, |pairs| {
            contacts.extend(
                pairs.iter().filter_map(|&pair| test_pair(proxies, pair, narrow_phase, *version)),
            )
        });
    }

    /// Drops the contacts of the changed proxies, and finds their new ones with the BVH.
    fn update_changed_contacts(&mut self) {
        self.update_bvh();
        let Self { proxies, contacts_dirty, bvh, narrow_phase, contacts, version, .. } = self;
        let changed = |index: u32| contacts_dirty.contains(&proxies[index as usize]);
        contacts.retain(|contact| !contact.proxies.into_iter().any(changed));
        for &index in &contacts_dirty.proxies {
            let Some(placed) = &proxies[index as usize].placed else { continue };
            bvh.query(&placed.bounds, |other| {
                // Two changed proxies find each other, so only the one with the lower index adds the pair.
                if index < other || !changed(other) {
                    contacts.extend(test_pair(proxies, [index, other], narrow_phase, *version));
                }
            });
        }
    }

    /// Returns a pair as it is now, or `None` if it is no longer in contact. The narrow phase runs again only if one of
    /// the two proxies has changed.
    #[inline]
    pub fn confirm(&mut self, contact: &ContactPair) -> Option<ContactPair> {
        let is_unchanged =
            |index: u32| self.proxies[index as usize].changed_at <= contact.tested_at;
        if self.version == contact.tested_at || contact.proxies.into_iter().all(is_unchanged) {
            return Some(*contact);
        }
        let pair = [self.find(contact.colliders[0].id)?, self.find(contact.colliders[1].id)?];
        test_pair(&self.proxies, pair, &mut self.narrow_phase, self.version)
    }

    /// Visits the colliders that intersect one of `actor`'s, where the pair is not ignored.
    pub fn for_each_touching(&mut self, actor: ActorId, mut visit: impl FnMut(ColliderKey)) {
        self.update_bvh();
        for index in self.proxies_of(actor).collect::<Vec<_>>() {
            let Some(placed) = &self.proxies[index as usize].placed else { continue };
            self.bvh.query(&placed.bounds, |other| {
                if test_pair(&self.proxies, [index, other], &mut self.narrow_phase, 0).is_some() {
                    visit(self.proxies[other as usize].key);
                }
            });
        }
    }

    /// Visits the colliders that `probe` intersects.
    pub fn for_each_intersecting(
        &mut self,
        probe: &PlacedShape,
        filter: &Filter<'_>,
        mut visit: impl FnMut(ColliderKey),
    ) {
        self.update_bvh();
        self.bvh.query(&probe.bounds, |index| {
            let proxy = &self.proxies[index as usize];
            if let Some(placed) = proxy.shape_if_accepted(filter)
                && self.narrow_phase.manifold(probe, placed).is_some()
            {
                visit(proxy.key);
            }
        });
    }

    /// Visits the colliders that `shape` hits as it moves along `sweep`, in no particular order. With no shape it casts
    /// a ray. `visit` returns the distance beyond which hits no longer matter, and the search is cut short there.
    pub fn cast(
        &mut self,
        shape: Option<&PlacedShape>,
        sweep: &Sweep,
        filter: &Filter<'_>,
        mut visit: impl FnMut(ColliderKey, Impact) -> f32,
    ) {
        self.update_bvh();
        let area = shape.map_or(Rect::new(sweep.origin, sweep.origin), |placed| placed.bounds);
        let mut reach = sweep.length;
        self.bvh.cast(&area, sweep.direction(), reach, |index| {
            let proxy = &self.proxies[index as usize];
            let impact = proxy.shape_if_accepted(filter).and_then(|placed| match shape {
                Some(shape) => self.narrow_phase.shape_cast(shape, sweep, placed),
                None => self.narrow_phase.raycast(sweep, placed),
            });
            if let Some(impact) = impact {
                reach = reach.min(visit(proxy.key, impact));
            }
            reach
        });
    }
}

impl Proxy {
    /// Returns the shape, unless the proxy is free or `filter` rejects it.
    fn shape_if_accepted(&self, filter: &Filter<'_>) -> Option<&PlacedShape> {
        self.placed.as_ref().filter(|_| filter.accepts(self.key.id.actor, self.channel))
    }
}

/// Runs the narrow phase on two proxies, unless they ignore each other or belong to the same actor. `now` is the broad
/// phase's current version.
#[inline(always)]
fn test_pair(
    all: &[Proxy],
    [i, j]: [u32; 2],
    narrow_phase: &mut NarrowPhase,
    now: u64,
) -> Option<ContactPair> {
    let proxies =
        if all[i as usize].key.order < all[j as usize].key.order { [i, j] } else { [j, i] };
    let [a, b] = proxies.map(|index| &all[index as usize]);
    let response = a.answers.get(b.channel).max(b.answers.get(a.channel));
    if response == Response::Ignore || a.key.order == b.key.order {
        return None;
    }
    let manifold = narrow_phase.manifold(a.placed.as_ref()?, b.placed.as_ref()?)?;
    Some(ContactPair { colliders: [a.key, b.key], response, manifold, proxies, tested_at: now })
}
