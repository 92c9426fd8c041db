//! A structural diff of two RON values, which explains why two checksums differ.

use std::collections::BTreeMap;

use super::document::Node;
use super::parse::Kind;

/// The place at which two values differ.
pub(crate) struct Mismatch<'d> {
    /// The path from the root in Rust's syntax, such as `.guns[1].ammo`.
    pub path: String,
    /// The value on each side, or `None` on a side that has no value there.
    pub sides: [Option<Node<'d>>; 2],
}

/// Finds the first difference that would affect a checksum, depth first. Like a checksum, it ignores the sign of zero
/// and the order of a map's entries.
pub(crate) fn first_difference<'d>(sides: [Option<Node<'d>>; 2]) -> Option<Mismatch<'d>> {
    let here = Mismatch { path: String::new(), sides };
    let [Some(a), Some(b)] = sides else {
        return sides.iter().any(Option::is_some).then_some(here);
    };
    let head = |node: Node<'d>| {
        (node.kind(), if node.spelling() == "-0.0" { "0.0" } else { node.spelling() })
    };
    if head(a) != head(b) {
        return Some(here);
    }
    // This compares two children, and prefixes the path of any mismatch with the step that leads to them.
    let within = |step: &dyn Fn() -> String, sides| {
        first_difference(sides).map(|inner| Mismatch { path: step() + &inner.path, ..inner })
    };
    match a.kind() {
        Kind::Struct => {
            let only_in_b = b
                .pairs()
                .filter(|(key, _)| key.name().is_some_and(|name| a.field(&name).is_none()));
            a.pairs().chain(only_in_b).find_map(|(key, _)| {
                let name = key.name()?;
                within(&|| format!(".{name}"), [a.field(&name), b.field(&name)])
            })
        }
        Kind::Map => {
            let mut entries = BTreeMap::<String, [Option<Node<'d>>; 2]>::new();
            for (side, map) in [a, b].into_iter().enumerate() {
                for (key, value) in map.pairs() {
                    entries.entry(key.to_string()).or_default()[side] = Some(value);
                }
            }
            entries.into_iter().find_map(|(key, sides)| within(&|| format!("[{key}]"), sides))
        }
        // A wrapper of one value, such as `Some(..)`, adds no step to the path.
        _ if a.only_child().is_some() && b.only_child().is_some() => {
            first_difference([a.only_child(), b.only_child()])
        }
        _ => zip_longest([a, b].map(Some))
            .enumerate()
            .find_map(|(index, sides)| within(&|| format!("[{index}]"), sides)),
    }
}

/// Zips the items of two lists, padding the shorter with `None`.
pub(crate) fn zip_longest(
    lists: [Option<Node<'_>>; 2],
) -> impl Iterator<Item = [Option<Node<'_>>; 2]> {
    let mut items = lists.map(|list| list.into_iter().flat_map(Node::children));
    std::iter::repeat_with(move || items.each_mut().map(Iterator::next))
        .take_while(|sides| sides.iter().any(Option::is_some))
}
