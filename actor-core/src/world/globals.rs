use std::any::type_name;
use std::ops::Range;

use crate::draw::camera::Camera;
use crate::error::short_name;
use crate::input::Input;
use crate::math::rng::{Rng, Uniform};
use crate::object::traits::Resource;
use crate::time::Time;
use crate::world::World;

/// What belongs to no actor.
impl World {
    /// The input as it stands. It is a cheap copy, so holding it does not borrow the world.
    pub fn input(&self) -> Input {
        self.input.clone()
    }

    pub(crate) fn input_mut(&mut self) -> &mut Input {
        &mut self.input
    }

    /// The clock.
    pub fn time(&self) -> Time {
        self.clock.read()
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

    /// The resource of type `R`.
    ///
    /// # Panics
    /// If there is none. [`try_resource`](Self::try_resource) gives `None` instead.
    #[track_caller]
    pub fn resource<R: Resource>(&self) -> &R {
        let Some(resource) = self.try_resource() else { missing(type_name::<R>()) };
        resource
    }

    /// The resource of type `R`, to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn resource_mut<R: Resource>(&mut self) -> &mut R {
        let Some(resource) = self.try_resource_mut() else { missing(type_name::<R>()) };
        resource
    }

    /// The resource of type `R`, if there is one.
    pub fn try_resource<R: Resource>(&self) -> Option<&R> {
        self.resources.get()
    }

    /// The resource of type `R`, to change, if there is one.
    pub fn try_resource_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.resources.get_mut()
    }

    /// Adds a resource, in place of any other of its type.
    pub fn insert_resource<R: Resource>(&mut self, resource: R) {
        self.resources.insert(resource);
    }

    /// Queues an event, of any type, for whoever presents the game: a sound to play, a screen to
    /// shake. [`Game::events`](crate::Game::events) shows it after the step, and no hook can.
    pub fn emit<E: Send + Sync + 'static>(&mut self, event: E) {
        self.events.push(event);
    }

    #[cfg(feature = "rollback")]
    pub(crate) fn hide_events(&mut self) {
        self.events.hide();
    }

    pub(crate) fn shown_events<E: 'static>(&self) -> &[E] {
        self.events.shown()
    }
}

#[cold]
#[track_caller]
fn missing(resource: &str) -> ! {
    let name = short_name(resource);
    panic!("there is no `{name}` resource; add one with `Game::builder().resource(..)`")
}
