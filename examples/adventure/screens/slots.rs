//! The list of save slots, for saving or for loading.

use actor_core::prelude::*;
use actor_core::ui::{Menu, Widget};
use actor_core::{Slot, SlotAction, Slots, StyledText};
use serde::{Deserialize, Serialize};

use super::super::art::{GOLD, Icon, MUTED, icon};
use super::super::hero::Hero;
use super::{dimmed, heading};

pub const AUTOSAVE: &str = "Auto";
pub const NOT_LOADED: &str = "That save could not be loaded.";
pub const NOT_SAVED: &str = "The game could not be saved.";
const NAMES: [&str; 4] = ["1", "2", "3", AUTOSAVE];

pub fn save(world: &mut World, slot: &str) {
    let Some((_, hero)) = world.iter::<Hero>().next() else { return };
    let [name, place] = [&hero.name, hero.place(world)].map(str::to_owned);
    let [hearts, gems] = [hero.most_hearts, hero.gems].map(|count| count.to_string());
    let header = [("name", &*name), ("place", &place), ("hearts", &hearts), ("gems", &gems)];
    world.resource_mut::<Slots>().save(slot, &header);
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    Slot(usize),
    Back,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"), tick_when_paused)]
pub struct SlotList {
    transform: Transform,
    #[component(dimmed(Choice::Back))]
    pub menu: Menu<Choice>,
    saves: bool,
    /// The slot that has been chosen once, and is written over if it is chosen again.
    armed: Option<usize>,
    note: String,
}

impl SlotList {
    pub fn for_saving() -> Self {
        Self { saves: true, ..Self::default() }
    }

    pub fn noting(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }
}

fn describe(name: &str, slot: Option<&Slot>) -> Widget<Choice> {
    let number = Widget::label(name).color(MUTED).width(24.0);
    let Some(slot) = slot.filter(|slot| !slot.is_damaged) else {
        let state = if slot.is_some() { "Damaged" } else { "Empty" };
        return Widget::row([number, Widget::label(state).color(MUTED)]).height(14.0);
    };
    let field = |name| slot.field(name).unwrap_or_default();
    let count = |picture, name| {
        Widget::row([Widget::image(icon(picture)), Widget::label(field(name))]).gap(0.0)
    };
    let title =
        StyledText::default().colored(field("name"), GOLD).plain(", ").plain(field("place"));
    Widget::row([
        number,
        Widget::label(title).grow(),
        count(Icon::Heart, "hearts"),
        count(Icon::Gem, "gems"),
    ])
}

#[behavior]
impl SlotList {
    fn tick(&mut self, slots: &Slots) {
        for outcome in slots.outcomes() {
            self.note = match (outcome.action, &outcome.error) {
                (_, None) => "Saved.",
                (SlotAction::Load, _) => NOT_LOADED,
                _ => NOT_SAVED,
            }
            .into();
        }
        if self
            .armed
            .take_if(|&mut armed| self.menu.focused() != Some(&Choice::Slot(armed)))
            .is_some()
        {
            self.note.clear();
        }
        let rows = NAMES.into_iter().enumerate().map(|(index, name)| {
            let is_usable = if self.saves { name != AUTOSAVE } else { slots.get(name).is_some() };
            Widget::button_with(describe(name, slots.get(name)), Choice::Slot(index))
                .enabled(is_usable)
        });
        let parts = [
            heading(if self.saves { "Save" } else { "Load" }),
            Widget::column(rows),
            Widget::row([
                Widget::label(&self.note).grow(),
                Widget::button("Back", Choice::Back).width(50.0),
            ]),
        ];
        self.menu.show(Widget::column(parts).gap(4.0).width(280.0).panel());
    }

    fn on_choice(this: &mut Live<Self>, choice: Choice) {
        let Choice::Slot(index) = choice else { return this.destroy() };
        let is_taken = this.world.resource::<Slots>().get(NAMES[index]).is_some();
        if !this.saves {
            this.world.resource_mut::<Slots>().load(NAMES[index]);
        } else if is_taken && this.armed.take() != Some(index) {
            this.armed = Some(index);
            this.note = "Choose it again to save over it.".into();
        } else {
            save(this.world, NAMES[index]);
        }
    }
}
