//! The dependency graph of `tick_after` links. In each link, the *follower* ticks after the *leader*.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::RangeInclusive;

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId, Part, Target};
use crate::world::World;
use crate::world::storage::flags::RowFlags;

/// A directed acyclic graph over objects.
///
/// Each link is stored in both directions, in sorted sets of pairs. A range query then finds the links of one object,
/// or those of an actor and all its components.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prerequisites {
    /// Each link as `(follower, leader)`.
    leaders: BTreeSet<(Target, Target)>,
    /// Each link as `(leader, follower)`.
    followers: BTreeSet<(Target, Target)>,
}

/// The least and the greatest `Target`, as bounds for range queries.
pub(super) const FIRST: Target = Target { actor: ActorId { slot: 0, generation: 0 }, part: 0 };
const LAST: Target =
    Target { actor: ActorId { slot: u32::MAX, generation: u32::MAX }, part: Part::MAX };

/// The range of targets that covers an actor and all its components.
pub(crate) fn objects_of(actor: ActorId) -> RangeInclusive<Target> {
    Target { actor, part: ACTOR }..=Target { actor, part: Part::MAX }
}

/// The pairs of `set` whose first element is in `from`.
fn edges(
    set: &BTreeSet<(Target, Target)>,
    from: RangeInclusive<Target>,
) -> impl Iterator<Item = (Target, Target)> {
    set.range((*from.start(), FIRST)..=(*from.end(), LAST)).copied()
}

impl Prerequisites {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.leaders.is_empty()
    }

    pub fn leaders(&self, of: Target) -> impl Iterator<Item = Target> {
        edges(&self.leaders, of..=of).map(|(_, leader)| leader)
    }

    pub fn followers(&self, of: Target) -> impl Iterator<Item = Target> {
        edges(&self.followers, of..=of).map(|(_, follower)| follower)
    }

    /// Whether the actor or one of its components is on either end of a link.
    pub fn involves(&self, actor: ActorId) -> bool {
        let has_edge_in = |set| edges(set, objects_of(actor)).next().is_some();
        !self.is_empty() && (has_edge_in(&self.leaders) || has_edge_in(&self.followers))
    }

    /// The actors that are on either end of a link, each once.
    pub fn actors(&self) -> Vec<ActorId> {
        let mut actors = Vec::new();
        for (follower, leader) in &self.leaders {
            actors.extend([follower.actor, leader.actor]);
        }
        actors.sort_unstable();
        actors.dedup();
        actors
    }

    /// The leaders of an object, starting at `first` and wrapping around.
    pub fn leaders_from(&self, of: Target, first: Target) -> impl Iterator<Item = Target> {
        let later = self.leaders.range((of, first)..=(of, LAST));
        later.chain(self.leaders.range((of, FIRST)..(of, first))).map(|&(_, leader)| leader)
    }

    /// Adds a link. If that would close a cycle, it changes nothing and returns the cycle, from `follower` back to
    /// itself.
    pub fn add(&mut self, follower: Target, leader: Target) -> Result<(), Vec<Target>> {
        if let Some(mut cycle) = self.shortest_path(leader, follower, |_| false) {
            cycle.insert(0, follower);
            return Err(cycle);
        }
        self.leaders.insert((follower, leader));
        self.followers.insert((leader, follower));
        Ok(())
    }

    /// Returns whether there was such a link.
    pub fn remove(&mut self, follower: Target, leader: Target) -> bool {
        self.followers.remove(&(leader, follower));
        self.leaders.remove(&(follower, leader))
    }

    /// Every link to or from these objects, as `(follower, leader)`.
    pub fn links_of(&self, objects: RangeInclusive<Target>) -> Vec<(Target, Target)> {
        let as_follower = edges(&self.leaders, objects.clone());
        let as_leader =
            edges(&self.followers, objects).map(|(leader, follower)| (follower, leader));
        as_follower.chain(as_leader).collect()
    }

    /// Whether the component's actor waits for it, directly or through other objects.
    ///
    /// The search follows the links, and also the implicit wait of a component for its actor wherever
    /// `shares_actor_phase` holds.
    pub fn is_prerequisite_of_own_actor(
        &self,
        component: Target,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> bool {
        self.shortest_path(component.actor.into(), component, shares_actor_phase).is_some()
    }

    /// Finds by breadth-first search a shortest chain in which each object waits for the next. It starts with `from`
    /// and ends with `to`. An object for which `shares_actor_phase` holds also counts as waiting for its actor.
    fn shortest_path(
        &self,
        from: Target,
        to: Target,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> Option<Vec<Target>> {
        // In the common case nothing is linked to wait for `to`, and no search is needed.
        if from != to && self.followers(to).next().is_none() {
            return None;
        }
        let mut predecessors = HashMap::from([(from, None)]);
        let mut frontier = VecDeque::from([from]);
        while let Some(object) = frontier.pop_front() {
            if object == to {
                let mut path: Vec<_> =
                    std::iter::successors(Some(to), |step| predecessors[step]).collect();
                path.reverse();
                return Some(path);
            }
            let own_actor = shares_actor_phase(object).then(|| object.actor.into());
            for next in self.leaders(object).chain(own_actor) {
                if let Entry::Vacant(predecessor) = predecessors.entry(next) {
                    predecessor.insert(Some(object));
                    frontier.push_back(next);
                }
            }
        }
        None
    }
}

#[cfg(feature = "serde")]
impl Prerequisites {
    /// Every link, as `(follower, leader)`.
    pub fn links(&self) -> impl Iterator<Item = (Target, Target)> {
        self.leaders.iter().copied()
    }

    /// Builds the graph from `(follower, leader)` pairs, or returns `None` if they contain a cycle.
    ///
    /// Calling `add` for each link could take quadratic time, so this checks the whole graph once, with Kahn's
    /// algorithm: it keeps removing the links of leaders that wait for nothing, and only a cycle can leave any behind.
    pub fn from_links(links: BTreeSet<(Target, Target)>) -> Option<Self> {
        let followers = links.iter().map(|&(follower, leader)| (leader, follower)).collect();
        let graph = Self { leaders: links, followers };
        let mut remaining = graph.clone();
        let mut candidates: Vec<Target> = graph.links().map(|(_, leader)| leader).collect();
        while let Some(leader) = candidates.pop() {
            if remaining.leaders(leader).next().is_none() {
                let followers: Vec<Target> = remaining.followers(leader).collect();
                for follower in followers {
                    remaining.remove(follower, leader);
                    candidates.push(follower);
                }
            }
        }
        remaining.is_empty().then_some(graph)
    }
}

/// Tick prerequisites. A change made during a frame counts from the next.
impl World {
    /// Delays the ticks of `follower` until `leader` has ticked, into a later group if need be. On either end of the
    /// link, an actor includes the components that tick right after it.
    ///
    /// Nothing else moves. A leader that is destroyed, or does not tick in a frame, holds back
    /// nothing.
    ///
    /// # Errors
    /// If one of them is destroyed, or if the two would wait for each other by any route. Nothing
    /// changes then.
    pub fn tick_after(
        &mut self,
        follower: impl Into<Target>,
        leader: impl Into<Target>,
    ) -> Result<(), Error> {
        let (follower, leader) = (follower.into(), leader.into());
        let store = &self.store;
        let describe = |target| match store.place(target) {
            Some(place) => store.describe(place),
            None => format!("{target:?}"),
        };
        for target in [follower, leader] {
            let is_destroyed = store
                .place(target)
                .is_none_or(|place| store.flags(place.row).intersects(RowFlags::ENDING));
            if is_destroyed {
                let message =
                    format!("cannot order the ticks of {}, which is destroyed", describe(target));
                return Err(Error::new(ErrorKind::Stale, message).with_actor(target.actor));
            }
        }
        self.schedule.prerequisites.add(follower, leader).map_err(|cycle| {
            Error::cycle("ticks would wait in a cycle", " after ", &cycle, describe)
                .with_actor(follower.actor)
        })?;
        self.schedule.on_link_changed(follower, leader);
        Ok(())
    }

    /// Undoes [`tick_after`](Self::tick_after).
    pub fn clear_tick_after(&mut self, follower: impl Into<Target>, leader: impl Into<Target>) {
        self.schedule.remove_link(follower.into(), leader.into());
    }
}
