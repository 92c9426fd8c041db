//! The `layouts` of a save: which component fields each actor type had when the save was written.
//!
//! A handle names a component by its part number, which shifts when the actor's type gains, loses or reorders a
//! component field. Comparing the saved field names with today's gives the new number for each old one.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::types::SavedTypes;
use crate::id::remap::{REMOVED, RemapGuard, Renumbering};
use crate::id::{ACTOR, IsKept, Part};
use crate::object::fields::{DeclaredPart, declared_parts};
use crate::object::type_info::{ActorInfo, ComponentInfo};
use crate::object::wiring::rules::RuleKind;
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::storage::flags::RowFlags;
use crate::world::storage::save::FieldChanges;
use crate::world::type_registry::{Kind, RegisteredType};

/// How one actor type has changed since the save.
pub(super) struct SavedLayout {
    pub registered: &'static RegisteredType,
    /// The part numbers of the component fields that it has gained, or whose type has changed.
    added_parts: Vec<Part>,
    /// The type of each of its component fields now, in order.
    components: Vec<&'static ComponentInfo>,
    /// `None` if its component fields are as they were.
    renumbering: Option<Rc<Renumbering>>,
}

impl SavedLayout {
    /// A new field of a `unique` type takes over a component of that type which was attached to the actor.
    pub fn changes_for(&self, actor: Fields<'_>) -> Result<FieldChanges, FormatError> {
        let mut changes = FieldChanges { added: self.added_parts.clone(), ..Default::default() };
        let Some(renumbering) = &self.renumbering else { return Ok(changes) };
        for node in actor.list("attached")? {
            let record = Fields(node);
            let component =
                RegisteredType::named_by(Kind::Component, record.require("type")?)?.component();
            let saved: Part = record.read("part")?;
            let can_move = saved as usize >= renumbering.declared.len()
                && !changes.takes_over(saved)
                && component.wiring_info.rules.iter().any(|rule| rule.kind == RuleKind::Unique);

            let is_of_type = |&part: &Part| {
                self.components[part as usize - 1].object.type_id == component.object.type_id
            };
            if can_move && let Some(index) = changes.added.iter().position(is_of_type) {
                changes.taken_over.push((saved, changes.added.remove(index)));
            }
        }
        Ok(changes)
    }
}

/// The layouts of a save, by type name.
pub(super) struct SavedLayouts(HashMap<String, SavedLayout>);

impl SavedLayouts {
    /// `of_scenery` has those of the scenery that the save refers to, whose types the game may no longer have.
    pub fn load(
        node: Node<'_>,
        of_scenery: Option<Node<'_>>,
        types: Option<&SavedTypes>,
    ) -> Result<Self, FormatError> {
        let mut layouts = HashMap::new();
        let mut entries = of_scenery.map(Node::entries).transpose()?.unwrap_or_default();
        entries.retain(|(name, ..)| RegisteredType::named(Kind::Actor, name).is_ok());
        entries.extend(node.entries()?);
        for (type_name, key, fields) in entries {
            let registered = RegisteredType::named_by(Kind::Actor, key)?;
            // A game makes its images and fonts in constructors, and the save may refer to those by name.
            drop(registered.default());

            let old: Vec<String> = fields.read()?;
            let info = registered.actor().info;
            let new = field_names(info);
            let components =
                Vec::from_iter(declared_parts(info.fields).iter().map(|it| it.component));
            let new_part = |name: &String| {
                let index = new.iter().position(|new| new == name)?;
                let component = components[index];
                let is_retyped =
                    types.is_some_and(|types| types.was_other_type(&type_name, name, component));
                (!is_retyped).then_some(index as Part + 1)
            };
            let new_part = |name| new_part(name).unwrap_or(REMOVED);
            let declared: Vec<Part> = [ACTOR].into_iter().chain(old.iter().map(new_part)).collect();
            let first_attached = new.len() as Part + 1;
            let added_parts: Vec<_> =
                (1..first_attached).filter(|part| !declared.contains(part)).collect();
            let renumbering = (old != new || !added_parts.is_empty()).then(|| {
                Rc::new(Renumbering { declared, first_attached, now_declared: Vec::new() })
            });
            layouts.insert(
                type_name,
                SavedLayout { registered, added_parts, components, renumbering },
            );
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
                let layout = self.of(actor)?;
                let Some(mut renumbering) = layout.renumbering.clone() else { continue };
                let taken_over = layout.changes_for(actor)?.taken_over;
                if !taken_over.is_empty() {
                    Rc::make_mut(&mut renumbering).now_declared = taken_over;
                }
                by_actor.insert(actor.read("id")?, renumbering);
            }
        }
        Ok(RemapGuard::install(by_actor))
    }
}

impl World {
    /// Writes the layout of each type that has an actor which `is_kept` accepts.
    pub(crate) fn write_layouts(&self, is_kept: IsKept<'_>, out: &mut Encoder<'_>) -> FormatResult {
        let (store, mut layouts) = (&self.store, BTreeMap::new());
        for row in
            store.rows_unless(RowFlags::VACANT, |_| true).filter(|&row| is_kept(store.id(row)))
        {
            let info = store.layout(row).info;
            let registered =
                RegisteredType::of(Kind::Actor, info.object.type_id, info.object.name)?;
            layouts.entry(&registered.name).or_insert_with(|| field_names(info));
        }
        out.value(&layouts)
    }
}

/// The name of each declared component, in order. One in a bundle is `bundle.name`, and an element of an array is
/// `name[index]`.
fn field_names(info: &ActorInfo) -> Vec<String> {
    let name = |DeclaredPart { path, element, .. }| match element {
        Some(index) => format!("{path}[{index}]"),
        None => path,
    };
    declared_parts(info.fields).into_iter().map(name).collect()
}
