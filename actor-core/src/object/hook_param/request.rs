//! Borrowing several parts of one actor at once, without `unsafe` or run-time borrow flags.
//!
//! The caller makes a list of [`PartRequest`]s. The actor then splits itself into its fields and offers each one once,
//! and the first request that matches takes it. A `&mut` can be moved into only one request, so the borrows are
//! disjoint by construction. Where the actor's type is known, the optimiser reduces all of this to plain field borrows.

use std::any::{Any, TypeId};

use crate::id::Part;
use crate::object::fields::WireInfo;
use crate::object::type_info::Wire;

/// The part number under which an actor offers its transform.
pub const TRANSFORM: Part = Part::MAX;

/// A request for one part of an actor, which holds the borrow once a matching part has been offered.
pub struct PartRequest<'a> {
    selector: Selector,
    found: Option<&'a mut dyn Any>,
}

/// Which offer a request accepts.
#[derive(Clone, Copy)]
enum Selector {
    FirstOfType(TypeId),
    ExactPart(Part),
    /// The request has had its part, and accepts no other.
    Filled,
}

impl<'a> PartRequest<'a> {
    #[inline(always)]
    pub(crate) fn of<T: 'static>() -> Self {
        Self::of_type(const { TypeId::of::<T>() })
    }

    #[inline(always)]
    pub(crate) fn of_type(type_id: TypeId) -> Self {
        Self { selector: Selector::FirstOfType(type_id), found: None }
    }

    #[inline(always)]
    pub(crate) fn part(part: Part) -> Self {
        Self { selector: Selector::ExactPart(part), found: None }
    }

    #[inline(always)]
    pub(crate) const fn filled(value: Option<&'a mut dyn Any>) -> Self {
        Self { selector: Selector::Filled, found: value }
    }

    /// Narrows a request by type to one exact part, if a wire binds that type.
    #[inline(always)]
    pub(crate) fn follow_wires(&mut self, wires: &[Wire]) {
        let mut rest = wires;
        while let [wire, tail @ ..] = rest {
            if matches!(self.selector, Selector::FirstOfType(requested) if requested == wire.sibling)
            {
                self.selector = Selector::ExactPart(wire.part);
            }
            rest = tail;
        }
    }

    /// As `follow_wires`, for the `#[wire]`s on one of an actor's own fields.
    #[inline(always)]
    pub(crate) fn follow_field_wires(&mut self, mut wires: &[WireInfo]) {
        while let [WireInfo { sibling, part }, rest @ ..] = wires {
            self.follow_wires(&[Wire { sibling: sibling.id, part: part + 1 }]);
            wires = rest;
        }
    }

    /// Whether no offer has matched yet.
    #[inline(always)]
    pub(crate) fn is_open(&self) -> bool {
        !matches!(self.selector, Selector::Filled)
    }

    /// The part that the request is for, if it names one by number.
    #[inline(always)]
    pub(crate) fn exact_part(&self) -> Option<Part> {
        match self.selector {
            Selector::ExactPart(part) => Some(part),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn accepts(&self, part: Part, type_id: TypeId) -> bool {
        match self.selector {
            Selector::ExactPart(requested) => requested == part,
            Selector::FirstOfType(requested) => requested == type_id,
            Selector::Filled => false,
        }
    }

    #[inline(always)]
    pub(crate) fn into_found(self) -> Option<&'a mut dyn Any> {
        self.found
    }

    #[inline(always)]
    pub(crate) fn take_any(&mut self) -> Option<&'a mut dyn Any> {
        Option::take(&mut self.found)
    }

    /// Moves the borrow out, if the request was filled with a `T`.
    #[inline(always)]
    pub(crate) fn take<T: 'static>(&mut self) -> Option<&'a mut T> {
        match Option::take(&mut self.found) {
            Some(found) => found.downcast_mut(),
            None => None,
        }
    }
}

/// Gives one field to the first request that matches it.
#[inline(always)]
pub fn offer<'a, T: 'static>(mut requests: &mut [PartRequest<'a>], part: Part, value: &'a mut T) {
    while let [request, rest @ ..] = requests {
        if request.accepts(part, const { TypeId::of::<T>() }) {
            *request = PartRequest::filled(Some(value));
            return;
        }
        requests = rest;
    }
}

/// Offers each element of an array field. Their part numbers count up from `first`.
#[inline(always)]
pub fn offer_each<'a, T: 'static>(
    requests: &mut [PartRequest<'a>],
    first: Part,
    values: &'a mut [T],
) {
    for (index, value) in values.iter_mut().enumerate() {
        offer(requests, first + index as Part, value);
    }
}

/// Returns the element of an array field that has the number `part`, given that the numbers start at `first`.
#[inline]
pub fn element<T: 'static>(values: &[T], first: Part, part: Part) -> Option<&dyn Any> {
    Some(values.get(part.checked_sub(first)? as usize)?)
}
