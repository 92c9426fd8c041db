use crate::{
    ActorId, Collider, ComponentHandle, Filter, RayHit, Response, Transform, Vec2, World, component,
};

/// Makes its actor's colliders stop a [`RigidBody`](crate::RigidBody) only from above, which is the
/// actor's own -y. From below and from the sides a body passes through.
#[component(unique)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OneWay;

/// What stops one actor.
pub(super) struct Obstacles<'w> {
    pub world: &'w World,
    actor: ActorId,
    pose: Transform,
    colliders: Vec<(ComponentHandle<Collider>, &'w Collider)>,
    /// The shortest side of its colliders.
    size: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    /// The actor's own collider that met it.
    pub collider: ComponentHandle<Collider>,
    pub hit: RayHit,
}

impl<'w> Obstacles<'w> {
    pub fn new(world: &'w World, actor: ActorId, pose: Transform) -> Self {
        let colliders: Vec<_> =
            world.components::<Collider>(actor).filter(|(h, _)| world.is_enabled(*h)).collect();
        let side = |c: &Collider| {
            Some((c.shape.bounds()?.size() * (pose.scale * c.offset.scale).abs()).min_element())
        };
        let size = colliders.iter().filter_map(|(_, collider)| side(collider)).reduce(f32::min);
        Self { world, actor, pose, colliders, size: size.unwrap_or_default() }
    }

    /// The gap that is kept to every surface, which rounding cannot close. With it a body's corner
    /// never meets the side of the next tile.
    pub fn skin(&self) -> f32 {
        self.size * 1e-3 + self.pose.position.abs().max_element() * 1e-6
    }

    /// How far a body may be inside a one-way platform and still be lifted onto it.
    pub fn ledge_depth(&self) -> f32 {
        self.size / 4.0
    }

    pub fn is_one_way(&self, actor: ActorId) -> bool {
        self.world.components::<OneWay>(actor).any(|(handle, _)| self.world.is_enabled(handle))
    }

    /// The first thing that stops a move, other than those of the actor `unless`.
    pub fn first(&self, from: Vec2, motion: Vec2, unless: Option<ActorId>) -> Option<Obstacle> {
        // Being inside something already stops only a move further in.
        let stops = |hit: &RayHit| motion.dot(hit.normal) < 0.0 && self.is_solid(hit, 0.0);
        let all = self.cast(from, motion, motion.length(), unless);
        all.filter(|obstacle| stops(&obstacle.hit))
            .min_by(|a, b| a.hit.distance.total_cmp(&b.hit.distance))
    }

    /// What the actor is deepest inside at a position. A one-way platform counts only if the actor is
    /// not on its way up through it.
    pub fn deepest(&self, at: Vec2, velocity: Vec2) -> Option<RayHit> {
        let holds = |hit: &RayHit| {
            let allowance = if velocity.dot(hit.normal) > 0.0 { 0.0 } else { self.ledge_depth() };
            hit.depth > 0.0 && self.is_solid(hit, allowance)
        };
        let all = self.cast(at, Vec2::Y, 0.0, None).map(|obstacle| obstacle.hit);
        all.filter(holds).max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    fn is_solid(&self, hit: &RayHit, allowed_depth: f32) -> bool {
        let is_from_above = |platform: Transform| hit.normal.dot(platform.forward().perp()) < -0.5;
        !self.is_one_way(hit.actor)
            || hit.depth <= allowed_depth
                && self.world.world_transform(hit.actor).is_some_and(is_from_above)
    }

    fn cast(
        &self,
        from: Vec2,
        direction: Vec2,
        distance: f32,
        unless: Option<ActorId>,
    ) -> impl Iterator<Item = Obstacle> {
        let pose = Transform { position: from, ..self.pose };
        self.colliders.iter().flat_map(move |&(collider, own)| {
            let filter = Filter::all().ignore(self.actor).ignore(unless.unwrap_or_default());
            let hits =
                self.world.shape_cast_all(own, pose, direction, distance, filter).into_iter();
            hits.filter(|hit| own.response_to(&self.world[hit.collider]) == Response::Block)
                .map(move |hit| Obstacle { collider, hit })
        })
    }
}
