//! Resources in a save.

use std::any::TypeId;

use super::Resources;
use super::borrow::ResourceEntry;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

impl Resources {
    /// Writes them sorted by name, so that the order of insertion does not reach the checksum.
    pub fn save(&self, out: &mut Encoder<'_>) -> FormatResult {
        let Self { entries, unsaved, index: _ } = self;
        let mut sorted = Vec::new();
        for entry in entries.iter().filter(|entry| !unsaved.contains(&entry.info.type_id)) {
            let type_name = (entry.info.type_name)();
            let registered = RegisteredType::of(Kind::Resource, entry.info.type_id, type_name)?;
            sorted.push((&registered.name, type_name, entry));
        }
        sorted.sort_by_key(|&(name, ..)| name);
        out.records("resources", sorted, |out, (_, type_name, entry)| {
            write_typed(Kind::Resource, entry.as_any(), type_name, out)
        })
    }

    /// Takes the unsaved resources of the world that this one replaces, and gives it any of those types in return.
    pub fn swap_unsaved(&mut self, old: &mut Self) {
        if old.unsaved.is_empty() {
            return;
        }
        self.unsaved.clone_from(&old.unsaved);
        let is_unsaved = |entry: &mut ResourceEntry| self.unsaved.contains(&entry.info.type_id);
        let stale = Vec::from_iter(self.entries.extract_if(.., is_unsaved));
        self.entries.extend(old.entries.extract_if(.., is_unsaved));
        old.entries.extend(stale);
        self.rebuild_index();
        old.rebuild_index();
    }

    #[cfg(feature = "inspector")]
    pub fn types(&self) -> impl Iterator<Item = (TypeId, &'static str)> {
        self.entries.iter().map(|entry| (entry.info.type_id, (entry.info.type_name)()))
    }

    /// Takes from `old` its unsaved resources, and those of the given types that are missing here.
    pub fn take_missing(&mut self, old: &mut Self, types: &[TypeId]) {
        self.swap_unsaved(old);
        let is_wanted = |entry: &mut ResourceEntry| {
            let wanted = entry.info.type_id;
            types.contains(&wanted) && self.entries.iter().all(|own| own.info.type_id != wanted)
        };
        let taken = Vec::from_iter(old.entries.extract_if(.., is_wanted));
        self.entries.extend(taken);
        self.rebuild_index();
        old.rebuild_index();
    }
}

impl World {
    pub(crate) fn resource_types(&self) -> Vec<TypeId> {
        self.resources.entries.iter().map(|entry| entry.info.type_id).collect()
    }

    pub(crate) fn leave_resource_out_of_saves(&mut self, type_id: TypeId) {
        self.resources.unsaved.push(type_id);
    }

    /// Has the next restore replace the unsaved resources too.
    #[cfg(feature = "inspector")]
    pub(crate) fn forget_unsaved_resource_types(&mut self) {
        self.resources.unsaved.clear();
    }

    pub(crate) fn unsaved_resource_types(&self) -> &[TypeId] {
        &self.resources.unsaved
    }

    pub(crate) fn any_resource(&self, type_id: TypeId) -> Option<&dyn std::any::Any> {
        Some(self.resources.entries.iter().find(|it| it.info.type_id == type_id)?.as_any())
    }

    pub(in crate::world) fn load_resources(&mut self, world: Fields<'_>) -> FormatResult {
        for node in world.list("resources")? {
            let record = node.fields(&["type", "value"])?;
            let (registered, value) = RegisteredType::read(Kind::Resource, record)?;
            registered.insert_resource(self, value);
        }
        Ok(())
    }
}
