//! [`Slots`]: the resource through which hooks see the save slots, and ask to use them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Resource;

/// The save slots. [`GameBuilder::storage`](crate::GameBuilder::storage) adds this resource, and it needs the feature
/// `storage`.
///
/// A request is carried out when the step ends, so a save holds the world as the whole frame leaves it. A slot's name
/// may be any text of 1 to 64 bytes.
///
/// ```
/// use actor_core::{Slots, Storage, prelude::*};
///
/// #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
/// struct Hero { transform: Transform, gems: u32 }
///
/// #[behavior]
/// impl Hero {
///     fn tick(&mut self, input: &Input, slots: &mut Slots) {
///         if input.pressed("save") {
///             slots.save("quick", &[("gems", &self.gems.to_string())]);
///         }
///     }
/// }
///
/// let level = Level::new("town").actor(Hero { gems: 7, ..Hero::default() });
/// let mut game = Game::builder().storage(Storage::memory()).build(level)?;
/// game.input_mut().press("save");
/// game.step(0.1)?;
/// let slot = game.world().resource::<Slots>().get("quick").unwrap();
/// assert_eq!(slot.field("gems"), Some("7"));
/// # Ok::<(), Error>(())
/// ```
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Slots {
    pub(super) list: Vec<Slot>,
    pub(super) requests: Vec<Request>,
    pub(super) outcomes: Vec<SlotOutcome>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Request {
    pub action: SlotAction,
    pub name: String,
    pub header: BTreeMap<String, String>,
}

/// What a menu knows of a slot without loading it. It needs the feature `storage`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slot {
    /// Its name.
    pub name: String,
    /// When it was saved, in seconds since 1970.
    pub saved_at: u64,
    /// Whether its header cannot be read. It then has no fields, and loading it tells why.
    pub is_damaged: bool,
    pub(super) header: BTreeMap<String, String>,
}

impl Slot {
    /// A field of the header that it was saved with.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.header.get(name).map(String::as_str)
    }
}

/// What can be asked of a slot. It needs the feature `storage`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SlotAction {
    /// [`Slots::save`].
    Save,
    /// [`Slots::load`].
    Load,
    /// [`Slots::delete`].
    Delete,
}

/// How a request went. It needs the feature `storage`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SlotOutcome {
    /// What was asked.
    pub action: SlotAction,
    /// The slot.
    pub name: String,
    /// Why it failed, if it did. The slot and the game are then as they were, and the step returns the frame's
    /// first such error too.
    pub error: Option<String>,
}

impl Slots {
    /// Every slot, by name.
    pub fn all(&self) -> &[Slot] {
        &self.list
    }

    /// The slot with this name, if there is one.
    pub fn get(&self, name: &str) -> Option<&Slot> {
        self.list.iter().find(|slot| slot.name == name)
    }

    /// Asks to save the game. `header` has the fields that a menu is to show, up to 4 KiB in all.
    pub fn save(&mut self, name: &str, header: &[(&str, &str)]) {
        let header = header.iter().map(|&(key, value)| (key.into(), value.into())).collect();
        self.requests.push(Request { action: SlotAction::Save, name: name.into(), header });
    }

    /// Asks to load a slot, as by [`Game::load`](crate::Game::load).
    pub fn load(&mut self, name: &str) {
        self.ask(SlotAction::Load, name);
    }

    /// Asks to delete a slot.
    pub fn delete(&mut self, name: &str) {
        self.ask(SlotAction::Delete, name);
    }

    fn ask(&mut self, action: SlotAction, name: &str) {
        self.requests.push(Request { action, name: name.into(), header: BTreeMap::new() });
    }

    /// How the last frame's requests went, in order.
    pub fn outcomes(&self) -> &[SlotOutcome] {
        &self.outcomes
    }
}
