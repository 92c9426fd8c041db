//! A match with bullets, fixed steps, a pause, a level change and a quit, on machines that call `advance` at different rates.

use actor_core::prelude::*;
use actor_core::{Rng, Sound};
use serde::{Deserialize, Serialize};

use crate::simulated::*;

const SPECTATOR: u64 = 9;

#[derive(Message, Clone, Serialize, Deserialize)]
enum Order {
    Pause(bool),
    NextLevel,
    Quit,
}

/// The event of a bullet, with the player who fired it.
struct Whiz(usize);

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Bullet {
    transform: Transform,
    player: usize,
    age: u32,
}

#[behavior]
impl Bullet {
    fn tick(this: &mut Live<Self>) {
        this.age += 1;
        let (id, player) = (this.id(), this.player);
        match this.age {
            3 => this.world.emit(Whiz(player)),
            8 => this.world.destroy(id),
            _ => {}
        }
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Steward {
    transform: Transform,
    said: u32,
}

#[behavior]
impl Steward {
    fn tick(this: &mut Live<Self>) {
        let id = this.id();
        this.world.set_persistent(id, true);
        this.world.set_tick_when_paused(id, true);
        for player in 0..3 {
            let input = this.world.input().player(player);
            if input.pressed("tap") {
                this.world.spawn(Bullet { player, ..Bullet::default() });
                let sound = include_bytes!("../../examples/platformer/assets/blip.wav");
                this.world.emit(Cue::play(Sound::from_bytes("blip", sound)));
            }
            for order in input.commands() {
                match order {
                    Order::Pause(is_paused) => this.world.set_paused(is_paused),
                    Order::NextLevel => this.world.open(Level::new("second")),
                    Order::Quit => this.world.quit(),
                }
            }
        }
    }

    fn fixed_tick(&mut self, input: &Input) {
        for player in 0..3 {
            self.said += input.player(player).commands::<Say>().count() as u32;
        }
    }
}

fn game() -> Game {
    let level = Level::new("first").actor(Steward::default());
    Game::builder().fixed_step(1.0 / 25.0).build(level).unwrap()
}

/// How many of each event a game has had.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Heard {
    cues: usize,
    spawns: usize,
    removals: usize,
    whizzes: [usize; 3],
}

impl Heard {
    fn add(&mut self, game: &Game) {
        self.cues += game.events::<Cue>().count();
        self.spawns += game.events::<ActorSpawned>().count();
        self.removals += game.events::<ActorDestroyed>().count();
        for &Whiz(player) in game.events() {
            self.whizzes[player] += 1;
        }
    }
}

fn play(seed: u64) {
    let network = Network::new(
        seed,
        Conditions { delay: 120, jitter: 100, loss: 0.15, ..Conditions::default() },
    );
    let mut machines = Vec::from_iter((0..3).map(|id| {
        let settings = seats(id, 3).rate(60).max_rollback(30).input_delay(id as usize);
        let settings = if id == 0 { settings.spectator(SPECTATOR).record() } else { settings };
        network.join(id, game(), settings)
    }));
    machines.push(network.join(SPECTATOR, game(), controls().rate(60).spectate(0)));
    let (rng, mut heard) = (&mut Rng::new(seed), [Heard::default(); 4]);
    let (mut taps, mut said) = (0, 0);
    let mut orders = vec![Order::Quit, Order::NextLevel, Order::Pause(false), Order::Pause(true)];
    for tick in 0..700 {
        network.tick();
        for (index, machine) in machines.iter_mut().enumerate() {
            if index < 3 && (60..160).contains(&tick) && tick % 2 == 0 && rng.chance(0.3) {
                machine.tap();
                machine.game.input_mut().push_command(Say(0, String::new())).unwrap();
                taps += 1;
            }
            if index == 2
                && tick >= 260
                && tick % 40 == 0
                && let Some(order) = orders.pop()
            {
                machine.game.input_mut().push_command(order).unwrap();
            }
            for _ in 0..[1, 3, 1 - tick % 2, 1][index] {
                machine.advance();
                heard[index].add(&machine.game);
            }
        }
        if let Some((_, steward)) = machines[3].game.world().iter::<Steward>().next() {
            said = steward.said;
        }
        if machines.iter().all(|it| it.game.has_quit()) {
            break;
        }
    }
    assert!(
        machines.iter().all(|it| it.game.has_quit() && it.game.world().level_name() == "second")
    );
    assert_agree(&machines);

    let replay = machines[0].session.replay().unwrap();
    let (mut plain, mut expected) = (game(), Heard::default());
    for index in 0..replay.frames() {
        replay.step(&mut plain, index).unwrap();
        expected.add(&plain);
    }
    assert_eq!((expected.cues, said as usize), (taps, taps), "seed {seed}");
    assert_eq!(heard, [expected; 4], "seed {seed}");
}

#[test]
fn every_machine_has_the_events_of_the_replay() {
    (0..3).for_each(play);
}
