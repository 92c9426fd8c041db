//! Tiled's custom properties.

use std::collections::BTreeMap;

use super::xml::{self, Element, shortened};
use crate::tilemap::object::Value;
use crate::tilemap::outline::Group;
use crate::tilemap::tileset::{Properties, Tileset};
use crate::{AssetFiles, Error};

pub(super) type Fields = Vec<(String, Value)>;

/// Reads an element's properties. Of two with one name the later counts, and one that is left empty is left out.
pub(super) fn read(owner: &Element) -> Result<Fields, Error> {
    let mut all = BTreeMap::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let name =
            property.get("name").ok_or_else(|| property.error("this property has no name"))?;
        all.insert(name, value(property)?);
    }
    Ok(all.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
}

fn value(property: &Element) -> Result<Option<Value>, Error> {
    let text = property.get("value").unwrap_or(&property.text);
    let expected = |what: &str| {
        property.error(format_args!("this property must be {what}, not {:?}", shortened(text)))
    };
    let word = text.trim();
    Ok(Some(match property.get("type").unwrap_or("string") {
        "string" => Value::Text(text.to_owned()),
        "class" => Value::Struct(read(property)?),
        "list" => Value::List(
            property
                .all("item")
                .filter_map(|item| value(item).transpose())
                .collect::<Result<_, _>>()?,
        ),
        "color" | "file" | "object" if word.is_empty() => return Ok(None),
        "int" => Value::Notation(
            word.parse::<i64>().map_err(|_| expected("a whole number"))?.to_string(),
        ),
        // A float that is whole is written without a point, and so also suits a whole number.
        "float" => {
            Value::Notation(word.parse::<f64>().map_err(|_| expected("a number"))?.to_string())
        }
        "bool" => {
            Value::Notation(xml::flag(word).ok_or_else(|| expected("true or false"))?.to_string())
        }
        "color" => {
            let color = super::super::color(word).ok_or_else(|| expected("a colour"))?;
            Value::Text(format!("#{:08x}", u32::from_be_bytes(color.to_rgba8())))
        }
        "file" => Value::Text(AssetFiles::beside(&property.file, text)),
        "object" => match word.parse::<u32>().map_err(|_| expected("an object's id"))? {
            0 => return Ok(None),
            id => Value::Reference(id.to_string()),
        },
        other => {
            return Err(property
                .error(format_args!("a property of the type {:?} is not read", shortened(other))));
        }
    }))
}

pub(super) fn as_text(fields: &Fields) -> Properties {
    fields.iter().map(|(name, value)| (name.clone(), value.to_text())).collect()
}

/// Reads one of the properties that the importer itself acts on.
pub(super) fn setting<T>(
    owner: &Element,
    fields: &Fields,
    name: &str,
    parse: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>, Error> {
    let Some((_, value)) = fields.iter().find(|(known, _)| known == name) else { return Ok(None) };
    let text = value.to_text();
    let error =
        || owner.error(format_args!("the property `{name}` cannot be {:?}", shortened(&text)));
    parse(text.trim()).map(Some).ok_or_else(error)
}

/// The properties `channel` and `one_way`, which an element takes from what it is in unless it has its own.
#[derive(Clone, Default)]
pub(super) struct Solidity {
    pub channel: Option<String>,
    pub is_one_way: bool,
}

impl Solidity {
    pub const NAMES: [&str; 2] = ["channel", "one_way"];

    pub fn within(&self, owner: &Element, fields: &Fields) -> Result<Self, Error> {
        let channel =
            setting(owner, fields, "channel", |text| (text.len() <= 256).then(|| text.to_owned()))?;
        Ok(Self {
            channel: channel.or_else(|| self.channel.clone()).filter(|channel| !channel.is_empty()),
            is_one_way: setting(owner, fields, "one_way", xml::flag)?.unwrap_or(self.is_one_way),
        })
    }

    /// The group of something that is solid only if it has a channel.
    pub fn group(&self, tileset: &mut Tileset) -> Option<Group> {
        Some(tileset.group(self.channel.as_ref()?, self.is_one_way))
    }
}
