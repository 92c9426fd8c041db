//! The table of subscriptions.
//!
//! Each source has a list for each type of message, in the order of subscribing, so a `publish` visits only its
//! listeners. A subscription that ends leaves a gap there, until half of the list is gaps. A hash table by pair of actors
//! finds any one subscription, and nothing depends on its order.

use std::any::TypeId;
use std::collections::HashMap;

use smallvec::SmallVec;

use crate::collections::clone_fields::clone_fields;
use crate::collections::id_list::IdList;
use crate::collections::sparse_set::SparseSet;
use crate::collections::stamp::Stamped;
use crate::id::{ActorId, Part, Target};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subscription {
    pub source: Target,
    pub listener: Target,
    pub message: TypeId,
}

/// What keeps a subscription going.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Hold {
    /// A call of `subscribe`, or a `#[listen]` on a field without `refresh`.
    #[default]
    Direct,
    /// A `#[listen]` on a field with `refresh`, for as long as that holds the source.
    Followed,
    Both,
    /// `unsubscribe` has ended one that is followed. It hears nothing, and is kept so that it is not made again.
    Muted,
}

/// A subscription in its source's list.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// It counts up through the whole world.
    pub number: u64,
    pub source_part: Part,
    pub listener: Target,
    /// `None` for a gap.
    pub hold: Option<Hold>,
    /// Whether another entry has been for the same two actors, so that one object might hear a message twice.
    pub has_twin: bool,
}

/// The subscriptions to one type of message from one actor and its components.
#[derive(Clone)]
pub(super) struct Topic {
    pub message: TypeId,
    #[cfg_attr(not(feature = "serde"), expect(dead_code, reason = "only saves ask"))]
    pub name: &'static str,
    pub entries: Vec<Entry>,
    gaps: usize,
}

#[derive(Clone, Copy)]
struct Link {
    subscription: Subscription,
    number: u64,
    /// The last round of `follow` in which a field held its source.
    followed_in: u64,
}

/// How far a `publish` has got. It stays valid whatever the handlers do to the list.
pub(super) struct Cursor {
    index: usize,
    /// The number of the last entry that was visited, and of the last that is to be.
    after: u64,
    last: u64,
}

type Links = SmallVec<[Link; 1]>;

#[derive(Default)]
pub(crate) struct Subscriptions {
    pub(super) by_source: SparseSet<Vec<Topic>>,
    /// The subscriptions between two actors, by listener and source.
    by_pair: Stamped<HashMap<(ActorId, ActorId), Links>>,
    /// For each listening actor, the sources that it may have a pair with.
    by_listener: SparseSet<IdList>,
    last_number: u64,
    round: u64,
}

clone_fields!(Subscriptions { by_source, by_pair, by_listener, last_number, round });

impl Subscriptions {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        self.last_number > 0
    }

    pub(super) fn cursor(&self) -> Cursor {
        Cursor { index: 0, after: 0, last: self.last_number }
    }

    /// The next entry that hears a message from the actor `source`, or from one of its components.
    #[inline]
    pub(super) fn next(
        &self,
        source: ActorId,
        message: TypeId,
        cursor: &mut Cursor,
    ) -> Option<Entry> {
        let entries = &self.by_source.get(source)?.iter().find(|it| it.message == message)?.entries;
        if cursor.index > 0
            && entries.get(cursor.index - 1).is_none_or(|it| it.number != cursor.after)
        {
            cursor.index = entries.partition_point(|it| it.number <= cursor.after);
        }
        loop {
            let entry = *entries.get(cursor.index).filter(|it| it.number <= cursor.last)?;
            (cursor.index, cursor.after) = (cursor.index + 1, entry.number);
            if !matches!(entry.hold, None | Some(Hold::Muted)) {
                return Some(entry);
            }
        }
    }

    fn link_mut(&mut self, it: Subscription) -> Option<&mut Link> {
        let links = self.by_pair.get_mut(&(it.listener.actor, it.source.actor))?;
        links.iter_mut().find(|link| link.subscription == it)
    }

    fn hold_mut(&mut self, it: Subscription) -> Option<&mut Hold> {
        let link = *self.link_mut(it)?;
        entry_mut(&mut self.by_source, &link)?.hold.as_mut()
    }

    /// Adds a subscription after all others. There must be none that equals it.
    pub(super) fn push(&mut self, subscription: Subscription, name: &'static str, hold: Hold) {
        let Subscription { source, listener, message } = subscription;
        let Self { by_source, by_pair, by_listener, last_number, round } = self;
        *last_number += 1;
        if !by_pair.contains_key(&(listener.actor, source.actor)) {
            let belongs = |source| by_pair.contains_key(&(listener.actor, source));
            by_listener.get_or_default(listener.actor).push(source.actor, &belongs);
        }
        let (links, mut has_twin) =
            (by_pair.entry((listener.actor, source.actor)).or_default(), false);
        for twin in links.iter().filter(|link| link.subscription.message == message) {
            has_twin = true;
            if let Some(entry) = entry_mut(by_source, twin) {
                entry.has_twin = true;
            }
        }
        links.push(Link { subscription, number: *last_number, followed_in: *round });
        let topics = by_source.get_or_default(source.actor);
        let index = topics.iter().position(|it| it.message == message).unwrap_or_else(|| {
            topics.push(Topic { message, name, entries: Vec::new(), gaps: 0 });
            topics.len() - 1
        });
        let (number, source_part) = (*last_number, source.part);
        topics[index].entries.push(Entry {
            number,
            source_part,
            listener,
            hold: Some(hold),
            has_twin,
        });
    }

    #[cfg(feature = "serde")]
    pub(super) fn contains(&mut self, it: Subscription) -> bool {
        self.link_mut(it).is_some()
    }

    pub(super) fn subscribe(&mut self, it: Subscription, name: &'static str) {
        match self.hold_mut(it) {
            None => self.push(it, name, Hold::Direct),
            Some(hold @ Hold::Followed) => *hold = Hold::Both,
            Some(Hold::Muted) => {
                self.remove_between(it.listener.actor, it.source.actor, &|link| link == it);
                self.push(it, name, Hold::Both);
            }
            Some(Hold::Direct | Hold::Both) => {}
        }
    }

    pub(super) fn unsubscribe(&mut self, it: Subscription) {
        match self.hold_mut(it) {
            Some(Hold::Direct) => {
                self.remove_between(it.listener.actor, it.source.actor, &|link| link == it)
            }
            Some(hold) => *hold = Hold::Muted,
            None => {}
        }
    }

    /// Begins a mark and sweep of one listener's followed subscriptions: `follow` marks, and `drop_unfollowed` sweeps.
    pub(super) fn begin_following(&mut self) {
        self.round += 1;
    }

    /// Returns whether no field has followed it so far.
    pub(super) fn follow(&mut self, it: Subscription, name: &'static str) -> bool {
        let round = self.round;
        let Some(link) = self.link_mut(it) else {
            self.push(it, name, Hold::Followed);
            return true;
        };
        link.followed_in = round;
        if let Some(hold @ Hold::Direct) = self.hold_mut(it) {
            *hold = Hold::Both;
        }
        false
    }

    pub(super) fn drop_unfollowed(&mut self, listener: Target) {
        let Some(mut sources) = self.by_listener.remove(listener.actor) else { return };
        for &source in &sources.ids {
            let links = self.by_pair.get(&(listener.actor, source)).cloned().unwrap_or_default();
            for Link { subscription: it, followed_in, .. } in links {
                if it.listener != listener || followed_in == self.round {
                    continue;
                }
                match self.hold_mut(it) {
                    Some(hold @ (Hold::Direct | Hold::Both)) => *hold = Hold::Direct,
                    _ => self.remove_between(listener.actor, source, &|link| link == it),
                }
            }
        }
        sources.tidy(&|source| self.by_pair.contains_key(&(listener.actor, source)));
        self.by_listener.get_or_insert_with(listener.actor, || sources);
    }

    /// Ends the chosen subscriptions between two actors.
    fn remove_between(
        &mut self,
        listener: ActorId,
        source: ActorId,
        chosen: &dyn Fn(Subscription) -> bool,
    ) {
        let Some(links) = self.by_pair.get_mut(&(listener, source)) else { return };
        links.retain(|link| {
            let is_chosen = chosen(link.subscription);
            if is_chosen {
                leave_gap(&mut self.by_source, link);
            }
            !is_chosen
        });
        if links.is_empty() {
            self.by_pair.remove(&(listener, source));
        }
    }

    /// Ends every subscription to or of an actor's objects for which `is_gone` holds.
    pub fn forget(&mut self, actor: ActorId, is_gone: &dyn Fn(Target) -> bool) {
        let chosen = &|it: Subscription| {
            (it.source.actor == actor && is_gone(it.source))
                || (it.listener.actor == actor && is_gone(it.listener))
        };
        let mut pairs = Vec::new();
        for topic in self.by_source.get(actor).map_or(&[][..], Vec::as_slice) {
            pairs.extend(topic.entries.iter().map(|entry| (entry.listener.actor, actor)));
        }
        if let Some(sources) = self.by_listener.get(actor) {
            pairs.extend(sources.ids.iter().map(|&source| (actor, source)));
        }
        for (listener, source) in pairs {
            self.remove_between(listener, source, chosen);
        }
        if is_gone(actor.into()) {
            self.by_source.remove(actor);
            self.by_listener.remove(actor);
        }
    }
}

fn topic_mut<'t>(by_source: &'t mut SparseSet<Vec<Topic>>, link: &Link) -> Option<&'t mut Topic> {
    let Subscription { source, message, .. } = link.subscription;
    by_source.get_mut(source.actor)?.iter_mut().find(|topic| topic.message == message)
}

fn entry_mut<'t>(by_source: &'t mut SparseSet<Vec<Topic>>, link: &Link) -> Option<&'t mut Entry> {
    let entries = &mut topic_mut(by_source, link)?.entries;
    let index = entries.partition_point(|entry| entry.number < link.number);
    entries.get_mut(index)
}

fn leave_gap(by_source: &mut SparseSet<Vec<Topic>>, link: &Link) {
    if let Some(entry) = entry_mut(by_source, link) {
        entry.hold = None;
    }
    let Some(topic) = topic_mut(by_source, link) else { return };
    topic.gaps += 1;
    if topic.gaps * 2 > topic.entries.len() {
        topic.entries.retain(|entry| entry.hold.is_some());
        topic.gaps = 0;
    }
}
