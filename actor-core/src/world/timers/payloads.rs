//! The messages of the pending timers, stored unboxed in one column for each type.

use std::any::{Any, TypeId};

use crate::collections::type_map::TypeMap;
use crate::id::Target;
use crate::object::traits::Message;
use crate::world::World;
use crate::world::messages::Envelope;

/// What a column can hold: a message, or a stand-in for one whose type is known only at run time.
pub(super) trait Payload: Clone + Send + Sync + 'static {
    fn envelope(&self) -> Envelope<'_>;
}

impl<M: Message> Payload for M {
    #[inline]
    fn envelope(&self) -> Envelope<'_> {
        Envelope::new(self)
    }
}

/// Where a payload is stored.
#[derive(Clone, Copy)]
pub(super) struct PayloadKey {
    column: u32,
    index: u32,
}

/// One firing of a timer.
#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub target: Target,
    pub payload: PayloadKey,
    /// Whether the timer is finished, so that its payload is moved out and not cloned.
    pub is_last: bool,
}

impl Firing {
    pub fn send(self, world: &mut World) {
        world.timers.payloads.columns[self.payload.column as usize].sender()(world, self);
    }
}

/// A `Vec<Option<P>>` with `P` erased.
trait Column: Any + Send + Sync {
    fn get(&self, index: u32) -> Option<Envelope<'_>>;
    fn remove(&mut self, index: u32);
    fn compact(&mut self);
    /// A function and not a method, because a handler borrows the world and the column with it.
    fn sender(&self) -> fn(&mut World, Firing);
    fn empty(&self) -> Box<dyn Column>;
    /// Makes `other` a copy of this column, or returns false if it holds another type.
    fn copy_to(&self, other: &mut dyn Any) -> bool;
}

impl<P: Payload> Column for Vec<Option<P>> {
    fn get(&self, index: u32) -> Option<Envelope<'_>> {
        self[index as usize].as_ref().map(P::envelope)
    }

    fn remove(&mut self, index: u32) {
        self[index as usize].take();
    }

    fn compact(&mut self) {
        self.retain(Option::is_some);
    }

    fn sender(&self) -> fn(&mut World, Firing) {
        |world, Firing { target, payload, is_last }| {
            let cell = &mut world.timers.payloads.column(payload.column)[payload.index as usize];
            let payload: Option<P> = if is_last { cell.take() } else { cell.clone() };
            if let Some(payload) = payload {
                world.dispatch(target, &payload.envelope());
            }
        }
    }

    fn empty(&self) -> Box<dyn Column> {
        Box::new(Self::new())
    }

    fn copy_to(&self, other: &mut dyn Any) -> bool {
        other.downcast_mut::<Self>().map(|other| other.clone_from(self)).is_some()
    }
}

/// The payloads. A column is only appended to, so it is in the order of the timers, and removing a payload leaves a gap
/// until the timers are compacted.
#[derive(Default)]
pub(super) struct Payloads {
    columns: Vec<Box<dyn Column>>,
    column_by_type: TypeMap<u32>,
    /// Scratch space for `compact`: how many payloads of each column have been given their new index.
    renumbered: Vec<u32>,
}

impl Payloads {
    #[inline]
    pub fn push<P: Payload>(&mut self, payload: P) -> PayloadKey {
        let column = self.column_for(TypeId::of::<P>(), || Box::new(Vec::<Option<P>>::new()));
        let cells = self.column(column);
        cells.push(Some(payload));
        PayloadKey { column, index: cells.len() as u32 - 1 }
    }

    fn column_for(&mut self, type_id: TypeId, make: fn() -> Box<dyn Column>) -> u32 {
        *self.column_by_type.entry(type_id).or_insert_with(|| {
            self.columns.push(make());
            self.columns.len() as u32 - 1
        })
    }

    #[inline]
    fn column<P: Payload>(&mut self, column: u32) -> &mut Vec<Option<P>> {
        let column: &mut dyn Any = &mut *self.columns[column as usize];
        column.downcast_mut().expect("a payload is in the column of its type")
    }

    pub fn get(&self, key: PayloadKey) -> Envelope<'_> {
        self.columns[key.column as usize].get(key.index).expect("a pending timer has a payload")
    }

    pub fn remove(&mut self, key: PayloadKey) {
        self.columns[key.column as usize].remove(key.index);
    }

    /// Closes the gaps, and updates `keys`, which must be those of all the payloads in the order of their pushes.
    pub fn compact<'a>(&mut self, keys: impl Iterator<Item = &'a mut PayloadKey>) {
        for column in &mut self.columns {
            column.compact();
        }
        self.renumbered.clear();
        self.renumbered.resize(self.columns.len(), 0);
        for key in keys {
            let count = &mut self.renumbered[key.column as usize];
            key.index = *count;
            *count += 1;
        }
    }

    /// Makes `self` a copy of `source`, reusing its memory.
    pub fn copy_from(&mut self, source: &Self) {
        let Self { columns, column_by_type, renumbered: _ } = source;
        self.columns.truncate(columns.len());
        for (index, column) in columns.iter().enumerate() {
            if !self.columns.get_mut(index).is_some_and(|copy| column.copy_to(&mut **copy)) {
                let mut copy = column.empty();
                column.copy_to(&mut *copy);
                self.columns.truncate(index);
                self.columns.push(copy);
            }
        }
        self.column_by_type.clone_from(column_by_type);
    }
}
