use std::sync::Arc;

use super::column::Column;
use super::flags::{ObjectState, RowFlags};
use super::layout::Layout;
use super::runs::Run;
use super::slots::{Row, Slots};
use crate::collections::capacity::reserve_gently;
use crate::error::Error;
use crate::id::ActorId;

/// The actors of one type, in spawn order. What the world knows of them is kept in columns of its
/// own, so that a tick's loop reads nothing but the actors.
pub(crate) struct Pool {
    pub column: Box<dyn Column>,
    pub ids: Vec<ActorId>,
    pub flags: Vec<RowFlags>,
    /// Each actor's number in the spawn order of the whole world.
    pub orders: Vec<u64>,
    /// For each row, one for each of `layout.parts`.
    pub states: Vec<ObjectState>,
    pub gone: usize,
    /// `Some` if this pool is where a type's deferred actors wait: the number of its main pool.
    pub main: Option<u32>,
    /// Whether changing one of these actors may move a collider or a child.
    pub tracks_changes: bool,
    /// Whether one of these actors may tick while the world is not running.
    pub may_ignore_pause: bool,
    pub layout: Arc<Layout>,
}

impl Pool {
    pub fn new(layout: Arc<Layout>, column: Box<dyn Column>, main: Option<u32>) -> Self {
        Self {
            column,
            main,
            ids: Vec::new(),
            flags: Vec::new(),
            orders: Vec::new(),
            states: Vec::new(),
            gone: 0,
            tracks_changes: !layout.colliders.is_empty(),
            may_ignore_pause: layout
                .initial_states
                .iter()
                .any(|s| s.intersects(ObjectState::IGNORES_PAUSE)),
            layout,
        }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.ids.len() as u32
    }

    /// Adds what the world knows of an actor, with the states that its type starts in.
    #[inline]
    pub fn push(&mut self, id: ActorId, flags: RowFlags, order: u64) {
        if self.ids.len() == self.ids.capacity() {
            reserve_gently(&mut self.ids, 1);
            reserve_gently(&mut self.flags, 1);
            reserve_gently(&mut self.orders, 1);
            reserve_gently(&mut self.states, self.layout.parts.len());
        }
        self.ids.push(id);
        self.flags.push(flags);
        self.orders.push(order);
        // For so few, a call to `memcpy` takes longer.
        self.layout.initial_states.iter().for_each(|&state| self.states.push(state));
    }

    pub fn whole(&self, pool: u32) -> Run {
        Run { pool, start: 0, end: self.len() }
    }

    /// Where a row's states are in `states`.
    #[inline]
    pub fn states_of(&self, index: u32) -> std::ops::Range<usize> {
        let width = self.layout.parts.len();
        index as usize * width..(index as usize + 1) * width
    }

    /// Returns whether the rows were copied. Those of a type that cannot be are left out, which is no
    /// error if all its actors have left.
    pub fn copy_from(&mut self, source: &Self) -> Result<bool, Error> {
        let Self {
            column,
            ids,
            flags,
            orders,
            states,
            gone,
            main,
            tracks_changes,
            may_ignore_pause,
            layout,
        } = source;
        if let Err(error) = column.copy_to(&mut self.column) {
            *self = Self::new(Arc::clone(layout), column.empty(), *main);
            return if *gone == ids.len() { Ok(false) } else { Err(error) };
        }
        self.ids.clone_from(ids);
        self.flags.clone_from(flags);
        self.orders.clone_from(orders);
        self.states.clone_from(states);
        self.layout.clone_from(layout);
        (self.gone, self.main, self.tracks_changes, self.may_ignore_pause) =
            (*gone, *main, *tracks_changes, *may_ignore_pause);
        Ok(true)
    }

    /// Closes the gaps. `kept_before[i]` becomes how many of the first `i` rows stayed.
    pub fn compact(&mut self, pool: u32, slots: &mut Slots, kept_before: &mut Vec<u32>) {
        let Self { column, ids, flags, orders, states, layout, .. } = self;
        let width = layout.parts.len();
        let first_gap = flags.iter().take_while(|flags| !flags.intersects(RowFlags::GONE)).count();
        column.compact(first_gap, flags);
        kept_before.clear();
        kept_before.extend(0..=ids.len() as u32);
        let mut kept = first_gap;
        // Every row is copied, and one that is gone is then overwritten: no branch can be foretold here.
        for index in first_gap..ids.len() {
            (ids[kept], flags[kept], orders[kept]) = (ids[index], flags[index], orders[index]);
            for part in 0..width {
                states[kept * width + part] = states[index * width + part];
            }
            kept += usize::from(!flags[index].intersects(RowFlags::GONE));
            kept_before[index + 1] = kept as u32;
        }
        ids.truncate(kept);
        flags.truncate(kept);
        orders.truncate(kept);
        states.truncate(kept * width);
        for (&id, index) in ids[first_gap..].iter().zip(first_gap as u32..) {
            slots.relocate(id, Row { pool, index });
        }
        self.gone = 0;
    }
}
