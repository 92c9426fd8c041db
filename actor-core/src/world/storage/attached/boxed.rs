//! A component whose type is erased, on its way to being attached.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::marker::PhantomData;
use std::ops::Range;

use crate::collections::erased_vec::ErasedVec;
use crate::collections::type_map::TypeMap;
use crate::error::Error;
use crate::object::attached_tick::{AttachedContext, DueTick, tick_attached};
use crate::object::cloning::cloner;
use crate::object::traits::Component;
use crate::object::type_info::{ComponentInfo, Outcome};
use crate::world::storage::values::ValueOps;

/// The operations on an [`ErasedVec`] of `Option<C>`, which are compiled for each type `C` that is attached.
pub(super) trait ComponentOps: ValueOps + Sync {
    fn get<'a>(&self, cells: &'a ErasedVec, index: u32) -> Option<&'a dyn Any>;

    fn get_mut<'a>(&self, cells: &'a mut ErasedVec, index: u32) -> Option<&'a mut dyn Any>;

    /// Passes the components at `indices` to `take`, as disjoint borrows. The indices must be strictly ascending.
    fn borrow_cells<'a>(
        &self,
        cells: &'a mut ErasedVec,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(&'a mut dyn Any),
    );

    /// Moves the first component of `from` into an empty cell of `to`, or into a new one if `index` is its length.
    fn move_first(&self, from: &mut ErasedVec, to: &mut ErasedVec, index: u32);

    fn drop_cell(&self, cells: &mut ErasedVec, index: u32);

    /// As [`tick_attached`].
    fn tick(
        &self,
        cells: &mut ErasedVec,
        due: &[DueTick],
        context: &mut AttachedContext<'_>,
    ) -> Option<(usize, Outcome)>;
}

struct Ops<C>(PhantomData<C>);

impl<C: Component> ComponentOps for Ops<C> {
    fn get<'a>(&self, cells: &'a ErasedVec, index: u32) -> Option<&'a dyn Any> {
        Some(cells.as_slice::<Option<C>>()[index as usize].as_ref()?)
    }

    fn get_mut<'a>(&self, cells: &'a mut ErasedVec, index: u32) -> Option<&'a mut dyn Any> {
        Some(cells.as_mut_slice::<Option<C>>()[index as usize].as_mut()?)
    }

    fn borrow_cells<'a>(
        &self,
        cells: &'a mut ErasedVec,
        indices: &mut dyn Iterator<Item = u32>,
        take: &mut dyn FnMut(&'a mut dyn Any),
    ) {
        let mut rest = cells.as_mut_slice::<Option<C>>().iter_mut();
        let mut next = 0;
        for index in indices {
            let Some(Some(component)) = rest.nth((index - next) as usize) else {
                unreachable!("an attached component has a cell")
            };
            take(component);
            next = index + 1;
        }
    }

    fn move_first(&self, from: &mut ErasedVec, to: &mut ErasedVec, index: u32) {
        let component = from.as_mut_slice::<Option<C>>()[0].take();
        to.put(index as usize, component);
    }

    fn tick(
        &self,
        cells: &mut ErasedVec,
        due: &[DueTick],
        context: &mut AttachedContext<'_>,
    ) -> Option<(usize, Outcome)> {
        tick_attached::<C>(cells.as_mut_slice(), due, context)
    }

    fn drop_cell(&self, cells: &mut ErasedVec, index: u32) {
        drop(cells.as_mut_slice::<Option<C>>()[index as usize].take());
    }
}

impl<C: Component> ValueOps for Ops<C> {
    /// Empty cells can be copied even if the type is not `Clone`.
    fn clone_rows(
        &self,
        cells: &ErasedVec,
        rows: Range<usize>,
        to: &mut ErasedVec,
        mut at: usize,
    ) -> Result<(), Error> {
        for cell in &cells.as_slice::<Option<C>>()[rows] {
            let clone = match cell {
                Some(component) => Some(cloner(C::__CLONE)?(component)),
                None => None,
            };
            to.put(at, clone);
            at += 1;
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
        cells.swap_range::<Option<C>>(rows, other, at);
    }
}

/// A type-erased component that is not attached to an actor yet.
pub(crate) struct BoxedComponent {
    pub info: &'static ComponentInfo,
    pub(super) ops: &'static dyn ComponentOps,
    /// One `Option<C>`.
    pub(super) cell: ErasedVec,
}

thread_local! {
    /// Emptied cells, by the type of their component. `Spawnable::with` has no world to borrow memory from, and would
    /// otherwise allocate at every spawn.
    static SPARE_CELLS: RefCell<TypeMap<Vec<ErasedVec>>> = RefCell::default();
}

/// The most spare cells that are kept of one type.
const MAX_SPARE_CELLS: usize = 256;

fn take_spare_cell(component: TypeId) -> Option<ErasedVec> {
    SPARE_CELLS.try_with(|spare| spare.borrow_mut().get_mut(&component)?.pop()).ok()?
}

impl BoxedComponent {
    pub fn new<C: Component>(component: C) -> Self {
        let cell = match take_spare_cell(TypeId::of::<C>()) {
            Some(mut cell) => {
                cell.as_mut_slice()[0] = Some(component);
                cell
            }
            None => ErasedVec::of(Some(component)),
        };
        Self { info: C::__COMPONENT, ops: &Ops::<C>(PhantomData), cell }
    }

    pub fn value(&self) -> &dyn Any {
        self.ops.get(&self.cell, 0).expect("the cell is emptied only by consuming it")
    }

    pub fn try_clone(&self) -> Result<Self, Error> {
        let Self { info, ops, cell } = self;
        let mut copy = cell.empty();
        copy.reserve(1);
        ops.clone_rows(cell, 0..1, &mut copy, 0)?;
        Ok(Self { info, ops: *ops, cell: copy })
    }

    /// Moves the component into a cell of its column, and keeps the memory for the next one of its type.
    pub(super) fn move_to(mut self, cells: &mut ErasedVec, index: u32) {
        self.ops.move_first(&mut self.cell, cells, index);
        // This fails only while the thread is ending.
        _ = SPARE_CELLS.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            let cells = spare.entry(self.info.object.type_id).or_default();
            if cells.len() < MAX_SPARE_CELLS {
                cells.push(self.cell);
            }
        });
    }
}
