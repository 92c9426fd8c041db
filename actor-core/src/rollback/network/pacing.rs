//! Slowing down for a peer that is behind, so that both sides guess about as much.

use super::link::Link;

/// A game that is this many frames ahead of a peer waits for as many calls, at most once in `INTERVAL` frames.
const NOTICEABLE_SKEW: f32 = 2.5;
const INTERVAL: u64 = 60;

#[derive(Default)]
pub(super) struct Pacing {
    calls_to_skip: u32,
    /// The frame of the last such wait.
    last_wait: u64,
}

impl Pacing {
    /// Each side knows how far ahead of the other it seems to be. The delay on the way is in both figures, so half their
    /// difference is the true skew.
    pub fn should_skip(&mut self, links: &mut [Link], frame: u64) -> bool {
        if self.calls_to_skip > 0 {
            self.calls_to_skip -= 1;
            return true;
        }
        let mut most: f32 = 0.0;
        for link in links.iter_mut().filter(|it| it.is_present_player()) {
            let skew = link.lead(frame).wrapping_sub(link.progress.lead) as f32 / 2.0;
            link.skew += (skew - link.skew) / 16.0;
            most = most.max(link.skew);
        }
        if frame >= self.last_wait + INTERVAL && most >= NOTICEABLE_SKEW {
            (self.calls_to_skip, self.last_wait) = (most as u32, frame);
        }
        false
    }
}
