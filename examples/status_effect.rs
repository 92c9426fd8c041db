//! A component attached at run time, which damages a sibling component on a timer and then removes itself.
//!
//! ```text
//! `Poison` requires `Health`, which `Statue` does not have: attach the `Health` first
//! second 1: 90 health, poisoned: true
//! second 2: 80 health, poisoned: true
//! second 3: 80 health, poisoned: false
//! ```

use actor_core::prelude::*;

#[derive(Message, Clone)]
struct Pulse;

#[derive(Message, Clone)]
struct WearOff;

#[component]
struct Health(u32);

#[component(requires(Health), unique)]
struct Poison;

#[behavior]
impl Poison {
    fn begin_play(this: &mut Live<Self>) {
        // These timers target the component, so they are cancelled when it is detached.
        this.world.every(1.0, this.component_id(), Pulse);
        this.world.after(2.5, this.component_id(), WearOff);
    }

    fn on_pulse(&self, health: &mut Health, _: Pulse) {
        health.0 -= 10;
    }

    fn on_wear_off(this: &mut Live<Self>, _: WearOff) -> Result<(), Error> {
        this.detach()
    }
}

#[derive(Actor)]
struct Orc {
    transform: Transform,
    #[component(Health(100))]
    health: Health,
}

#[derive(Actor, Default)]
struct Statue {
    transform: Transform,
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(Level::new("swamp"))?;
    let world = game.world_mut();
    let orc = world.spawn(Orc::default());
    let statue = world.spawn(Statue::default());
    world.attach(orc, Poison)?;
    println!("{}", world.attach(statue, Poison).unwrap_err());

    for second in 1..=3 {
        game.step(1.0)?;
        let is_poisoned = game.world().component::<Poison>(orc).is_some();
        println!("second {second}: {} health, poisoned: {is_poisoned}", game.world()[orc].health.0);
    }
    Ok(())
}
