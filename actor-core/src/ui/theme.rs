//! [`Theme`]: how all menus and displays look and sound.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::node::Node;
use crate::{
    Align, Canvas, Color, Rect, Resource, RichText, Sound, Sprite, StyledText, Typeface, Vec2,
    World,
};

/// What is drawn behind a widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Skin {
    /// A rectangle with a thin border.
    #[non_exhaustive]
    Flat {
        /// The colour inside.
        fill: Color,
        /// The colour of the border.
        border: Color,
    },
    /// A picture, which is usually a [nine-slice](Sprite::nine_slice).
    Sprite(Box<Sprite>),
}

impl Skin {
    /// A rectangle with a thin border.
    pub const fn flat(fill: Color, border: Color) -> Self {
        Self::Flat { fill, border }
    }
}

impl From<Sprite> for Skin {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(Box::new(sprite))
    }
}

/// How all menus and displays look and sound. Change the fields of the default, which suits a design field of about 800 by
/// 600, and give it to [`GameBuilder::unsaved_resource`](crate::GameBuilder::unsaved_resource).
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(default)]
pub struct Theme {
    /// The main font, and then its fallbacks.
    pub fonts: Vec<Typeface>,
    /// The height of an em. The parts of toggles and sliders scale with it.
    pub text_size: f32,
    /// The colour of text.
    pub text: Color,
    /// The colour of what is disabled, and of placeholders.
    pub muted: Color,
    /// The colour of what is filled in a bar, a slider or a toggle.
    pub accent: Color,
    /// The colour of what is empty in those.
    pub track: Color,
    /// The width and colour of an outline around text that has no panel or control behind it.
    pub outline: Option<(f32, Color)>,
    /// The room between the children of a row, column, grid or list.
    pub gap: f32,
    /// The room inside a panel's edge.
    pub panel_padding: f32,
    /// The room inside a control's edge, across and down.
    pub control_padding: Vec2,
    /// Behind a [`panel`](super::Widget::panel).
    pub panel: Skin,
    /// Behind a control.
    pub control: Skin,
    /// Behind the control that has the focus.
    pub focused: Skin,
    /// Behind a text field without the focus.
    pub field: Skin,
    /// Played on the bus `ui` as the focus or a slider moves.
    pub move_sound: Option<Sound>,
    /// Played on the bus `ui` as a control is used.
    pub accept_sound: Option<Sound>,
}

impl Default for Theme {
    fn default() -> Self {
        let flat = |fill, border| Skin::flat(Color::hex(fill), Color::hex(border));
        Self {
            fonts: Vec::new(),
            text_size: 20.0,
            text: Color::hex(0xeef1f7),
            muted: Color::hex(0x8089a0),
            accent: Color::hex(0xffc857),
            track: Color::hex(0x10131c),
            outline: None,
            gap: 8.0,
            panel_padding: 20.0,
            control_padding: Vec2::new(14.0, 7.0),
            panel: flat(0x1b2030, 0x3a4360),
            control: flat(0x2a3149, 0x3a4360),
            focused: flat(0x3c4770, 0xffc857),
            field: flat(0x10131c, 0x3a4360),
            move_sound: None,
            accept_sound: None,
        }
    }
}

impl Theme {
    pub(super) fn of(world: &World) -> &Self {
        static DEFAULT: LazyLock<Theme> = LazyLock::new(Theme::default);
        world.try_resource().unwrap_or(&DEFAULT)
    }

    /// The width of a thin line, which is a whole number of units.
    pub(super) fn line_width(&self) -> f32 {
        (self.text_size / 10.0).round().max(1.0)
    }

    /// Some text as a node shows it.
    pub(super) fn text_of(&self, node: &Node, text: impl Into<StyledText>) -> RichText {
        let mut text = RichText::new(text).align(Align::Left);
        text.fonts.clone_from(&self.fonts);
        text.size = node.style.text_size.unwrap_or(self.text_size);
        text.color(node.style.color.unwrap_or(self.text))
    }

    pub(super) fn draw_skin(&self, skin: &Skin, canvas: &mut Canvas, area: Rect) {
        match *skin {
            Skin::Flat { fill, border } => {
                let width = self.line_width();
                let middle = crate::Geometry::Rect { size: area.size() - width };
                canvas.rect(area.center(), area.size(), fill);
                canvas.stroke(area.center(), &middle, width, border);
            }
            Skin::Sprite(ref sprite) => sprite.draw_in(canvas, area),
        }
    }
}
