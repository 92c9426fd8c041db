use std::any::Any;
use std::ops::Range;

use crate::tables::slots::Row;
use crate::values::ids::{ACTOR, Part};
use crate::values::transform::Transform;
use crate::world::World;
use crate::world::lifecycle::find::{Fill, Finder};
use crate::world::model::inline::{Failure, Round, tick_all};
use crate::world::model::lending::{TRANSFORM, Want};
use crate::world::model::traits::Actor;

/// The actors of one type. An actor that has left is `None` until the pool is compacted.
pub(crate) type Actors<A> = Vec<Option<A>>;

/// [`Actors`] of a type that the caller does not know.
pub(crate) trait Column: Any + Send + Sync {
    /// The actor itself, a component field or the transform.
    fn part(&self, index: u32, part: Part) -> Option<&dyn Any>;
    fn part_mut(&mut self, index: u32, part: Part) -> Option<&mut dyn Any>;
    fn transform(&self, index: u32) -> Option<&Transform>;
    fn lend<'a>(&'a mut self, index: u32, wants: &mut [Want<'a>]);
    /// Hands out the actors at `indices`, which must ascend.
    fn lend_rows<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    );
    fn tick(&mut self, fixed: bool, rows: Range<u32>, round: Round<'_>, failed: &mut Vec<Failure>);
    fn finder(&self) -> fn(&mut World, Row, Fill);
    fn drop_row(&mut self, index: u32);
    fn move_to_end(&mut self, index: u32);
    fn compact(&mut self);
}

/// An actor of a type that the caller does not know.
pub(crate) trait AnyActor: Any {
    fn part_mut(&mut self, part: Part) -> Option<&mut dyn Any>;
    fn lend<'a>(&'a mut self, wants: &mut [Want<'a>]);
}

impl<A: Actor> AnyActor for A {
    #[inline]
    fn part_mut(&mut self, part: Part) -> Option<&mut dyn Any> {
        if part == ACTOR {
            return Some(self);
        }
        let mut wants = [Want::part(part)];
        self.__lend(&mut wants);
        let [want] = wants;
        want.into_found()
    }

    fn lend<'a>(&'a mut self, wants: &mut [Want<'a>]) {
        self.__lend(wants);
    }
}

impl<A: Actor> Column for Actors<A> {
    fn part(&self, index: u32, part: Part) -> Option<&dyn Any> {
        let actor = self[index as usize].as_ref()?;
        if part == ACTOR { Some(actor) } else { actor.__part(part) }
    }

    fn part_mut(&mut self, index: u32, part: Part) -> Option<&mut dyn Any> {
        AnyActor::part_mut(self[index as usize].as_mut()?, part)
    }

    fn transform(&self, index: u32) -> Option<&Transform> {
        self[index as usize].as_ref()?.__part(TRANSFORM)?.downcast_ref()
    }

    fn lend<'a>(&'a mut self, index: u32, wants: &mut [Want<'a>]) {
        if let Some(actor) = &mut self[index as usize] {
            AnyActor::lend(actor, wants);
        }
    }

    fn lend_rows<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    ) {
        let (mut rest, mut next) = (self.iter_mut(), 0);
        for index in indices {
            if let Some(Some(actor)) = rest.nth((index - next) as usize) {
                take(index, actor);
            }
            next = index + 1;
        }
    }

    fn tick(&mut self, fixed: bool, rows: Range<u32>, round: Round<'_>, failed: &mut Vec<Failure>) {
        let actors = &mut self[rows.start as usize..rows.end as usize];
        let tick = if fixed { tick_all::<A, true> } else { tick_all::<A, false> };
        #[cfg(feature = "rayon")]
        if const { A::__ACTOR.parallel } {
            return tick_on_threads(actors, rows.start, round, failed, tick);
        }
        tick(actors, rows.start, round, failed);
    }

    fn finder(&self) -> fn(&mut World, Row, Fill) {
        |world, row, fill| A::__find(&mut Finder::new(world, row, fill))
    }

    fn drop_row(&mut self, index: u32) {
        self[index as usize] = None;
    }

    fn move_to_end(&mut self, index: u32) {
        let actor = self[index as usize].take();
        self.push(actor);
    }

    fn compact(&mut self) {
        self.retain(Option::is_some);
    }
}

/// Failures come out in row order, so the result does not depend on the threads.
#[cfg(feature = "rayon")]
fn tick_on_threads<A: Actor>(
    actors: &mut [Option<A>],
    first: u32,
    round: Round<'_>,
    failures: &mut Vec<Failure>,
    tick: fn(&mut [Option<A>], u32, Round<'_>, &mut Vec<Failure>),
) {
    use rayon::prelude::*;

    /// Fewer actors than this are not worth waking a thread for.
    const SMALLEST_SHARE: usize = 32;
    let threads = rayon::current_num_threads();
    let share = actors.len().div_ceil(threads * 4).max(SMALLEST_SHARE);
    if threads == 1 || actors.len() <= share {
        return tick(actors, first, round, failures);
    }
    let shares = actors.par_chunks_mut(share).enumerate().map(|(number, actors)| {
        let mut failed = Vec::new();
        tick(actors, first + (number * share) as u32, round, &mut failed);
        failed
    });
    failures.append(&mut shares.reduce(Vec::new, |mut earlier, mut later| {
        earlier.append(&mut later);
        earlier
    }));
}
