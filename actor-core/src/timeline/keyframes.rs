//! The snapshots of a timeline, kept within a budget: first by spacing them out, and then by forgetting the oldest.

use std::collections::VecDeque;

use crate::game::Game;
use crate::snapshot::Snapshot;

/// The fewest and the most frames between two. The most is how many steps a seek may take.
const FIRST_SPACING: u64 = 30;
const WIDEST_SPACING: u64 = 240;

pub(super) struct Keyframes {
    /// In order of frame.
    list: VecDeque<Keyframe>,
    spacing: u64,
    budget: usize,
    size: usize,
    /// The estimate of one keyframe's size, and how many more it serves for.
    estimate: (usize, u32),
    /// Why the game could not be copied the last time, and at which frame.
    snapshot_error: Option<(String, u64)>,
}

struct Keyframe {
    frame: u64,
    snapshot: Snapshot,
    /// Whether stepping from the one before would not lead here.
    has_outside_change: bool,
    size: usize,
}

impl Keyframes {
    pub fn new(budget: usize) -> Self {
        Self {
            list: VecDeque::new(),
            spacing: FIRST_SPACING,
            budget,
            size: 0,
            estimate: (0, 0),
            snapshot_error: None,
        }
    }

    pub fn earliest(&self) -> Option<u64> {
        self.list.front().map(|it| it.frame)
    }

    /// How many are at or before a frame.
    fn count_to(&self, frame: u64) -> usize {
        self.list.partition_point(|it| it.frame <= frame)
    }

    /// `frame` must not be before the earliest.
    pub fn at_or_before(&self, frame: u64) -> (u64, &Snapshot) {
        let keyframe = &self.list[self.count_to(frame) - 1];
        (keyframe.frame, &keyframe.snapshot)
    }

    pub fn is_due(&self, frame: u64) -> bool {
        let last = self.count_to(frame).checked_sub(1).map(|at| self.list[at].frame);
        last.max(self.snapshot_error.as_ref().map(|it| it.1))
            .is_none_or(|last| frame.abs_diff(last) >= self.spacing)
    }

    pub fn take(&mut self, game: &Game, frame: u64, mut has_outside_change: bool) {
        let snapshot = match game.snapshot() {
            Ok(snapshot) => snapshot,
            // Going back would lose the present, which cannot be copied. So the older keyframes are dropped too.
            Err(error) => {
                self.snapshot_error = Some((error.to_string(), frame));
                return self.retain(|_| false);
            }
        };
        self.snapshot_error = None;
        if has_outside_change || self.estimate.1 == 0 {
            self.estimate = (game.world().estimated_size(), 8);
        }
        self.estimate.1 -= 1;
        if let Some(old) = self
            .count_to(frame)
            .checked_sub(1)
            .filter(|&at| self.list[at].frame == frame)
            .and_then(|at| self.list.remove(at))
        {
            has_outside_change |= old.has_outside_change;
            self.size -= old.size;
        }
        let size = self.estimate.0;
        self.size += size;
        self.list
            .insert(self.count_to(frame), Keyframe { frame, snapshot, has_outside_change, size });

        while self.size > self.budget && self.spacing < WIDEST_SPACING {
            self.spacing *= 2;
            let (spacing, mut kept) = (self.spacing, None);
            self.retain(|it| {
                let stays = it.has_outside_change
                    || it.frame == frame
                    || kept.is_none_or(|kept| it.frame >= kept + spacing);
                kept = if stays { Some(it.frame) } else { kept };
                stays
            });
        }
        // Two are kept even over the budget, so that stepping back works.
        while self.size > self.budget
            && self.count_to(frame) > 2
            && let Some(oldest) = self.list.pop_front()
        {
            self.size -= oldest.size;
        }
    }

    pub fn forget_after(&mut self, frame: u64) {
        self.retain(|it| it.frame <= frame);
    }

    pub fn forget_before(&mut self, frame: u64) {
        if self.earliest().is_some_and(|earliest| earliest < frame) {
            self.retain(|it| it.frame >= frame);
        }
    }

    fn retain(&mut self, stays: impl FnMut(&Keyframe) -> bool) {
        self.list.retain(stays);
        self.size = self.list.iter().map(|it| it.size).sum();
    }

    /// The keyframe at a frame, if it holds a change from outside that replaying the input cannot reproduce.
    pub fn outside_change_at(&self, frame: u64) -> Option<&Snapshot> {
        let keyframe = &self.list[self.count_to(frame).checked_sub(1)?];
        (keyframe.frame == frame && keyframe.has_outside_change).then_some(&keyframe.snapshot)
    }

    pub fn snapshot_error(&self) -> Option<&str> {
        self.snapshot_error.as_ref().map(|it| &*it.0)
    }

    pub fn size(&self) -> usize {
        self.size
    }
}
