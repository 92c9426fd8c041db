//! `#[listen]`: subscribing an object to the actors in its `#[find]` fields.

use super::table::Subscription;
use crate::id::{ACTOR, ActorId};
use crate::object::find_field::FindInfo;
use crate::object::type_key::TypeKey;
use crate::world::World;
use crate::world::storage::place::Place;

impl World {
    /// Subscribes the object at `place` to the `sources` that its field `find` holds.
    pub(in crate::world) fn listen_to(
        &mut self,
        place: Place,
        find: &FindInfo,
        sources: &[ActorId],
    ) {
        for message in find.listens {
            self.listen_for(place, find, message, sources);
        }
    }

    /// As `listen_to`, for one of the field's messages.
    pub(in crate::world) fn listen_for(
        &mut self,
        place: Place,
        find: &FindInfo,
        message: &TypeKey,
        sources: &[ActorId],
    ) {
        let listener = self.store.target(place);
        for &source in sources {
            let Some(row) = self.store.row(source) else { continue };
            let it = Subscription { source: source.into(), listener, message: message.id };
            let checked = self.check_subscription(row.part(ACTOR), place, message);
            // A followed subscription is made even if it is a mistake, so that the mistake is reported once.
            let is_new = !find.refresh || self.subscriptions.follow(it, message.name);
            match checked {
                Err(error) if is_new => self.errors.push(error),
                Ok(()) if !find.refresh => self.subscriptions.subscribe(it, message.name),
                _ => {}
            }
        }
    }

    /// Makes an object follow exactly the actors that its fields with `refresh` hold now.
    pub(in crate::world) fn follow_fields(&mut self, place: Place) {
        let (mut sources, mut follows_any) = (Vec::new(), false);
        self.subscriptions.begin_following();
        for site in self.store.find_sites(place) {
            if site.info.refresh
                && !site.info.listens.is_empty()
                && let Some(object) = self.store.any_object(place)
            {
                site.read(object, &mut sources);
                self.listen_to(place, site.info, &sources);
                follows_any = true;
            }
        }
        if follows_any {
            self.subscriptions.drop_unfollowed(self.store.target(place));
        }
    }
}
