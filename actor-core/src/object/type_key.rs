//! [`TypeKey`]: the identity of a type, in a form that a `const fn` can compare.

use std::any::TypeId;

/// A `const fn` cannot compare `TypeId`s, so each macro also gives its type a key that says where it was declared. A key
/// does not hold generic arguments, so two instances of one generic type are only `Maybe` the same.
#[derive(Clone, Copy)]
pub struct TypeKey {
    pub id: TypeId,
    /// The name of the struct or trait, without generic arguments. It is empty for a type that no macro has seen.
    pub name: &'static str,
    pub is_interface: bool,
    module: &'static str,
    line: u32,
    is_generic: bool,
}

/// What comparing two keys tells about their types.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MatchRule {
    Different,
    Maybe,
    Same,
}

impl MatchRule {
    /// The closer of the two.
    pub const fn or(self, other: Self) -> Self {
        if self as u8 >= other as u8 { self } else { other }
    }

    pub const fn is_possible(self) -> bool {
        !matches!(self, Self::Different)
    }
}

impl TypeKey {
    pub const fn new<T: ?Sized + 'static>(
        name: &'static str,
        module: &'static str,
        line: u32,
        is_generic: bool,
    ) -> Self {
        Self { id: TypeId::of::<T>(), name, is_interface: false, module, line, is_generic }
    }

    /// The key of a type that is no actor, component, message or interface.
    pub const fn foreign<T: ?Sized + 'static>() -> Self {
        Self::new::<T>("", "", 0, true)
    }

    pub const fn of_interface(self) -> Self {
        Self { is_interface: true, ..self }
    }

    pub(crate) const fn is_foreign(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether the type is one of this crate's own.
    pub(crate) const fn is_built_in(&self) -> bool {
        starts_with(self.module, "actor_core::")
    }

    pub(crate) const fn compare(&self, other: &Self) -> MatchRule {
        if self.line != other.line
            || !str_eq(self.name, other.name)
            || !str_eq(self.module, other.module)
        {
            MatchRule::Different
        } else if self.is_generic {
            MatchRule::Maybe
        } else {
            MatchRule::Same
        }
    }

    /// Whether this may be one of `keys`.
    pub(crate) const fn may_be_among(&self, mut keys: &[Self]) -> bool {
        while let [key, rest @ ..] = keys {
            if self.compare(key).is_possible() {
                return true;
            }
            keys = rest;
        }
        false
    }

    /// Returns a key that compares exactly with the others that were made with the same list, by numbering the types.
    pub(crate) fn exact(self, numbered: &mut Vec<TypeId>) -> Self {
        let number = numbered.iter().position(|&id| id == self.id).unwrap_or_else(|| {
            numbered.push(self.id);
            numbered.len() - 1
        });
        Self { module: "", line: number as u32, is_generic: false, ..self }
    }
}

/// Compares two strings, since `==` is not available in a `const fn`.
pub(crate) const fn str_eq(a: &str, b: &str) -> bool {
    a.len() == b.len() && starts_with(a, b)
}

pub(crate) const fn starts_with(text: &str, start: &str) -> bool {
    let (mut text, mut start) = (text.as_bytes(), start.as_bytes());
    while let ([a, text_rest @ ..], [b, start_rest @ ..]) = (text, start)
        && *a == *b
    {
        text = text_rest;
        start = start_rest;
    }
    start.is_empty()
}
