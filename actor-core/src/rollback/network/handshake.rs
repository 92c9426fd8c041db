//! The first record on each channel, and the comparison of two of them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind};
use crate::files::replay::start_checksum;
use crate::game::Game;
use crate::rollback::input_schema::InputSchema;

/// A peer with players is known by the number of its first. A spectator has no number.
pub(in crate::rollback) type PeerNumber = Option<usize>;

/// All that peers must agree on before they play.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::rollback) struct Hello {
    /// For each player, the number of its peer. A spectator learns it from its host.
    pub owners: Vec<usize>,
    pub sender: PeerNumber,
    /// Whom the sender takes the receiver to be.
    pub receiver: PeerNumber,
    schema: InputSchema,
    dt: f32,
    seed: u64,
    level: String,
    actors: usize,
    elapsed: f64,
    checksum: u64,
}

impl Hello {
    pub fn new(
        owners: Vec<usize>,
        sender: PeerNumber,
        schema: &InputSchema,
        dt: f32,
        game: &Game,
    ) -> Result<Self, Error> {
        let world = game.world();
        Ok(Self {
            owners,
            sender,
            receiver: None,
            schema: schema.clone(),
            dt,
            seed: game.seed(),
            level: world.level_name().to_owned(),
            actors: world.actors().len(),
            elapsed: world.time().elapsed,
            checksum: start_checksum(game)?,
        })
    }

    /// Says how `theirs` differs from this, which is ours. `expected` is the peer that we take its sender to be.
    pub(super) fn compare(
        &self,
        theirs: &Self,
        expected: PeerNumber,
    ) -> Result<(), (ErrorKind, String)> {
        let found = [self.players(theirs, expected), self.controls(theirs), self.rate(theirs)];
        let settings = Vec::from_iter(found.into_iter().flatten());
        let kind = if settings.is_empty() { ErrorKind::Desync } else { ErrorKind::InvalidArgument };
        let all = Vec::from_iter(settings.into_iter().chain(self.world(theirs)));
        if all.is_empty() { Ok(()) } else { Err((kind, all.join("; "))) }
    }

    fn players(&self, theirs: &Self, expected: PeerNumber) -> Option<String> {
        let who = |number: PeerNumber| {
            number.map_or("a spectator".to_owned(), |it| format!("player {it}"))
        };
        let (there, here) = (theirs.owners.len(), self.owners.len());
        let are_players = self.sender.is_some() && theirs.sender.is_some();
        let detail = if are_players && there != here {
            format!("it lists {there} players, and this game {here}")
        } else if theirs.sender != expected && (self.sender.is_some() || theirs.sender.is_none()) {
            format!("it is {}, and this game expects {} there", who(theirs.sender), who(expected))
        } else if theirs.receiver != self.sender && theirs.sender.is_some() {
            format!(
                "it expects {} here, and this game is {}",
                who(theirs.receiver),
                who(self.sender)
            )
        } else if are_players && theirs.owners != self.owners {
            format!(
                "it has the players on the machines {:?}, and this game on {:?}",
                theirs.owners, self.owners
            )
        } else {
            return None;
        };
        Some(format!("the players differ: {detail}"))
    }

    fn controls(&self, Self { schema: theirs, .. }: &Self) -> Option<String> {
        let names = |schema: &InputSchema| {
            let actions = schema.actions.iter().map(|name| format!("the action {name:?}"));
            let axes = schema.axes.iter().map(|name| format!("the axis {name:?}"));
            BTreeSet::from_iter(
                actions.chain(axes).chain(schema.has_pointer.then(|| "the pointer".to_owned())),
            )
        };
        let (there, here) = (names(theirs), names(&self.schema));
        let only = |who, own: &BTreeSet<String>, other| {
            let extra = Vec::from_iter(own.difference(other).cloned());
            (!extra.is_empty()).then(|| format!("only {who} carries {}", extra.join(", ")))
        };
        let sides = Vec::from_iter(only("it", &there, &here).into_iter().chain(only(
            "this game",
            &here,
            &there,
        )));
        (!sides.is_empty()).then(|| format!("the controls differ: {}", sides.join(", and ")))
    }

    fn rate(&self, theirs: &Self) -> Option<String> {
        let [there, here] = [theirs.dt, self.dt].map(|dt| (1000.0 / dt).round() / 1000.0);
        (theirs.dt != self.dt).then(|| {
            format!("the rate differs: it plays {there} frames a second, and this game {here}")
        })
    }

    fn world(&self, theirs: &Self) -> Option<String> {
        let detail = if theirs.checksum == self.checksum {
            return None;
        } else if theirs.level != self.level {
            format!("its level is {:?}, and this game's is {:?}", theirs.level, self.level)
        } else if theirs.seed != self.seed {
            format!("its seed is {}, and this game's is {}", theirs.seed, self.seed)
        } else if theirs.elapsed != self.elapsed {
            format!(
                "it has run for {:.3} s, and this game for {:.3} s",
                theirs.elapsed, self.elapsed
            )
        } else if theirs.actors != self.actors {
            format!("it has {} actors, and this game {}", theirs.actors, self.actors)
        } else {
            "some value does, which `Difference::between` finds in a save of each".to_owned()
        };
        Some(format!("the starting world differs: {detail}"))
    }
}
