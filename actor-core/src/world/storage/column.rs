//! A pool's `Vec` of actors, with its type erased so that the store can hold pools of every type.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Range;

use super::row_value::{Bare, RowValue, uses_option_cell};
use super::values::{Source, ValueOps};

use crate::collections::erased_vec::ErasedVec;
use crate::error::Error;
use crate::id::{ACTOR, Part};
use crate::math::transform::Transform;
use crate::object::cloning::cloner;
use crate::object::hook_param::request::{PartRequest, TRANSFORM};
use crate::object::inline_tick::{TickContext, TickProgress, tick_rows};
use crate::object::traits::Actor;

use crate::world::collision::collider::Collider;

/// The [`RowValue`]s of one actor type. An `index` is a row of the pool.
///
/// Code that knows the actor's type gets a typed slice with no virtual call. The rest goes through [`ColumnOps`].
pub(crate) struct Column {
    cells: ErasedVec,
    ops: &'static dyn ColumnOps,
}

/// A component field, if the part number names one, and the transform, if the actor has one.
pub(crate) type PartAndTransform<'a> = (Option<&'a mut dyn Any>, Option<&'a mut Transform>);

/// The operations that are compiled for each type of cell. [`Column`] has a method that explains each.
trait ColumnOps: ValueOps + Sync {
    fn parts<'a>(
        &self,
        cells: &'a ErasedVec,
        first: u32,
        part: Part,
        found: &mut [Option<&'a dyn Any>],
    );
    fn part<'a>(&self, cells: &'a ErasedVec, index: u32, part: Part) -> Option<&'a dyn Any>;
    fn part_mut<'a>(
        &self,
        cells: &'a mut ErasedVec,
        index: u32,
        part: Part,
    ) -> Option<&'a mut dyn Any>;
    fn part_and_transform<'a>(
        &self,
        cells: &'a mut ErasedVec,
        index: u32,
        part: Part,
    ) -> PartAndTransform<'a>;
    fn transform<'a>(&self, cells: &'a ErasedVec, index: u32) -> Option<&'a Transform>;
    fn collider<'a>(
        &self,
        cells: &'a ErasedVec,
        index: u32,
        part: Part,
    ) -> Option<(&'a Transform, &'a Collider)>;
    fn borrow_parts<'a>(
        &self,
        cells: &'a mut ErasedVec,
        index: u32,
        requests: &mut [PartRequest<'a>],
    );
    fn borrow_rows<'a>(
        &self,
        cells: &'a mut ErasedVec,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    );
    fn tick(
        &self,
        cells: &mut ErasedVec,
        rows: Range<u32>,
        context: &mut TickContext<'_>,
    ) -> TickProgress;

    fn drop_row(&self, cells: &mut ErasedVec, index: u32);
    fn move_row(&self, cells: &mut ErasedVec, index: u32, to: &mut Column);
    fn compact(&self, cells: &mut ErasedVec, first_gap: usize, later_rows: &[u32]);
}

/// Implements [`ColumnOps`] for cells of type `C`.
struct Ops<C>(PhantomData<C>);

/// Construction and typed access.
impl Column {
    fn new<C: RowValue>() -> Self {
        Self { cells: ErasedVec::new::<C>(), ops: &Ops::<C>(PhantomData) }
    }

    /// Makes the column for `A`'s main pool.
    pub fn main<A: Actor>() -> Self {
        if const { uses_option_cell::<A>() } {
            Self::deferred::<A>()
        } else {
            Self::new::<Bare<A>>()
        }
    }

    /// Makes the column for `A`'s deferred pool. Its cells are always `Option`s, because an actor is moved out when it
    /// is finished.
    pub fn deferred<A: Actor>() -> Self {
        Self::new::<Option<A>>()
    }

    #[inline]
    pub fn get<A: 'static>(&self, index: u32) -> Option<&A> {
        self.get_in_main(index).or_else(|| self.get_deferred(index))
    }

    /// The fast path of `get`. It assumes the cell type of a main column, so it may return `None` for a deferred actor.
    #[inline(always)]
    pub fn get_in_main<A: 'static>(&self, index: u32) -> Option<&A> {
        if const { uses_option_cell::<A>() } {
            self.cells.get::<Option<A>>(index)?.as_ref()
        } else {
            Some(&self.cells.get::<Bare<A>>(index)?.0)
        }
    }

    #[cold]
    fn get_deferred<A: 'static>(&self, index: u32) -> Option<&A> {
        self.cells.get::<Option<A>>(index)?.as_ref()
    }

    #[inline(always)]
    pub fn get_mut<A: 'static>(&mut self, index: u32) -> Option<&mut A> {
        if const { !uses_option_cell::<A>() } && self.cells.holds::<Bare<A>>() {
            Some(&mut self.cells.get_mut::<Bare<A>>(index)?.0)
        } else {
            self.cells.get_mut::<Option<A>>(index)?.as_mut()
        }
    }

    /// As `get_in_main`, to change.
    #[inline(always)]
    pub fn get_in_main_mut<A: 'static>(&mut self, index: u32) -> Option<&mut A> {
        if const { uses_option_cell::<A>() } {
            self.cells.get_mut::<Option<A>>(index)?.as_mut()
        } else {
            Some(&mut self.cells.get_mut::<Bare<A>>(index)?.0)
        }
    }

    /// Appends an actor to a main column.
    #[inline]
    pub fn push<A: 'static>(&mut self, actor: A) {
        if const { uses_option_cell::<A>() } {
            self.push_deferred(actor);
        } else {
            self.cells.push(Bare(actor));
        }
    }

    #[inline]
    pub fn push_deferred<A: 'static>(&mut self, actor: A) {
        self.cells.push(Some(actor));
    }
}

/// Access without the actor's type.
impl Column {
    /// Fills `found` with one field of each actor from row `first` on.
    #[inline]
    pub fn parts<'a>(&'a self, first: u32, part: Part, found: &mut [Option<&'a dyn Any>]) {
        self.ops.parts(&self.cells, first, part, found);
    }

    /// Returns the actor itself, a component field or the transform.
    #[inline]
    pub fn part(&self, index: u32, part: Part) -> Option<&dyn Any> {
        self.ops.part(&self.cells, index, part)
    }

    #[inline]
    pub fn part_mut(&mut self, index: u32, part: Part) -> Option<&mut dyn Any> {
        self.ops.part_mut(&mut self.cells, index, part)
    }

    /// Borrows the two things that most components' hooks need, with one virtual call.
    #[inline]
    pub fn part_and_transform(&mut self, index: u32, part: Part) -> PartAndTransform<'_> {
        self.ops.part_and_transform(&mut self.cells, index, part)
    }

    #[inline]
    pub fn transform(&self, index: u32) -> Option<&Transform> {
        self.ops.transform(&self.cells, index)
    }

    #[inline]
    pub fn transform_mut(&mut self, index: u32) -> Option<&mut Transform> {
        self.part_and_transform(index, ACTOR).1
    }

    /// Returns a collider field together with its actor's transform, so that the broad phase needs only one virtual
    /// call.
    #[inline]
    pub fn collider(&self, index: u32, part: Part) -> Option<(&Transform, &Collider)> {
        self.ops.collider(&self.cells, index, part)
    }

    /// Offers the actor's transform and component fields to `requests`.
    #[inline]
    pub fn borrow_parts<'a>(&'a mut self, index: u32, requests: &mut [PartRequest<'a>]) {
        self.ops.borrow_parts(&mut self.cells, index, requests);
    }

    /// Passes the actors at `indices` to `take`, as disjoint borrows. The indices must be strictly ascending.
    pub fn borrow_rows<'a>(
        &'a mut self,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    ) {
        self.ops.borrow_rows(&mut self.cells, indices, take);
    }

    /// Runs the inline tick loop over `rows`.
    #[inline]
    pub fn tick(&mut self, rows: Range<u32>, context: &mut TickContext<'_>) -> TickProgress {
        self.ops.tick(&mut self.cells, rows, context)
    }

    /// Drops an actor and leaves a gap. A [`Bare`] actor has no destructor, and stays until compaction.
    #[inline]
    pub fn drop_row(&mut self, index: u32) {
        if self.cells.needs_drop() {
            self.ops.drop_row(&mut self.cells, index);
        }
    }

    /// Moves a deferred actor to the end of its type's main column.
    pub fn move_row(&mut self, index: u32, to: &mut Self) {
        self.ops.move_row(&mut self.cells, index, to);
    }

    /// Keeps the rows before `first_gap` and then `later_rows`, which must be ascending. The others must be empty.
    pub fn compact(&mut self, first_gap: usize, later_rows: &[u32]) {
        self.ops.compact(&mut self.cells, first_gap, later_rows);
        self.cells.truncate(first_gap + later_rows.len());
    }

    pub(super) fn as_source(&self) -> Source<'_> {
        Source { cells: &self.cells, ops: self.ops }
    }

    /// Fails if the actor type cannot be cloned.
    pub fn check_clone(&self) -> Result<(), Error> {
        self.ops.clone_rows(&self.cells, 0..0, &mut self.cells.empty(), 0)
    }

    /// Makes this column equal to `source`, as [`Source::copy_to`].
    pub fn copy_from(
        &mut self,
        source: &Self,
        runs: &[Range<usize>],
        staged: Option<&mut ErasedVec>,
    ) -> Result<(), Error> {
        self.ops = source.ops;
        source.as_source().copy_to(&mut self.cells, runs, staged)
    }

    /// Removes all the actors, and returns them.
    pub fn take_cells(&mut self) -> ErasedVec {
        let empty = self.cells.empty();
        std::mem::replace(&mut self.cells, empty)
    }

    /// Returns a new, empty column of the same type.
    pub fn empty(&self) -> Self {
        Self { cells: self.cells.empty(), ops: self.ops }
    }
}

/// Iterates over the rows of a main column from `first` on, or over nothing if there is no column. An item is `None`
/// for an actor that has been dropped.
///
/// The two cell types need different iterators, so this chains one of each to get a single return type. One of them is
/// always empty, which the optimiser can see.
pub(crate) fn cells<A: Actor>(
    column: Option<&Column>,
    first: usize,
) -> impl Iterator<Item = Option<&A>> {
    fn of<C: 'static>(column: Option<&Column>, first: usize) -> std::slice::Iter<'_, C> {
        column.map_or(&[][..], |column| &column.cells.as_slice()[first..]).iter()
    }
    let (optional, bare) =
        if const { uses_option_cell::<A>() } { (column, None) } else { (None, column) };
    of::<Option<A>>(optional, first)
        .map(RowValue::get)
        .chain(of::<Bare<A>>(bare, first).map(RowValue::get))
}

/// As [`cells`] for all the rows, with mutable borrows.
pub(crate) fn cells_mut<A: Actor>(
    column: Option<&mut Column>,
) -> impl Iterator<Item = Option<&mut A>> {
    fn of<C: 'static>(column: Option<&mut Column>) -> std::slice::IterMut<'_, C> {
        column.map_or(&mut [][..], |column| column.cells.as_mut_slice()).iter_mut()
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

impl<C: RowValue> Ops<C> {
    #[inline]
    fn actor(cells: &ErasedVec, index: u32) -> Option<&C::Actor> {
        cells.get::<C>(index)?.get()
    }

    #[inline]
    fn actor_mut(cells: &mut ErasedVec, index: u32) -> Option<&mut C::Actor> {
        cells.get_mut::<C>(index)?.get_mut()
    }
}

impl<A: Actor, C: RowValue<Actor = A>> ColumnOps for Ops<C> {
    fn parts<'a>(
        &self,
        cells: &'a ErasedVec,
        first: u32,
        part: Part,
        found: &mut [Option<&'a dyn Any>],
    ) {
        let cells = &cells.as_slice::<C>()[first as usize..][..found.len()];
        for index in 0..found.len() {
            found[index] = cells[index].get().and_then(|actor| actor.__part(part));
        }
    }

    fn part<'a>(&self, cells: &'a ErasedVec, index: u32, part: Part) -> Option<&'a dyn Any> {
        let actor = Self::actor(cells, index)?;
        if part == ACTOR { Some(actor) } else { actor.__part(part) }
    }

    fn part_mut<'a>(
        &self,
        cells: &'a mut ErasedVec,
        index: u32,
        part: Part,
    ) -> Option<&'a mut dyn Any> {
        AnyActor::part_mut(Self::actor_mut(cells, index)?, part)
    }

    fn part_and_transform<'a>(
        &self,
        cells: &'a mut ErasedVec,
        index: u32,
        part: Part,
    ) -> PartAndTransform<'a> {
        let Some(actor) = Self::actor_mut(cells, index) else { return (None, None) };
        let mut requests = [PartRequest::part(TRANSFORM), PartRequest::part(part)];
        actor.__borrow_parts(&mut requests);
        let [mut transform, part] = requests;
        (part.into_found(), transform.take())
    }

    fn transform<'a>(&self, cells: &'a ErasedVec, index: u32) -> Option<&'a Transform> {
        Self::actor(cells, index)?.__part(TRANSFORM)?.downcast_ref()
    }

    fn collider<'a>(
        &self,
        cells: &'a ErasedVec,
        index: u32,
        part: Part,
    ) -> Option<(&'a Transform, &'a Collider)> {
        let collider = Self::actor(cells, index)?.__part(part)?.downcast_ref()?;
        Some((self.transform(cells, index).unwrap_or(&Transform::IDENTITY), collider))
    }

    fn borrow_parts<'a>(
        &self,
        cells: &'a mut ErasedVec,
        index: u32,
        requests: &mut [PartRequest<'a>],
    ) {
        if let Some(actor) = Self::actor_mut(cells, index) {
            AnyActor::borrow_parts(actor, requests);
        }
    }

    fn borrow_rows<'a>(
        &self,
        cells: &'a mut ErasedVec,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(u32, &'a mut dyn AnyActor),
    ) {
        let mut rest = cells.as_mut_slice::<C>().iter_mut();
        let mut next = 0;
        for index in indices {
            if let Some(actor) = rest.nth((index - next) as usize).and_then(RowValue::get_mut) {
                take(index, actor);
            }
            next = index + 1;
        }
    }

    fn tick(
        &self,
        cells: &mut ErasedVec,
        rows: Range<u32>,
        context: &mut TickContext<'_>,
    ) -> TickProgress {
        tick_rows(
            &mut cells.as_mut_slice::<C>()[rows.start as usize..rows.end as usize],
            rows.start,
            context,
        )
    }

    fn drop_row(&self, cells: &mut ErasedVec, index: u32) {
        if const { uses_option_cell::<A>() } {
            drop(cells.as_mut_slice::<C>()[index as usize].take());
        }
    }

    fn move_row(&self, cells: &mut ErasedVec, index: u32, to: &mut Column) {
        to.push(
            cells.as_mut_slice::<C>()[index as usize]
                .take()
                .expect("a deferred actor can be moved"),
        );
    }

    fn compact(&self, cells: &mut ErasedVec, first_gap: usize, later_rows: &[u32]) {
        let cells = cells.as_mut_slice::<C>();
        for (new, &old) in (first_gap..).zip(later_rows) {
            cells.swap(new, old as usize);
        }
    }
}

impl<A: Actor, C: RowValue<Actor = A>> ValueOps for Ops<C> {
    fn clone_rows(
        &self,
        cells: &ErasedVec,
        rows: Range<usize>,
        to: &mut ErasedVec,
        at: usize,
    ) -> Result<(), Error> {
        let clone = cloner(A::__CLONE)?;
        let (cells, replaced) = (&cells.as_slice::<C>()[rows], &mut to.as_mut_slice::<C>()[at..]);
        let count = cells.len().min(replaced.len());
        for index in 0..count {
            replaced[index] = cells[index].cloned(clone);
        }
        for cell in &cells[count..] {
            to.push(cell.cloned(clone));
        }
        Ok(())
    }

    fn swap_rows(
        &self,
        cells: &mut ErasedVec,
        rows: Range<usize>,
        other: &mut ErasedVec,
        at: usize,
    ) {
        cells.swap_range::<C>(rows, other, at);
    }
}
