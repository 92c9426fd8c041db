//! A pool's `Vec` of actors, behind a trait object so that the store can hold pools of every type.

use std::any::Any;
use std::ops::Range;

use super::flags::RowFlags;
use super::place::Row;
use super::row_value::{Bare, RowValue, uses_option_cell};
use crate::collections::capacity::{reserve_by_quarter, retain_by_index};
use crate::error::Error;
use crate::id::{ACTOR, Part};
use crate::math::transform::Transform;
use crate::object::cloning::cloner;
use crate::object::hook_param::request::{PartRequest, TRANSFORM};
use crate::object::inline_tick::{TickContext, TickError, tick_all};
use crate::object::traits::Actor;
use crate::world::World;
use crate::world::collision::collider::Collider;
use crate::world::lookup::find::{FindMode, Finder};

/// A `Vec` of the [`RowValue`]s of one actor type, with that type erased. An `index` is a row of the pool.
pub(crate) trait Column: Any + Send + Sync {
    /// Returns the actor itself, a component field or the transform.
    fn part(&self, index: u32, part: Part) -> Option<&dyn Any>;
    fn part_mut(&mut self, index: u32, part: Part) -> Option<&mut dyn Any>;
    fn transform(&self, index: u32) -> Option<&Transform>;
    /// Returns a collider field together with its actor's transform, so that the broad phase needs only one virtual
    /// call.
    fn collider(&self, index: u32, part: Part) -> Option<(&Transform, &Collider)>;
    /// Offers the actor's transform and component fields to `requests`.
    fn borrow_parts<'a>(&'a mut self, index: u32, requests: &mut [PartRequest<'a>]);
    /// Passes the actors at `indices` to `take`, as disjoint borrows. The indices must be strictly ascending.
    fn borrow_rows<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    );
    /// Runs the inline tick loop over `rows`.
    fn tick(
        &mut self,
        fixed: bool,
        rows: Range<u32>,
        context: TickContext<'_>,
        tick_errors: &mut Vec<TickError>,
    );
    /// Returns the function that fills an actor's `#[find]` fields. It needs the whole world, so it cannot run while
    /// the column is borrowed.
    fn finder(&self) -> fn(&mut World, Row, FindMode<'_>);
    /// Drops an actor and leaves a gap. A [`Bare`] actor has no destructor, and stays until compaction.
    fn drop_row(&mut self, index: u32);
    /// Moves a deferred actor to the end of its type's main column.
    fn move_row(&mut self, index: u32, to: &mut dyn Column);
    /// Removes the rows that are flagged `VACANT`, the first of which is `first_gap`, and keeps the others in order.
    fn compact(&mut self, first_gap: usize, flags: &[RowFlags]);
    /// Makes `copy` equal to this column, reusing its memory if it has the same type. If the actor type cannot be
    /// cloned, this fails and leaves `copy` empty.
    fn copy_to(&self, copy: &mut Box<dyn Column>) -> Result<(), Error>;
    /// Drops every actor, and keeps the memory.
    fn clear(&mut self);
    /// Returns a new, empty column of the same type.
    fn empty(&self) -> Box<dyn Column>;
}

/// Makes the column for `A`'s main pool.
pub(crate) fn main_column<A: Actor>() -> Box<dyn Column> {
    if const { uses_option_cell::<A>() } {
        deferred_column::<A>()
    } else {
        Box::<Vec<Bare<A>>>::default()
    }
}

/// Makes the column for `A`'s deferred pool. Its cells are always `Option`s, because an actor is moved out when it is
/// finished.
pub(crate) fn deferred_column<A: Actor>() -> Box<dyn Column> {
    Box::<Vec<Option<A>>>::default()
}

/// Typed access, which downcasts the column once and makes no other virtual call.
impl dyn Column {
    #[inline]
    pub fn get<A: 'static>(&self, index: u32) -> Option<&A> {
        self.get_in_main(index).or_else(|| self.get_deferred(index))
    }

    /// The fast path of `get`. It assumes the cell type of a main column, so it may return `None` for a deferred actor.
    #[inline(always)]
    pub fn get_in_main<A: 'static>(&self, index: u32) -> Option<&A> {
        let column = self as &dyn Any;
        if const { uses_option_cell::<A>() } {
            column.downcast_ref::<Vec<Option<A>>>()?.get(index as usize)?.as_ref()
        } else {
            Some(&column.downcast_ref::<Vec<Bare<A>>>()?.get(index as usize)?.0)
        }
    }

    #[cold]
    fn get_deferred<A: 'static>(&self, index: u32) -> Option<&A> {
        (self as &dyn Any).downcast_ref::<Vec<Option<A>>>()?[index as usize].as_ref()
    }

    /// `is_main` says whether this is a main column. Unlike `get`, this cannot try one cell type and then the other,
    /// because the borrow checker does not allow a second mutable downcast after a conditional return.
    #[inline(always)]
    pub fn get_mut<A: 'static>(&mut self, index: u32, is_main: bool) -> Option<&mut A> {
        let column = self as &mut dyn Any;
        if const { !uses_option_cell::<A>() } && is_main {
            Some(&mut column.downcast_mut::<Vec<Bare<A>>>()?[index as usize].0)
        } else {
            column.downcast_mut::<Vec<Option<A>>>()?[index as usize].as_mut()
        }
    }

    /// Appends an actor to a main column.
    #[inline]
    pub fn push<A: 'static>(&mut self, actor: A) {
        if const { uses_option_cell::<A>() } {
            self.push_cell(Some(actor));
        } else {
            self.push_cell(Bare(actor));
        }
    }

    #[inline]
    pub fn push_cell<C: 'static>(&mut self, cell: C) {
        let cells = (self as &mut dyn Any).downcast_mut::<Vec<C>>();
        let cells = cells.expect("a pool is stored under its own type");
        reserve_by_quarter(cells, 1);
        cells.push(cell);
    }
}

/// Iterates over every row of a main column, or over nothing if there is no column. An item is `None` for an actor that
/// has been dropped.
///
/// The two cell types need different iterators, so this chains one of each to get a single return type. One of them is
/// always empty, which the optimiser can see.
pub(crate) fn cells<A: 'static>(column: Option<&dyn Column>) -> impl Iterator<Item = Option<&A>> {
    fn of<C: 'static>(column: Option<&dyn Column>) -> std::slice::Iter<'_, C> {
        column.and_then(|c| (c as &dyn Any).downcast_ref::<Vec<C>>()).map_or(&[][..], |c| c).iter()
    }
    let (optional, bare) =
        if const { uses_option_cell::<A>() } { (column, None) } else { (None, column) };
    of::<Option<A>>(optional).map(RowValue::get).chain(of::<Bare<A>>(bare).map(RowValue::get))
}

/// As [`cells`], with mutable borrows.
pub(crate) fn cells_mut<A: 'static>(
    column: Option<&mut dyn Column>,
) -> impl Iterator<Item = Option<&mut A>> {
    fn of<C: 'static>(column: Option<&mut dyn Column>) -> std::slice::IterMut<'_, C> {
        column
            .and_then(|c| (c as &mut dyn Any).downcast_mut::<Vec<C>>())
            .map_or(&mut [][..], |c| c)
            .iter_mut()
    }
    let (optional, bare) =
        if const { uses_option_cell::<A>() } { (column, None) } else { (None, column) };
    of::<Option<A>>(optional)
        .map(RowValue::get_mut)
        .chain(of::<Bare<A>>(bare).map(RowValue::get_mut))
}

/// An actor with its type erased.
pub(crate) trait AnyActor: Any {
    fn part_mut(&mut self, part: Part) -> Option<&mut dyn Any>;
    fn borrow_parts<'a>(&'a mut self, requests: &mut [PartRequest<'a>]);
}

impl<A: Actor> AnyActor for A {
    #[inline]
    fn part_mut(&mut self, part: Part) -> Option<&mut dyn Any> {
        if part == ACTOR {
            return Some(self);
        }
        let mut requests = [PartRequest::part(part)];
        self.__borrow_parts(&mut requests);
        let [request] = requests;
        request.into_found()
    }

    fn borrow_parts<'a>(&'a mut self, requests: &mut [PartRequest<'a>]) {
        self.__borrow_parts(requests);
    }
}

impl<A: Actor, C: RowValue<Actor = A> + Send + Sync + 'static> Column for Vec<C> {
    fn part(&self, index: u32, part: Part) -> Option<&dyn Any> {
        let actor = self[index as usize].get()?;
        if part == ACTOR { Some(actor) } else { actor.__part(part) }
    }

    fn part_mut(&mut self, index: u32, part: Part) -> Option<&mut dyn Any> {
        AnyActor::part_mut(self[index as usize].get_mut()?, part)
    }

    fn transform(&self, index: u32) -> Option<&Transform> {
        self[index as usize].get()?.__part(TRANSFORM)?.downcast_ref()
    }

    fn collider(&self, index: u32, part: Part) -> Option<(&Transform, &Collider)> {
        let collider = self[index as usize].get()?.__part(part)?.downcast_ref()?;
        Some((self.transform(index).unwrap_or(&Transform::IDENTITY), collider))
    }

    fn borrow_parts<'a>(&'a mut self, index: u32, requests: &mut [PartRequest<'a>]) {
        if let Some(actor) = self[index as usize].get_mut() {
            AnyActor::borrow_parts(actor, requests);
        }
    }

    fn borrow_rows<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    ) {
        let mut rest = self.iter_mut();
        let mut next = 0;
        for index in indices {
            if let Some(actor) = rest.nth((index - next) as usize).and_then(RowValue::get_mut) {
                take(index, actor);
            }
            next = index + 1;
        }
    }

    fn tick(
        &mut self,
        fixed: bool,
        rows: Range<u32>,
        context: TickContext<'_>,
        tick_errors: &mut Vec<TickError>,
    ) {
        let actors = &mut self[rows.start as usize..rows.end as usize];
        let tick = if fixed { tick_all::<A, true> } else { tick_all::<A, false> };
        #[cfg(feature = "rayon")]
        if const { A::__ACTOR.parallel } {
            tick_parallel(actors, rows.start, context, tick_errors, tick);
            return;
        }
        tick(actors, rows.start, context, tick_errors);
    }

    fn finder(&self) -> fn(&mut World, Row, FindMode<'_>) {
        |world, row, fill| A::__find(&mut Finder::new(world, row, fill))
    }

    fn drop_row(&mut self, index: u32) {
        drop(self[index as usize].take());
    }

    fn move_row(&mut self, index: u32, to: &mut dyn Column) {
        to.push(self[index as usize].take().expect("a deferred actor can be moved"));
    }

    fn copy_to(&self, copy: &mut Box<dyn Column>) -> Result<(), Error> {
        let Some(cells) = (&mut **copy as &mut dyn Any).downcast_mut::<Self>() else {
            *copy = self.empty();
            return self.copy_to(copy);
        };
        cells.clear();
        let clone = cloner(A::__CLONE)?;
        cells.extend(self.iter().map(|cell| cell.cloned(clone)));
        Ok(())
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn empty(&self) -> Box<dyn Column> {
        Box::<Self>::default()
    }

    fn compact(&mut self, first_gap: usize, flags: &[RowFlags]) {
        retain_by_index(self, first_gap, |index| !flags[index].intersects(RowFlags::VACANT));
    }
}

/// Splits `actors` into chunks and ticks them on rayon's threads. The errors are collected in row order, so the result
/// does not depend on the threads.
#[cfg(feature = "rayon")]
fn tick_parallel<C: Send>(
    actors: &mut [C],
    first: u32,
    context: TickContext<'_>,
    tick_errors: &mut Vec<TickError>,
    tick: fn(&mut [C], u32, TickContext<'_>, &mut Vec<TickError>),
) {
    use rayon::prelude::*;

    /// Fewer actors than this are not worth waking a thread for.
    const MIN_CHUNK_LEN: usize = 32;
    let threads = rayon::current_num_threads();
    let chunk_len = actors.len().div_ceil(threads * 4).max(MIN_CHUNK_LEN);
    if threads == 1 || actors.len() <= chunk_len {
        tick(actors, first, context, tick_errors);
        return;
    }
    let chunk_errors = actors.par_chunks_mut(chunk_len).enumerate().map(|(number, actors)| {
        let mut errors = Vec::new();
        tick(actors, first + (number * chunk_len) as u32, context, &mut errors);
        errors
    });
    tick_errors.append(&mut chunk_errors.reduce(Vec::new, |mut earlier, mut later| {
        earlier.append(&mut later);
        earlier
    }));
}
