//! A child moves with its parent and is destroyed with it, unless it is detached first.
//!
//! ```text
//! aboard, the sailor is at 110
//! ashore, the sailor stays at 110
//! after the wreck: sailor true, mast false
//! ```

use actor_core::prelude::*;

#[derive(Actor, Clone, Default)]
struct Prop {
    transform: Transform,
}

#[derive(Actor)]
struct Boat {
    transform: Transform,
    #[component(ChildActor::new(Prop::default()).offset(vec2(0.0, -30.0)))]
    mast: ChildActor<Prop>,
}

#[behavior]
impl Boat {
    fn tick(&mut self, dt: f32) {
        self.transform.position.x += 100.0 * dt;
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new(Level::new("sea"))?;
    let boat = game.world_mut().spawn(Boat::default());
    let sailor = game.world_mut().spawn(Prop::default().at(vec2(10.0, 0.0)).child_of(boat));
    let sailor_x = |game: &Game| game.world().world_transform(sailor).unwrap().position.x;

    game.step(1.0)?;
    println!("aboard, the sailor is at {}", sailor_x(&game));

    game.world_mut().clear_parent(sailor);
    game.step(1.0)?;
    println!("ashore, the sailor stays at {}", sailor_x(&game));

    let world = game.world_mut();
    let mast = world[boat].mast.child();
    world.destroy(boat);
    println!("after the wreck: sailor {}, mast {}", world.is_alive(sailor), world.is_alive(mast));
    Ok(())
}
