//! Actors and their components in a save. They are loaded under the ids that they had, so that handles stay valid.

use std::any::TypeId;
use std::collections::HashMap;

use super::attached::column::Wires;
use super::attached::{Attached, AttachedList};
use super::flags::{ObjectFlags, RowFlags};
use super::place::{Place, Row};
use super::pool::Pool;
use super::saved_flags::{SavedActorFlag, SavedObjectFlag};
use super::slots::Slots;
use super::store::Store;
use crate::id::remap::remap_part;
use crate::id::{ACTOR, ActorId, Part, Target};
use crate::object::type_info::Wire;
use crate::object::wiring::checks::{check_loaded, check_transform};
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::type_registry::{Kind, RegisteredType, write_typed};

pub(crate) const BAD_ID: &str =
    "this id is used twice, or is outside the slots that the file accounts for";

/// The component fields that one actor has gained since it was saved.
#[derive(Default)]
pub(crate) struct FieldChanges {
    /// The part numbers of those that have yet to start.
    pub added: Vec<Part>,
    /// Those that take over an attached component: its saved part number, and the field's.
    pub taken_over: Vec<(Part, Part)>,
}

impl FieldChanges {
    pub fn takes_over(&self, saved_part: Part) -> bool {
        self.taken_over.iter().any(|&(saved, _)| saved == saved_part)
    }
}

impl Store {
    /// Writes an actor's id, type, fields and flags. Spawn order is saved as the order of these records.
    pub fn save_actor(&self, row: Row, out: &mut Encoder<'_>) -> FormatResult {
        let Pool {
            column,
            ids,
            flags,
            layout,
            orders: _,
            // Written with each object.
            states: _,
            intervals: _,
            // These follow from the actors that are loaded.
            part_count: _,
            first_living: _,
            empty_rows: _,
            main: _,
            tracks_changes: _,
            has_attached_colliders: _,
            may_ignore_pause: _,
        } = self.pool(row);
        out.field("id", &ids[row.index as usize])?;
        let actor = column.part(row.index, ACTOR).expect("an empty row is not saved");
        write_typed(Kind::Actor, actor, layout.name(), out)?;
        out.field_unless_default("marks", &SavedActorFlag::list(flags[row.index as usize]))
    }

    pub fn save_attached(&self, id: ActorId, out: &mut Encoder<'_>) -> FormatResult {
        let Some(AttachedList { list, ever_attached, listeners: _ }) =
            self.attachments.by_actor.get(id)
        else {
            return Ok(());
        };
        let present = list.iter().filter(|attached| !attached.is_detached());
        out.records("attached", present, |out, attached| {
            // The state is written with the actor's other objects.
            let Attached { part, info, cell, state: _ } = attached;
            let value = self.attachments.any_value(*cell).expect("a listed component has a value");
            let wires = self.attachments.wires(*cell);
            out.field("part", part)?;
            write_typed(Kind::Component, value, info.object.name, out)?;
            out.field_unless_default("wires", &Vec::from_iter(wires.iter().map(|wire| wire.part)))
        })?;
        out.field_unless_default("attached_ever", ever_attached)
    }

    /// What the store holds besides its actors: the free slots, which decide the ids of future spawns. The first
    /// `skipped` are left out.
    pub fn vacancies(&self, skipped: usize) -> impl Iterator<Item = ActorId> {
        let Self {
            slots,
            // Written with each actor.
            pools: _,
            attachments: _,
            // Loading the actors rebuilds these.
            main_pools: _,
            deferred_pools: _,
            last_order: _,
            spare_transform: _,
        } = self;
        slots.vacancies(skipped)
    }

    /// How many of the first `vacancies` are known to be the same in `other`.
    #[cfg(feature = "rollback")]
    pub fn shared_vacancies(&mut self, other: &Self) -> usize {
        self.slots.shared_vacancies(&other.slots)
    }

    pub fn save_vacancies(vacancies: &Vec<ActorId>, out: &mut Encoder<'_>) -> FormatResult {
        out.field_unless_default("vacant", vacancies)
    }

    /// A store with the save's free slots, and one unclaimed slot for each actor that is about to be loaded or was
    /// `left_out`.
    pub fn load(world: Fields<'_>, left_out: usize) -> Result<Self, FormatError> {
        let vacancies = world.list("vacant")?;
        let mut slots =
            Slots::unclaimed(world.list("actors")?.count() + vacancies.clone().count() + left_out);
        for node in vacancies {
            node.ensure(slots.claim(node.read()?, None), BAD_ID)?;
        }
        Ok(Self { slots, ..Self::default() })
    }

    pub fn slots_to_load(&mut self) -> &mut Slots {
        &mut self.slots
    }

    /// The row of an actor that the file refers to at `node`.
    pub fn require_row(&self, id: ActorId, node: Node<'_>) -> Result<Row, FormatError> {
        self.row(id).ok_or_else(|| node.error(format_args!("the file has no actor {id:?}")))
    }

    /// Loads an actor with its attached components. Its objects count as started, except for new fields.
    pub fn load_actor(
        &mut self,
        record: Fields<'_>,
        registered: &RegisteredType,
        changes: &FieldChanges,
    ) -> Result<Row, FormatError> {
        let id = record.read("id")?;
        let mut flags = SavedActorFlag::to_flags(&record.read_or_default::<Vec<_>>("marks")?);
        let is_deferred = flags.contains(RowFlags::DEFERRED);
        flags.set(RowFlags::EVERY_STAGE, !is_deferred);

        let actor = registered.decode(record.require("value")?)?;
        let pool = (registered.actor().store)(self, actor, !is_deferred)
            .map_err(|error| record.0.error(error))?;
        let row = self.next_row(pool);
        record.require("id")?.ensure(self.slots.claim(id, Some(row)), BAD_ID)?;
        self.fill_row(row, id, flags);

        let pool = self.pool_mut(row);
        let states = pool.states_of(row.index);
        for (part, state) in (0..).zip(&mut pool.states[states]) {
            let is_added = changes.added.contains(&part);
            *state = if is_added {
                pool.layout.initial_states[part as usize]
            } else {
                SavedObjectFlag::to_flags(&[])
            };
        }
        self.load_attached(row, record, changes)?;
        Ok(row)
    }

    fn load_attached(
        &mut self,
        row: Row,
        record: Fields<'_>,
        changes: &FieldChanges,
    ) -> FormatResult {
        let id = self.id(row);
        let ever_attached: Part = record.read_or_default("attached_ever")?;
        record.0.ensure(ever_attached < 1 << 31, "no actor has had so many components")?;
        if ever_attached == 0 && record.get("attached").is_none() {
            return Ok(());
        }
        self.attachments.by_actor.get_or_default(id).ever_attached = ever_attached;
        let layout = self.pool(row).layout.clone();
        let first_attached = layout.parts.len() as Part;
        let mut unused_parts = first_attached..first_attached + ever_attached;
        let mut first_of_type = HashMap::<TypeId, Part>::new();
        for (part, info) in (0..).zip(&layout.parts) {
            first_of_type.entry(info.object.type_id).or_insert(part);
        }

        for node in record.list("attached")? {
            let record = node.fields(&["part", "type", "value", "wires"])?;
            let part = remap_part(id, record.read("part")?);
            let (registered, value) = RegisteredType::read(Kind::Component, record)?;
            let field_type = layout.parts.get(part as usize).map(|field| field.object.type_id);
            if changes.takes_over(record.read("part")?) && field_type == Some(registered.type_id())
            {
                // The migration has given it the number of a new field of its type.
                let field = self.pool_mut(row).column.part_mut(row.index, part);
                registered.assign(field.expect("the field is in the layout"), value);
                continue;
            }
            node.ensure(
                unused_parts.contains(&part),
                "components must be numbered upward, after the fields and within `attached_ever`",
            )?;
            let info = registered.component();
            if let Some(error) = check_transform(layout.info, info) {
                return Err(node.error(error.text()));
            }

            // Each requirement goes to the sibling that met it when saved, or else to the first of its type.
            let saved_wires: Vec<Part> = record.read_or_default("wires")?;
            let mut wires = Wires::new();
            for (number, sibling) in info.required_types().enumerate() {
                let fits = |&part: &Part| {
                    let place = self.place(Target { actor: id, part }).filter(|_| part != ACTOR);
                    place.is_some_and(|place| self.info(place).object.provides(sibling))
                };
                // One sibling may fit several requirements, so the wire in the same position is tried first.
                let candidates = saved_wires.get(number).into_iter().chain(&saved_wires);
                let saved = candidates.map(|&part| remap_part(id, part)).find(fits);
                let first = || match sibling.is_interface {
                    true => Some(self.first_sibling(row.part(ACTOR), sibling)?.part),
                    false => first_of_type.get(&sibling.id).copied(),
                };
                let Some(part) = saved.or_else(first) else {
                    let (name, actor) = (&registered.name, layout.name());
                    return Err(node
                        .error(format_args!("`{name}` requires a sibling that its actor lacks: `{actor}` has none before it")));
                };
                wires.push(Wire { sibling: sibling.id, part });
            }
            let state = SavedObjectFlag::to_flags(&[]);
            self.push_attached(row.part(part), state, registered.boxed_component(value), wires);
            first_of_type.entry(info.object.type_id).or_insert(part);
            unused_parts.start = part + 1;
        }
        let attached = self.attached_to(row).iter().map(|attached| attached.info);
        check_loaded(layout.info, attached).map_err(|error| record.0.error(error))
    }

    pub fn load_object(&mut self, place: Place, record: Fields<'_>) -> FormatResult {
        let state = SavedObjectFlag::to_flags(&record.read_or_default::<Vec<_>>("marks")?);
        self.set_state(place, ObjectFlags::all(), false);
        self.set_state(place, state, true);
        Ok(())
    }
}
