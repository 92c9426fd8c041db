//! Archetypes, which other engines call prefabs: templates for actors, and the world's table of them by name.

mod save;

use std::any::{Any, type_name};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use crate::error::{Error, ErrorKind, short_name};
use crate::id::{ActorId, Part};
use crate::object::cloning::Boxed;
use crate::object::traits::{Actor, Component, Resource};
use crate::ron::error::FormatError;
use crate::world::World;
use crate::world::call_stack::Call;
use crate::world::lifecycle::any_spawn::{AnySpawn, SpawnEntry};
use crate::world::type_registry::{Kind, RegisteredType};

/// A template for an actor of any type, with its tags, attached components and children, and any data
/// that the game wants to keep about it. A clone is cheap. It needs the feature `serde`.
///
/// Its types must be `Clone` or have serde's traits. To extend one, clone it and go on building.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Actor, Clone, Default)]
/// struct Orc { transform: Transform, hp: u32 }
///
/// let grunt = Archetype::new(Orc { hp: 10, ..Orc::default() }).tagged("enemy");
/// let chief = grunt.clone().edit(|orc: &mut Orc| orc.hp *= 5)?.child(grunt.clone());
/// let horde = Archetypes::new().with("Grunt", grunt).with("Chief", chief);
///
/// let mut game = Game::new(Level::new("camp").archetypes(horde))?;
/// let world = game.world_mut();
/// let chief = world.spawn_archetype(&world.archetype("Chief")?.at(vec2(40.0, 0.0)))?;
/// assert_eq!(world.get::<Orc>(chief).unwrap().hp, 50);
/// assert_eq!(world.tagged("enemy").len(), 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
#[doc(alias = "prefab")]
pub struct Archetype {
    pub(crate) actor: Option<Template>,
    pub(crate) position: Option<Vec2>,
    pub(crate) tags: Vec<String>,
    pub(crate) parent: Option<ActorId>,
    pub(crate) components: Vec<Template>,
    pub(crate) children: Vec<Self>,
    pub(crate) data: Vec<Template>,
}

/// A type-erased actor, component or data value. The clones of an archetype share it, and each spawn copies it.
#[derive(Clone)]
pub(crate) struct Template {
    pub kind: Kind,
    pub type_name: &'static str,
    pub value: Arc<dyn Any + Send + Sync>,
}

impl Template {
    fn new<T: Send + Sync + 'static>(kind: Kind, value: T) -> Self {
        Self { kind, type_name: type_name::<T>(), value: Arc::new(value) }
    }

    pub fn from_boxed(kind: Kind, registered: &RegisteredType, value: Boxed) -> Self {
        Self { kind, type_name: registered.type_name(), value: value.into() }
    }

    pub fn registered_type(&self) -> Result<&'static RegisteredType, FormatError> {
        RegisteredType::of(self.kind, (*self.value).type_id(), self.type_name)
    }

    /// Copies the value, and returns the copy with its type's registration.
    fn duplicate(&self) -> Result<(&'static RegisteredType, Boxed), FormatError> {
        let registered = self.registered_type()?;
        Ok((registered, registered.duplicate(&*self.value)?))
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&short_name(self.type_name))
    }
}

pub(super) fn unusable_archetype(error: FormatError) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("cannot use the archetype: {error}"))
}

impl Archetype {
    /// An archetype that spawns copies of `actor`. The default archetype has no actor, and only holds data.
    pub fn new(actor: impl Actor) -> Self {
        Self { actor: Some(Template::new(Kind::Actor, actor)), ..Self::default() }
    }

    /// An archetype for the default value of the actor type with this name.
    #[cfg(feature = "inspector")]
    pub(crate) fn of_type_named(name: &str) -> Option<Self> {
        let registered = RegisteredType::named(Kind::Actor, name).ok()?;
        let actor = Template::from_boxed(Kind::Actor, registered, registered.default()?);
        Some(Self { actor: Some(actor), ..Self::default() })
    }

    /// As [`Spawnable::at`](crate::Spawnable::at).
    pub fn at(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }

    /// As [`Spawnable::tagged`](crate::Spawnable::tagged).
    pub fn tagged(mut self, tag: &str) -> Self {
        self.tags.push(tag.to_owned());
        self
    }

    /// As [`Spawnable::child_of`](crate::Spawnable::child_of).
    pub fn child_of(self, parent: impl Into<ActorId>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// As [`Spawnable::with`](crate::Spawnable::with).
    pub fn with(mut self, component: impl Component) -> Self {
        self.components.push(Template::new(Kind::Component, component));
        self
    }

    /// Adds a child, which starts together with the actor.
    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    /// Keeps a value with the archetype, in place of any other of its type: a price, say, or a portrait. It
    /// is not put in the world.
    pub fn with_data<R: Resource>(mut self, data: R) -> Self {
        self.data.retain(|held| !held.value.is::<R>());
        self.data.push(Template::new(Kind::Resource, data));
        self
    }

    /// Changes the archetype's value of type `T`: its actor, or else its first such component, or else its data.
    ///
    /// # Errors
    /// If it has no `T`, or if that value, or the actor that has it as a field, cannot be copied.
    pub fn edit<T: 'static>(mut self, change: impl FnOnce(&mut T)) -> Result<Self, Error> {
        let field = self.field::<T>().map(|(part, _)| part);
        let mut templates = self.actor.iter_mut().chain(&mut self.components).chain(&mut self.data);
        // If `T` is a field, the template to change is the actor's, which is the first.
        let Some(template) = templates.find(|template| field.is_some() || template.value.is::<T>())
        else {
            let name = short_name(type_name::<T>());
            return Err(unusable_archetype(FormatError::new(format_args!("it has no `{name}`"))));
        };
        // Other clones of the archetype share the value, so the change is made to a copy.
        let (registered, mut copy) = template.duplicate().map_err(unusable_archetype)?;
        let target = match field {
            Some(part) => (registered.actor().part_mut)(&mut *copy, part),
            None => Some(&mut *copy as &mut dyn Any),
        };
        if let Some(value) = target.and_then(<dyn Any>::downcast_mut) {
            change(value);
        }
        template.value = copy.into();
        Ok(self)
    }

    /// The actor's first component field of type `T`.
    fn field<T: 'static>(&self) -> Option<(Part, &T)> {
        let actor = self.actor.as_ref()?;
        let part_of = actor.registered_type().ok()?.actor().part;
        let mut fields = (1..).map_while(|part| Some((part, part_of(&*actor.value, part)?)));
        fields.find_map(|(part, field)| Some((part, field.downcast_ref()?)))
    }

    /// Its first component of type `C`, whether that is a field of its actor or attached.
    pub fn component<C: Component>(&self) -> Option<&C> {
        let attached =
            || self.components.iter().find_map(|component| component.value.downcast_ref());
        self.field().map(|(_, field)| field).or_else(attached)
    }

    /// Its actor, if that is an `A`.
    pub fn actor<A: Actor>(&self) -> Option<&A> {
        self.actor.as_ref()?.value.downcast_ref()
    }

    /// Whether it has an actor to spawn.
    pub fn has_actor(&self) -> bool {
        self.actor.is_some()
    }

    /// Its data of type `R`.
    pub fn data<R: Resource>(&self) -> Option<&R> {
        self.data.iter().find_map(|data| data.value.downcast_ref())
    }

    /// Copies the actor, with its position, tags, parent and components, into a spawn. The children are left out.
    pub(crate) fn to_spawn(&self) -> Result<Box<dyn AnySpawn>, FormatError> {
        let template = self.actor.as_ref().ok_or_else(|| FormatError::new("it has no actor"))?;
        let (registered, actor) = template.duplicate()?;
        let mut spawn = (registered.actor().to_spawn)(actor, self.position);
        if !self.tags.is_empty() || self.parent.is_some() || !self.components.is_empty() {
            let options = spawn.options_mut();
            options.tags = self.tags.clone();
            options.parent = self.parent;
            for component in &self.components {
                let (registered, value) = component.duplicate()?;
                options.components.push(registered.boxed_component(value));
            }
        }
        Ok(spawn)
    }

    /// Appends a spawn entry for the actor and for each descendant, depth first, so that a parent precedes its
    /// children.
    pub(crate) fn append_spawn_entries(
        &self,
        list: &mut Vec<SpawnEntry>,
    ) -> Result<(), FormatError> {
        let mut stack = vec![(self, None)];
        while let Some((archetype, parent)) = stack.pop() {
            let index = list.len();
            list.push(SpawnEntry {
                actor: archetype.to_spawn()?,
                parent_offset: parent.map(|parent| index - parent),
            });
            stack.extend(archetype.children.iter().rev().map(|child| (child, Some(index))));
        }
        Ok(())
    }
}

/// [`Archetype`]s by name. A clone is cheap. It needs the feature `serde`.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Archetypes(Arc<BTreeMap<String, Archetype>>);

impl Archetypes {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, in place of any other of that name.
    pub fn with(mut self, name: impl Into<String>, archetype: Archetype) -> Self {
        self.insert(name, archetype);
        self
    }

    pub(crate) fn insert(&mut self, name: impl Into<String>, archetype: Archetype) {
        Arc::make_mut(&mut self.0).insert(name.into(), archetype);
    }

    /// The one of that name.
    pub fn get(&self, name: &str) -> Option<&Archetype> {
        self.0.get(name)
    }

    /// Each with its name, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Archetype)> {
        self.0.iter().map(|(name, archetype)| (name.as_str(), archetype))
    }

    /// Adds the archetypes of `newer`, which replace any of the same names.
    pub(crate) fn merge(&mut self, newer: Self) {
        if self.0.is_empty() || Arc::ptr_eq(&self.0, &newer.0) {
            *self = newer;
        } else {
            for (name, archetype) in newer.iter() {
                self.insert(name, archetype.clone());
            }
        }
    }
}

/// Archetypes. They outlive levels, and are part of snapshots and saves. These need the feature `serde`.
impl World {
    /// The archetypes of every level that has opened or streamed in, and those that have been added.
    pub fn archetypes(&self) -> &Archetypes {
        &self.archetypes
    }

    /// Adds archetypes, in place of any others of their names.
    pub fn add_archetypes(&mut self, archetypes: Archetypes) {
        self.archetypes.merge(archetypes);
    }

    /// A copy of the archetype of that name, to adjust and spawn.
    ///
    /// # Errors
    /// If there is none. The error gives the nearest name.
    pub fn archetype(&self, name: &str) -> Result<Archetype, Error> {
        self.archetypes.get(name).cloned().ok_or_else(|| {
            let known_names = self.archetypes.iter().map(|(name, _)| name);
            let message = FormatError::unknown("archetype", name, known_names).to_string();
            Error::new(ErrorKind::NotFound, message)
        })
    }

    /// Spawns a copy of an archetype's actor and children, which start together as a level's do. Otherwise
    /// it is as [`spawn`](Self::spawn).
    ///
    /// # Errors
    /// If it or a child has no actor, or has a type that cannot be copied. Nothing is spawned then.
    pub fn spawn_archetype(&mut self, archetype: &Archetype) -> Result<ActorId, Error> {
        let mut entries = Vec::new();
        archetype.append_spawn_entries(&mut entries).map_err(unusable_archetype)?;
        let root = self.nested(Call::new("spawn", entries[0].actor.info().object.name), |world| {
            let mut rows = Vec::new();
            let mut ids = Vec::new();
            for entry in entries {
                let row = entry.insert_actor(world, &ids);
                ids.push(row.map(|row| world.store.id(row)));
                rows.extend(row);
            }
            world.start_together(&rows);
            ids[0]
        });
        Ok(root.flatten().unwrap_or_default())
    }
}
