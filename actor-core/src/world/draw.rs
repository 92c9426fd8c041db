//! Running the `draw` hooks, either to fill a draw list or to measure the bounds of what an object draws.

use crate::draw::canvas::Canvas;
use crate::draw::draw_list::{DrawCommand, DrawList};
use crate::draw::tracking::{DrawnObject, Jumps};
use crate::error::Error;
use crate::id::{ACTOR, Target};
use crate::math::rect::Rect;
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Place;

/// Drawing. It reads the world and cannot change it, so a game plays the same whether or not anyone
/// looks.
impl World {
    /// Runs the `draw` hooks, and replaces what `list` holds with their picture.
    ///
    /// # Errors
    /// If hooks returned errors. The list has all that was drawn even so.
    pub fn draw(&self, list: &mut DrawList) -> Result<(), Error> {
        list.commands.clear();
        list.objects.clear();
        let mut drawn = std::mem::take(&mut list.objects);
        let mut canvas = Canvas::new(std::mem::take(&mut list.commands));
        let rows = self.store.rows_or_attached_unless(RowFlags::DORMANT, |layout| layout.draws);
        let objects = rows.into_iter().flat_map(|row| self.store.objects(row));
        let mut errors = Vec::new();
        for place in objects {
            drawn.extend(self.draw_object(place, &mut canvas, &mut errors));
        }
        *list = DrawList {
            camera: self.camera,
            commands: canvas.commands,
            objects: drawn,
            cuts: self.discontinuities.cuts,
        };
        // The sort is stable, so the commands of one layer stay in spawn order.
        list.commands.sort_by_key(|command| command.layer);
        Error::combine(&mut errors)
    }

    /// The rectangle around what a component draws, or around what an actor and its components
    /// draw. `None` if that is nothing.
    ///
    /// It is in world units, or in those of the screen for what is drawn there. It runs the `draw`
    /// hooks; where one of those asks for the same bounds again, it gets `None`.
    pub fn bounds(&self, target: impl Into<Target>) -> Option<Rect> {
        let place = self.store.place(target.into())?;
        let _guard = BoundsGuard::start(self.store.target(place))?;
        let mut canvas = Canvas::new(Vec::new());
        for object in self.store.objects(place.row) {
            if place.part == ACTOR || object == place {
                // An error is ignored here, since `draw` reports the same one.
                self.draw_object(object, &mut canvas, &mut Vec::new());
            }
        }
        canvas.commands.iter().filter_map(DrawCommand::bounds).reduce(|a, b| a.union(&b))
    }

    /// Runs an object's `draw` hook, if it has one and is not hidden.
    fn draw_object(
        &self,
        place: Place,
        canvas: &mut Canvas,
        errors: &mut Vec<Error>,
    ) -> Option<DrawnObject> {
        let store = &self.store;
        let hook = store.info(place).object.hooks.draw?;
        let is_hidden = store.flags(place.row).intersects(RowFlags::DORMANT)
            || store.state(place).intersects(ObjectFlags::DISABLED_OR_DETACHED);
        if is_hidden {
            return None;
        }
        let (object, source) = (store.any_object(place)?, store.target(place));
        let drawn = canvas.record_object(source, self.world_transform_at(place), |canvas| {
            if let Err(cause) = hook(object, canvas, self) {
                errors.push(self.hook_error(place, "draw", cause));
            }
        });
        let is_mirrored = |transform: Transform| transform.scale.element_product() < 0.0;
        let is_in_mirror = is_mirrored(drawn.origin)
            && (drawn.origin != self.world_transform_at(place.row.part(ACTOR))
                || self
                    .parent(source.actor)
                    .and_then(|parent| self.world_transform(parent))
                    .is_some_and(is_mirrored));
        let jumps =
            Jumps { teleports: self.discontinuities.teleports_of(source.actor), is_in_mirror };
        Some(DrawnObject { jumps, ..drawn })
    }
}

thread_local! {
    /// The objects whose bounds are being measured on this thread, outermost first.
    static MEASURING: std::cell::RefCell<Vec<Target>> = const { std::cell::RefCell::new(Vec::new()) };
}

/// A re-entrancy guard for `bounds`, so that a `draw` hook which outlines its own actor does not recurse without end.
///
/// `bounds` has only `&World`, and may run on several threads at once, so the guard's state is thread-local.
struct BoundsGuard;

impl BoundsGuard {
    /// Returns `None` if the object is being measured already.
    fn start(object: Target) -> Option<Self> {
        MEASURING.with_borrow_mut(|objects| {
            if objects.contains(&object) {
                return None;
            }
            objects.push(object);
            Some(Self)
        })
    }
}

impl Drop for BoundsGuard {
    fn drop(&mut self) {
        MEASURING.with_borrow_mut(Vec::pop);
    }
}
