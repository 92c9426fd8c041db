//! Subscribing and publishing.

use actor_core::ErrorKind;

use super::Model;
use crate::interface::{Hook, Kind, Name, Subscription, Topic};
use crate::situations::Situation;

/// A subscription that is in force.
#[derive(Clone, Copy)]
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
        let is_new = self.add_link(subscription, false);
        Situation::SubscribedTwice.note_if(!is_new);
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
            Situation::ListenToUnfitSource.note();
            self.errors.push(ErrorKind::Wiring);
        }
    }

    pub(super) fn stop_following(&mut self, subscription: Subscription) {
        let Some(link) = self.link(subscription) else { return };
        let source_remains = self.exists(subscription.source);
        if link.depends_on_field {
            Situation::FollowedSourceLeavesField.note_if(source_remains);
            self.links.retain(|link| link.subscription != subscription);
        } else {
            Situation::SubscriptionOutlastsField.note_if(source_remains);
        }
    }

    /// This also ends a subscription that follows a field, until its source leaves the field and enters it again.
    pub(super) fn unsubscribe(&mut self, subscription: Subscription) {
        let is_followed = self.link(subscription).is_some_and(|link| link.depends_on_field);
        Situation::UnsubscribedFromFollowedSource.note_if(is_followed);
        self.links.retain(|link| link.subscription != subscription);
    }

    fn link(&self, subscription: Subscription) -> Option<Link> {
        self.links.iter().copied().find(|link| link.subscription == subscription)
    }

    /// The subscriptions to a publisher or to its actor, oldest first.
    fn links_to(&self, publisher: Name, topic: Topic) -> Vec<Link> {
        let sources = [publisher, self[publisher].actor];
        let is_wanted = |it: Subscription| it.topic == topic && sources.contains(&it.source);
        self.links.iter().copied().filter(|link| is_wanted(link.subscription)).collect()
    }

    /// Sends to each listener that has subscribed before the call, and still is subscribed when its turn comes. No
    /// object gets the message twice.
    pub(super) fn publish(&mut self, source: Name, topic: Topic, ping: usize) {
        if !self.objects.get(source).is_some_and(|it| it.exists || it.is_being_detached) {
            return;
        }
        let Some(publisher) = self.publisher(source, topic) else {
            Situation::UndeclaredPublish.note();
            self.errors.push(ErrorKind::Wiring);
            return;
        };
        let links = self.links_to(publisher, topic);
        self.note_listeners(&links, source, publisher);
        let first_new = self.links_made;
        let mut reached = Vec::new();
        for link in links {
            if !self.links.iter().any(|current| current.serial == link.serial) {
                Situation::UnsubscribedDuringPublish.note();
                continue;
            }
            let mut receivers = self.addressees(link.subscription.listener);
            Situation::ReachedTwice.note_if(receivers.iter().any(|it| reached.contains(it)));
            receivers.retain(|receiver| !reached.contains(receiver));
            reached.extend(&receivers);
            self.deliver(receivers, Hook::Heard(topic, ping));
        }
        let has_new = self.links_to(publisher, topic).iter().any(|link| link.serial >= first_new);
        Situation::SubscribedDuringPublish.note_if(has_new);
    }

    fn note_listeners(&self, links: &[Link], source: Name, publisher: Name) {
        let mut hearing = 0;
        for &Link { subscription, depends_on_field, .. } in links {
            Situation::ListenerWentBeforePublish.note_if(!self.exists(subscription.listener));
            if self.gets_messages(subscription.listener) {
                hearing += 1;
                Situation::ActorSubscriptionCoversComponent
                    .note_if(subscription.source != publisher);
                Situation::ComponentPublishesForActor.note_if(source != publisher);
                Situation::EndingSourceHasListener.note_if(!self.is_undestroyed(source));
                Situation::FollowedSourceIsHeard.note_if(depends_on_field);
            }
        }
        Situation::SeveralListenersHear.note_if(hearing > 1);
    }

    /// Drops the subscriptions of which an end has gone, once a level has closed.
    pub(super) fn drop_ended_links(&mut self) {
        for link in std::mem::take(&mut self.links) {
            match (self.exists(link.subscription.source), self.exists(link.subscription.listener)) {
                (true, true) => {
                    Situation::SubscriptionCrossesLevels.note();
                    self.links.push(link);
                }
                (false, false) => {}
                _ => Situation::SubscriptionLosesOneEndWithLevel.note(),
            }
        }
    }
}
