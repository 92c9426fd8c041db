//! A copy of every active collider, arranged for finding pairs and answering queries.
//!
//! Work is in proportion to what changed: a collider that stays as it is keeps its place in the
//! tree and its contacts. Once many have changed, it is quicker to find all the pairs afresh.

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

/// Names a collider. Sides sort in spawn order, then attachment order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ColliderKey {
    pub order: u64,
    pub id: ComponentId,
}

/// A collider as it stands.
pub(crate) struct ColliderState<'a> {
    pub shape: &'a Geometry,
    pub transform: Transform,
    pub channel: Channel,
    pub answers: Answers,
}

/// Two colliders that intersect and do not ignore each other. The earlier side is first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPair {
    pub colliders: [ColliderKey; 2],
    pub response: Response,
    pub manifold: Manifold,
    proxies: [u32; 2],
    tested_at: u64,
}

#[derive(Debug)]
struct Proxy {
    key: ColliderKey,
    /// `None` in a vacant proxy.
    placed: Option<PlacedShape>,
    channel: Channel,
    answers: Answers,
    changed_at: u64,
    leaf: Option<Leaf>,
    /// The same actor's next proxy.
    next: u32,
}

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    proxies: Vec<Proxy>,
    free_proxies: Vec<u32>,
    /// Each actor's first proxy, by slot.
    first: Vec<u32>,
    /// Counts changes.
    version: u64,
    bvh: Bvh,
    sweep_and_prune: SweepAndPrune,
    /// The proxies that changed since the tree, and since the touches, were brought up to date.
    bvh_dirty: DirtyList,
    contacts_dirty: DirtyList,
    contacts: Vec<ContactPair>,
    sorted_contacts: Vec<ContactPair>,
    radix_sort: RadixSort,
    narrow_phase: NarrowPhase,
    pub channel_usage: ChannelUsage,
}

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
    /// Records how a collider stands, or with `None` that it is not active.
    #[inline(always)]
    pub fn set(&mut self, key: ColliderKey, state: Option<ColliderState<'_>>) {
        let known = self.find(key.id);
        if let (Some(index), Some(state)) = (known, &state)
            && let Proxy { placed: Some(placed), channel, answers, .. } =
                &mut self.proxies[index as usize]
            && (*channel, *answers) == (state.channel, state.answers)
            && placed.shape == *state.shape
        {
            if placed.transform == state.transform {
                return;
            }
            return if placed.move_to(state.transform) {
                _ = self.mark_changed(index)
            } else {
                self.remove(index)
            };
        }
        self.replace(key, state, known);
    }

    fn replace(&mut self, key: ColliderKey, state: Option<ColliderState<'_>>, known: Option<u32>) {
        match (state.and_then(|s| Some((PlacedShape::new(s.shape, s.transform)?, s))), known) {
            (Some((placed, ColliderState { channel, answers, .. })), known) => {
                let registration = |index: u32| {
                    (self.proxies[index as usize].channel, self.proxies[index as usize].answers)
                };
                if known.map(registration) != Some((channel, answers)) {
                    self.channel_usage.record(channel, answers);
                }
                let index = known.unwrap_or_else(|| self.add(key));
                let proxy = self.mark_changed(index);
                (proxy.placed, proxy.channel, proxy.answers) = (Some(placed), channel, answers);
            }
            (None, Some(index)) => self.remove(index),
            (None, None) => {}
        }
    }

    #[inline]
    pub fn remove_actor(&mut self, actor: ActorId) {
        while let Some(&index) = self.first.get(actor.slot as usize).filter(|&&i| i != NONE) {
            self.remove(index);
        }
    }

    #[inline]
    fn proxies_of(&self, actor: ActorId) -> impl Iterator<Item = u32> {
        let real = |index: u32| (index != NONE).then_some(index);
        let first = self.first.get(actor.slot as usize).copied().and_then(real);
        std::iter::successors(first, move |&index| real(self.proxies[index as usize].next))
    }

    #[inline]
    fn find(&self, id: ComponentId) -> Option<u32> {
        self.proxies_of(id.actor).find(|&index| self.proxies[index as usize].key.id == id)
    }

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
        (proxy.key, proxy.next) = (key, std::mem::replace(&mut self.first[slot], index));
        index
    }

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
                (None, leaf) => {
                    leaf.into_iter().for_each(|leaf| self.bvh.remove(leaf));
                    None
                }
            };
        }
        self.bvh_dirty.clear(self.version);
    }

    /// Every pair that intersects and is not ignored, in order.
    pub fn contact_pairs(&mut self) -> &[ContactPair] {
        let (changed, all) =
            (self.contacts_dirty.proxies.len(), self.proxies.len() - self.free_proxies.len());
        if changed > 0 {
            if changed * 8 > all {
                self.find_all_contacts()
            } else {
                self.update_changed_contacts()
            }
            self.sort_contacts();
            self.contacts_dirty.clear(self.version);
        }
        &self.contacts
    }

    /// Sorts roughly, by as much of the first side's order as fits a key, and then each tie in full.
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

    /// Leaves the tree as it is, for the next query to bring up to date.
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

    fn update_changed_contacts(&mut self) {
        self.update_bvh();
        let Self { proxies, contacts_dirty, bvh, narrow_phase, contacts, version, .. } = self;
        let changed = |index: u32| contacts_dirty.contains(&proxies[index as usize]);
        contacts.retain(|contact| !contact.proxies.into_iter().any(changed));
        for &index in &contacts_dirty.proxies {
            let Some(placed) = &proxies[index as usize].placed else { continue };
            bvh.near(&placed.bounds, |other| {
                // Two changed proxies find each other, and only one of them may count.
                if index < other || !changed(other) {
                    contacts.extend(test_pair(proxies, [index, other], narrow_phase, *version));
                }
            });
        }
    }

    /// The pair as it stands now, which is measured again only if a side has changed.
    #[inline]
    pub fn confirm(&mut self, contact: &ContactPair) -> Option<ContactPair> {
        let same = |index: u32| self.proxies[index as usize].changed_at <= contact.tested_at;
        if self.version == contact.tested_at || contact.proxies.into_iter().all(same) {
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
            self.bvh.near(&placed.bounds, |other| {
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
        self.bvh.near(&probe.bounds, |index| {
            let proxy = &self.proxies[index as usize];
            if proxy
                .shape_if_accepted(filter)
                .and_then(|placed| self.narrow_phase.manifold(probe, placed))
                .is_some()
            {
                visit(proxy.key);
            }
        });
    }

    /// Visits the colliders that `shape`, or with `None` a ray, meets along `sweep`. `visit`
    /// returns the distance beyond which it wants no more.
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
        self.bvh.along(&area, sweep.direction(), reach, |index| {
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
    fn shape_if_accepted(&self, filter: &Filter<'_>) -> Option<&PlacedShape> {
        self.placed.as_ref().filter(|_| filter.accepts(self.key.id.actor, self.channel))
    }
}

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
