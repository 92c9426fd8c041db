//! Actors that are in no world yet, as a save holds them: those of a level that is about to open, and of archetypes.

use super::archetypes::{Archetype, Archetypes, Template};
use super::level::Level;
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::lifecycle::any_spawn::{AnySpawn, SpawnEntry};
use crate::world::lifecycle::spawnable::{BoxedComponent, SpawnOptions};
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

const SPAWN_FIELDS: &[&str] = &["type", "value", "tags", "parent", "with", "under"];
const ARCHETYPE_FIELDS: &[&str] =
    &["name", "type", "value", "at", "tags", "parent", "with", "children", "data"];

impl Level {
    pub(super) fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        // A path means nothing on another machine, so a loaded level does not know its file.
        let Self { name, mode, actors, archetypes, source: _ } = self;
        out.field("name", name)?;
        if let Some(mode) = mode {
            out.key("mode").record("", |out| save_spawn(&**mode, out))?;
        }
        out.records("actors", actors, |out, SpawnEntry { actor, parent_offset }| {
            save_spawn(&**actor, out)?;
            out.field_unless_default("under", parent_offset)
        })?;
        archetypes.save(out)
    }

    pub(super) fn load_saved(node: Node<'_>) -> Result<Self, FormatError> {
        let record = node.fields(&["name", "mode", "actors", "archetypes"])?;
        let mut level =
            Self::new(record.read::<String>("name")?).archetypes(Archetypes::load_saved(record)?);
        if let Some(mode) = record.get("mode") {
            level.mode = Some(load_spawn(mode.fields(SPAWN_FIELDS)?)?);
        }
        for node in record.list("actors")? {
            let record = node.fields(SPAWN_FIELDS)?;
            let parent_offset: Option<usize> = record.read_or_default("under")?;
            let is_earlier =
                parent_offset.is_none_or(|offset| (1..=level.actors.len()).contains(&offset));
            node.ensure(is_earlier, "`under` must count back to an earlier actor")?;
            level.actors.push(SpawnEntry { actor: load_spawn(record)?, parent_offset });
        }
        Ok(level)
    }
}

fn save_spawn(spawn: &dyn AnySpawn, out: &mut Encoder<'_>) -> FormatResult {
    let (actor, options) = spawn.contents();
    write_typed(Kind::Actor, actor, spawn.info().object.name, out)?;
    let Some(SpawnOptions { tags, parent, components }) = options else { return Ok(()) };
    out.field_unless_default("tags", tags)?;
    out.field_unless_default("parent", parent)?;
    out.records("with", components, |out, BoxedComponent { info, value }| {
        write_typed(Kind::Component, &**value, info.object.name, out)
    })
}

fn load_spawn(record: Fields<'_>) -> Result<Box<dyn AnySpawn>, FormatError> {
    let (registered, actor) = RegisteredType::read(Kind::Actor, record)?;
    let mut spawn = (registered.actor().to_spawn)(actor, None);
    let options = spawn.options_mut();
    options.tags = record.read_or_default("tags")?;
    options.parent = record.read_or_default("parent")?;
    for record in record.list("with")? {
        let (registered, component) =
            RegisteredType::read(Kind::Component, record.fields(&["type", "value"])?)?;
        options.components.push(registered.boxed_component(component));
    }
    Ok(spawn)
}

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
