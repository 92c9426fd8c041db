//! Bringing back the scenery that a save left out, from today's levels. [`super::scenery`] tells what the save holds.

use std::any::TypeId;
use std::collections::{HashMap, HashSet, VecDeque};

use glam::Vec2;

use super::scenery::{Scenery, positions_by_type};
use crate::collections::type_map::TypeMap;
use crate::id::{ActorId, SublevelId};
use crate::math::transform::Transform;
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
    levels: Vec<RebuiltLevel>,
    /// The id and the record of each reference to scenery.
    references: Vec<(ActorId, Fields<'d>)>,
    /// The world transform of each piece that had a saved child.
    parents: HashMap<ActorId, Transform>,
    /// The ids of the scenery that the save refers to and that today's levels have no entry for, sorted.
    pub gone: Vec<ActorId>,
    /// The scenery that has been stored so far.
    pub rows: Vec<Row>,
}

struct RebuiltLevel {
    sublevel: Option<SublevelId>,
    name: String,
    links: Links,
    /// The actor of each entry, whether it was saved or has been stored as scenery.
    ids: Vec<Option<ActorId>>,
    waiting: VecDeque<Piece>,
    /// The scenery that has been stored, and the saved actors, each with its index among today's entries of its type.
    stored: Vec<(ActorId, u32)>,
    saved_indices: HashMap<ActorId, u32>,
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
        actors: &[Fields<'d>],
    ) -> Result<Self, FormatError> {
        let Some(node) = node else { return Ok(Self::default()) };
        let scenery = scenery.ok_or_else(|| {
            node.error("the save leaves out scenery, so the game needs `GameBuilder::scenery`")
        })?;
        let record =
            node.fields(&["slots", "generation", "layouts", "unlisted", "parents", "levels"])?;
        let (slots, generation) = (record.read("slots")?, record.read("generation")?);
        node.ensure(slots <= MAX_SLOTS && generation > 0, "no game has had such scenery")?;
        let gone = record.read_or_default("unlisted")?;
        let parents = record.read_or_default::<Vec<_>>("parents")?.into_iter().collect();
        let mut loader = Self { slots, generation, gone, parents, ..Self::default() };

        // The number of each saved actor, in spawn order.
        let mut saved = HashMap::new();
        for (number, &actor) in actors.iter().enumerate() {
            saved.insert(actor.read::<ActorId>("id")?, number);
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
            let level = RebuiltLevel {
                sublevel,
                name,
                ..RebuiltLevel::new(level, scenery, &saved, &wanted, after)
            };
            let found: HashSet<_> = level.waiting.iter().filter_map(|piece| piece.id).collect();
            loader.gone.extend(wanted.into_values().filter(|id| !found.contains(id)));
            loader.levels.push(level);
        }
        // A saved actor stays, whether or not the level still has it.
        loader.gone.retain(|id| !saved.contains_key(id));
        loader.references.retain(|(id, _)| !saved.contains_key(id));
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

    pub fn references(&self) -> impl Iterator<Item = Fields<'d>> {
        self.references.iter().map(|it| it.1)
    }

    /// A store in which only the slots of the saved actors and of the scenery that they refer to are unclaimed.
    pub fn load_store(
        &self,
        world: Fields<'_>,
        actors: &[Fields<'_>],
    ) -> Result<Store, FormatError> {
        let mut store = Store::load(world, self.slots)?;
        if self.slots == 0 && self.gone.is_empty() {
            return Ok(store);
        }
        let mut reserved = Vec::from_iter(self.references.iter().map(|(id, _)| id.slot));
        reserved.extend(self.gone.iter().map(|id| id.slot));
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

    /// Gives each child of scenery that is gone the transform that it had in the world.
    pub fn keep_orphans_in_place(
        &self,
        actors: &[(Row, Fields<'_>)],
        world: &mut World,
    ) -> FormatResult {
        for &(row, record) in actors.iter().filter(|_| !self.parents.is_empty()) {
            let parent = record.read_or_default::<Option<ActorId>>("parent")?;
            if let Some(was_at) = parent
                .filter(|it| self.gone.binary_search(it).is_ok())
                .and_then(|it| self.parents.get(&it))
                && let Some(transform) = world.transform_mut(world.store.id(row))
            {
                *transform = was_at.compose(transform);
            }
        }
        Ok(())
    }

    /// Completes the scenery once the rest of the world has been loaded, and returns its ids.
    pub fn finish(self, world: &mut World) -> Result<Vec<ActorId>, FormatError> {
        for (id, record) in self.references {
            world.load_watchers(id, record)?;
        }
        for RebuiltLevel { sublevel, name, links, ids, stored, saved_indices, .. } in self.levels {
            let rows = Vec::from_iter(stored.iter().filter_map(|&(id, _)| world.store.row(id)));
            world.resolve_links(&links, &ids, Some(world.game_mode()), &rows);
            // One that the level no longer has gets an index that no entry has.
            world.levels.declare_again(sublevel, &name, stored, &|id| {
                saved_indices.get(&id).copied().unwrap_or(u32::MAX)
            });
        }
        world.take_errors().map_err(FormatError::new)?;
        Ok(self.rows.into_iter().map(|row| world.store.id(row)).collect())
    }
}

impl RebuiltLevel {
    /// Picks the scenery from `level`, and fits it into the spawn order of the `saved` actors that came from that level.
    /// `after` is where the first piece was.
    fn new(
        level: Level,
        scenery: &Scenery,
        saved: &HashMap<ActorId, usize>,
        wanted: &HashMap<EntryKey, ActorId>,
        after: usize,
    ) -> Self {
        let mut after =
            wanted.values().filter_map(|id| saved.get(id).copied()).fold(after, usize::min);
        let (mut ids, mut waiting, mut saved_indices) =
            (Vec::new(), VecDeque::new(), HashMap::new());
        let mut counts = TypeMap::<u32>::default();
        // Whether each entry has, or will have, an actor.
        let mut exists: Vec<bool> = Vec::new();
        for (position, entry) in level.actors.into_iter().enumerate() {
            let type_id = entry.actor.info().object.type_id;
            let count = counts.entry(type_id).or_default();
            let (id, index_in_type) = (wanted.get(&(type_id, *count)).copied(), *count);
            *count += 1;
            // The save may have an actor that is scenery today, or that play has made persistent.
            let in_save = id.and_then(|id| Some((id, *saved.get(&id)?)));
            let has_parent = entry.parent_offset.is_none_or(|offset| exists[position - offset]);
            let is_wanted = in_save.is_none() && has_parent && scenery.includes(&entry);
            ids.push(in_save.map(|it| it.0));
            exists.push(in_save.is_some() || is_wanted);
            if let Some((id, number)) = in_save {
                after = after.max(number + 1);
                saved_indices.insert(id, index_in_type);
            } else if is_wanted {
                waiting.push_back(Piece { entry, position, index_in_type, after, id });
            }
        }
        let (links, stored) = (*level.links, Vec::new());
        Self { sublevel: None, name: level.name, links, ids, waiting, stored, saved_indices }
    }
}
