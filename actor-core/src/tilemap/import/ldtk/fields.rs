//! The custom fields of LDtk's entities and levels.

use serde_json::Value as Json;

use super::schema::Field;
use crate::tilemap::object::Value;
use crate::{AssetFiles, Vec2};

/// What fields are measured from.
pub(super) struct Frame<'a> {
    /// The project's file.
    pub path: &'a str,
    /// The layer's corner in the world, and the side of its cells.
    pub corner: Vec2,
    pub grid_size: f32,
}

impl Frame<'_> {
    /// One that is null is left out, so that the actor keeps its default. Two underscores in a name stand for a dot, which
    /// LDtk does not allow there.
    pub fn read(&self, fields: &[Field]) -> Vec<(String, Value)> {
        let read = |field: &Field| {
            Some((field.name.replace("__", "."), self.value(&field.kind, &field.value)?))
        };
        fields.iter().filter_map(read).collect()
    }

    fn value(&self, kind: &str, json: &Json) -> Option<Value> {
        let pair =
            |x, y| Some(Vec2::new(json.get(x)?.as_f64()? as f32, json.get(y)?.as_f64()? as f32));
        Some(match json {
            Json::Null => return None,
            Json::Bool(_) | Json::Number(_) => Value::Notation(json.to_string()),
            Json::String(text) if kind.contains("FilePath") => {
                Value::Text(AssetFiles::beside(self.path, text))
            }
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(items) => {
                Value::List(items.iter().filter_map(|item| self.value(kind, item)).collect())
            }
            _ if let Some(id) = json.get("entityIid") => Value::Reference(id.as_str()?.to_owned()),
            _ if let Some(cell) = pair("cx", "cy") => {
                Value::point(self.corner + (cell + 0.5) * self.grid_size)
            }
            // What is left is a rectangle of a tileset.
            _ => {
                let min = pair("x", "y")?;
                Value::Struct(vec![
                    ("min".to_owned(), Value::point(min)),
                    ("max".to_owned(), Value::point(min + pair("w", "h")?)),
                ])
            }
        })
    }
}
