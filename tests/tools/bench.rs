//! What the inspector costs: `xvfb-run cargo bench --profile dev --features full,inspector --bench inspector`, and with `-- crowd` for
//! 100,000 actors.

#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../../examples/adventure/main.rs"]
mod adventure;
#[cfg(target_os = "linux")]
#[path = "../common/desk.rs"]
mod desk;

use std::time::Instant;

use actor_core::__private::Batcher;
use actor_core::prelude::*;
use actor_core::{DrawList, FrameClock, WindowOptions};

const FRAMES: u32 = 1200;

/// Plays the adventure twice, frame by frame in turn. The window records one of the two for its timeline.
fn closed() -> Result<(), Error> {
    let (mut list, mut batcher) = (DrawList::new(), Batcher::new());
    let mut frame = move |game: &mut Game| {
        let mut input = game.world().input().clone();
        adventure::autoplay::autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        let start = Instant::now();
        game.step(1.0 / 60.0)?;
        game.world().draw_visible(&mut list, None)?;
        batcher.build(&list, vec2(1280.0, 720.0));
        Ok::<_, Error>(start.elapsed().as_secs_f64())
    };
    let mut plain = adventure::build(3)?;
    adventure::build(3)?.run_driven(WindowOptions::new(), move |recorded, _| {
        let mut seconds = [0.0; 2];
        for index in 0..FRAMES as usize {
            for which in [index % 2, 1 - index % 2] {
                seconds[which] += frame(if which == 0 { &mut plain } else { &mut *recorded })?;
            }
        }
        let [without, with] = seconds.map(|it| it * 1e3 / f64::from(FRAMES));
        println!(
            "a frame takes {with:.3} ms, which is {:.3} times {without:.3} ms",
            with / without
        );
        recorded.world_mut().quit();
        recorded.step(0.0)
    })
}

#[derive(Actor, Clone, serde::Serialize, serde::Deserialize)]
struct Mote {
    transform: Transform,
    #[component(Shape::circle(4.0))]
    look: Shape,
    #[init(0.0)]
    age: f32,
}

#[behavior]
impl Mote {
    fn tick(&mut self, dt: f32) {
        self.age += dt;
    }
}

/// Times whole frames of the window, before and after the inspector opens.
fn crowd() -> Result<(), Error> {
    let place = |index: u32| vec2((index % 400) as f32, (index / 400) as f32) * 40.0;
    let level = Level::new("crowd").actors((0..100_000).map(|it| Mote::default().at(place(it))));
    let options = WindowOptions::new().size(1280, 720).clock(FrameClock::variable(1.0));
    let mut times = Vec::new();
    Game::new(level)?.run_driven(options, move |game, dt| {
        times.push(Instant::now());
        #[cfg(target_os = "linux")]
        if times.len() == 150 {
            desk::tool("xdotool", "search --name ^crowd$ windowfocus --sync key F2");
        }
        if times.len() == 300 {
            let [closed, open] =
                [20, 170].map(|at| (times[at + 120] - times[at]).as_secs_f64() * 1e3 / 120.0);
            println!(
                "a frame takes {open:.1} ms while it is open, which is {:.2} times {closed:.1} ms",
                open / closed
            );
            game.world_mut().quit();
        }
        game.step(dt)
    })
}

fn main() -> Result<(), Error> {
    if std::env::args().any(|it| it == "crowd") { crowd() } else { closed() }
}
