//! Checking a level at run time, without opening it.

use std::any::Any;
use std::collections::BTreeSet;

use super::level::{Expected, Level};
use crate::error::{Error, ErrorKind};
use crate::id::ActorId;
use crate::object::fields::declared_parts;
use crate::object::find_field::{Arity, FindInfo, FindSite};
use crate::object::type_info::{ActorInfo, ComponentInfo};
use crate::object::wiring::checks::{check_attachment, check_fields, related_components};
use crate::object::wiring::peers::{has_tag, tag_matches, unmet_error};
use crate::suggest::nearest_tag;
use crate::world::lifecycle::any_spawn::AnySpawn;
use crate::world::tick::phase::TickPhase;

impl Level {
    /// Makes the checks of [`#[derive(Level)]`](derive@crate::Level) on any level, one from a file too. It runs no hook.
    ///
    /// It sees the actors themselves, so it also counts the fields that are already set, each entry's own tags, children,
    /// and attached components with their rules.
    ///
    /// ```
    /// # use actor_core::prelude::*;
    /// #[derive(Actor, Default)]
    /// struct Hive { transform: Transform }
    ///
    /// #[derive(Actor, Default)]
    /// struct Bee { transform: Transform, #[find] hive: Handle<Hive> }
    ///
    /// let meadow = || Level::new("meadow").actor(Bee::default());
    /// assert!(meadow().check().is_err());
    /// meadow().actor(Hive::default()).check()?;
    /// meadow().expects::<Hive>().check()?;
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// One for each different mistake: a required `#[find]` that no other actor meets, a game mode among the actors, or a
    /// broken wiring rule.
    pub fn check(&self) -> Result<(), Error> {
        let mut spawns = Vec::from_iter(self.actors.iter().map(|entry| &*entry.actor));
        spawns.extend(self.mode.as_deref());
        let mut checker = Checker {
            level: self,
            spawns: &spawns,
            tags: spawns.iter().flat_map(|&spawn| tags_of(spawn)).collect(),
            types: vec![],
            queries: vec![],
            errors: vec![],
        };
        for (index, &spawn) in spawns.iter().enumerate() {
            checker.check_actor(index, spawn);
        }
        Error::combine(&mut checker.errors)
    }
}

struct Checker<'l> {
    level: &'l Level,
    /// The actors, and then the game mode.
    spawns: &'l [&'l dyn AnySpawn],
    /// All their tags, for suggestions.
    tags: BTreeSet<&'l str>,
    /// The types that have been seen, each with its required finds.
    types: Vec<(&'static ActorInfo, Vec<Required>)>,
    /// The finds that have been searched for, each with its first two matches. One that is expected is `usize::MAX`.
    queries: Vec<(&'static FindInfo, Vec<usize>)>,
    errors: Vec<Error>,
}

/// A `#[find]` field that must have a match, with the part number of its object.
#[derive(Clone)]
struct Required {
    part: u32,
    site: FindSite,
    path: String,
}

fn add_required(
    sites: impl IntoIterator<Item = FindSite>,
    part: u32,
    owner: &str,
    all: &mut Vec<Required>,
) {
    for site in sites.into_iter().filter(|site| site.info.kind.arity == Arity::One) {
        let path = if owner.is_empty() { site.path() } else { format!("{owner}.{}", site.path()) };
        all.push(Required { part, site, path });
    }
}

impl Checker<'_> {
    fn report(&mut self, error: Error) {
        let text = error.to_string();
        if self.errors.iter().all(|earlier| earlier.to_string() != text) {
            self.errors.push(error);
        }
    }

    fn check_actor(&mut self, index: usize, spawn: &dyn AnySpawn) {
        let (info, (actor, options)) = (spawn.info(), spawn.contents());
        let name = info.object.key.name;
        if info.phase == TickPhase::GameMode && index < self.level.actors.len() {
            let message = format!("`{name}` is a game mode: give it as the level's `mode`");
            self.report(Error::new(ErrorKind::InvalidArgument, message));
        }
        let known = self.number_of(info);
        for required in self.types[known].1.clone() {
            let object = if required.part == 0 { Some(actor) } else { spawn.part(required.part) };
            self.check_find(index, name, &required, object);
        }
        let mut attached: Vec<&'static ComponentInfo> = Vec::new();
        for component in options.map_or(&[][..], |options| &options.components) {
            let related = related_components(info, attached.iter().copied(), component.info);
            match check_attachment(info, &related, component.info) {
                Ok(()) => attached.push(component.info),
                Err(error) => self.report(error),
            }
            let (object, mut all) = (component.info.object, Vec::new());
            add_required(FindSite::all(object, &[]), 0, "", &mut all);
            for required in &all {
                self.check_find(index, object.key.name, required, Some(component.value()));
            }
        }
    }

    /// The position of a type in `types`. A new one is checked and added.
    fn number_of(&mut self, info: &'static ActorInfo) -> usize {
        let known = self.types.iter().position(|(it, _)| it.object.type_id == info.object.type_id);
        known.unwrap_or_else(|| {
            if let Err(error) = check_fields(info) {
                self.report(error);
            }
            let mut all = Vec::new();
            add_required(FindSite::all(info.object, info.fields), 0, "", &mut all);
            for (part, field) in (1..).zip(declared_parts(info.fields)) {
                add_required(
                    FindSite::all(field.component.object, &[]),
                    part,
                    &field.path,
                    &mut all,
                );
            }
            self.types.push((info, all));
            self.types.len() - 1
        })
    }

    fn check_find(
        &mut self,
        index: usize,
        finder: &str,
        required: &Required,
        object: Option<&dyn Any>,
    ) {
        let (find, mut ids) = (required.site.info, Vec::new());
        if let Some(object) = object {
            required.site.read(object, &mut ids);
        }
        if ids == [ActorId::default()] && self.matches(find).iter().all(|&other| other == index) {
            let error = unmet_error(finder, find, &required.path, &self.level.name);
            let fix = match (find.kind.actor, find.tag) {
                (Some(actor), None) => format!("expects::<{}>()", actor.name),
                (Some(actor), Some(tag)) => format!("expects_tagged::<{}>({tag:?})", actor.name),
                (None, tag) => format!("expects_tag({:?})", tag.unwrap_or_default()),
            };
            let near = find.tag.map(|tag| nearest_tag(tag, self.tags.iter().copied()));
            let message = format!(
                "{}{}: add one, or if it comes from elsewhere, call `{fix}`",
                error.text(),
                near.unwrap_or_default()
            );
            self.report(Error::new(ErrorKind::NotFound, message));
        }
    }

    fn matches(&mut self, find: &'static FindInfo) -> &[usize] {
        let key = |it: &FindInfo| (it.kind.actor.map(|actor| actor.id), it.tag);
        let known = self.queries.iter().position(|(it, _)| key(it) == key(find));
        let known = known.unwrap_or_else(|| {
            let mut found = Vec::new();
            for Expected { actor, tag } in &self.level.expected {
                found.extend(is_match(find, *actor, tag.as_slice()).then_some(usize::MAX));
            }
            for (index, spawn) in self.spawns.iter().enumerate() {
                let tags = spawn.contents().1.map_or(&[][..], |options| &options.tags);
                found.extend(
                    (found.len() < 2 && is_match(find, Some(spawn.info()), tags)).then_some(index),
                );
            }
            self.queries.push((find, found));
            self.queries.len() - 1
        });
        &self.queries[known].1
    }
}

fn is_match(find: &FindInfo, actor: Option<&ActorInfo>, own_tags: &[String]) -> bool {
    let has = |query| {
        own_tags.iter().any(|tag| tag_matches(tag, query))
            || actor.is_some_and(|it| has_tag(it.tags, query))
    };
    find.kind.actor.is_none_or(|wanted| actor.is_some_and(|it| it.object.type_id == wanted.id))
        && find.tag.is_none_or(has)
}

fn tags_of(spawn: &dyn AnySpawn) -> impl Iterator<Item = &str> {
    let own = spawn.contents().1.map_or(&[][..], |options| &options.tags);
    own.iter().map(String::as_str).chain(spawn.info().tags.iter().copied())
}
