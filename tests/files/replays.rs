use std::panic::{AssertUnwindSafe, catch_unwind};

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

fn build(seed: u64) -> Game {
    Game::builder().seed(seed).build(level("actors: [Orc, Orc(at: (20, 0))]").unwrap()).unwrap()
}

fn record(frames: u32) -> (Replay, Game) {
    let mut game = build(9);
    game.input_mut().player_mut(3).set_pointer(vec2(1.0, 2.0));
    let mut replay = Replay::new(&game).unwrap();
    for frame in 0..frames {
        feed(&mut game, frame);
        replay.record(&mut game, frame as f32 / 997.0).unwrap();
    }
    (replay, game)
}

#[test]
fn a_replay_from_a_file_ends_in_the_recorded_world() {
    let ((replay, recorded), path) = (record(50), folder("replay").join("run.replay"));
    replay.save(&path).unwrap();
    let replay = Replay::load(&path).unwrap();
    let mut game = build(replay.seed());
    replay.verify(&mut game).unwrap();
    assert_eq!(game.world().diff(recorded.world()).unwrap(), None);
    assert!(all::<Orc>(&game)[0].roars > 3);
}

#[test]
fn the_first_frame_that_differs_is_reported() {
    let (replay, mut game) = (record(50).0, build(9));
    (0..30).for_each(|index| replay.step(&mut game, index).unwrap());
    game.world_mut().iter_mut::<Orc>().for_each(|(_, orc)| orc.met += 1);
    let error = replay.step(&mut game, 30).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Desync && error.to_string().contains("at frame 31:"),
        "{error}"
    );
    assert!(replay.step(&mut game, 50).unwrap_err().to_string().contains("ends before frame 51"));

    let edited = unsealed(&replay.save_to_string().unwrap()).replacen("axis: 1.0", "axis: 0.5", 1);
    let mut game = build(9);
    assert!(
        Replay::load_from_str(&edited)
            .unwrap()
            .verify(&mut game)
            .unwrap_err()
            .to_string()
            .contains("at frame 21:")
    );
    assert_eq!(game.world().time().frame, 21);
    assert!(
        replay
            .verify(&mut build(1))
            .unwrap_err()
            .to_string()
            .ends_with("its seed is 1, and the replay's is 9")
    );
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct Mine {
    transform: Transform,
}

#[behavior]
impl Mine {
    fn tick(&self, input: &Input) -> Result<(), &'static str> {
        assert!(!input.pressed("step on it"), "boom");
        Err("tick, tick")
    }
}

#[test]
fn a_replay_goes_through_errors_and_repeats_a_panic() {
    let build = || Game::new(Level::new("field").actor(Mine::default())).unwrap();
    let mut game = build();
    let mut replay = Replay::new(&game).unwrap();
    replay.record(&mut game, DT).unwrap_err();
    replay.record(&mut game, f32::NAN).unwrap_err();
    Replay::load_from_str(&replay.save_to_string().unwrap()).unwrap().verify(&mut build()).unwrap();

    game.input_mut().press("step on it");
    catch_unwind(AssertUnwindSafe(|| replay.record(&mut game, DT))).unwrap_err();
    let replay = Replay::load_from_str(&replay.save_to_string().unwrap()).unwrap();
    assert_eq!(
        catch_unwind(|| replay.verify(&mut build())).unwrap_err().downcast_ref(),
        Some(&"boom")
    );
}
