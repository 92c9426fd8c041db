//! The filter that a spatial query takes.

use std::any::TypeId;
use std::marker::PhantomData;

use smallvec::SmallVec;

use super::channel::{Answers, Channel, Response};
use super::collider::Collider;
use super::mask::{ChannelBits, Mask, partners};
use crate::id::ActorId;
use crate::object::traits::Component;

/// Which colliders a query sees. A channel's name, or an array of names, converts into one.
///
/// It goes by a collider's channel. Only [`blocking`](Self::blocking) looks at its answers.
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
    channels: Channels,
    /// The types that an actor must have an enabled component of.
    components: SmallVec<[TypeId; 1]>,
    ignored: SmallVec<[ActorId; 4]>,
    /// The lifetime of the names that it was made from. They are interned, because a `SmallVec` of `&'a str` would
    /// make `Filter` invariant in `'a`, and programs rely on a `Filter<'static>` standing in for a shorter one.
    names: PhantomData<&'a str>,
}

/// A filter's test of a collider's channel. Lists are inline while they are short, since a filter is built for every
/// query.
#[derive(Clone, Debug, Default)]
enum Channels {
    #[default]
    All,
    Listed(SmallVec<[Channel; 4]>),
    /// Those that block a collider with this channel and these answers.
    Blocking(Channel, Answers),
}

impl Filter<'_> {
    /// Sees every collider.
    #[inline]
    pub fn all() -> Self {
        Self::default()
    }

    /// Sees the colliders that block `collider` or that it blocks, as [`Collider::response_to`] tells.
    #[inline]
    pub fn blocking(collider: &Collider) -> Self {
        Self { channels: Channels::Blocking(collider.channel, collider.answers), ..Self::default() }
    }

    /// Leaves out the actors that have no enabled `C`. Call it again for each further type.
    pub fn having<C: Component>(mut self) -> Self {
        self.components.push(TypeId::of::<C>());
        self
    }

    /// Leaves out one actor's colliders. Call it again for each further actor.
    #[inline]
    pub fn ignore(mut self, actor: impl Into<ActorId>) -> Self {
        self.ignored.push(actor.into());
        self
    }

    /// Applies every test but that of [`having`](Self::having).
    #[inline]
    pub(super) fn accepts(&self, actor: ActorId, channel: Channel, answers: Answers) -> bool {
        let is_on_channel = match &self.channels {
            Channels::All => true,
            Channels::Listed(channels) => channels.contains(&channel),
            Channels::Blocking(own, own_answers) => {
                own_answers.get(channel).max(answers.get(*own)) == Response::Block
            }
        };
        is_on_channel && !self.ignored.contains(&actor)
    }

    /// A mask that every accepted collider has a bit of.
    #[inline]
    pub(super) fn mask(&self, bits: &mut ChannelBits) -> Mask {
        match &self.channels {
            Channels::All => Mask::MAX,
            Channels::Listed(channels) => channels.iter().fold(0, |mask, &it| mask | bits.of(it)),
            Channels::Blocking(channel, answers) => {
                partners(bits.of_collider(*channel, *answers, Response::Block))
            }
        }
    }

    #[inline]
    pub(super) fn components(&self) -> &[TypeId] {
        &self.components
    }

    /// The one that the broad phase prunes by.
    #[inline]
    pub(super) fn first_component(&self) -> Option<TypeId> {
        self.components.first().copied()
    }

    /// The channels that it names.
    pub(super) fn listed_channels(&self) -> &[Channel] {
        if let Channels::Listed(channels) = &self.channels { channels } else { &[] }
    }

    #[inline]
    pub(super) fn first_ignored(&self) -> Option<ActorId> {
        self.ignored.first().copied()
    }
}

impl<'a> FromIterator<&'a str> for Filter<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(names: I) -> Self {
        let mut channels = SmallVec::new();
        for name in names {
            channels.push(Channel::new(name));
        }
        Self { channels: Channels::Listed(channels), ..Self::default() }
    }
}

impl<'a> From<&'a str> for Filter<'a> {
    #[inline]
    fn from(name: &'a str) -> Self {
        Channel::new(name).into()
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
    #[inline]
    fn from(channel: Channel) -> Self {
        let channels = SmallVec::from_buf_and_len([channel; 4], 1);
        Self { channels: Channels::Listed(channels), ..Self::default() }
    }
}
