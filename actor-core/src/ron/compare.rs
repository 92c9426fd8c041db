//! Finding where two values part.

use std::collections::BTreeMap;

use super::document::Node;
use super::parse::Kind;

pub(crate) struct Mismatch<'d> {
    /// As Rust would reach it: `.guns[1].ammo`.
    pub path: String,
    /// `None` on a side that has no such value.
    pub sides: [Option<Node<'d>>; 2],
}

/// The first difference that a checksum would see.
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
    let within = |step: &dyn Fn() -> String, sides| {
        first_difference(sides).map(|inner| Mismatch { path: step() + &inner.path, ..inner })
    };
    match a.kind() {
        Kind::Struct => a.pairs().chain(b.pairs()).enumerate().find_map(|(index, (key, _))| {
            let name = key.name()?;
            let is_seen = index >= a.pairs().count() && a.field(&name).is_some();
            (!is_seen).then(|| within(&|| format!(".{name}"), [a.field(&name), b.field(&name)]))?
        }),
        Kind::Map => {
            let mut entries = BTreeMap::<String, [Option<Node<'d>>; 2]>::new();
            for (side, map) in [a, b].into_iter().enumerate() {
                map.pairs().for_each(|(key, value)| {
                    entries.entry(key.to_string()).or_default()[side] = Some(value)
                });
            }
            entries.into_iter().find_map(|(key, sides)| within(&|| format!("[{key}]"), sides))
        }
        _ if a.only_child().is_some() && b.only_child().is_some() => {
            first_difference([a.only_child(), b.only_child()])
        }
        _ => side_by_side([a, b].map(Some))
            .enumerate()
            .find_map(|(index, sides)| within(&|| format!("[{index}]"), sides)),
    }
}

/// The items of two lists, until both have run out.
pub(crate) fn side_by_side(
    lists: [Option<Node<'_>>; 2],
) -> impl Iterator<Item = [Option<Node<'_>>; 2]> {
    let mut items = lists.map(|list| list.into_iter().flat_map(Node::children));
    std::iter::repeat_with(move || items.each_mut().map(Iterator::next))
        .take_while(|sides| sides.iter().any(Option::is_some))
}
