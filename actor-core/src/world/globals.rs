//! The values that belong to no actor: input, time, random numbers and the camera.

use std::ops::Range;

use crate::draw::camera::Camera;
use crate::input::Input;
use crate::input::bindings::Bindings;
use crate::math::rng::{Rng, Uniform};
use crate::time::Time;
use crate::world::World;

/// Input, time, random numbers and the camera.
impl World {
    /// The input as it stands. It is a cheap copy, so holding it does not borrow the world.
    pub fn input(&self) -> Input {
        self.input.clone()
    }

    pub(crate) fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The input, with the bindings that a resource holds.
    pub(crate) fn input_and_bindings(&mut self) -> (&mut Input, Option<&Bindings>) {
        (&mut self.input, self.resources.get())
    }

    /// The clock.
    #[inline]
    pub fn time(&self) -> Time {
        *self.clock.time()
    }

    /// A number from the world's seeded sequence. See [`Rng::range`].
    pub fn random<T: Uniform>(&mut self, range: Range<T>) -> T {
        self.rng.range(range)
    }

    /// The world's seeded generator.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The camera, to change.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }
}
