use std::collections::BTreeMap;

use super::broad_phase::ColliderKey;
use crate::id::{ActorId, ComponentId};

/// The overlaps that have begun and not ended, each listed once from either side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    /// By (own side, other side).
    pub(super) directed: BTreeMap<[ColliderKey; 2], DirectedOverlap>,
    pub(super) pass: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DirectedOverlap {
    /// Whether the own side got `OverlapBegin`, and so is owed `OverlapEnd`.
    pub is_notified: bool,
    /// The last pass that found the pair overlapping.
    pub last_pass: u64,
}

impl Overlaps {
    pub fn begin_pass(&mut self) {
        self.pass += 1;
    }

    /// Notes that a pair overlaps in this pass, and returns which of its sides have been told.
    pub fn record(&mut self, [a, b]: [ColliderKey; 2]) -> [bool; 2] {
        [[a, b], [b, a]].map(|key| {
            let pair = self.directed.entry(key).or_default();
            pair.last_pass = self.pass;
            pair.is_notified
        })
    }

    pub fn contains(&self, pair: [ColliderKey; 2]) -> bool {
        self.directed.contains_key(&pair)
    }

    pub fn mark_notified(&mut self, pair: [ColliderKey; 2]) {
        self.directed.entry(pair).or_default().is_notified = true;
    }

    /// The halves that this pass has not seen, pair by pair, and the earlier side's first.
    pub fn collect_ended(&self, into: &mut Vec<[ColliderKey; 2]>) {
        into.clear();
        into.extend(
            self.directed.iter().filter(|(_, h)| h.last_pass != self.pass).map(|(key, _)| *key),
        );
        into.sort_unstable_by_key(|&[own, other]| (own.min(other), own.max(other), own));
    }

    /// The first half that belongs to the actor with this spawn order.
    #[inline]
    pub fn first_of(&self, order: u64) -> Option<[ColliderKey; 2]> {
        let lowest = |order| ColliderKey {
            order,
            id: ComponentId { actor: ActorId::default(), part: 0, owner: 0 },
        };
        let (pair, _) = self.directed.range([lowest(order), lowest(0)]..).next()?;
        (pair[0].order == order).then_some(*pair)
    }

    /// Removes a half, and tells whether its side is owed `OverlapEnd`.
    pub fn end(&mut self, pair: [ColliderKey; 2]) -> bool {
        self.directed.remove(&pair).is_some_and(|pair| pair.is_notified)
    }
}
