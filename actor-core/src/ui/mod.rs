//! Menus and displays, laid out by taffy. It needs the feature `ui`.
//!
//! A [`Widget`] is a plain value that describes a tree. A [`Menu`] shows one and lets the player use it, and a [`Hud`]
//! only shows one. Both are components, and look as the [`Theme`] says.
//!
//! A widget that can be used has a *key*, which is a message of your own. The menu sends it to its actor.
//!
//! ```
//! use actor_core::prelude::*;
//! use actor_core::ui::{Menu, Widget};
//!
//! #[derive(Message, Clone, PartialEq)]
//! enum Choice { Resume, Volume }
//!
//! #[derive(Actor)]
//! struct Pause {
//!     transform: Transform,
//!     #[component(Menu::new(Widget::column([
//!         Widget::label("Paused"),
//!         Widget::button("Resume", Choice::Resume),
//!         Widget::slider("Volume", 0.5, Choice::Volume),
//!     ]).panel()).on_cancel(Choice::Resume))]
//!     menu: Menu<Choice>,
//!     volume: f32,
//! }
//!
//! #[behavior]
//! impl Pause {
//!     fn on_choice(this: &mut Live<Self>, choice: Choice) {
//!         match choice {
//!             Choice::Resume => this.destroy(),
//!             Choice::Volume => this.volume = this.menu[&choice].value(),
//!         }
//!     }
//! }
//!
//! let mut game = Game::new(Level::new("paused"))?;
//! let pause = game.world_mut().spawn(Pause::default());
//! for key in [Key::Down, Key::Right] {
//!     game.button_down(key);
//!     game.button_up(key);
//!     game.step(1.0 / 60.0)?;
//! }
//! assert_eq!(game.world()[pause].volume, 0.6);
//! # Ok::<(), Error>(())
//! ```

mod draw;
mod editing;
mod focus;
mod hud;
mod interaction;
mod layout;
mod menu;
mod node;
mod pauser;
mod placement;
mod settings;
mod theme;
mod widget;

pub use self::hud::Hud;
pub use self::menu::Menu;
pub use self::node::Anchor;
pub use self::pauser::Pauser;
pub use self::theme::{Skin, Theme};
pub use self::widget::Widget;
