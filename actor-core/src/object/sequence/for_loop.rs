//! The state of a `for` loop that holds a wait. An iterator cannot be saved, so each kind of loop has a plain value
//! that can.

use std::collections::VecDeque;
use std::ops::{Range, RangeInclusive};

#[diagnostic::on_unimplemented(
    message = "a `for` with a wait inside takes `a..b`, `a..=b`, an array or a `Vec`, not `{Self}`",
    label = "`collect` owned items into a `Vec` first: `.collect::<Vec<_>>()`",
    note = "the rest of the loop is part of the world, so it must be a value that can be copied and saved; a list in a field needs `.clone()`"
)]
pub trait ForLoop {
    type Cursor: Cursor;

    /// It is not a method, since the compiler describes a move into `self` differently in each copy of the code.
    fn begin(items: Self) -> Self::Cursor;
}

/// The items that a loop has still to take.
pub trait Cursor {
    type Item;

    fn advance(&mut self) -> Option<Self::Item>;
}

#[diagnostic::do_not_recommend]
impl<T> ForLoop for Range<T>
where
    Self: Iterator,
{
    type Cursor = Self;

    fn begin(items: Self) -> Self {
        items
    }
}

impl<T> Cursor for Range<T>
where
    Self: Iterator,
{
    type Item = <Self as Iterator>::Item;

    fn advance(&mut self) -> Option<Self::Item> {
        self.next()
    }
}

/// Serde does not record that an inclusive range is spent, so a spent one becomes `None`.
#[diagnostic::do_not_recommend]
impl<T: PartialOrd> ForLoop for RangeInclusive<T>
where
    Self: Iterator,
{
    type Cursor = Option<Self>;

    fn begin(items: Self) -> Option<Self> {
        Some(items)
    }
}

impl<T: PartialOrd> Cursor for Option<RangeInclusive<T>>
where
    RangeInclusive<T>: Iterator,
{
    type Item = <RangeInclusive<T> as Iterator>::Item;

    fn advance(&mut self) -> Option<Self::Item> {
        let item = self.as_mut()?.next();
        self.take_if(|rest| RangeInclusive::is_empty(rest));
        item
    }
}

#[diagnostic::do_not_recommend]
impl<T> ForLoop for Vec<T> {
    type Cursor = VecDeque<T>;

    fn begin(items: Self) -> VecDeque<T> {
        items.into()
    }
}

#[diagnostic::do_not_recommend]
impl<T, const N: usize> ForLoop for [T; N] {
    type Cursor = VecDeque<T>;

    fn begin(items: Self) -> VecDeque<T> {
        items.into()
    }
}

impl<T> Cursor for VecDeque<T> {
    type Item = T;

    fn advance(&mut self) -> Option<T> {
        self.pop_front()
    }
}
