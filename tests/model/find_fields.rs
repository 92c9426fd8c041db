//! Describes the `#[find]` fields of the types in `runtime::objects`, for the model and the generator.

use crate::interface::{Kind, Tag, Topic};

/// Describes a `#[find]` field.
#[derive(Clone, Copy)]
pub struct Find {
    pub kind: Option<Kind>,
    pub tag: Option<Tag>,
    pub is_list: bool,
    pub is_required: bool,
    pub refreshes: bool,
    /// The messages in its `#[listen]`.
    pub topics: &'static [Topic],
}

const OPTIONAL: Find = Find {
    kind: None,
    tag: None,
    is_list: false,
    is_required: false,
    refreshes: false,
    topics: &[],
};
const REFRESHED: Find = Find { refreshes: true, ..OPTIONAL };
const NEWS: &[Topic] = &[Topic::News];
const RUMOR: &[Topic] = &[Topic::Rumor];

const SEEKER: [Find; 8] = [
    Find { kind: Some(Kind::Runner), topics: RUMOR, ..OPTIONAL },
    Find { kind: Some(Kind::Seeker), ..OPTIONAL },
    Find { kind: Some(Kind::Seeker), is_list: true, topics: &Topic::ALL, ..OPTIONAL },
    Find { tag: Some("post"), is_required: true, ..OPTIONAL },
    Find { tag: Some("wet"), topics: RUMOR, ..OPTIONAL },
    Find { tag: Some("post.north"), is_list: true, ..OPTIONAL },
    Find { kind: Some(Kind::Mute), tag: Some("post.north"), ..OPTIONAL },
    Find { kind: Some(Kind::Walker), tag: Some("post"), is_list: true, ..OPTIONAL },
];

const TRACKER: [Find; 6] = [
    Find { tag: Some("wet"), topics: RUMOR, ..REFRESHED },
    Find { kind: Some(Kind::Walker), is_required: true, topics: NEWS, ..REFRESHED },
    Find { kind: Some(Kind::Tracker), is_list: true, topics: NEWS, ..REFRESHED },
    Find { kind: Some(Kind::Tracker), topics: NEWS, ..OPTIONAL },
    Find { kind: Some(Kind::Walker), tag: Some("post"), is_list: true, topics: NEWS, ..REFRESHED },
    Find { tag: Some("post.north"), is_list: true, ..REFRESHED },
];

const SCOUT: [Find; 5] = [
    Find { tag: Some("post"), is_required: true, ..REFRESHED },
    Find { kind: Some(Kind::Tracker), topics: NEWS, ..REFRESHED },
    Find { kind: Some(Kind::Mute), tag: Some("wet"), topics: RUMOR, ..REFRESHED },
    Find { kind: Some(Kind::Courier), is_list: true, topics: &Topic::ALL, ..REFRESHED },
    Find { kind: Some(Kind::Walker), topics: NEWS, ..OPTIONAL },
];

impl Kind {
    /// The `#[find]` fields of this type, in declaration order.
    pub fn finds(self) -> &'static [Find] {
        match self {
            Self::Seeker => &SEEKER,
            Self::Tracker => &TRACKER,
            Self::Scout => &SCOUT,
            _ => &[],
        }
    }
}
