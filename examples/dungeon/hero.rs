//! The hero, who walks, strikes and uses things as the player says.

use actor_core::prelude::*;
use dungeon_parts::{Armor, Character, Melee, Regeneration, Usable, can_see};
use serde::{Deserialize, Serialize};

use super::art::Art;

const SPEED: f32 = 150.0;
const REACH: f32 = 36.0;

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("hero"))]
pub struct Hero {
    pub transform: Transform,
    #[bundle(Character { melee: Melee::new(4, 0.4), ..Character::new(Art::Hero.sprite(), 50, 0) })]
    base: Character,
    #[component(Armor(1))]
    armor: Armor,
    #[component(Regeneration(1))]
    regeneration: Regeneration,
    #[component(Text::default().size(16.0).offset(vec2(0.0, -36.0)).layer(2))]
    hint: Text,
}

impl Hero {
    /// Hits every enemy in reach that no wall hides.
    fn strike(this: &mut Live<Self>) -> Option<()> {
        let (me, here) = (this.id(), this.transform.position);
        let blow = this.base.melee.strike(me)?;
        for other in this.world.query(&Collider::circle(REACH), here, "character") {
            let there = this.world.transform(other)?.position;
            if other != me && can_see(this.world, here, there) {
                this.world.send(other, blow.clone());
            }
        }
        Some(())
    }

    /// Something in reach that can be used, and its prompt. Doors, levers and chests are alike here.
    fn usable(&self, world: &World) -> Option<(ActorId, &'static str)> {
        world
            .query_iter(&Collider::circle(REACH), self.transform, Filter::all())
            .find_map(|thing| Some((thing, world.interface::<dyn Usable>(thing)?.prompt()?)))
    }
}

#[behavior]
impl Hero {
    fn tick(this: &mut Live<Self>) -> Option<()> {
        let input = this.world.input();
        this.base.body.velocity = input.axis2("x", "y").clamp_length_max(1.0) * SPEED;
        if input.held("strike") {
            Self::strike(this);
        }

        this.hint.text.clear();
        let (thing, prompt) = this.usable(this.world)?;
        this.hint.text = format!("E: {prompt}");
        if input.pressed("use") {
            this.world.implementor::<dyn Usable>(thing)?.use_by(this.world, this.id());
        }
        Some(())
    }
}
