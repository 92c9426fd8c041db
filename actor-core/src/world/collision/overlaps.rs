use std::collections::BTreeMap;

use super::broad_phase::ColliderKey;
use crate::id::{ActorId, ComponentId};

/// The overlaps that have begun and not ended, each listed once from either side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overlaps {
    /// By (own side, other side).
    pub(super) halves: BTreeMap<[ColliderKey; 2], Half>,
    pub(super) pass: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Half {
    /// Whether the own side got `OverlapBegin`, and so is owed `OverlapEnd`.
    pub told: bool,
    /// The last pass that found the pair overlapping.
    pub seen: u64,
}

impl Overlaps {
    pub fn open_pass(&mut self) {
        self.pass += 1;
    }

    /// Notes that a pair overlaps in this pass, and returns which of its sides have been told.
    pub fn see(&mut self, [a, b]: [ColliderKey; 2]) -> [bool; 2] {
        [[a, b], [b, a]].map(|key| {
            let half = self.halves.entry(key).or_default();
            half.seen = self.pass;
            half.told
        })
    }

    pub fn contains(&self, half: [ColliderKey; 2]) -> bool {
        self.halves.contains_key(&half)
    }

    pub fn mark_told(&mut self, half: [ColliderKey; 2]) {
        self.halves.entry(half).or_default().told = true;
    }

    /// The halves that this pass has not seen, pair by pair, and the earlier side's first.
    pub fn unseen(&self, into: &mut Vec<[ColliderKey; 2]>) {
        into.clear();
        into.extend(self.halves.iter().filter(|(_, h)| h.seen != self.pass).map(|(key, _)| *key));
        into.sort_unstable_by_key(|&[own, other]| (own.min(other), own.max(other), own));
    }

    /// The first half that belongs to the actor with this spawn order.
    #[inline]
    pub fn first_of(&self, order: u64) -> Option<[ColliderKey; 2]> {
        let lowest = |order| ColliderKey {
            order,
            id: ComponentId { actor: ActorId::default(), part: 0, owner: 0 },
        };
        let (half, _) = self.halves.range([lowest(order), lowest(0)]..).next()?;
        (half[0].order == order).then_some(*half)
    }

    /// Removes a half, and tells whether its side is owed `OverlapEnd`.
    pub fn end(&mut self, half: [ColliderKey; 2]) -> bool {
        self.halves.remove(&half).is_some_and(|half| half.told)
    }
}
