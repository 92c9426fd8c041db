//! The record of current overlaps, from which the pass knows when one begins and ends.

use std::collections::BTreeMap;

use super::broad_phase::ColliderKey;
use crate::id::{ActorId, ComponentId};

/// The overlaps that have begun and not ended. Each is stored twice, once in each direction, because the two actors get
/// their messages separately and one may be unable to receive them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    /// The entries, keyed by `[own, other]`, where `own` is the collider whose actor gets the messages.
    pub(super) directed: BTreeMap<[ColliderKey; 2], DirectedOverlap>,
    /// The number of the current collision pass.
    pub(super) pass: u64,
}

/// One direction of an overlap.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DirectedOverlap {
    /// Whether the actor got `OverlapBegin`, and so must get `OverlapEnd`. A save calls this field `told`.
    pub is_notified: bool,
    /// The last pass that found the pair overlapping.
    pub last_pass: u64,
}

impl Overlaps {
    pub fn begin_pass(&mut self) {
        self.pass += 1;
    }

    /// Records that a pair overlaps in this pass. Returns, for each of the two, whether it has had `OverlapBegin`.
    pub fn record(&mut self, [a, b]: [ColliderKey; 2]) -> [bool; 2] {
        [[a, b], [b, a]].map(|pair| {
            let overlap = self.directed.entry(pair).or_default();
            overlap.last_pass = self.pass;
            overlap.is_notified
        })
    }

    pub fn contains(&self, pair: [ColliderKey; 2]) -> bool {
        self.directed.contains_key(&pair)
    }

    pub fn mark_notified(&mut self, pair: [ColliderKey; 2]) {
        self.directed.entry(pair).or_default().is_notified = true;
    }

    /// Fills `into` with the entries that this pass has not recorded. The two directions of an overlap are adjacent,
    /// and that of the earlier collider is first.
    pub fn collect_ended(&self, into: &mut Vec<[ColliderKey; 2]>) {
        into.clear();
        for (&pair, overlap) in &self.directed {
            if overlap.last_pass != self.pass {
                into.push(pair);
            }
        }
        into.sort_unstable_by_key(|&[own, other]| (own.min(other), own.max(other), own));
    }

    /// Returns the first entry whose own collider belongs to the actor with this spawn order.
    #[inline]
    pub fn first_of(&self, order: u64) -> Option<[ColliderKey; 2]> {
        let lowest = |order| ColliderKey {
            order,
            id: ComponentId { actor: ActorId::default(), part: 0, owner: 0 },
        };
        let (pair, _) = self.directed.range([lowest(order), lowest(0)]..).next()?;
        (pair[0].order == order).then_some(*pair)
    }

    /// Removes one direction of an overlap, and returns whether its actor must get `OverlapEnd`.
    pub fn end(&mut self, pair: [ColliderKey; 2]) -> bool {
        self.directed.remove(&pair).is_some_and(|overlap| overlap.is_notified)
    }
}
