//! Seeded sessions on a bad network, with stalls and leavers. `SOAK_SESSIONS=1000` runs more of them.

use actor_core::prelude::*;
use actor_core::{PeerState, Rng};

use crate::simulated::*;

/// For how many ticks the players play, stall and leave.
const BUSY_TICKS: u32 = 200;

/// A machine, with what its player has done and what it has heard.
struct Seat {
    number: usize,
    machine: Machine,
    stalled_until: u32,
    leaves_at: Option<u32>,
    taps: u32,
    commands: u32,
    taps_heard: usize,
    commands_heard: [u32; 8],
}

impl Seat {
    fn play(&mut self, rng: &mut Rng) {
        let input = self.machine.game.input_mut();
        match rng.range(0..12) {
            0 | 1 if !input.held("tap") => {
                self.taps += 1;
                input.press("tap");
                if rng.chance(0.5) {
                    input.release("tap");
                }
            }
            2 => input.release("tap"),
            3 => input.set_axis("x", rng.range(-1.0..1.0)),
            4 => {
                for _ in 0..rng.range(1..3) {
                    let padding = if rng.chance(0.02) { 3000 } else { rng.range(0..40) };
                    input.push_command(Say(self.commands, "-".repeat(padding))).unwrap();
                    self.commands += 1;
                }
            }
            _ => {}
        }
    }

    /// Whether its own game has yet to play some of its taps or commands.
    fn has_backlog(&self) -> bool {
        let tally = self.machine.tally();
        tally.taps[self.number] < self.taps || tally.said[self.number] < self.commands
    }

    fn advance(&mut self) {
        self.machine.advance();
        self.taps_heard += self.machine.game.events::<Tapped>().count();
        for &Said(player, count) in self.machine.game.events() {
            assert_eq!(
                count, self.commands_heard[player],
                "a confirmed event comes once, in order"
            );
            self.commands_heard[player] += 1;
        }
    }
}

/// Returns how many players left.
fn soak(seed: u64) -> usize {
    let rng = &mut Rng::new(seed);
    let count = [2, 3, 4, 8][seed as usize % 4];
    let conditions = Conditions {
        delay: rng.range(0..120),
        jitter: rng.range(0..80),
        loss: rng.range(0.0..0.3),
        duplicates: rng.range(0.0..0.2),
        damage: 0.05,
    };
    let network = Network::new(seed, conditions);
    let seat = |number: usize| {
        let (delay, window) =
            ([0, 2, 2, 5, 30][rng.range(0..5)], [1, 4, 8, 8, 30][rng.range(0..5)]);
        let settings = seats(number as u64, count as u64).input_delay(delay).max_rollback(window);
        let machine = network.join(number as u64, tally_game(), settings.confirm_events::<Said>());
        let leaves_at = (number != seed as usize / 4 % count && rng.chance(0.35))
            .then(|| rng.range(0..BUSY_TICKS));
        Seat {
            number,
            machine,
            stalled_until: 0,
            leaves_at,
            taps: 0,
            commands: 0,
            taps_heard: 0,
            commands_heard: [0; 8],
        }
    };
    let mut seats: Vec<Seat> = (0..count).map(seat).collect();

    let mut last_frame = None;
    // No leaver's input reaches this frame.
    let mut past_leavers = 0;
    for tick in 0.. {
        assert!(
            tick < 20_000,
            "seed {seed} does not finish: {:?}",
            Vec::from_iter(seats.iter().map(|it| (&it.machine.session, it.machine.errors.first())))
        );
        network.tick();
        for seat in seats.iter_mut().filter(|it| it.stalled_until <= tick) {
            if tick < BUSY_TICKS && seat.machine.session.has_started() {
                seat.play(rng);
            }
            seat.advance();
            if tick < BUSY_TICKS && rng.chance(0.004) {
                seat.stalled_until = tick + rng.range(2..70);
            }
        }
        // One that nobody who stays has heard of has not joined, and the others would wait for it.
        let is_known = |number| {
            let peers = seats
                .iter()
                .filter(|it| it.leaves_at.is_none())
                .flat_map(|it| it.machine.session.peers());
            peers
                .filter(|peer| peer.players == [number])
                .any(|peer| peer.state != PeerState::Connecting)
        };
        if let Some(index) = seats
            .iter()
            .position(|it| it.leaves_at.is_some_and(|at| at <= tick) && is_known(it.number))
        {
            let session = seats.remove(index).machine.session;
            past_leavers = past_leavers.max(session.frame() + 32);
            if rng.chance(0.3) {
                session.leave();
            }
        }
        if tick < BUSY_TICKS || seats.iter().any(|it| it.leaves_at.is_some() || it.has_backlog()) {
            continue;
        }
        let frame = *last_frame.get_or_insert_with(|| {
            seats.iter().map(|it| it.machine.session.frame()).fold(past_leavers, u64::max)
        });
        if seats.iter().all(|it| it.machine.session.checksum(frame).is_some()) {
            break;
        }
    }

    let first = &seats[0].machine;
    for Seat { number, machine, taps, commands, taps_heard, commands_heard, .. } in &seats {
        let context = format!("seed {seed}, player {number}: {:?}", machine.errors);
        assert_eq!(
            machine.session.checksum(last_frame.unwrap()),
            first.session.checksum(last_frame.unwrap()),
            "{context}"
        );
        assert_eq!(
            (first.tally().taps[*number], first.tally().said[*number]),
            (*taps, *commands),
            "{context}"
        );
        assert_eq!(
            (*taps_heard as u32, commands_heard),
            (first.tally().taps.iter().sum(), &first.tally().said),
            "{context}"
        );
        let is_leaver = |(kind, text): &(ErrorKind, String)| {
            *kind == ErrorKind::Disconnected && text.contains("has left")
        };
        assert!(
            machine.errors.len() == count - seats.len() && machine.errors.iter().all(is_leaver),
            "{context}"
        );
    }
    assert!(network.0.borrow().longest_packet <= 1200);
    count - seats.len()
}

#[test]
fn survivors_agree_and_every_tap_command_and_event_counts_once() {
    let sessions = std::env::var("SOAK_SESSIONS").map_or(8, |count| count.parse().unwrap());
    let leavers: usize = (0..sessions).map(soak).sum();
    println!("{sessions} sessions, {leavers} leavers");
    assert!(leavers as u64 >= sessions / 2, "{leavers}");
}
