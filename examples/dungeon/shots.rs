//! Attacks at long range.

use actor_core::prelude::*;
use dungeon_parts::{Chase, Damage, Health};
use serde::{Deserialize, Serialize};

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Shot {
    transform: Transform,
    #[component(Collider::circle(4.0).overlaps("character").overlaps("wall"))]
    collider: Collider,
    #[component(Shape::circle(4.0).color(Color::hex(0xffe066)).layer(1))]
    look: Shape,
    velocity: Vec2,
}

impl Shot {
    pub fn fired(by: ActorId, from: Vec2, direction: Vec2) -> Spawn<Self> {
        Self { velocity: direction * 220.0, ..Self::default() }.at(from).instigated_by(by)
    }
}

#[behavior]
impl Shot {
    fn tick(&mut self, dt: f32) {
        self.transform.position += self.velocity * dt;
    }

    /// It hurts anyone but the one who fired it, who gets the blame.
    fn on_overlap(this: &mut Live<Self>, overlap: OverlapBegin) -> Option<()> {
        let by = this.world.instigator(this.id()).filter(|&by| by != overlap.other)?;
        this.destroy();
        if this.world.component::<Health>(overlap.other).is_some() {
            this.world.send(overlap.other, Damage { amount: 3, by });
        }
        Some(())
    }
}

/// Fires at the prey of its actor's `Chase`.
#[component(requires(Chase), tick_interval = 0.9)]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Gun {
    pub offset: Transform,
}

#[behavior]
impl Gun {
    fn tick(this: &mut Live<Self>) {
        if let Some(heading) = this.sibling::<Chase>().heading {
            this.world.spawn(Shot::fired(this.id(), this.world_transform().position, heading));
        }
    }
}
