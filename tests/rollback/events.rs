//! Events under rollback. Player 1's input reaches player 0 four frames too late.

use actor_core::SessionBuilder;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::simulated::*;

/// Nothing can compare two of these.
struct Shot(usize);
struct Boom;

#[derive(Message, Clone, Serialize, Deserialize)]
struct Scored(usize);

/// It fires on a press, and its fuse burns while the axis is not held.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Gun {
    transform: Transform,
    player: usize,
    fuse: u32,
}

#[behavior]
impl Gun {
    fn tick(&mut self, input: &Input, out: &mut actor_core::Outbox) {
        let input = input.player(self.player);
        if input.pressed("tap") {
            out.emit(Shot(self.player));
        }
        self.fuse += u32::from(input.axis("x") == 0.0);
        if self.player == 1 && self.fuse == 50 {
            self.fuse += 1;
            out.emit(Boom);
        }
    }
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Umpire {
    transform: Transform,
}

#[behavior]
impl Umpire {
    fn tick(this: &mut Live<Self>) {
        for player in [1, 0] {
            if this.world.input().player(player).pressed("tap") {
                this.world.emit(Scored(player));
            }
        }
    }
}

/// Plays for 100 frames, and returns what player 0 hears. `feed` gets each player's number and frame.
fn heard(
    adjust: fn(SessionBuilder) -> SessionBuilder,
    feed: fn(usize, u64, &mut Machine),
) -> String {
    let guns = || [1, 0].map(|player| Gun { player, ..Gun::default() });
    let game = || Game::new(Level::new("range").actors(guns()).actor(Umpire::default())).unwrap();
    let network = Network::with_delay(95);
    let mut machines = [0, 1].map(|id| network.join(id, game(), adjust(seats(id, 2))));
    let mut heard = Vec::new();
    while machines[0].session.frame() < 100 {
        for (player, machine) in machines.iter_mut().enumerate() {
            feed(player, machine.session.frame(), machine);
        }
        network.run(&mut machines, 1);
        let Machine { game, session, .. } = &machines[0];
        let shots = game.events().map(|Shot(player)| format!("shot{player}"));
        let scores = game.events().map(|Scored(player)| format!("score{player}"));
        let all = shots.chain(scores).chain(game.events().map(|Boom| "boom".to_owned()));
        heard.extend(all.map(|event| format!("{event}@{}", session.frame())));
    }
    heard.join(" ")
}

fn both_tap(_: usize, frame: u64, machine: &mut Machine) {
    if frame == 20 {
        machine.tap();
    }
}

#[test]
fn an_event_that_only_a_corrected_frame_emits_comes_late_and_the_others_of_that_frame_do_not_come_again()
 {
    assert_eq!(heard(|it| it, both_tap), "shot0@23 score0@23 shot1@27 score1@27 boom@50");
}

#[test]
fn an_event_that_a_correction_moves_to_another_frame_comes_once() {
    let delays_the_fuse = |player, frame, machine: &mut Machine| {
        machine.game.input_mut().set_axis("x", f32::from(player == 1 && (46..49).contains(&frame)));
    };
    assert_eq!(heard(|it| it, delays_the_fuse), "boom@50");
    assert_eq!(heard(SessionBuilder::confirm_events::<Boom>, delays_the_fuse), "boom@57");
}

#[test]
fn a_confirmed_event_never_comes_from_a_wrong_guess() {
    let stops_the_fuse = |player, frame, machine: &mut Machine| {
        machine.game.input_mut().set_axis("x", f32::from(player == 1 && frame >= 46));
    };
    assert_eq!(heard(|it| it, stops_the_fuse), "boom@50");
    assert_eq!(heard(SessionBuilder::confirm_all_events, stops_the_fuse), "");
    assert_eq!(
        heard(SessionBuilder::confirm_all_events, both_tap),
        "shot1@27 shot0@27 score1@27 score0@27 boom@54"
    );
}

/// It fires in a parallel tick, and ends when its player taps.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(parallel)]
struct Mine {
    transform: Transform,
    player: usize,
}

#[behavior]
impl Mine {
    fn tick(&mut self, input: &Input, out: &mut actor_core::Outbox) {
        if input.player(self.player).pressed("tap") {
            out.emit(Shot(self.player));
            out.destroy(out.id());
        }
    }
}

#[test]
fn the_events_of_parallel_ticks_and_of_removals_are_told_apart_by_actor() {
    let mines = || [1, 0].map(|player| Mine { player, ..Mine::default() });
    let game = || Game::new(Level::new("field").actors(mines())).unwrap();
    let network = Network::with_delay(95);
    let mut machines = [0, 1].map(|id| network.join(id, game(), seats(id, 2)));
    let ids = Vec::from_iter(machines[0].game.world().iter::<Mine>().map(|it| ActorId::from(it.0)));
    let (mut shots, mut removed) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        for (player, machine) in machines.iter_mut().enumerate() {
            both_tap(player, machine.session.frame(), machine);
        }
        network.run(&mut machines, 1);
        shots.extend(machines[0].game.events().map(|Shot(player)| *player));
        removed.extend(machines[0].game.events().map(|it: &ActorDestroyed| it.actor));
    }
    assert_eq!((shots, removed), (vec![0, 1], vec![ids[1], ids[0]]));
}
