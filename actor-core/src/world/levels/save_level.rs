//! The written form of actors that are in no world yet: those of a level that has been asked for, and
//! of archetypes.

use super::archetypes::{Archetype, Archetypes, Template};
use super::level::{Declared, Level, Listed};
use crate::ron::document::Node;
use crate::ron::encode::{Done, Encoder};
use crate::ron::error::Flaw;
use crate::ron::fields::Fields;
use crate::world::save::read::ensure;
use crate::world::type_registry::{Filed, Kind, write_typed};

const DECLARED: &[&str] = &["type", "value", "tags", "parent", "with", "under"];
const ARCHETYPE: &[&str] =
    &["name", "type", "value", "at", "tags", "parent", "with", "children", "data"];

pub(crate) fn write_level(level: &Level, out: &mut Encoder<'_>) -> Done {
    out.field("name", &level.name)?;
    if let Some(mode) = &level.mode {
        out.key("mode").record("", |out| write_declared(&**mode, out))?;
    }
    out.records("actors", &level.actors, |out, Listed { actor, under }| {
        write_declared(&**actor, out)?;
        out.unusual("under", under)
    })?;
    write_archetypes(&level.archetypes, out)
}

pub(crate) fn read_level(node: Node<'_>) -> Result<Level, Flaw> {
    let record = node.fields(&["name", "mode", "actors", "archetypes"])?;
    let mut level = Level::new(record.read::<String>("name")?).archetypes(read_archetypes(record)?);
    level.mode =
        record.get("mode").map(|mode| read_declared(mode.fields(DECLARED)?)).transpose()?;
    for node in record.list("actors")? {
        let record = node.fields(DECLARED)?;
        let under: Option<usize> = record.read_or_default("under")?;
        let is_earlier = under.is_none_or(|under| (1..=level.actors.len()).contains(&under));
        ensure(is_earlier, node, "`under` must count back to an earlier actor")?;
        level.actors.push(Listed { actor: read_declared(record)?, under });
    }
    Ok(level)
}

fn write_declared(declared: &dyn Declared, out: &mut Encoder<'_>) -> Done {
    let (actor, extras) = declared.contents();
    write_typed(Kind::Actor, actor, declared.info().object.name, out)?;
    let Some(extras) = extras else { return Ok(()) };
    out.unusual("tags", &extras.tags)?;
    out.unusual("parent", &extras.parent)?;
    out.records("with", &extras.components, |out, loose| {
        write_typed(Kind::Component, &*loose.value, loose.info.object.name, out)
    })
}

fn read_declared(record: Fields<'_>) -> Result<Box<dyn Declared>, Flaw> {
    let (filed, actor) = Filed::read(Kind::Actor, record)?;
    let mut declared = (filed.actor().declare)(actor, None);
    let extras = declared.extras_mut();
    (extras.tags, extras.parent) =
        (record.read_or_default("tags")?, record.read_or_default("parent")?);
    for record in record.list("with")? {
        let (filed, component) = Filed::read(Kind::Component, record.fields(&["type", "value"])?)?;
        extras.components.push(filed.loose(component));
    }
    Ok(declared)
}

pub(crate) fn write_archetypes(archetypes: &Archetypes, out: &mut Encoder<'_>) -> Done {
    out.records("archetypes", archetypes.iter(), |out, (name, archetype)| {
        out.field("name", name)?;
        write_archetype(archetype, out)
    })
}

pub(crate) fn read_archetypes(record: Fields<'_>) -> Result<Archetypes, Flaw> {
    let mut archetypes = Archetypes::new();
    for record in record.list("archetypes")? {
        let record = record.fields(ARCHETYPE)?;
        archetypes.insert(record.read::<String>("name")?, read_archetype(record)?);
    }
    Ok(archetypes)
}

fn write_archetype(archetype: &Archetype, out: &mut Encoder<'_>) -> Done {
    let Archetype { actor, position, tags, parent, components, children, data } = archetype;
    let write =
        |out: &mut Encoder<'_>, it: &Template| write_typed(it.kind, &*it.value, it.type_name, out);
    actor.iter().try_for_each(|actor| write(out, actor))?;
    out.unusual("at", position)?;
    out.unusual("tags", tags)?;
    out.unusual("parent", parent)?;
    out.records("with", components, write)?;
    out.records("children", children, |out, child| write_archetype(child, out))?;
    out.records("data", data, write)
}

fn read_archetype(record: Fields<'_>) -> Result<Archetype, Flaw> {
    let template = |kind, record| {
        Filed::read(kind, record).map(|(filed, value)| Template::filed(kind, filed, value))
    };
    let templates = |kind, name| -> Result<Vec<_>, Flaw> {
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
