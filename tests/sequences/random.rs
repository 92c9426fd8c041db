//! Seeded random play, in which sequences, timers and tweens start and stop each other and switch their objects. One game
//! plays straight on. A second is loaded from its own save before each frame, and a third is restored from a snapshot.

use actor_core::{Ease, Tween, TweenFinished, TweenValue};

use crate::*;

const SEEDS: u64 = 4;

/// Every sequence that has been started, and how many more actions this frame may take.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
struct Stage {
    started: Vec<SequenceId>,
    actions_left: u32,
}

fn seconds(world: &mut World) -> f32 {
    [0.0, 0.01, 0.1, 0.1, 0.25, 0.25, 0.5, 1.0][world.random(0..8usize)]
}

fn recent_sequence(world: &mut World) -> SequenceId {
    let back = world.random(0..12usize);
    world.resource::<Stage>().started.iter().rev().nth(back).copied().unwrap_or_default()
}

/// Takes one action from the frame's allowance, which keeps the play finite.
fn may_act(world: &mut World) -> bool {
    let left = &mut world.resource_mut::<Stage>().actions_left;
    left.checked_sub(1).map(|fewer| *left = fewer).is_some()
}

/// The same sequence and handlers for an actor and for a component.
macro_rules! player {
    ($name:ident) => {
        #[behavior]
        impl $name {
            fn begin_play(this: &mut Live<Self>) {
                Self::start(this);
            }

            fn end_play(this: &mut Live<Self>) {
                act(this.world);
            }

            fn on_say(this: &mut Live<Self>, Say(text): Say) {
                log(this.world, text);
                act(this.world);
            }

            fn on_finished(this: &mut Live<Self>, _: TweenFinished) {
                log(this.world, "tweened");
                act(this.world);
            }

            fn on_value(this: &mut Live<Self>, _: TweenValue) {
                act(this.world);
            }

            #[sequence]
            fn script(this: &mut Live<Self>, name: u32, turns: u32) {
                let mut kinds = String::new();
                for turn in 0..turns {
                    let kind = this.world.random(0..9u32);
                    match kind {
                        0..4 => wait!(seconds(this.world)),
                        4 => wait_until!(this.world.rng().chance(0.3)),
                        5 => {
                            let Say(text) = wait_for!(Say);
                            kinds += &text;
                        }
                        6 => wait!(recent_sequence(this.world)),
                        7 => wait!(Self::start(this)),
                        _ => act(this.world),
                    }
                    kinds += &kind.to_string();
                    this.turns += 1;
                    log(this.world, format!("{name}.{turn}:{kinds}"));
                    if this.world.rng().chance(0.4) {
                        act(this.world);
                    }
                }
            }
        }

        impl $name {
            fn start(this: &mut Live<Self>) -> SequenceId {
                if !may_act(this.world) {
                    return SequenceId::default();
                }
                let (name, turns) = (this.world.random(0..1000), this.world.random(1..9));
                let id = Self::script(this, name, turns);
                this.world.resource_mut::<Stage>().started.push(id);
                id
            }
        }
    };
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Player {
    transform: Transform,
    turns: u32,
    #[component]
    part: Part,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Part {
    turns: u32,
}

player!(Player);
player!(Part);

fn act(world: &mut World) {
    if !may_act(world) {
        return;
    }
    let players = Vec::from_iter(world.iter::<Player>().map(|(handle, _)| handle));
    let Some(&player) = world.rng().pick(&players).filter(|_| players.len() > 2) else {
        world.spawn(Player::default());
        return;
    };
    let other = players[world.random(0..players.len())];
    let parts = Vec::from_iter(world.component_ids(player));
    let part = parts[world.random(0..parts.len())];
    let target = if world.rng().chance(0.5) { Target::from(player) } else { Target::from(part) };
    let (mostly, evenly, delay) =
        (world.rng().chance(0.7), world.rng().chance(0.5), seconds(world));
    match world.random(0..26u32) {
        0..4 => _ = world.live(player).map(|mut it| Player::start(&mut it)),
        4 | 5 => world.send(target, say("s")),
        6 => world.broadcast(say("b")),
        7 | 8 => _ = world.after(delay, target, say("t")),
        9 | 10 => {
            let id = recent_sequence(world);
            world.stop_sequence(id);
        }
        11 | 12 => world.set_active(player, mostly),
        13 => world.set_enabled(part, mostly),
        14 => world.set_tick_when_paused(target, evenly),
        15 => world.set_always_run(target, evenly),
        16 | 17 => world.set_state(match (mostly, evenly) {
            (true, _) => WorldState::Running,
            (false, true) => WorldState::Paused,
            (false, false) => WorldState::Stopped,
        }),
        18 => world.destroy(player),
        19 => _ = world.spawn(Player::default()),
        20 => _ = world.attach(player, Part::default()),
        21 => _ = world.detach(part),
        22 => {
            let tween =
                if evenly { Tween::rotation(delay, delay) } else { Tween::value(0.0, 1.0, delay) };
            let id = tween.ease(Ease::OutBack).delay(seconds(world)).start(world, target);
            world.resource_mut::<Stage>().started.push(id);
        }
        23 => _ = world.set_parent(player, other),
        24 => {
            let deferred = world.spawn_deferred(Player::default());
            _ = world.live(deferred).map(|mut it| Player::start(&mut it));
            if mostly {
                world.finish_spawning(deferred);
            }
        }
        _ if mostly => world.set_persistent(player, evenly),
        _ => world.open(Level::new("next")),
    }
}

fn stage(seed: u64) -> Game {
    let builder = Game::builder().seed(seed).resource(Log::default()).resource(Stage::default());
    builder.build(Level::new("stage")).unwrap()
}

/// Returns what the frame logged and reported.
fn play_frame(game: &mut Game) -> String {
    let world = game.world_mut();
    world.resource_mut::<Stage>().actions_left = 30;
    for _ in 0..3 {
        act(world);
    }
    let dt = [0.0, 1.0 / 60.0, 0.1, 0.25, 0.7][world.random(0..5usize)];
    let errors = game.step(dt).err();
    // A save may also come between a change and the next frame.
    act(game.world_mut());
    format!("{} {:?}", logged(game), errors.map(|error| error.to_string()))
}

#[test]
fn a_load_or_a_restore_before_any_frame_changes_nothing() {
    let mut turns = 0;
    for seed in 0..SEEDS {
        let [mut plain, mut loaded, mut restored] = [seed; 3].map(stage);
        for frame in 0..60 {
            loaded.load_from_str(&loaded.save_to_string().unwrap()).unwrap();
            let snapshot = restored.snapshot().unwrap();
            play_frame(&mut restored);
            restored.restore(&snapshot);

            let expected = (play_frame(&mut plain), plain.checksum().unwrap());
            for (game, name) in [(&mut loaded, "loaded"), (&mut restored, "restored")] {
                let actual = (play_frame(game), game.checksum().unwrap());
                assert_eq!(actual, expected, "{name}, seed {seed}, frame {frame}");
            }
            turns += expected.0.matches(':').count();
        }
    }
    assert!(turns > 100 * SEEDS as usize, "only {turns} turns were played");
}
