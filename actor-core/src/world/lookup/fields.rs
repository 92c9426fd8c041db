//! Reading and writing a field by its name, as text in the notation of level files.
//!
//! A type is known only through serde. So the object is written as a document, and for a change, that is edited and read
//! back over itself.

use std::fmt::Write;

use super::field_advice;
use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, Target};
use crate::ron::document::{Document, Node};
use crate::ron::error::FormatError;
use crate::ron::parse::Kind as Syntax;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::lifecycle::messages::Edited;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::place::Place;
use crate::world::type_registry::{Kind, RegisteredType};

/// Fields by name, for consoles and tools. These need the feature `serde`, and serde's traits on the object's type.
///
/// A path is names with dots between, such as `base.health.hp`. An element is `guns[1]` or `guns.1`, and a pair of
/// numbers, such as a `Vec2`, also has `x` and `y`. The empty path is the whole object.
impl World {
    /// The value of a field, as a level file would give it.
    ///
    /// # Errors
    /// If the object has gone, has no such field, or lacks serde's traits.
    pub fn field(&self, target: impl Into<Target>, path: &str) -> Result<String, Error> {
        let (place, _, document) = self.as_document("read", path, target.into())?;
        node_at(document.root(), path).map(|node| node.to_string()).map_err(|error| {
            let cause = self.explain_path(&error, place, document.root(), path);
            self.field_error(ErrorKind::InvalidArgument, "read", path, place, &cause)
        })
    }

    /// Sets a field from text. Where that is a struct, the fields that it leaves out stay as they are.
    ///
    /// The whole object is replaced, so its `#[serde(skip)]` fields are reset, as they are by a load. Then it gets
    /// [`Edited`](crate::Edited), whatever its switches, and for an actor so do its components.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// # use serde::{Deserialize, Serialize};
    /// #[derive(Actor, Default, Serialize, Deserialize)]
    /// struct Lamp { transform: Transform, watts: u32 }
    ///
    /// # let mut game = Game::new(Level::new("study"))?;
    /// # let world = game.world_mut();
    /// let lamp = world.spawn(Lamp::default());
    /// world.set_field(lamp, "watts", "60")?;
    /// world.set_field(lamp, "transform", "(rotation: 1.5)")?;
    /// assert_eq!(world[lamp].watts, 60);
    /// assert_eq!(world.field(lamp, "transform.rotation")?, "1.5");
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`field`](Self::field), and if the text is no value of the field's type. Nothing changes then.
    pub fn set_field(
        &mut self,
        target: impl Into<Target>,
        path: &str,
        value: &str,
    ) -> Result<(), Error> {
        self.set_field_of(target.into(), path, value)
    }

    fn set_field_of(&mut self, target: Target, path: &str, value: &str) -> Result<(), Error> {
        let (place, registered, old) = self.as_document("set", path, target)?;
        let refusal = |cause: String| {
            let field = node_at(old.root(), path).ok();
            let cause =
                field.and_then(|it| field_advice::for_bare_text(it, value)).unwrap_or(cause);
            self.field_error(ErrorKind::InvalidArgument, "set", path, place, &cause)
        };
        // The text is parsed alone, so that it is one value and cannot reach another field.
        let parsed = Document::parse("the value", value)
            .map_err(|error| refusal(field_advice::for_syntax(&error, value)))?;
        let mut text = String::new();
        let object = write_edited(&mut text, old.root(), &steps(path), parsed.root())
            .and_then(|()| {
                registered.decode_over(Document::generated(text)?.root(), Some(old.root()), None)
            })
            .map_err(|error| refusal(self.explain_path(&error, place, old.root(), path)))?;
        self.try_nested(Call::new("edit", self.store.info(place).object.name), |world| {
            registered.assign(
                world.store_mut().any_object(place).expect("it was there a moment ago"),
                object,
            );
            let is_edited = |other: &Place| place.part == ACTOR || *other == place;
            for edited in Vec::from_iter(world.store.objects(place.row).filter(is_edited)) {
                let is_absent = world.store.flags(place.row).intersects(RowFlags::ABSENT);
                if !is_absent && world.store.place(world.store.target(edited)).is_some() {
                    world.notify(edited, Edited {});
                }
            }
            Ok(())
        })
    }

    fn as_document(
        &self,
        verb: &str,
        path: &str,
        target: Target,
    ) -> Result<(Place, &'static RegisteredType, Document), Error> {
        let place = self.store.place(target);
        let Some((place, value)) =
            place.and_then(|place| Some((place, self.store.any_object(place)?)))
        else {
            let message = format!("{target:?} is gone, and has no fields");
            return Err(Error::new(ErrorKind::Stale, message).with_actor(target.actor));
        };
        let (object, kind) = (
            self.store.info(place).object,
            if place.part == ACTOR { Kind::Actor } else { Kind::Component },
        );
        let refusal = |cause: FormatError| {
            self.field_error(ErrorKind::NotSaveable, verb, path, place, &cause)
        };
        let registered = RegisteredType::of(kind, object.type_id, object.name).map_err(refusal)?;
        if !registered.has_codec() {
            let fix = format!("derive `Serialize` and `Deserialize` for `{}`", object.key.name);
            return Err(refusal(FormatError::new(fix)));
        }
        Ok((place, registered, registered.document(value).map_err(refusal)?))
    }

    fn explain_path(
        &self,
        error: &FormatError,
        place: Place,
        root: Node<'_>,
        path: &str,
    ) -> String {
        let attached = if place.part == ACTOR { self.store.attached_to(place.row) } else { &[] };
        let names = Vec::from_iter(attached.iter().map(|it| it.info.object.key.name));
        field_advice::for_path(error, root, &steps(path), &names)
    }

    fn field_error(
        &self,
        kind: ErrorKind,
        verb: &str,
        path: &str,
        place: Place,
        cause: &dyn std::fmt::Display,
    ) -> Error {
        let field = if path.is_empty() {
            String::new()
        } else {
            format!("`{}` of ", crate::suggest::truncated(path))
        };
        let message = format!("cannot {verb} {field}{}: {cause}", self.store.describe(place));
        Error::new(kind, message).with_actor(self.store.id(place.row))
    }
}

/// Splits a path into names and indices.
fn steps(path: &str) -> Vec<&str> {
    if path.trim().is_empty() {
        return Vec::new();
    }
    path.split(['.', '[']).map(|step| step.trim().trim_end_matches(']').trim_matches('"')).collect()
}

fn node_at<'d>(root: Node<'d>, path: &str) -> Result<Node<'d>, FormatError> {
    steps(path).into_iter().try_fold(root, child_named)
}

/// Whether a step goes through this node: a `Some`, a variant or other brackets around a single value that has parts.
fn wrapped<'d>(node: Node<'d>, step: &str) -> Option<Node<'d>> {
    let inner = node.only_child().filter(|inner| inner.children().next().is_some())?;
    (node.spelling() == "Some" || step.parse::<usize>().is_err()).then_some(inner)
}

fn is_key(key: Node<'_>, step: &str) -> bool {
    key.is_named(step) || key.spelling() == step
}

/// Whether a node is written as a `Vec2` is. Parsing, unlike the node's kind, also counts `inf` and `NaN`.
fn is_pair_of_numbers(node: Node<'_>) -> bool {
    node.kind() == Syntax::Tuple
        && node.children().count() == 2
        && node.children().all(|child| child.spelling().parse::<f64>().is_ok())
}

fn child_named<'d>(node: Node<'d>, step: &str) -> Result<Node<'d>, FormatError> {
    if let Some(inner) = wrapped(node, step) {
        return child_named(inner, step);
    }
    if node.has_pairs() {
        let keys = Vec::from_iter(node.pairs().filter_map(|(key, _)| key.name()));
        let unknown = || FormatError::unknown("field", step, keys.iter().map(|key| &**key));
        return node
            .pairs()
            .find(|&(key, _)| is_key(key, step))
            .map(|(_, value)| value)
            .ok_or_else(unknown);
    }
    let index = match step {
        "x" if is_pair_of_numbers(node) => Ok(0),
        "y" if is_pair_of_numbers(node) => Ok(1),
        _ => step.parse(),
    };
    match (index, node.children().count()) {
        // A tuple struct of one field is written as that field.
        (Ok(0), 0) if !matches!(node.kind(), Syntax::List | Syntax::Tuple) => Ok(node),
        (Ok(index), len) if index < len => Ok(node.children().nth(index).expect("it is in range")),
        (Ok(index), len) => Err(FormatError::new(format_args!(
            "there is no element {index}, since the length is {len}"
        ))),
        (Err(_), _) => Err(node.mismatch(format_args!(
            "a struct with the field `{}`",
            crate::suggest::truncated(step)
        ))),
    }
}

/// Writes `node`, with `value` in the place that `path` leads to.
fn write_edited(
    text: &mut String,
    node: Node<'_>,
    path: &[&str],
    value: Node<'_>,
) -> Result<(), FormatError> {
    let Some((step, rest)) = path.split_first() else {
        write_over(text, value, node);
        return Ok(());
    };
    let (edited, rest) = match wrapped(node, step)
        .map_or_else(|| child_named(node, step).map(|it| (it, rest)), |it| Ok((it, path)))
    {
        Ok(found) => found,
        // Serde may have left the field out because it had its default. The decoder knows whether it exists.
        Err(_)
            if rest.is_empty()
                && node.kind() == Syntax::Struct
                && step.chars().all(|it| it.is_alphanumeric() || it == '_') =>
        {
            _ = write!(text, "{}({step}: {value}", node.spelling());
            node.pairs().for_each(|(key, old)| _ = write!(text, ", {key}: {old}"));
            text.push(')');
            return Ok(());
        }
        Err(error) => return Err(error),
    };
    let Some([open, close]) = node.kind().brackets() else {
        return write_edited(text, node, rest, value);
    };
    _ = write!(text, "{}{open}", node.spelling());
    for (index, child) in node.children().enumerate() {
        text.push_str(match index {
            0 => "",
            _ if node.has_pairs() && index % 2 == 1 => ": ",
            _ => ", ",
        });
        if child.identity() == edited.identity() {
            write_edited(text, child, rest, value)?;
        } else {
            _ = write!(text, "{child}");
        }
    }
    text.push(close);
    Ok(())
}

/// Writes `value`. If it and `old` are plain structs, it gets the fields that it leaves out, which inside a list or a map
/// the decoder would not do.
fn write_over(text: &mut String, value: Node<'_>, old: Node<'_>) {
    _ = write!(text, "{value}");
    if value.kind() == Syntax::Struct
        && old.kind() == Syntax::Struct
        && value.spelling() == old.spelling()
    {
        text.pop();
        for (key, kept) in
            old.pairs().filter(|(key, _)| key.name().is_some_and(|it| value.field(&it).is_none()))
        {
            _ = write!(text, ", {key}: {kept}");
        }
        text.push(')');
    }
}
