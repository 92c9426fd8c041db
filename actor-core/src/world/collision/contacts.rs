//! The contact list: every pair of colliders that intersect and do not ignore each other.
//!
//! The list persists between frames, and only the pairs of proxies that have changed are found again. If those are few,
//! each searches the BVH. If they are many, one sweep and prune is faster, and leaves the BVH stale. Contacts are sorted
//! by spawn order, so both methods give the same result.
//!
//! The pass takes the pair of an overlap out of the list when that falls asleep. It comes back, like any pair, when one
//! of its proxies changes.

use super::channel::Response;
use super::lazy_bvh::LazyBvh;
use super::mask::{Mask, partners};
use super::proxies::{ColliderKey, Proxies, Proxy, Rank, rank};
use crate::geometry::bvh::QueryFilter;
use crate::geometry::compound::Piece;
use crate::geometry::narrow_phase::{Manifold, NarrowPhase};
use crate::geometry::radix_sort::RadixSort;
use crate::geometry::sweep_and_prune::SweepAndPrune;

/// A heap on which the sweep gives up is likely to last, so this many updates go by before it is tried again.
const SWEEP_PAUSE: u8 = 16;

/// Two colliders that intersect and do not ignore each other. The one whose actor was spawned earlier is first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactPair {
    pub colliders: [ColliderKey; 2],
    pub response: Response,
    pub manifold: Manifold,
    /// Where the contact is, if one of the two is a compound.
    pub piece: Option<Piece>,
    pub(super) proxies: [u32; 2],
    /// The broad phase's version when the narrow phase tested this pair.
    pub(super) tested_at: u64,
}

impl ContactPair {
    #[inline]
    pub(super) fn rank(&self) -> Rank {
        rank(&self.colliders)
    }
}

#[derive(Debug, Default)]
pub(super) struct Contacts {
    /// The pairs as of the version `updated_at`, sorted by their keys.
    pub list: Vec<ContactPair>,
    pub updated_at: u64,
    /// The colliders that have changed while they may have had a sleeping overlap. The pass empties this.
    pub disturbed: Vec<ColliderKey>,
    /// Whether each proxy may have a sleeping overlap.
    has_sleepers: Vec<bool>,
    /// The proxies that have changed since `updated_at`, each listed once.
    changed: Vec<u32>,
    /// The number of updates until the sweep is tried again.
    sweep_pause: u8,
    /// The rest is scratch space.
    found: Vec<ContactPair>,
    merged: Vec<ContactPair>,
    sweep_and_prune: SweepAndPrune,
    radix_sort: RadixSort,
}

/// What an update of the contacts reads.
pub(super) struct Scene<'a> {
    pub proxies: &'a Proxies,
    /// The union of their masks.
    pub present: Mask,
    pub version: u64,
    pub bvh: &'a mut LazyBvh,
    pub narrow_phase: &'a mut NarrowPhase,
}

impl Contacts {
    /// Notes a change to a proxy, before its summary is updated.
    #[inline(always)]
    pub fn note_change(&mut self, index: u32, proxies: &Proxies) {
        if proxies.summaries[index as usize].changed_at <= self.updated_at {
            self.changed.push(index);
            if self.has_sleepers.get_mut(index as usize).is_some_and(std::mem::take) {
                self.disturbed.push(proxies.all[index as usize].key);
            }
        }
    }

    /// Takes the pairs at these ascending positions out of the list. None of their proxies may have changed since the
    /// last update.
    pub fn remove_sleepers(&mut self, positions: impl Iterator<Item = usize>, proxies: &Proxies) {
        self.has_sleepers.resize(proxies.all.len(), false);
        let (mut positions, mut position) = (positions.peekable(), 0);
        self.list.retain(|pair| {
            let falls_asleep = positions.next_if_eq(&position).is_some();
            position += 1;
            if falls_asleep {
                for index in pair.proxies {
                    self.has_sleepers[index as usize] = true;
                }
            }
            !falls_asleep
        });
    }

    pub fn update(&mut self, mut scene: Scene<'_>) {
        if self.changed.is_empty() {
            return;
        }
        // A proxy that answers no channel in use, and whose channel nobody answers, needs no search.
        let mut wanted = 0;
        self.changed.retain(|&index| {
            let mask = partners(scene.proxies.summaries[index as usize].mask) & scene.present;
            wanted |= mask;
            mask != 0
        });
        self.found.clear();
        let are_many = self.changed.len() * 6 > scene.proxies.count();
        self.sweep_pause = self.sweep_pause.saturating_sub(1);
        if !are_many || self.sweep_pause > 0 {
            self.search_bvh(wanted, &mut scene);
        } else if !self.sweep(wanted, &mut scene) {
            self.sweep_pause = SWEEP_PAUSE;
            self.found.clear();
            self.search_bvh(wanted, &mut scene);
        }
        self.merge(scene.proxies);
        self.changed.clear();
        self.updated_at = scene.version;
    }

    /// Finds the changed proxies' pairs by sweep and prune. Returns false if that gave up, as it does on a heap of
    /// colliders that ignore each other.
    fn sweep(&mut self, wanted: Mask, scene: &mut Scene<'_>) -> bool {
        let Scene { proxies, present, version, ref mut narrow_phase, .. } = *scene;
        let (summaries, since) = (&proxies.summaries[..], self.updated_at);
        let boxes = summaries.iter().zip(0..).filter_map(|(it, index)| {
            let is_seeker = (it.changed_at > since) & (partners(it.mask) & present != 0);
            (is_seeker | (it.mask & wanted != 0)).then_some((it.bounds, index))
        });
        self.sweep_and_prune.pairs(boxes, |pairs| {
            let mut useful = 0;
            for &pair in pairs {
                let (a, b) = (&summaries[pair[0] as usize], &summaries[pair[1] as usize]);
                if (partners(a.mask) & b.mask != 0) & (a.changed_at.max(b.changed_at) > since)
                    && let Some(response) = response(&proxies.all, pair)
                {
                    useful += 1;
                    if let Some(it) = intersect(proxies, pair, response, narrow_phase, version) {
                        self.found.push(it);
                    }
                }
            }
            useful
        })
    }

    /// Finds the changed proxies' pairs with one search of the BVH for each.
    fn search_bvh(&mut self, wanted: Mask, scene: &mut Scene<'_>) {
        let Scene { proxies, version, ref mut bvh, ref mut narrow_phase, .. } = *scene;
        let bvh = bvh.updated_for(wanted, proxies);
        for &index in &self.changed {
            let own = &proxies.summaries[index as usize];
            let owner = proxies.all[index as usize].key.id.actor.slot;
            bvh.query(&own.bounds, QueryFilter::new(partners(own.mask), Some(owner)), |other| {
                // Two changed proxies find each other, so only the one with the lower index adds the pair.
                let theirs = &proxies.summaries[other as usize];
                if (index < other || theirs.changed_at <= self.updated_at)
                    && theirs.bounds.meets(&own.bounds)
                {
                    let pair = [index, other];
                    self.found.extend(test_pair(proxies, pair, narrow_phase, version));
                }
            });
        }
    }

    /// Replaces the changed proxies' old pairs with those just found.
    ///
    /// The new pairs are sorted in two stages. A radix sort orders them by the first collider's spawn order, offset and
    /// shifted to fit 32 bits. A comparison sort then orders each group of ties by the full keys.
    fn merge(&mut self, proxies: &Proxies) {
        let Self { list, found, merged, radix_sort, updated_at, .. } = self;
        let changed_at = |index: u32| proxies.summaries[index as usize].changed_at;
        list.retain(|it| changed_at(it.proxies[0]).max(changed_at(it.proxies[1])) <= *updated_at);
        if found.is_empty() {
            return;
        }

        let orders = found.iter().map(|contact| contact.colliders[0].order);
        let (least, most) = orders
            .clone()
            .fold((u64::MAX, 0), |(least, most), order| (order.min(least), order.max(most)));
        let shift = u32::BITS.saturating_sub((most - least).leading_zeros());
        let sorted = radix_sort.sort(orders.map(|order| ((order - least) >> shift) as u32));
        for tie in sorted.chunk_by_mut(|a, b| a.key == b.key) {
            tie.sort_unstable_by_key(|entry| found[entry.index as usize].rank());
        }

        merged.clear();
        let mut kept = &list[..];
        for entry in sorted {
            let new = &found[entry.index as usize];
            let before = kept.iter().take_while(|old| old.rank() < new.rank()).count();
            if before > 0 {
                merged.extend_from_slice(&kept[..before]);
                kept = &kept[before..];
            }
            merged.push(*new);
        }
        merged.extend_from_slice(kept);
        std::mem::swap(list, merged);
    }
}

/// Runs the narrow phase on two proxies, unless they ignore each other or belong to the same actor. `now` is the broad
/// phase's current version.
#[inline]
pub(super) fn test_pair(
    proxies: &Proxies,
    pair: [u32; 2],
    narrow_phase: &mut NarrowPhase,
    now: u64,
) -> Option<ContactPair> {
    intersect(proxies, pair, response(&proxies.all, pair)?, narrow_phase, now)
}

/// The stronger of two proxies' answers, or `None` if they ignore each other or belong to the same actor.
#[inline(always)]
fn response(all: &[Proxy], [i, j]: [u32; 2]) -> Option<Response> {
    let (a, b) = (&all[i as usize], &all[j as usize]);
    let response = a.answers.get(b.channel).max(b.answers.get(a.channel));
    (response != Response::Ignore && a.key.order != b.key.order).then_some(response)
}

#[inline(always)]
fn intersect(
    proxies: &Proxies,
    [i, j]: [u32; 2],
    response: Response,
    narrow_phase: &mut NarrowPhase,
    now: u64,
) -> Option<ContactPair> {
    let all = &proxies.all[..];
    let pair = if all[i as usize].key.order < all[j as usize].key.order { [i, j] } else { [j, i] };
    let (a, b) = (&all[pair[0] as usize], &all[pair[1] as usize]);
    let (manifold, piece) = if a.is_compound | b.is_compound {
        let (manifold, piece) = intersect_compound(proxies, pair, response, narrow_phase)?;
        (manifold, Some(piece))
    } else {
        (narrow_phase.manifold(a.placed.as_ref()?, b.placed.as_ref()?)?, None)
    };
    let colliders = [a.key, b.key];
    Some(ContactPair { colliders, response, manifold, piece, proxies: pair, tested_at: now })
}

/// Tests a pair of which at least one is a compound. Two compounds never touch.
#[inline(never)]
fn intersect_compound(
    proxies: &Proxies,
    [first, second]: [u32; 2],
    response: Response,
    narrow_phase: &mut NarrowPhase,
) -> Option<(Manifold, Piece)> {
    let is_reversed = proxies.all[first as usize].is_compound;
    let (plain, compound) = if is_reversed { (second, first) } else { (first, second) };
    let plain = &proxies.all[plain as usize];
    let plain = plain.placed.as_ref().filter(|_| !plain.is_compound)?;
    let (mut manifold, piece) = narrow_phase.compound_manifold(
        plain,
        proxies.compound(compound)?,
        response == Response::Block,
    )?;
    if is_reversed {
        manifold.normal = glam::Vec2::ZERO - manifold.normal;
    }
    Some((manifold, piece))
}
