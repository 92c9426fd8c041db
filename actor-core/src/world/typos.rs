//! Warnings about names that are only strings, and so cannot be checked by the compiler: actions and channels.

use crate::suggest::nearest;
use crate::world::World;

impl World {
    pub(super) fn warn_of_typos(&mut self) {
        self.input.report_unknown_names(|name| {
            let nearest = nearest(name, self.input.names()).unwrap_or_default().0;
            log::warn!("the action {name:?} is read but bound nowhere; the nearest is {nearest:?}");
        });
        self.spatial.channel_usage().warn_of_typos(self.clock.now().seconds());
    }
}
