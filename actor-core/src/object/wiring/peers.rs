//! The rule that a level has a peer for every required `#[find]`, as `#[derive(Level)]` checks it.

use super::error::WiringError;
use crate::object::fields::FieldInfo;
use crate::object::find_field::{Arity, FindInfo};
use crate::object::type_info::ActorInfo;
use crate::object::type_key::{starts_with, str_eq};

/// A level's struct, as its derive describes it.
pub struct LevelInfo<'a> {
    pub name: &'a str,
    /// One for each field, and then one for each entry of `expects`.
    pub supplies: &'a [Supply<'a>],
    /// Whether there may be other actors, because the type of a field is unknown.
    pub is_open: bool,
}

/// The actors of one field, or one that the level expects.
pub struct Supply<'a> {
    /// `None` for an expected tag.
    pub actor: Option<&'static ActorInfo>,
    /// How many are certain to be there.
    pub least: usize,
    /// Whether the field can hold any at all. What is expected holds none, since its finds are not this level's concern.
    pub holds_any: bool,
    /// Those beyond the tags of the type.
    pub tags: &'a [&'a str],
}

/// A field's name, after those of the fields around it.
struct Path<'a> {
    name: &'a str,
    outer: Option<&'a Path<'a>>,
}

impl Path<'_> {
    const fn append_to(&self, error: WiringError) -> WiringError {
        match self.outer {
            Some(outer) => outer.append_to(error).append(&[".", self.name]),
            None => error.append(&[self.name]),
        }
    }
}

/// Whether `tag` is `query`, or lies under it in the dotted hierarchy.
#[inline]
pub(crate) const fn tag_matches(tag: &str, query: &str) -> bool {
    starts_with(tag, query) && (tag.len() == query.len() || tag.as_bytes()[query.len()] == b'.')
}

pub(crate) const fn has_tag(mut tags: &[&str], query: &str) -> bool {
    while let [tag, rest @ ..] = tags {
        if tag_matches(tag, query) {
            return true;
        }
        tags = rest;
    }
    false
}

const fn in_another_case<'t>(mut tags: &[&'t str], query: &str) -> Option<&'t str> {
    while let [tag, rest @ ..] = tags {
        if tag.eq_ignore_ascii_case(query) && !str_eq(tag, query) {
            return Some(tag);
        }
        tags = rest;
    }
    None
}

/// The error for a `find` that nothing in `level` meets, without the advice.
pub(crate) const fn unmet_error(
    finder: &str,
    find: &FindInfo,
    path: &str,
    level: &str,
) -> WiringError {
    let error = WiringError::new(&["`", finder, "` must find "]);
    let error = match find.kind.actor {
        Some(key) if matches!(key.name.as_bytes()[0], b'A' | b'E' | b'I' | b'O') => {
            error.append(&["an `", key.name, "`"])
        }
        Some(key) => error.append(&["a `", key.name, "`"]),
        None => error.append(&["an actor"]),
    };
    let error = match find.tag {
        Some(tag) => error.append(&[" tagged \"", tag, "\""]),
        None => error,
    };
    error.append(&[" for its field `", path, "`, and level `", level, "` has none"])
}

impl Supply<'_> {
    const fn may_match(&self, find: &FindInfo) -> bool {
        let has_type = match (&find.kind.actor, self.actor) {
            (None, _) => true,
            (Some(key), Some(actor)) => key.compare(&actor.object.key).is_possible(),
            (Some(_), None) => false,
        };
        let Some(tag) = find.tag else { return has_type };
        has_type
            && (has_tag(self.tags, tag) || matches!(self.actor, Some(it) if has_tag(it.tags, tag)))
    }
}

impl LevelInfo<'_> {
    /// Returns the error for the first required find of a field's actor that is not met.
    pub const fn check(&self, field: usize) -> Option<WiringError> {
        match self.supplies[field] {
            Supply { actor: Some(actor), holds_any: true, .. } if !self.is_open => {
                self.check_finds(field, actor.object.connections.finds, actor.fields, None)
            }
            _ => None,
        }
    }

    const fn check_finds(
        &self,
        field: usize,
        mut finds: &[FindInfo],
        mut fields: &[FieldInfo],
        outer: Option<&Path<'_>>,
    ) -> Option<WiringError> {
        while let [find, rest @ ..] = finds {
            if !self.is_met(field, find) && !self.is_reported_before(field, find) {
                return Some(self.error(field, find, &Path { name: find.name, outer }));
            }
            finds = rest;
        }
        while let [inner, rest @ ..] = fields {
            let path = Path { name: inner.name, outer };
            if let Some(error) =
                self.check_finds(field, finds_of(inner), inner.inner(), Some(&path))
            {
                return Some(error);
            }
            fields = rest;
        }
        None
    }

    /// Whether a find of the actor in `field` is optional, or is certain to have a match other than that actor.
    const fn is_met(&self, field: usize, find: &FindInfo) -> bool {
        let mut other = 0;
        while other < self.supplies.len() {
            let supply = &self.supplies[other];
            if supply.least > (other == field) as usize && supply.may_match(find) {
                return true;
            }
            other += 1;
        }
        !matches!(find.kind.arity, Arity::One)
    }

    /// Whether an earlier field lacks the same peer. That is one mistake, and so gets one error.
    const fn is_reported_before(&self, mut field: usize, find: &FindInfo) -> bool {
        while field > 0 {
            field -= 1;
            if let Supply { actor: Some(actor), holds_any: true, .. } = self.supplies[field]
                && !self.is_met(field, find)
                && has_same_find(actor.object.connections.finds, actor.fields, find)
            {
                return true;
            }
        }
        false
    }

    /// A tag in the level that differs from `query` only in its capitals.
    const fn tag_in_another_case(&self, query: &str) -> Option<&str> {
        let mut supplies = self.supplies;
        while let [supply, rest @ ..] = supplies {
            if let Some(tag) = in_another_case(supply.tags, query) {
                return Some(tag);
            }
            if let Some(actor) = supply.actor
                && let Some(tag) = in_another_case(actor.tags, query)
            {
                return Some(tag);
            }
            supplies = rest;
        }
        None
    }

    const fn error(&self, field: usize, find: &FindInfo, path: &Path<'_>) -> WiringError {
        let Some(finder) = self.supplies[field].actor else { unreachable!() };
        let path = path.append_to(WiringError::new(&[]));
        let error = unmet_error(finder.object.key.name, find, path.text(), self.name);
        let (mut other, mut is_uncertain) = (0, false);
        while other < self.supplies.len() {
            is_uncertain |= other != field && self.supplies[other].may_match(find);
            other += 1;
        }
        let error = match find.tag {
            _ if is_uncertain => error.append(&[
                " for certain, since a `Vec` or an `Option` may be empty: add a plain field",
            ]),
            _ if self.supplies[field].may_match(find) => {
                error.append(&[" for certain but that actor itself: add another"])
            }
            None => error.append(&[": add a field of that type"]),
            Some(tag) => match self.tag_in_another_case(tag) {
                Some(near) => {
                    error.append(&[": the level has \"", near, "\", so spell the two alike"])
                }
                None => error.append(&[": give a field that tag with `#[tags(..)]`"]),
            },
        };
        let error = error.append(&[", or if it comes from elsewhere, write `#[level(expects("]);
        let error = match (&find.kind.actor, find.tag) {
            (Some(key), None) => error.append(&[key.name]),
            (Some(key), Some(tag)) => error.append(&[key.name, " = \"", tag, "\""]),
            (None, Some(tag)) => error.append(&["tag = \"", tag, "\""]),
            (None, None) => error,
        };
        error.append(&["))]`"])
    }
}

/// The `#[find]` fields directly inside a component or a bundle.
const fn finds_of(field: &FieldInfo) -> &'static [FindInfo] {
    match (field.component, field.bundle, field.len) {
        (Some(component), _, None | Some(1..)) => component.object.connections.finds,
        (_, Some(bundle), _) => bundle.finds,
        _ => &[],
    }
}

const fn has_same_find(
    mut finds: &[FindInfo],
    mut fields: &[FieldInfo],
    wanted: &FindInfo,
) -> bool {
    while let [find, rest @ ..] = finds {
        let has_same_type = match (&find.kind.actor, &wanted.kind.actor) {
            (Some(a), Some(b)) => a.compare(b).is_possible(),
            (a, b) => a.is_none() && b.is_none(),
        };
        let has_same_tag = match (find.tag, wanted.tag) {
            (Some(a), Some(b)) => str_eq(a, b),
            (a, b) => a.is_none() && b.is_none(),
        };
        if has_same_type && has_same_tag && matches!(find.kind.arity, Arity::One) {
            return true;
        }
        finds = rest;
    }
    while let [field, rest @ ..] = fields {
        if has_same_find(finds_of(field), field.inner(), wanted) {
            return true;
        }
        fields = rest;
    }
    false
}
