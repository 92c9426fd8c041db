//! One actor of a level file: a type or an archetype, and what differs from it.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::object::wiring::checks::check_attachment;
use crate::ron::document::{Document, Node};
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::keys::ExtraKeys;
use crate::suggest::abridged;
use crate::world::levels::archetypes::{Archetype, Archetypes, Template};
use crate::world::storage::layout::Layout;
use crate::world::tick::phase::Phase;
use crate::world::type_registry::{Kind, RegisteredType};

/// The keys that are not the actor's fields. The second spelling is for an actor that has such a field.
const EXTRA_KEYS: &[&str] =
    &["at", "tags", "with", "children", "data", "_at", "_tags", "_with", "_children", "_data"];
/// Stands for an actor in an archetype that only holds data.
const NO_ACTOR: &str = "Data";

/// How deep archetypes may extend each other and children may nest, together.
const MAX_DEPTH: usize = 32;
/// Of tags, of attached components and of data, on one actor.
const MAX_EXTRAS: usize = 256;
/// Archetypes may make files this many times their size, after the first `FREE_BYTES`.
const MAX_GROWTH: usize = 256;
const FREE_BYTES: usize = 4 << 20;
/// A child costs a whole actor, however short its name.
const CHILD_BYTES: usize = 128;

/// What an archetype would take if it were written out.
#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    bytes: usize,
    depth: usize,
}

/// What the files of one level have given so far.
#[derive(Default)]
pub(super) struct LoadContext {
    pub archetypes: Archetypes,
    expanded_sizes: HashMap<String, ExpandedSize>,
    expansion_budget: usize,
    expanded_bytes: usize,
    /// The written form of each type's default, and of each template by its address. Holding the
    /// template keeps that address from being used again.
    defaults: HashMap<TypeId, Option<Rc<Document>>>,
    written: HashMap<*const (), (Template, Rc<Document>)>,
    /// The actor types, each with its attached ones, whose wiring holds.
    checked_wirings: HashSet<Vec<TypeId>>,
}

impl From<&Archetypes> for LoadContext {
    fn from(archetypes: &Archetypes) -> Self {
        Self { archetypes: archetypes.clone(), ..Self::default() }
    }
}

impl LoadContext {
    pub fn add_budget(&mut self, file_size: usize) {
        self.expansion_budget =
            self.expansion_budget.saturating_add(file_size.saturating_mul(MAX_GROWTH));
    }

    fn written(
        &mut self,
        registered: &RegisteredType,
        template: Option<&Template>,
    ) -> Result<Option<Rc<Document>>, FormatError> {
        let Some(template) = template else {
            return Ok(match self.defaults.entry(registered.type_id()) {
                Occupied(known) => known.get().clone(),
                Vacant(room) => room.insert(default_document(registered)?.map(Rc::new)).clone(),
            });
        };
        Ok(Some(match self.written.entry(std::sync::Arc::as_ptr(&template.value).cast()) {
            Occupied(known) => Rc::clone(&known.get().1),
            Vacant(room) => Rc::clone(
                &room.insert((template.clone(), registered.document(&*template.value)?.into())).1,
            ),
        }))
    }

    /// `node` laid over a template, or else over the type's default.
    fn overlay(
        &mut self,
        kind: Kind,
        registered: &RegisteredType,
        base: Option<&Template>,
        node: Node<'_>,
        extra_keys: Option<&ExtraKeys>,
    ) -> Result<Template, FormatError> {
        let under = self.written(registered, base).map_err(|error| node.locate(error))?;
        let payload = node.only_child().unwrap_or(node.payload());
        let value =
            registered.decode_over(payload, under.as_deref().map(Document::root), extra_keys);
        Ok(Template::from_boxed(kind, registered, value.map_err(|error| node.locate(error))?))
    }

    /// Each of `nodes` changes the next inherited template of its type, or else is added.
    fn overlay_all<'d>(
        &mut self,
        kind: Kind,
        templates: &mut Vec<Template>,
        nodes: impl Iterator<Item = Node<'d>>,
    ) -> FormatResult {
        let mut inherited: Vec<usize> = (0..templates.len()).collect();
        for node in nodes {
            let registered = RegisteredType::named_by(kind, node)?;
            let has_same_type =
                |&index: &usize| (*templates[index].value).type_id() == registered.type_id();
            match inherited.iter().position(has_same_type).map(|at| inherited.remove(at)) {
                Some(index) => {
                    templates[index] =
                        self.overlay(kind, registered, Some(&templates[index]), node, None)?
                }
                None if templates.len() == MAX_EXTRAS => return Err(too_many_error(node)),
                None if kind == Kind::Resource
                    && (0..templates.len()).any(|index| has_same_type(&index)) =>
                {
                    return Err(node.error("this type of data is given twice"));
                }
                None => templates.push(self.overlay(kind, registered, None, node, None)?),
            }
        }
        Ok(())
    }

    fn check_wiring(&mut self, actor: &Template, components: &[Template]) -> FormatResult {
        let types =
            [actor].into_iter().chain(components).map(|template| (*template.value).type_id());
        if components.is_empty() || !self.checked_wirings.insert(types.collect()) {
            return Ok(());
        }
        let (layout, mut present) =
            (Layout::new(actor.registered_type()?.actor().info), Vec::new());
        for component in components {
            let info = component.registered_type()?.component();
            check_attachment(layout.info, &layout.parts, present.iter().copied(), info)
                .map_err(FormatError::new)?;
            present.push(info);
        }
        Ok(())
    }
}

/// What is there before a file gives anything.
fn default_document(registered: &RegisteredType) -> Result<Option<Document>, FormatError> {
    match registered.default() {
        Some(default) => registered.document(&*default).map(Some),
        None if registered.has_transform() => {
            Document::generated("(transform: ())".to_owned()).map(Some)
        }
        None => Ok(None),
    }
}

fn too_many_error(node: Node<'_>) -> FormatError {
    node.error(format_args!(
        "an actor in a file has at most {MAX_EXTRAS} each of tags, attached components and data"
    ))
}

/// Reads the entries of one file.
pub(super) struct EntryReader<'k, 'd> {
    known: &'k mut LoadContext,
    /// The file's archetypes that nothing has asked for yet.
    pending: BTreeMap<String, Node<'d>>,
    /// Those that are being read, each on behalf of the one before.
    chain: Vec<String>,
    depth: usize,
}

impl<'k, 'd> EntryReader<'k, 'd> {
    pub fn new(known: &'k mut LoadContext) -> Self {
        Self { known, pending: BTreeMap::new(), chain: Vec::new(), depth: 0 }
    }

    pub fn define_all(&mut self, definitions: Node<'d>) -> FormatResult {
        let entries = definitions.entries()?;
        for (name, key, node) in &entries {
            if RegisteredType::is_name(Kind::Actor, name) || name == NO_ACTOR {
                return Err(key.error(format_args!(
                    "`{name}` names a type, so an archetype needs another name"
                )));
            }
            if self.known.archetypes.get(name).is_some()
                || self.pending.insert(name.clone(), *node).is_some()
            {
                return Err(
                    key.error(format_args!("the archetype `{}` is defined twice", abridged(name)))
                );
            }
        }
        entries.iter().try_for_each(|(name, key, _)| self.define(name, *key))
    }

    fn define(&mut self, name: &str, referrer: Node<'d>) -> FormatResult {
        if let Some(start) = self.chain.iter().position(|earlier| earlier == name) {
            let chain: Vec<String> = self.chain[start..]
                .iter()
                .map(String::as_str)
                .chain([name])
                .map(abridged)
                .collect();
            return Err(referrer.error(format_args!(
                "archetypes use each other in a loop: {}",
                chain.join(" uses ")
            )));
        }
        let Some(node) = self.pending.remove(name) else { return Ok(()) };
        self.chain.push(name.to_owned());
        let (archetype, size) = self.entry(node, true)?;
        self.chain.pop();
        self.known.archetypes.insert(name, archetype);
        self.known.expanded_sizes.insert(name.to_owned(), size);
        Ok(())
    }

    pub fn actor(&mut self, node: Node<'d>) -> Result<Archetype, FormatError> {
        Ok(self.entry(node, false)?.0)
    }

    pub fn spawnable_actor(&mut self, node: Node<'d>) -> Result<Archetype, FormatError> {
        self.spawnable_entry(node).map(|(archetype, _)| archetype)
    }

    fn spawnable_entry(
        &mut self,
        node: Node<'d>,
    ) -> Result<(Archetype, ExpandedSize), FormatError> {
        let (archetype, size) = self.entry(node, false)?;
        let actor = archetype
            .actor
            .as_ref()
            .ok_or_else(|| node.error("this only holds data, and has no actor to spawn"))?;
        match actor.registered_type()?.actor().info.phase {
            Phase::GameMode => {
                Err(node.error("this is a game mode: give it as the level's `mode`"))
            }
            _ => Ok((archetype, size)),
        }
    }

    fn entry(
        &mut self,
        node: Node<'d>,
        is_definition: bool,
    ) -> Result<(Archetype, ExpandedSize), FormatError> {
        let too_deep =
            || node.error(format_args!("archetypes and children nest more than {MAX_DEPTH} deep"));
        if self.depth == MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let (mut archetype, registered, mut size) = self.base(node)?;
        let extra_keys = ExtraKeys { names: EXTRA_KEYS, fields: Cell::new(&[]) };
        match registered {
            Some(registered) => {
                let base = archetype.actor.as_ref();
                archetype.actor = Some(self.known.overlay(
                    Kind::Actor,
                    registered,
                    base,
                    node,
                    Some(&extra_keys),
                )?);
            }
            None => drop(node.payload().fields(&["data"])?),
        }
        // As an enum's variant would, the name may have brackets of its own around the struct's.
        let node = node.only_child().unwrap_or(node);
        let (fields, own) = (Fields(node), extra_keys.fields.get());
        let key = |name: &'static str| {
            let mut given =
                node.has_pairs().then(|| node.pairs()).into_iter().flatten().filter(|(key, _)| {
                    key.name().is_some_and(|key| {
                        key.strip_prefix('_').unwrap_or(&key) == name && !own.contains(&&*key)
                    })
                });
            match (given.next(), given.next()) {
                (_, Some((again, _))) => {
                    Err(again.error(format_args!("the field `{name}` is given twice")))
                }
                (first, _) => Ok(first.map(|(_, value)| value)),
            }
        };
        let list = |name| {
            Ok::<_, FormatError>(key(name)?.map(Node::items).transpose()?.into_iter().flatten())
        };

        let moves =
            fields.get("transform").is_some_and(|transform| transform.field("position").is_some());
        archetype.position = match key("at")? {
            Some(at) if moves || !registered.is_some_and(RegisteredType::has_transform) => {
                return Err(at.error(
                    "`at` needs an actor with a `transform` whose `position` is not given too",
                ));
            }
            Some(at) => Some(at.read()?),
            None => archetype.position.filter(|_| !moves),
        };
        for tag in list("tags")? {
            archetype.tags.push(tag.read()?);
            (archetype.tags.len() <= MAX_EXTRAS)
                .then_some(())
                .ok_or_else(|| too_many_error(tag))?;
        }
        self.known.overlay_all(Kind::Component, &mut archetype.components, list("with")?)?;
        if let (Some(actor), Some(with)) = (&archetype.actor, key("with")?) {
            self.known
                .check_wiring(actor, &archetype.components)
                .map_err(|error| with.locate(error))?;
        }
        if let (Some(data), false) = (key("data")?, is_definition) {
            return Err(data.error("only an archetype has `data`"));
        }
        self.known.overlay_all(Kind::Resource, &mut archetype.data, list("data")?)?;
        for child in list("children")? {
            let (child, inner) = self.spawnable_entry(child)?;
            size = ExpandedSize {
                bytes: size.bytes.saturating_add(inner.bytes).saturating_add(CHILD_BYTES),
                depth: size.depth.max(inner.depth + 1),
            };
            archetype.children.push(child);
        }
        self.depth -= 1;
        (size.depth < MAX_DEPTH).then_some((archetype, size)).ok_or_else(too_deep)
    }

    /// What the name at the head of an entry stands for, with the entry's own bytes counted in.
    fn base(
        &mut self,
        node: Node<'d>,
    ) -> Result<(Archetype, Option<&'static RegisteredType>, ExpandedSize), FormatError> {
        let name = node
            .name()
            .ok_or_else(|| node.mismatch("the name of an actor type or an archetype"))?;
        self.define(&name, node)?;
        let inherited = self.known.expanded_sizes.get(&*name).copied().unwrap_or_default();
        let size = ExpandedSize { bytes: inherited.bytes.saturating_add(node.size()), ..inherited };
        self.known.expanded_bytes = self.known.expanded_bytes.saturating_add(inherited.bytes);
        if self.known.expanded_bytes > self.known.expansion_budget.saturating_add(FREE_BYTES) {
            return Err(node.error(format_args!(
                "written out, archetypes would make the file more than {MAX_GROWTH} times its size"
            )));
        }
        if let Some(archetype) = self.known.archetypes.get(&name) {
            let registered = archetype.actor.as_ref().map(Template::registered_type).transpose();
            return Ok((archetype.clone(), registered.map_err(|error| node.locate(error))?, size));
        } else if name == NO_ACTOR && !RegisteredType::is_name(Kind::Actor, &name) {
            return Ok((Archetype::default(), None, size));
        } else if !RegisteredType::is_name(Kind::Actor, &name) {
            let archetypes = self
                .known
                .archetypes
                .iter()
                .map(|(name, _)| name)
                .chain(self.pending.keys().map(String::as_str));
            let known =
                archetypes.chain(RegisteredType::names(Kind::Actor).map(|name| -> &str { name }));
            return Err(node.locate(FormatError::unknown("actor type or archetype", &name, known)));
        }
        Ok((Archetype::default(), Some(RegisteredType::named_by(Kind::Actor, node)?), size))
    }
}
