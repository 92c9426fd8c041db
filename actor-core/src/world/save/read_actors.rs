//! Putting saved actors back, under the ids that they had.

use std::any::TypeId;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::read::ensure;
use super::write::field_names;
use crate::id::remap::{Corrections, REMOVED, Renumbering, corrected};
use crate::id::{ACTOR, ActorId, Part, Target};
use crate::object::type_info::Wire;
use crate::object::wiring::checks::check_transform;
use crate::object::wiring::rules::Phase;
use crate::ron::document::Node;
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::storage::attached::Attached;
use crate::world::storage::flags::{ObjectState, RowFlags};
use crate::world::storage::saved_flags::{SavedActorFlag, SavedObjectFlag};
use crate::world::storage::slots::{Row, Slots};
use crate::world::storage::store::Place;
use crate::world::type_registry::{Kind, RegisteredType};

const ACTOR_FIELDS: &[&str] = &[
    "id",
    "type",
    "value",
    "marks",
    "parent",
    "pawn",
    "tags",
    "watchers",
    "attached",
    "attached_ever",
    "objects",
];
const BAD_ID: &str = "this id is used twice, or is outside the slots that the file accounts for";

/// The component fields that their actors' types have gained since the save. They have yet to start.
pub(crate) type Newcomers = Vec<Place>;

pub(crate) struct SavedType {
    registered: &'static RegisteredType,
    /// `None` if its components are as they were.
    renumbering: Option<Rc<Renumbering>>,
    added: Vec<Part>,
}

/// By name.
pub(crate) type Layouts = HashMap<String, SavedType>;

/// Compares the saved layouts with today's, and corrects the ids that are read from now on.
pub(crate) fn corrections(
    saved: Node<'_>,
    state: Fields<'_>,
) -> Result<(Corrections, Layouts), FormatError> {
    let mut layouts = Layouts::new();
    for (name, key, fields) in saved.entries()? {
        let registered = RegisteredType::named_by(Kind::Actor, key)?;
        // A constructor is where a game makes the images and fonts that the save names.
        drop(registered.default());
        let (old, new): (Vec<String>, _) = (fields.read()?, field_names(registered.actor().info));
        let number = |name| {
            new.iter().position(|new| new == name).map_or(REMOVED, |index| index as Part + 1)
        };
        let declared: Vec<Part> = [ACTOR].into_iter().chain(old.iter().map(number)).collect();
        let first_attached = new.len() as Part + 1;
        let added = (1..first_attached).filter(|part| !declared.contains(part)).collect();
        let renumbering = (old != new).then(|| Rc::new(Renumbering { declared, first_attached }));
        layouts.insert(name, SavedType { registered, renumbering, added });
    }
    let mut by_actor = BTreeMap::new();
    if layouts.values().any(|saved| saved.renumbering.is_some()) {
        for record in state.list("actors")? {
            let record = record.fields(ACTOR_FIELDS)?;
            if let Some(renumbering) = &saved_type(&layouts, record)?.renumbering {
                by_actor.insert(record.read("id")?, Rc::clone(renumbering));
            }
        }
    }
    Ok((Corrections::enforce(by_actor), layouts))
}

fn saved_type<'l>(layouts: &'l Layouts, record: Fields<'_>) -> Result<&'l SavedType, FormatError> {
    let node = record.require("type")?;
    let name = node.name().unwrap_or_default();
    layouts.get(&*name).ok_or_else(|| {
        RegisteredType::named_by(Kind::Actor, node)
            .err()
            .unwrap_or_else(|| node.error("`layouts` does not list this type"))
    })
}

impl World {
    pub(crate) fn row_named(&self, id: ActorId, by: Node<'_>) -> Result<Row, FormatError> {
        self.store.row(id).ok_or_else(|| by.error(format_args!("the file has no actor {id:?}")))
    }

    pub(crate) fn read_actors(
        &mut self,
        state: Fields<'_>,
        layouts: &Layouts,
    ) -> Result<Newcomers, FormatError> {
        let (records, vacancies) = (state.list("actors")?, state.list("vacant")?);
        self.store.slots = Slots::unclaimed(records.clone().count() + vacancies.clone().count());
        for node in vacancies {
            ensure(self.store.slots.claim(node.read()?, None), node, BAD_ID)?;
        }
        let (mut rows, mut newcomers) = (Vec::new(), Newcomers::new());
        for record in records {
            let record = record.fields(ACTOR_FIELDS)?;
            let saved = saved_type(layouts, record)?;
            let row = self.read_actor(record, saved)?;
            newcomers.extend(saved.added.iter().map(|&part| row.part(part)));
            rows.push((row, record));
        }
        rows.iter().try_for_each(|&(row, record)| self.read_links(row, record))?;
        self.settle_hierarchy(&rows)?;
        rows.iter().try_for_each(|&(row, record)| self.read_objects(row, record))?;
        Ok(newcomers)
    }

    fn read_actor(&mut self, record: Fields<'_>, saved: &SavedType) -> Result<Row, FormatError> {
        let (id, registered): (ActorId, _) = (record.read("id")?, saved.registered);
        let mut flags = SavedActorFlag::bits(&record.read_or_default::<Vec<_>>("marks")?);
        let is_deferred = flags.intersects(RowFlags::DEFERRED);
        flags.set(RowFlags::EVERY_STAGE, !is_deferred);

        let actor = registered.decode(record.require("value")?)?;
        let pool = (registered.actor().store)(&mut self.store, actor, !is_deferred)
            .map_err(|error| record.0.error(error))?;
        let row = self.store.next_row(pool);
        ensure(self.store.slots.claim(id, Some(row)), record.require("id")?, BAD_ID)?;
        self.store.fill_row(row, id, flags);
        let pool = self.store.pool_mut(row);
        let states = pool.states_of(row.index);
        for (part, state) in (0..).zip(&mut pool.states[states]) {
            *state = if saved.added.contains(&part) { *state } else { SavedObjectFlag::bits(&[]) };
        }
        self.read_attachments(row, record)?;

        if is_deferred {
            self.destroy_queue.expect_finish(id);
        } else if !self.store.layout(row).tick_lists.is_empty() {
            self.schedule.add(row);
        }
        if flags.intersects(RowFlags::DYING) {
            self.mark_row(self.store.id(row), row, RowFlags::DYING);
        }
        if let Some(node) = record.get("tags")
            && let Some(tags) = node.read()?
        {
            ensure(
                self.tags.resume(id, tags),
                node,
                "a tag is listed twice, or is neither owned nor granted",
            )?;
        }
        Ok(row)
    }

    fn read_attachments(&mut self, row: Row, record: Fields<'_>) -> FormatResult {
        let (id, made): (_, Part) = (self.store.id(row), record.read_or_default("attached_ever")?);
        ensure(made < 1 << 31, record.0, "no actor has had so many components")?;
        if made == 0 && record.get("attached").is_none() {
            return Ok(());
        }
        self.store.attachments.get_or_default(id).made = made;
        let layout = self.store.pool(row).layout.clone();
        let mut free = layout.parts.len() as Part..layout.parts.len() as Part + made;
        let mut firsts = HashMap::<TypeId, Part>::new();
        (0..)
            .zip(&layout.parts)
            .for_each(|(part, it)| _ = firsts.entry(it.object.type_id).or_insert(part));

        for node in record.list("attached")? {
            let record = node.fields(&["part", "type", "value", "wires"])?;
            let (part, (registered, value)) = (
                corrected(id, record.read("part")?),
                RegisteredType::read(Kind::Component, record)?,
            );
            ensure(
                free.contains(&part),
                node,
                "components must be numbered upward, after the fields and within `attached_ever`",
            )?;
            let info = registered.component();
            check_transform(layout.info, info)
                .map_or(Ok(()), |error| Err(node.error(error.text())))?;

            let bound: Vec<Part> = record.read_or_default("wires")?;
            let wire = |sibling| {
                let is_one = |&part: &Part| {
                    let place = self.store.place(Target { actor: id, part });
                    place.is_some_and(|place| self.store.info(place).object.type_id == sibling)
                };
                let part = bound
                    .iter()
                    .map(|&part| corrected(id, part))
                    .find(is_one)
                    .or(firsts.get(&sibling).copied());
                let missing = || {
                    node.error(format_args!(
                        "`{}` requires a sibling that its actor lacks",
                        registered.name
                    ))
                };
                Ok(Wire { sibling, part: part.ok_or_else(missing)? })
            };
            let wires = info.required_types().map(wire).collect::<Result<_, FormatError>>()?;
            let attached = Attached { part, info, value, state: SavedObjectFlag::bits(&[]), wires };
            self.store.attachments.get_or_default(id).list.push(attached);
            self.note_attached(row.part(part));
            firsts.entry(info.object.type_id).or_insert(part);
            free.start = part + 1;
        }
        Ok(())
    }

    fn read_links(&mut self, row: Row, record: Fields<'_>) -> FormatResult {
        let id = self.store.id(row);
        if let Some(parent) = record.read_or_default::<Option<ActorId>>("parent")? {
            self.row_named(parent, record.require("parent")?)?;
            self.link(id, Some(parent));
        }
        if let Some(pawn) = record.read_or_default::<Option<ActorId>>("pawn")? {
            let node = record.require("pawn")?;
            self.row_named(pawn, node)?;
            let is_controller = self.store.layout(row).info.phase == Phase::Controllers;
            ensure(
                is_controller && self.controller_of(pawn).is_none(),
                node,
                "a pawn has one controller at most, which is an `#[actor(controller)]`",
            )?;
            self.possession.pawns.get_or_insert_with(id, || pawn);
            self.possession.controllers.get_or_insert_with(pawn, || id);
        }
        record
            .list("watchers")?
            .try_for_each(|watcher| watcher.read::<Target>().map(|it| self.watch(id, it)))
    }

    /// Works out what is inactive. What no root leads to is in a loop.
    fn settle_hierarchy(&mut self, rows: &[(Row, Fields<'_>)]) -> FormatResult {
        let (store, hierarchy) = (&mut self.store, &self.hierarchy);
        let (mut is_reached, mut stack) = (vec![false; store.slots.capacity()], Vec::new());
        for &(root, _) in rows {
            let root = store.id(root);
            hierarchy.walk(root, &mut stack, |id| {
                let (Some(row), None) = (store.row(id), hierarchy.parent(root)) else {
                    return false;
                };
                is_reached[id.slot as usize] = true;
                store.inherit_activity(row, hierarchy.parent(id));
                true
            });
        }
        let is_reached = |row| is_reached[store.id(row).slot as usize];
        rows.iter().try_for_each(|&(row, record)| {
            ensure(is_reached(row), record.0, "this actor's parents form a loop")
        })
    }

    fn read_objects(&mut self, row: Row, record: Fields<'_>) -> FormatResult {
        let id = self.store.id(row);
        if !self.store.flags(row).intersects(RowFlags::DEFERRED) {
            self.observe_transforms(row);
        }
        for record in record.list("objects")? {
            let record =
                record.fields(&["part", "marks", "group", "interval", "waited", "seen"])?;
            let object = Target { actor: id, part: corrected(id, record.read("part")?) };
            let Some(place) = self.store.place(object) else {
                ensure(
                    object.part == REMOVED,
                    record.0,
                    "the actor has no component of this number",
                )?;
                continue;
            };
            let state = SavedObjectFlag::bits(&record.read_or_default::<Vec<_>>("marks")?);
            self.store.set_state(place, self.store.state(place), false);
            self.store.set_state(place, state, true);
            self.store.pool_mut(row).may_ignore_pause |=
                state.intersects(ObjectState::IGNORES_PAUSE);

            let tuned = (
                record.read_or_default("group")?,
                record.read_or_default("interval")?,
                record.read_or_default("waited")?,
            );
            if tuned != Default::default() {
                let overrides = self.schedule.overrides_mut(object);
                (overrides.group, overrides.interval, overrides.waited) = tuned;
                self.schedule.invalidate(id);
            }
            let follower =
                self.transform_observers.followers.get_mut(&(self.store.order(row), place.part));
            if let (Some((_, known)), Some(seen)) = (follower, record.read_or_default("seen")?) {
                *known = seen;
            }
        }
        self.update_tick_checks(row);
        Ok(())
    }
}
