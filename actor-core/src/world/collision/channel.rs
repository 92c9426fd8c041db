//! Collision channels, and a collider's answers to them.
//!
//! Both are interned for the life of the process. A collider therefore holds just two pointers, and the collision pass
//! compares addresses and never text. The tables are behind mutexes, so each thread keeps a small direct-mapped cache in
//! front of them. An address picks the entry of the cache, and never affects the result.

use crate::collections::static_map::{StaticMap, static_map};

use std::cell::Cell;
use std::fmt;
use std::sync::{Mutex, PoisonError};

use smallvec::SmallVec;

const CACHE_BITS: u32 = 8;

/// Picks an entry of a cache by Fibonacci hashing.
#[inline]
fn cache_index(key: usize) -> usize {
    ((key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - CACHE_BITS)) as usize
}

/// The named kind of a collider, which others answer and queries filter by.
///
/// It converts from a `&str` and compares with one. Each distinct name stays in memory until the
/// process ends, so do not make one per actor.
#[derive(Clone, Copy)]
pub struct Channel(&'static Interned);

struct Interned {
    name: &'static str,
    index: usize,
}

static DEFAULT: Interned = Interned { name: "default", index: 0 };

impl Channel {
    /// The channel called `name`.
    #[inline]
    pub fn new(name: &str) -> Self {
        thread_local! {
            static RECENT: [Cell<Option<Channel>>; 1 << CACHE_BITS] = const { [const { Cell::new(None) }; _] };
        }
        let index = cache_index(name.as_ptr().addr() + name.len());
        RECENT.with(|recent| match recent[index].get() {
            Some(channel) if channel.name() == name => channel,
            _ => {
                let channel = Self::intern(name);
                recent[index].set(Some(channel));
                channel
            }
        })
    }

    fn intern(name: &str) -> Self {
        static INTERNED: Mutex<StaticMap<&str, Channel>> = Mutex::new(static_map());
        if name == DEFAULT.name {
            return Self::default();
        }
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&channel) = interned.get(name) {
            return channel;
        }
        let name: &'static str = name.to_owned().leak();
        let channel = Self(Box::leak(Box::new(Interned { name, index: interned.len() + 1 })));
        interned.insert(name, channel);
        channel
    }

    /// Its name.
    #[inline]
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// A small number that no other channel has. It depends on the history of the process, so no result may.
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.index
    }
}

impl Default for Channel {
    /// The channel called `default`.
    fn default() -> Self {
        Self(&DEFAULT)
    }
}

impl From<&str> for Channel {
    #[inline]
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<&String> for Channel {
    fn from(name: &String) -> Self {
        Self::new(name)
    }
}

impl PartialEq for Channel {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Channel {}

impl std::hash::Hash for Channel {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

/// By name.
impl Ord for Channel {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.name().cmp(other.name())
    }
}

impl PartialOrd for Channel {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<&str> for Channel {
    fn eq(&self, name: &&str) -> bool {
        self.name() == *name
    }
}

impl fmt::Debug for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(f)
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How a collider responds to a channel. A pair takes the stronger of its two answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Response {
    /// Nothing is reported.
    #[default]
    Ignore,
    /// `OverlapBegin` and `OverlapEnd` are sent, once each.
    Overlap,
    /// `Hit` is sent on every frame of intersection.
    Block,
}

/// A collider's [`Response`] to each channel. The default ignores them all.
#[derive(Clone, Copy)]
#[doc(alias = "responses")]
pub struct Answers(&'static Vec<(Channel, Response)>);

static NO_ANSWERS: Vec<(Channel, Response)> = Vec::new();

impl Answers {
    /// The answer to `channel`.
    #[inline]
    pub fn get(&self, channel: impl Into<Channel>) -> Response {
        let channel = channel.into();
        self.0.iter().find(|answer| answer.0 == channel).map_or(Response::Ignore, |answer| answer.1)
    }

    /// Changes the answer to `channel`.
    pub fn set(&mut self, channel: impl Into<Channel>, response: Response) {
        *self = self.with(channel.into(), response);
    }

    fn with(self, channel: Channel, response: Response) -> Self {
        type Change = (Answers, Channel, Response);
        thread_local! {
            static RECENT: [Cell<Option<(Change, Answers)>>; 1 << CACHE_BITS] = const { [const { Cell::new(None) }; _] };
        }
        let change = (self, channel, response);
        let address = std::ptr::from_ref(self.0).addr();
        let index = cache_index(address ^ ((channel.index() * 4 + response as usize) << 20));
        RECENT.with(|recent| match recent[index].get() {
            Some((cached, result)) if cached == change => result,
            _ => {
                let result = self.iter().chain([(channel, response)]).collect();
                recent[index].set(Some((change, result)));
                result
            }
        })
    }

    /// The channels that are not ignored, by name.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Channel, Response)> + use<> {
        self.0.iter().copied()
    }
}

impl FromIterator<(Channel, Response)> for Answers {
    /// Of several answers to one channel, the last counts.
    fn from_iter<I: IntoIterator<Item = (Channel, Response)>>(answers: I) -> Self {
        Self::intern(answers.into_iter().collect())
    }
}

impl Answers {
    fn intern(mut list: SmallVec<[(Channel, Response); 16]>) -> Self {
        type Table = StaticMap<&'static [(Channel, Response)], Answers>;
        static INTERNED: Mutex<Table> = Mutex::new(static_map());
        // The sort is stable and `dedup` keeps the first of each run, so reversing first keeps the last answer.
        list.reverse();
        list.sort_by_key(|answer| answer.0);
        list.dedup_by_key(|answer| answer.0);
        list.retain(|answer| answer.1 != Response::Ignore);
        if list.is_empty() {
            return Self::default();
        }
        let mut interned = INTERNED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&answers) = interned.get(&list[..]) {
            return answers;
        }
        let answers = Self(Box::leak(Box::new(list.to_vec())));
        interned.insert(answers.0, answers);
        answers
    }
}

impl Default for Answers {
    fn default() -> Self {
        Self(&NO_ANSWERS)
    }
}

impl PartialEq for Answers {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Answers {}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// A channel is written as its name, and answers as a map from names.
#[cfg(feature = "serde")]
mod serde_impls {
    use std::collections::BTreeMap;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Answers, Channel, Response};

    /// The pass searches a collider's answers linearly for each pair, so a file may not make the list very long.
    const MAX_ANSWERS: usize = 1024;
    const TOO_MANY: &str = "a collider in a file answers at most 1,024 channels";

    impl Serialize for Channel {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_str(self.name())
        }
    }

    impl<'de> Deserialize<'de> for Channel {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(Self::new(&String::deserialize(deserializer)?))
        }
    }

    impl Serialize for Answers {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if self.0.len() > MAX_ANSWERS {
                return Err(serde::ser::Error::custom(TOO_MANY));
            }
            serializer.collect_map(self.iter())
        }
    }

    impl<'de> Deserialize<'de> for Answers {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let answers = BTreeMap::<String, Response>::deserialize(deserializer)?;
            if answers.len() > MAX_ANSWERS {
                return Err(serde::de::Error::custom(TOO_MANY));
            }
            Ok(answers.iter().map(|(name, &answer)| (name.into(), answer)).collect())
        }
    }
}
