//! One recorded step.

use std::any::TypeId;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::files::settings;
use crate::game::Game;
use crate::input::saved::SavedInput;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Frame {
    pub(super) dt: f32,
    /// Frames with the same input share it.
    pub(super) input: Arc<SavedInput>,
    /// The save that storage has loaded before this step, and the unsaved resources if they may have changed. Keyframes
    /// hold both, but cannot be given to another program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    outside: Option<Arc<(Option<String>, String)>>,
    /// About how many bytes it adds to those before it.
    #[serde(skip)]
    pub(super) size: usize,
}

impl Frame {
    /// `changed` are the unsaved resources that may have been changed from outside since the step before.
    pub(super) fn of(
        game: &Game,
        dt: f32,
        load: Option<String>,
        changed: &[TypeId],
        previous: Option<&Self>,
    ) -> Self {
        let world = game.world();
        let unsaved = || settings::write(world, changed).unwrap_or_default();
        let has_any = load.is_some() || !changed.is_empty();
        let outside = has_any.then(|| Arc::new((load, unsaved())));
        let mut frame = Self { dt, input: Arc::new((&world.input()).into()), outside, size: 0 };
        frame.share_with(previous);
        frame
    }

    /// The save that storage loaded before this step.
    pub(super) fn load(&self) -> Option<&String> {
        self.outside.as_ref()?.0.as_ref()
    }

    fn share_with(&mut self, previous: Option<&Self>) {
        /// The memory of one player's input, which is mostly the nodes of two maps.
        const PLAYER_SIZE: usize = 2500;
        let texts = self
            .outside
            .as_deref()
            .map_or(0, |(load, unsaved)| load.as_ref().map_or(0, String::len) + unsaved.len());
        self.size = 2 * size_of::<Self>() + texts;
        match previous.filter(|it| it.input == self.input) {
            Some(previous) => self.input = Arc::clone(&previous.input),
            None => self.size += 64 + self.input.0.len() * PLAYER_SIZE,
        }
    }

    pub(super) fn feed(&self, game: &mut Game) {
        let input = game.world.input_mut();
        *input = (&*self.input).into();
        game.mapper.declare(input);
        // If play goes on from here, the window corrects it by what the player holds then.
        input.set_origin(crate::input::Origin::Snapshot);
    }

    /// Does what storage did before this step, and returns whether there was anything.
    pub(super) fn repeat_outside_changes(&self, game: &mut Game) -> bool {
        let Some((load, unsaved)) = self.outside.as_deref() else { return false };
        let loaded = load.as_ref().map_or(Ok(()), |save| game.load_leniently(save).map(drop));
        let types = game.world().unsaved_resource_types().to_vec();
        if let Err(error) =
            loaded.and(settings::read(&mut game.world, &types, "the recorded settings", unsaved))
        {
            log::warn!("{error}");
        }
        true
    }
}

/// Has frames that were read from text share their inputs again, and returns their size.
#[cfg(feature = "reload")]
pub(super) fn share_inputs(frames: &mut [Frame]) -> usize {
    for index in 0..frames.len() {
        let (earlier, rest) = frames.split_at_mut(index);
        rest[0].share_with(earlier.last());
    }
    frames.iter().map(|frame| frame.size).sum()
}
