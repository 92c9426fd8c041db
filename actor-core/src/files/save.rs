//! The save file and the checksum, as methods of `Game`. `world::save` writes and reads the world's state in them.

use std::path::Path;

use crate::assets::embedded;
use crate::error::{Error, ErrorKind};
use crate::game::Game;
use crate::id::IsKept;
use crate::ron::document::Document;
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::header::Format;
use crate::ron::lenient::Leniency;
use crate::ron::{digest, file, print};
use crate::world::World;
use crate::world::save::read::LoadedWorld;
use crate::world::save::scenery::Scenery;
use crate::world::type_registry::{Kind, RegisteredType};

const FORMAT: Format = Format {
    name: "Save",
    version: 1,
    fields: &["version", "digest", "layouts", "types", "world", "scenery", "assets"],
};

pub(crate) fn not_saveable_error(error: FormatError) -> Error {
    Error::new(ErrorKind::NotSaveable, error.to_string())
}

fn read(save: Fields<'_>, scenery: Option<&Scenery>) -> Result<LoadedWorld, FormatError> {
    embedded::provide(save.read_or_default("assets")?, || {
        let (layouts, world) = (save.require("layouts")?, save.require("world")?);
        LoadedWorld::read(layouts, save.get("types"), world, save.get("scenery"), scenery)
    })
}

/// Calls the `Default` of each saved actor type, as loading does before it reads any value.
fn run_constructors(world: &World, is_kept: IsKept<'_>) -> FormatResult {
    let layouts = print::write(0, |out| world.write_layouts(is_kept, out))?;
    for (type_name, _) in layouts.root().pairs() {
        drop(RegisteredType::named_by(Kind::Actor, type_name)?.default());
    }
    Ok(())
}

pub(crate) fn save_world(world: &World, scenery: Option<&Scenery>) -> Result<String, Error> {
    let is_kept = &|id| scenery.is_none_or(|scenery| !world.is_scenery(id, scenery));
    let text = FORMAT.write(3, |out| {
        world.write_layouts(is_kept, out.key("layouts"))?;
        world.write_types(is_kept, out.key("types"))?;
        let write = || match scenery {
            Some(scenery) => world.write_without_scenery(scenery, out),
            None => world.write_state(out.key("world")),
        };
        let assets = embedded::collect(write, || run_constructors(world, is_kept))?;
        if assets.is_empty() { Ok(()) } else { out.field("assets", &assets) }
    });
    let save = text.map_err(not_saveable_error)?;
    // Serde lets a type write what it cannot read. Reading the save back finds that before the old file is lost.
    read(save.fields(), scenery).map_err(|error| {
        not_saveable_error(FormatError::new(format_args!("the save would not load: {error}")))
    })?;
    Ok(save.seal())
}

/// Reads a save into a world of its own, and runs no hook.
pub(super) fn read_world(name: &str, text: &str) -> Result<LoadedWorld, Error> {
    let document = Document::parse(name, text)?;
    FORMAT.open(&document).and_then(|save| read(save, None)).map_err(|error| document.error(error))
}

/// Checksums and saves. These need the feature `serde`.
impl Game {
    /// A hash of all that a [`Snapshot`](crate::Snapshot) holds. It is XXH3-64 over a fixed encoding, so it
    /// is the same on every target and in every build, whatever the order of a `HashMap` or `HashSet`.
    ///
    /// When two differ, [`World::diff`](crate::World::diff) tells where.
    ///
    /// # Errors
    /// If an actor, an attached component, a resource or a timer's message lacks serde's traits. The error
    /// names its type. Also between a panic in a hook and the next step.
    pub fn checksum(&self) -> Result<u64, Error> {
        digest::of_value(|out| self.world().write_state(out)).map_err(not_saveable_error)
    }

    /// Writes all that a [`Snapshot`](crate::Snapshot) holds to a file, and makes its folder if need be.
    /// Even if the process is killed, the file is either the old one or the new.
    ///
    /// It includes a copy of each image, font and sound in use that the next run might not have.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
    /// struct Purse { transform: Transform, coins: u32 }
    ///
    /// # let path = std::env::temp_dir().join(format!("purse-{}.save", std::process::id()));
    /// Game::new(Level::new("town").actor(Purse { coins: 7, ..Purse::default() }))?.save(&path)?;
    ///
    /// let mut game = Game::new(Level::new("menu"))?;
    /// game.load(&path)?;
    /// assert_eq!(game.world().iter::<Purse>().next().unwrap().1.coins, 7);
    /// # std::fs::remove_file(path).unwrap();
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`checksum`](Self::checksum), if two types would have one name in the file, if it would not load, or if it
    /// cannot be written. The old file is untouched then.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        crate::fs::disk::write_atomically(path.as_ref(), &self.save_to_string()?)
    }

    /// What [`save`](Self::save) would write, for where there are no files.
    ///
    /// # Errors
    /// As [`save`](Self::save).
    pub fn save_to_string(&self) -> Result<String, Error> {
        save_world(self.world(), self.persistence.scenery.as_ref())
    }

    /// Resumes from a save. The actors that it replaces are dropped without a hook, nothing begins play
    /// again, and every object gets [`Loaded`](crate::Loaded), which is also the next step's event.
    ///
    /// What the program has gained since the save is kept: a resource or archetype that it was built with, and a
    /// field with a serde default. If that field is a component, it starts now, and if it is a `#[find]`, it is filled.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, is from a newer program, or has a type, field or value that
    /// this one does not take. The game is untouched then.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.load_document(file::read(path.as_ref())?)
    }

    /// As [`load`](Self::load), from what [`save_to_string`](Self::save_to_string) gave.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn load_from_str(&mut self, text: &str) -> Result<(), Error> {
        self.load_document(Document::parse("the save", text)?)
    }

    fn load_document(&mut self, document: Document) -> Result<(), Error> {
        if self
            .persistence
            .between_steps
            .is_some_and(|it| it != crate::game::persistence::Caller::Game)
        {
            let message = "the game is in a session, whose players share one world";
            return Err(Error::new(crate::error::ErrorKind::InvalidArgument, message));
        }
        let leniency = self.persistence.is_lenient.then(Leniency::start);
        let loaded = self.read_document(&document)?;
        if let Some(leniency) = leniency {
            leniency.log("the save");
        }
        if self.persistence.between_steps.is_some() {
            self.persistence.last_load = Some(document.into_text());
        }
        self.resume(loaded);
        Ok(())
    }

    /// Loads a save that other code has written, and returns what could not be carried over as it was.
    #[cfg(any(feature = "inspector", feature = "reload"))]
    pub(crate) fn load_leniently(&mut self, text: &str) -> Result<Vec<String>, Error> {
        let leniency = Leniency::start();
        let loaded = self.read_document(&Document::parse("the save", text)?)?;
        let notes = leniency.into_notes();
        self.resume(loaded);
        Ok(notes)
    }

    fn read_document(&self, document: &Document) -> Result<LoadedWorld, Error> {
        let scenery = self.persistence.scenery.as_ref();
        let loaded = FORMAT.open(document).and_then(|save| read(save, scenery));
        loaded.map_err(|error| document.error(error))
    }

    fn resume(&mut self, loaded: LoadedWorld) {
        self.note_outside_change();
        // The host has yet to see the events of a step that is still returning.
        loaded.replace(
            &mut self.world,
            &self.initial_resources,
            self.persistence.between_steps.is_some(),
            |world| {
                self.mapper.declare(world.input_mut());
                world.input_mut().set_origin(crate::input::Origin::Save);
                let mut archetypes = self.initial_archetypes.clone();
                archetypes.merge(world.archetypes().clone());
                world.add_archetypes(archetypes);
            },
        );
    }
}
