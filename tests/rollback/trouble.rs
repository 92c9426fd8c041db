//! Stalls, leavers, panics and desyncs.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use actor_core::prelude::*;
use actor_core::{Difference, PeerState, Session};
use serde::{Deserialize, Serialize};

use crate::simulated::*;

#[test]
fn every_tap_and_command_made_during_a_wait_is_played() {
    let network = Network::with_delay(20);
    let mut machines = network.players(2, |_, it| it);
    network.run(&mut machines, 30);
    network.run(&mut machines[..1], 40);
    assert_eq!(machines[0].session.peers()[0].state, PeerState::Interrupted);
    for count in 0..5 {
        machines[0].tap();
        machines[0].game.input_mut().push_command(Say(count, "-".repeat(16_000))).unwrap();
        assert!(!machines[0].advance());
    }
    network.run(&mut machines, 200);
    assert_agree(&machines);
    assert_eq!((machines[1].tally().taps[0], machines[1].tally().said[0]), (5, 5));
}

#[test]
fn input_that_reached_only_one_survivor_counts_for_all_even_if_that_one_leaves_next() {
    let network = Network::with_delay(20);
    let mut machines = network.players(4, |_, it| it.max_rollback(12));
    network.run(&mut machines, 40);
    network.0.borrow_mut().cut = vec![(3, 0), (3, 1)];
    machines[3].tap();
    machines[3].game.input_mut().push_command(Say(0, String::new())).unwrap();
    machines[3].game.input_mut().set_axis("x", 1.0);
    network.run(&mut machines, 5);
    // Player 2's account of it reaches only player 1.
    network.0.borrow_mut().cut.push((2, 0));
    machines.pop().unwrap().session.leave();
    network.run(&mut machines, 10);
    machines.pop();
    network.run(&mut machines, 250);
    for machine in &mut machines {
        assert_eq!(
            (machine.tally().taps[3], machine.tally().said[3], machine.tally().axes[3]),
            (1, 1, 0.0)
        );
        assert_eq!(std::mem::take(&mut machine.errors).len(), 2);
    }
    assert_agree(&machines);
}

#[test]
fn leaving_is_noticed_at_once_and_silence_after_two_seconds_at_any_window() {
    for (window, says_so, frames) in [(1, true, 3), (1, false, 124), (30, false, 124)] {
        let network = Network::with_delay(20);
        let mut machines = network.players(2, |_, it| it.max_rollback(window).input_delay(0));
        network.run(&mut machines, 40);
        let session = machines.remove(0).session;
        if says_so {
            session.leave();
        }
        network.run(&mut machines, frames);
        machines[0].expect_error(ErrorKind::Disconnected, "the player at id 0 (number 0) has left");
        assert!((0..200).all(|_| machines[0].advance()) && machines[0].errors.is_empty());
    }
}

#[test]
fn a_peer_that_returns_after_the_timeout_is_told_and_continues_alone() {
    let network = Network::with_delay(20);
    let mut machines = network.players(3, |_, it| it);
    machines[2].game.input_mut().set_axis("x", 1.0);
    network.run(&mut machines, 40);
    network.run(&mut machines[..2], 180);
    network.run(&mut machines, 200);
    let late = machines.pop().unwrap();
    assert!(
        late.errors.len() == 2
            && late.errors.iter().all(|it| it.1.ends_with("it has dropped this game")),
        "{:?}",
        late.errors
    );
    assert!(late.session.frame() > 200);
    machines.iter_mut().for_each(|it| it.expect_error(ErrorKind::Disconnected, "id 2"));
    assert_agree(&machines);
}

#[test]
fn a_stall_of_both_sides_drops_neither() {
    let network = Network::with_delay(0);
    let mut machines = network.players(2, |_, it| it);
    network.run(&mut machines, 40);
    network.run(&mut machines[..1], 1);
    network.run(&mut [], 600);
    network.run(&mut machines, 40);
    assert_agree(&machines);
}

#[test]
fn a_game_that_is_ahead_lets_the_other_catch_up() {
    let network = Network::with_delay(30);
    let mut machines = network.players(2, |_, it| it.max_rollback(20));
    network.run(&mut machines, 30);
    network.run(&mut machines[..1], 15);
    network.run(&mut machines, 300);
    assert!(machines[0].session.frame().abs_diff(machines[1].session.frame()) <= 2);
}

#[test]
fn the_largest_settings_and_several_players_on_a_machine_work_in_small_packets() {
    let network = Network::new(3, Conditions { delay: 900, loss: 0.1, ..Conditions::default() });
    let machine = |id| {
        let seat = |it: actor_core::SessionBuilder, number: u64| {
            if number % 2 == id { it.local_player() } else { it.remote_player_at(1 - id) }
        };
        network.join(
            id,
            tally_game(),
            (0..8).fold(controls().pointer(), seat).input_delay(30).max_rollback(30),
        )
    };
    let mut machines = vec![machine(0), machine(1)];
    let rng = &mut actor_core::Rng::new(1);
    for _ in 0..200 {
        for (machine, player) in
            [0, 1].into_iter().flat_map(|it| (0..4).map(move |player| (it, player)))
        {
            let mut input = machines[machine].game.input_mut().player_mut(player);
            input.set_axis("x", rng.range(0.5..1.0));
            input.set_pointer(vec2(rng.range(0.0..800.0), rng.range(0.0..600.0)));
        }
        network.run(&mut machines, 1);
    }
    assert_agree(&machines);
    assert_eq!(network.0.borrow().longest_packet, 1200);
    machines.pop();
    network.run(&mut machines, 250);
    assert_eq!(machines[0].tally().axes.map(|it| it > 0.0), [true, false].repeat(4)[..]);
}

#[test]
fn a_name_that_is_not_carried_is_reported_once_and_costs_no_frame() {
    let mut game = tally_game();
    let mut session = controls().local_player().sync_test(&game, 2).unwrap();
    game.input_mut().press("menu");
    let errors = (0..20).filter(|_| session.advance(&mut game).is_err()).count();
    assert_eq!((errors, session.frame()), (1, 20));
}

thread_local! {
    /// How many more ticks of `Trap` panic, and whether its next tick finds gold.
    static PANICS: Cell<u32> = const { Cell::new(0) };
    static HAS_GOLD: Cell<bool> = const { Cell::new(false) };
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Trap {
    transform: Transform,
    ticks: u32,
    gold: u32,
}

#[behavior]
impl Trap {
    fn tick(&mut self) {
        self.ticks += 1;
        self.gold += u32::from(HAS_GOLD.take());
        assert!(PANICS.replace(PANICS.get().saturating_sub(1)) == 0, "sprung");
    }
}

fn trapped(network: &Network) -> Vec<Machine> {
    let game =
        || Game::new(Level::new("vault").actor(Tally::default()).actor(Trap::default())).unwrap();
    let mut machines = Vec::from_iter((0..2).map(|id| network.join(id, game(), seats(id, 2))));
    network.run(&mut machines, 33);
    machines
}

#[test]
fn a_frame_that_panics_is_played_again_and_a_second_panic_ends_the_session() {
    let network = Network::with_delay(60);
    let mut machines = trapped(&network);
    let panics = |count, machines: &mut [Machine]| {
        PANICS.set(count);
        (0..count).all(|_| catch_unwind(AssertUnwindSafe(|| machines[0].advance())).is_err())
    };
    machines[0].game.input_mut().press("tap");
    assert!(panics(1, &mut machines) && machines[0].game.world().input().held("tap"));
    network.run(&mut machines, 60);
    assert_agree(&machines);
    assert_eq!(machines[1].tally().taps[0], 1);

    assert!(panics(2, &mut machines));
    network.run(&mut machines, 10);
    machines[0].expect_error(ErrorKind::Hook, "panics each time that it is played");
    machines[1].expect_error(ErrorKind::Disconnected, "has left: it cannot go on: frame");
}

#[test]
fn the_two_records_of_a_desync_give_the_actor_and_the_field() {
    let network = Network::with_delay(60);
    let mut machines = trapped(&network);
    HAS_GOLD.set(true);
    network.run(&mut machines, 100);
    machines.iter_mut().for_each(|it| it.expect_error(ErrorKind::Desync, "by frame 30 "));
    let [first, second] = [0, 1].map(|it| machines[it].session.desync_save().unwrap());
    let difference = Difference::between(first, second).unwrap().unwrap();
    assert_eq!(
        difference.to_string(),
        "`gold` of `Trap` #1.1 is 1 in one world and 0 in the other"
    );
}

#[test]
fn the_sync_test_sees_what_differs_only_on_a_frames_first_play() {
    let mut game = Game::new(Level::new("mine").actor(Trap::default())).unwrap();
    let mut session = Session::builder().local_player().sync_test(&game, 4).unwrap();
    (0..20).for_each(|_| _ = session.advance(&mut game).unwrap());
    game.observe_phases({
        let mut phases = 0;
        // The next call plays four frames again, of ten phases each, and then the new one.
        move |_| {
            HAS_GOLD.set(
                {
                    phases += 1;
                    phases
                } == 41
                    || HAS_GOLD.get(),
            )
        }
    });
    session.advance(&mut game).unwrap();
    let error = session.advance(&mut game).unwrap_err().to_string();
    assert!(
        error.starts_with("frame 21 came out differently when played again: `gold` of `Trap`"),
        "{error}"
    );
}

#[test]
fn a_game_that_hears_nobody_does_not_turn_the_others_against_each_other() {
    // Player 0 stops hearing the others one after another, for good or until just after the first one's time is up.
    for outage in [400, 112] {
        let network = Network::with_delay(20);
        let mut machines = network.players(4, |_, it| it);
        network.run(&mut machines, 40);
        for sender in 1..4 {
            network.0.borrow_mut().cut.push((sender, 0));
            network.run(&mut machines, 4);
        }
        network.run(&mut machines, outage);
        network.0.borrow_mut().cut.clear();
        network.run(&mut machines, 60);
        if outage == 400 {
            machines.remove(0);
            machines.iter_mut().for_each(|it| it.expect_error(ErrorKind::Disconnected, "id 0"));
        }
        assert_agree(&machines);
    }
}

#[test]
fn a_flood_of_commands_is_played_late_and_does_not_hold_up_the_frames() {
    let network = Network::with_delay(50);
    let mut machines = network.players(2, |_, it| it);
    network.run(&mut machines, 30);
    for count in 0..200 {
        machines[0].game.input_mut().push_command(Say(count, "-".repeat(200))).unwrap();
    }
    for _ in 0..150 {
        network.tick();
        assert!(machines.iter_mut().all(Machine::advance));
    }
    assert_agree(&machines);
    assert_eq!(machines[1].tally().said[0], 200);
}

thread_local! {
    /// Which clone of a `Brittle` panics, counting the next as 1.
    static FATAL_CLONE: Cell<u32> = const { Cell::new(0) };
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct Brittle {
    transform: Transform,
    ticks: u32,
}

impl Clone for Brittle {
    fn clone(&self) -> Self {
        assert!(FATAL_CLONE.replace(FATAL_CLONE.get().saturating_sub(1)) != 1, "cracked");
        Self { transform: self.transform, ticks: self.ticks }
    }
}

#[behavior]
impl Brittle {
    fn tick(&mut self) {
        self.ticks += 1;
    }
}

#[test]
fn a_panic_in_any_clone_loses_no_event_and_no_comparison() {
    let game = || {
        let level = Level::new("shelf").actor(Tally::default()).actor(Trap::default());
        Game::new(level.actor(Brittle::default())).unwrap()
    };
    // These cover a rollback, the saves after it, and the copy that is kept for a desync.
    for fatal in 1..=18 {
        let network = Network::with_delay(60);
        let mut machines = [0, 1].map(|id| network.join(id, game(), seats(id, 2)));
        network.run(&mut machines, 20);
        machines[1].tap();
        let (mut left, mut panics, mut heard) = (fatal, 0, 0);
        for _ in 0..45 {
            network.run(&mut machines[1..], 1);
            FATAL_CLONE.set(left);
            panics += u32::from(catch_unwind(AssertUnwindSafe(|| machines[0].advance())).is_err());
            left = FATAL_CLONE.take();
            heard += machines[0].game.events::<Tapped>().count();
        }
        assert_eq!((panics, heard), (1, 1), "clone {fatal}");
        assert_agree(&machines);
        HAS_GOLD.set(true);
        network.run(&mut machines, 30);
        machines[0].expect_error(ErrorKind::Desync, "by frame");
    }
}

#[derive(Actor, Clone, Default)]
struct Phantom {
    transform: Transform,
}

/// It spawns an actor that cannot be hashed when player 1 taps.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Medium {
    transform: Transform,
}

#[behavior]
impl Medium {
    fn tick(&mut self, input: &Input, out: &mut actor_core::Outbox) {
        if input.player(1).pressed("tap") {
            out.spawn(Phantom::default());
        }
    }
}

#[test]
fn a_type_without_serde_in_mid_game_is_named_on_every_machine() {
    let network = Network::with_delay(60);
    let game = || Game::new(Level::new("parlour").actor(Medium::default())).unwrap();
    let mut machines = [
        network.join(0, game(), seats(0, 2).spectator(9)),
        network.join(1, game(), seats(1, 2)),
        network.join(9, game(), controls().spectate(0)),
    ];
    network.run(&mut machines, 40);
    machines[1].tap();
    network.run(&mut machines, 200);
    for Machine { errors, .. } in &machines {
        assert!(
            !errors.is_empty() && errors.iter().all(|it| it.1.contains("`Phantom`")),
            "{errors:?}"
        );
    }
}
