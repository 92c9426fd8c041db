//! `ChildActor`: a component that spawns and owns another actor.

use crate::{
    Actor, ComponentId, Destroyed, Disabled, Enabled, Handle, Initialized, Live, Spawnable,
    Transform, TransformChanged, behavior, component,
};

/// Spawns another actor as a child of its own, and owns it.
///
/// The child is a clone of the template, placed at this component's `offset`. It is there by the
/// parent's `begin_play`, is inactive while this component is disabled, and is destroyed when this
/// component is detached or ends.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Clone, Default)]
/// struct Turret { transform: Transform, ammo: u32 }
///
/// #[derive(Actor)]
/// struct Tank {
///     transform: Transform,
///     #[component(ChildActor::new(Turret::default()).offset(vec2(0.0, -10.0)))]
///     turret: ChildActor<Turret>,
/// }
///
/// #[behavior]
/// impl Tank {
///     fn begin_play(this: &mut Live<Self>) {
///         this.world[this.turret.child()].ammo = 40;
///     }
/// }
/// # let game = Game::new(Level::new("field").actor(Tank::default()))?;
/// # assert_eq!(game.world().iter::<Turret>().next().unwrap().1.ammo, 40);
/// # Ok::<(), Error>(())
/// ```
#[component]
#[derive(Clone, Debug)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ChildActor<A: Actor + Clone> {
    /// What the child starts as. Its own transform is replaced by `offset`.
    pub template: A,
    /// Where the child sits on its parent. A change moves the child at the end of the frame.
    #[cfg_attr(feature = "serde", serde(default))]
    pub offset: Transform,
    #[cfg_attr(feature = "serde", serde(default))]
    child: Handle<A>,
    /// The offset that was last written to the child's transform. The transform is overwritten only when `offset`
    /// differs from this, so the child can otherwise move by itself.
    #[cfg_attr(feature = "serde", serde(default))]
    applied: Transform,
}

/// Attached to the child of a [`ChildActor`], so that the child knows which component owns it.
#[component(unique)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct OwnedBy {
    /// The `ChildActor`.
    pub component: ComponentId,
}

#[behavior]
impl OwnedBy {
    /// A `ChildActor` gets no `Disabled` message if it is disabled while its actor is inactive or stopped. The child
    /// therefore checks its owner whenever it is enabled itself.
    fn on_enabled(this: &mut Live<'_, Self>, _: Enabled) {
        if !this.world.is_enabled(this.component) {
            this.world.set_active(this.id(), false);
        }
    }
}

impl<A: Actor + Clone> ChildActor<A> {
    /// A component that will spawn a clone of `template`, at its own actor's position.
    pub fn new(template: A) -> Self {
        Self {
            template,
            offset: Transform::default(),
            child: Handle::default(),
            applied: Transform::default(),
        }
    }

    /// Moves the child away from its parent's position, or turns or scales it too.
    pub fn offset(self, offset: impl Into<Transform>) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// The child. Until this component is initialised, the handle does not resolve.
    pub fn child(&self) -> Handle<A> {
        self.child
    }

    /// Its `offset`, after those of the siblings that it is mounted on.
    fn place(this: &Live<'_, Self>) -> Transform {
        this.world.component_offset(this.component_id()).unwrap_or(this.offset)
    }

    fn place_child(this: &mut Live<'_, Self>) {
        let offset = Self::place(this);
        this.applied = offset;
        if let Some(transform) = this.world.transform_mut(this.child) {
            *transform = offset;
        }
    }

    /// Makes the child active exactly when this component is enabled.
    fn sync_active(this: &mut Live<'_, Self>) {
        this.world.set_active(this.child, this.world.is_enabled(this.component_id()));
    }
}

impl<A: Actor + Clone + Default> Default for ChildActor<A> {
    fn default() -> Self {
        Self::new(A::default())
    }
}

#[behavior]
impl<A: Actor + Clone> ChildActor<A> {
    fn on_initialized(this: &mut Live<'_, Self>, _: Initialized) {
        let owner = OwnedBy { component: this.component_id() };
        let child = this.template.clone().child_of(this.id()).with(owner);
        this.child = this.world.spawn_deferred(child);
        Self::place_child(this);
        Self::sync_active(this);
        this.world.finish_spawning(this.child);
    }

    fn on_enabled(this: &mut Live<'_, Self>, _: Enabled) {
        Self::sync_active(this);
    }

    fn on_disabled(this: &mut Live<'_, Self>, _: Disabled) {
        Self::sync_active(this);
    }

    fn on_moved(this: &mut Live<'_, Self>, _: TransformChanged) {
        if Self::place(this) != this.applied {
            Self::place_child(this);
        }
    }

    fn on_destroyed(this: &mut Live<'_, Self>, _: Destroyed) {
        this.world.destroy(this.child);
    }
}
