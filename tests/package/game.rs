//! A game that knows the framework only as a dependency.

use actor_core::prelude::*;

#[component]
struct Fall(f32);

#[behavior]
impl Fall {
    fn tick(&self, transform: &mut Transform, dt: f32) {
        transform.position.y += self.0 * dt;
    }
}

#[derive(Actor)]
struct Stone {
    transform: Transform,
    #[component(Fall(10.0))]
    fall: Fall,
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(Level::new("well").actor(Stone::default()))?;
    game.step(0.5)?;
    game.world().iter::<Stone>().for_each(|(_, stone)| println!("{}", stone.transform.position));
    Ok(())
}
