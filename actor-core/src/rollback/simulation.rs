//! Carries out GGRS's requests on a game, and keeps what must wait until a frame is confirmed: its errors, its
//! checksum, its events and a request to quit.

use std::collections::{BTreeMap, VecDeque};

use super::checksums::Checksums;
use super::command_log::CommandLog;
use super::event_ledger::{ConfirmedOnly, EventLedger};
use super::history::History;
use super::input_schema::{InputSchema, Sample};
use crate::error::{Error, ErrorKind};
use crate::files::replay::Replay;
use crate::game::Game;
use crate::game::persistence::Caller;
use crate::input::saved::SavedInput;
use crate::input::{Input, Origin};
use crate::world::World;

pub(super) enum Request {
    Save,
    /// As `Save`, and the world must equal what was saved for this frame before, if anything was.
    Verify,
    Load(u64),
    /// Play a frame, with a sample for each player.
    Advance(Vec<Sample>),
    /// Release what the confirmed frames have left. It ends each list of requests.
    Confirm,
}

pub(super) struct Simulation {
    pub schema: InputSchema,
    pub dt: f32,
    history: History,
    /// The input that the game is simulated with. It is swapped into the game during `run`. At other times the game
    /// holds the input of the local devices.
    input: Input,
    /// What remains to do. It is empty between calls, unless a hook has panicked.
    pub requests: VecDeque<Request>,
    /// How many times the first of them has been begun.
    attempts: u32,
    /// The frame that the game is at. A rollback lowers it.
    pub frame: u64,
    /// The highest value that `frame` has had.
    pub furthest_frame: u64,
    /// How many frames the latest rollback played again.
    pub rolled_back: u64,
    /// How many worlds have been confirmed, from that of frame 0.
    confirmed_worlds: u64,
    /// The latest spawn order in the last of them.
    last_confirmed_actor: u64,
    pub checksums: Checksums,
    /// In a sync test, the checksum of each recent frame's first play.
    first_plays: BTreeMap<u64, u64>,
    events: EventLedger,
    /// The errors of the unconfirmed frames, which a rollback may undo.
    errors: BTreeMap<u64, Error>,
    /// The frame in which the game quit.
    quit_frame: Option<u64>,
    has_warned_of_menu: bool,
    /// If the session is recorded, the replay, and the input of each frame that is not in it yet.
    pub recording: Option<(Replay, BTreeMap<u64, SavedInput>)>,
}

/// What `run` calls with each world that is beyond doubt, its frame and the hash that peers compare.
pub(super) type OnConfirmed<'a> = &'a mut dyn FnMut(u64, u64, &World) -> Result<(), Error>;

/// Gives the game its devices' input back, even if a hook panics.
struct Swapped<'a> {
    game: &'a mut Game,
    simulation: &'a mut Simulation,
}

impl Drop for Swapped<'_> {
    fn drop(&mut self) {
        std::mem::swap(self.game.input_mut(), &mut self.simulation.input);
    }
}

impl Simulation {
    pub fn new(
        schema: InputSchema,
        dt: f32,
        window: usize,
        confirming: ConfirmedOnly,
        replay: Option<Replay>,
    ) -> Self {
        Self {
            schema,
            dt,
            history: History::new(window),
            input: Input::default(),
            requests: VecDeque::new(),
            attempts: 0,
            frame: 0,
            furthest_frame: 0,
            rolled_back: 0,
            confirmed_worlds: 0,
            last_confirmed_actor: 0,
            checksums: Checksums::default(),
            first_plays: BTreeMap::new(),
            events: EventLedger::new(confirming, window),
            errors: BTreeMap::new(),
            quit_frame: None,
            has_warned_of_menu: false,
            recording: replay.map(|replay| (replay, BTreeMap::new())),
        }
    }

    /// Carries out the requests. The frames before `known` have every player's real input once that is done. The errors
    /// of those frames are pushed onto `errors`, and the one that is returned means that the session cannot go on.
    pub fn run(
        &mut self,
        game: &mut Game,
        commands: &CommandLog,
        known: u64,
        on_confirmed: OnConfirmed<'_>,
        errors: &mut Vec<Error>,
    ) -> Result<(), Error> {
        std::mem::swap(game.input_mut(), &mut self.input);
        let Swapped { game, simulation } = &mut Swapped { game, simulation: self };
        simulation.recover(game)?;
        simulation.events.take_from_outside(game.world_mut());
        while let Some(request) = simulation.requests.front() {
            simulation.attempts += 1;
            match *request {
                Request::Save => simulation.history.save(game, simulation.frame)?,
                Request::Verify => simulation.verify(game)?,
                Request::Load(frame) => simulation.load(game, frame),
                Request::Advance(ref samples) => {
                    let samples = samples.clone();
                    simulation.step(game, &samples, commands);
                }
                Request::Confirm => {
                    simulation.confirm(game, known.min(simulation.frame), on_confirmed, errors)?
                }
            }
            let done = simulation.requests.pop_front();
            simulation.attempts = 0;
            // A save must be of the frame that asked for it. `Session::advance` serves the last one.
            let is_advance = |it: &Request| matches!(it, Request::Advance(_));
            if done.as_ref().is_some_and(is_advance) && simulation.requests.iter().any(is_advance) {
                let served = game.run_between_steps(Ok(()), Caller::CatchingUp);
                errors.extend(served.err().into_iter().flat_map(Error::into_all));
            }
        }
        Ok(())
    }

    /// After a panic, goes back to the start of the frame that it cut short, to try that once more.
    fn recover(&mut self, game: &mut Game) -> Result<(), Error> {
        let was_playing = matches!(self.requests.front(), Some(Request::Advance(_)));
        match (self.attempts, self.history.get(self.frame)) {
            (0, _) => {}
            (1, _) if !was_playing => {}
            (1, Some(snapshot)) => game.restore(snapshot),
            _ => {
                return Err(Error::new(
                    ErrorKind::Hook,
                    format!("frame {} panics each time that it is played", self.frame + 1),
                ));
            }
        }
        Ok(())
    }

    fn verify(&mut self, game: &Game) -> Result<(), Error> {
        let (frame, checksum) = (self.frame, game.checksum()?);
        if *self.first_plays.entry(frame).or_insert(checksum) != checksum {
            let difference =
                self.history.get(frame).and_then(|first| first.world().diff(game.world()).ok()?);
            let detail = difference.map(|it| format!(": {it}")).unwrap_or_default();
            return Err(Error::new(
                ErrorKind::Desync,
                format!("frame {frame} came out differently when played again{detail}"),
            ));
        }
        self.history.save(game, frame)?;
        self.first_plays.retain(|&kept, _| self.history.get(kept).is_some());
        Ok(())
    }

    fn load(&mut self, game: &mut Game, frame: u64) {
        game.restore(self.history.get(frame).expect("GGRS loads only what it has had saved"));
        self.rolled_back = self.frame - frame;
        self.frame = frame;
        self.events.roll_back(frame, game.world());
        // The frames that are about to be played again may neither fail nor quit this time.
        self.errors.split_off(&frame);
        self.quit_frame.take_if(|last| *last >= frame);
    }

    fn step(&mut self, game: &mut Game, samples: &[Sample], commands: &CommandLog) {
        for (number, sample) in samples.iter().enumerate() {
            let sample = if sample.is_absent { Sample::default() } else { *sample };
            let mut player = game.input_mut().player_mut(number);
            self.schema.feed(&sample, &mut player);
            if sample.has_commands {
                player.extend_commands(commands.get(self.frame, number));
            }
        }
        game.input_mut().set_origin(Origin::Fed);
        // A sync test plays confirmed frames again.
        let is_open = self.frame + 1 >= self.confirmed_worlds;
        if let Some((_, inputs)) = self.recording.as_mut().filter(|_| is_open) {
            inputs.insert(self.frame, (&game.world().input()).into());
        }
        game.world_mut().trace_events(self.last_confirmed_actor);
        let outcome = game.step_world(self.dt);
        if game.world().has_input_claims() && !std::mem::replace(&mut self.has_warned_of_menu, true)
        {
            log::warn!(
                "a menu in the world of a session gets no keys or clicks: keep it in a `Presenter`, and call `Menu::update`"
            );
        }
        if is_open {
            self.errors.extend(outcome.err().map(|error| (self.frame, error)));
            self.events.take_frame(self.frame, game.world_mut());
        } else {
            game.world_mut().take_events(false, &mut drop);
        }
        if self.quit_frame.is_none() && game.world().has_quit() {
            self.quit_frame = Some(self.frame);
        }
        self.frame += 1;
        self.furthest_frame = self.furthest_frame.max(self.frame);
    }

    /// Releases what the frames before `confirmed` have left.
    fn confirm(
        &mut self,
        game: &mut Game,
        confirmed: u64,
        on_confirmed: OnConfirmed<'_>,
        errors: &mut Vec<Error>,
    ) -> Result<(), Error> {
        for frame in self.confirmed_worlds..=confirmed {
            let world = match self.history.get(frame) {
                Some(snapshot) if frame < self.frame => snapshot.world(),
                _ => game.world(),
            };
            let hash = self.checksums.push(world)?;
            self.confirmed_worlds = frame + 1;
            self.last_confirmed_actor = world.store().last_order();
            if let Some((replay, inputs)) = &mut self.recording
                && let Some(input) = frame.checked_sub(1).and_then(|played| inputs.remove(&played))
            {
                replay.push(self.dt, input, &world.input(), self.checksums.get(frame));
            }
            on_confirmed(frame, hash, world)?;
        }
        let unconfirmed = self.errors.split_off(&confirmed);
        errors.extend(
            std::mem::replace(&mut self.errors, unconfirmed)
                .into_values()
                .flat_map(Error::into_all),
        );
        game.is_quit_unconfirmed = self.quit_frame.is_some_and(|last| last >= confirmed);
        self.events.deliver(confirmed, game.world_mut());
        Ok(())
    }
}
