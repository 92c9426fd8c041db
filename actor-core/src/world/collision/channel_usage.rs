//! Warns of misspelt channels. A channel's name is only a string, so the compiler cannot check it.

use super::channel::{Answers, Channel};
use crate::suggest::nearest;

/// Past this many channels, names are being generated, and comparing each with all the others would take too long.
const MAX_CHANNELS: usize = 256;

/// The channels that active colliders have been on, and those that they have answered.
#[derive(Debug, Default)]
pub(crate) struct ChannelUsage {
    /// The channels that some collider has been on.
    used: Vec<Channel>,
    /// The channels that were answered while no collider had been on them. This keeps each to one warning.
    answered: Vec<Channel>,
    /// Those of `answered` that are still unused, and have had no warning.
    unmatched: Vec<Channel>,
    /// The channels that queries have asked for, in a debug build, each with whether it has had a warning.
    queried: Vec<(Channel, bool)>,
    /// Whether a channel has been added since the last check.
    has_changed: bool,
}

impl ChannelUsage {
    pub fn record(&mut self, channel: Channel, answers: Answers) {
        if self.used.len() + self.answered.len() > MAX_CHANNELS {
            self.unmatched.clear();
            return;
        }
        if !self.used.contains(&channel) {
            self.used.push(channel);
            self.unmatched.retain(|&unmatched| unmatched != channel);
            self.has_changed = true;
        }
        for (answered, _) in answers.iter() {
            if !self.answered.contains(&answered) && !self.used.contains(&answered) {
                self.answered.push(answered);
                self.unmatched.push(answered);
                self.has_changed = true;
            }
        }
    }

    pub fn record_query(&mut self, channel: Channel) {
        if self.queried.len() < MAX_CHANNELS && self.queried.iter().all(|it| it.0 != channel) {
            self.queried.push((channel, false));
            self.has_changed = true;
        }
    }

    /// Logs each channel that is answered but unused, if its name is close to a used one. One that resembles no other
    /// may belong to an actor that has not spawned yet, so it is logged only after a minute of play.
    pub fn warn_of_typos(&mut self, seconds_played: f64) {
        let has_waited = seconds_played >= 60.0;
        if self.has_changed {
            self.warn_of_queries();
        }
        if !(std::mem::take(&mut self.has_changed) || has_waited) {
            return;
        }
        self.unmatched.retain(|channel| {
            let used = self.used.iter().map(|used| used.name());
            let (nearest, is_near) = nearest(channel.name(), used).unwrap_or_default();
            let warns = is_near || has_waited;
            if warns {
                log::warn!("the channel {channel:?} is answered but no collider is on it; the nearest is {nearest:?}");
            }
            !warns
        });
    }

    /// Logs each channel that a query has asked for and that is unused, if its name is close to a used one.
    fn warn_of_queries(&mut self) {
        for (channel, has_warned) in &mut self.queried {
            if !*has_warned
                && !self.used.contains(channel)
                && let Some((nearest, true)) =
                    nearest(channel.name(), self.used.iter().map(|used| used.name()))
            {
                *has_warned = true;
                log::warn!(
                    "a query asks for the channel {channel:?} but no collider is on it; the nearest is {nearest:?}"
                );
            }
        }
    }
}
