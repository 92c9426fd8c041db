//! The broad phase: finds the colliders whose AABBs overlap, and passes them to the narrow phase.
//!
//! Each active collider has a proxy here, which is a copy of its shape in world space. `spatial` keeps the proxies up to
//! date through [`BroadPhase::set`], which tells the BVH, the contact list and the recorded queries of each real change.
//! The first two only take note, and catch up when they are next read. So a collider that does not change costs nothing.

use std::any::TypeId;
use std::hint::black_box;

use super::channel::{Answers, Channel, Response};
use super::channel_usage::ChannelUsage;
pub(crate) use super::contacts::ContactPair;
use super::contacts::{Contacts, Scene, test_pair};
use super::filter::Filter;
use super::lazy_bvh::LazyBvh;
use super::mask::{COMPONENTS, ChannelBits, Mask, MaskUnion, component_bit, partners};
pub(crate) use super::proxies::ColliderKey;
use super::proxies::{Proxies, Proxy, Summary};
use super::records::Records;
use crate::geometry::bvh::{BoxRay, QueryFilter};
use crate::geometry::compound::PlacedCompound;
use crate::geometry::narrow_phase::{Impact, NarrowPhase, Sweep};
use crate::geometry::placed_shape::PlacedShape;
use crate::geometry::shape::Geometry;
use crate::id::ActorId;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// The current properties of a collider, with its transform in world space.
pub(crate) struct ColliderState<'a> {
    pub shape: &'a Geometry,
    pub transform: Transform,
    /// Where it sits on its actor. `transform` includes this already.
    pub offset: &'a Transform,
    pub channel: Channel,
    pub answers: Answers,
}

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    pub(super) proxies: Proxies,
    /// A counter that goes up at each change to a proxy.
    pub(super) version: u64,
    channel_bits: ChannelBits,
    /// The union of the proxies' masks.
    present: MaskUnion,
    /// The types that `Filter::having` has asked about, in the order of their bits.
    component_types: Vec<TypeId>,
    /// The actors whose bits for those types may be out of date.
    unclassified: Vec<ActorId>,
    bvh: LazyBvh,
    pub(super) contacts: Contacts,
    pub(super) records: Records,
    narrow_phase: NarrowPhase,
    pub channel_usage: ChannelUsage,
}

/// Changes.
impl BroadPhase {
    /// Updates a collider's proxy, or removes it if `state` is `None`. The common cases, in which the collider is
    /// unchanged or has only moved, are handled inline.
    #[inline(always)]
    pub fn set(&mut self, key: ColliderKey, state: Option<ColliderState<'_>>) {
        let existing = self.proxies.find(key.id);
        if let Some(index) = existing {
            // These are read further on. Loading them now overlaps their cache misses with the proxy's.
            black_box(self.proxies.summaries[index as usize].mask);
            self.bvh.prefetch(index);
        }
        if let (Some(index), Some(state)) = (existing, &state)
            && let Proxy {
                placed: Some(placed),
                has_offset,
                is_compound: false,
                channel,
                answers,
                ..
            } = &mut self.proxies.all[index as usize]
            && (*channel, *answers) == (state.channel, state.answers)
            && placed.shape == *state.shape
        {
            let old_offset = if *has_offset {
                &self.proxies.offsets[index as usize]
            } else {
                &Transform::IDENTITY
            };
            if !old_offset.is_identical(state.offset) {
                self.proxies.offsets[index as usize] = *state.offset;
                *has_offset = !state.offset.is_identical(&Transform::IDENTITY);
            } else if placed.transform.is_identical(&state.transform) {
                return;
            }
            if placed.move_to(state.transform) {
                let to = placed.bounds;
                let Summary { bounds: from, mask, .. } = *self.mark_changed(index, key.id.actor);
                self.proxies.summaries[index as usize].bounds = to;
                self.bvh.note_move(index, mask, &from, &to);
                self.records.note_move(mask, &from, &to);
            } else {
                self.remove(index);
            }
            return;
        }
        self.replace(key, state, existing);
    }

    /// As `set`, for a collider that stands for a group of a compound. Its proxy is the box around that group.
    pub fn set_compound(
        &mut self,
        key: ColliderKey,
        state: ColliderState<'_>,
        placed: PlacedCompound,
    ) {
        let existing = self.proxies.find(key.id);
        if let Some(index) = existing
            && let Proxy { channel, answers, is_compound: true, .. } =
                self.proxies.all[index as usize]
            && (channel, answers) == (state.channel, state.answers)
            && self.proxies.compound(index).is_some_and(|old| old.is_identical(&placed))
        {
            return;
        }
        let bounds = placed.compound.bounds(placed.group).unwrap_or_default();
        let position = state.transform.transform_point(bounds.center());
        let (shape, transform) =
            (&Geometry::Rect { size: bounds.size() }, Transform { position, ..state.transform });
        self.replace(key, Some(ColliderState { shape, transform, ..state }), existing);
        if let Some(index) = self.proxies.find(key.id) {
            let (index, Proxies { all, compounds, .. }) = (index as usize, &mut self.proxies);
            compounds.resize_with(compounds.len().max(index + 1), || None);
            match &mut compounds[index] {
                Some(old) => **old = placed,
                none => *none = Some(Box::new(placed)),
            }
            all[index].is_compound = true;
        }
    }

    /// The general case of `set`, which creates, rebuilds or removes the proxy. A collider that cannot collide, such as
    /// one whose transform is not finite, gets no proxy.
    fn replace(
        &mut self,
        key: ColliderKey,
        state: Option<ColliderState<'_>>,
        existing: Option<u32>,
    ) {
        let actor = key.id.actor;
        let placed = state.as_ref().and_then(|it| PlacedShape::new(it.shape, it.transform));
        let (Some(placed), Some(&ColliderState { offset, channel, answers, .. })) =
            (placed, state.as_ref())
        else {
            if let Some(index) = existing {
                self.remove(index);
            } else if state.is_some() {
                // With no proxy to compare it with, it must count as changed.
                self.mark_actor_changed(actor);
            }
            return;
        };
        let old = existing.map(|index| &self.proxies.all[index as usize]);
        if old.is_none_or(|old| old.channel != channel || old.answers != answers) {
            self.channel_usage.record(channel, answers);
        }
        let owner = self.proxies.owner_mut(actor);
        if !owner.has_proxies() && !self.component_types.is_empty() {
            self.unclassified.push(actor);
        }
        let mask = self.channel_bits.of_collider(channel, answers, Response::Overlap)
            | Mask::from(owner.component_bits);
        let bounds = placed.bounds;
        let has_offset = !offset.is_identical(&Transform::IDENTITY);
        let proxy =
            Proxy { key, placed: Some(placed), has_offset, is_compound: false, channel, answers };
        let index = match existing {
            Some(index) => {
                self.proxies.all[index as usize] = proxy;
                index
            }
            None => self.proxies.add(proxy),
        };
        self.proxies.offsets[index as usize] = *offset;
        self.set_summary(index, bounds, mask);
    }

    /// Removes all that is kept for an actor.
    pub fn remove_actor(&mut self, actor: ActorId) {
        let mut part = 0;
        while let Some(index) = self.proxies.next_of(actor, &mut part) {
            self.remove(index);
        }
        if self.proxies.owner(actor).is_some() {
            self.proxies.owner_mut(actor).component_bits = 0;
        }
        self.records.remove_all_of(actor);
    }

    fn remove(&mut self, index: u32) {
        self.set_summary(index, Rect::default(), 0);
        self.proxies.free(index);
    }

    /// Gives a proxy new bounds and a new mask. A mask of zero, before or after, means that the proxy is free.
    fn set_summary(&mut self, index: u32, bounds: Rect, mask: Mask) {
        let summary = self.mark_changed(index, self.proxies.all[index as usize].key.id.actor);
        let old = *summary;
        *summary = Summary { bounds, mask, ..old };
        self.present.replace(old.mask, mask);
        self.channel_bits.in_use = self.present.get();
        if old.mask == mask {
            self.bvh.note_move(index, mask, &old.bounds, &bounds);
            self.records.note_move(mask, &old.bounds, &bounds);
            return;
        }
        if old.mask != 0 {
            self.bvh.remove(index, old.mask);
            self.records.note_change(old.mask, &old.bounds);
        }
        if mask != 0 {
            self.bvh.add(index, mask);
            self.records.note_change(mask, &bounds);
        }
    }

    #[inline(always)]
    fn mark_changed(&mut self, index: u32, actor: ActorId) -> &mut Summary {
        self.mark_actor_changed(actor);
        self.contacts.note_change(index, &self.proxies);
        let summary = &mut self.proxies.summaries[index as usize];
        summary.changed_at = self.version;
        summary
    }

    #[inline(always)]
    fn mark_actor_changed(&mut self, actor: ActorId) {
        self.version += 1;
        if self.records.is_in_use() {
            self.proxies.owner_mut(actor).changed_at = self.version;
        }
    }

    /// Notes that a component of an actor has been attached, detached, enabled or disabled.
    pub(super) fn note_component_change(&mut self, actor: ActorId, component: TypeId) {
        if self.proxies.owner(actor).is_some() {
            self.mark_actor_changed(actor);
            self.records.remove_all_of(actor);
            if self.component_types.contains(&component) {
                self.unclassified.push(actor);
            }
        }
    }

    /// Notes that any of an actor's components may have changed.
    #[inline]
    pub fn reclassify(&mut self, actor: ActorId) {
        if !self.component_types.is_empty() && self.proxies.owner(actor).is_some() {
            self.unclassified.push(actor);
        }
    }

    /// Makes the next update of the contacts find a collider's pairs again.
    pub(super) fn retest(&mut self, key: ColliderKey) {
        if let Some(index) = self.proxies.find(key.id) {
            self.mark_changed(index, key.id.actor);
        }
    }

    /// Drops what refers to the past of a world that a restore is replacing: the recorded queries, and the list of
    /// overlaps to wake.
    pub fn forget_history(&mut self) {
        self.records.void_all();
        self.contacts.disturbed.clear();
    }

    /// Gives a component type a bit, if it has none yet.
    pub(super) fn track_component(&mut self, component: TypeId) {
        if !self.component_types.contains(&component) {
            self.component_types.push(component);
            let in_use = self.proxies.all.iter().filter(|proxy| proxy.placed.is_some());
            self.unclassified.extend(in_use.map(|proxy| proxy.key.id.actor));
        }
    }

    /// Brings the proxies' bits for component types up to date. `has` tells whether an actor has an enabled component
    /// of a type, and gives `None` if the actor is gone.
    #[inline]
    pub(super) fn classify(&mut self, has: &dyn Fn(ActorId, TypeId) -> Option<bool>) {
        if !self.unclassified.is_empty() {
            self.classify_pending(has);
        }
    }

    fn classify_pending(&mut self, has: &dyn Fn(ActorId, TypeId) -> Option<bool>) {
        self.unclassified.sort_unstable();
        self.unclassified.dedup();
        while let Some(actor) = self.unclassified.pop() {
            let bits =
                self.component_types.iter().enumerate().try_fold(0, |bits, (number, &it)| {
                    Some(if has(actor, it)? { bits | component_bit(number) } else { bits })
                });
            let Some(bits) = bits else { continue };
            let old = &mut self.proxies.owner_mut(actor).component_bits;
            // Types can share a bit, so bits that are set count as changed even if they were set before.
            if std::mem::replace(old, bits as u32) == 0 && bits == 0 {
                continue;
            }
            let mut part = 0;
            while let Some(index) = self.proxies.next_of(actor, &mut part) {
                let Summary { bounds, mask, .. } = self.proxies.summaries[index as usize];
                self.set_summary(index, bounds, mask & !COMPONENTS | bits);
            }
        }
    }
}

/// Searches.
impl BroadPhase {
    pub fn is_empty(&self) -> bool {
        self.proxies.count() == 0
    }

    /// Returns every pair that intersects and is not ignored, sorted by their keys, but for the sleeping overlaps.
    pub(super) fn contact_pairs(&mut self) -> &[ContactPair] {
        self.records.spoil_recording();
        self.contacts.update(Scene {
            proxies: &self.proxies,
            present: self.present.get(),
            version: self.version,
            bvh: &mut self.bvh,
            narrow_phase: &mut self.narrow_phase,
        });
        &self.contacts.list
    }

    /// Returns a pair as it is now, or `None` if it is no longer in contact. The narrow phase runs again only if one of
    /// the two proxies has changed.
    #[inline]
    pub fn confirm(&mut self, contact: &ContactPair) -> Option<ContactPair> {
        if self.is_unchanged(contact) { Some(*contact) } else { self.test(&contact.colliders) }
    }

    /// Whether neither proxy of a pair has changed since it was tested.
    #[inline]
    pub(super) fn is_unchanged(&self, contact: &ContactPair) -> bool {
        let is_unchanged =
            |index: u32| self.proxies.summaries[index as usize].changed_at <= contact.tested_at;
        self.version == contact.tested_at || contact.proxies.into_iter().all(is_unchanged)
    }

    /// Returns the contact between two colliders, if they have one.
    pub(super) fn test(&mut self, [a, b]: &[ColliderKey; 2]) -> Option<ContactPair> {
        let pair = [self.proxies.find(a.id)?, self.proxies.find(b.id)?];
        test_pair(&self.proxies, pair, &mut self.narrow_phase, self.version)
    }

    /// Visits the colliders that intersect one of `actor`'s, where the pair is not ignored.
    pub(super) fn for_each_touching(&mut self, actor: ActorId, visit: &mut dyn FnMut(ColliderKey)) {
        self.records.spoil_recording();
        let Self { proxies, bvh, narrow_phase, .. } = self;
        let mut part = 0;
        while let Some(index) = proxies.next_of(actor, &mut part) {
            let Summary { bounds, mask, .. } = proxies.summaries[index as usize];
            let wanted = QueryFilter::new(partners(mask), Some(actor.slot));
            bvh.updated_for(partners(mask), proxies).query(&bounds, wanted, |other| {
                if test_pair(proxies, [index, other], narrow_phase, 0).is_some() {
                    visit(proxies.all[other as usize].key);
                }
            });
        }
    }

    /// Returns a mask that every collider which passes `filter` has a bit of, and the same for the BVH.
    #[inline(always)]
    fn wanted_by(&mut self, filter: &Filter<'_>) -> (Mask, QueryFilter) {
        let number = |component| self.component_types.iter().position(|&it| it == component);
        let mask = match filter.first_component().and_then(number) {
            Some(number) => component_bit(number),
            None => filter.mask(&mut self.channel_bits),
        };
        // The tree knows an owner only by its slot.
        let owner = filter.first_ignored().filter(|&actor| self.proxies.is_owner_of_slot(actor));
        (mask, QueryFilter::new(mask, owner.map(|actor| actor.slot)))
    }

    /// Visits the colliders that `probe` intersects. The caller tests the filter's component exactly.
    pub(super) fn for_each_intersecting(
        &mut self,
        probe: &PlacedShape,
        filter: &Filter<'_>,
        visit: &mut dyn FnMut(ColliderKey),
    ) {
        let (mask, wanted) = self.wanted_by(filter);
        let Self { proxies, bvh, narrow_phase, records, .. } = self;
        records.note_search(mask, || probe.bounds);
        bvh.updated_for(mask, proxies).query(&probe.bounds, wanted, |index| {
            let proxy = &proxies.all[index as usize];
            if let Some(placed) = shape_if_accepted(proxy, filter)
                && match proxy.is_compound.then(|| proxies.compound(index)).flatten() {
                    Some(compound) => {
                        narrow_phase.compound_manifold(probe, compound, false).is_some()
                    }
                    None => narrow_phase.manifold(probe, placed).is_some(),
                }
            {
                records.note_found(proxy.key.id.actor);
                visit(proxy.key);
            }
        });
    }

    /// Visits the colliders that `shape` hits as it moves along `sweep`, in no particular order. With no shape it casts
    /// a ray. `visit` returns the distance beyond which hits no longer matter, and the search is cut short there. The
    /// caller tests the filter's component exactly.
    pub(super) fn cast(
        &mut self,
        shape: Option<&PlacedShape>,
        sweep: &Sweep,
        filter: &Filter<'_>,
        visit: &mut dyn FnMut(ColliderKey, Impact) -> f32,
    ) {
        let (mask, wanted) = self.wanted_by(filter);
        let Self { proxies, bvh, narrow_phase, records, .. } = self;
        let start = shape.map_or(Rect { min: sweep.origin, max: sweep.origin }, |it| it.bounds);
        let mut reach = sweep.length;
        records.note_search(mask, || {
            let motion = sweep.direction() * reach;
            let end = Rect { min: start.min + motion, max: start.max + motion };
            start.union(&end).grown((reach + start.max.abs().max_element()) * 1e-5)
        });
        let ray = BoxRay::new(&start, sweep.direction());
        bvh.updated_for(mask, proxies).cast(&ray, reach, wanted, |index| {
            // The tree's box is fat, and `reach` may have shrunk since it was tested.
            if !ray.may_hit(&proxies.summaries[index as usize].bounds, reach) {
                return reach;
            }
            let proxy = &proxies.all[index as usize];
            let Some(placed) = shape_if_accepted(proxy, filter) else { return reach };
            let mut report = |impact| {
                records.note_found(proxy.key.id.actor);
                reach = reach.min(visit(proxy.key, impact));
                reach
            };
            if proxy.is_compound
                && let Some(compound) = proxies.compound(index)
            {
                narrow_phase.compound_cast(shape, sweep, compound, placed.bounds, &mut report);
            } else if let Some(impact) = match shape {
                Some(shape) => narrow_phase.shape_cast(shape, sweep, placed),
                None => narrow_phase.raycast(sweep, placed),
            } {
                report(impact);
            }
            reach
        });
    }
}

#[inline]
fn shape_if_accepted<'a>(proxy: &'a Proxy, filter: &Filter<'_>) -> Option<&'a PlacedShape> {
    let is_accepted = filter.accepts(proxy.key.id.actor, proxy.channel, proxy.answers);
    proxy.placed.as_ref().filter(|_| is_accepted)
}
