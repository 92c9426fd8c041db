use crate::draw::canvas::Canvas;
use crate::draw::draw_list::{DrawCommand, DrawList};
use crate::error::Error;
use crate::id::{ACTOR, Target};
use crate::math::rect::Rect;
use crate::world::World;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::store::Place;

/// Drawing. It reads the world and cannot change it, so a game plays the same whether or not anyone
/// looks.
impl World {
    /// Runs the `draw` hooks, and replaces what `list` holds with their picture.
    ///
    /// # Errors
    /// If hooks returned errors. The list has all that was drawn even so.
    pub fn draw(&self, list: &mut DrawList) -> Result<(), Error> {
        list.commands.clear();
        let mut canvas = Canvas::new(std::mem::take(&mut list.commands));
        let rows = self.store.rows_or_attached(RowFlags::DORMANT, |layout| layout.draws);
        let objects = rows.into_iter().flat_map(|row| self.store.objects(row));
        let mut errors = objects.filter_map(|at| self.draw_object(at, &mut canvas).err()).collect();
        *list = DrawList { camera: self.camera, commands: canvas.commands };
        list.commands.sort_by_key(|command| command.layer);
        Error::gather(&mut errors)
    }

    /// The rectangle around what a component draws, or around what an actor and its components
    /// draw. `None` if that is nothing.
    ///
    /// It is in world units, or in those of the screen for what is drawn there. It runs the `draw`
    /// hooks; where one of those asks for the same bounds again, it gets `None`.
    pub fn bounds(&self, target: impl Into<Target>) -> Option<Rect> {
        let place = self.store.place(target.into())?;
        let _measuring = BoundsGuard::start(self.store.target(place))?;
        let mut canvas = Canvas::new(Vec::new());
        for object in self.store.objects(place.row).filter(|&at| place.part == ACTOR || at == place)
        {
            // `draw` reports the same error.
            _ = self.draw_object(object, &mut canvas);
        }
        canvas.commands.iter().filter_map(DrawCommand::bounds).reduce(|a, b| a.union(&b))
    }

    fn draw_object(&self, place: Place, canvas: &mut Canvas) -> Result<(), Error> {
        let store = &self.store;
        let Some(hook) = store.info(place).object.hooks.draw else { return Ok(()) };
        let is_hidden = store.flags(place.row).intersects(RowFlags::DORMANT)
            || store.state(place).intersects(ObjectState::SWITCHED_OUT);
        let Some(object) = store.any_object(place).filter(|_| !is_hidden) else { return Ok(()) };
        canvas.reset(store.target(place), self.world_transform_at(place));
        hook(object, canvas, self).map_err(|cause| self.hook_error(place, "draw", cause))
    }
}

thread_local! {
    static MEASURING: std::cell::RefCell<Vec<Target>> = const { std::cell::RefCell::new(Vec::new()) };
}

/// Marks an object while its bounds are taken, so that a `draw` hook that outlines its own actor
/// does not recurse without end. `bounds` has only `&World`, so the marks are the thread's.
struct BoundsGuard;

impl BoundsGuard {
    fn start(object: Target) -> Option<Self> {
        MEASURING.with_borrow_mut(|objects| {
            (!objects.contains(&object)).then(|| {
                objects.push(object);
                Self
            })
        })
    }
}

impl Drop for BoundsGuard {
    fn drop(&mut self) {
        MEASURING.with_borrow_mut(Vec::pop);
    }
}
