//! The types that a field of a `#[derive(Level)]` struct may have.

use super::level::Level;
use crate::object::traits::Actor;
use crate::object::wiring::error::WiringError;
use crate::object::wiring::peers::Supply;
use crate::world::lifecycle::any_spawn::SpawnEntry;
use crate::world::lifecycle::spawnable::{Spawn, Spawnable};
use crate::world::tick::phase::TickPhase;

/// An actor or a `Spawn` of one, or an array, `Vec` or `Option` of those.
pub trait LevelField: Sized {
    type Actor: Actor;

    /// The least and the most actors that it holds.
    const LEAST: usize;
    const MOST: usize;

    fn for_each(self, add: &mut dyn FnMut(Spawn<Self::Actor>));

    fn add_to(self, level: &mut Level, tags: &[&str]) {
        self.for_each(&mut |spawn| {
            let actor = Box::new(tags.iter().fold(spawn, |spawn, tag| spawn.tagged(tag)));
            match Self::Actor::__ACTOR.phase {
                TickPhase::GameMode => level.mode = Some(actor),
                _ => level.actors.push(SpawnEntry { actor, parent_offset: None }),
            }
        });
    }
}

#[doc(hidden)]
impl<A: Actor> LevelField for A {
    type Actor = A;

    const LEAST: usize = 1;
    const MOST: usize = 1;

    fn for_each(self, add: &mut dyn FnMut(Spawn<A>)) {
        add(self.into_spawn());
    }
}

#[doc(hidden)]
impl<A: Actor> LevelField for Spawn<A> {
    type Actor = A;

    const LEAST: usize = 1;
    const MOST: usize = 1;

    fn for_each(self, add: &mut dyn FnMut(Self)) {
        add(self);
    }
}

macro_rules! collections {
    ($([$($params:tt)*] $collection:ty: $least:expr, $most:expr;)*) => {$(
        impl<F: LevelField, $($params)*> LevelField for $collection {
            type Actor = F::Actor;

            const LEAST: usize = F::LEAST * $least;
            const MOST: usize = F::MOST.saturating_mul($most);

            fn for_each(self, add: &mut dyn FnMut(Spawn<F::Actor>)) {
                self.into_iter().for_each(|field| field.for_each(add));
            }
        }
    )*};
}

collections! {
    [const N: usize] [F; N]: N, N;
    [] Vec<F>: 0, usize::MAX;
    [] Option<F>: 0, 1;
}

/// What the compiler knows about one field of a level.
#[derive(Clone, Copy)]
pub struct LevelFieldFacts {
    actor: &'static crate::object::type_info::ActorInfo,
    least: usize,
    most: usize,
}

impl LevelFieldFacts {
    pub(crate) const fn of<F: LevelField>() -> Self {
        Self { actor: F::Actor::__ACTOR, least: F::LEAST, most: F::MOST }
    }

    /// The supply of a field. If its type is no `LevelField`, that has its own error.
    pub const fn supply<'a>(facts: Option<Self>, tags: &'a [&'a str]) -> Supply<'a> {
        match facts {
            Some(Self { actor, least, most }) => {
                Supply { actor: Some(actor), least, holds_any: most > 0, tags }
            }
            None => Supply { actor: None, least: 0, holds_any: false, tags },
        }
    }

    /// Checks that the field has `#[mode]` exactly if it holds a game mode.
    pub const fn check_mode(
        facts: Option<Self>,
        field: &str,
        is_mode: bool,
    ) -> Option<WiringError> {
        let Some(Self { actor, most, .. }) = facts else { return None };
        let name = actor.object.key.name;
        Some(match (matches!(actor.phase, TickPhase::GameMode), is_mode) {
            (true, _) if most > 1 => WiringError::new(&[
                "a level has one game mode: write `#[mode] ",
                field,
                ": ",
                name,
                "`",
            ]),
            (true, false) => {
                WiringError::new(&["`", name, "` is a game mode: add `#[mode]` to `", field, "`"])
            }
            (false, true) => {
                WiringError::new(&["`", name, "` is not a game mode: remove `#[mode]`, "])
                    .append(&["or put `#[actor(game_mode)]` on its struct"])
            }
            _ => return None,
        })
    }
}
