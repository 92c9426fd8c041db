//! Rollback sessions. This file tests them with the duel example and over UDP, which stays on the loopback interface.

#[path = "../common/mod.rs"]
mod common;
mod connecting;
#[allow(dead_code, reason = "its `main` is not used here")]
#[path = "../../examples/duel/main.rs"]
mod duel;
mod events;
mod menus;
mod processes;
mod simulated;
mod soak;
mod spectators;
mod trouble;
mod whole_game;

use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use actor_core::Session;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

fn socket() -> (UdpSocket, SocketAddr) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    (socket, address)
}

/// Autoplays the duel in a sync test session, and calls `each` after every frame.
fn sync_test(game: &mut Game, frames: u64, mut each: impl FnMut(&Game)) -> Result<(), Error> {
    let mut session =
        Session::builder().local_player().local_player().input_delay(0).sync_test(game, 3)?;
    while session.frame() < frames {
        let mut input = game.world().input();
        duel::autoplay(game.world(), &mut input);
        *game.input_mut() = input;
        assert!(session.advance(game)?);
        each(game);
    }
    Ok(())
}

#[test]
fn the_duel_passes_10000_frames_of_the_sync_test_and_each_sound_plays_once() {
    let (mut heard, mut plain) = (0, duel::build(0).unwrap());
    sync_test(&mut duel::build(0).unwrap(), 10_000, |game| {
        let mut input = plain.world().input();
        duel::autoplay(plain.world(), &mut input);
        *plain.input_mut() = input;
        plain.step(1.0 / 60.0).unwrap();
        assert!(game.events::<Cue>().eq(plain.events::<Cue>()));
        assert!(game.events::<ActorSpawned>().eq(plain.events::<ActorSpawned>()));
        heard += game.events::<Cue>().count();
    })
    .unwrap();
    assert!(heard > 100, "{heard}");
}

/// Causes a desync on frame 200 by reading a static, which a rollback does not restore.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Cheat {
    transform: Transform,
    luck: u32,
}

#[behavior]
impl Cheat {
    fn tick(this: &mut Live<Self>) {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        if this.world.time().frame == 200 {
            this.luck = CALLS.fetch_add(1, Ordering::Relaxed);
        }
    }
}

#[test]
fn the_sync_test_catches_a_planted_desync_and_names_the_field() {
    let mut game = duel::build(0).unwrap();
    game.world_mut().spawn(Cheat::default());
    let error = sync_test(&mut game, 300, |_| {}).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Desync);
    assert!(
        error
            .to_string()
            .starts_with("frame 200 came out differently when played again: `luck` of `Cheat`"),
        "{error}"
    );
}

/// Records each change in the second player's input.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Scribe {
    transform: Transform,
    notes: Vec<(bool, bool, bool, f32, Vec2)>,
}

#[behavior]
impl Scribe {
    fn tick(&mut self, input: &Input) {
        let input = input.player(1);
        let note = (
            input.pressed("a"),
            input.held("a"),
            input.released("a"),
            input.axis("x"),
            input.pointer(),
        );
        if self.notes.last() != Some(&note) {
            self.notes.push(note);
        }
    }
}

fn scribe_game() -> Game {
    Game::new(Level::new("desk").actor(Scribe::default())).unwrap()
}

/// Returns two games with connected sessions. Player 0 is local to the first, and player 1 to the second.
fn connected_peers() -> [(Game, Session); 2] {
    let [(first, at_first), (second, at_second)] = [socket(), socket()];
    let settings = [
        Session::builder().local_player().remote_player(at_second),
        Session::builder().remote_player(at_first).local_player(),
    ];
    let mut sockets = [first, second].into_iter();
    settings.map(|settings| {
        let game = scribe_game();
        let session = settings
            .action("a")
            .axis("x")
            .pointer()
            .connect(&game, sockets.next().unwrap())
            .unwrap();
        (game, session)
    })
}

/// Calls `round` every millisecond until it returns a value. The timeout is at least 30 seconds, for slow machines.
fn poll_until<T>(mut round: impl FnMut() -> Option<T>) -> T {
    for _ in 0..30_000 {
        std::thread::sleep(Duration::from_millis(1));
        if let Some(found) = round() {
            return found;
        }
    }
    panic!("it happens within half a minute")
}

#[test]
fn a_remote_players_taps_axes_and_pointer_arrive_as_they_were_fed() {
    let (mut peers, mut alone) = (connected_peers(), scribe_game());
    let feed = |frame: u64, mut input: actor_core::PlayerInputMut<'_>| match frame {
        3 => (input.press("a"), input.release("a")).0,
        6 => input.press("a"),
        9 => (input.release("a"), input.press("a"), input.set_axis("x", 0.1)).0,
        12 => (input.release("a"), input.set_pointer(vec2(0.3, -7.0))).0,
        _ => {}
    };
    for frame in 0..30 {
        feed(frame, alone.input_mut().player_mut(1));
        alone.step(1.0 / 60.0).unwrap();
    }
    let checksums = poll_until(|| {
        let (game, session) = &mut peers[1];
        feed(session.frame(), game.input_mut().player_mut(0));
        peers.iter_mut().for_each(|(game, session)| _ = session.advance(game).unwrap());
        peers[0].1.checksum(30).zip(peers[1].1.checksum(30))
    });
    let notes = |game: &Game| game.world().iter::<Scribe>().next().unwrap().1.notes.clone();
    assert_eq!(
        (checksums.0, notes(&peers[0].0), notes(&alone).len()),
        (checksums.1, notes(&alone), 9)
    );
}

#[test]
fn peers_notice_a_desync_and_that_one_has_left_and_a_wait_repeats_no_event() {
    let [(mut game, mut session), (mut other_game, mut other)] = connected_peers();
    other_game.world_mut().spawn(Scribe::default());
    game.world_mut().emit("fanfare");
    let mut fanfares = 0;
    let error = poll_until(|| {
        _ = other.advance(&mut other_game);
        let outcome = session.advance(&mut game);
        fanfares += game.events::<&str>().count();
        outcome.err()
    });
    assert_eq!((error.kind(), fanfares), (ErrorKind::Desync, 1));

    drop(other);
    poll_until(|| {
        let before = session.frame();
        game.world_mut().emit(before);
        let outcome = session.advance(&mut game);
        assert!(session.frame() > before || game.events::<u64>().next().is_none());
        outcome
            .err()
            .filter(|error| error.all().iter().any(|one| one.kind() == ErrorKind::Disconnected))
    });
    let frame = session.frame();
    poll_until(|| session.advance(&mut game).ok().filter(|_| session.frame() > frame + 20));
}

#[test]
fn a_session_that_cannot_work_is_refused_with_the_reason() {
    #[derive(Resource, Clone)]
    struct Opaque;

    let (mut game, one) = (scribe_game(), || Session::builder().local_player());
    let opaque = Game::builder().resource(Opaque).build(Level::new("void")).unwrap();
    game.input_mut().press("wink");
    for (outcome, reason) in [
        (one().sync_test(&opaque, 2).map(drop), "`Opaque` cannot be in a file or a checksum"),
        (one().sync_test(&game, 8).map(drop), "distance"),
        (one().rate(0).sync_test(&game, 2).map(drop), "FPS"),
        (one().input_delay(500).sync_test(&game, 2).map(drop), "input delay"),
        (
            (0..9)
                .fold(one(), |settings, n| settings.axis(&n.to_string()))
                .sync_test(&game, 2)
                .map(drop),
            "8 axes",
        ),
        (Session::builder().connect(&game, socket().0).map(drop), "no local player"),
        (
            one().sync_test(&game, 2).unwrap().advance(&mut game).map(drop),
            "does not carry the action \"wink\"",
        ),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

/// Fails, and quits, once the second player has held `a` for five frames.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Fuse {
    transform: Transform,
    burnt: u32,
}

#[behavior]
impl Fuse {
    fn tick(this: &mut Live<Self>) -> Result<(), &'static str> {
        this.burnt = if this.world.input().player(1).held("a") { this.burnt + 1 } else { 0 };
        if this.burnt < 5 {
            return Ok(());
        }
        this.world.quit();
        Err("bang")
    }
}

#[test]
fn a_mispredicted_frame_neither_quits_nor_fails_and_a_confirmed_one_does_each_once() {
    let mut peers = connected_peers();
    peers.iter_mut().for_each(|(game, _)| _ = game.world_mut().spawn(Fuse::default()));
    let mut errors = 0;
    let mut advance = |(game, session): &mut (Game, Session)| {
        errors += usize::from(session.advance(game).is_err())
    };
    poll_until(|| {
        peers.iter_mut().for_each(&mut advance);
        peers.iter().all(|(_, session)| session.frame() > 20).then_some(())
    });
    // The second peer holds the key for two frames and then stalls, so the first predicts that it is still held.
    peers[1].0.input_mut().press("a");
    let start = peers[1].1.frame();
    poll_until(|| {
        peers.iter_mut().for_each(&mut advance);
        (peers[1].1.frame() == start + 2).then_some(())
    });
    poll_until(|| {
        advance(&mut peers[0]);
        peers[0].0.world().find::<Fuse>().is_none().then_some(())
    });
    assert!(!peers[0].0.has_quit());
    peers[1].0.input_mut().release("a");
    poll_until(|| {
        peers.iter_mut().for_each(&mut advance);
        assert!(!peers[0].0.has_quit());
        peers[0].1.checksum(start + 30)
    });
    peers[1].0.input_mut().press("a");
    poll_until(|| {
        peers.iter_mut().for_each(&mut advance);
        peers.iter().all(|(game, _)| game.has_quit()).then_some(())
    });
    assert_eq!(errors, 2);
}

#[test]
fn a_frame_of_a_session_is_one_fixed_step_unless_it_has_a_rate() {
    for (settings, seconds) in [(Session::builder(), 1.0), (Session::builder().rate(60), 0.5)] {
        let mut game = Game::builder().fixed_step(1.0 / 30.0).build(Level::new("slow")).unwrap();
        let mut session = settings.local_player().sync_test(&game, 2).unwrap();
        (0..30).for_each(|_| assert!(session.advance(&mut game).unwrap()));
        assert_eq!(game.world().time().elapsed, seconds);
    }
}
