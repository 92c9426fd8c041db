#![cfg(test)]

// One line serves every macro in the crate.
extern crate stage as actor_core;

use stage::prelude::*;

#[derive(Actor, Default)]
struct Clock {
    transform: Transform,
    ticks: u32,
}

#[behavior]
impl Clock {
    fn tick(&mut self) {
        self.ticks += 1;
    }
}

#[test]
fn the_macros_find_a_renamed_crate() -> Result<(), Error> {
    let mut game = Game::new(Level::new("tower").actor(Clock::default()))?;
    game.step(1.0)?;
    assert_eq!(game.world().iter::<Clock>().next().unwrap().1.ticks, 1);
    Ok(())
}
