//! Validation of the keys of structs and maps, which catches the unknown and repeated keys that serde would ignore.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::document::Node;
use super::error::FormatError;
use super::parse::Kind;
use crate::suggest::{nearest, truncated};

/// Keys that may appear among a struct's fields without belonging to it. The caller reads them itself, unless the
/// struct has a field of the same name.
pub(crate) struct ExtraKeys {
    pub names: &'static [&'static str],
    /// The struct's own fields, which the decoder records here for the caller.
    pub fields: Cell<&'static [&'static str]>,
}

/// Facts about a type that serde reveals only through an error. They are kept for the next attempt at decoding.
#[derive(Default)]
pub(crate) struct RetryHints {
    /// The fields that a node gives under an alias, as the node's identity and the field's real name. These must not be
    /// inherited from the base as well.
    pub(super) aliased: RefCell<Vec<(u32, &'static str)>>,
    /// This is set by the first unknown key, and from then on every key is accepted. A type may write a field that it
    /// does not read, so the caller can retry and confirm the result with [`covers`].
    pub saw_unknown_field: Cell<bool>,
    /// Whether unknown fields are dropped, and only the `added` ones are inherited from the base.
    pub is_lenient: bool,
    /// The fields that a lenient reading has found missing, each with all the fields of its struct.
    pub(super) added: RefCell<Vec<(&'static [&'static str], &'static str)>>,
    /// The fields that a lenient reading has dropped.
    pub(super) dropped: RefCell<BTreeSet<String>>,
}

impl RetryHints {
    pub fn lenient() -> Self {
        Self { is_lenient: true, ..Self::default() }
    }

    pub(super) fn count(&self) -> usize {
        self.aliased.borrow().len() + self.added.borrow().len()
    }

    /// Describes each difference that a lenient reading has met.
    pub fn differences(self) -> impl Iterator<Item = String> {
        let added = self
            .added
            .into_inner()
            .into_iter()
            .map(|(_, name)| format!("lacks the field `{name}`, which gets its default"));
        let dropped = self
            .dropped
            .into_inner()
            .into_iter()
            .map(|name| format!("has a field `{name}`, which is dropped"));
        added.chain(dropped)
    }

    /// Returns the real names of the fields that `node` is known to give under an alias.
    pub(super) fn aliased_in(&self, node: Node<'_>) -> Vec<&'static str> {
        let aliased = self.aliased.borrow();
        let in_node = aliased.iter().filter(|(identity, _)| *identity == node.identity());
        in_node.map(|(_, name)| *name).collect()
    }
}

/// Returns whether the name of `key` is in `list`.
pub(super) fn is_listed(list: &[&str], key: Node<'_>) -> bool {
    !list.is_empty() && key.name().is_some_and(|name| list.contains(&&*name))
}

/// Checks that each key of `node` is in `known` or `extra_keys`. `known` is `None` for a map, and for a struct with a
/// flattened field, whose fields serde does not list.
pub(super) fn check(
    node: Node<'_>,
    base: Option<Node<'_>>,
    known: Option<&[&str]>,
    extra_keys: &[&str],
    hints: &RetryHints,
) -> Result<(), FormatError> {
    let mut keys = node.pairs().map(|(key, _)| key).filter(|&key| !is_listed(extra_keys, key));
    let Some(known) = known else {
        let base = base.filter(|_| !extra_keys.is_empty());
        let base_pairs = base.into_iter().flat_map(Node::pairs);
        let base_fields: Vec<_> = base_pairs.filter_map(|(key, _)| key.name()).collect();
        return check_open_keys(keys, &base_fields, extra_keys);
    };
    let Some(key) = keys.find(|&key| !is_listed(known, key)) else { return Ok(()) };
    if hints.saw_unknown_field.get() {
        return Ok(());
    }
    hints.saw_unknown_field.set(true);
    let name = key.name().unwrap_or_default();
    Err(key.locate(FormatError::unknown("field", &name, known.iter().chain(extra_keys).copied())))
}

/// Checks keys for which there is no list of valid names. A key is rejected if it is repeated. If there are
/// `base_fields`, it is also rejected if it looks like a typo for one of those or of `extra_keys`.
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
        }
        if let Some((_, name)) = seen.replace((key.kind() == Kind::Number, name)) {
            return Err(key.error(format_args!("the key `{}` is given twice", truncated(&name))));
        }
    }
    Ok(())
}

/// Returns whether `written` has every field that `given` has, at any depth. At the top level, `extra_keys` may be
/// missing.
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
