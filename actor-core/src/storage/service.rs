//! Carrying out what hooks have asked of the [`Slots`], between steps.

use super::location::Storage;
use super::settings::StoredSettings;
use super::slot_file::{describe, header_line, key_of, name_of};
use super::slots::{Request, Slot, SlotAction, SlotOutcome, Slots};
use crate::{Error, ErrorKind, Game, GameBuilder};

impl GameBuilder {
    /// Keeps the game's save slots and [settings](Self::setting) in `storage`, and adds the resource [`Slots`]. The
    /// settings are read before the first level starts, and written when they change. It needs the feature `storage`.
    pub fn storage(self, storage: Storage) -> Self {
        let mut service =
            Service { storage, list: Vec::new(), settings: None, keeps_outcomes: false };
        self.unsaved_resource(Slots::default()).between_steps(move |game| service.serve(game))
    }
}

struct Service {
    storage: Storage,
    /// The slots as they are. A hook or a replay may have put another list in the world.
    list: Vec<Slot>,
    /// It is `None` until the first call.
    settings: Option<StoredSettings>,
    /// Whether the last call was in the middle of a rollback, so that nobody has seen its outcomes.
    keeps_outcomes: bool,
}

impl Service {
    fn serve(&mut self, game: &mut Game) -> Result<(), Error> {
        let mut result = match &mut self.settings {
            Some(settings) => settings.update(game),
            None => {
                self.settings = Some(StoredSettings::load(self.storage.clone(), game)?);
                self.list =
                    self.read_list().inspect_err(|it| log::error!("{it}")).unwrap_or_default();
                Ok(())
            }
        };
        let keeps_outcomes = std::mem::replace(&mut self.keeps_outcomes, game.is_catching_up());
        // `world_mut` is avoided when there is nothing to do, since each call makes a timeline take a snapshot.
        let slots = game.world().resource::<Slots>();
        if slots.requests.is_empty() && slots.outcomes.is_empty() && slots.list == self.list {
            return result;
        }
        let mut outcomes = if keeps_outcomes { slots.outcomes.clone() } else { Vec::new() };
        for request in std::mem::take(&mut game.world_mut().resource_mut::<Slots>().requests) {
            let (action, name) = (request.action, request.name.clone());
            let done = self.carry_out(request, game).map_err(|cause| {
                let verb = format!("{action:?}").to_lowercase();
                Error::new(cause.kind(), format!("cannot {verb} the slot {name:?}: {cause}"))
            });
            outcomes.push(SlotOutcome {
                action,
                name,
                error: done.as_ref().err().map(Error::to_string),
            });
            result = result.and(done);
        }
        let slots = game.world_mut().resource_mut::<Slots>();
        slots.outcomes = outcomes;
        if slots.list != self.list {
            slots.list.clone_from(&self.list);
        }
        result
    }

    fn read_list(&self) -> Result<Vec<Slot>, Error> {
        let mut backend = self.storage.backend();
        let mut list = Vec::new();
        for key in backend.keys()? {
            if let Some(name) = name_of(&key) {
                list.push(describe(name, backend.read_first_line(&key).ok().flatten().as_deref()));
            }
        }
        list.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(list)
    }

    fn carry_out(&mut self, request: Request, game: &mut Game) -> Result<(), Error> {
        let Request { action, name, header } = request;
        let key = key_of(&name)?;
        match action {
            SlotAction::Save if game.has_quit() => {
                let message =
                    "the game has quit, and its world is empty: quit a frame after saving";
                return Err(Error::new(ErrorKind::InvalidArgument, message));
            }
            SlotAction::Save => {
                let text = header_line(seconds_since_1970(), header)? + &game.save_to_string()?;
                self.storage.backend().write(&key, &text)?;
                self.list.retain(|slot| slot.name != name);
                let at = self.list.partition_point(|slot| slot.name < name);
                self.list.insert(at, describe(name, Some(&text)));
            }
            SlotAction::Load => {
                let text = self.storage.backend().read(&key)?;
                game.load_from_str(
                    &text.ok_or_else(|| Error::new(ErrorKind::NotFound, "it is empty"))?,
                )?;
                game.resync_input();
            }
            SlotAction::Delete => {
                self.storage.backend().remove(&key)?;
                self.list.retain(|slot| slot.name != name);
            }
        }
        Ok(())
    }
}

fn seconds_since_1970() -> u64 {
    #[cfg(target_family = "wasm")]
    return crate::page::seconds_since_1970();
    #[cfg(not(target_family = "wasm"))]
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}
