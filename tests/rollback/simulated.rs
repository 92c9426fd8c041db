//! A network in memory with a simulated clock, and a small game that counts what each player does.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use actor_core::prelude::*;
use actor_core::{PeerAddress, Rng, Session, SessionBuilder, Transport};
use serde::{Deserialize, Serialize};

pub const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// One way, in milliseconds. Each packet takes up to `jitter` more, which reorders them.
    pub delay: u64,
    pub jitter: u64,
    /// The chances that a packet is lost, that it comes twice, and that a damaged copy comes too.
    pub loss: f32,
    pub duplicates: f32,
    pub damage: f32,
}

pub struct Wires {
    pub conditions: Conditions,
    /// The pairs of sender and receiver between which everything is lost.
    pub cut: Vec<(u64, u64)>,
    pub longest_packet: usize,
    pub now: Duration,
    rng: Rng,
    /// By receiver, time of arrival and serial number.
    in_flight: BTreeMap<(u64, Duration, u64), (u64, Vec<u8>)>,
    sent: u64,
}

#[derive(Clone)]
pub struct Network(pub Rc<RefCell<Wires>>);

struct Port(u64, Network);

impl Transport for Port {
    fn send(&mut self, to: PeerAddress, packet: &[u8]) -> std::io::Result<()> {
        let PeerAddress::Id(to) = to else { panic!("no id: {to}") };
        let wires = &mut *self.1.0.borrow_mut();
        let Conditions { delay, jitter, loss, duplicates, damage } = wires.conditions;
        wires.longest_packet = wires.longest_packet.max(packet.len());
        let mut copies = vec![packet.to_vec(); 1 + usize::from(wires.rng.chance(duplicates))];
        if wires.rng.chance(damage) {
            let (mut damaged, at) = (packet.to_vec(), wires.rng.range(0..packet.len()));
            if at % 2 == 0 {
                damaged.truncate(at)
            } else {
                damaged[at] ^= 1 << (at % 7)
            }
            copies.push(damaged);
        }
        for copy in copies {
            let due = wires.now + Duration::from_millis(delay + wires.rng.range(0..jitter + 1));
            if !wires.rng.chance(loss) && !wires.cut.contains(&(self.0, to)) {
                wires.sent += 1;
                wires.in_flight.insert((to, due, wires.sent), (self.0, copy));
            }
        }
        Ok(())
    }

    fn receive(&mut self) -> Option<(PeerAddress, Vec<u8>)> {
        let wires = &mut *self.1.0.borrow_mut();
        let key = *wires
            .in_flight
            .range((self.0, Duration::ZERO, 0)..(self.0, wires.now, u64::MAX))
            .next()?
            .0;
        wires.in_flight.remove(&key).map(|(from, packet)| (from.into(), packet))
    }

    fn now(&self) -> Duration {
        self.1.0.borrow().now
    }
}

impl Network {
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        let (cut, in_flight) = Default::default();
        let wires = Wires {
            conditions,
            cut,
            longest_packet: 0,
            now: Duration::ZERO,
            rng: Rng::new(seed),
            in_flight,
            sent: 0,
        };
        Self(Rc::new(RefCell::new(wires)))
    }

    pub fn with_delay(delay: u64) -> Self {
        Self::new(0, Conditions { delay, ..Conditions::default() })
    }

    pub fn tick(&self) {
        self.0.borrow_mut().now += FRAME;
    }

    pub fn join(&self, id: u64, game: Game, settings: SessionBuilder) -> Machine {
        let session = settings.connect_with(&game, Port(id, self.clone())).unwrap();
        Machine { game, session, errors: Vec::new() }
    }

    /// One machine for each of `count` players of the tally game. Each one's id is its player's number.
    pub fn players(
        &self,
        count: u64,
        adjust: impl Fn(u64, SessionBuilder) -> SessionBuilder,
    ) -> Vec<Machine> {
        (0..count).map(|id| self.join(id, tally_game(), adjust(id, seats(id, count)))).collect()
    }

    /// Advances each machine once in each of that many frames.
    pub fn run(&self, machines: &mut [Machine], frames: u32) {
        for _ in 0..frames {
            self.tick();
            machines.iter_mut().for_each(|machine| _ = machine.advance());
        }
    }
}

/// The tally game's controls.
pub fn controls() -> SessionBuilder {
    Session::builder().action("tap").axis("x")
}

/// The settings of one machine of `count`, which have one player each.
pub fn seats(id: u64, count: u64) -> SessionBuilder {
    (0..count).fold(controls(), |it, other| {
        if other == id { it.local_player() } else { it.remote_player_at(other) }
    })
}

pub struct Machine {
    pub game: Game,
    pub session: Session,
    pub errors: Vec<(ErrorKind, String)>,
}

impl Machine {
    /// Returns whether it played a frame.
    pub fn advance(&mut self) -> bool {
        let before = self.session.frame();
        if let Err(error) = self.session.advance(&mut self.game) {
            self.errors.extend(error.all().iter().map(|it| (it.kind(), it.to_string())));
        }
        self.session.frame() > before
    }

    pub fn tap(&mut self) {
        self.game.input_mut().press("tap");
        self.game.input_mut().release("tap");
    }

    pub fn tally(&self) -> &Tally {
        self.game.world().iter().next().unwrap().1
    }

    /// Takes the errors, of which there must be one, and checks it.
    #[track_caller]
    pub fn expect_error(&mut self, kind: ErrorKind, text: &str) {
        let mut errors = std::mem::take(&mut self.errors);
        errors.dedup();
        assert!(
            matches!(&errors[..], [only] if only.0 == kind && only.1.contains(text)),
            "{errors:?}"
        );
    }
}

/// Checks that the machines have confirmed a recent frame alike, and have had no error.
#[track_caller]
pub fn assert_agree(machines: &[Machine]) {
    if let [Some(first), Some(second)] = [0, 1].map(|it| machines[it].session.desync_save()) {
        panic!("{:?}", actor_core::Difference::between(first, second));
    }
    let frame = machines.iter().map(|it| it.session.frame()).min().unwrap() - 31;
    for Machine { session, errors, .. } in machines {
        assert_eq!(
            (session.checksum(frame), &errors[..]),
            (machines[0].session.checksum(frame), &[][..])
        );
        assert!(session.checksum(frame).is_some());
    }
}

/// A command with its number among its player's, and some padding.
#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Say(pub u32, pub String);

/// The event of a tap. Nothing can compare two of them.
pub struct Tapped;

/// The event of a command, with its player and number.
#[derive(Debug, PartialEq)]
pub struct Said(pub usize, pub u32);

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    transform: Transform,
    pub taps: [u32; 8],
    pub said: [u32; 8],
    pub axes: [f32; 8],
    /// It depends on which frame everything happened in.
    blend: u64,
}

#[behavior]
impl Tally {
    fn tick(this: &mut Live<Self>) -> Result<(), &'static str> {
        for number in 0..8 {
            let input = this.world.input().player(number);
            if input.pressed("tap") {
                this.taps[number] += 1;
                this.world.emit(Tapped);
            }
            for Say(count, _) in input.commands() {
                if count != this.said[number] {
                    return Err("a command is out of order");
                }
                this.said[number] += 1;
                this.world.emit(Said(number, count));
            }
            this.axes[number] = input.axis("x");
            let now = this.taps[number]
                + this.said[number]
                + u32::from(input.held("tap"))
                + input.axis("x").to_bits();
            this.blend = this.blend.wrapping_mul(31).wrapping_add(now.into());
        }
        Ok(())
    }
}

pub fn tally_game() -> Game {
    Game::new(Level::new("booth").actor(Tally::default())).unwrap()
}
