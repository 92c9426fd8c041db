//! Running the `draw` hooks, either to fill a draw list or to measure the bounds of what an object draws.

use crate::draw::canvas::Canvas;
use crate::draw::draw_list::{DrawCommand, DrawList};
use crate::draw::tracking::Jumps;
use crate::error::Error;
use crate::id::{ACTOR, Part, Target};
use crate::math::rect::Rect;
use crate::math::transform::Transform;
use crate::object::type_info::{ComponentInfo, ObjectInfo};
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Row;

/// Drawing. It reads the world and cannot change it, so a game plays the same whether or not anyone
/// looks.
impl World {
    /// Runs the `draw` hooks, and replaces what `list` holds with their picture.
    ///
    /// # Errors
    /// If hooks returned errors. The list has all that was drawn even so.
    pub fn draw(&self, list: &mut DrawList) -> Result<(), Error> {
        let mut canvas = list.begin(self.camera, self.discontinuities.cuts);
        let mut errors = Vec::new();
        for row in self.drawing_rows() {
            self.draw_actor(row, &mut canvas, &mut errors);
        }
        list.finish(canvas);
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
        let mut canvas = Canvas::new();
        // An error is ignored here, since `draw` reports the same one.
        let is_measured = |part| place.part == ACTOR || part == place.part;
        self.draw_objects(place.row, is_measured, &mut canvas, &mut Vec::new());
        canvas.commands.iter().filter_map(DrawCommand::bounds).reduce(|a, b| a.union(&b))
    }

    /// The active actors that may have a `draw` hook, in spawn order.
    pub(super) fn drawing_rows(&self) -> impl Iterator<Item = Row> {
        self.store
            .select(|layout| layout.draws, |object| object.hooks.draw.is_some())
            .rows_unless(RowFlags::DORMANT)
    }

    /// Runs an actor's `draw` hooks. Returns whether they will draw the same for as long as the actor stays as it is,
    /// which is so unless one reads the world or has an error to report.
    pub(super) fn draw_actor(
        &self,
        row: Row,
        canvas: &mut Canvas,
        errors: &mut Vec<Error>,
    ) -> bool {
        self.draw_objects(row, |_| true, canvas, errors)
    }

    /// As `draw_actor`, for the chosen objects. Those that are hidden draw nothing.
    #[inline]
    fn draw_objects(
        &self,
        row: Row,
        is_chosen: impl Fn(Part) -> bool,
        canvas: &mut Canvas,
        errors: &mut Vec<Error>,
    ) -> bool {
        let (store, pool) = (&self.store, self.store.pool(row));
        let flags = pool.flags[row.index as usize];
        if flags.intersects(RowFlags::DORMANT) {
            return true;
        }
        let actor = pool.ids[row.index as usize];
        let transform = self.actor_world_transform(row);
        let teleports = self.discontinuities.teleports_of(actor);
        let mut is_cacheable = true;
        let mut draw = |part, info: &ObjectInfo, component: Option<&ComponentInfo>| {
            let place = row.part(part);
            let (Some(hook), Some(object)) = (info.hooks.draw, store.any_object(place)) else {
                return;
            };
            let offset = component.and_then(|component| component.offset);
            let origin = offset.map_or(transform, |read| transform.compose(&read(object)));
            let is_mirrored = |transform: Transform| transform.scale.element_product() < 0.0;
            let parent = || self.parent(actor).and_then(|parent| self.world_transform(parent));
            let is_in_mirror =
                is_mirrored(origin) && (origin != transform || parent().is_some_and(is_mirrored));
            canvas.begin_object(Target { actor, part }, origin);
            if let Err(cause) = hook(object, canvas, self, place) {
                errors.push(self.hook_error(place, "draw", cause));
                is_cacheable = false;
            }
            canvas.end_object(Jumps { teleports, is_in_mirror });
            is_cacheable &= !info.hooks.draw_reads_world;
        };
        let is_drawn = |part, info: &ObjectInfo, state: ObjectFlags| {
            info.hooks.draw.is_some()
                && !state.intersects(ObjectFlags::DISABLED_OR_DETACHED)
                && is_chosen(part)
        };
        let states = &pool.states[pool.states_of(row.index)];
        for (part, (info, &state)) in (0..).zip(pool.layout.parts.iter().zip(states)) {
            if is_drawn(part, info.object, state) {
                draw(part, info.object, info.component);
            }
        }
        if flags.intersects(RowFlags::ATTACHED) {
            for attached in store.attached_to(row) {
                if is_drawn(attached.part, attached.info.object, attached.state) {
                    draw(attached.part, attached.info.object, Some(attached.info));
                }
            }
        }
        is_cacheable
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
