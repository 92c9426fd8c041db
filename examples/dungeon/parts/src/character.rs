//! The bundle that the hero and the enemies share.

use actor_core::{Bundle, prelude::*};
use serde::{Deserialize, Serialize};

use crate::{Health, Melee};

/// What everything that walks and fights has in common.
#[derive(Bundle, Clone, Serialize, Deserialize)]
pub struct Character {
    /// Takes the damage that is sent to the actor.
    #[component]
    pub health: Health,
    /// Its attack at close range.
    #[component]
    pub melee: Melee,
    /// On the channel `character`, and blocked by walls and other characters.
    #[component]
    pub collider: Collider,
    /// Set its velocity to walk.
    #[component]
    pub body: RigidBody,
    /// Its picture.
    #[component]
    pub look: Sprite,
}

impl Character {
    /// A character with `hp` hit points, who can deal `damage` once a second.
    pub fn new(look: Sprite, hp: u32, damage: u32) -> Self {
        Self {
            health: Health { hp, max: hp },
            melee: Melee::new(damage, 1.0),
            collider: Collider::circle(12.0)
                .channel("character")
                .blocks("character")
                .blocks("wall"),
            body: RigidBody::new().gravity_scale(0.0),
            look,
        }
    }
}
