//! Filling in the handles that a level's actors hold to each other. [`crate::id::links`] tells how.

use crate::error::{Error, ErrorKind};
use crate::id::{ACTOR, ActorId};
use crate::ron::encode::FormatResult;
use crate::world::World;
use crate::world::storage::place::Row;
use crate::world::type_registry::{Kind, RegisteredType};

/// An actor of a level is named by its position in the level's list, and the game mode by `None`.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Links {
    /// The actor of each entry.
    pub targets: Vec<Option<usize>>,
    /// The actors that hold placeholders.
    pub holders: Vec<Option<usize>>,
}

impl World {
    /// `ids` has the actor at each position of the level's list, if there is one. `new` has those that have just been
    /// stored. The others have survived from before, and keep their handles.
    pub(in crate::world) fn resolve_links(
        &mut self,
        links: &Links,
        ids: &[Option<ActorId>],
        mode: Option<ActorId>,
        new: &[Row],
    ) {
        if links.holders.is_empty() {
            return;
        }
        let id_of = |position: &Option<usize>| {
            position.map_or(mode, |at| *ids.get(at)?).unwrap_or_default()
        };
        let mut holders = Vec::from_iter(links.holders.iter().map(id_of));
        holders.sort_unstable();
        crate::id::links::resolve(links.targets.iter().map(id_of).collect(), &mut || {
            for &row in new {
                let id = self.store.id(row);
                if holders.binary_search(&id).is_ok()
                    && let Err(cause) = self.write_and_read_again(row)
                {
                    let message =
                        format!("cannot fill in the handles that the level gives {id:?}: {cause}");
                    self.errors.push(Error::new(ErrorKind::NotSaveable, message).with_actor(id));
                }
            }
        });
    }

    fn write_and_read_again(&mut self, row: Row) -> FormatResult {
        let attached = self.store.attached_to(row).iter().map(|it| (Kind::Component, it.part));
        for (kind, part) in Vec::from_iter([(Kind::Actor, ACTOR)].into_iter().chain(attached)) {
            let (place, object) = (row.part(part), self.store.info(row.part(part)).object);
            // An archetype that was made in code may attach a component that no file could have given a handle.
            let registered = RegisteredType::find(kind, object.type_id).filter(|it| it.has_codec());
            let Some((registered, value)) = registered.zip(self.store.any_object(place)) else {
                continue;
            };
            let value = registered.decode(registered.document(value)?.root())?;
            registered.assign(
                self.store_mut().any_object(place).expect("it was there a moment ago"),
                value,
            );
        }
        Ok(())
    }
}
