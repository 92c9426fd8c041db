//! What only the inspector reads of the world: any value as a document, and an actor's wiring, timers and sequences.

pub(crate) mod profiler;
mod size;

use std::any::TypeId;

use super::World;
use super::type_registry::{Kind, RegisteredType};
use crate::draw::camera::Camera;
use crate::error::{Error, ErrorKind, short_name};
use crate::id::mentions::Mentions;
use crate::id::{ACTOR, ActorId, Target};
use crate::object::fields::declared_parts;
use crate::ron::document::Document;
use crate::ron::error::FormatError;

/// Something that has fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Inspected {
    Object(Target),
    Resource(TypeId),
}

/// A value as text, with the ids that are in it, sorted.
pub(crate) struct Value {
    pub document: Document,
    pub ids: Vec<ActorId>,
}

/// One line about an actor, with the objects that it leads to.
pub(crate) struct InfoLine {
    pub text: String,
    pub links: Vec<Target>,
}

impl World {
    /// The name of each resource's type.
    pub(crate) fn resource_names(&self) -> Vec<(TypeId, String)> {
        let mut names =
            Vec::from_iter(self.resources.types().map(|(id, name)| (id, short_name(name))));
        names.sort_by(|a, b| a.1.cmp(&b.1));
        names
    }

    pub(crate) fn registered_type(
        &self,
        subject: Inspected,
    ) -> Result<&'static RegisteredType, FormatError> {
        match subject {
            Inspected::Object(target) => {
                let object = self
                    .store
                    .info(self.store.place(target).ok_or_else(|| FormatError::new("it is gone"))?)
                    .object;
                let kind = if object.is_actor { Kind::Actor } else { Kind::Component };
                RegisteredType::of(kind, object.type_id, object.name)
            }
            Inspected::Resource(type_id) => {
                let name = self.resources.types().find(|it| it.0 == type_id).map_or("", |it| it.1);
                RegisteredType::of(Kind::Resource, type_id, name)
            }
        }
    }

    pub(crate) fn value_of(&self, subject: Inspected) -> Result<Value, FormatError> {
        let registered = self.registered_type(subject)?;
        let value = match subject {
            Inspected::Object(target) => {
                self.store.place(target).and_then(|it| self.store.any_object(it))
            }
            Inspected::Resource(type_id) => self.any_resource(type_id),
        };
        let mentions = Mentions::start();
        let document = registered.document(value.ok_or_else(|| FormatError::new("it is gone"))?)?;
        Ok(Value { document, ids: mentions.sorted() })
    }

    /// Replaces a whole value. Nothing changes if the text is refused.
    pub(crate) fn set_value(&mut self, subject: Inspected, text: &str) -> Result<(), Error> {
        if let Inspected::Object(target) = subject {
            return self.set_field(target, "", text);
        }
        let mut set = || {
            let registered = self.registered_type(subject)?;
            let value = registered.decode(Document::generated(text.to_owned())?.root())?;
            registered.insert_resource(self, value);
            Ok(())
        };
        set()
            .map_err(|cause: FormatError| Error::new(ErrorKind::InvalidArgument, cause.to_string()))
    }

    /// Each of an actor's components, with the name of its field if it has one.
    pub(crate) fn component_names(&self, actor: ActorId) -> Vec<(Target, String)> {
        let Some(row) = self.store.row(actor) else { return Vec::new() };
        let fields = declared_parts(self.store.layout(row).info.fields);
        let name = |place: super::storage::place::Place| {
            let type_name = self.store.info(place).object.name;
            match fields.get(place.part as usize - 1) {
                Some(field) => {
                    let element = field.element.map(|it| format!("[{it}]")).unwrap_or_default();
                    format!("{}{element}: {type_name}", field.path)
                }
                None => format!("+ {type_name}"),
            }
        };
        self.store
            .objects(row)
            .filter(|it| it.part != ACTOR)
            .map(|it| (self.store.target(it), name(it)))
            .collect()
    }

    /// Whether an actor's type, the type of a component of it, or one of its tags is one that `matches`.
    pub(crate) fn has_name(&self, actor: ActorId, matches: &mut dyn FnMut(&str) -> bool) -> bool {
        let Some(row) = self.store.row(actor) else { return false };
        self.store.objects(row).any(|it| matches(self.store.info(it).object.name))
            || self.tags(actor).any(matches)
    }

    /// The siblings that an actor's components are bound to, what its objects have found, and their subscriptions.
    pub(crate) fn wiring_of(&self, actor: ActorId) -> Vec<InfoLine> {
        let (store, mut facts) = (&self.store, Vec::new());
        for place in store.row(actor).into_iter().flat_map(|row| store.objects(row)) {
            let info = store.info(place);
            for sibling in info.component.into_iter().flat_map(|it| it.required_types()) {
                let links =
                    Vec::from_iter(store.bound_sibling(place, sibling).map(|it| store.target(it)));
                facts.push(InfoLine { text: format!("{} requires", info.object.name), links });
            }
            for (site, object) in
                store.find_sites(place).into_iter().zip(store.any_object(place).into_iter().cycle())
            {
                let mut ids = Vec::new();
                site.read(object, &mut ids);
                let text = format!("{}.{} found", info.object.name, site.path());
                facts.push(InfoLine { text, links: ids.into_iter().map(Target::from).collect() });
            }
        }
        facts.extend(self.subscriptions.facts_about(actor, store));
        facts
    }

    pub(crate) fn timers_of(&self, actor: ActorId) -> Vec<InfoLine> {
        self.timers.facts_about(actor, self.clock.now())
    }

    pub(crate) fn sequences_of(&self, actor: ActorId) -> Vec<InfoLine> {
        self.sequences.facts_about(actor, self.clock.now())
    }

    /// The tags that an actor has beyond those of its type, and its attached components.
    pub(crate) fn additions_of(&self, actor: ActorId) -> (Vec<&str>, Vec<Target>) {
        let Some(row) = self.store.row(actor) else { return Default::default() };
        let tags = self.tags(actor).filter(|tag| !self.store.layout(row).info.tags.contains(tag));
        let attached = self.store.objects(row).filter(|&it| !self.store.is_declared(it));
        (tags.collect(), attached.map(|it| self.store.target(it)).collect())
    }

    /// Calls `draw` with the world as another camera sees it.
    pub(crate) fn through_camera<R>(&mut self, camera: Camera, draw: impl FnOnce(&Self) -> R) -> R {
        let own = std::mem::replace(&mut self.camera, camera);
        let result = draw(self);
        self.camera = own;
        result
    }
}
