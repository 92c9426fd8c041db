use serde::{Deserialize, Serialize};

use super::{BUDGET, SharedTimeline};
use actor_core::prelude::*;

/// It wanders by the input and by chance, and leaves marks that vanish.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Walker {
    transform: Transform,
    jumps: u32,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Mark {
    transform: Transform,
}

#[behavior]
impl Walker {
    fn tick(this: &mut Live<Self>) {
        let input = this.world.input();
        this.transform.position.x += input.axis("x") + this.world.random(-1.0..1.0);
        if input.pressed("jump") {
            this.jumps += 1;
            this.world.spawn(Mark::default().with(Lifespan::new(0.5)));
        }
    }
}

fn build() -> Game {
    Game::builder()
        .bindings(Bindings::new().action("jump", Key::Space))
        .build(Level::new("road").actor(Walker::default()))
        .unwrap()
}

fn walker(world: &World) -> &Walker {
    world.iter::<Walker>().next().unwrap().1
}

/// Plays, with an edit at frame 100, and returns the checksum of each frame.
fn play(game: &mut Game, frames: u32) -> Vec<u64> {
    let mut checksums = Vec::new();
    for frame in 0..frames {
        game.input_mut().set_axis("x", (frame / 7 % 3) as f32 - 1.0);
        if frame % 45 == 20 {
            game.button_down(Key::Space)
        } else {
            game.button_up(Key::Space)
        }
        if frame == 100 {
            game.world_mut().iter_mut::<Walker>().for_each(|(_, it)| it.transform.position.y = 5.0);
        }
        checksums.push(game.checksum().unwrap());
        game.step(1.0 / (50 + frame % 20) as f32).unwrap();
    }
    checksums.push(game.checksum().unwrap());
    checksums
}

#[test]
fn recording_changes_no_checksum_and_any_frame_has_its_own() {
    let mut game = build();
    let timeline = SharedTimeline::attach(&mut game, BUDGET);
    let checksums = play(&mut game, 200);
    assert_eq!(checksums, play(&mut build(), 200));
    let rng = &mut crate::Rng::new(1);
    for frame in (0..=200).rev().chain(0..=200).chain((0..200).map(|_| rng.range(0..201))) {
        timeline.lock().seek(&mut game, frame);
        assert_eq!(game.checksum().unwrap(), checksums[frame as usize], "frame {frame}");
    }
}

#[test]
fn an_edit_or_a_step_cuts_off_the_future_and_keeps_the_past() {
    let mut game = build();
    let timeline = SharedTimeline::attach(&mut game, BUDGET);
    let checksums = play(&mut game, 200);
    timeline.lock().seek(&mut game, 150);
    game.step(0.1).unwrap();
    assert_eq!(timeline.lock().end(), 151);
    timeline.lock().seek(&mut game, 70);
    game.world_mut().spawn(Mark::default());
    let edited = game.checksum().unwrap();
    timeline.lock().seek(&mut game, 69);
    assert_eq!((game.checksum().unwrap(), timeline.lock().end()), (checksums[69], 70));
    timeline.lock().seek(&mut game, 999);
    assert_eq!(game.checksum().unwrap(), edited);
}

#[test]
fn it_keeps_within_its_budget_and_what_it_keeps_is_right() {
    let (mut game, budget) = (build(), 600 << 10);
    let timeline = SharedTimeline::attach(&mut game, budget);
    let checksums = play(&mut game, 3000);
    let timeline = &mut *timeline.lock();
    let earliest = timeline.earliest().unwrap();
    assert!(
        timeline.size() <= budget && (1..2900).contains(&earliest),
        "{} from {earliest}",
        timeline.size()
    );
    timeline.seek(&mut game, 0);
    assert_eq!(
        (timeline.position(), game.checksum().unwrap()),
        (earliest, checksums[earliest as usize])
    );
    let mut other = build();
    timeline.export(&mut game).unwrap().verify(&mut other).unwrap();
    assert_eq!(other.checksum().unwrap(), checksums[3000]);
}

#[test]
fn the_last_change_of_a_value_is_found_across_keyframes_and_edits() {
    let mut game = build();
    let timeline = SharedTimeline::attach(&mut game, BUDGET);
    play(&mut game, 200);
    let timeline = &mut *timeline.lock();
    assert_eq!(timeline.last_change(|world| walker(world).transform.position.y, || true), Ok(100));
    assert_eq!(timeline.last_change(|_| 0, || true), Err(0));
    assert_eq!(timeline.last_change(|_| 0, || false), Err(199));
    let changes = Vec::from_iter(std::iter::from_fn(|| {
        let frame = timeline.last_change(|world| walker(world).jumps, || true).ok()?;
        timeline.seek(&mut game, frame);
        Some(frame)
    }));
    assert_eq!(changes, [156, 111, 66, 21]);
}

#[test]
fn an_exported_replay_has_the_edits_and_leaves_the_game_where_it_was() {
    let mut game = build();
    let timeline = SharedTimeline::attach(&mut game, BUDGET);
    let checksums = play(&mut game, 200);
    timeline.lock().seek(&mut game, 130);
    let text = timeline.lock().export(&mut game).unwrap().save_to_string().unwrap();
    assert_eq!((game.checksum().unwrap(), timeline.lock().end()), (checksums[130], 200));
    let mut other = build();
    Replay::load_from_str(&text).unwrap().verify(&mut other).unwrap();
    assert_eq!((other.checksum().unwrap(), text.matches("load:").count()), (checksums[200], 1));
}

#[test]
fn a_game_that_cannot_be_copied_says_why_and_plays_on() {
    #[derive(Actor, Default)]
    struct Unique {
        transform: Transform,
    }
    let mut game = Game::new(Level::new("gallery").actor(Unique::default())).unwrap();
    let timeline = SharedTimeline::attach(&mut game, BUDGET);
    game.step(0.1).unwrap();
    timeline.lock().seek(&mut game, 0);
    assert!(timeline.lock().earliest().unwrap_err().contains("Unique"));
    assert_eq!(game.world().time().frame, 1);
}

#[test]
fn a_load_that_was_scrubbed_away_is_not_repeated() {
    let save = build().save_to_string().unwrap();
    let serve = move |game: &mut Game| match game.world().time().frame {
        10 if game.world().input().held("load") => game.load_from_str(&save),
        _ => Ok(()),
    };
    let level = Level::new("road").actor(Walker::default());
    let mut game = Game::builder().between_steps(serve).build(level).unwrap();
    let timeline = SharedTimeline::attach(&mut game, BUDGET);
    for frame in 0..10 {
        if frame == 9 {
            game.input_mut().press("load");
        }
        game.step(0.1).unwrap();
    }
    assert_eq!(game.world().time().frame, 0, "it has loaded");

    timeline.lock().seek(&mut game, 5);
    game.step(0.1).unwrap();
    game.step(0.1).unwrap();
    let checksum = game.checksum().unwrap();
    timeline.lock().seek(&mut game, 0);
    timeline.lock().seek(&mut game, 6);
    game.step(0.1).unwrap();
    assert_eq!(game.checksum().unwrap(), checksum);
}
