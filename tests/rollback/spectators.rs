//! Spectators, and replays of sessions.

use std::time::Duration;

use actor_core::prelude::*;

use crate::simulated::*;

const SPECTATOR: u64 = 9;

/// A spectator of player 0, and then three players.
fn watched(network: &Network, game: Game) -> Vec<Machine> {
    let mut machines =
        network.players(3, |id, it| if id == 0 { it.spectator(SPECTATOR).record() } else { it });
    machines.insert(0, network.join(SPECTATOR, game, controls().spectate(0)));
    machines
}

fn play(network: &Network, machines: &mut [Machine], count: u32) {
    for machine in machines.iter_mut() {
        machine.tap();
        machine.game.input_mut().push_command(Say(count, "hello".into())).unwrap();
    }
    network.run(machines, 40);
}

#[test]
fn a_spectator_and_a_replay_follow_taps_commands_and_leavers() {
    let conditions = Conditions { delay: 40, jitter: 30, loss: 0.2, duplicates: 0.1, damage: 0.1 };
    let network = Network::new(1, conditions);
    let mut machines = watched(&network, tally_game());
    network.run(&mut machines, 30);
    play(&network, &mut machines, 0);
    // The spectator stalls for longer than GGRS's own buffer lasts.
    play(&network, &mut machines[1..], 1);
    play(&network, &mut machines[1..], 2);
    machines.pop().unwrap().session.leave();
    network.run(&mut machines, 300);
    machines[1..].iter_mut().for_each(|it| it.expect_error(ErrorKind::Disconnected, "id 2"));
    assert_agree(&machines);
    assert_eq!(
        (&machines[0].tally().taps[..4], &machines[0].tally().said[..4]),
        (&[3, 3, 3, 0][..], &[3, 3, 3, 0][..])
    );
    assert!(machines[1].session.frame() - machines[0].session.frame() < 25);

    let replay =
        Replay::load_from_str(&machines[1].session.replay().unwrap().save_to_string().unwrap())
            .unwrap();
    let mut game = tally_game();
    replay.verify(&mut game).unwrap();
    assert_eq!(Some(game.checksum().unwrap()), machines[1].session.checksum(replay.frames()));
    assert!(replay.frames() > 200);
}

#[test]
fn the_players_go_on_without_a_spectator_that_differs_is_absent_or_leaves() {
    let network = Network::with_delay(20);
    let mut machines = watched(&network, Game::new(Level::new("lobby")).unwrap());
    network.run(&mut machines, 60);
    machines[0].expect_error(ErrorKind::Desync, "its level is \"booth\"");
    machines[1].expect_error(
        ErrorKind::Disconnected,
        "the spectator at id 9 has left: the starting world differs",
    );
    assert_agree(&machines[1..]);

    let network = Network::with_delay(20);
    let mut machines = network.players(2, |id, it| {
        if id == 0 { it.spectator(SPECTATOR).timeout(Duration::from_secs(1)) } else { it }
    });
    network.run(&mut machines, 400);
    machines[0].expect_error(ErrorKind::Disconnected, "did not answer within 1 s");
    assert_agree(&machines);

    let network = Network::with_delay(20);
    let mut machines = watched(&network, tally_game());
    network.run(&mut machines, 60);
    assert!((0..400).all(|_| {
        network.run(&mut machines[2..], 1);
        machines[1].advance()
    }));
    machines[1].expect_error(ErrorKind::Disconnected, "the spectator at id 9 has left");
}

#[test]
fn a_spectator_outlasts_a_short_outage_and_is_told_why_it_has_lost_its_host() {
    let network = Network::with_delay(20);
    let mut machines = watched(&network, tally_game());
    network.run(&mut machines, 40);
    network.0.borrow_mut().cut = vec![(0, SPECTATOR)];
    play(&network, &mut machines, 0);
    play(&network, &mut machines, 1);
    network.run(&mut machines, 25);
    network.0.borrow_mut().cut.clear();
    network.run(&mut machines, 100);
    assert_agree(&machines);
    assert_eq!(machines[0].tally().said[..3], [2, 2, 2]);

    network.0.borrow_mut().cut = vec![(0, SPECTATOR)];
    network.run(&mut machines, 130);
    machines[0]
        .expect_error(ErrorKind::Disconnected, "the host at id 0 has left: it was silent for two");
}

/// A spectator, and a host that has no other player to wait for.
fn watched_alone(network: &Network) -> [Machine; 2] {
    let mut machines = [
        network.join(SPECTATOR, tally_game(), controls().spectate(0)),
        network.join(0, tally_game(), seats(0, 1).spectator(SPECTATOR)),
    ];
    network.run(&mut machines, 40);
    machines
}

#[test]
fn a_distant_spectator_waits_for_large_commands_and_catches_up() {
    let network = Network::with_delay(100);
    let mut machines = watched_alone(&network);
    for count in 0..4 {
        machines[1].game.input_mut().push_command(Say(count, "-".repeat(16_000))).unwrap();
    }
    network.run(&mut machines, 450);
    assert_agree(&machines);
    assert_eq!(machines[0].tally().said[0], 4);
    assert!(machines[1].session.frame() - machines[0].session.frame() < 25);
}

#[test]
fn a_spectator_that_cannot_keep_up_with_the_commands_is_dropped() {
    let network = Network::with_delay(100);
    let mut machines = watched_alone(&network);
    for count in 0..80 {
        machines[1].game.input_mut().push_command(Say(count, "-".repeat(16_000))).unwrap();
    }
    network.run(&mut machines, 110);
    machines[1].expect_error(ErrorKind::Disconnected, "id 9 has left: it fell too far behind");
    machines[0].expect_error(ErrorKind::Disconnected, "it has dropped this game");
}
