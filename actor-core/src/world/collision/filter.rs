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
    /// `None` takes every channel.
    channels: Option<Few<&'a str>>,
    ignored: Few<ActorId>,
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

    pub(crate) fn accepts(&self, actor: ActorId, channel: Channel) -> bool {
        self.channels.as_ref().is_none_or(|names| names.contains(&channel.name()))
            && !self.ignored.contains(&actor)
    }
}

impl<'a> FromIterator<&'a str> for Filter<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut channels = Few::default();
        names.into_iter().for_each(|name| channels.push(name));
        Self { channels: Some(channels), ignored: Few::default() }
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
        channel.name().into()
    }
}

/// A list that allocates only past four items, since a filter is built for every query.
#[derive(Clone, Debug, Default)]
struct Few<T> {
    first: [Option<T>; 4],
    rest: Vec<T>,
}

impl<T: PartialEq> Few<T> {
    fn push(&mut self, item: T) {
        match self.first.iter_mut().find(|place| place.is_none()) {
            Some(place) => *place = Some(item),
            None => self.rest.push(item),
        }
    }

    fn contains(&self, item: &T) -> bool {
        self.first.iter().flatten().chain(&self.rest).any(|held| held == item)
    }
}
