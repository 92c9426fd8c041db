//! Settings as text, which is also how a replay holds the other unsaved resources.

use std::any::TypeId;

use super::save::not_saveable_error;
use crate::error::Error;
use crate::game::Game;
use crate::input::bindings::Bindings;
use crate::ron::document::{Document, Node};
use crate::ron::encode::FormatResult;
use crate::ron::header::Format;
use crate::ron::lenient::Leniency;
use crate::ron::print;
use crate::world::World;
use crate::world::type_registry::{Kind, RegisteredType};

/// It has no digest, since players edit it.
const FORMAT: Format = Format { name: "Settings", version: 1, fields: &["version", "values"] };

crate::register!(Bindings);

/// Writes the resources of these types, but for any that lacks serde's traits.
pub(crate) fn write(world: &World, types: &[TypeId]) -> Result<String, Error> {
    let values = types.iter().filter_map(|&type_id| {
        let registered =
            RegisteredType::find(Kind::Resource, type_id).filter(|it| it.has_codec())?;
        Some((registered, world.any_resource(type_id)?))
    });
    let document = print::write(4, |out| {
        out.record(FORMAT.name, |out| {
            out.field("version", &FORMAT.version)?;
            out.records("values", values, |out, (registered, value)| {
                registered.check_name()?;
                registered.write(value, out)
            })
        })
    });
    document.map(Document::into_text).map_err(not_saveable_error)
}

/// Replaces each resource of these types that the text has. One that cannot be read does not hold up the others.
pub(crate) fn read(
    world: &mut World,
    types: &[TypeId],
    name: &str,
    text: &str,
) -> Result<(), Error> {
    let document = Document::parse(name, text)?;
    let leniency = Leniency::start();
    let mut read_all = || {
        let mut outcome = Ok(());
        for node in FORMAT.open(&document)?.list("values")? {
            outcome = outcome.and(read_value(world, types, node));
        }
        outcome
    };
    read_all().map_err(|error| document.error(error))?;
    leniency.log(name);
    Ok(())
}

fn read_value(world: &mut World, types: &[TypeId], node: Node<'_>) -> FormatResult {
    let record = node.fields(&["type", "value"])?;
    let name: String = record.read("type")?;
    let registered = RegisteredType::named(Kind::Resource, &name);
    let Some(registered) = registered.ok().filter(|it| types.contains(&it.type_id())) else {
        Leniency::note(format!("`{name}` is no setting of this game, and is dropped"));
        return Ok(());
    };
    let old = world.any_resource(registered.type_id());
    let value = registered.decode_leniently(record.require("value")?, old)?;
    // One that has not changed stays, with whatever serde skips in it.
    let text = |value| registered.document(value).map(Document::into_text);
    if old.map(text).transpose()? != Some(text(&*value)?) {
        registered.insert_resource(world, value);
    }
    Ok(())
}

/// Settings, for a game that stores them itself. These need the feature `serde`.
impl Game {
    /// The resources that were given to [`GameBuilder::setting`](crate::GameBuilder::setting), as text.
    ///
    /// # Errors
    /// If one cannot be written, or shares its name in files with another type.
    pub fn save_settings_to_string(&self) -> Result<String, Error> {
        write(self.world(), &self.persistence.settings)
    }

    /// Takes the settings from what [`save_settings_to_string`](Self::save_settings_to_string) gave. A setting, a field
    /// or a binding that the game has gained since keeps its value, and one that it has lost is dropped.
    ///
    /// # Errors
    /// If the text is damaged or from a newer program, or if a value does not fit. Those that fit are taken even so.
    pub fn load_settings_from_str(&mut self, text: &str) -> Result<(), Error> {
        self.note_outside_change();
        let defaults = self.world.try_resource::<Bindings>().cloned();
        let outcome = read(&mut self.world, &self.persistence.settings, "the settings", text);
        if let Some((bindings, defaults)) = self.world.try_resource_mut::<Bindings>().zip(defaults)
        {
            bindings.add_missing(&defaults);
        }
        outcome
    }
}
