//! An actor as an entry of a level file.

use super::fields::as_handle;
use crate::id::ActorId;
use crate::ron::document::Node;
use crate::ron::error::FormatError;
use crate::ron::parse::Kind;
use crate::world::World;
use crate::world::inspect::{Inspected, Value};
use crate::world::type_registry::{Kind as TypeKind, RegisteredType};

/// The depth of children that a level file allows.
const MAX_DEPTH: usize = 32;

/// It has what differs from the type's default, and no handle, since those mean nothing in another world.
pub(super) fn of(world: &World, actor: ActorId) -> Result<String, FormatError> {
    actor_entry(world, actor, 0)
}

fn actor_entry(world: &World, actor: ActorId, depth: usize) -> Result<String, FormatError> {
    if depth >= MAX_DEPTH {
        return Err(FormatError::new("its children nest too deeply for a level file"));
    }
    let (tags, attached) = world.additions_of(actor);
    let attached = attached.into_iter().map(|it| entry(world, Inspected::Object(it), &[]));
    let children = world.children(actor).into_iter().map(|it| actor_entry(world, it, depth + 1));
    let lists = [
        ("tags", tags.into_iter().map(|tag| format!("{tag:?}")).collect()),
        ("with", attached.collect::<Result<_, _>>()?),
        ("children", children.collect::<Result<_, _>>()?),
    ];
    entry(world, Inspected::Object(actor.into()), &lists)
}

fn entry(
    world: &World,
    subject: Inspected,
    lists: &[(&str, Vec<String>)],
) -> Result<String, FormatError> {
    let (registered, Value { document, ids }) =
        (world.registered_type(subject)?, world.value_of(subject)?);
    let default = registered.default().map(|it| registered.document(&*it)).transpose()?;
    let root = document.root();
    let mut fields = match root.kind() {
        Kind::Struct => differences(root, default.as_ref().map(|it| it.root()), &ids),
        Kind::Tuple => root.children().map(|it| it.to_string()).collect(),
        _ => vec![root.to_string()],
    };
    for (key, items) in lists.iter().filter(|it| !it.1.is_empty()) {
        let prefix = if root.field(key).is_some() { "_" } else { "" };
        fields.push(format!("{prefix}{key}: [{}]", items.join(", ")));
    }
    // A stock type needs its prefix only if one of the game's has the same name.
    let is_same = |name: &&str| {
        let mut kinds = [TypeKind::Actor, TypeKind::Component].into_iter();
        kinds.any(|kind| {
            RegisteredType::named(kind, name).is_ok_and(|it| it.type_id() == registered.type_id())
        })
    };
    let name = registered.name.rsplit('.').next().filter(is_same).unwrap_or(&registered.name);
    let is_identifier = name.chars().all(|it| it.is_alphanumeric() || it == '_');
    Ok(format!(
        "{}({})",
        if is_identifier { name.to_owned() } else { format!("{name:?}") },
        fields.join(", ")
    ))
}

/// The fields of a struct that are not as in `default`, each as `name: value`.
fn differences(node: Node<'_>, default: Option<Node<'_>>, ids: &[ActorId]) -> Vec<String> {
    let field = |(key, value): (Node<'_>, Node<'_>)| {
        let old = default.and_then(|it| it.field(&key.name()?));
        let is_plain = |it: Node<'_>| it.kind() == Kind::Struct && it.name().is_none();
        if is_plain(value) && old.is_some_and(is_plain) {
            let inner = differences(value, old, ids);
            return (!inner.is_empty()).then(|| format!("{key}: ({})", inner.join(", ")));
        }
        let has_handle = value.flattened().any(|(it, _)| as_handle(it, ids).is_some());
        let is_left_out = old.is_some_and(|old| has_handle || old.to_string() == value.to_string());
        (!is_left_out).then(|| format!("{key}: {value}"))
    };
    node.pairs().filter_map(field).collect()
}
