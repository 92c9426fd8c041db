//! [`Widget`]: the description of a tree of widgets.

use serde::{Deserialize, Serialize};

use super::node::{Anchor, Kind, Node, Setting, Style, Tree};
use crate::{Align, Bindings, Button, Color, Sprite, StyledText, Vec2, Volumes};

/// A part of a [`Menu`](super::Menu) or a [`Hud`](super::Hud), with all that it contains. `K` is the type of the keys.
///
/// A widget is as large as its contents unless it is given a size. In a column or a list it is stretched across, and in a
/// row it is centred in height. Lengths are in units of the design field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[serde(bound(deserialize = "K: Deserialize<'de>"))]
pub struct Widget<K = ()> {
    node: Node,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    key: Option<K>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    children: Vec<Self>,
}

/// An empty stack.
impl<K> Default for Widget<K> {
    fn default() -> Self {
        Self::stack([])
    }
}

/// Keeps a share within 0 and 1, and makes 0 of what is not a number.
fn as_share(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}

/// Containers.
impl<K> Widget<K> {
    fn new(kind: Kind, text: StyledText, key: Option<K>) -> Self {
        Self {
            node: Node { kind, text, style: Style::default(), setting: None },
            key,
            children: Vec::new(),
        }
    }

    fn container(kind: Kind, children: impl IntoIterator<Item = Self>) -> Self {
        Self { children: children.into_iter().collect(), ..Self::new(kind, "".into(), None) }
    }

    /// Widgets side by side.
    pub fn row(children: impl IntoIterator<Item = Self>) -> Self {
        Self::container(Kind::Row, children)
    }

    /// Widgets one under another.
    pub fn column(children: impl IntoIterator<Item = Self>) -> Self {
        Self::container(Kind::Column, children)
    }

    /// Widgets in rows of `columns` cells of equal width.
    pub fn grid(columns: u16, children: impl IntoIterator<Item = Self>) -> Self {
        Self::container(Kind::Grid { columns }, children)
    }

    /// Widgets on top of each other, each at its [`anchor`](Self::anchor). As the outermost widget it fills the screen.
    pub fn stack(children: impl IntoIterator<Item = Self>) -> Self {
        Self::container(Kind::Stack, children)
    }

    /// A column of a fixed height that scrolls, by the wheel, by dragging, and to follow the focus.
    pub fn list(height: f32, children: impl IntoIterator<Item = Self>) -> Self {
        Self::container(Kind::List { scroll: 0.0 }, children).height(height)
    }
}

/// Widgets that show something.
impl<K> Widget<K> {
    /// Text, which wraps if it must.
    pub fn label(text: impl Into<StyledText>) -> Self {
        Self::new(Kind::Label { reveal: None }, text.into(), None)
    }

    /// A sprite's picture, at the sprite's size.
    pub fn image(sprite: Sprite) -> Self {
        Self::new(Kind::Image(Box::new(sprite)), "".into(), None)
    }

    /// A bar that is filled by a share from 0 to 1.
    pub fn bar(value: f32) -> Self {
        Self::new(Kind::Bar { value: as_share(value) }, "".into(), None)
    }
}

/// Controls. Each sends its key as it is used.
impl<K> Widget<K> {
    /// A button with text.
    pub fn button(text: impl Into<StyledText>, key: K) -> Self {
        Self::new(Kind::Button, text.into(), Some(key))
    }

    /// A button with anything on it.
    pub fn button_with(content: Self, key: K) -> Self {
        Self::container(Kind::Button, [content]).key(key)
    }

    /// A switch. Read it with [`is_on`](Self::is_on).
    pub fn toggle(text: impl Into<StyledText>, is_on: bool, key: K) -> Self {
        Self::new(Kind::Toggle { is_on }, text.into(), Some(key))
    }

    /// A slider from 0 to 1, which sends its key at each change. Read it with [`value`](Self::value).
    pub fn slider(text: impl Into<StyledText>, value: f32, key: K) -> Self {
        Self::new(Kind::Slider { value: as_share(value), steps: 10 }, text.into(), Some(key))
    }

    /// A line of text that the player types into while it has the focus. It sends its key on Enter. Read it with
    /// [`text`](Self::text).
    pub fn text_field(text: &str, key: K) -> Self {
        let kind = Kind::TextField { placeholder: String::new(), max_length: 256 };
        Self::new(kind, text.into(), Some(key))
    }

    /// A control that shows a button's label. Once used, it takes the next key, click or gamepad button in its place, and
    /// then sends its key. Escape cancels that. Read it with [`bound_button`](Self::bound_button).
    pub fn binding(text: impl Into<StyledText>, button: Button, key: K) -> Self {
        Self::new(Kind::Binding { button }, text.into(), Some(key))
    }
}

/// Controls that change a resource themselves, and so need no key.
impl<K> Widget<K> {
    /// A [`slider`](Self::slider) that sets the volume of a bus.
    pub fn volume(text: impl Into<StyledText>, volumes: &Volumes, bus: &str) -> Self {
        let kind = Kind::Slider { value: as_share(volumes.get(bus)), steps: 10 };
        let mut widget = Self::new(kind, text.into(), None);
        widget.node.setting = Some(Setting::Volume { bus: bus.to_owned() });
        widget
    }

    /// A [`binding`](Self::binding) that calls [`Bindings::rebind`] with these arguments. It gives no key the place of a
    /// gamepad's button, or the other way round. If `name` has no button at `index`, it is a disabled button.
    pub fn rebind(
        text: impl Into<StyledText>,
        bindings: &Bindings,
        player: usize,
        name: &str,
        index: usize,
    ) -> Self {
        let Some(&button) = bindings.buttons(player, name).get(index) else {
            return Self::new(Kind::Button, text.into(), None).enabled(false);
        };
        let mut widget = Self::new(Kind::Binding { button }, text.into(), None);
        widget.node.setting = Some(Setting::Binding { player, name: name.to_owned(), index });
        widget
    }
}

/// Options. One that does not apply to a kind of widget changes nothing.
impl<K> Widget<K> {
    /// Gives it a key, by which it can be found.
    pub fn key(self, key: K) -> Self {
        Self { key: Some(key), ..self }
    }

    fn styled(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.node.style);
        self
    }

    /// Sets its width.
    pub fn width(self, width: f32) -> Self {
        self.styled(|style| style.width = Some(width))
    }

    /// Sets its height.
    pub fn height(self, height: f32) -> Self {
        self.styled(|style| style.height = Some(height))
    }

    /// Has it share equally, with the others that grow, the room that the rest of its row or column leaves.
    pub fn grow(self) -> Self {
        self.styled(|style| style.grows = true)
    }

    /// Sets the room inside its edge, in place of the theme's.
    pub fn padding(self, padding: f32) -> Self {
        self.styled(|style| style.padding = Some(padding))
    }

    /// Sets the room outside its edge.
    pub fn margin(self, margin: f32) -> Self {
        self.styled(|style| style.margin = margin)
    }

    /// Sets the room between its children, in place of the theme's.
    pub fn gap(self, gap: f32) -> Self {
        self.styled(|style| style.gap = Some(gap))
    }

    /// Sets where it sits on the screen, in a stack or in a grid's cell, or across a row or a column. On the screen and
    /// in a stack, the default is the centre.
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.styled(|style| style.anchor = Some(anchor))
    }

    /// Moves it from where the layout puts it, and moves nothing else. With [`Anchor::TopLeft`], that puts a pop-up at a point.
    pub fn offset(self, offset: Vec2) -> Self {
        self.styled(|style| style.offset = offset)
    }

    /// Draws the theme's panel behind it.
    pub fn panel(self) -> Self {
        self.styled(|style| style.is_panel = true)
    }

    /// Sets the size of its text.
    pub fn text_size(self, size: f32) -> Self {
        self.styled(|style| style.text_size = Some(size))
    }

    /// Sets the colour of its text, or of a bar.
    pub fn color(self, color: Color) -> Self {
        self.styled(|style| style.color = Some(color))
    }

    /// Sets where the lines of a label or a button sit. The default is left for a label, and the centre for a button.
    pub fn align(self, align: Align) -> Self {
        self.styled(|style| style.align = Some(align))
    }

    /// With `false`, it takes no room and is not drawn.
    pub fn visible(self, is_visible: bool) -> Self {
        self.styled(|style| style.is_hidden = !is_visible)
    }

    /// With `false`, it and all in it are muted, and cannot be used.
    pub fn enabled(self, is_enabled: bool) -> Self {
        self.styled(|style| style.is_disabled = !is_enabled)
    }

    /// Shows only the first `characters` of a label. The rest keep their room.
    pub fn reveal(mut self, characters: usize) -> Self {
        if let Kind::Label { reveal } = &mut self.node.kind {
            *reveal = Some(characters);
        }
        self
    }

    /// Sets in how many steps a slider goes from 0 to 1. The default is 10.
    pub fn steps(mut self, count: u16) -> Self {
        if let Kind::Slider { steps, .. } = &mut self.node.kind {
            *steps = count;
        }
        self
    }

    /// Sets what an empty text field shows.
    pub fn placeholder(mut self, text: &str) -> Self {
        if let Kind::TextField { placeholder, .. } = &mut self.node.kind {
            text.clone_into(placeholder);
        }
        self
    }

    /// Sets the most characters that can be typed into a text field. The default is 256.
    pub fn max_length(mut self, characters: usize) -> Self {
        if let Kind::TextField { max_length, .. } = &mut self.node.kind {
            *max_length = characters;
        }
        self
    }
}

/// Reading and changing.
impl<K> Widget<K> {
    /// Its text.
    pub fn text(&self) -> &str {
        self.node.text.as_str()
    }

    /// Replaces its text.
    pub fn set_text(&mut self, text: impl Into<StyledText>) {
        self.node.text = text.into();
    }

    /// The value of a slider or a bar, and 0 for any other widget.
    pub fn value(&self) -> f32 {
        match self.node.kind {
            Kind::Slider { value, .. } | Kind::Bar { value } => value,
            _ => 0.0,
        }
    }

    /// Sets the value of a slider or a bar.
    pub fn set_value(&mut self, share: f32) {
        if let Kind::Slider { value, .. } | Kind::Bar { value } = &mut self.node.kind {
            *value = as_share(share);
        }
    }

    /// Whether it is a toggle that is on.
    pub fn is_on(&self) -> bool {
        self.node.kind == Kind::Toggle { is_on: true }
    }

    /// Switches a toggle.
    pub fn set_on(&mut self, is_on: bool) {
        if let Kind::Toggle { .. } = self.node.kind {
            self.node.kind = Kind::Toggle { is_on };
        }
    }

    /// The button of a [`binding`](Self::binding).
    pub fn bound_button(&self) -> Option<Button> {
        match self.node.kind {
            Kind::Binding { button } => Some(button),
            _ => None,
        }
    }

    /// Sets the button of a [`binding`](Self::binding).
    pub fn set_bound_button(&mut self, button: Button) {
        if let Kind::Binding { .. } = self.node.kind {
            self.node.kind = Kind::Binding { button };
        }
    }

    /// The first widget with this key: itself, or one in it.
    pub fn find(&self, key: &K) -> Option<&Self>
    where
        K: PartialEq,
    {
        if self.key.as_ref() == Some(key) {
            return Some(self);
        }
        self.children.iter().find_map(|child| child.find(key))
    }

    /// As [`find`](Self::find), to change or replace it.
    pub fn find_mut(&mut self, key: &K) -> Option<&mut Self>
    where
        K: PartialEq,
    {
        if self.key.as_ref() == Some(key) {
            return Some(self);
        }
        self.children.iter_mut().find_map(|child| child.find_mut(key))
    }
}

impl<K> Widget<K> {
    /// Its nodes, and the key of each.
    pub(super) fn flatten(&self) -> (Tree<&Node>, Vec<Option<&K>>) {
        let (mut tree, mut keys) = (Tree { nodes: Vec::new(), parents: Vec::new() }, Vec::new());
        let mut stack = vec![(self, None)];
        while let Some((Self { node, key, children }, parent)) = stack.pop() {
            stack.extend(children.iter().rev().map(|child| (child, Some(keys.len()))));
            tree.nodes.push(node);
            tree.parents.push(parent);
            keys.push(key.as_ref());
        }
        (tree, keys)
    }

    pub(super) fn flatten_mut(&mut self) -> Tree<&mut Node> {
        let mut tree = Tree { nodes: Vec::new(), parents: Vec::new() };
        let mut stack = vec![(self, None)];
        while let Some((Self { node, children, .. }, parent)) = stack.pop() {
            stack.extend(children.iter_mut().rev().map(|child| (child, Some(tree.nodes.len()))));
            tree.nodes.push(node);
            tree.parents.push(parent);
        }
        tree
    }
}
