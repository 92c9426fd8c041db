//! `View`: the state that a presenter needs to interpolate between fixed steps.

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
    /// Each actor's position after the previous step and after the latest one.
    positions: BTreeMap<ActorId, [Vec2; 2]>,
    /// Recent appearances with the world time of each, oldest first.
    arrivals: VecDeque<(f64, Appeared)>,
    /// Recent deaths with the world time of each, oldest first.
    deaths: VecDeque<(f64, Died)>,
    /// The world time after the previous step and after the latest one.
    times: [f64; 2],
    /// For how many seconds an appearance or a death is kept.
    memory: f64,
}

impl View {
    /// A view that remembers each appearance and death for this many seconds of the world's time.
    pub fn new(seconds: f32) -> Self {
        Self {
            positions: BTreeMap::new(),
            arrivals: VecDeque::new(),
            deaths: VecDeque::new(),
            times: [0.0; 2],
            memory: seconds.into(),
        }
    }

    /// Records the step that has just run. Call it after every step.
    pub fn stepped(&mut self, game: &Game) {
        let world = game.world();
        let now = world.time().elapsed;
        if now < self.times[1] || game.events::<crate::Loaded>().next().is_some() {
            // The level has changed or the world was restored, so there is nothing to interpolate from.
            *self = Self { times: [now; 2], ..Self::new(self.memory as f32) };
        }
        self.times = [self.times[1], now];
        self.positions = self.next_positions(world);
        self.arrivals.extend(game.events::<Appeared>().map(|event| (now, event.clone())));
        self.deaths.extend(game.events::<Died>().map(|event| (now, event.clone())));
        self.arrivals.retain(|(time, _)| now - time < self.memory);
        self.deaths.retain(|(time, _)| now - time < self.memory);
    }

    /// The new value of `positions`. An actor that is seen for the first time starts at rest.
    fn next_positions(&self, world: &World) -> BTreeMap<ActorId, [Vec2; 2]> {
        let with_previous = |(actor, position): (ActorId, &Position)| {
            let now = position.0.to_vec2();
            let before = self.positions.get(&actor).map_or(now, |known| known[1]);
            (actor, [before, now])
        };
        world.each::<Position>().map(with_previous).collect()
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

    /// The seconds from `time` to the interpolated moment that is being drawn.
    fn age(&self, time: f64, blend: f32) -> f32 {
        let [before, now] = self.times;
        (before + (now - before) * f64::from(blend) - time).max(0.0) as f32
    }
}
