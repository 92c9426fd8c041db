//! Subscriptions in a save: one list, in the order in which they were made.

use super::table::{Entry, Hold, Subscription, Subscriptions};
use crate::collections::sort::sort_by_key;
use crate::id::{ActorId, IsKept, Target};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::fields::Fields;
use crate::world::World;
use crate::world::storage::store::Store;
use crate::world::type_registry::{Kind, RegisteredType};

impl Subscriptions {
    pub fn save(&self, store: &Store, is_kept: IsKept<'_>, out: &mut Encoder<'_>) -> FormatResult {
        // The other fields only index this one.
        let mut all = Vec::new();
        for (actor, topics) in self.by_source.iter() {
            for topic in topics {
                for &Entry { number, source_part, listener, hold, has_twin: _ } in &topic.entries {
                    let source = Target { actor, part: source_part };
                    let exists = store.place(source).and(store.place(listener)).is_some()
                        && is_kept(listener.actor);
                    all.extend(
                        hold.filter(|_| exists).map(|hold| (number, source, listener, topic, hold)),
                    );
                }
            }
        }
        sort_by_key(&mut all, |it| it.0);
        out.records("subscriptions", all, |out, (_, source, listener, topic, hold)| {
            out.field("source", &source)?;
            out.field("listener", &listener)?;
            out.field("type", &RegisteredType::of(Kind::Message, topic.message, topic.name)?.name)?;
            out.field_unless_default("hold", &hold)
        })
    }
}

impl World {
    /// Drops the subscriptions to a message that the game no longer has, and those of components that it has removed
    /// and of scenery that is `gone`.
    pub(in crate::world) fn load_subscriptions(
        &mut self,
        world: Fields<'_>,
        gone: &[ActorId],
    ) -> FormatResult {
        for node in world.list("subscriptions")? {
            let record = node.fields(&["source", "listener", "type", "hold"])?;
            let (source, listener): (Target, Target) =
                (record.read("source")?, record.read("listener")?);
            let (name, hold): (String, Hold) =
                (record.read("type")?, record.read_or_default("hold")?);
            if gone.binary_search(&source.actor).is_ok() {
                continue;
            }
            self.store.require_row(source.actor, node)?;
            self.store.require_row(listener.actor, node)?;
            let Some((from, to)) = self.store.place(source).zip(self.store.place(listener)) else {
                continue;
            };
            // A message needs no serde traits to be published, so of several with one name, the two ends tell which.
            let evidence = |it: &&&RegisteredType| {
                let is_handled =
                    self.first_object(to, &|object| object.hooks.handler(it.type_id()).is_some());
                (self.publisher(from, it.type_id()).is_some(), is_handled.is_some())
            };
            let Some(&message) =
                RegisteredType::all_named(Kind::Message, &name).iter().max_by_key(evidence)
            else {
                continue;
            };
            let it = Subscription { source, listener, message: message.type_id() };
            if !self.subscriptions.contains(it) {
                self.subscriptions.push(it, &message.name, hold);
            }
        }
        Ok(())
    }
}
