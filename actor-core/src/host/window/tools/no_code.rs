//! Stands in for `code` in a build without the feature `reload`.

use super::Tools;
use crate::Game;
use crate::host::window::banner::Banner;

impl Tools {
    pub fn take_over(&mut self, _: &mut Game) {}

    pub fn banner(&self) -> Option<Banner> {
        None
    }

    pub fn poll_code(&mut self, _: &Game, _: f64) {}
}
