//! The `RigidBody` component, its settings and its message.

use std::fmt;

use super::floor::{Floor, OneWayMemory};
use super::sleep::Sleep;
use crate::{ActorId, Collider, ComponentHandle, Message, Piece, Resource, Vec2, component};

/// The world's gravity, in units a second squared. Without this resource it is 980 downward.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Gravity(pub Vec2);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec2::new(0.0, 980.0))
    }
}

/// Moves its actor by velocity, forces and [`Gravity`]. The path is worked out exactly, so a jump is as
/// high at any frame rate.
///
/// If the actor has colliders, they are swept along the way, and the body stops at and slides along
/// whatever blocks them, however thin. It walks up and down slopes, rides what it stands on, and passes
/// up through [`OneWay`](crate::OneWay) platforms. It never turns, does not push other bodies, and ignores
/// its own descendants.
///
/// It stops just short of what it meets, so the collision pass has no `Hit` to report. Both actors get
/// [`Bumped`] instead. It ticks in `DuringPhysics`, after whatever steers it or moves its floor.
///
/// A body at rest sleeps, and then costs little. It wakes as soon as anything that could move it changes, so sleeping
/// never alters what it does.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor)]
/// struct Frog {
///     transform: Transform,
///     #[component(Collider::rect(12.0, 12.0).blocks("ground"))]
///     shape: Collider,
///     #[component]
///     body: RigidBody,
/// }
///
/// #[behavior]
/// impl Frog {
///     fn tick(&mut self, input: &Input) {
///         self.body.velocity.x = input.axis("move") * 120.0;
///         if self.body.on_floor() && input.pressed("jump") {
///             self.body.velocity.y = -400.0;
///         }
///     }
/// }
/// ```
#[component(unique, tick_group = DuringPhysics)]
#[derive(Clone, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(default))]
pub struct RigidBody {
    /// In world units a second. On a floor it is the horizontal velocity, relative to that floor.
    pub velocity: Vec2,
    /// What forces and impulses are divided by. The default is 1.
    pub mass: f32,
    /// A factor on the world's gravity. The default is 1; at 0 nothing counts as a floor.
    pub gravity_scale: f32,
    /// How fast it slows down, for each unit of its speed. After `1 / drag` seconds, 37% is left.
    pub drag: f32,
    /// The restitution: the fraction of its speed into a surface with which it rebounds, from 0 to 1.
    pub bounce: f32,
    /// The steepest slope that is a floor, in radians. The default is 50 degrees.
    pub max_slope: f32,
    /// The sum of the forces added since the last tick.
    pub(super) force: Vec2,
    pub(super) floor: Option<Floor>,
    /// Whether `drop_through` has been called since the last tick.
    pub(super) is_dropping: bool,
    /// The one-way colliders that the body is passing through, which must not push it out.
    pub(super) passing: Vec<ComponentHandle<Collider>>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::ron::added::read"))]
    pub(super) one_way: OneWayMemory,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(super) sleep: Sleep,
}

/// A [`RigidBody`] has run into something. Both actors get it, the body's first. Resting on a floor, or walking along
/// one, does not send it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bumped {
    /// The other actor.
    pub other: ActorId,
    /// The receiver's own collider.
    pub collider: ComponentHandle<Collider>,
    /// The other actor's collider.
    pub other_collider: ComponentHandle<Collider>,
    /// A unit vector from the other toward the receiver.
    pub normal: Vec2,
    /// Where they met.
    pub point: Vec2,
    /// How fast the body was going into the surface.
    pub speed: f32,
    /// Which piece, if what the body met is a [compound](crate::Compound) such as a tile map. `new` gives `None`.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub piece: Option<Piece>,
}

impl Bumped {
    /// Makes one from its fields, in order, to test a handler.
    pub const fn new(
        other: ActorId,
        collider: ComponentHandle<Collider>,
        other_collider: ComponentHandle<Collider>,
        normal: Vec2,
        point: Vec2,
        speed: f32,
    ) -> Self {
        Self { other, collider, other_collider, normal, point, speed, piece: None }
    }
}

impl RigidBody {
    /// A body at rest, with the default settings.
    pub fn new() -> Self {
        Self {
            velocity: Vec2::ZERO,
            mass: 1.0,
            gravity_scale: 1.0,
            drag: 0.0,
            bounce: 0.0,
            max_slope: 50_f32.to_radians(),
            force: Vec2::ZERO,
            floor: None,
            is_dropping: false,
            passing: Vec::new(),
            one_way: OneWayMemory::default(),
            sleep: Sleep::default(),
        }
    }

    /// Sets its velocity.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// Sets its mass.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets its gravity scale.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Sets its drag.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// Sets its bounce.
    pub fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }

    /// Pushes it throughout its next tick.
    pub fn add_force(&mut self, force: Vec2) {
        self.force += force;
    }

    /// Changes its velocity at once, by `impulse / mass`.
    pub fn add_impulse(&mut self, impulse: Vec2) {
        self.velocity += impulse / self.mass;
    }

    /// Whether its last tick left it standing on something.
    pub fn on_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// The actor that it stands on.
    pub fn floor(&self) -> Option<ActorId> {
        self.floor.map(|floor| floor.collider.actor())
    }

    /// A unit vector out of the floor that it stands on.
    pub fn floor_normal(&self) -> Option<Vec2> {
        self.floor.map(|floor| floor.normal)
    }

    /// Lets it fall through the [`OneWay`](crate::OneWay) platform that it stands on, if it stands on one.
    pub fn drop_through(&mut self) {
        self.is_dropping = self.on_floor();
    }

    /// As `clone_from`, but it keeps the memory of the lists.
    pub(super) fn copy_from(&mut self, source: &Self) {
        let mut passing = std::mem::take(&mut self.passing);
        let OneWayMemory { mut nearby, mut dropped } = std::mem::take(&mut self.one_way);
        passing.clone_from(&source.passing);
        nearby.clone_from(&source.one_way.nearby);
        dropped.clone_from(&source.one_way.dropped);
        *self = Self { passing, one_way: OneWayMemory { nearby, dropped }, ..*source };
    }

    /// Whether the two stand on, pass through and remember the same things, bit for bit.
    pub(super) fn has_same_contacts(&self, other: &Self) -> bool {
        let same_floors = |a: &[Floor], b: &[Floor]| {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_identical(b))
        };
        same_floors(self.floor.as_slice(), other.floor.as_slice())
            && same_floors(&self.one_way.nearby, &other.one_way.nearby)
            && self.is_dropping == other.is_dropping
            && self.passing == other.passing
            && self.one_way.dropped == other.one_way.dropped
    }
}

impl fmt::Debug for RigidBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RigidBody")
            .field("velocity", &self.velocity)
            .field("mass", &self.mass)
            .field("gravity_scale", &self.gravity_scale)
            .field("drag", &self.drag)
            .field("bounce", &self.bounce)
            .field("max_slope", &self.max_slope)
            .field("force", &self.force)
            .field("floor", &self.floor)
            .field("is_dropping", &self.is_dropping)
            .field("passing", &self.passing)
            .field("one_way", &self.one_way)
            .finish()
    }
}

impl Default for RigidBody {
    fn default() -> Self {
        Self::new()
    }
}

/// The [`OneWayMemory`] is written only in text, such as a save. The checksum is taken over the binary form.
#[cfg(feature = "serde")]
mod save {
    use serde::ser::SerializeStruct;
    use serde::{Serialize, Serializer};

    use super::{OneWayMemory, RigidBody};

    impl Serialize for RigidBody {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let Self {
                velocity,
                mass,
                gravity_scale,
                drag,
                bounce,
                max_slope,
                force,
                floor,
                is_dropping,
                passing,
                one_way,
                sleep: _,
            } = self;
            let writes_memory =
                serializer.is_human_readable() && *one_way != OneWayMemory::default();
            let mut fields =
                serializer.serialize_struct("RigidBody", 10 + usize::from(writes_memory))?;
            fields.serialize_field("velocity", velocity)?;
            fields.serialize_field("mass", mass)?;
            fields.serialize_field("gravity_scale", gravity_scale)?;
            fields.serialize_field("drag", drag)?;
            fields.serialize_field("bounce", bounce)?;
            fields.serialize_field("max_slope", max_slope)?;
            fields.serialize_field("force", force)?;
            fields.serialize_field("floor", floor)?;
            fields.serialize_field("is_dropping", is_dropping)?;
            fields.serialize_field("passing", passing)?;
            if writes_memory {
                fields.serialize_field("one_way", one_way)?;
            }
            fields.end()
        }
    }
}
