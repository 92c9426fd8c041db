//! The `types` of a save: what the program that wrote it declared about each type in it.
//!
//! An object's state alone does not tell whether a setting came from its type or from a call. With the old declarations
//! at hand, a load can tell which of them the program has changed, and apply just those.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::id::{ACTOR, IsKept, Target};
use crate::object::fields::declared_parts;
use crate::object::find_field::FindSite;
use crate::object::type_info::{ActorInfo, ComponentInfo, ObjectInfo};
use crate::ron::encode::{Encoder, FormatResult};
use crate::world::World;
use crate::world::storage::flags::{ObjectFlags, RowFlags};
use crate::world::storage::place::Row;
use crate::world::type_registry::{Kind, RegisteredType};

/// The declarations, by type name.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SavedTypes {
    actors: BTreeMap<String, Declaration>,
    components: BTreeMap<String, Declaration>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Declaration {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    options: Vec<TypeOption>,
    /// The type of each of an actor's component fields.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<String, String>,
    /// Each `#[listen]`, as the field and the message.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    listens: Vec<(String, String)>,
}

/// The options that are copied into each new object's flags. A type's other options are read as they are needed.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum TypeOption {
    TickWhenPaused,
    AlwaysRun,
    Persistent,
}

impl TypeOption {
    const ALL: [Self; 3] = [Self::TickWhenPaused, Self::AlwaysRun, Self::Persistent];

    /// `actor` is `None` for a component.
    fn is_declared(self, object: &ObjectInfo, actor: Option<&ActorInfo>) -> bool {
        match self {
            Self::TickWhenPaused => object.defaults.tick_when_paused,
            Self::AlwaysRun => object.defaults.always_run,
            Self::Persistent => actor.is_some_and(|actor| actor.persistent),
        }
    }
}

impl Declaration {
    fn of(object: &ObjectInfo, actor: Option<&ActorInfo>) -> Self {
        let options =
            TypeOption::ALL.into_iter().filter(|option| option.is_declared(object, actor));
        let fields = actor.map_or(&[][..], |actor| actor.fields);
        let mut listens = Vec::new();
        for site in FindSite::all(object, fields) {
            listens.extend(site.info.listens.iter().map(|it| (site.path(), it.name.to_owned())));
        }
        let fields = declared_parts(fields)
            .into_iter()
            .map(|it| (it.path, it.component.object.name.to_owned()));
        Self { options: options.collect(), fields: fields.collect(), listens }
    }
}

/// The type of a component field need not be registered, since its actor's serde impls write it.
fn name_in_save(kind: Kind, object: &'static ObjectInfo) -> &'static str {
    RegisteredType::of(kind, object.type_id, object.name)
        .map_or(object.name, |registered| &registered.name)
}

impl SavedTypes {
    fn declaration_of(&self, object: &'static ObjectInfo) -> Option<&Declaration> {
        match object.is_actor {
            true => self.actors.get(name_in_save(Kind::Actor, object)),
            false => self.components.get(name_in_save(Kind::Component, object)),
        }
    }

    /// Whether a component field, named as in `layouts`, held another type than it does now.
    pub fn was_other_type(&self, actor: &str, field: &str, now: &ComponentInfo) -> bool {
        let field = field.split('[').next().unwrap_or(field);
        let saved = self.actors.get(actor).and_then(|actor| actor.fields.get(field));
        saved.is_some_and(|saved| saved != now.object.name)
    }
}

impl World {
    pub(crate) fn write_types(&self, is_kept: IsKept<'_>, out: &mut Encoder<'_>) -> FormatResult {
        let store = &self.store;
        let mut types = SavedTypes::default();
        let mut seen = crate::collections::type_map::TypeMap::<()>::default();
        for row in
            store.rows_unless(RowFlags::VACANT, |_| true).filter(|&row| is_kept(store.id(row)))
        {
            for place in store.objects(row) {
                let object = store.info(place).object;
                if seen.insert(object.type_id, ()).is_some() {
                    continue;
                }
                let actor = (place.part == ACTOR).then(|| store.layout(row).info);
                let (kind, all) = match actor {
                    Some(_) => (Kind::Actor, &mut types.actors),
                    None => (Kind::Component, &mut types.components),
                };
                all.insert(name_in_save(kind, object).to_owned(), Declaration::of(object, actor));
            }
        }
        out.value(&types)
    }

    /// Gives a loaded actor's objects each option that their type has gained or lost since the save, and adds those that
    /// changed to `changed`.
    pub(super) fn apply_new_options(
        &mut self,
        row: Row,
        types: &SavedTypes,
        changed: &mut impl Extend<Target>,
    ) {
        let mut next = Some(row.part(ACTOR));
        while let Some(place) = next {
            next = self.store.next_object(place);
            let object = self.store.info(place).object;
            let actor = (place.part == ACTOR).then(|| self.store.layout(row).info);
            let Some(saved) = types.declaration_of(object) else { continue };
            for option in TypeOption::ALL {
                let is_on = option.is_declared(object, actor);
                if is_on != saved.options.contains(&option) {
                    match option {
                        TypeOption::TickWhenPaused => {
                            self.store.set_state(place, ObjectFlags::WHEN_PAUSED, is_on)
                        }
                        TypeOption::AlwaysRun => {
                            self.store.set_state(place, ObjectFlags::ALWAYS_RUN, is_on)
                        }
                        TypeOption::Persistent => {
                            self.store.set_flags(row, RowFlags::PERSISTENT, is_on)
                        }
                    };
                    changed.extend([self.store.target(place)]);
                }
            }
        }
    }

    /// Subscribes a loaded actor's objects for each `#[listen]` that their type has gained since the save. One on a field
    /// with `refresh` needs nothing here, since the end of the next frame sees to it.
    pub(super) fn apply_new_listens(&mut self, row: Row, types: Option<&SavedTypes>) {
        let (mut next, mut sources) = (Some(row.part(ACTOR)), Vec::new());
        while let Some(place) = next {
            next = self.store.next_object(place);
            for site in self.store.find_sites(place) {
                let saved = types.and_then(|it| it.declaration_of(self.store.info(place).object));
                for message in site.info.listens.iter().filter(|_| !site.info.refresh) {
                    let listen = (site.path(), message.name.to_owned());
                    if saved.is_none_or(|saved| !saved.listens.contains(&listen))
                        && let Some(object) = self.store.any_object(place)
                    {
                        site.read(object, &mut sources);
                        self.listen_for(place, site.info, message, &sources);
                    }
                }
            }
        }
    }
}
