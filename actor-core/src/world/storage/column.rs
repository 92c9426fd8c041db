use std::any::Any;
use std::ops::Range;

use super::cell::{Bare, Cell, uses_option_cell};
use super::flags::RowFlags;
use super::slots::Row;
use crate::collections::capacity::{close_gaps, reserve_gently};
use crate::error::Error;
use crate::id::{ACTOR, Part};
use crate::math::transform::Transform;
use crate::object::cloning::cloner;
use crate::object::hook_param::request::{PartRequest, TRANSFORM};
use crate::object::inline_tick::{TickContext, TickError, tick_all};
use crate::object::traits::Actor;
use crate::world::World;
use crate::world::collision::collider::Collider;
use crate::world::lookup::find::{Fill, Finder};

/// The actors of one type, which the caller need not know: a `Vec` of cells.
pub(crate) trait Column: Any + Send + Sync {
    /// The actor itself, a component field or the transform.
    fn part(&self, index: u32, part: Part) -> Option<&dyn Any>;
    fn part_mut(&mut self, index: u32, part: Part) -> Option<&mut dyn Any>;
    fn transform(&self, index: u32) -> Option<&Transform>;
    /// A collider field, with its actor's transform.
    fn collider(&self, index: u32, part: Part) -> Option<(&Transform, &Collider)>;
    fn borrow_parts<'a>(&'a mut self, index: u32, requests: &mut [PartRequest<'a>]);
    /// Hands out the actors at `indices`, which must ascend.
    fn borrow_rows<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    );
    fn tick(
        &mut self,
        fixed: bool,
        rows: Range<u32>,
        context: TickContext<'_>,
        tick_errors: &mut Vec<TickError>,
    );
    fn finder(&self) -> fn(&mut World, Row, Fill);
    fn drop_row(&mut self, index: u32);
    /// Moves a deferred actor to the end of its type's main column.
    fn move_row(&mut self, index: u32, to: &mut dyn Column);
    fn compact(&mut self, first_gap: usize, flags: &[RowFlags]);
    /// Makes `copy` a column of this kind, and then equal to this one. After an error it is empty.
    fn copy_to(&self, copy: &mut Box<dyn Column>) -> Result<(), Error>;
    fn empty(&self) -> Box<dyn Column>;
}

pub(crate) fn main_column<A: Actor>() -> Box<dyn Column> {
    if const { uses_option_cell::<A>() } {
        deferred_column::<A>()
    } else {
        Box::<Vec<Bare<A>>>::default()
    }
}

/// Deferred actors are moved out when they are finished, which only an `Option` allows.
pub(crate) fn deferred_column<A: Actor>() -> Box<dyn Column> {
    Box::<Vec<Option<A>>>::default()
}

/// Access for a caller that knows the type.
impl dyn Column {
    #[inline]
    pub fn get<A: 'static>(&self, index: u32) -> Option<&A> {
        self.get_in_main(index).or_else(|| self.get_deferred(index))
    }

    /// It may miss a deferred actor.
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

    /// `is_main` tells which kind of column this is, since a mutable borrow gets only one try.
    #[inline(always)]
    pub fn get_mut<A: 'static>(&mut self, index: u32, is_main: bool) -> Option<&mut A> {
        let column = self as &mut dyn Any;
        if const { !uses_option_cell::<A>() } && is_main {
            Some(&mut column.downcast_mut::<Vec<Bare<A>>>()?[index as usize].0)
        } else {
            column.downcast_mut::<Vec<Option<A>>>()?[index as usize].as_mut()
        }
    }

    /// Adds to a main column.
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
        let cells = cells.expect("a pool is filed under its own type");
        reserve_gently(cells, 1);
        cells.push(cell);
    }
}

/// Every row of a main column. Half of the chain is empty, and the compiler knows which.
pub(crate) fn cells<A: 'static>(column: Option<&dyn Column>) -> impl Iterator<Item = Option<&A>> {
    fn of<C: 'static>(column: Option<&dyn Column>) -> std::slice::Iter<'_, C> {
        column.and_then(|c| (c as &dyn Any).downcast_ref::<Vec<C>>()).map_or(&[][..], |c| c).iter()
    }
    let (optional, bare) =
        if const { uses_option_cell::<A>() } { (column, None) } else { (None, column) };
    of::<Option<A>>(optional).map(Cell::get).chain(of::<Bare<A>>(bare).map(Cell::get))
}

/// As [`cells`], to change.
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
    of::<Option<A>>(optional).map(Cell::get_mut).chain(of::<Bare<A>>(bare).map(Cell::get_mut))
}

/// An actor of a type that the caller does not know.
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

impl<A: Actor, C: Cell<Actor = A> + Send + Sync + 'static> Column for Vec<C> {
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
        let (mut rest, mut next) = (self.iter_mut(), 0);
        for index in indices {
            if let Some(actor) = rest.nth((index - next) as usize).and_then(Cell::get_mut) {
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
            return tick_parallel(actors, rows.start, context, tick_errors, tick);
        }
        tick(actors, rows.start, context, tick_errors);
    }

    fn finder(&self) -> fn(&mut World, Row, Fill) {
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

    fn empty(&self) -> Box<dyn Column> {
        Box::<Self>::default()
    }

    fn compact(&mut self, first_gap: usize, flags: &[RowFlags]) {
        close_gaps(self, first_gap, |index| !flags[index].intersects(RowFlags::GONE));
    }
}

/// Failures come out in row order, so the result does not depend on the threads.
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
        return tick(actors, first, context, tick_errors);
    }
    let chunk_errors = actors.par_chunks_mut(chunk_len).enumerate().map(|(number, actors)| {
        let mut tick_errors = Vec::new();
        tick(actors, first + (number * chunk_len) as u32, context, &mut tick_errors);
        tick_errors
    });
    tick_errors.append(&mut chunk_errors.reduce(Vec::new, |mut earlier, mut later| {
        earlier.append(&mut later);
        earlier
    }));
}
