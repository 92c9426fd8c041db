//! A level that has been requested but has not opened yet, as a save holds it.

use super::level::Level;
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::archetypes::Archetypes;
use crate::world::lifecycle::any_spawn::{AnySpawn, SpawnEntry};
use crate::world::lifecycle::spawnable::SpawnOptions;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

const SPAWN_FIELDS: &[&str] = &["type", "value", "tags", "parent", "with", "instigator", "under"];

impl Level {
    pub(super) fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        // A path means nothing on another machine, so a loaded level does not know its file. What a level expects
        // matters only to `check`.
        let Self { name, mode, actors, archetypes, links, source: _, expected: _ } = self;
        out.field("name", name)?;
        if let Some(mode) = mode {
            out.key("mode").record("", |out| save_spawn(&**mode, out))?;
        }
        out.records("actors", actors, |out, SpawnEntry { actor, parent_offset }| {
            save_spawn(&**actor, out)?;
            out.field_unless_default("under", parent_offset)
        })?;
        out.field_unless_default("links", links)?;
        archetypes.save(out)
    }

    pub(super) fn load_saved(node: Node<'_>) -> Result<Self, FormatError> {
        let record = node.fields(&["name", "mode", "actors", "links", "archetypes"])?;
        let mut level =
            Self::new(record.read::<String>("name")?).archetypes(Archetypes::load_saved(record)?);
        level.links = record.read_or_default("links")?;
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
    let Some(SpawnOptions { tags, parent, components, instigator }) = options else {
        return Ok(());
    };
    out.field_unless_default("tags", tags)?;
    out.field_unless_default("parent", parent)?;
    out.field_unless_default("instigator", instigator)?;
    out.records("with", components, |out, component| {
        write_typed(Kind::Component, component.value(), component.info.object.name, out)
    })
}

fn load_spawn(record: Fields<'_>) -> Result<Box<dyn AnySpawn>, FormatError> {
    let (registered, actor) = RegisteredType::read(Kind::Actor, record)?;
    let mut spawn = (registered.actor().to_spawn)(actor, None);
    let options = spawn.options_mut();
    options.tags = record.read_or_default("tags")?;
    options.parent = record.read_or_default("parent")?;
    options.instigator = record.read_or_default("instigator")?;
    for record in record.list("with")? {
        let (registered, component) =
            RegisteredType::read(Kind::Component, record.fields(&["type", "value"])?)?;
        options.components.push(registered.boxed_component(component));
    }
    Ok(spawn)
}
