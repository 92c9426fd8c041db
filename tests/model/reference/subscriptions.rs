//! Subscribing and publishing.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{Hook, Kind, Name, Subscription, Topic};

/// A subscription that is in force.
#[derive(Clone)]
pub struct Link {
    /// How many links were made before this one. It tells a link from one that replaces it during a `publish`.
    serial: usize,
    subscription: Subscription,
    /// Whether it lasts only while a field with `refresh` holds the source.
    depends_on_field: bool,
}

impl Model {
    /// The object that publishes for `source`: itself, or else an actor's first component that declares the message.
    fn publisher(&self, source: Name, topic: Topic) -> Option<Name> {
        let mut candidates = [source].into_iter().chain(self.addressees(source));
        candidates.find(|&it| self[it].kind.publishes(topic))
    }

    /// Whether the source publishes the message, and the listener handles it.
    fn is_well_wired(&self, subscription: Subscription) -> bool {
        let Subscription { topic, source, listener } = subscription;
        self.publisher(source, topic).is_some()
            && self.addressees(listener).iter().any(|&it| self[it].kind != Kind::Mute)
    }

    /// Returns whether the subscription is new. If it is not, it keeps its place in the order.
    fn add_link(&mut self, subscription: Subscription, depends_on_field: bool) -> bool {
        if let Some(link) = self.links.iter_mut().find(|link| link.subscription == subscription) {
            link.depends_on_field &= depends_on_field;
            return false;
        }
        self.links.push(Link { serial: self.links_made, subscription, depends_on_field });
        self.links_made += 1;
        true
    }

    pub(super) fn subscribe(&mut self, subscription: Subscription) -> Result<(), ErrorKind> {
        if !self.is_undestroyed(subscription.source) || !self.is_undestroyed(subscription.listener)
        {
            return Err(ErrorKind::Stale);
        }
        if !self.is_well_wired(subscription) {
            return Err(ErrorKind::Wiring);
        }
        self.add_link(subscription, false);
        Ok(())
    }

    /// Subscribes for a `#[listen]` on a field without `refresh`. The step reports a mistake.
    pub(super) fn listen(&mut self, subscription: Subscription) {
        if self.is_well_wired(subscription) {
            self.add_link(subscription, false);
        } else {
            self.errors.push(ErrorKind::Wiring);
        }
    }

    /// Subscribes for a `#[listen]` on a field with `refresh`. The step reports a mistake, but the subscription is made
    /// even so, and delivers if the source later gains a component that publishes the message.
    pub(super) fn follow(&mut self, subscription: Subscription) {
        if self.add_link(subscription, true) && !self.is_well_wired(subscription) {
            self.errors.push(ErrorKind::Wiring);
        }
    }

    pub(super) fn stop_following(&mut self, subscription: Subscription) {
        self.links.retain(|link| link.subscription != subscription || !link.depends_on_field);
    }

    pub(super) fn unsubscribe(&mut self, subscription: Subscription) {
        self.links.retain(|link| link.subscription != subscription);
    }

    /// Sends to those who listen to the publisher or to its actor. No object gets the message twice.
    pub(super) fn publish(&mut self, source: Name, topic: Topic, ping: usize) {
        if !self.exists(source) && !self.objects.get(source).is_some_and(|it| it.is_being_detached)
        {
            return;
        }
        let Some(publisher) = self.publisher(source, topic) else {
            self.errors.push(ErrorKind::Wiring);
            return;
        };
        let sources = [publisher, self[publisher].actor];
        let mut links = self.links.clone();
        links.retain(|it| {
            it.subscription.topic == topic && sources.contains(&it.subscription.source)
        });
        let mut reached = Vec::new();
        for link in links {
            if self.links.iter().any(|current| current.serial == link.serial) {
                let mut receivers = self.addressees(link.subscription.listener);
                receivers.retain(|receiver| !reached.contains(receiver));
                reached.extend(&receivers);
                self.deliver(receivers, Hook::Heard(topic, ping));
            }
        }
    }
}
