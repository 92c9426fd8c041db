//! The written form of actors that are in no world yet: those of a level that has been asked for, and
//! of archetypes.

use super::archetypes::{Archetype, Archetypes, Template};
use super::level::{AnySpawn, Level, SpawnEntry};
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::save::read::ensure;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

const DECLARED: &[&str] = &["type", "value", "tags", "parent", "with", "under"];
const ARCHETYPE: &[&str] =
    &["name", "type", "value", "at", "tags", "parent", "with", "children", "data"];

pub(crate) fn write_level(level: &Level, out: &mut Encoder<'_>) -> FormatResult {
    out.field("name", &level.name)?;
    if let Some(mode) = &level.mode {
        out.key("mode").record("", |out| write_declared(&**mode, out))?;
    }
    out.records("actors", &level.actors, |out, SpawnEntry { actor, under }| {
        write_declared(&**actor, out)?;
        out.field_unless_default("under", under)
    })?;
    write_archetypes(&level.archetypes, out)
}

pub(crate) fn read_level(node: Node<'_>) -> Result<Level, FormatError> {
    let record = node.fields(&["name", "mode", "actors", "archetypes"])?;
    let mut level = Level::new(record.read::<String>("name")?).archetypes(read_archetypes(record)?);
    level.mode =
        record.get("mode").map(|mode| read_declared(mode.fields(DECLARED)?)).transpose()?;
    for node in record.list("actors")? {
        let record = node.fields(DECLARED)?;
        let under: Option<usize> = record.read_or_default("under")?;
        let is_earlier = under.is_none_or(|under| (1..=level.actors.len()).contains(&under));
        ensure(is_earlier, node, "`under` must count back to an earlier actor")?;
        level.actors.push(SpawnEntry { actor: read_declared(record)?, under });
    }
    Ok(level)
}

fn write_declared(declared: &dyn AnySpawn, out: &mut Encoder<'_>) -> FormatResult {
    let (actor, options) = declared.contents();
    write_typed(Kind::Actor, actor, declared.info().object.name, out)?;
    let Some(options) = options else { return Ok(()) };
    out.field_unless_default("tags", &options.tags)?;
    out.field_unless_default("parent", &options.parent)?;
    out.records("with", &options.components, |out, component| {
        write_typed(Kind::Component, &*component.value, component.info.object.name, out)
    })
}

fn read_declared(record: Fields<'_>) -> Result<Box<dyn AnySpawn>, FormatError> {
    let (registered, actor) = RegisteredType::read(Kind::Actor, record)?;
    let mut declared = (registered.actor().declare)(actor, None);
    let options = declared.options_mut();
    (options.tags, options.parent) =
        (record.read_or_default("tags")?, record.read_or_default("parent")?);
    for record in record.list("with")? {
        let (registered, component) =
            RegisteredType::read(Kind::Component, record.fields(&["type", "value"])?)?;
        options.components.push(registered.boxed_component(component));
    }
    Ok(declared)
}

pub(crate) fn write_archetypes(archetypes: &Archetypes, out: &mut Encoder<'_>) -> FormatResult {
    out.records("archetypes", archetypes.iter(), |out, (name, archetype)| {
        out.field("name", name)?;
        write_archetype(archetype, out)
    })
}

pub(crate) fn read_archetypes(record: Fields<'_>) -> Result<Archetypes, FormatError> {
    let mut archetypes = Archetypes::new();
    for record in record.list("archetypes")? {
        let record = record.fields(ARCHETYPE)?;
        archetypes.insert(record.read::<String>("name")?, read_archetype(record)?);
    }
    Ok(archetypes)
}

fn write_archetype(archetype: &Archetype, out: &mut Encoder<'_>) -> FormatResult {
    let Archetype { actor, position, tags, parent, components, children, data } = archetype;
    let write =
        |out: &mut Encoder<'_>, it: &Template| write_typed(it.kind, &*it.value, it.type_name, out);
    actor.iter().try_for_each(|actor| write(out, actor))?;
    out.field_unless_default("at", position)?;
    out.field_unless_default("tags", tags)?;
    out.field_unless_default("parent", parent)?;
    out.records("with", components, write)?;
    out.records("children", children, |out, child| write_archetype(child, out))?;
    out.records("data", data, write)
}

fn read_archetype(record: Fields<'_>) -> Result<Archetype, FormatError> {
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
            .map(|child| read_archetype(child.fields(ARCHETYPE)?))
            .collect::<Result<_, _>>()?,
        data: templates(Kind::Resource, "data")?,
    })
}
