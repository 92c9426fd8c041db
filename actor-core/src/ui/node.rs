//! A widget without its key and its children, which is all that layout, drawing and input work on. So none of those is
//! generic. The names are part of the save format.

use serde::{Deserialize, Serialize};

use crate::{Align, Button, Color, Sprite, StyledText, Vec2};

/// Where a widget sits in the room that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Row,
    Column,
    Grid { columns: u16 },
    Stack,
    List { scroll: f32 },
    Label { reveal: Option<usize> },
    Image(Box<Sprite>),
    Bar { value: f32 },
    Button,
    Toggle { is_on: bool },
    Slider { value: f32, steps: u16 },
    TextField { placeholder: String, max_length: usize },
    Binding { button: Button },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Style {
    #[serde(skip_serializing_if = "is_default")]
    pub width: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub height: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub grows: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub padding: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub gap: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub margin: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: Option<Anchor>,
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Vec2,
    #[serde(skip_serializing_if = "is_default")]
    pub is_panel: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub text_size: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    pub align: Option<Align>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_hidden: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub is_disabled: bool,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Node {
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: StyledText,
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: Style,
    #[serde(default, skip_serializing_if = "is_default")]
    pub setting: Option<Setting>,
}

/// The setting that a control shows and changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Setting {
    Volume { bus: String },
    Binding { player: usize, name: String, index: usize },
}

impl Node {
    /// Whether a player can use it.
    pub fn is_control(&self) -> bool {
        matches!(
            self.kind,
            Kind::Button
                | Kind::Toggle { .. }
                | Kind::Slider { .. }
                | Kind::TextField { .. }
                | Kind::Binding { .. }
        )
    }
}

/// A widget's nodes in pre-order, so that a parent precedes its children. A node's index is how the rest refer to it.
pub(super) struct Tree<N> {
    pub nodes: Vec<N>,
    pub parents: Vec<Option<usize>>,
}

impl<N: std::ops::Deref<Target = Node>> Tree<N> {
    /// A node and then its ancestors.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.parents[index])
    }

    pub fn is_shown(&self, index: usize) -> bool {
        self.lineage(index).all(|it| !self.nodes[it].style.is_hidden)
    }

    pub fn is_enabled(&self, index: usize) -> bool {
        self.lineage(index).all(|it| !self.nodes[it].style.is_disabled)
    }

    /// The nearest list among a node and its ancestors.
    pub fn list_around(&self, index: usize) -> Option<usize> {
        self.lineage(index).find(|&it| matches!(self.nodes[it].kind, Kind::List { .. }))
    }
}
