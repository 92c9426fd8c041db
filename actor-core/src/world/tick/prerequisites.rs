use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use crate::id::{ACTOR, ActorId, Part, Target};

/// Who ticks after whom: a graph without cycles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prerequisites {
    /// (follower, leader)
    leaders: BTreeSet<(Target, Target)>,
    /// (leader, follower)
    followers: BTreeSet<(Target, Target)>,
}

const FIRST: Target = Target { actor: ActorId { slot: 0, generation: 0 }, part: 0 };
const LAST: Target =
    Target { actor: ActorId { slot: u32::MAX, generation: u32::MAX }, part: Part::MAX };

/// An actor and all its components.
pub(crate) fn objects_of(actor: ActorId) -> RangeInclusive<Target> {
    Target { actor, part: ACTOR }..=Target { actor, part: Part::MAX }
}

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
        let touches = |set| edges(set, objects_of(actor)).next().is_some();
        touches(&self.leaders) || touches(&self.followers)
    }

    /// Adds a link, or returns the cycle that it would close, from `follower` back to itself.
    pub fn add(&mut self, follower: Target, leader: Target) -> Result<(), Vec<Target>> {
        if let Some(mut cycle) = self.shortest_path(leader, follower, |_| false) {
            cycle.insert(0, follower);
            return Err(cycle);
        }
        self.leaders.insert((follower, leader));
        self.followers.insert((leader, follower));
        Ok(())
    }

    pub fn remove(&mut self, follower: Target, leader: Target) {
        self.leaders.remove(&(follower, leader));
        self.followers.remove(&(leader, follower));
    }

    /// Removes every link to or from these objects.
    pub fn forget(&mut self, objects: RangeInclusive<Target>) {
        let led = edges(&self.followers, objects.clone()).map(|(leader, by)| (by, leader));
        let links: Vec<_> = edges(&self.leaders, objects).chain(led).collect();
        links.into_iter().for_each(|(follower, leader)| self.remove(follower, leader));
    }

    /// Whether the component's actor waits for it, by any route. If so, the component cannot also
    /// wait for its actor, as those for which `shares_actor_phase` holds otherwise do.
    pub fn is_prerequisite_of_own_actor(
        &self,
        component: Target,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> bool {
        self.shortest_path(component.actor.into(), component, shares_actor_phase).is_some()
    }

    /// A shortest chain of waiting that leads from `from` to `to`, with both ends.
    fn shortest_path(
        &self,
        from: Target,
        to: Target,
        shares_actor_phase: impl Fn(Target) -> bool,
    ) -> Option<Vec<Target>> {
        if from != to && self.followers(to).next().is_none() {
            return None;
        }
        let mut reached_from = BTreeMap::from([(from, None)]);
        let mut frontier = VecDeque::from([from]);
        while let Some(here) = frontier.pop_front() {
            if here == to {
                let back = std::iter::successors(Some(to), |step| reached_from[step]);
                return Some(back.collect::<Vec<_>>().into_iter().rev().collect());
            }
            for next in
                self.leaders(here).chain(shares_actor_phase(here).then(|| here.actor.into()))
            {
                reached_from.entry(next).or_insert_with(|| {
                    frontier.push_back(next);
                    Some(here)
                });
            }
        }
        None
    }
}

#[cfg(feature = "serde")]
impl Prerequisites {
    /// (follower, leader)
    pub fn links(&self) -> impl Iterator<Item = (Target, Target)> {
        self.leaders.iter().copied()
    }

    /// `None` if there is a cycle. Unlike `add` for each, it is quick in whatever order they come.
    pub fn from_links(links: BTreeSet<(Target, Target)>) -> Option<Self> {
        let followers = links.iter().map(|&(follower, leader)| (leader, follower)).collect();
        let whole = Self { leaders: links, followers };
        let mut rest = whole.clone();
        let mut candidates: Vec<Target> = whole.links().map(|(_, leader)| leader).collect();
        while let Some(leader) = candidates.pop() {
            if rest.leaders(leader).next().is_none() {
                let freed: Vec<Target> = rest.followers(leader).collect();
                freed.iter().for_each(|&follower| rest.remove(follower, leader));
                candidates.extend(freed);
            }
        }
        rest.is_empty().then_some(whole)
    }
}
