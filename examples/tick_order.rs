//! Changing when actors tick: by group, by prerequisite and by interval.
//!
//! ```text
//! as spawned: camera rider horse
//! camera in a later group: rider horse camera
//! rider after horse: horse rider camera
//! horse only now and then: rider camera
//! ```

use actor_core::prelude::*;

#[derive(Actor)]
struct Named {
    transform: Transform,
    name: &'static str,
}

#[behavior]
impl Named {
    fn tick(&self) {
        print!(" {}", self.name);
    }
}

fn show(game: &mut Game, caption: &str) -> Result<(), Error> {
    print!("{caption}:");
    game.step(1.0 / 60.0)?;
    println!();
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(Level::new("ranch"))?;
    let spawn = |name| game.world_mut().spawn(Named { transform: Transform::IDENTITY, name });
    let [camera, rider, horse] = ["camera", "rider", "horse"].map(spawn);
    show(&mut game, "as spawned")?;

    game.world_mut().set_tick_group(camera, TickGroup::PostPhysics);
    show(&mut game, "camera in a later group")?;

    game.world_mut().tick_after(rider, horse)?;
    show(&mut game, "rider after horse")?;

    game.world_mut().set_tick_interval(horse, 0.5);
    show(&mut game, "horse only now and then")
}
