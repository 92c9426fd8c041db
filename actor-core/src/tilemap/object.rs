//! An editor's objects, and their conversion to the entries of a level.

use std::collections::HashMap;

use crate::{Error, ErrorKind, LevelEntry, Vec2};

/// The value of a property.
#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    /// In the notation of level files.
    Notation(String),
    /// The `id` of another object.
    Reference(String),
    List(Vec<Value>),
    Struct(Vec<(String, Value)>),
}

impl Value {
    pub fn point(Vec2 { x, y }: Vec2) -> Self {
        Self::Notation(format!("({x:?}, {y:?})"))
    }

    pub fn points(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self::List(points.into_iter().map(Self::point).collect())
    }

    /// Writes it in the notation of level files. `resolve` does so for a reference.
    pub fn notation(
        &self,
        resolve: &dyn Fn(&str) -> Result<String, String>,
    ) -> Result<String, String> {
        let join = |parts: Result<Vec<String>, String>| parts.map(|parts| parts.join(", "));
        Ok(match self {
            Self::Text(text) => format!("{text:?}"),
            Self::Notation(text) => text.clone(),
            Self::Reference(id) => resolve(id)?,
            Self::List(items) => {
                format!("[{}]", join(items.iter().map(|it| it.notation(resolve)).collect())?)
            }
            Self::Struct(fields) => {
                let field = |(name, value): &(String, Self)| {
                    Ok(format!("{name:?}: {}", value.notation(resolve)?))
                };
                format!("({})", join(fields.iter().map(field).collect())?)
            }
        })
    }

    /// As a property of a tile or a map gives it.
    pub fn to_text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            other => other.notation(&|id| Ok(id.to_owned())).unwrap_or_default(),
        }
    }
}

/// An object that has a class.
#[derive(Clone, Debug, Default)]
pub(super) struct Object {
    /// It is unique in its file.
    pub id: String,
    pub class: String,
    /// The file and the object, for messages.
    pub origin: String,
    pub position: Option<Vec2>,
    pub tags: Vec<String>,
    pub fields: Vec<(String, Value)>,
}

/// Makes the entries of `objects`. A reference to one for which `is_elsewhere` holds gives a dead handle.
pub(super) fn entries(
    objects: &[&Object],
    is_elsewhere: &dyn Fn(&str) -> bool,
) -> Result<Vec<LevelEntry>, Error> {
    let positions: HashMap<&str, usize> =
        objects.iter().map(|object| &*object.id).zip(0..).collect();
    let entry = |object: &&Object| {
        let Object { class, origin, position, tags, fields, .. } = *object;
        let resolve = |id: &str| match positions.get(id) {
            Some(position) => Ok(format!("Entry({position})")),
            None if is_elsewhere(id) => {
                log::warn!(
                    "{origin} refers to an object of another part of the map, and gets a dead handle"
                );
                Ok("(0, 0)".to_owned())
            }
            None => Err(format!("it refers to the object {id}, and there is none")),
        };
        let mut entry = tags.iter().fold(LevelEntry::new(class, origin), LevelEntry::tagged);
        if let Some(position) = *position {
            entry = entry.at(position);
        }
        // A struct is set field by field, so that each text in it may yet be read as notation.
        let mut pending = Vec::from_iter(fields.iter().map(|(path, value)| (path.clone(), value)));
        while let Some((path, value)) = pending.pop() {
            match value {
                Value::Struct(fields) => {
                    pending.extend(fields.iter().map(|(name, it)| (format!("{path}.{name}"), it)))
                }
                Value::Text(text) => entry = entry.set_text(path, text),
                other => {
                    let bad = |cause| {
                        Error::new(ErrorKind::BadFile, format!("{origin}, in `{path}`: {cause}"))
                    };
                    let notation = other.notation(&resolve).map_err(bad)?;
                    entry = entry.set(path, notation);
                }
            }
        }
        Ok(entry)
    };
    objects.iter().map(entry).collect()
}
