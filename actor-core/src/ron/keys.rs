//! Which keys a struct or a map may have.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::document::Node;
use super::error::FormatError;
use super::parse::Kind;
use crate::suggest::{abridged, nearest};

/// Keys that may stand among a struct's fields, and are the caller's to read unless the struct has a
/// field of that name.
pub(crate) struct ExtraKeys {
    pub names: &'static [&'static str],
    /// The struct's own fields, once it has been read.
    pub fields: Cell<&'static [&'static str]>,
}

/// What serde tells of a type only by failing, kept for the next try.
#[derive(Default)]
pub(crate) struct RetryHints {
    /// Fields that a node gives under an alias, so that they must not show through as well.
    pub(super) aliased: RefCell<Vec<(u32, &'static str)>>,
    /// A type may write a field that it does not read. This is set once such a field may have been met, and
    /// from then on any key passes.
    pub saw_unknown_field: Cell<bool>,
}

impl RetryHints {
    pub(super) fn aliased_in(&self, node: Node<'_>) -> Vec<&'static str> {
        self.aliased
            .borrow()
            .iter()
            .filter(|(at, _)| *at == node.identity())
            .map(|(_, name)| *name)
            .collect()
    }
}

pub(super) fn is_listed(list: &[&str], key: Node<'_>) -> bool {
    !list.is_empty() && key.name().is_some_and(|name| list.contains(&&*name))
}

/// `known` is `None` for a map, and for a struct with a flattened field.
pub(super) fn check(
    node: Node<'_>,
    base: Option<Node<'_>>,
    known: Option<&[&str]>,
    extra_keys: &[&str],
    hints: &RetryHints,
) -> Result<(), FormatError> {
    let mut keys = node.pairs().map(|(key, _)| key).filter(|&key| !is_listed(extra_keys, key));
    let Some(known) = known else {
        let base_fields = base
            .filter(|_| !extra_keys.is_empty())
            .into_iter()
            .flat_map(Node::pairs)
            .filter_map(|(key, _)| key.name());
        return check_open_keys(keys, &Vec::from_iter(base_fields), extra_keys);
    };
    match keys.find(|&key| !is_listed(known, key)) {
        Some(key) if !hints.saw_unknown_field.replace(true) => {
            Err(key.locate(FormatError::unknown(
                "field",
                &key.name().unwrap_or_default(),
                known.iter().chain(extra_keys).copied(),
            )))
        }
        _ => Ok(()),
    }
}

/// Any key will do once, unless it looks like a slip for one of the fields that a flattened struct shows.
fn check_open_keys<'d>(
    keys: impl Iterator<Item = Node<'d>>,
    base_fields: &[std::borrow::Cow<'_, str>],
    extra_keys: &[&str],
) -> Result<(), FormatError> {
    let mut seen = BTreeSet::new();
    for key in keys {
        let name = key
            .name()
            .filter(|_| key.kind().brackets().is_none())
            .unwrap_or_else(|| key.to_string().into());
        let fields = || base_fields.iter().map(|field| &**field).chain(extra_keys.iter().copied());
        if !base_fields.is_empty()
            && nearest(&name, fields()).is_some_and(|(field, is_near)| is_near && field != name)
        {
            return Err(key.locate(FormatError::unknown("field", &name, fields())));
        } else if let Some((_, name)) = seen.replace((key.kind() == Kind::Number, name)) {
            return Err(key.error(format_args!("the key `{}` is given twice", abridged(&name))));
        }
    }
    Ok(())
}

/// Whether `written` has every field that `given` has, at any depth.
pub(crate) fn covers(written: Node<'_>, given: Node<'_>, extra_keys: &[&str]) -> bool {
    match given.kind() {
        Kind::Struct => given.pairs().all(|(key, value)| {
            let counterpart = key.name().and_then(|name| written.field(&name));
            counterpart
                .map_or(is_listed(extra_keys, key), |counterpart| covers(counterpart, value, &[]))
        }),
        _ => written
            .children()
            .zip(given.children())
            .all(|(written, given)| covers(written, given, &[])),
    }
}
