//! Volumes, full screen and the controls. Each is a setting, so changing it is all it takes to have it stored.

use actor_core::prelude::*;
use actor_core::ui::{Menu, Widget};
use actor_core::{Volumes, WindowSettings};
use serde::{Deserialize, Serialize};

use super::{dimmed, heading};

pub fn default_bindings() -> Bindings {
    Bindings::new()
        .axis("x", Key::A, Key::D)
        .axis("x", Key::Left, Key::Right)
        .axis("x", PadButton::Left, PadButton::Right)
        .stick("x", Stick::LeftX)
        .axis("y", Key::W, Key::S)
        .axis("y", Key::Up, Key::Down)
        .axis("y", PadButton::Up, PadButton::Down)
        .stick("y", Stick::LeftY)
        .action("attack", Key::Space)
        .action("attack", PadButton::South)
        .action("bag", Key::Escape)
        .action("bag", PadButton::Start)
}

/// What the player can rebind: its text, its action or axis, and the index of its button there.
const CONTROLS: [(&str, &str, usize); 6] = [
    ("Sword and talk", "attack", 0),
    ("The same, on a pad", "attack", 1),
    ("Walk up", "y", 0),
    ("Walk left", "x", 0),
    ("Walk down", "y", 1),
    ("Walk right", "x", 1),
];

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    Effects,
    Fullscreen,
    Reset,
    Back,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"), tick_when_paused)]
pub struct Options {
    transform: Transform,
    #[component(dimmed(Choice::Back))]
    pub menu: Menu<Choice>,
}

#[behavior]
impl Options {
    fn tick(&mut self, volumes: &Volumes, window: &WindowSettings, bindings: &Bindings) {
        let general = [
            Widget::volume("Music", volumes, "music"),
            Widget::slider("Effects", volumes.get("effects"), Choice::Effects),
            Widget::toggle("Full screen", window.fullscreen, Choice::Fullscreen),
        ];
        let controls =
            CONTROLS.map(|(text, name, index)| Widget::rebind(text, bindings, 0, name, index));
        let rows = [
            heading("Options"),
            Widget::list(110.0, general.into_iter().chain(controls)),
            Widget::row(
                [("Back", Choice::Back), ("Reset controls", Choice::Reset)]
                    .map(|(text, key)| Widget::button(text, key).grow()),
            ),
        ];
        self.menu.show(Widget::column(rows).gap(4.0).width(220.0).panel());
    }

    fn on_choice(this: &mut Live<Self>, choice: Choice) {
        let widget = this.menu[&choice].clone();
        match choice {
            Choice::Effects => {
                for bus in ["effects", "ui"] {
                    this.world.resource_mut::<Volumes>().set(bus, widget.value());
                }
            }
            Choice::Fullscreen => {
                this.world.resource_mut::<WindowSettings>().fullscreen = widget.is_on()
            }
            Choice::Reset => this.world.insert_resource(default_bindings()),
            Choice::Back => this.destroy(),
        }
    }
}
