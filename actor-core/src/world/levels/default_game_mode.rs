//! The game mode of a level that names none.

use std::any::TypeId;

use crate::Actor;
use crate::object::type_info::ActorInfo;

/// The game mode of a level that names none.
#[derive(Actor, Clone)]
#[actor(game_mode)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct DefaultGameMode;

/// Whether this type is the default game mode. The game did not ask for that actor, so no `ActorSpawned` or
/// `ActorDestroyed` event is emitted for it.
#[inline]
pub(crate) fn is_default_game_mode(info: &ActorInfo) -> bool {
    info.object.type_id == TypeId::of::<DefaultGameMode>()
}
