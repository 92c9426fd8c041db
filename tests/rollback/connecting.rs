//! The handshake, time limits and addresses.

use std::net::UdpSocket;
use std::time::Duration;

use actor_core::prelude::*;
use actor_core::{PeerState, Session, SessionBuilder};

use crate::simulated::*;
use crate::{poll_until, socket};

#[test]
fn each_side_is_told_what_differs_and_plays_no_frame() {
    let built = |seed, level| {
        Game::builder().seed(seed).build(Level::new(level).actor(Tally::default())).unwrap()
    };
    let changed = |change: fn(&mut World)| {
        let mut game = tally_game();
        change(game.world_mut());
        game
    };
    let (usual, wrong) = (|| seats(1, 2), ErrorKind::InvalidArgument);
    let cases: [(Game, SessionBuilder, ErrorKind, &str); 10] = [
        (tally_game(), usual().local_player(), wrong, "it lists 3 players, and this game 2"),
        (
            tally_game(),
            controls().local_player().remote_player_at(0),
            wrong,
            "it is player 0, and this game expects player 1 there",
        ),
        (
            tally_game(),
            usual().action("dash").pointer(),
            wrong,
            "only it carries the action \"dash\", the pointer",
        ),
        (tally_game(), usual().rate(30), wrong, "it plays 30 frames a second, and this game 60"),
        (built(5, "booth"), usual(), ErrorKind::Desync, "its seed is 5, and this game's is 0"),
        (
            built(0, "hall"),
            usual(),
            ErrorKind::Desync,
            "its level is \"hall\", and this game's is \"booth\"",
        ),
        (
            changed(|world| _ = world.spawn(Tally::default())),
            usual(),
            ErrorKind::Desync,
            "it has 2 actors, and this game 1",
        ),
        (
            changed(|world| world.iter_mut::<Tally>().for_each(|it| it.1.taps[0] = 1)),
            usual(),
            ErrorKind::Desync,
            "some value does",
        ),
        (
            {
                let mut game = tally_game();
                game.step(0.5).unwrap();
                game
            },
            usual(),
            ErrorKind::Desync,
            "it has run for 0.500 s, and this game for 0.000 s",
        ),
        (built(5, "booth"), usual().axis("y"), wrong, "the axis \"y\"; the starting world differs"),
    ];
    for (game, settings, kind, text) in cases {
        let network = Network::new(1, Conditions { delay: 30, loss: 0.3, ..Conditions::default() });
        let mut machines =
            [network.join(0, tally_game(), seats(0, 2)), network.join(1, game, settings)];
        network.run(&mut machines, 200);
        machines[0].expect_error(kind, text);
        machines[1].expect_error(kind, "cannot play with the game at id 0");
        assert!(machines.iter().all(|it| it.session.frame() == 0 && !it.session.has_started()));
    }
}

#[test]
fn input_that_was_fed_before_connecting_is_no_difference() {
    let (network, mut game) = (Network::with_delay(10), tally_game());
    game.input_mut().press("tap");
    let mut machines =
        [network.join(0, game, seats(0, 2)), network.join(1, tally_game(), seats(1, 2))];
    network.run(&mut machines, 60);
    assert_agree(&machines);
    assert_eq!(machines[1].tally().taps[..2], [1, 0]);
}

#[test]
fn a_peer_that_does_not_answer_is_named_after_the_time_limit_and_may_still_come() {
    let network = Network::with_delay(10);
    let settings = |id| seats(id, 3).timeout(Duration::from_secs(3));
    let mut machines = vec![
        network.join(0, tally_game(), settings(0)),
        network.join(1, tally_game(), settings(1)),
    ];
    network.run(&mut machines, 175);
    assert!(machines[0].errors.is_empty());
    let states = Vec::from_iter(machines[0].session.peers().iter().map(|peer| peer.state));
    assert_eq!(states, [PeerState::Connected, PeerState::Connecting]);
    network.run(&mut machines, 10);
    for machine in &mut machines {
        machine.expect_error(
            ErrorKind::Disconnected,
            "the player at id 2 (number 2) has not answered within 3 s",
        );
    }
    machines.push(network.join(2, tally_game(), settings(2)));
    network.run(&mut machines, 60);
    assert_agree(&machines);
}

#[test]
fn one_who_waits_because_two_others_cannot_reach_each_other_is_told() {
    let network = Network::with_delay(10);
    network.0.borrow_mut().cut = vec![(1, 2), (2, 1)];
    let mut machines = network.players(3, |_, it| it);
    network.run(&mut machines, 640);
    machines[1].expect_error(ErrorKind::Disconnected, "id 2 (number 2) has not answered");
    assert!(
        machines[0].errors[0].1.starts_with("no input has come for 10 s from the player at id 1")
    );
}

#[test]
fn the_packets_of_an_earlier_session_do_not_disturb_a_rematch() {
    let network = Network::with_delay(200);
    for _ in 0..2 {
        let mut machines = network.players(2, |_, it| it);
        machines[0].tap();
        network.run(&mut machines, 150);
        assert_agree(&machines);
        assert_eq!(machines[1].tally().taps[0], 1);
    }
}

#[test]
fn a_game_reads_each_peers_ping_and_rollback_depth() {
    let network = Network::with_delay(95);
    let mut machines = network.players(2, |_, it| it);
    network.run(&mut machines, 120);
    machines[1].tap();
    network.run(&mut machines, 20);
    let peer = &machines[0].session.peers()[0];
    assert_eq!(
        (peer.address, &peer.players[..], peer.state),
        (1.into(), &[1][..], PeerState::Connected)
    );
    // Each way takes six frames, of which the input delay hides two.
    assert!(peer.ping.unwrap().abs_diff(FRAME * 12) < Duration::from_millis(3), "{peer:?}");
    assert_eq!((peer.rollback_depth, machines[0].session.last_rollback_depth()), (4, 4));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    let (game, one) = (tally_game(), || Session::builder().local_player());
    for (settings, reason) in [
        (one().remote_player("[::1]:9".parse().unwrap()), "one is IPv4 and the other IPv6"),
        (one().remote_player_at(7), "call `connect_with`"),
        (one().remote_player_at(7).spectator(7), "listed already"),
        (one().spectate(7), "a spectator lists no players"),
        ((0..32).fold(one(), SessionBuilder::remote_player_at), "more than 32 players"),
    ] {
        let message = settings.connect(&game, socket().0).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn an_ipv6_socket_plays_with_an_ipv4_peer() {
    // A mapped address takes the same path as `[::]`, and stays on the loopback interface.
    let Ok(dual) = UdpSocket::bind("[::ffff:127.0.0.1]:0") else {
        return println!("this machine has no IPv6");
    };
    let (plain, at_plain) = socket();
    let at_dual = ([127, 0, 0, 1], dual.local_addr().unwrap().port()).into();
    let mut peers = [
        (controls().local_player().remote_player(at_plain), dual),
        (controls().remote_player(at_dual).local_player(), plain),
    ]
    .map(|(settings, socket)| {
        let game = tally_game();
        (settings.connect(&game, socket).unwrap(), game)
    });
    let (first, second) = poll_until(|| {
        peers.iter_mut().for_each(|(session, game)| _ = session.advance(game).unwrap());
        peers[0].0.checksum(20).zip(peers[1].0.checksum(20))
    });
    assert_eq!(first, second);
}

#[test]
fn a_peer_that_restarts_before_it_is_answered_can_join() {
    let network = Network::with_delay(10);
    // The packets of its first two sessions wait in the other's socket.
    for says_so in [false, true] {
        let mut early = [network.join(1, tally_game(), seats(1, 2))];
        network.run(&mut early, 5);
        let [early] = early;
        if says_so {
            early.session.leave();
        }
    }
    let mut machines = network.players(2, |_, it| it);
    network.run(&mut machines, 200);
    assert_agree(&machines);
}

#[test]
fn a_late_peer_whose_greeting_takes_several_packets_is_not_taken_for_silent() {
    for seed in 0..4 {
        let network = Network::new(seed, Conditions { jitter: 80, ..Conditions::default() });
        let mut machines = network.players(2, |_, it| it.action(&"long".repeat(800)));
        network.run(&mut machines[..1], 130);
        network.run(&mut machines, 80);
        assert_agree(&machines);
    }
}

#[test]
fn a_game_that_exits_on_its_first_error_has_told_the_other_what_differs() {
    let network = Network::with_delay(0);
    let mut machines = network.players(2, |id, it| it.rate(30 + id as u32));
    // Calls a millisecond apart are too close for each to send.
    for _ in 0..50 {
        network.0.borrow_mut().now += Duration::from_millis(1);
        machines.iter_mut().filter(|it| it.errors.is_empty()).for_each(|it| _ = it.advance());
    }
    for machine in &mut machines {
        machine.expect_error(ErrorKind::InvalidArgument, "the rate differs");
    }
}
