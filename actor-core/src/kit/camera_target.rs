//! `CameraTarget`: makes the camera follow an actor.

use crate::{
    ComponentHandle, Disabled, Enabled, LevelChanged, Live, Rect, Transform, Vec2, World, behavior,
    component,
};

/// Makes the camera follow its actor. Of several, the first enabled one in spawn order has the camera.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor)]
/// struct Explorer {
///     transform: Transform,
///     #[component(CameraTarget::new().zoom(2.0).smoothing(0.1))]
///     camera: CameraTarget,
/// }
/// ```
#[component(tick_group = PostUpdateWork, tick_when_paused)]
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct CameraTarget {
    /// The point on the actor that is followed.
    pub offset: Transform,
    /// As [`Camera::zoom`](crate::Camera::zoom).
    pub zoom: f32,
    /// As [`Camera::smoothing`](crate::Camera::smoothing). At the start of a level the camera snaps to its target
    /// regardless.
    pub smoothing: f32,
    /// As [`Camera::limits`](crate::Camera::limits).
    pub limits: Option<Rect>,
    /// As [`Camera::dead_zone`](crate::Camera::dead_zone).
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    pub dead_zone: Vec2,
}

impl CameraTarget {
    /// A target at zoom 1, without smoothing or limits.
    pub fn new() -> Self {
        Self {
            offset: Transform::IDENTITY,
            zoom: 1.0,
            smoothing: 0.0,
            limits: None,
            dead_zone: Vec2::ZERO,
        }
    }

    /// Follows a point away from its actor's position.
    pub fn offset(self, offset: impl Into<Transform>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets its zoom.
    pub fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Sets its smoothing.
    pub fn smoothing(self, seconds: f32) -> Self {
        Self { smoothing: seconds, ..self }
    }

    /// Keeps the view inside part of the world.
    pub fn limits(self, limits: Rect) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// Sets its dead zone.
    pub fn dead_zone(self, width: f32, height: f32) -> Self {
        Self { dead_zone: Vec2::new(width, height), ..self }
    }

    fn apply(&self, camera: &mut crate::Camera) {
        camera.zoom = self.zoom;
        camera.smoothing = self.smoothing;
        camera.limits = self.limits;
        camera.dead_zone = self.dead_zone;
    }

    /// The first enabled target on an active actor, in spawn order.
    fn first_enabled(world: &World) -> Option<ComponentHandle<Self>> {
        let actors =
            world.each::<Self>().map(|(actor, _)| actor).filter(|&actor| world.is_active(actor));
        let mut targets =
            actors.flat_map(|actor| world.components::<Self>(actor)).map(|(handle, _)| handle);
        targets.find(|&handle| world.is_enabled(handle))
    }

    /// Points the camera at the first enabled target, or at nothing if there is none.
    fn assign_camera(world: &mut World) {
        let first = Self::first_enabled(world);
        let mut camera = *world.camera();
        camera.target = first.map(Into::into);
        if let Some(first) = first {
            world[first].apply(&mut camera);
            // On a level's first frame the camera snaps to the target, without smoothing.
            if world.time().frame == 0
                && let Some(at) = world.world_transform(first)
            {
                camera.look_at(at.position);
            }
        }
        *world.camera_mut() = camera;
    }
}

impl Default for CameraTarget {
    fn default() -> Self {
        Self::new()
    }
}

#[behavior]
impl CameraTarget {
    fn on_enabled(this: &mut Live<'_, Self>, _: Enabled) {
        Self::assign_camera(this.world);
    }

    fn on_disabled(this: &mut Live<'_, Self>, _: Disabled) {
        if this.world.camera().target == Some(this.component_id().into()) {
            Self::assign_camera(this.world);
        }
    }

    fn on_level_changed(this: &mut Live<'_, Self>, _: LevelChanged) {
        Self::assign_camera(this.world);
    }

    fn tick(this: &mut Live<'_, Self>) {
        if this.world.camera().target == Some(this.component_id().into()) {
            this.clone().apply(this.world.camera_mut());
        }
    }
}
