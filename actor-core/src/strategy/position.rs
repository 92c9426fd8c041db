//! `Position`: an actor's fixed-point position, and the events for its appearance and death.

use serde::{Deserialize, Serialize};

use super::player::{Owner, PlayerId};
use super::vector::FixedVec2;
use crate::{ActorId, Created, EndReason, Live, Transform, World, behavior, component};

/// Where an actor is. This value is authoritative, and is copied to `transform.position` after each frame's fixed
/// steps.
///
/// One that starts at the origin takes its place from the transform instead, once, so `.at(..)` and a level
/// file's `at` work. It emits [`Appeared`] and [`Died`]. The strategy components take it for a place in the
/// world, so its actor should have no parent that moves.
#[component(float_free, unique, tick_group = DuringPhysics)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position(pub FixedVec2);

/// An event, not a message: an actor with a [`Position`] has begun play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appeared {
    /// The actor.
    pub actor: ActorId,
    /// Where.
    pub position: FixedVec2,
}

/// An event, not a message: an actor with a [`Position`] has been destroyed. It cannot be read any more, so this
/// has what a view needs to show its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Died {
    /// The actor.
    pub actor: ActorId,
    /// Where it was.
    pub position: FixedVec2,
    /// Whose it was.
    pub owner: Option<PlayerId>,
    /// The tags that it had.
    pub tags: Vec<String>,
}

impl Position {
    /// Where an actor is, if it has a position.
    pub fn of(world: &World, actor: impl Into<ActorId>) -> Option<FixedVec2> {
        Some(world.component::<Self>(actor)?.0)
    }
}

#[behavior]
impl Position {
    fn on_created(&mut self, transform: &mut Transform, _: Created) {
        if self.0 == FixedVec2::ZERO {
            self.0 = FixedVec2::from_vec2(transform.position);
        }
        self.tick(transform);
    }

    fn begin_play(this: &mut Live<'_, Self>) {
        this.world.emit(Appeared { actor: this.id(), position: this.0 });
    }

    fn tick(&self, transform: &mut Transform) {
        transform.position = self.0.to_vec2();
    }

    fn end_play(this: &mut Live<'_, Self>, reason: EndReason) {
        let actor = this.id();
        if reason == EndReason::Destroyed && !this.world.is_alive(actor) {
            let owner = Owner::of(this.world, actor);
            let tags = this.world.tags(actor).map(str::to_owned).collect();
            this.world.emit(Died { actor, position: this.0, owner, tags });
        }
    }
}
