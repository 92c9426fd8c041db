//! The filter that a spatial query takes.

use std::marker::PhantomData;

use smallvec::{SmallVec, smallvec};

use super::channel::Channel;
use crate::id::ActorId;

/// Which colliders a query sees. A channel's name, or an array of names, converts into one.
///
/// It goes by a collider's channel, never by its answers.
///
/// ```
/// # use actor_core::prelude::*;
/// # let (game, me) = (Game::new(Level::new("range"))?, ActorId::default());
/// # let world = game.world();
/// world.raycast(Vec2::ZERO, Vec2::X, 100.0, "wall");
/// world.raycast(Vec2::ZERO, Vec2::X, 100.0, ["wall", "enemy"]);
/// world.raycast(Vec2::ZERO, Vec2::X, 100.0, Filter::all().ignore(me));
/// world.raycast(Vec2::ZERO, Vec2::X, 100.0, Filter::from("enemy").ignore(me));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter<'a> {
    /// `None` accepts every channel. Both lists are inline while they are short, since a filter is built for every
    /// query.
    channels: Option<SmallVec<[Channel; 4]>>,
    ignored: SmallVec<[ActorId; 4]>,
    /// The lifetime of the names that it was made from. They are interned, because a `SmallVec` of `&'a str` would
    /// make `Filter` invariant in `'a`, and programs rely on a `Filter<'static>` standing in for a shorter one.
    names: PhantomData<&'a str>,
}

impl Filter<'_> {
    /// Sees every collider.
    pub fn all() -> Self {
        Self::default()
    }

    /// Leaves out one actor's colliders. Call it again for each further actor.
    pub fn ignore(mut self, actor: impl Into<ActorId>) -> Self {
        self.ignored.push(actor.into());
        self
    }

    pub(super) fn accepts(&self, actor: ActorId, channel: Channel) -> bool {
        self.channels.as_ref().is_none_or(|channels| channels.contains(&channel))
            && !self.ignored.contains(&actor)
    }
}

impl<'a> FromIterator<&'a str> for Filter<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        Self { channels: Some(names.into_iter().map(Channel::new).collect()), ..Self::default() }
    }
}

impl<'a> From<&'a str> for Filter<'a> {
    fn from(name: &'a str) -> Self {
        Self::from([name])
    }
}

impl<'a, const N: usize> From<[&'a str; N]> for Filter<'a> {
    fn from(names: [&'a str; N]) -> Self {
        names.into_iter().collect()
    }
}

impl<'a> From<&[&'a str]> for Filter<'a> {
    fn from(names: &[&'a str]) -> Self {
        names.iter().copied().collect()
    }
}

impl From<Channel> for Filter<'_> {
    fn from(channel: Channel) -> Self {
        Self { channels: Some(smallvec![channel]), ..Self::default() }
    }
}
