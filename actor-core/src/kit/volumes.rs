//! `Volumes`: how loud each bus is.

use crate::Resource;

/// The volume of each bus, from 0 to 1, which applies at once to every [`Cue`](crate::Cue) on it. A bus is any name, and is
/// at 1 until it is set. The bus `master` applies to all. Give it to `GameBuilder::setting` to have it stored.
///
/// ```
/// # use actor_core::Volumes;
/// let mut volumes = Volumes::default();
/// volumes.set("music", 0.5);
/// assert_eq!([volumes.get("music"), volumes.get("effects")], [0.5, 1.0]);
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Volumes {
    buses: Vec<(String, f32)>,
}

impl Volumes {
    /// A bus's own factor on the amplitude.
    pub fn get(&self, bus: &str) -> f32 {
        match self.buses.iter().find(|it| it.0 == bus) {
            Some(&(_, volume)) if volume > 0.0 => volume.min(1.0),
            Some(_) => 0.0,
            None => 1.0,
        }
    }

    /// Sets a bus's factor on the amplitude.
    pub fn set(&mut self, bus: &str, volume: f32) {
        match self.buses.iter_mut().find(|it| it.0 == bus) {
            Some(entry) => entry.1 = volume,
            None => self.buses.push((bus.to_owned(), volume)),
        }
    }
}
