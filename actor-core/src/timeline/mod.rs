//! The history of a running game, which the inspector scrubs through and a code reload replays.
//!
//! It is every step's input, and a snapshot now and then: a *keyframe*. The state at frame `n` is the one just before step
//! `n`, with that step's input fed. It is reached by restoring the keyframe before it and stepping. Whatever changes the game
//! from outside cannot be repeated that way, so it gets a keyframe of its own.

#[cfg(feature = "inspector")]
mod export;
mod frame;
#[cfg(feature = "reload")]
mod handover;
#[cfg(feature = "inspector")]
mod keyframes;
#[cfg(feature = "inspector")]
pub(crate) mod reader;
#[cfg(feature = "inspector")]
mod seek;
#[cfg(all(test, feature = "inspector"))]
mod tests;

use std::any::TypeId;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use self::frame::Frame;
#[cfg(feature = "inspector")]
use self::keyframes::Keyframes;
use crate::game::Game;

/// The memory that a timeline keeps within, in bytes. A quarter of it is for input.
pub(crate) const BUDGET: usize = 256 << 20;

/// A timeline that a game records into.
#[derive(Clone)]
pub(crate) struct SharedTimeline(Arc<Mutex<Timeline>>);

impl SharedTimeline {
    /// Starts to record each step of `game`.
    pub fn attach(game: &mut Game, budget: usize) -> Self {
        let timeline = Self(Arc::new(Mutex::new(Timeline {
            frames: VecDeque::new(),
            first: 0,
            position: 0,
            #[cfg(feature = "inspector")]
            keyframes: Keyframes::new(budget / 4 * 3),
            input_budget: budget / 4,
            input_size: 0,
            outside_changes: game.recording.outside_changes,
            has_outside_change: true,
            pending_load: None,
            as_built: game
                .world()
                .unsaved_resource_types()
                .iter()
                .map(|&id| (id, text_of(game, id)))
                .collect(),
            #[cfg(feature = "inspector")]
            present_settings: None,
            #[cfg(feature = "inspector")]
            cuts: 0,
            #[cfg(feature = "inspector")]
            start_checksum: crate::files::replay::start_checksum(game).ok(),
        })));
        let recorder = timeline.clone();
        game.recording.before_step =
            Some(Box::new(move |game, dt| recorder.lock().record(game, dt)));
        timeline
    }

    pub fn lock(&self) -> MutexGuard<'_, Timeline> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn text_of(game: &Game, resource: TypeId) -> Option<String> {
    crate::files::settings::write(game.world(), &[resource]).ok()
}

pub(crate) struct Timeline {
    /// The steps from number `first` on.
    frames: VecDeque<Frame>,
    first: u64,
    /// The frame that the game is at.
    position: u64,
    #[cfg(feature = "inspector")]
    keyframes: Keyframes,
    input_budget: usize,
    input_size: usize,
    /// `Recording::outside_changes` when it was last checked.
    outside_changes: u64,
    /// Whether the game has been changed from outside since the last keyframe.
    has_outside_change: bool,
    /// The unsaved resources that are still as they were built, with their text.
    as_built: Vec<(TypeId, Option<String>)>,
    /// The save that storage loaded just before the frame after the last step, once the game has left that frame.
    pending_load: Option<String>,
    /// The player's settings from before the game went back, until it plays on.
    #[cfg(feature = "inspector")]
    present_settings: Option<String>,
    /// How many times a future has been cut off.
    #[cfg(feature = "inspector")]
    cuts: u64,
    /// The checksum of the world when recording began. An exported replay starts from it.
    #[cfg(feature = "inspector")]
    start_checksum: Option<u64>,
}

impl Timeline {
    pub fn position(&self) -> u64 {
        self.position
    }

    /// The frame after the last step.
    pub fn end(&self) -> u64 {
        self.first + self.frames.len() as u64
    }

    fn frame(&self, number: u64) -> Option<&Frame> {
        self.frames.get(usize::try_from(number.checked_sub(self.first)?).ok()?)
    }

    /// Cuts off the future if the game has been changed from outside.
    pub fn notice_changes(&mut self, game: &Game) {
        if std::mem::replace(&mut self.outside_changes, game.recording.outside_changes)
            != game.recording.outside_changes
        {
            self.has_outside_change = true;
            self.truncate();
        }
    }

    /// Forgets the steps from the present on.
    pub fn truncate(&mut self) {
        if let Some(first) = self.frame(self.position) {
            self.pending_load = first.load().cloned();
            for frame in self.frames.drain((self.position - self.first) as usize..) {
                self.input_size -= frame.size;
            }
            #[cfg(feature = "inspector")]
            {
                self.cuts += 1;
                self.keyframes.forget_after(self.position);
            }
        }
    }

    fn record(&mut self, game: &Game, dt: f32) {
        self.notice_changes(game);
        self.truncate();
        let has_outside_change = std::mem::take(&mut self.has_outside_change);
        self.take_keyframe_if_due(game, has_outside_change);
        let changed = if has_outside_change { self.changed_resources(game) } else { Vec::new() };
        let load = game.persistence.last_load.clone().or(self.pending_load.take());
        let frame = Frame::of(game, dt, load, &changed, self.frames.back());
        self.input_size += frame.size;
        self.frames.push_back(frame);
        self.position += 1;
        while self.input_size > self.input_budget
            && let Some(oldest) = self.frames.pop_front()
        {
            self.input_size -= oldest.size;
            self.first += 1;
            #[cfg(feature = "inspector")]
            self.keyframes.forget_before(self.first);
        }
    }

    /// The unsaved resources that have ever differed from what the game was built with. New code is to keep its own values
    /// of the others.
    fn changed_resources(&mut self, game: &Game) -> Vec<TypeId> {
        self.as_built.retain(|(id, text)| text_of(game, *id) == *text);
        let all = game.world().unsaved_resource_types().iter().copied();
        all.filter(|&id| self.as_built.iter().all(|it| it.0 != id)).collect()
    }

    /// Takes a keyframe of the present if it is due, or if stepping would not lead here.
    #[cfg_attr(
        not(feature = "inspector"),
        expect(unused_variables, reason = "only the inspector goes back")
    )]
    fn take_keyframe_if_due(&mut self, game: &Game, has_outside_change: bool) {
        #[cfg(feature = "inspector")]
        if has_outside_change || self.keyframes.is_due(self.position) {
            self.keyframes.take(game, self.position, has_outside_change);
        }
    }
}
