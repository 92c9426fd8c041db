//! Doors and levers, which the hero knows only as `Usable`.

use actor_core::prelude::*;
use dungeon_parts::Usable;
use serde::{Deserialize, Serialize};

use super::art::{Art, TILE};

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(implements(Usable))]
pub struct Door {
    transform: Transform,
    #[component(Collider::rect(TILE, TILE).channel("wall"))]
    collider: Collider,
    #[component(Art::Door.sprite())]
    look: Sprite,
    is_locked: bool,
    is_open: bool,
}

impl Door {
    /// A door that only a lever opens.
    pub fn gate() -> Self {
        Self { look: Art::Gate.sprite(), is_locked: true, ..Self::default() }
    }

    fn open(this: &mut Live<Self>) {
        this.is_open = true;
        this.look.opacity = 0.15;
        this.set_enabled(Self::COMPONENTS.collider, false);
    }
}

impl Usable for Door {
    fn prompt(&self) -> Option<&'static str> {
        (!self.is_locked && !self.is_open).then_some("open")
    }

    fn use_by(this: &mut Live<Self>, _: ActorId) {
        if !this.is_locked {
            Self::open(this);
        }
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(implements(Usable))]
pub struct Lever {
    transform: Transform,
    #[component(Collider::circle(9.0))]
    collider: Collider,
    #[component(Shape::circle(8.0).color(Color::hex(0x6f7896)))]
    pivot: Shape,
    #[component(Shape::capsule(3.0, 24.0).color(Color::hex(0xffd24a)).offset(vec2(0.0, -9.0)))]
    #[mount(pivot)]
    handle: Shape,
    #[find(tag = "gate")]
    gate: Handle<Door>,
    is_pulled: bool,
}

impl Usable for Lever {
    fn prompt(&self) -> Option<&'static str> {
        (!self.is_pulled).then_some("pull")
    }

    fn use_by(this: &mut Live<Self>, _: ActorId) {
        this.is_pulled = true;
        this.pivot.offset.rotation = 1.0;
        if let Some(mut gate) = this.world.live(this.gate) {
            Door::open(&mut gate);
        }
    }
}
