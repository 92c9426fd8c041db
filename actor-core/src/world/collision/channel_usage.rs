use super::channel::{Answers, Channel};

/// Past this many, names are being generated, and comparing each with all the others would take long.
const MAX_CHANNELS: usize = 256;

/// The channels that active colliders have been on, and those that they have answered.
#[derive(Debug, Default)]
pub(crate) struct ChannelUsage {
    pub carried: Vec<Channel>,
    /// Those that were not carried when they were first answered, and have not been looked into.
    pub doubtful: Vec<Channel>,
    /// Whether either list has grown since this was last cleared.
    pub has_news: bool,
    answered: Vec<Channel>,
}

impl ChannelUsage {
    pub fn note(&mut self, channel: Channel, answers: Answers) {
        if self.carried.len() + self.answered.len() > MAX_CHANNELS {
            return self.doubtful.clear();
        }
        if !self.carried.contains(&channel) {
            self.carried.push(channel);
            self.doubtful.retain(|&doubtful| doubtful != channel);
            self.has_news = true;
        }
        for (answered, _) in answers.iter() {
            if !self.answered.contains(&answered) && !self.carried.contains(&answered) {
                self.answered.push(answered);
                self.doubtful.push(answered);
                self.has_news = true;
            }
        }
    }
}
