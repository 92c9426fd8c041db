//! [`IdList`]: a set of actors with lazy deletion.

use super::sort::sort_by_key;
use crate::id::ActorId;

/// A list that may hold ids twice, and ids that no longer belong. It is tidied each time that it doubles, so its length
/// stays in proportion and a push takes amortised logarithmic time.
#[derive(Clone, Default)]
pub(crate) struct IdList {
    pub ids: Vec<ActorId>,
    tidied_len: usize,
}

impl IdList {
    pub fn push(&mut self, id: ActorId, belongs: &dyn Fn(ActorId) -> bool) {
        if self.ids.len() > self.tidied_len * 2 + 4 {
            self.tidy(belongs);
        }
        self.ids.push(id);
    }

    pub fn tidy(&mut self, belongs: &dyn Fn(ActorId) -> bool) {
        self.ids.retain(|&id| belongs(id));
        sort_by_key(&mut self.ids, |id| id.sort_key());
        self.ids.dedup();
        self.tidied_len = self.ids.len();
    }
}
