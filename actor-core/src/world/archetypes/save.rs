//! Archetypes in a save.

use super::{Archetype, Archetypes, Template};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

const ARCHETYPE_FIELDS: &[&str] =
    &["name", "type", "value", "at", "tags", "parent", "with", "children", "data"];

impl Archetypes {
    pub(in crate::world) fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        let Self(by_name) = self;
        out.records("archetypes", by_name.iter(), |out, (name, archetype)| {
            out.field("name", name)?;
            save_archetype(archetype, out)
        })
    }

    /// Reads the field `archetypes` of `owner`, which is the world or a level.
    pub(in crate::world) fn load_saved(owner: Fields<'_>) -> Result<Self, FormatError> {
        let mut archetypes = Self::new();
        for node in owner.list("archetypes")? {
            let record = node.fields(ARCHETYPE_FIELDS)?;
            archetypes.insert(record.read::<String>("name")?, load_archetype(record)?);
        }
        Ok(archetypes)
    }
}

fn save_archetype(archetype: &Archetype, out: &mut Encoder<'_>) -> FormatResult {
    let Archetype { actor, position, tags, parent, components, children, data } = archetype;
    let write = |out: &mut Encoder<'_>, Template { kind, type_name, value }: &Template| {
        write_typed(*kind, &**value, type_name, out)
    };
    if let Some(actor) = actor {
        write(out, actor)?;
    }
    out.field_unless_default("at", position)?;
    out.field_unless_default("tags", tags)?;
    out.field_unless_default("parent", parent)?;
    out.records("with", components, write)?;
    out.records("children", children, |out, child| save_archetype(child, out))?;
    out.records("data", data, write)
}

fn load_archetype(record: Fields<'_>) -> Result<Archetype, FormatError> {
    let template = |kind, record| {
        RegisteredType::read(kind, record)
            .map(|(registered, value)| Template::from_boxed(kind, registered, value))
    };
    let templates = |kind, name| -> Result<Vec<_>, FormatError> {
        record.list(name)?.map(|node| template(kind, node.fields(&["type", "value"])?)).collect()
    };
    Ok(Archetype {
        actor: record.get("type").map(|_| template(Kind::Actor, record)).transpose()?,
        position: record.read_or_default("at")?,
        tags: record.read_or_default("tags")?,
        parent: record.read_or_default("parent")?,
        components: templates(Kind::Component, "with")?,
        children: record
            .list("children")?
            .map(|child| load_archetype(child.fields(ARCHETYPE_FIELDS)?))
            .collect::<Result<_, _>>()?,
        data: templates(Kind::Resource, "data")?,
    })
}
