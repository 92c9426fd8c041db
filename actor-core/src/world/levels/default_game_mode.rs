//! The game mode of a level that names none.

use std::any::TypeId;

use crate::Actor;
use crate::object::type_info::ActorInfo;

/// The game mode of a level that names none.
#[derive(Actor, Clone)]
#[actor(game_mode)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct DefaultGameMode;

/// Whether this is the game mode that the game did not ask for, and so gets no events about.
#[inline]
pub(crate) fn is_default_game_mode(info: &ActorInfo) -> bool {
    info.object.type_id == TypeId::of::<DefaultGameMode>()
}
