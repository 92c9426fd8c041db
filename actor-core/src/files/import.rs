//! [`LevelEntry`]: the extension point through which an importer makes a level from another editor's objects.
//!
//! Each entry is written out in the notation of a level file and read as one, so both follow the same rules.

use std::fmt::Write;
use std::ops::Range;

use glam::Vec2;

use super::level_entry::{EntryReader, LoadContext};
use crate::error::{Error, ErrorKind, short_name};
use crate::id::links::{self, Link};
use crate::ron::document::Document;
use crate::suggest::truncated;
use crate::world::archetypes::{Archetype, Archetypes};
use crate::world::levels::level::Level;
use crate::world::tick::phase::TickPhase;

/// The limit on the fields that one entry sets, and on the steps of a field's path.
const MAX_FIELDS: usize = 1024;
const MAX_STEPS: usize = 32;

/// One actor for [`Level::from_entries`]. It needs the feature `serde`.
///
/// ```
/// # use actor_core::{LevelEntry, prelude::*};
/// # use serde::{Deserialize, Serialize};
/// #[derive(Actor, Default, Serialize, Deserialize)]
/// struct Gate { transform: Transform, name: String }
///
/// #[derive(Actor, Default, Serialize, Deserialize)]
/// struct Lever { transform: Transform, opens: Handle<Gate> }
///
/// let entries = [
///     LevelEntry::new("Lever", "line 1").set("opens", "Entry(1)"),
///     LevelEntry::new("Gate", "line 2").at(vec2(40.0, 0.0)).set_text("name", "north"),
/// ];
/// let game = Game::new(Level::from_entries("keep", &entries, &Archetypes::new())?)?;
/// let (_, lever) = game.world().iter::<Lever>().next().unwrap();
/// assert_eq!(game.world()[lever.opens].name, "north");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LevelEntry {
    base: String,
    origin: String,
    position: Option<Vec2>,
    tags: Vec<String>,
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
struct Field {
    path: String,
    value: String,
    is_text: bool,
}

/// Where a field is in an entry's text, and where its value starts.
type Span = (Range<usize>, usize);

impl LevelEntry {
    /// An actor of the type or archetype called `base`. An error about it starts with `origin`.
    pub fn new(base: impl Into<String>, origin: impl Into<String>) -> Self {
        Self {
            base: base.into(),
            origin: origin.into(),
            position: None,
            tags: Vec::new(),
            fields: Vec::new(),
        }
    }

    /// Sets its position, if it has a transform.
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }

    /// Adds a tag.
    pub fn tagged(mut self, tag: impl Into<String>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Sets a field such as `health.hp` to a value in the notation of level files. There, `Entry(3)` is a handle or an id
    /// of the entry at that position in the list.
    pub fn set(mut self, path: impl Into<String>, value: impl Into<String>) -> Self {
        self.fields.push(Field { path: path.into(), value: value.into(), is_text: false });
        self
    }

    /// Sets a field to some text. If the field does not take that, it is read as [`set`](Self::set) would.
    pub fn set_text(mut self, path: impl Into<String>, text: impl Into<String>) -> Self {
        self.fields.push(Field { path: path.into(), value: text.into(), is_text: true });
        self
    }

    fn error(&self, field: Option<&Field>, cause: impl std::fmt::Display) -> Error {
        let field =
            field.map(|field| format!(", in `{}`", truncated(&field.path))).unwrap_or_default();
        Error::new(ErrorKind::BadFile, format!("{}{field}: {cause}", self.origin))
    }

    fn read(&self, context: &mut LoadContext) -> Result<(Archetype, Vec<Link>), Error> {
        let is_too_deep = |field: &Field| field.path.split('.').count() > MAX_STEPS;
        if self.fields.len() > MAX_FIELDS || self.fields.iter().any(is_too_deep) {
            let limits =
                format_args!("an entry sets at most {MAX_FIELDS} fields, at most {MAX_STEPS} deep");
            return Err(self.error(None, limits));
        }
        let mut fields = self.fields.clone();
        fields.sort_by(|a, b| a.path.split('.').cmp(b.path.split('.')));
        loop {
            let (text, spans) = self.write(&fields)?;
            let document =
                Document::parse("the entry", text).map_err(|cause| self.error(None, cause))?;
            context.add_budget(document.size());
            let mut outcome = Ok(Archetype::default());
            let links =
                links::collect(&mut || outcome = EntryReader::new(context).actor(document.root()));
            let error = match outcome {
                Ok(archetype) => return Ok((archetype, links)),
                Err(error) => error,
            };
            let offset = error.offset().unwrap_or_default();
            let at = spans.iter().position(|(all, _)| all.contains(&offset));
            match at.map(|at| (&mut fields[at], spans[at].1)) {
                Some((field, value_start))
                    if field.is_text
                        && offset >= value_start
                        && Document::parse("", &field.value).is_ok() =>
                {
                    field.is_text = false;
                }
                field => return Err(self.error(field.map(|it| &*it.0), error)),
            }
        }
    }

    /// Writes the entry with these fields, which are sorted by path. Also returns the span of each.
    fn write(&self, fields: &[Field]) -> Result<(String, Vec<Span>), Error> {
        let mut text = format!("{:?}(", self.base);
        let mut spans = Vec::new();
        // The structs whose brackets are open.
        let mut open: Vec<&str> = Vec::new();
        for field in fields {
            let mut steps = Vec::from_iter(field.path.split('.'));
            let name = steps.pop().unwrap_or_default();
            let shared = open.iter().zip(&steps).take_while(|(a, b)| a == b).count();
            text += &"),".repeat(open.len() - shared);
            let start = text.len();
            for step in &steps[shared..] {
                _ = write!(text, "{step:?}:(");
            }
            _ = write!(text, "{name:?}:");
            let value_start = text.len();
            if field.is_text {
                _ = write!(text, "{:?},", field.value);
            } else {
                // The value is parsed alone, so that it cannot reach another field.
                let value = Document::parse("the value", &field.value);
                _ = write!(
                    text,
                    "{},",
                    value.map_err(|cause| self.error(Some(field), cause))?.root()
                );
            }
            spans.push((start..text.len(), value_start));
            open = steps;
        }
        text += &")".repeat(open.len() + 1);
        Ok((text, spans))
    }
}

/// Levels from other editors. This needs the feature `serde`.
impl Level {
    /// A level of `entries`, in order, which may use `archetypes`. One that is a game mode becomes the level's.
    ///
    /// # Errors
    /// For the first entry that has a mistake, with its origin, the field, and for an unknown name the nearest known one.
    pub fn from_entries(
        name: &str,
        entries: &[LevelEntry],
        archetypes: &Archetypes,
    ) -> Result<Self, Error> {
        let mut level = Self::new(name).archetypes(archetypes.clone());
        let mut context = LoadContext::from(archetypes);
        let mut type_names = Vec::new();
        let mut all_links = Vec::new();
        for entry in entries {
            let (mut archetype, links) = entry.read(&mut context)?;
            archetype.position = entry.position.or(archetype.position);
            archetype.tags.extend_from_slice(&entry.tags);
            let start = level.actors.len();
            archetype
                .append_spawn_entries(&mut level.actors)
                .map_err(|it| entry.error(None, it))?;
            type_names.push(archetype.actor.map_or("", |actor| actor.type_name));
            let mut positions = Vec::from_iter((start..level.actors.len()).map(Some));
            if level.actors[start].actor.info().phase == TickPhase::GameMode {
                if level.mode.is_some() || positions.len() > 1 {
                    return Err(entry.error(None, "a level has one game mode, with no children"));
                }
                level.mode = level.actors.pop().map(|mode| mode.actor);
                positions = vec![None];
            }
            level.links.targets.push(positions[0]);
            if !links.is_empty() {
                level.links.holders.extend(positions);
            }
            all_links.extend(links.into_iter().map(|link| (entry, link)));
        }
        for (entry, Link { entry: position, type_name }) in all_links {
            let Some(&found) = type_names.get(position) else {
                return Err(entry.error(None, format_args!("there is no `Entry({position})`")));
            };
            if let Some(wanted) = type_name.filter(|&wanted| wanted != found) {
                let (wanted, found, other) =
                    (short_name(wanted), short_name(found), &entries[position].origin);
                let cause = format_args!("a `Handle<{wanted}>` refers to a `{found}` ({other})");
                return Err(entry.error(None, cause));
            }
        }
        if level.links.holders.is_empty() {
            level.links.targets.clear();
        }
        Ok(level)
    }
}
