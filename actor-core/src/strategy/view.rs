use std::collections::{BTreeMap, VecDeque};

use super::position::{Appeared, Died, Position};
use crate::{ActorId, Game, Vec2, World};

/// What a [`Presenter`](crate::Presenter) needs to remember of a strategy game: where each actor was a step ago,
/// and who has just appeared or died. It is no part of the world, and so works in floats.
///
/// ```
/// # use actor_core::{prelude::*, strategy::*};
/// # #[derive(Actor, Default)] struct Unit { transform: Transform, #[component] position: Position }
/// # let mut game = Game::new(Level::new("plain").actor(Unit::default()))?;
/// # let unit = game.world().find::<Unit>().unwrap();
/// let mut view = View::new(2.0);
/// view.stepped(&game);
///
/// game.world_mut()[unit].position.0.x += 8;
/// game.step(1.0 / 60.0)?;
/// view.stepped(&game);
/// assert_eq!(view.position(unit, 0.25), Some(vec2(2.0, 0.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct View {
    /// After the last step but one, and after the last.
    positions: BTreeMap<ActorId, [Vec2; 2]>,
    /// These two have the time of each, oldest first.
    arrivals: VecDeque<(f64, Appeared)>,
    deaths: VecDeque<(f64, Died)>,
    /// The world's time after those two steps.
    times: [f64; 2],
    memory: f64,
}

impl View {
    /// One that remembers each appearance and death for this many seconds of the world's time.
    pub fn new(seconds: f32) -> Self {
        let (positions, arrivals, deaths) = Default::default();
        Self { positions, arrivals, deaths, times: [0.0; 2], memory: seconds.into() }
    }

    /// Takes in the last step. Call it after each.
    pub fn stepped(&mut self, game: &Game) {
        let (world, now) = (game.world(), game.world().time().elapsed);
        if now < self.times[1] || game.events::<crate::Loaded>().next().is_some() {
            // Another level, or another time: nothing leads from there to here.
            *self = Self { times: [now; 2], ..Self::new(self.memory as f32) };
        }
        self.times = [self.times[1], now];
        self.positions = self.next_positions(world);
        self.arrivals.extend(game.events::<Appeared>().map(|event| (now, event.clone())));
        self.deaths.extend(game.events::<Died>().map(|event| (now, event.clone())));
        self.arrivals.retain(|(time, _)| now - time < self.memory);
        self.deaths.retain(|(time, _)| now - time < self.memory);
    }

    fn next_positions(&self, world: &World) -> BTreeMap<ActorId, [Vec2; 2]> {
        let places =
            world.each::<Position>().map(|(actor, position)| (actor, position.0.to_vec2()));
        places
            .map(|(actor, now)| {
                (actor, [self.positions.get(&actor).map_or(now, |known| known[1]), now])
            })
            .collect()
    }

    /// Where to draw a living actor, `blend` of the way from the last step but one to the last.
    pub fn position(&self, actor: impl Into<ActorId>, blend: f32) -> Option<Vec2> {
        self.positions.get(&actor.into()).map(|[before, now]| before.lerp(*now, blend))
    }

    /// The recent appearances, each with its age in seconds.
    pub fn arrivals(&self, blend: f32) -> impl Iterator<Item = (&Appeared, f32)> {
        self.arrivals.iter().map(move |(time, event)| (event, self.age(*time, blend)))
    }

    /// The recent deaths, each with its age in seconds.
    pub fn deaths(&self, blend: f32) -> impl Iterator<Item = (&Died, f32)> {
        self.deaths.iter().map(move |(time, event)| (event, self.age(*time, blend)))
    }

    fn age(&self, time: f64, blend: f32) -> f32 {
        let [before, now] = self.times;
        (before + (now - before) * f64::from(blend) - time).max(0.0) as f32
    }
}
