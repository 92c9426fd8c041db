use super::channel::{Answers, Channel};

/// The channels that active colliders have been on, and those that they have answered.
#[derive(Debug, Default)]
pub(crate) struct Census {
    pub carried: Vec<Channel>,
    /// Those that were not carried when they were first answered, and have not been looked into.
    pub doubtful: Vec<Channel>,
    /// Whether either list has grown since this was last cleared.
    pub has_news: bool,
    answered: Vec<Channel>,
}

impl Census {
    pub fn note(&mut self, channel: Channel, answers: Answers) {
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
