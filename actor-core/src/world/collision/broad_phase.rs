//! A copy of every active collider, arranged for finding pairs and answering queries.
//!
//! Work is in proportion to what changed: a collider that stays as it is keeps its place in the
//! tree and its contacts. Once many have changed, it is quicker to find all the pairs afresh.

use super::channel::{Answers, Channel, Response};
use super::channel_usage::Census;
use super::filter::Filter;
use crate::geometry::bvh::{Leaf, Tree};
use crate::geometry::narrow_phase::{Impact, Manifold, Narrow, Sweep};
use crate::geometry::placed_shape::Body;
use crate::geometry::radix_sort::Ranking;
use crate::geometry::shape::Geometry;
use crate::geometry::sweep_and_prune::Strips;
use crate::id::{ActorId, ComponentId};
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// Names a collider. Sides sort in spawn order, then attachment order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    pub order: u64,
    pub id: ComponentId,
}

/// A collider as it stands.
pub(crate) struct Sample<'a> {
    pub shape: &'a Geometry,
    pub transform: Transform,
    pub channel: Channel,
    pub answers: Answers,
}

/// Two colliders that intersect and do not ignore each other. The earlier side is first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub sides: [Side; 2],
    pub response: Response,
    pub manifold: Manifold,
    proxies: [u32; 2],
    measured_at: u64,
}

#[derive(Debug)]
struct Proxy {
    side: Side,
    /// `None` in a vacant proxy.
    body: Option<Body>,
    channel: Channel,
    answers: Answers,
    changed_at: u64,
    leaf: Option<Leaf>,
    /// The same actor's next proxy.
    next: u32,
}

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(crate) struct Index {
    proxies: Vec<Proxy>,
    vacant: Vec<u32>,
    /// Each actor's first proxy, by slot.
    first: Vec<u32>,
    /// Counts changes.
    clock: u64,
    tree: Tree,
    strips: Strips,
    /// The proxies that changed since the tree, and since the touches, were brought up to date.
    unfiled: Backlog,
    unpaired: Backlog,
    touches: Vec<Touch>,
    spare_touches: Vec<Touch>,
    ranking: Ranking,
    narrow: Narrow,
    pub census: Census,
}

#[derive(Debug, Default)]
struct Backlog {
    proxies: Vec<u32>,
    since: u64,
}

impl Backlog {
    #[inline]
    fn holds(&self, proxy: &Proxy) -> bool {
        proxy.changed_at > self.since
    }

    fn clear(&mut self, now: u64) {
        self.proxies.clear();
        self.since = now;
    }
}

impl Index {
    /// Records how a collider stands, or with `None` that it is not active.
    #[inline(always)]
    pub fn set(&mut self, side: Side, sample: Option<Sample<'_>>) {
        let known = self.find(side.id);
        if let (Some(index), Some(sample)) = (known, &sample)
            && let Proxy { body: Some(body), channel, answers, .. } =
                &mut self.proxies[index as usize]
            && (*channel, *answers) == (sample.channel, sample.answers)
            && body.shape == *sample.shape
        {
            if body.transform == sample.transform {
                return;
            }
            return if body.move_to(sample.transform) {
                _ = self.change(index)
            } else {
                self.remove(index)
            };
        }
        self.replace(side, sample, known);
    }

    fn replace(&mut self, side: Side, sample: Option<Sample<'_>>, known: Option<u32>) {
        match (sample.and_then(|s| Some((Body::new(s.shape, s.transform)?, s))), known) {
            (Some((body, Sample { channel, answers, .. })), known) => {
                let filing = |index: u32| {
                    (self.proxies[index as usize].channel, self.proxies[index as usize].answers)
                };
                if known.map(filing) != Some((channel, answers)) {
                    self.census.note(channel, answers);
                }
                let index = known.unwrap_or_else(|| self.add(side));
                let proxy = self.change(index);
                (proxy.body, proxy.channel, proxy.answers) = (Some(body), channel, answers);
            }
            (None, Some(index)) => self.remove(index),
            (None, None) => {}
        }
    }

    #[inline]
    pub fn forget(&mut self, actor: ActorId) {
        while let Some(&index) = self.first.get(actor.slot as usize).filter(|&&i| i != NONE) {
            self.remove(index);
        }
    }

    #[inline]
    fn of(&self, actor: ActorId) -> impl Iterator<Item = u32> {
        let real = |index: u32| (index != NONE).then_some(index);
        let first = self.first.get(actor.slot as usize).copied().and_then(real);
        std::iter::successors(first, move |&index| real(self.proxies[index as usize].next))
    }

    #[inline]
    fn find(&self, id: ComponentId) -> Option<u32> {
        self.of(id.actor).find(|&index| self.proxies[index as usize].side.id == id)
    }

    fn add(&mut self, side: Side) -> u32 {
        let index = self.vacant.pop().unwrap_or_else(|| {
            let (channel, answers) = Default::default();
            let blank =
                Proxy { side, body: None, channel, answers, changed_at: 0, leaf: None, next: NONE };
            self.proxies.push(blank);
            self.proxies.len() as u32 - 1
        });
        let slot = side.id.actor.slot as usize;
        if self.first.len() <= slot {
            self.first.resize(slot + 1, NONE);
        }
        let proxy = &mut self.proxies[index as usize];
        (proxy.side, proxy.next) = (side, std::mem::replace(&mut self.first[slot], index));
        index
    }

    fn remove(&mut self, index: u32) {
        let proxy = self.change(index);
        proxy.body = None;
        let (actor, next) = (proxy.side.id.actor, proxy.next);
        let before = self.of(actor).find(|&other| self.proxies[other as usize].next == index);
        match before {
            Some(before) => self.proxies[before as usize].next = next,
            None => self.first[actor.slot as usize] = next,
        }
        self.vacant.push(index);
    }

    #[inline]
    fn change(&mut self, index: u32) -> &mut Proxy {
        let proxy = &mut self.proxies[index as usize];
        for backlog in [&mut self.unfiled, &mut self.unpaired] {
            if !backlog.holds(proxy) {
                backlog.proxies.push(index);
            }
        }
        self.clock += 1;
        proxy.changed_at = self.clock;
        proxy
    }

    fn update_tree(&mut self) {
        for &index in &self.unfiled.proxies {
            let proxy = &mut self.proxies[index as usize];
            proxy.leaf = match (&proxy.body, proxy.leaf) {
                (Some(body), Some(leaf)) => Some(self.tree.update(leaf, body.bounds)),
                (Some(body), None) => Some(self.tree.insert(index, body.bounds)),
                (None, leaf) => {
                    leaf.into_iter().for_each(|leaf| self.tree.remove(leaf));
                    None
                }
            };
        }
        self.unfiled.clear(self.clock);
    }

    /// Every pair that intersects and is not ignored, in order.
    pub fn touches(&mut self) -> &[Touch] {
        let (changed, all) = (self.unpaired.proxies.len(), self.proxies.len() - self.vacant.len());
        if changed > 0 {
            if changed * 8 > all {
                self.pair_all()
            } else {
                self.pair_changed()
            }
            self.sort_touches();
            self.unpaired.clear(self.clock);
        }
        &self.touches
    }

    /// Sorts roughly, by as much of the first side's order as fits a key, and then each tie in full.
    fn sort_touches(&mut self) {
        let Self { touches, spare_touches: sorted, ranking, .. } = self;
        let orders = touches.iter().map(|touch| touch.sides[0].order);
        let (least, most) = orders
            .clone()
            .fold((u64::MAX, 0), |(least, most), order| (order.min(least), order.max(most)));
        let shift = u32::BITS.saturating_sub(most.saturating_sub(least).leading_zeros());
        let ranks = ranking.sort(orders.map(|order| ((order - least) >> shift) as u32));
        for tie in ranks.chunk_by_mut(|a, b| a.key == b.key) {
            tie.sort_unstable_by_key(|rank| {
                touches[rank.index as usize].sides.map(|side| (side.order, side.id.part))
            });
        }
        sorted.clear();
        sorted.extend(ranks.iter().map(|rank| touches[rank.index as usize]));
        std::mem::swap(touches, sorted);
    }

    /// Leaves the tree as it is, for the next query to bring up to date.
    fn pair_all(&mut self) {
        let Self { proxies, strips, narrow, touches, clock, .. } = self;
        touches.clear();
        let boxes = (proxies.iter().zip(0..))
            .filter_map(|(proxy, index)| Some((proxy.body.as_ref()?.bounds, index)));
        strips.pairs(boxes, |pairs| {
            touches.extend(pairs.iter().filter_map(|&pair| measure(proxies, pair, narrow, *clock)))
        });
    }

    fn pair_changed(&mut self) {
        self.update_tree();
        let Self { proxies, unpaired, tree, narrow, touches, clock, .. } = self;
        let changed = |index: u32| unpaired.holds(&proxies[index as usize]);
        touches.retain(|touch| !touch.proxies.into_iter().any(changed));
        for &index in &unpaired.proxies {
            let Some(body) = &proxies[index as usize].body else { continue };
            tree.near(&body.bounds, |other| {
                // Two changed proxies find each other, and only one of them may count.
                if index < other || !changed(other) {
                    touches.extend(measure(proxies, [index, other], narrow, *clock));
                }
            });
        }
    }

    /// The pair as it stands now, which is measured again only if a side has changed.
    #[inline]
    pub fn confirm(&mut self, touch: &Touch) -> Option<Touch> {
        let same = |index: u32| self.proxies[index as usize].changed_at <= touch.measured_at;
        if self.clock == touch.measured_at || touch.proxies.into_iter().all(same) {
            return Some(*touch);
        }
        let pair = [self.find(touch.sides[0].id)?, self.find(touch.sides[1].id)?];
        measure(&self.proxies, pair, &mut self.narrow, self.clock)
    }

    /// Visits the colliders that intersect one of `actor`'s, where the pair is not ignored.
    pub fn touching(&mut self, actor: ActorId, mut visit: impl FnMut(Side)) {
        self.update_tree();
        for index in self.of(actor).collect::<Vec<_>>() {
            let Some(body) = &self.proxies[index as usize].body else { continue };
            self.tree.near(&body.bounds, |other| {
                if measure(&self.proxies, [index, other], &mut self.narrow, 0).is_some() {
                    visit(self.proxies[other as usize].side);
                }
            });
        }
    }

    /// Visits the colliders that `probe` intersects.
    pub fn intersecting(&mut self, probe: &Body, filter: &Filter<'_>, mut visit: impl FnMut(Side)) {
        self.update_tree();
        self.tree.near(&probe.bounds, |index| {
            let proxy = &self.proxies[index as usize];
            if proxy.seen_by(filter).and_then(|body| self.narrow.manifold(probe, body)).is_some() {
                visit(proxy.side);
            }
        });
    }

    /// Visits the colliders that `shape`, or with `None` a ray, meets along `sweep`. `visit`
    /// returns the distance beyond which it wants no more.
    pub fn cast(
        &mut self,
        shape: Option<&Body>,
        sweep: &Sweep,
        filter: &Filter<'_>,
        mut visit: impl FnMut(Side, Impact) -> f32,
    ) {
        self.update_tree();
        let area = shape.map_or(Rect::new(sweep.origin, sweep.origin), |body| body.bounds);
        let mut reach = sweep.length;
        self.tree.along(&area, sweep.direction(), reach, |index| {
            let proxy = &self.proxies[index as usize];
            let impact = proxy.seen_by(filter).and_then(|body| match shape {
                Some(shape) => self.narrow.shape_cast(shape, sweep, body),
                None => self.narrow.raycast(sweep, body),
            });
            if let Some(impact) = impact {
                reach = reach.min(visit(proxy.side, impact));
            }
            reach
        });
    }
}

impl Proxy {
    fn seen_by(&self, filter: &Filter<'_>) -> Option<&Body> {
        self.body.as_ref().filter(|_| filter.accepts(self.side.id.actor, self.channel))
    }
}

#[inline(always)]
fn measure(all: &[Proxy], [i, j]: [u32; 2], narrow: &mut Narrow, now: u64) -> Option<Touch> {
    let proxies =
        if all[i as usize].side.order < all[j as usize].side.order { [i, j] } else { [j, i] };
    let [a, b] = proxies.map(|index| &all[index as usize]);
    let response = a.answers.get(b.channel).max(b.answers.get(a.channel));
    if response == Response::Ignore || a.side.order == b.side.order {
        return None;
    }
    let manifold = narrow.manifold(a.body.as_ref()?, b.body.as_ref()?)?;
    Some(Touch { sides: [a.side, b.side], response, manifold, proxies, measured_at: now })
}
