//! The game that `reload` edits while it runs. Its ball rolls for 20 steps.

use actor_core::prelude::*;
use actor_core::{CodeReload, WindowOptions};
use serde::{Deserialize, Serialize};

const SPEED: f32 = 1.0;
const PAINT: Color = Color::hex(0xff0000);

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Ball {
    transform: Transform,
    #[init(0)]
    steps: u32,
    spare: u32,
}

#[behavior]
impl Ball {
    fn tick(&mut self) {
        if self.steps < 20 {
            self.transform.position.x += SPEED;
        }
        self.steps += 1;
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(vec2(400.0, 200.0), 150.0, PAINT);
    }
}

fn main() -> Result<(), Error> {
    let options = WindowOptions::new().reload_code(CodeReload::new().replay(std::env::args().len() > 1));
    Game::new(Level::new("Lane").actor(Ball::default()))?.run_driven(options, |game, dt| {
        let (_, ball) = game.world().iter::<Ball>().next().unwrap();
        println!("step {} {} {}", ball.steps, ball.transform.position.x, ball.spare);
        game.step(dt)
    })
}
