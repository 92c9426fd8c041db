use crate::{
    ActorId, Collider, ComponentHandle, Filter, RayHit, Response, Transform, Vec2, World, component,
};

/// Makes its actor's colliders stop a [`RigidBody`](crate::RigidBody) only from above, which is the
/// actor's own -y. From below and from the sides a body passes through.
#[component(unique)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OneWay;

/// What stops one actor.
///
/// Its colliders are swept a skin smaller than they are, and kept somewhat more than a skin from every
/// surface. So rounding cannot catch a corner on the side of the next tile, the real outline rests just
/// clear, and an opening of exactly the body's size is still wide enough.
pub(super) struct Obstacles<'w> {
    pub world: &'w World,
    pub actor: ActorId,
    pose: Transform,
    inset: Vec<(ComponentHandle<Collider>, Collider)>,
    /// The shortest side of its largest collider.
    pub size: f32,
    /// How far the inset colliders are kept from surfaces.
    pub gap: f32,
    /// The cosine of the steepest slope that is a floor.
    pub min_floor_cos: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    /// The actor's own collider that met it.
    pub collider: ComponentHandle<Collider>,
    pub hit: RayHit,
}

/// For a move that nothing is exempt from stopping.
pub(super) fn exempt_none(_: ActorId) -> bool {
    false
}

impl<'w> Obstacles<'w> {
    pub fn new(world: &'w World, actor: ActorId, pose: Transform, max_slope: f32) -> Self {
        let enabled =
            world.components::<Collider>(actor).filter(|(handle, _)| world.is_enabled(*handle));
        let measured: Vec<_> =
            enabled.filter_map(|(handle, c)| Some((handle, c, c.shape.bounds()?))).collect();
        let extent =
            |c: &Collider, local: &crate::Rect| local.size() * (pose.scale * c.offset.scale).abs();
        let sides =
            measured.iter().map(|(_, collider, local)| extent(collider, local).min_element());
        let skin = sides.clone().fold(f32::MAX, f32::min) * 1e-3
            + pose.position.abs().max_element() * 2e-6;
        let inset = measured.iter().map(|&(handle, collider, local)| {
            let factor = (1.0 - 2.0 * skin / extent(collider, &local)).max(Vec2::splat(0.5));
            let about_center =
                Transform { scale: factor, ..(local.center() * (1.0 - factor)).into() };
            let mut inset = collider.clone();
            inset.offset = collider.offset.compose(&about_center);
            (handle, inset)
        });
        let (size, min_floor_cos) =
            (sides.fold(0.0, f32::max), Vec2::from_angle(max_slope).x.max(0.1) - 1e-4);
        Self { world, actor, pose, inset: inset.collect(), size, gap: 1.6 * skin, min_floor_cos }
    }

    pub fn is_one_way(&self, actor: ActorId) -> bool {
        self.world.components::<OneWay>(actor).any(|(handle, _)| self.world.is_enabled(handle))
    }

    /// Whether a hit is on the upper side of its actor.
    pub fn is_from_above(&self, hit: &RayHit) -> bool {
        let down = self.world.world_transform(hit.actor).unwrap_or_default().forward().perp();
        -hit.normal.dot(down) >= self.min_floor_cos
    }

    /// The first thing that stops a move.
    pub fn sweep(
        &self,
        from: Vec2,
        motion: Vec2,
        is_exempt: impl Fn(ActorId) -> bool,
    ) -> Option<Obstacle> {
        // Being inside something already stops only a move further in.
        let stops = |hit: &RayHit| {
            motion.dot(hit.normal) < 0.0
                && !is_exempt(hit.actor)
                && (!self.is_one_way(hit.actor) || hit.depth == 0.0 && self.is_from_above(hit))
        };
        let all = self.cast(from, motion, motion.length()).filter(|obstacle| stops(&obstacle.hit));
        all.min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance))
    }

    /// All that the actor is inside at a position.
    pub fn overlaps(&self, at: Vec2) -> impl Iterator<Item = RayHit> {
        self.cast(at, Vec2::Y, 0.0).map(|obstacle| obstacle.hit).filter(|hit| hit.depth > 0.0)
    }

    /// The solid thing that the real outline is deepest inside at a position.
    pub fn deepest_real_overlap(&self, at: Vec2) -> Option<RayHit> {
        let real = self.inset.iter().map(|&(handle, _)| (handle, &self.world[handle]));
        let hits = self.cast_with(real, at, Vec2::Y, 0.0).map(|obstacle| obstacle.hit);
        hits.filter(|hit| hit.depth > 0.0 && !self.is_one_way(hit.actor))
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    fn cast(&self, from: Vec2, direction: Vec2, distance: f32) -> impl Iterator<Item = Obstacle> {
        self.cast_with(
            self.inset.iter().map(|(handle, inset)| (*handle, inset)),
            from,
            direction,
            distance,
        )
    }

    fn cast_with<'c>(
        &self,
        colliders: impl Iterator<Item = (ComponentHandle<Collider>, &'c Collider)>,
        from: Vec2,
        direction: Vec2,
        distance: f32,
    ) -> impl Iterator<Item = Obstacle> {
        let pose = Transform { position: from, ..self.pose };
        colliders.flat_map(move |(collider, own)| {
            let hits = self.world.shape_cast_all(
                own,
                pose,
                direction,
                distance,
                Filter::all().ignore(self.actor),
            );
            (hits.into_iter())
                .filter(|hit| own.response_to(&self.world[hit.collider]) == Response::Block)
                .map(move |hit| Obstacle { collider, hit })
        })
    }
}
