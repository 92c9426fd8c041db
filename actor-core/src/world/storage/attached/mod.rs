//! Storage for the components that are attached to actors at run time.
//!
//! The components lie in a column for each type. Each actor that has had any has a short list that says where its own
//! are. So attaching allocates only while a column grows, and a search by type visits no actor without a match.

pub(crate) mod boxed;
pub(crate) mod column;

use std::any::{Any, TypeId};

use smallvec::SmallVec;

use self::boxed::BoxedComponent;
use self::column::{AttachedColumn, TickState, Wires};
use super::flags::ObjectFlags;
use super::interval::TickInterval;
use crate::collections::sort::sort_by_key_pair;
use crate::collections::tracked::Tracked;

use super::place::{Place, Row};
use super::values::StagedValues;
use crate::collections::sparse_set::SparseSet;
use crate::collections::type_map::TypeMap;
use crate::error::Error;
use crate::id::{ActorId, Part};
use crate::object::type_info::{ComponentInfo, Wire};

#[derive(Default)]
pub(crate) struct Attachments {
    pub(super) by_actor: SparseSet<AttachedList>,
    pub(super) columns: Vec<Tracked<AttachedColumn>>,
    /// The index in `columns` of each type that has been attached.
    column_numbers: TypeMap<u32>,
    /// The components that no actor lists any more, and that are still to be dropped. They wait here so that a panic
    /// in one destructor does not lose the others.
    released: Vec<Cell>,
    /// The heap memory of lists that had outgrown their inline space, for reuse.
    spare_lists: Vec<List>,
    /// The component that the tick pass has last reached. Its hook looks for it next, and so needs no search. This is
    /// cleared whenever a place or a cell can come to mean something else.
    pub(super) last_ticked: Option<(Place, Cell)>,
}

type List = SmallVec<[Attached; 2]>;

/// One actor's attached components. A detached one stays in the list until the end of the frame, because one of its
/// hooks may still be running.
#[derive(Clone, Default)]
pub(crate) struct AttachedList {
    /// The components in attachment order, which is also the order of their part numbers.
    pub list: List,
    /// The number of components that have ever been attached, which gives the next one an unused part number.
    pub ever_attached: Part,
    /// How many of the components handle or answer any message.
    pub listeners: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Attached {
    pub part: Part,
    pub info: &'static ComponentInfo,
    pub state: ObjectFlags,
    pub cell: Cell,
}

/// Where an attached component's value is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub column: u32,
    pub index: u32,
}

impl Attached {
    #[inline]
    pub fn is_detached(&self) -> bool {
        self.state.intersects(ObjectFlags::DETACHED)
    }

    fn is_listener(&self) -> bool {
        let hooks = &self.info.object.hooks;
        !hooks.handlers.is_empty() || !hooks.answers.is_empty()
    }
}

impl AttachedList {
    #[inline]
    fn position(&self, part: Part) -> Option<usize> {
        let list = self.list.as_slice();
        // Part numbers are consecutive until a component is detached, so the offset from the first is usually right.
        let guess = part.wrapping_sub(list.first()?.part) as usize;
        if list.get(guess).is_some_and(|attached| attached.part == part) {
            return Some(guess);
        }
        search(list, part)
    }
}

#[inline(never)]
fn search(list: &[Attached], part: Part) -> Option<usize> {
    list.binary_search_by_key(&part, |attached| attached.part).ok()
}

/// Looking components up.
impl Attachments {
    #[inline]
    pub fn of(&self, id: ActorId) -> &[Attached] {
        self.by_actor.get(id).map_or(&[], |attached| &attached.list)
    }

    #[inline]
    pub fn find(&self, id: ActorId, part: Part) -> Option<&Attached> {
        let attached = self.by_actor.get(id)?;
        attached.list.get(attached.position(part)?)
    }

    /// Where the value of the component at `place` is. `id` gives its actor's id.
    #[inline(always)]
    pub(super) fn cell(&self, place: Place, id: impl FnOnce() -> ActorId) -> Option<Cell> {
        match self.last_ticked {
            Some((last, cell)) if last == place => Some(cell),
            _ => self.find_cell(id(), place.part),
        }
    }

    #[inline(never)]
    fn find_cell(&self, id: ActorId, part: Part) -> Option<Cell> {
        Some(self.find(id, part)?.cell)
    }

    #[inline]
    pub(super) fn find_mut(&mut self, id: ActorId, part: Part) -> Option<&mut Attached> {
        let attached = self.by_actor.get_mut(id)?;
        let position = attached.position(part)?;
        attached.list.get_mut(position)
    }

    #[inline]
    pub fn columns(&self) -> &[Tracked<AttachedColumn>] {
        &self.columns
    }

    #[inline]
    pub fn column_of(&self, component: TypeId) -> Option<&AttachedColumn> {
        Some(&self.columns[*self.column_numbers.get(&component)? as usize])
    }

    #[inline]
    pub fn value<C: 'static>(&self, cell: Cell) -> Option<&C> {
        self.columns[cell.column as usize].get(cell.index)
    }

    #[inline]
    pub(super) fn value_mut<C: 'static>(&mut self, cell: Cell) -> Option<&mut C> {
        self.columns[cell.column as usize].edit(cell.index).get_mut(cell.index)
    }

    #[inline]
    pub fn any_value(&self, cell: Cell) -> Option<&dyn Any> {
        self.columns[cell.column as usize].get_any(cell.index)
    }

    #[inline]
    pub(super) fn any_value_mut(&mut self, cell: Cell) -> Option<&mut dyn Any> {
        self.columns[cell.column as usize].edit(cell.index).get_any_mut(cell.index)
    }

    /// Borrows several distinct components at once, and passes each to `take` with the tag that it was listed with.
    pub(super) fn borrow_cells<'a, T: Copy>(
        &'a mut self,
        wanted: &mut [(Cell, T)],
        mut take: impl FnMut(T, &'a mut dyn Any),
    ) {
        sort_by_key_pair(wanted, |(cell, _)| (cell.column.into(), cell.index.into()));
        let mut rest = self.columns.iter_mut();
        let mut next = 0;
        for group in wanted.chunk_by(|a, b| a.0.column == b.0.column) {
            let number = group[0].0.column;
            let column = rest.nth((number - next) as usize).expect("a cell is in a column");
            next = number + 1;
            let mut tags = group.iter().map(|&(_, tag)| tag);
            let mut indices = group.iter().map(|(cell, _)| cell.index);
            column.edit_each(indices.clone()).borrow_cells(&mut indices, &mut |value| {
                take(tags.next().expect("there is a value for each index"), value)
            });
        }
    }

    #[inline]
    pub fn wires(&self, cell: Cell) -> &[Wire] {
        &self.columns[cell.column as usize].wires[cell.index as usize]
    }

    #[inline]
    pub(super) fn tick_state(&self, cell: Cell) -> &TickState {
        &self.columns[cell.column as usize].ticks[cell.index as usize]
    }

    #[inline]
    pub(super) fn tick_state_mut(&mut self, cell: Cell) -> &mut TickState {
        &mut self.columns[cell.column as usize].edit(cell.index).ticks[cell.index as usize]
    }

    #[inline]
    pub(super) fn interval(&self, cell: Cell) -> TickInterval {
        self.columns[cell.column as usize].intervals[cell.index as usize]
    }

    #[inline]
    pub(super) fn interval_mut(&mut self, cell: Cell) -> &mut TickInterval {
        self.tick_state_mut(cell).may_wait = true;
        &mut self.columns[cell.column as usize].edit(cell.index).intervals[cell.index as usize]
    }
}

/// Adding, removing and copying.
impl Attachments {
    /// Adds a component at the end of an actor's list.
    pub(super) fn push(
        &mut self,
        (id, row): (ActorId, Row),
        part: Part,
        state: ObjectFlags,
        component: BoxedComponent,
        wires: Wires,
    ) {
        let info = component.info;
        let column = *self.column_numbers.entry(info.object.type_id).or_insert_with(|| {
            self.columns.push(Tracked::new(AttachedColumn::for_type_of(&component)));
            self.columns.len() as u32 - 1
        });
        let values = &mut self.columns[column as usize];
        let index =
            values.edit(values.next_index()).insert((id, row), component, wires, state.can_tick());
        let attached = Attached { part, info, state, cell: Cell { column, index } };
        let AttachedList { list, listeners, .. } = self.by_actor.get_or_default(id);
        if list.len() == list.inline_size()
            && !list.spilled()
            && let Some(mut larger) = self.spare_lists.pop()
        {
            larger.extend_from_slice(list);
            *list = larger;
        }
        list.push(attached);
        *listeners += u32::from(attached.is_listener());
    }

    /// Takes the detached components off an actor's list, for `drop_released`. Returns whether any others remain.
    pub(super) fn release_detached(&mut self, id: ActorId, row: Row) -> bool {
        let Some(AttachedList { list, listeners, .. }) = self.by_actor.get_mut(id) else {
            return false;
        };
        for attached in list.iter().filter(|attached| attached.is_detached()) {
            self.columns[attached.cell.column as usize].edit_header().remove_row(row);
            self.released.push(attached.cell);
            *listeners -= u32::from(attached.is_listener());
        }
        list.retain(|attached| !attached.is_detached());
        for attached in list.iter() {
            self.columns[attached.cell.column as usize].edit_header().add_row(row);
        }
        !list.is_empty()
    }

    /// Forgets an actor, and leaves its components for `drop_released`. Returns whether it has ever had any.
    #[inline(always)]
    pub(super) fn release_actor(&mut self, id: ActorId, row: Row) -> bool {
        let has_list = self.by_actor.get(id).is_some();
        if has_list {
            self.release_list(id, row);
        }
        has_list
    }

    fn release_list(&mut self, id: ActorId, row: Row) {
        /// The most spare lists that are kept.
        const MAX_SPARE_LISTS: usize = 1024;
        let Some(AttachedList { mut list, .. }) = self.by_actor.remove(id) else { return };
        // `released` is a stack, so this drops them in attachment order.
        for attached in list.iter().rev() {
            self.columns[attached.cell.column as usize].edit_header().remove_row(row);
            self.released.push(attached.cell);
        }
        if list.spilled() && self.spare_lists.len() < MAX_SPARE_LISTS {
            list.clear();
            self.spare_lists.push(list);
        }
    }

    #[inline]
    pub(super) fn drop_released(&mut self) {
        while let Some(Cell { column, index }) = self.released.pop() {
            self.last_ticked = None;
            self.columns[column as usize].edit(index).drop_cell(index);
        }
    }

    /// Follows an actor that has moved to another pool.
    pub(super) fn move_actor(&mut self, id: ActorId, from: Row, to: Row) {
        for attached in self.by_actor.get(id).into_iter().flat_map(|attached| &attached.list) {
            let column = self.columns[attached.cell.column as usize].edit_header();
            column.remove_row(from);
            column.add_row(to);
        }
    }

    /// Follows the compaction of a pool.
    pub(super) fn renumber(&mut self, pool: u32, kept_before: &[u32]) {
        self.last_ticked = None;
        for column in &mut self.columns {
            column.edit_header().renumber(pool, kept_before);
        }
    }

    /// Appends the slots of the actors whose components may differ in `other`.
    pub(super) fn find_changes(&mut self, other: &Self, slots: &mut Vec<u32>) {
        // This covers each component that has no cell in `other`, or has another one.
        self.by_actor.find_changes(&other.by_actor, slots);
        for (own, other) in self.columns.iter_mut().zip(&other.columns) {
            own.find_changes(other, slots);
        }
    }

    /// Clones the components that `copy_from` would take from `source`.
    pub(super) fn stage(&mut self, source: &Self, staged: &mut StagedValues) -> Result<(), Error> {
        for (number, column) in source.columns.iter().enumerate() {
            let runs = self.columns.get_mut(number).map(|own| own.compare(column).1);
            column.as_source().stage(runs, &mut staged.attached, number)?;
        }
        Ok(())
    }

    /// As [`Store::copy_from`](super::store::Store::copy_from).
    pub(super) fn copy_from(
        &mut self,
        source: &Self,
        mut staged: Option<&mut StagedValues>,
    ) -> Result<(), Error> {
        let Self { by_actor, columns, column_numbers, released, spare_lists: _, last_ticked: _ } =
            source;
        self.last_ticked = None;
        self.by_actor.clone_from(by_actor);
        self.column_numbers.clone_from(column_numbers);
        self.released.clone_from(released);
        if let Some(staged) = &mut staged {
            for column in self.columns.iter_mut().skip(columns.len()) {
                staged.surplus.push(column.edit_all().take_cells());
            }
        }
        self.columns.truncate(columns.len());
        for (number, column) in columns.iter().enumerate() {
            if self.columns.len() == number {
                self.columns.push(Tracked::new(column.empty()));
            }
            let staged = staged.as_mut().map(|staged| &mut staged.attached[number]);
            self.columns[number].copy_from(column, staged)?;
        }
        Ok(())
    }
}
