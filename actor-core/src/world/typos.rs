//! Warnings about names that are only strings, so that the compiler cannot check them.

use crate::suggest::nearest;
use crate::world::World;

/// In seconds. A channel that resembles no other may just belong to something not spawned yet.
const PATIENCE: f64 = 60.0;

impl World {
    pub(crate) fn warn_of_typos(&mut self) {
        self.input.report_unknown_names(|name| {
            let nearest = nearest(name, self.input.names()).unwrap_or_default().0;
            log::warn!("the action {name:?} is read but bound nowhere; the nearest is {nearest:?}");
        });

        let has_waited = self.clock.now().seconds() >= PATIENCE;
        let channel_usage = &mut self.spatial_parts().0.index.channel_usage;
        if !(std::mem::take(&mut channel_usage.has_news) || has_waited) {
            return;
        }
        channel_usage.doubtful.retain(|channel| {
            let carried = channel_usage.carried.iter().map(|carried| carried.name());
            let (nearest, is_near) = nearest(channel.name(), carried).unwrap_or_default();
            if is_near || has_waited {
                log::warn!("the channel {channel:?} is answered but no collider is on it; the nearest is {nearest:?}");
            }
            !(is_near || has_waited)
        });
    }
}
