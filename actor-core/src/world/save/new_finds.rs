//! Fills the `#[find]` fields that a save does not hold, because the game has gained them since or does not write them.

use crate::id::remap::remap_part;
use crate::id::{ACTOR, Part};
use crate::object::find_field::FindSite;
use crate::ron::document::{Document, Node};
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::lookup::find::{FieldInSave, FindMode};
use crate::world::storage::flags::ObjectFlags;
use crate::world::storage::place::{Place, Row};
use crate::world::type_registry::{Kind, RegisteredType};

impl World {
    /// `saved` is the actor's record.
    pub(super) fn fill_unsaved_finds(&mut self, row: Row, saved: Fields<'_>) {
        let in_save = |world: &World, place: Place, site: &FindSite| {
            let has_field = |holder: Option<Node<'_>>| {
                holder.and_then(|holder| world.find_node(holder, place, site)).is_some()
            };
            // A new component has yet to start, and that fills its fields.
            if has_field(world.saved_holder(place, saved))
                || !world.store.state(place).intersects(ObjectFlags::CREATED)
            {
                FieldInSave::Present
            } else if has_field(world.holder_document(place).as_ref().map(Document::root)) {
                FieldInSave::Added
            } else {
                FieldInSave::Unknown
            }
        };
        self.fill_all_finds(row, FindMode::Unsaved(&in_save));
    }

    /// The saved value that holds an object: its actor's, or its own if it is attached.
    fn saved_holder<'d>(&self, place: Place, actor: Fields<'d>) -> Option<Node<'d>> {
        if self.store.is_declared(place) {
            return actor.get("value");
        }
        let id = self.store.id(place.row);
        let is_own = |node: &Node<'_>| {
            Fields(*node).read::<Part>("part").is_ok_and(|it| remap_part(id, it) == place.part)
        };
        actor.list("attached").ok()?.find(is_own)?.field("value")
    }

    /// The same value as the game writes it now.
    fn holder_document(&self, place: Place) -> Option<Document> {
        let (kind, holder) = match self.store.is_declared(place) {
            true => (Kind::Actor, place.row.part(ACTOR)),
            false => (Kind::Component, place),
        };
        let object = self.store.info(holder).object;
        let registered = RegisteredType::of(kind, object.type_id, object.name).ok()?;
        registered.document(self.store.any_object(holder)?).ok()
    }

    /// Leads from that value to the field.
    fn find_node<'d>(&self, mut node: Node<'d>, place: Place, site: &FindSite) -> Option<Node<'d>> {
        if let Some(field) = self.store.layout(place.row).fields.get(place.part as usize) {
            node = field.path.split_terminator('.').try_fold(node, Node::field)?;
            node = field.element.map_or(Some(node), |index| node.children().nth(index))?;
        }
        match site.info.name.parse() {
            // The field of a tuple struct. A struct of only one is written as that field.
            Ok(index) => node.children().nth(index).or((index == 0).then_some(node)),
            Err(_) => site.names().try_fold(node, Node::field),
        }
    }
}
