//! The examples as two real processes, with a relay between them that delays, loses and damages packets.

use std::collections::VecDeque;
use std::process::Stdio;
use std::time::{Duration, Instant};

use actor_core::Rng;

use crate::{common, socket};

/// Returns the line that each process prints, after checking that their checksums agree.
fn play_through_relay(example: &str, frames: &str) -> [String; 2] {
    // Each process is given one of the relay's sockets as its peer's address.
    let commands = [0, 1].map(|_| common::example(example));
    let (relay, addresses) = ([socket(), socket()], [socket().1, socket().1]);
    let mut games =
        Vec::from_iter(commands.into_iter().enumerate().map(|(player, mut command)| {
            let [own, peer] = [addresses[player], relay[player].1].map(|it| it.to_string());
            command.args([
                "--frames",
                frames,
                "--player",
                &player.to_string(),
                "--bind",
                &own,
                "--peer",
                &peer,
            ]);
            command.stdout(Stdio::piped()).spawn().unwrap()
        }));

    let (mut rng, mut in_flight, mut buffer) = (Rng::new(1), VecDeque::new(), [0; 4096]);
    let (mut lost, mut damaged) = (0, 0);
    relay.iter().for_each(|(socket, _)| socket.set_nonblocking(true).unwrap());
    let deadline = Instant::now() + Duration::from_secs(120);
    while games.iter_mut().any(|game| game.try_wait().unwrap().is_none())
        && Instant::now() < deadline
    {
        for (from, (socket, _)) in relay.iter().enumerate() {
            while let Ok(size) = socket.recv(&mut buffer) {
                let mut packet = buffer[..size].to_vec();
                let kind = rng.range(0..20);
                match kind {
                    0 => lost += 1,
                    1 => packet.truncate(rng.range(0..size)),
                    2 => packet[rng.range(0..size)] ^= 1 << rng.range(0..8),
                    3 => {
                        packet = (0..rng.range(0..3000)).map(|_| rng.range(0..256) as u8).collect()
                    }
                    _ => {}
                }
                damaged += u32::from((1..=3).contains(&kind));
                let due = Instant::now() + Duration::from_millis(100);
                in_flight.extend((kind != 0).then_some((due, 1 - from, packet)));
            }
        }
        while let Some((_, to, packet)) = in_flight.pop_front_if(|(due, ..)| *due <= Instant::now())
        {
            _ = relay[to].0.send_to(&packet, addresses[to]);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    games.iter_mut().for_each(|game| _ = game.kill());
    let lines = [0, 1].map(|_| {
        let output = games.remove(0).wait_with_output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    });
    let [first, second] = lines.each_ref().map(|line| line.split_once("checksum").unwrap().1);
    assert!(
        first == second && lost > 10 && damaged > 30,
        "{lines:?}: {lost} lost, {damaged} damaged"
    );
    lines
}

#[test]
fn the_duel_ends_on_one_checksum() {
    play_through_relay("duel", "600");
}

#[test]
fn so_does_the_skirmish_whose_soldiers_are_built_by_commands() {
    let [line, _] = play_through_relay("skirmish", "360");
    let soldiers =
        line.split("with ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok());
    assert!(soldiers > Some(0), "{line}");
}
