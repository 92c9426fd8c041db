//! View culling: drawing only the actors that the camera can see.
//!
//! A `draw` hook that does not take `&World` depends only on its actor and that actor's world transform. So the bounds of
//! what it draws are kept in a spatial index, until the actor is borrowed mutably or an ancestor moves. A picture then
//! runs the hooks of the actors in view, and of those that have changed, in order to measure them.
//!
//! Interpolation needs more: an actor that was culled in one step may be in view at any time before the next, and is then
//! blended from a drawing that no list has. So for interpolated pictures the last drawing of every actor is retained.
//! Those and still pictures have a cache each, so that a screenshot does not disturb the window.

pub(super) mod cache;
mod index;

use self::cache::{CullingCache, Entry, Retained};
use crate::draw::canvas::Canvas;
use crate::draw::culling::{ActorDrawing, EVERYWHERE, screen_bounds, view_bounds};
use crate::draw::draw_list::DrawList;
use crate::error::Error;
use crate::math::rect::Rect;
use crate::world::World;
use crate::world::storage::flags::RowFlags;

/// Drawing what is in view.
impl World {
    /// As [`draw`](Self::draw), but it may leave out actors that the camera cannot see, and does not run their hooks
    /// unless they have changed. The picture is the same, as long as the design field is at least 32 pixels across.
    ///
    /// A `draw` hook that takes `&World` always runs. Any other must depend on nothing but its actor to be seen as it
    /// comes into view: a change behind a `Mutex` or in a `static` goes unnoticed while the actor is out of view.
    ///
    /// A host that [blends](DrawList::blend) passes the list of its previous call as `earlier`, or an empty one at
    /// first. The two lists then have all that is in view at any time between them.
    ///
    /// ```
    /// # use actor_core::{DrawList, prelude::*};
    /// #[derive(Actor, Default)]
    /// struct Tree { transform: Transform }
    ///
    /// let tree = |x| Tree::default().at(vec2(x, 300.0)).with(Shape::circle(20.0));
    /// let game = Game::new(Level::new("avenue").actors([400.0, 5000.0].map(tree)))?;
    /// let mut list = DrawList::new();
    /// game.world().draw_visible(&mut list, None)?;
    /// assert_eq!(list.commands().len(), 1);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As `draw`.
    pub fn draw_visible(
        &self,
        list: &mut DrawList,
        mut earlier: Option<&mut DrawList>,
    ) -> Result<(), Error> {
        let is_blended = earlier.is_some();
        // The cache is in use if this is called from a `draw` hook, or on two threads at once.
        let Some(mut cache) = self.spatial.try_lock_culling(is_blended) else {
            return self.draw(list);
        };
        let cache = &mut *cache;
        let mut canvas = list.begin(self.camera, self.discontinuities.cuts);
        let first_camera = match &earlier {
            Some(earlier) if list.blends_camera_from(earlier) => earlier.camera,
            _ => self.camera,
        };
        let view = view_bounds(&first_camera, &self.camera);
        let screen = screen_bounds(&self.camera);

        cache.picture += 1;
        self.find_stale_drawings(cache, is_blended);
        self.find_shown(cache, &view, &screen, &mut earlier);

        let mut errors = Vec::new();
        for position in 0..cache.shown.len() {
            let slot = cache.shown[position].1;
            let entry = &mut cache.entries[slot as usize];
            let (objects, commands) = (canvas.objects.len(), canvas.commands.len());
            let row = self.store.row(entry.id);
            let is_cacheable = row.is_none_or(|row| self.draw_actor(row, &mut canvas, &mut errors));
            if std::mem::take(&mut entry.is_stale) {
                let drawing = ActorDrawing {
                    objects: &canvas.objects[objects..],
                    commands: &canvas.commands[commands..],
                };
                cache
                    .index
                    .set(slot, if is_cacheable { drawing.bounds(&screen) } else { EVERYWHERE });
                if is_blended {
                    cache.retained[slot as usize].set(drawing);
                }
            }
        }
        list.finish(canvas);
        Error::combine(&mut errors)
    }

    /// Fills `cache.changed`, and marks the entries of those actors stale.
    fn find_stale_drawings(&self, cache: &mut CullingCache, is_blended: bool) {
        let (store, hierarchy) = (&self.store, &self.hierarchy);
        let mut changed = std::mem::take(&mut cache.changed);
        let filled_for = Some((self.discontinuities.cuts.scene, self.camera.design_size()));
        let is_complete =
            self.spatial.take_drawn_changes(is_blended, &mut changed, store, hierarchy);
        if !is_complete || cache.filled_for != filled_for {
            cache.filled_for = filled_for;
            changed.clear();
            changed
                .extend(cache.entries.iter().map(|entry| entry.id).filter(|id| id.generation > 0));
            changed.extend(self.drawing_rows().map(|row| store.id(row)));
        }
        cache.entries.resize_with(cache.entries.len().max(store.slot_count()), Entry::default);
        let mut children = None;
        for &id in &changed {
            let row = store.row(id);
            cache.mark_stale(id, row.map(|row| store.order(row)));
            if row.is_some_and(|row| store.flags(row).intersects(RowFlags::IN_TREE)) {
                children.get_or_insert_with(|| self.spatial.follow_ancestors(store, hierarchy))(id);
            }
        }
        cache.changed = changed;
        if is_blended {
            cache.retained.resize_with(cache.entries.len(), Retained::default);
        }
    }

    /// Updates `cache.shown` to the actors that may be in `view`.
    fn find_shown(
        &self,
        cache: &mut CullingCache,
        view: &Rect,
        screen: &Rect,
        earlier: &mut Option<&mut DrawList>,
    ) {
        let CullingCache {
            picture,
            entries,
            index,
            retained,
            shown,
            entering,
            changed,
            scratch,
            ..
        } = cache;
        let picture = *picture;
        // An actor that was in view is drawn even if it has changed, and is measured then, so its hooks run only once.
        shown.retain(|&(_, slot)| {
            let entry = &mut entries[slot as usize];
            let stays = entry.shown_in > 0 && index.bounds(slot).meets(view);
            if stays {
                entry.shown_in = picture;
            }
            stays
        });

        let mut canvas: Canvas = scratch.begin(self.camera, self.discontinuities.cuts);
        // An actor whose hook fails is always shown, and the error is reported when it is drawn.
        let mut errors = Vec::new();
        for slot in changed.iter().map(|id| id.slot) {
            let entry = &mut entries[slot as usize];
            if entry.shown_in == picture || !std::mem::take(&mut entry.is_stale) {
                continue;
            }
            canvas.clear();
            let row = self.store.row(entry.id);
            let is_cacheable = row.is_none_or(|row| self.draw_actor(row, &mut canvas, &mut errors));
            let now = ActorDrawing { objects: &canvas.objects, commands: &canvas.commands };
            let bounds = if is_cacheable { now.bounds(screen) } else { EVERYWHERE };
            index.set(slot, bounds);
            let Some(earlier) = earlier else { continue };
            let then = retained[slot as usize].get();
            if bounds.union(&now.swept_bounds(&then, screen)).meets(view) {
                let is_in_earlier = entry.shown_in > 0 && entry.shown_in + 1 == picture;
                // What is retained may be the drawing of an earlier actor in the same slot.
                let is_own = then.objects.first().is_some_and(|it| it.source.actor == entry.id);
                if is_own && !is_in_earlier {
                    earlier.append(then.objects, then.commands);
                }
                entry.shown_in = picture;
                entering.push((entry.order, slot));
            }
            retained[slot as usize].set(now);
        }
        scratch.finish(canvas);

        index.query(view, |slot| {
            let entry = &mut entries[slot as usize];
            if entry.shown_in != picture {
                entry.shown_in = picture;
                entering.push((entry.order, slot));
            }
        });
        cache.merge_entering();
    }
}
