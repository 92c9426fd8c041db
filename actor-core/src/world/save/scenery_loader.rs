//! Bringing back the scenery that a save left out, from today's levels. [`super::scenery`] tells what the save holds.

use std::any::TypeId;
use std::collections::{HashMap, HashSet, VecDeque};

use glam::Vec2;

use super::migration::SavedLayouts;
use super::scenery::{Scenery, positions_by_type};
use crate::collections::type_map::TypeMap;
use crate::id::{ActorId, SublevelId};
use crate::ron::document::Node;
use crate::ron::encode::FormatResult;
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::levels::level::Level;
use crate::world::levels::links::Links;
use crate::world::lifecycle::any_spawn::SpawnEntry;
use crate::world::storage::place::Row;
use crate::world::storage::save::BAD_ID;
use crate::world::storage::store::Store;
use crate::world::type_registry::{Kind, RegisteredType};

/// The most actors that a save may say it has left out.
const MAX_SLOTS: usize = 1 << 24;

/// An entry of a level, as its type and how many of that type precede it.
type EntryKey = (TypeId, u32);

#[derive(Default)]
pub(super) struct SceneryLoader<'d> {
    slots: usize,
    generation: u32,
    levels: Vec<TodaysLevel>,
    /// The id and the record of each reference.
    references: Vec<(ActorId, Fields<'d>)>,
    /// The ids of the references that today's levels have no entry for, sorted.
    pub gone: Vec<ActorId>,
    /// The scenery that has been stored so far.
    pub rows: Vec<Row>,
}

struct TodaysLevel {
    sublevel: Option<SublevelId>,
    name: String,
    links: Links,
    /// The actor of each entry, whether it was saved or has been stored as scenery.
    ids: Vec<Option<ActorId>>,
    waiting: VecDeque<Piece>,
    stored: Vec<(ActorId, u32)>,
}

struct Piece {
    entry: SpawnEntry,
    /// Its position in the level's list.
    position: usize,
    index_in_type: u32,
    /// How many saved actors precede it in spawn order.
    after: usize,
    /// The id by which the save refers to it.
    id: Option<ActorId>,
}

impl<'d> SceneryLoader<'d> {
    /// `node` is the save's `scenery`, and `actors` are the records in its `world`.
    pub fn new(
        node: Option<Node<'d>>,
        scenery: Option<&Scenery>,
        world: Fields<'d>,
        actors: &[Fields<'d>],
        layouts: &SavedLayouts,
    ) -> Result<Self, FormatError> {
        let Some(node) = node else { return Ok(Self::default()) };
        let scenery = scenery.ok_or_else(|| {
            node.error("the save leaves out scenery, so the game needs `GameBuilder::scenery`")
        })?;
        let record = node.fields(&["slots", "generation", "levels"])?;
        let (slots, generation) = (record.read("slots")?, record.read("generation")?);
        node.ensure(slots <= MAX_SLOTS && generation > 0, "no game has had such scenery")?;
        let mut loader = Self { slots, generation, ..Self::default() };

        // The number and the type of each saved actor.
        let mut saved = HashMap::new();
        for (number, &actor) in actors.iter().enumerate() {
            let type_id = layouts.of(actor)?.registered.type_id();
            saved.insert(actor.read::<ActorId>("id")?, (number, type_id));
        }
        let mut declared = HashMap::<Option<SublevelId>, HashMap<EntryKey, _>>::new();
        for list in Fields(world.require("level")?).list("declared")?.map(Fields) {
            let entries = declared.entry(list.read_or_default("sublevel")?).or_default();
            for (id, index) in list.read::<Vec<(ActorId, u32)>>("actors")? {
                entries.extend(saved.get(&id).map(|&(number, it)| ((it, index), (id, number))));
            }
        }
        let mut seen = HashSet::new();
        for node in record.list("levels")? {
            let record = node.fields(&["sublevel", "name", "after", "references"])?;
            let sublevel: Option<SublevelId> = record.read_or_default("sublevel")?;
            node.ensure(seen.insert(sublevel), "this level is listed twice")?;
            let after: usize = record.read("after")?;
            node.ensure(after <= actors.len(), "the save has fewer actors than `after`")?;
            let name: String = record.read("name")?;
            let level = scenery.make_level(&name).map_err(|error| node.locate(error))?;
            let wanted = loader.match_references(record, &level)?;
            let saved = declared.remove(&sublevel).unwrap_or_default();
            let mut level = TodaysLevel::new(level, scenery, &saved, &wanted, after);
            level.sublevel = sublevel;
            level.name = name;
            let found: HashSet<_> = level.waiting.iter().filter_map(|piece| piece.id).collect();
            loader.gone.extend(wanted.into_values().filter(|id| !found.contains(id)));
            loader.levels.push(level);
        }
        loader.gone.sort_unstable();
        Ok(loader)
    }

    /// Finds today's entry for each reference. It is one of the same type at the same point. Failing that, if the level
    /// has as many of that type as before, the one with the same index is taken to have been moved.
    fn match_references(
        &mut self,
        record: Fields<'d>,
        level: &Level,
    ) -> Result<HashMap<EntryKey, ActorId>, FormatError> {
        let positions = positions_by_type(level);
        let bits = |at: Vec2| (at + 0.0).to_array().map(f32::to_bits);
        let mut by_point = HashMap::<_, Vec<u32>>::new();
        for (&type_id, of_type) in &positions {
            for (index, &at) in (0..).zip(of_type) {
                by_point.entry((type_id, bits(at))).or_default().push(index);
            }
        }
        let mut references = Vec::new();
        for node in record.list("references")? {
            let record = node.fields(&["id", "type", "index", "of", "at", "watchers"])?;
            let id: ActorId = record.read("id")?;
            self.references.push((id, record));
            // The game may no longer have the type.
            let Ok(registered) = RegisteredType::named_by(Kind::Actor, record.require("type")?)
            else {
                self.gone.push(id);
                continue;
            };
            let (type_id, index): EntryKey = (registered.type_id(), record.read("index")?);
            let at: Option<Vec2> = record.read_or_default("at")?;
            let here =
                at.and_then(|at| by_point.get(&(type_id, bits(at)))).map_or(&[][..], |it| it);
            let count = positions.get(&type_id).map_or(0, Vec::len);
            let moved = (record.read::<usize>("of")? == count).then_some(index);
            references.push((id, type_id, index, here, moved));
        }
        let mut wanted = HashMap::new();
        for pass in 0..3 {
            references.retain(|&(id, type_id, index, here, moved)| {
                let is_free = |&index: &u32| !wanted.contains_key(&(type_id, index));
                let found = match pass {
                    0 => here.binary_search(&index).ok().map(|_| index).filter(is_free),
                    1 => here.iter().copied().find(is_free),
                    _ => moved.filter(is_free),
                };
                wanted.extend(found.map(|index| ((type_id, index), id)));
                found.is_none()
            });
        }
        self.gone.extend(references.into_iter().map(|it| it.0));
        Ok(wanted)
    }

    /// A store in which only the slots of the saved actors and of the scenery that they refer to are unclaimed.
    pub fn load_store(
        &self,
        world: Fields<'_>,
        actors: &[Fields<'_>],
    ) -> Result<Store, FormatError> {
        let mut store = Store::load(world, self.slots)?;
        if self.slots == 0 {
            return Ok(store);
        }
        let mut reserved = Vec::from_iter(self.references.iter().map(|(id, _)| id.slot));
        for actor in actors {
            reserved.push(actor.read::<ActorId>("id")?.slot);
        }
        reserved.sort_unstable();
        let slots = store.slots_to_load();
        slots.free_unclaimed(&reserved, self.generation);
        for &id in &self.gone {
            world.0.ensure(slots.claim(id, None), BAD_ID)?;
        }
        Ok(store)
    }

    /// Stores the scenery that precedes the saved actor with this number.
    pub fn insert_before(&mut self, number: usize, world: &mut World) -> FormatResult {
        for level in &mut self.levels {
            while let Some(piece) = level.waiting.pop_front_if(|piece| piece.after <= number) {
                let Piece { entry, position, index_in_type, id, .. } = piece;
                if id.is_some_and(|id| !world.store.slots_to_load().offer(id)) {
                    return Err(FormatError::new(BAD_ID));
                }
                let row = entry.insert_actor(world, &level.ids[..position]);
                world.take_errors().map_err(FormatError::new)?;
                let row = row.ok_or_else(|| FormatError::new("the scenery cannot be spawned"))?;
                level.ids[position] = Some(world.store.id(row));
                level.stored.push((world.store.id(row), index_in_type));
                self.rows.push(row);
            }
        }
        Ok(())
    }

    /// Completes the scenery once the rest of the world has been loaded, and returns its ids.
    pub fn finish(self, world: &mut World) -> Result<Vec<ActorId>, FormatError> {
        for (id, record) in self.references {
            world.load_watchers(id, record)?;
        }
        for TodaysLevel { sublevel, name, links, ids, stored, .. } in self.levels {
            let rows = Vec::from_iter(stored.iter().filter_map(|&(id, _)| world.store.row(id)));
            world.resolve_links(&links, &ids, Some(world.game_mode()), &rows);
            world.levels.declare_more(sublevel, &name, stored);
        }
        world.take_errors().map_err(FormatError::new)?;
        Ok(self.rows.into_iter().map(|row| world.store.id(row)).collect())
    }
}

impl TodaysLevel {
    /// Picks the scenery from `level`, and fits it into the spawn order of the `saved` actors that came from that level.
    /// `after` is where the first piece was.
    fn new(
        level: Level,
        scenery: &Scenery,
        saved: &HashMap<EntryKey, (ActorId, usize)>,
        wanted: &HashMap<EntryKey, ActorId>,
        after: usize,
    ) -> Self {
        // If all of a type are scenery and the save has some, it is from before they were, and has all that are left.
        let mut is_all_scenery = TypeMap::<bool>::default();
        for entry in &level.actors {
            let type_id = entry.actor.info().object.type_id;
            *is_all_scenery.entry(type_id).or_insert(true) &= scenery.includes(entry);
        }
        let saved_types: HashSet<TypeId> = saved.keys().map(|key| key.0).collect();
        let mut after = saved.values().map(|it| it.1).fold(after, usize::min);
        let (mut ids, mut waiting) = (Vec::new(), VecDeque::new());
        let mut counts = TypeMap::<u32>::default();
        // Whether each entry has, or will have, an actor.
        let mut exists: Vec<bool> = Vec::new();
        for (position, entry) in level.actors.into_iter().enumerate() {
            let type_id = entry.actor.info().object.type_id;
            let count = counts.entry(type_id).or_default();
            let key = (type_id, *count);
            *count += 1;
            if !scenery.includes(&entry)
                || is_all_scenery[&type_id] && saved_types.contains(&type_id)
            {
                let found = saved.get(&key);
                after = after.max(found.map_or(0, |it| it.1 + 1));
                ids.push(found.map(|it| it.0));
                exists.push(found.is_some());
                continue;
            }
            let has_parent = entry.parent_offset.is_none_or(|offset| exists[position - offset]);
            ids.push(None);
            exists.push(has_parent);
            if has_parent {
                let id = wanted.get(&key).copied();
                waiting.push_back(Piece { entry, position, index_in_type: key.1, after, id });
            }
        }
        let (links, stored) = (*level.links, Vec::new());
        Self { sublevel: None, name: level.name, links, ids, waiting, stored }
    }
}
