//! rapier's collision detection as a Bevy resource. Colliders have no rigid bodies, which is the least work for rapier.

use std::sync::Mutex;

use actor_core::prelude::{Vec2, vec2};
use bevy_ecs::prelude::{Component, Entity, Resource};
use rapier2d::prelude::*;

use super::game::{BULLET_RADIUS, PICKUP_RADIUS, UNIT_RADIUS, WALL_SIZE};

#[derive(Component, Clone, Copy)]
pub struct Body(ColliderHandle);

#[derive(Clone, Copy)]
pub enum PhysicsLayer {
    Unit,
    Wall,
    Shot,
    Pickup,
}

impl PhysicsLayer {
    fn group(self) -> Group {
        Group::from_bits_retain(1 << self as u32)
    }

    /// Units meet everything, and the rest meet only units.
    fn template(self) -> ColliderBuilder {
        let sensor = |radius| {
            ColliderBuilder::ball(radius).sensor(true).active_events(ActiveEvents::COLLISION_EVENTS)
        };
        let (builder, filter) = match self {
            Self::Unit => (ColliderBuilder::ball(UNIT_RADIUS), Group::ALL),
            Self::Wall => {
                (ColliderBuilder::cuboid(WALL_SIZE.x / 2.0, WALL_SIZE.y / 2.0), Self::Unit.group())
            }
            Self::Shot => (sensor(BULLET_RADIUS), Self::Unit.group()),
            Self::Pickup => (sensor(PICKUP_RADIUS), Self::Unit.group()),
        };
        // rapier takes a collider without a body to be fixed, and by default skips pairs of those.
        let types = if matches!(self, Self::Unit) {
            ActiveCollisionTypes::all()
        } else {
            ActiveCollisionTypes::default()
        };
        builder
            .collision_groups(InteractionGroups::new(
                self.group(),
                filter,
                InteractionTestMode::And,
            ))
            .active_collision_types(types)
    }
}

/// Collects the pairs of a sensor and a unit that begin to overlap.
#[derive(Default)]
struct NewOverlaps(Mutex<Vec<(Entity, Entity)>>);

impl EventHandler for NewOverlaps {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        if let CollisionEvent::Started(a, b, _) = event {
            let (a, b) = (&colliders[a], &colliders[b]);
            let (sensor, unit) = if a.is_sensor() { (a, b) } else { (b, a) };
            self.0.lock().unwrap().push((owner(sensor), owner(unit)));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: Real,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: Real,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

fn owner(collider: &Collider) -> Entity {
    Entity::from_bits(collider.user_data as u64)
}

fn vector(point: Vec2) -> Vector {
    Vector::new(point.x, point.y)
}

#[derive(Resource)]
pub struct Physics {
    /// One for each layer. The colliders that are built from one share its shape.
    templates: [ColliderBuilder; 4],
    pipeline: CollisionPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    bodies: RigidBodySet,
    soft_bodies: SoftBodySet,
    colliders: ColliderSet,
    new_overlaps: Vec<(Entity, Entity)>,
}

impl Physics {
    pub fn new() -> Self {
        use PhysicsLayer::*;
        Self {
            templates: [Unit, Wall, Shot, Pickup].map(PhysicsLayer::template),
            pipeline: CollisionPipeline::new(),
            islands: IslandManager::new(),
            broad_phase: BroadPhaseBvh::new(),
            narrow_phase: NarrowPhase::new(),
            bodies: RigidBodySet::new(),
            soft_bodies: SoftBodySet::new(),
            colliders: ColliderSet::new(),
            new_overlaps: Vec::new(),
        }
    }

    pub fn insert(&mut self, entity: Entity, layer: PhysicsLayer, position: Vec2) -> Body {
        let builder = self.templates[layer as usize].clone();
        Body(
            self.colliders
                .insert(builder.translation(vector(position)).user_data(entity.to_bits().into())),
        )
    }

    pub fn remove(&mut self, body: &Body) {
        self.colliders.remove(
            body.0,
            &mut self.islands,
            &mut self.bodies,
            &mut self.soft_bodies,
            false,
        );
    }

    /// Everything that moves is a circle, so rotation is left out.
    pub fn set_position(&mut self, body: &Body, position: Vec2) {
        self.colliders[body.0].set_translation(vector(position));
    }

    pub fn step(&mut self) {
        self.new_overlaps.clear();
        let events = NewOverlaps(Mutex::new(std::mem::take(&mut self.new_overlaps)));
        self.pipeline.step(
            0.0,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &(),
            &events,
        );
        self.new_overlaps = events.0.into_inner().unwrap();
    }

    /// Both sides of each contact: the entity, the normal that points toward it, and the depth.
    pub fn hits(&self) -> impl Iterator<Item = (Entity, Vec2, f32)> {
        let sides = |pair: &ContactPair| {
            let (manifold, contact) =
                pair.find_deepest_contact().filter(|(_, contact)| contact.dist < 0.0)?;
            let normal = vec2(manifold.data.normal.x, manifold.data.normal.y);
            let side = |collider, normal| (owner(&self.colliders[collider]), normal, -contact.dist);
            Some([side(pair.collider1, -normal), side(pair.collider2, normal)])
        };
        self.narrow_phase.contact_pairs().filter_map(sides).flatten()
    }

    /// The sensor and the unit of each overlap that began in the last step.
    pub fn new_overlaps(&self) -> impl Iterator<Item = (Entity, Entity)> {
        self.new_overlaps.iter().copied()
    }

    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Vec2,
        length: f32,
        layer: PhysicsLayer,
        ignored: Option<&Body>,
    ) -> Option<Entity> {
        let filter = QueryFilter {
            groups: Some(InteractionGroups::new(
                Group::ALL,
                layer.group(),
                InteractionTestMode::And,
            )),
            exclude_collider: ignored.map(|body| body.0),
            ..QueryFilter::default()
        };
        let dispatcher = self.narrow_phase.query_dispatcher();
        let queries =
            self.broad_phase.as_query_pipeline(dispatcher, &self.bodies, &self.colliders, filter);
        let (collider, _) =
            queries.cast_ray(&Ray::new(vector(origin), vector(direction)), length, true)?;
        Some(owner(&self.colliders[collider]))
    }
}
