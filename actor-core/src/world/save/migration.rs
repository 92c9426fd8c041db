//! The `layouts` of a save: which component fields each actor type had when the save was written.
//!
//! A handle names a component by its part number, which shifts when the actor's type gains, loses or reorders a
//! component field. Comparing the saved field names with today's gives the new number for each old one.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::id::remap::{REMOVED, RemapGuard, Renumbering};
use crate::id::{ACTOR, Part};
use crate::object::type_info::ActorInfo;
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::type_registry::{Kind, RegisteredType};

/// How one actor type has changed since the save.
pub(super) struct SavedLayout {
    pub registered: &'static RegisteredType,
    /// The part numbers of the component fields that it has gained.
    pub added_parts: Vec<Part>,
    /// `None` if its component fields are as they were.
    renumbering: Option<Rc<Renumbering>>,
}

/// The layouts of a save, by type name.
pub(super) struct SavedLayouts(HashMap<String, SavedLayout>);

impl SavedLayouts {
    pub fn load(node: Node<'_>) -> Result<Self, FormatError> {
        let mut layouts = HashMap::new();
        for (type_name, key, fields) in node.entries()? {
            let registered = RegisteredType::named_by(Kind::Actor, key)?;
            // A game makes its images and fonts in constructors, and the save may refer to those by name.
            drop(registered.default());

            let old: Vec<String> = fields.read()?;
            let new = field_names(registered.actor().info);
            let new_part = |name| {
                new.iter().position(|new| new == name).map_or(REMOVED, |index| index as Part + 1)
            };
            let declared: Vec<Part> = [ACTOR].into_iter().chain(old.iter().map(new_part)).collect();
            let first_attached = new.len() as Part + 1;
            let added_parts = (1..first_attached).filter(|part| !declared.contains(part)).collect();
            let renumbering =
                (old != new).then(|| Rc::new(Renumbering { declared, first_attached }));
            layouts.insert(type_name, SavedLayout { registered, added_parts, renumbering });
        }
        Ok(Self(layouts))
    }

    /// The layout of the type that an actor's record names.
    pub fn of(&self, actor: Fields<'_>) -> Result<&SavedLayout, FormatError> {
        let node = actor.require("type")?;
        if let Some(layout) = self.0.get(&*node.name().unwrap_or_default()) {
            return Ok(layout);
        }
        RegisteredType::named_by(Kind::Actor, node)?;
        Err(node.error("`layouts` does not list this type"))
    }

    /// Has every component id that this thread reads renumbered, until the result is dropped.
    pub fn renumber_ids(&self, actors: &[Fields<'_>]) -> Result<RemapGuard, FormatError> {
        let mut by_actor = BTreeMap::new();
        if self.0.values().any(|layout| layout.renumbering.is_some()) {
            for &actor in actors {
                if let Some(renumbering) = &self.of(actor)?.renumbering {
                    by_actor.insert(actor.read("id")?, Rc::clone(renumbering));
                }
            }
        }
        Ok(RemapGuard::install(by_actor))
    }
}

impl World {
    /// Writes the layout of each type that has an actor.
    pub(crate) fn write_layouts(&self, out: &mut Encoder<'_>) -> FormatResult {
        let mut layouts = BTreeMap::new();
        for pool in self.store.pools().iter().filter(|pool| pool.empty_rows < pool.ids.len()) {
            let info = pool.layout.info;
            let registered =
                RegisteredType::of(Kind::Actor, info.object.type_id, info.object.name)?;
            layouts.insert(&registered.name, field_names(info));
        }
        out.value(&layouts)
    }
}

/// The name of each declared component, in order. An element of an array is `name[index]`.
fn field_names(info: &ActorInfo) -> Vec<String> {
    let mut names = Vec::new();
    for field in info.fields {
        match field.len {
            Some(len) => names.extend((0..len).map(|index| format!("{}[{index}]", field.name))),
            None => names.push(field.name.to_owned()),
        }
    }
    names
}
