//! Reads the entries of a level file. An entry describes one actor, or defines an archetype.
//!
//! An entry such as `Orc(health: (hp: 80), tags: ["boss"])` starts with its *base*, which is an actor type or an
//! archetype, and lists what differs from that. To apply the differences to a type that is known only through serde,
//! the base value is written out as a RON document, and the entry is decoded with that document under it: a field that
//! the entry omits is read from the base. The extra keys (`at`, `tags`, `with`, `children` and `data`) are not fields
//! of the actor, and are read separately.
//!
//! Archetypes can contain each other, so a small file could expand exponentially (a "billion laughs" attack). The
//! reader therefore tracks each archetype's [`ExpandedSize`], and refuses a file that grows too much or nests too deep.

use std::any::TypeId;
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::object::wiring::checks::{check_attachment, related_components};
use crate::ron::document::{Document, Node};
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::keys::ExtraKeys;
use crate::suggest::truncated;
use crate::world::archetypes::{Archetype, Archetypes, Template};

use crate::world::tick::phase::TickPhase;
use crate::world::type_registry::{Kind, RegisteredType, unknown_type_error};

/// The keys of an entry that are not fields of the actor. The spelling with an underscore is for an actor that has a
/// field of the same name.
const EXTRA_KEYS: &[&str] =
    &["at", "tags", "with", "children", "data", "_at", "_tags", "_with", "_children", "_data"];
/// The base name of an archetype that holds only data, and no actor.
const NO_ACTOR: &str = "Data";

/// The limit on the combined nesting of archetypes that extend each other and of children.
const MAX_DEPTH: usize = 32;
/// The limit on each of one actor's lists: tags, attached components and data.
const MAX_EXTRAS: usize = 256;
/// Uses of archetypes may expand to this many times the size of the files, plus `FREE_BYTES`.
const MAX_GROWTH: usize = 256;
const FREE_BYTES: usize = 4 << 20;
/// What each child adds to the expanded size besides its text, since even a short name spawns a whole actor.
const CHILD_BYTES: usize = 128;

/// How large an entry would be if every archetype in it were written out in full.
#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    bytes: usize,
    /// How many levels of children it has.
    depth: usize,
}

/// The state that is shared by a level file and the files that it includes.
#[derive(Default)]
pub(super) struct LoadContext {
    pub archetypes: Archetypes,
    /// The size of each archetype that these files have defined.
    expanded_sizes: HashMap<String, ExpandedSize>,
    /// The limit on `expanded_bytes`, not counting `FREE_BYTES`.
    expansion_budget: usize,
    /// The total size of the archetypes that entries have used, counting each use.
    expanded_bytes: usize,
    /// A cache of each type's default, written as a document.
    default_documents: HashMap<TypeId, Option<Rc<Document>>>,
    /// A cache of templates written as documents, keyed by the address of the value. Each entry holds on to its
    /// template, so that the address cannot be reused.
    template_documents: HashMap<*const (), (Template, Rc<Document>)>,
    /// The combinations of an actor type and attached component types that have been checked against the wiring rules.
    checked_wirings: HashSet<Vec<TypeId>>,
}

impl From<&Archetypes> for LoadContext {
    fn from(archetypes: &Archetypes) -> Self {
        Self { archetypes: archetypes.clone(), ..Self::default() }
    }
}

impl LoadContext {
    /// Raises the expansion budget for one more file.
    pub fn add_budget(&mut self, file_size: usize) {
        self.expansion_budget =
            self.expansion_budget.saturating_add(file_size.saturating_mul(MAX_GROWTH));
    }

    /// Returns the document that an entry is laid over: that of `template`, or else of the type's default.
    fn base_document(
        &mut self,
        registered: &RegisteredType,
        template: Option<&Template>,
    ) -> Result<Option<Rc<Document>>, FormatError> {
        let Some(template) = template else {
            if let Some(cached) = self.default_documents.get(&registered.type_id()) {
                return Ok(cached.clone());
            }
            let document = default_document(registered)?.map(Rc::new);
            self.default_documents.insert(registered.type_id(), document.clone());
            return Ok(document);
        };
        let address = std::sync::Arc::as_ptr(&template.value).cast();
        if let Some((_, cached)) = self.template_documents.get(&address) {
            return Ok(Some(Rc::clone(cached)));
        }
        let document = Rc::new(registered.document(&*template.value)?);
        self.template_documents.insert(address, (template.clone(), Rc::clone(&document)));
        Ok(Some(document))
    }

    /// Decodes `node`, taking the fields that it omits from `base`, or else from the type's default.
    fn overlay(
        &mut self,
        kind: Kind,
        registered: &RegisteredType,
        base: Option<&Template>,
        node: Node<'_>,
        extra_keys: Option<&ExtraKeys>,
    ) -> Result<Template, FormatError> {
        let under = self.base_document(registered, base).map_err(|error| node.locate(error))?;
        let payload = node.only_child().unwrap_or(node.payload());
        let value =
            registered.decode_over(payload, under.as_deref().map(Document::root), extra_keys);
        let advice = || {
            let name = &registered.name;
            (base.is_none() && registered.default().is_none())
                .then(|| format!(": give it here, or derive `Default` for `{name}`"))
        };
        let value = value.map_err(|error| node.locate(error.explain_missing_field(advice)))?;
        Ok(Template::from_boxed(kind, registered, value))
    }

    /// Applies a `with` or `data` list to the inherited `templates`. Each node overrides the next inherited template of
    /// its type, or is appended if there is none left.
    fn overlay_all<'d>(
        &mut self,
        kind: Kind,
        templates: &mut Vec<Template>,
        nodes: impl Iterator<Item = Node<'d>>,
    ) -> FormatResult {
        // The indices of the inherited templates that no node has overridden yet.
        let mut inherited: Vec<usize> = (0..templates.len()).collect();
        for node in nodes {
            let registered = RegisteredType::named_by(kind, node)?;
            let has_same_type =
                |&index: &usize| (*templates[index].value).type_id() == registered.type_id();
            if let Some(position) = inherited.iter().position(has_same_type) {
                let index = inherited.remove(position);
                templates[index] =
                    self.overlay(kind, registered, Some(&templates[index]), node, None)?;
                continue;
            }
            if templates.len() == MAX_EXTRAS {
                return Err(too_many_error(node));
            }
            if kind == Kind::Resource && (0..templates.len()).any(|index| has_same_type(&index)) {
                return Err(node.error("this type of data is given twice"));
            }
            templates.push(self.overlay(kind, registered, None, node, None)?);
        }
        Ok(())
    }

    /// Checks that `components` can be attached to `actor` in order, so that a mistake is reported at its place in the
    /// file and not when the actor spawns.
    fn check_wiring(&mut self, actor: &Template, components: &[Template]) -> FormatResult {
        let types =
            [actor].into_iter().chain(components).map(|template| (*template.value).type_id());
        if components.is_empty() || !self.checked_wirings.insert(types.collect()) {
            return Ok(());
        }
        let actor = actor.registered_type()?.actor().info;
        let mut present = Vec::new();
        for component in components {
            let info = component.registered_type()?.component();
            check_attachment(
                actor,
                &related_components(actor, present.iter().copied(), info),
                info,
            )
            .map_err(FormatError::new)?;
            present.push(info);
        }
        Ok(())
    }
}

/// Writes a type's `Default` as a document. An actor type without a `Default` still gets the identity transform, so
/// that an entry may omit it.
fn default_document(registered: &RegisteredType) -> Result<Option<Document>, FormatError> {
    match registered.default() {
        Some(default) => registered.document(&*default).map(Some),
        None if registered.has_transform() => {
            Document::generated("(transform: ())".to_owned()).map(Some)
        }
        None => Ok(None),
    }
}

/// Finds the value of an extra key, spelt `name` or `_name`. A spelling that is one of the actor's `own_fields` belongs
/// to the actor, and is skipped.
fn extra_key<'d>(
    node: Node<'d>,
    name: &str,
    own_fields: &[&str],
) -> Result<Option<Node<'d>>, FormatError> {
    if !node.has_pairs() {
        return Ok(None);
    }
    let mut found = None;
    for (key, value) in node.pairs() {
        let Some(spelling) = key.name() else { continue };
        let spelling = &*spelling;
        if spelling.strip_prefix('_').unwrap_or(spelling) != name || own_fields.contains(&spelling)
        {
            continue;
        }
        if found.is_some() {
            return Err(key.error(format_args!("the field `{name}` is given twice")));
        }
        found = Some(value);
    }
    Ok(found)
}

fn too_many_error(node: Node<'_>) -> FormatError {
    node.error(format_args!(
        "an actor in a file has at most {MAX_EXTRAS} each of tags, attached components and data"
    ))
}

/// Reads the entries of one file. Archetypes are defined on demand, so one may use another that comes later.
pub(super) struct EntryReader<'k, 'd> {
    context: &'k mut LoadContext,
    /// The file's archetypes that have not been read yet.
    pending: BTreeMap<String, Node<'d>>,
    /// The stack of archetypes that are being read, each for the one before it. A name that comes up again is a cycle.
    chain: Vec<String>,
    /// The current depth of recursion in `entry`.
    depth: usize,
}

impl<'k, 'd> EntryReader<'k, 'd> {
    pub fn new(context: &'k mut LoadContext) -> Self {
        Self { context, pending: BTreeMap::new(), chain: Vec::new(), depth: 0 }
    }

    /// Reads a file's `archetypes` map.
    pub fn define_all(&mut self, definitions: Node<'d>) -> FormatResult {
        let entries = definitions.entries()?;
        for (name, key, node) in &entries {
            if RegisteredType::is_name(Kind::Actor, name) || name == NO_ACTOR {
                return Err(key.error(format_args!(
                    "`{name}` names a type, so an archetype needs another name"
                )));
            }
            if self.context.archetypes.get(name).is_some()
                || self.pending.insert(name.clone(), *node).is_some()
            {
                return Err(
                    key.error(format_args!("the archetype `{}` is defined twice", truncated(name)))
                );
            }
        }
        for (name, key, _) in &entries {
            self.define(name, *key)?;
        }
        Ok(())
    }

    /// Reads the archetype `name` if it is still pending. A cycle is reported at `referrer`, the node that names it.
    fn define(&mut self, name: &str, referrer: Node<'d>) -> FormatResult {
        if let Some(start) = self.chain.iter().position(|earlier| earlier == name) {
            let chain: Vec<String> = self.chain[start..]
                .iter()
                .map(String::as_str)
                .chain([name])
                .map(truncated)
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
        self.context.archetypes.insert(name, archetype);
        self.context.expanded_sizes.insert(name.to_owned(), size);
        Ok(())
    }

    /// Reads an entry of any actor type, including a game mode.
    pub fn actor(&mut self, node: Node<'d>) -> Result<Archetype, FormatError> {
        Ok(self.entry(node, false)?.0)
    }

    /// Reads an entry of an `actors` or `children` list, which must have an actor that is not a game mode.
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
            TickPhase::GameMode => {
                Err(node.error("this is a game mode: give it as the level's `mode`"))
            }
            _ => Ok((archetype, size)),
        }
    }

    /// Reads one entry: its base, then the actor's fields, then the extra keys. `is_definition` is true for an entry of
    /// the `archetypes` map.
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
                archetype.actor = Some(self.context.overlay(
                    Kind::Actor,
                    registered,
                    base,
                    node,
                    Some(&extra_keys),
                )?);
            }
            None => {
                node.payload().fields(&["data"])?;
            }
        }
        // The name may have brackets of its own around the struct's, as an enum variant does: `Orc((hp: 3))`.
        let node = node.only_child().unwrap_or(node);
        let key = |name| extra_key(node, name, extra_keys.fields.get());
        let list = |name| {
            Ok::<_, FormatError>(key(name)?.map(Node::items).transpose()?.into_iter().flatten())
        };

        // An explicit `transform.position` cancels an inherited `at`.
        let transform = Fields(node).get("transform");
        let sets_position =
            transform.is_some_and(|transform| transform.field("position").is_some());
        archetype.position = match key("at")? {
            Some(at) if sets_position || !registered.is_some_and(RegisteredType::has_transform) => {
                return Err(at.error(
                    "`at` needs an actor with a `transform` whose `position` is not given too",
                ));
            }
            Some(at) => Some(at.read()?),
            None => archetype.position.filter(|_| !sets_position),
        };
        for tag in list("tags")? {
            archetype.tags.push(tag.read()?);
            if archetype.tags.len() > MAX_EXTRAS {
                return Err(too_many_error(tag));
            }
        }
        self.context.overlay_all(Kind::Component, &mut archetype.components, list("with")?)?;
        if let (Some(actor), Some(with)) = (&archetype.actor, key("with")?) {
            self.context
                .check_wiring(actor, &archetype.components)
                .map_err(|error| with.locate(error))?;
        }
        if let Some(data) = key("data")?
            && !is_definition
        {
            return Err(data.error("only an archetype has `data`"));
        }
        self.context.overlay_all(Kind::Resource, &mut archetype.data, list("data")?)?;
        for child in list("children")? {
            let (child, child_size) = self.spawnable_entry(child)?;
            size.bytes = size.bytes.saturating_add(child_size.bytes).saturating_add(CHILD_BYTES);
            size.depth = size.depth.max(child_size.depth + 1);
            archetype.children.push(child);
        }
        self.depth -= 1;
        if size.depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        Ok((archetype, size))
    }

    /// Resolves the name at the head of an entry, and charges its use to the expansion budget. Returns the archetype to
    /// start from, its actor type unless it holds only data, and its size including the entry's own text.
    fn base(
        &mut self,
        node: Node<'d>,
    ) -> Result<(Archetype, Option<&'static RegisteredType>, ExpandedSize), FormatError> {
        let name = node
            .name()
            .ok_or_else(|| node.mismatch("the name of an actor type or an archetype"))?;
        self.define(&name, node)?;
        let inherited = self.context.expanded_sizes.get(&*name).copied().unwrap_or_default();
        let size = ExpandedSize { bytes: inherited.bytes.saturating_add(node.size()), ..inherited };
        self.context.expanded_bytes = self.context.expanded_bytes.saturating_add(inherited.bytes);
        if self.context.expanded_bytes > self.context.expansion_budget.saturating_add(FREE_BYTES) {
            return Err(node.error(format_args!(
                "written out, archetypes would make the file more than {MAX_GROWTH} times its size"
            )));
        }
        if let Some(archetype) = self.context.archetypes.get(&name) {
            let registered = archetype.actor.as_ref().map(Template::registered_type).transpose();
            return Ok((archetype.clone(), registered.map_err(|error| node.locate(error))?, size));
        }
        // A stock type may be written without its prefix.
        if RegisteredType::is_name(Kind::Actor, &name)
            || RegisteredType::names(Kind::Actor).any(|plain| plain == name)
        {
            let registered = RegisteredType::named_by(Kind::Actor, node)?;
            return Ok((Archetype::default(), Some(registered), size));
        }
        if name == NO_ACTOR {
            return Ok((Archetype::default(), None, size));
        }
        let defined = self.context.archetypes.iter().map(|(name, _)| name);
        let pending = self.pending.keys().map(String::as_str);
        // The closure shortens the `'static` lifetime of the names, so that the iterators can be chained.
        let types = RegisteredType::names(Kind::Actor).map(|name| -> &str { name });
        let candidates = defined.chain(pending).chain(types);
        Err(node.locate(unknown_type_error("actor type or archetype", &name, candidates)))
    }
}
