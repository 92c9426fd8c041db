//! Naming the hero, by typing or from a grid of letters.

use actor_core::Slots;
use actor_core::prelude::*;
use actor_core::ui::{Menu, Widget};
use serde::{Deserialize, Serialize};

use super::super::art::MUTED;
use super::super::quest;
use super::slots::AUTOSAVE;
use super::{dimmed, heading};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzáéíóúäöüñçø-'";
const LONGEST: usize = 12;
const DEFAULT_NAME: &str = "Rowan";

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    Name,
    Letter(char),
    Erase,
    Begin,
    Back,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct NameEntry {
    transform: Transform,
    #[component(dimmed(Choice::Back))]
    pub menu: Menu<Choice>,
}

#[behavior]
impl NameEntry {
    fn on_created(&mut self, slots: &Slots, _: Created) {
        let earlier = slots.get(AUTOSAVE).and_then(|slot| slot.field("name"));
        let warning =
            format!("A new game will replace {}'s autosave.", earlier.unwrap_or_default());
        let letter =
            |letter: char| Widget::button(letter.to_string(), Choice::Letter(letter)).padding(1.0);
        let buttons = [("Back", Choice::Back), ("Erase", Choice::Erase), ("Begin", Choice::Begin)];
        let rows = [
            heading("What is your name?"),
            Widget::label(warning).color(MUTED).visible(earlier.is_some()),
            Widget::text_field("", Choice::Name).placeholder(DEFAULT_NAME).max_length(LONGEST),
            Widget::grid(13, LETTERS.chars().map(letter)).gap(1.0).margin(3.0),
            Widget::row(buttons.map(|(text, key)| Widget::button(text, key).grow())),
        ];
        self.menu.show(Widget::column(rows).gap(4.0).width(220.0).panel());
    }

    fn on_choice(this: &mut Live<Self>, choice: Choice) -> Result<(), Error> {
        let mut name = this.menu[&Choice::Name].text().to_owned();
        match choice {
            Choice::Letter(letter) if name.is_empty() => name.extend(letter.to_uppercase()),
            Choice::Letter(letter) => {
                name.extend((name.chars().count() < LONGEST).then_some(letter))
            }
            Choice::Erase => _ = name.pop(),
            Choice::Name | Choice::Begin => {
                let name = Some(name.trim()).filter(|name| !name.is_empty());
                this.world.open(quest::level(name.unwrap_or(DEFAULT_NAME))?);
            }
            Choice::Back => this.destroy(),
        }
        this.menu[&Choice::Name].set_text(name);
        Ok(())
    }
}
