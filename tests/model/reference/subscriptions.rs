//! Subscribing and publishing.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{Hook, Kind, Name, Subscription, Topic};

/// Why a subscription is in force.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// A call of `subscribe`, or a `#[listen]` on a field without `refresh`.
    Call,
    /// A field with `refresh` and `#[listen]` holds the source.
    Refresh,
}

/// A subscription that is in force.
#[derive(Clone)]
pub struct Link {
    /// How many links were made before this one. It tells a link from one that replaces it during a `publish`.
    serial: usize,
    pub subscription: Subscription,
    causes: Vec<Cause>,
}

impl Model {
    /// The object that publishes for `source`: itself, or else an actor's first component that declares the message.
    fn publisher(&self, source: Name, topic: Topic) -> Option<Name> {
        self.addressees(source).into_iter().find(|&it| self[it].kind.publishes(topic))
    }

    /// A second subscription with the same arguments keeps the place of the first.
    pub(super) fn subscribe(
        &mut self,
        subscription: Subscription,
        cause: Cause,
    ) -> Result<(), ErrorKind> {
        let Subscription { topic, source, listener } = subscription;
        if !self.is_undestroyed(source) || !self.is_undestroyed(listener) {
            return Err(ErrorKind::Stale);
        }
        let is_handled = self.addressees(listener).iter().any(|&it| self[it].kind != Kind::Mute);
        if self.publisher(source, topic).is_none() || !is_handled {
            return Err(ErrorKind::Wiring);
        }
        if let Some(link) = self.links.iter_mut().find(|link| link.subscription == subscription) {
            link.causes.push(cause);
        } else {
            self.links.push(Link { serial: self.links_made, subscription, causes: vec![cause] });
            self.links_made += 1;
        }
        Ok(())
    }

    pub(super) fn unsubscribe(&mut self, subscription: Subscription) {
        self.links.retain(|link| link.subscription != subscription);
    }

    /// Ends a subscription, unless it has another cause than a field with `refresh`.
    pub(super) fn stop_following(&mut self, subscription: Subscription) {
        for link in self.links.iter_mut().filter(|link| link.subscription == subscription) {
            link.causes.retain(|&cause| cause != Cause::Refresh);
        }
        self.links.retain(|link| !link.causes.is_empty());
    }

    /// Sends to those who listen to the publisher or to its actor. No object gets the message twice.
    pub(super) fn publish(&mut self, source: Name, topic: Topic, ping: usize) {
        if !self.exists(source) {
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
