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
use crate::draw::culling::{ActorDrawing, EVERYWHERE, NOWHERE, screen_bounds, view_bounds};
use crate::draw::draw_list::DrawList;
use crate::error::Error;
use crate::math::rect::Rect;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Row;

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
        earlier: Option<&mut DrawList>,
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
            _ => list.camera,
        };
        let view = view_bounds(&first_camera, &list.camera);
        canvas.view = view;
        let screen = screen_bounds(&self.camera);

        cache.picture += 1;
        self.find_changed(cache, is_blended);
        self.keep_shown(cache, &view);
        self.measure_changed(cache, &view, &screen, earlier);
        self.add_entering(cache, &view);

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

    /// Fills `cache.changed` with the actors that may draw something else than when they were last measured.
    fn find_changed(&self, cache: &mut CullingCache, is_blended: bool) {
        let CullingCache { entries, retained, changed, filled_for, .. } = cache;
        let store = &self.store;
        let scene = Some((self.discontinuities.cuts.scene, self.camera.design_size()));
        let is_known = self.spatial.take_drawn_changes(is_blended, changed, store, &self.hierarchy);
        if !is_known || *filled_for != scene {
            *filled_for = scene;
            let may_draw = |row: &Row| {
                let flags = store.flags(*row);
                !flags.intersects(RowFlags::DORMANT)
                    && (store.layout(*row).draws || flags.intersects(RowFlags::ATTACHED))
            };
            let known = entries.iter().map(|entry| entry.id).filter(|id| id.generation > 0);
            changed.clear();
            changed.extend(known.filter(|&id| store.row(id).filter(may_draw).is_none()));
            let rows = store.rows_unless(RowFlags::DORMANT, |_| true);
            changed.extend(rows.filter(may_draw).map(|row| store.id(row)));
        } else {
            // A restore can take a slot back to an earlier id than the one that was listed.
            for id in changed.iter_mut() {
                *id = store.in_slot(id.slot).map_or(*id, |(current, _)| current);
            }
        }
        entries.resize_with(entries.len().max(store.slot_count()), Entry::default);
        if is_blended {
            retained.resize_with(entries.len(), Retained::default);
        }
    }

    /// Keeps in the picture those actors of the last one whose known bounds are still in view. They are drawn even if
    /// they have changed, and are measured then, so that their hooks run only once.
    fn keep_shown(&self, cache: &mut CullingCache, view: &Rect) {
        let CullingCache { picture, entries, index, shown, .. } = cache;
        shown.retain(|&(order, slot)| {
            let entry = &mut entries[slot as usize];
            let stays = index.bounds(slot).meets(view)
                && self.store.row(entry.id).is_some_and(|row| self.store.order(row) == order);
            if stays {
                entry.shown_in = *picture;
            }
            stays
        });
    }

    /// Runs the hooks of the changed actors that are not in the picture so far, to update their bounds. For blending, it
    /// also adds those that pass through `view` on their way, and gives `earlier` the drawings that they start from.
    fn measure_changed(
        &self,
        cache: &mut CullingCache,
        view: &Rect,
        screen: &Rect,
        mut earlier: Option<&mut DrawList>,
    ) {
        let CullingCache { entries, index, retained, entering, changed, scratch, .. } = cache;
        let (store, picture) = (&self.store, cache.picture);
        let mut canvas = scratch.begin(self.camera, self.discontinuities.cuts);
        // An actor whose hook fails is always shown, and the error is reported when it is drawn.
        let mut errors = Vec::new();
        for &id in &*changed {
            let slot = id.slot;
            // A restore may have taken away a slot that no picture has seen.
            let Some(entry) = entries.get_mut(slot as usize) else { continue };
            let Some(row) = store.row(id) else {
                // The slot may have been taken since, or it may have held yet another actor when it was measured.
                if store.row(entry.id).is_none() {
                    index.set(slot, NOWHERE);
                    // A restore may bring the actor back, and it then has nothing to be blended from.
                    if let Some(retained) = retained.get_mut(slot as usize) {
                        retained.set(ActorDrawing { objects: &[], commands: &[] });
                    }
                }
                continue;
            };
            if store.flags(row).intersects(RowFlags::IN_TREE) {
                self.spatial.follow_ancestors(id, store, &self.hierarchy);
            }
            if entry.id != id {
                *entry = Entry { id, ..Entry::default() };
            } else if entry.shown_in == picture {
                entry.is_stale = true;
                continue;
            }
            canvas.clear();
            let is_cacheable = self.draw_actor(row, &mut canvas, &mut errors);
            let now = ActorDrawing { objects: &canvas.objects, commands: &canvas.commands };
            let bounds = if is_cacheable { now.bounds(screen) } else { EVERYWHERE };
            index.set(slot, bounds);
            let Some(earlier) = &mut earlier else { continue };
            let then = retained[slot as usize].get();
            // What is retained may be the drawing of an earlier actor in the same slot.
            let is_own = then.objects.first().is_some_and(|object| object.source.actor == id);
            if is_own && bounds.union(&now.swept_bounds(&then, screen)).meets(view) {
                let is_in_earlier = entry.shown_in > 0 && entry.shown_in + 1 == picture;
                if !is_in_earlier {
                    earlier.append(then.objects, then.commands);
                }
                entry.shown_in = picture;
                entering.push((store.order(row), slot));
            }
            retained[slot as usize].set(now);
        }
        scratch.finish(canvas);
    }

    /// Adds the rest of the actors whose bounds are in view to the picture.
    fn add_entering(&self, cache: &mut CullingCache, view: &Rect) {
        let CullingCache { picture, entries, index, entering, .. } = cache;
        index.query(view, |slot| {
            let entry = &mut entries[slot as usize];
            if entry.shown_in != *picture
                && let Some(row) = self.store.row(entry.id)
            {
                entry.shown_in = *picture;
                entering.push((self.store.order(row), slot));
            }
        });
        cache.merge_entering();
    }
}
