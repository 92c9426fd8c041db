//! Spawning where a collider may be in the way.

use std::f32::consts::TAU;

use glam::Vec2;

use super::any_spawn::AnySpawn;
use super::spawnable::Spawnable;
use crate::error::{Error, ErrorKind};
use crate::id::Handle;
use crate::math::rect::Rect;
use crate::math::transform::Transform;
use crate::object::hook_param::request::TRANSFORM;
use crate::world::World;
use crate::world::collision::collider::Collider;
use crate::world::collision::filter::Filter;
use crate::world::collision::queries::RayHit;
use crate::world::storage::flags::ObjectFlags;

/// What [`World::try_spawn`] does with an actor that something blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IfBlocked {
    /// It is not spawned.
    Refuse,
    /// It is moved clear by the shortest way. If there is no room, it is spawned where it is.
    Adjust,
    /// It is moved clear by the shortest way. If there is no room, it is not spawned.
    AdjustOrRefuse,
}

/// Spawning where something blocks.
impl World {
    /// As [`spawn`](Self::spawn), after checking whether another collider blocks one of the actor's enabled colliders and
    /// overlaps it. Touching is no overlap.
    ///
    /// To adjust, it looks for room as far away as the overlap is deep, plus the actor's own size.
    ///
    /// ```
    /// use actor_core::{IfBlocked, prelude::*};
    ///
    /// #[derive(Actor)]
    /// struct Barrel {
    ///     transform: Transform,
    ///     #[component(Collider::circle(5.0).channel("cargo").blocks("cargo"))]
    ///     body: Collider,
    /// }
    ///
    /// let mut game = Game::new(Level::new("hold").actor(Barrel::default()))?;
    /// let world = game.world_mut();
    /// let close = || Barrel::default().at(vec2(6.0, 0.0));
    /// assert!(world.try_spawn(close(), IfBlocked::Refuse).is_err());
    /// let barrel = world.try_spawn(close(), IfBlocked::AdjustOrRefuse)?;
    /// assert!(world[barrel].transform.position.distance(vec2(10.0, 0.0)) < 0.01);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// [`ErrorKind::Blocked`] for a refusal, which runs no hook and changes nothing. Also wherever `spawn` would give a
    /// handle that does not resolve.
    pub fn try_spawn<S: Spawnable>(
        &mut self,
        actor: S,
        if_blocked: IfBlocked,
    ) -> Result<Handle<S::Actor>, Error> {
        let mut spawn = actor.into_spawn();
        let pool = self.store.pool_for::<S::Actor>()?;
        if let Some(position) = self.place_spawn(&spawn, pool, if_blocked)? {
            spawn = spawn.at(position);
        }
        let (name, handle) = (spawn.info().object.name, self.spawn(spawn));
        if handle == Handle::default() { Err(not_spawned_error(name)) } else { Ok(handle) }
    }

    /// Returns the position that the actor is to have, if that differs from its own.
    fn place_spawn(
        &self,
        spawn: &dyn AnySpawn,
        pool: u32,
        if_blocked: IfBlocked,
    ) -> Result<Option<Vec2>, Error> {
        let own = spawn.part(TRANSFORM).and_then(|it| it.downcast_ref::<Transform>());
        let parent = spawn.contents().1.and_then(|it| self.world_transform(it.parent?));
        let local = own.copied().unwrap_or_default();
        let pose = parent.map_or(local, |parent| parent.compose(&local));
        let body = Body { world: self, colliders: self.colliders_of(spawn, pool), pose };
        let Some(deepest) = body.deepest(Vec2::ZERO) else { return Ok(None) };
        let can_move = if_blocked != IfBlocked::Refuse && own.is_some();
        match can_move.then(|| body.way_out(deepest)).flatten().map(|shift| pose.position + shift) {
            Some(to) => Ok(Some(parent.map_or(to, |parent| parent.inverse_transform_point(to)))),
            None if if_blocked == IfBlocked::Adjust => Ok(None),
            None => {
                let (name, Vec2 { x, y }) = (spawn.info().object.name, pose.position);
                let obstacle =
                    self.store.place(deepest.collider.into()).map(|it| self.store.describe(it));
                let fix = match if_blocked {
                    IfBlocked::Refuse => "; to move it clear, pass `IfBlocked::AdjustOrRefuse`",
                    _ => "",
                };
                let message = format!(
                    "cannot spawn `{name}` at ({x}, {y}): {} blocks it{fix}",
                    obstacle.unwrap_or_default()
                );
                Err(Error::new(ErrorKind::Blocked, message).with_actor(deepest.actor))
            }
        }
    }

    /// Copies of the colliders that the actor will start with, each with its whole offset.
    fn colliders_of(&self, spawn: &dyn AnySpawn, pool: u32) -> Vec<Collider> {
        let (layout, mut colliders) = (&self.store.pool_at(pool).layout, Vec::new());
        for &part in &layout.colliders {
            if !layout.initial_states[part as usize].intersects(ObjectFlags::DISABLED)
                && let Some(collider) =
                    spawn.part(part).and_then(|it| it.downcast_ref::<Collider>())
            {
                let offset = layout.offset(part, &|part| spawn.part(part)).unwrap_or_default();
                colliders.push(Collider { offset, ..collider.clone() });
            }
        }
        for component in spawn.contents().1.map_or(&[][..], |options| &options.components) {
            colliders.extend(component.value().downcast_ref::<Collider>().cloned());
        }
        colliders
    }
}

#[cold]
fn not_spawned_error(name: &str) -> Error {
    let causes = "it is a game mode, the level is closing, or hooks have run away";
    Error::new(ErrorKind::InvalidArgument, format!("cannot spawn `{name}`: {causes}"))
}

/// The colliders of an actor that is not in the world yet.
struct Body<'w> {
    world: &'w World,
    colliders: Vec<Collider>,
    pose: Transform,
}

impl Body<'_> {
    /// The deepest overlap with what blocks the body, once it has moved by `shift`.
    fn deepest(&self, shift: Vec2) -> Option<RayHit> {
        let pose = Transform { position: self.pose.position + shift, ..self.pose };
        let mut deepest: Option<RayHit> = None;
        for collider in &self.colliders {
            for hit in
                self.world.shape_cast_iter(collider, pose, Vec2::Y, 0.0, Filter::blocking(collider))
            {
                if hit.depth > deepest.map_or(0.0, |it| it.depth) {
                    deepest = Some(hit);
                }
            }
        }
        deepest
    }

    /// The diagonal of the box around the colliders.
    fn size(&self) -> f32 {
        let mut corners = Vec::new();
        for collider in &self.colliders {
            let (Some(Rect { min, max }), place) =
                (collider.shape.bounds(), self.pose.compose(&collider.offset))
            else {
                continue;
            };
            corners.extend([place.transform_point(min), place.transform_point(max)]);
        }
        let (least, most) =
            corners.iter().fold((Vec2::MAX, Vec2::MIN), |(a, b), &it| (a.min(it), b.max(it)));
        least.distance(most)
    }

    /// The shortest shift that leaves the body clear, to within the spacing of the directions that are tried.
    ///
    /// Pushing out of the deepest overlap, again and again, solves one wall or a corner exactly, but can get stuck between
    /// tiles. So a fan of directions is searched as well, and then ever narrower ones around the best.
    fn way_out(&self, deepest: RayHit) -> Option<Vec2> {
        const DIRECTIONS: u8 = 16;
        let size = self.size();
        // The margin keeps rounding from leaving the body just inside.
        let margin = size * 1e-4 + self.pose.position.abs().max_element() * 1e-6;
        let mut limit = deepest.depth + size;
        let mut best = self.push_out(margin).filter(|shift| shift.length() <= limit);
        let mut consider = |direction: Vec2, best: &mut Option<Vec2>| {
            limit = best.map_or(limit, |best| best.length() - 2.0 * margin);
            *best =
                self.march(direction, limit, margin).map(|distance| direction * distance).or(*best);
        };
        let mut angle = TAU / f32::from(DIRECTIONS);
        for index in 0..DIRECTIONS {
            // Rounding makes the four axes exact.
            let direction = (Vec2::from_angle(angle * f32::from(index)) * 1e5).round().normalize();
            consider(direction, &mut best);
        }
        for _ in 0..6 {
            angle /= 2.0;
            let center = best?.normalize();
            consider(center.rotate(Vec2::from_angle(angle)), &mut best);
            consider(center.rotate(Vec2::from_angle(-angle)), &mut best);
        }
        best
    }

    fn push_out(&self, margin: f32) -> Option<Vec2> {
        let mut shift = Vec2::ZERO;
        for _ in 0..16 {
            let Some(hit) = self.deepest(shift) else { return Some(shift) };
            shift += hit.normal * (hit.depth + margin);
        }
        None
    }

    /// How far the body must go in one direction to be clear, if that is within `limit`. It must go at least as far as it
    /// is deep, so that is a safe step (sphere tracing). A step is never tiny, and bisection takes back what it overshoots.
    fn march(&self, direction: Vec2, limit: f32, margin: f32) -> Option<f32> {
        let (mut blocked, mut clear) = (0.0, 0.0);
        while let Some(hit) = self.deepest(direction * clear) {
            if clear >= limit || !limit.is_finite() {
                return None;
            }
            (blocked, clear) = (clear, limit.min(clear + (hit.depth + margin).max(limit / 64.0)));
        }
        for _ in 0..20 {
            if clear - blocked <= margin {
                break;
            }
            let middle = f32::midpoint(blocked, clear);
            if self.deepest(direction * middle).is_some() {
                blocked = middle
            } else {
                clear = middle
            }
        }
        (clear > 0.0).then_some(clear)
    }
}
