//! The fast path for attached components: a loop over several of one type, into which their `&mut self` tick is inlined.

use super::hook_param::fetch::{Fetch, FullFetch, Globals, ParamSource};
use super::hook_param::kinds::{Borrow, ParamKind};
use super::hook_param::projection::takes;
use super::hook_param::request::PartRequest;
use super::tick_facts::is_inline;
use super::traits::Component;
use super::type_info::Outcome;
use crate::collections::tracked::Tracked;
use crate::id::{Part, Target};
use crate::world::storage::place::Place;
use crate::world::storage::pool::Pool;

/// A tick that is due, of a component that takes no sibling but one field.
#[derive(Clone, Copy)]
pub(crate) struct DueTick {
    pub place: Place,
    /// The component's index in its column.
    pub index: u32,
    /// The part number of that sibling, if the tick takes one.
    pub sibling: Part,
}

/// What the loop needs besides the components.
pub(crate) struct AttachedContext<'a> {
    pub fixed: bool,
    pub dt: f32,
    pub pools: &'a mut [Tracked<Pool>],
    pub globals: Globals<'a>,
}

/// Runs the ticks in order, and stops after one that returns an error or writes to the outbox. Returns the position in
/// `due` of that one, with its outcome.
pub(crate) fn tick_attached<C: Component>(
    cells: &mut [Option<C>],
    due: &[DueTick],
    context: &mut AttachedContext<'_>,
) -> Option<(usize, Outcome)> {
    if const { is_inline(C::__OBJECT.hooks.fixed_tick) } && context.fixed {
        tick_all::<C, true>(cells, due, context)
    } else if const { is_inline(C::__OBJECT.hooks.tick) } {
        tick_all::<C, false>(cells, due, context)
    } else {
        None
    }
}

fn tick_all<C: Component, const FIXED: bool>(
    cells: &mut [Option<C>],
    due: &[DueTick],
    context: &mut AttachedContext<'_>,
) -> Option<(usize, Outcome)> {
    for (position, &tick) in due.iter().enumerate() {
        let component =
            cells[tick.index as usize].as_mut().expect("a listed component has a value");
        let source = AttachedSource {
            component,
            tick,
            pools: context.pools,
            globals: context.globals.reborrow(),
        };
        let outcome = C::__tick::<FIXED>(source, context.dt);
        if outcome.is_err()
            || (const { takes::<C, FIXED>(ParamKind::Outbox) }
                && !context.globals.outbox.is_empty())
        {
            return Some((position, outcome));
        }
    }
    None
}

struct AttachedSource<'a, C> {
    component: &'a mut C,
    tick: DueTick,
    pools: &'a mut [Tracked<Pool>],
    globals: Globals<'a>,
}

impl<'a, C> ParamSource<'a, C> for AttachedSource<'a, C> {
    #[inline(always)]
    fn borrow<const N: usize>(self, borrows: &[Borrow; N]) -> (&'a mut C, impl Fetch<'a>) {
        let Self {
            component,
            tick: DueTick { place: Place { row, part }, sibling, .. },
            pools,
            globals,
        } = self;
        let target = || Target { actor: pools[row.pool as usize].ids[row.index as usize], part };
        let mut fetch = FullFetch::new(borrows, globals, target);
        let sibling_index = Borrow::only(borrows, ParamKind::Sibling);
        if sibling_index.is_some() || Borrow::any(borrows, ParamKind::Transform) {
            let (field, transform) = pools[row.pool as usize]
                .edit(row.index)
                .column
                .part_and_transform(row.index, sibling);
            fetch.transform = transform;
            if let Some(index) = sibling_index {
                fetch.requests[index] = PartRequest::filled(field);
            }
        }
        (component, fetch)
    }
}
