//! An actor's subscriptions, for the inspector.

use super::table::Subscriptions;
use crate::error::short_name;
use crate::id::{ActorId, Target};
use crate::world::inspect::InfoLine;
use crate::world::storage::store::Store;

impl Subscriptions {
    /// Who listens to the actor, and to whom it listens.
    pub fn facts_about(&self, actor: ActorId, store: &Store) -> Vec<InfoLine> {
        let mut facts = Vec::new();
        for (source, topic) in
            self.by_source.iter().flat_map(|(id, all)| all.iter().map(move |it| (id, it)))
        {
            let entries = topic
                .entries
                .iter()
                .filter(|it| it.hold.is_some() && store.place(it.listener).is_some());
            let mut add = |text: &str, links: Vec<Target>| {
                if !links.is_empty() {
                    facts.push(InfoLine {
                        text: format!("{} {text}", short_name(topic.name)),
                        links,
                    });
                }
            };
            add(
                "is heard by",
                entries.clone().filter(|_| source == actor).map(|it| it.listener).collect(),
            );
            let heard = entries.filter(|it| it.listener.actor == actor);
            add(
                "is heard from",
                heard.map(|it| Target { actor: source, part: it.source_part }).collect(),
            );
        }
        facts
    }
}
