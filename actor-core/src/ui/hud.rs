//! [`Hud`]: widgets that are only shown.

use serde::{Deserialize, Serialize};

use super::interaction::State;
use super::layout::LayoutCache;
use super::placement::Scene;
use super::theme::Theme;
use super::widget::Widget;
use crate::{Canvas, World, behavior, component};

/// Shows widgets on the screen, and takes no input. Give it a new tree whenever there is something else to show: it is
/// laid out again only if that has changed.
///
/// ```
/// use actor_core::prelude::*;
/// use actor_core::ui::{Anchor, Hud, Widget};
///
/// #[derive(Actor)]
/// struct Ship {
///     transform: Transform,
///     #[component]
///     hud: Hud,
///     fuel: f32,
/// }
///
/// #[behavior]
/// impl Ship {
///     fn tick(&mut self) {
///         let gauge = Widget::row([Widget::label("Fuel"), Widget::bar(self.fuel)]);
///         self.hud.show(gauge.anchor(Anchor::TopLeft).margin(16.0));
///     }
/// }
/// ```
#[component]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
#[serde(default)]
pub struct Hud {
    root: Widget,
    layer: i32,
    #[serde(skip)]
    layout: LayoutCache,
}

impl Hud {
    /// Shows `root` on layer 900.
    pub fn new(root: Widget) -> Self {
        Self { root, layer: 900, layout: LayoutCache::default() }
    }

    /// Sets its layer.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Shows something else.
    pub fn show(&mut self, root: Widget) {
        self.root = root;
    }
}

/// It shows nothing.
impl Default for Hud {
    fn default() -> Self {
        Self::new(Widget::default())
    }
}

#[behavior]
impl Hud {
    /// Draws it, and leaves the canvas in screen space. Only a display that is outside the world needs this call.
    pub fn draw(&self, canvas: &mut Canvas, world: &World) {
        let (theme, (tree, _)) = (Theme::of(world), self.root.flatten());
        let rects = self.layout.rects(&tree, theme, world.camera().design_size());
        Scene::new(tree, theme, rects).draw(&State::default(), &world.input(), self.layer, canvas);
    }
}
