//! Running the `draw` hooks, either to fill a draw list or to measure the bounds of what an object draws.

use crate::draw::canvas::{self, Canvas};
use crate::draw::draw_list::{DrawCommand, DrawList};
use crate::draw::tracking::Jumps;
use crate::error::Error;
use crate::id::{ACTOR, ActorId, Part, Target};
use crate::math::rect::Rect;
use crate::math::transform::Transform;
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::layout::PartInfo;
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
        self.draw_objects(place.row, place.part, &mut canvas, &mut Vec::new());
        canvas.commands.iter().filter_map(DrawCommand::bounds).reduce(|a, b| a.union(&b))
    }

    /// The active actors that may have a `draw` hook, in spawn order.
    fn drawing_rows(&self) -> impl Iterator<Item = Row> {
        self.store
            .select(|layout| layout.draws, |object| object.hooks.draw.is_some())
            .rows_unless(RowFlags::DORMANT)
    }

    /// Runs an actor's `draw` hooks. Returns whether they will draw the same for as long as the actor stays as it is,
    /// which is so unless one reads the world or the view, or has an error to report.
    #[inline]
    pub(super) fn draw_actor(
        &self,
        row: Row,
        canvas: &mut Canvas,
        errors: &mut Vec<Error>,
    ) -> bool {
        self.draw_objects(row, ACTOR, canvas, errors)
    }

    /// As `draw_actor`, for the component `only`, or for all if that is `ACTOR`. What is hidden draws nothing.
    fn draw_objects(
        &self,
        row: Row,
        only: Part,
        canvas: &mut Canvas,
        errors: &mut Vec<Error>,
    ) -> bool {
        let (store, pool) = (&self.store, self.store.pool(row));
        let flags = pool.flags[row.index as usize];
        if flags.intersects(RowFlags::DORMANT) {
            return true;
        }
        let id = pool.ids[row.index as usize];
        let teleports = self.discontinuities.teleports_of(id);
        let actor = DrawnActor { row, id, transform: self.actor_world_transform(row), teleports };
        let is_shown = |part, state: ObjectFlags| {
            !state.intersects(ObjectFlags::DISABLED_OR_DETACHED) && (only == ACTOR || only == part)
        };
        let mut is_cacheable = true;
        let first_state = pool.states_of(row.index).start;
        for (index, info) in pool.layout.parts.iter().enumerate() {
            let part = index as Part;
            if info.object.hooks.draw.is_some() && is_shown(part, pool.states[first_state + index])
            {
                is_cacheable &= self.draw_object(&actor, part, info, canvas, errors);
            }
        }
        if flags.intersects(RowFlags::ATTACHED) {
            for attached in store.attached_to(row) {
                let (part, object) = (attached.part, attached.info.object);
                if object.hooks.draw.is_some() && is_shown(part, attached.state) {
                    let info = PartInfo { object, component: Some(attached.info), mount: None };
                    is_cacheable &= self.draw_object(&actor, part, &info, canvas, errors);
                }
            }
        }
        is_cacheable
    }

    /// Runs one object's `draw` hook, and returns whether the result may be cached.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw_object(
        &self,
        actor: &DrawnActor,
        part: Part,
        info: &PartInfo,
        canvas: &mut Canvas,
        errors: &mut Vec<Error>,
    ) -> bool {
        let (place, hooks) = (actor.row.part(part), &info.object.hooks);
        let (Some(hook), Some(object)) = (hooks.draw, self.store.any_object(place)) else {
            return true;
        };
        let origin = match info.component.and_then(|component| component.offset) {
            _ if info.mount.is_some() => {
                canvas::place(&actor.transform, &self.store.offset(place).unwrap_or_default())
            }
            Some(read_offset) => canvas::place(&actor.transform, &read_offset(object)),
            None => actor.transform,
        };
        let is_in_mirror = is_mirrored(origin) && self.is_in_mirror(actor, origin);
        canvas.begin_object(
            Target { actor: actor.id, part },
            origin,
            actor.transform.position.y,
            Jumps { teleports: actor.teleports, is_in_mirror },
        );
        let outcome = hook(object, canvas, self, place);
        canvas.end_object();
        match outcome {
            Ok(()) => !(hooks.draw_reads_world | canvas.has_read_view),
            Err(cause) => {
                errors.push(self.hook_error(place, "draw", cause));
                false
            }
        }
    }

    /// Works out `Jumps::is_in_mirror` for an object whose `origin` is mirrored.
    #[inline(never)]
    fn is_in_mirror(&self, actor: &DrawnActor, origin: Transform) -> bool {
        let parent = || self.parent(actor.id).and_then(|parent| self.world_transform(parent));
        origin != actor.transform || parent().is_some_and(is_mirrored)
    }
}

/// What the objects of an actor share while they are drawn.
struct DrawnActor {
    row: Row,
    id: ActorId,
    /// Its world transform.
    transform: Transform,
    teleports: u32,
}

#[inline]
fn is_mirrored(transform: Transform) -> bool {
    transform.scale.element_product() < 0.0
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
