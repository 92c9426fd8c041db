//! What stands about in the world: people, signs, torches and treasure.

use actor_core::prelude::*;
use actor_core::{BlendMode, Outbox, Particles};
use serde::{Deserialize, Serialize};

use super::art::{LIGHT, atlas, feet, figure, glow, item};
use super::hero::{Greeted, Hero, Pushed, Treasure};
use super::screens::dialogue::Dialogue;

fn obstacle() -> Collider {
    feet(12.0, 10.0).channel("prop")
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery", "speaker"))]
pub struct Elder {
    transform: Transform,
    #[component(obstacle())]
    shape: Collider,
    #[component(figure("elder"))]
    sprite: Sprite,
    #[component(atlas("elder").animation())]
    animation: Animation,
    text: String,
}

#[behavior]
impl Elder {
    fn on_greeted(&self, out: &mut Outbox, Greeted(name): Greeted) {
        out.spawn(Dialogue::new("Elder Marrow", &self.text, &name));
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery", "speaker"))]
pub struct Sign {
    transform: Transform,
    #[component(obstacle())]
    shape: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["sign"]))]
    animation: Animation,
    text: String,
}

#[behavior]
impl Sign {
    fn on_greeted(&self, out: &mut Outbox, Greeted(name): Greeted) {
        out.spawn(Dialogue::new("A weathered sign", &self.text, &name));
    }
}

fn embers() -> Particles {
    Particles::new()
        .rate(5.0)
        .offset(vec2(0.0, -17.0))
        .area(vec2(2.0, 6.0))
        .direction(Vec2::NEG_Y, 0.7)
        .speed(8.0..18.0)
        .lifetime(0.6..1.3)
        .sizes(1.0, 1.0)
        .colors(Color::hex(0xffd070), Color::hex(0xe04010).with_alpha(0.2))
        .blend(BlendMode::Additive)
        .layer(LIGHT)
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"))]
pub struct Torch {
    transform: Transform,
    #[component(obstacle())]
    shape: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["torch"]))]
    #[wire(Sprite = sprite)]
    animation: Animation,
    #[component(glow(88.0, Color::hex(0x50260c)).offset(vec2(0.0, -14.0)))]
    light: Sprite,
    #[component(embers())]
    embers: Particles,
}

/// The hero remembers which have been picked up, so a save need not hold the rest.
#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"))]
pub struct Gem {
    transform: Transform,
    #[component(feet(12.0, 12.0).overlaps("hero"))]
    reach: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["gem"]))]
    animation: Animation,
    #[find]
    hero: Handle<Hero>,
}

impl Gem {
    fn spot(&self) -> [i32; 2] {
        self.transform.position.as_ivec2().into()
    }
}

#[behavior]
impl Gem {
    fn begin_play(this: &mut Live<Self>) {
        if this.world[this.hero].gems_taken.contains(&this.spot()) {
            this.destroy();
        }
    }

    fn on_touched(this: &mut Live<Self>, _: OverlapBegin) {
        let (hero, spot) = (this.hero, this.spot());
        this.world[hero].gems_taken.insert(spot);
        this.world.send(hero, Treasure::Gem);
        this.destroy();
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Relic {
    transform: Transform,
    #[component(feet(12.0, 12.0).overlaps("hero"))]
    reach: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["relic"]))]
    #[wire(Sprite = sprite)]
    animation: Animation,
    #[component(glow(70.0, Color::hex(0x807030)))]
    light: Sprite,
}

#[behavior]
impl Relic {
    fn on_touched(&self, out: &mut Outbox, touch: OverlapBegin) {
        out.send(touch.other, Treasure::Relic);
        out.destroy(out.id());
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Chest {
    pub transform: Transform,
    #[component(feet(14.0, 12.0).channel("prop"))]
    shape: Collider,
    #[component(figure("items"))]
    sprite: Sprite,
    #[component(item(&["chest_shut", "chest_open"]))]
    animation: Animation,
    #[find]
    hero: Handle<Hero>,
    #[init(Some(Treasure::Gems))]
    pub holds: Option<Treasure>,
}

#[behavior]
impl Chest {
    fn on_pushed(&mut self, out: &mut Outbox, _: Pushed) -> Option<()> {
        out.send(self.hero, self.holds.take()?);
        self.animation.play("chest_open");
        Some(())
    }
}
