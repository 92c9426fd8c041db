//! All that is on the screen besides the world. Each screen is an actor with a `Menu` or a `Hud`.

pub mod curtain;
pub mod dialogue;
pub mod ending;
pub mod minimap;
pub mod name;
pub mod options;
pub mod pause;
pub mod slots;
pub mod status;
pub mod title;
pub mod touch;

use actor_core::prelude::*;
use actor_core::ui::{Menu, Widget};

use super::art::{GOLD, SHADE};

/// A menu with the game dimmed behind it.
fn dimmed<K: Message + Clone + PartialEq>(cancel: K) -> Menu<K> {
    Menu::new(Widget::default()).backdrop(SHADE.with_alpha(0.6)).on_cancel(cancel)
}

fn heading<K>(text: &str) -> Widget<K> {
    Widget::label(text).color(GOLD).align(Align::Center)
}

/// Whether a screen that another has opened is still there.
fn is_covered(world: &World, by: Option<ActorId>) -> bool {
    by.is_some_and(|screen| world.is_alive(screen))
}
