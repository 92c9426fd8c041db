//! The title screen.

use actor_core::prelude::*;
use actor_core::ui::{Anchor, Menu, Widget};
use actor_core::{Cursor, Slots};
use serde::{Deserialize, Serialize};

use super::super::SCREEN;
use super::super::art::{picture, sound};
use super::curtain::Curtain;
use super::is_covered;
use super::name::NameEntry;
use super::options::Options;
use super::slots::{NOT_LOADED, SlotList};

#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct Platform {
    /// A page has none to close.
    pub has_window: bool,
}

pub fn level() -> Level {
    Level::new("title").actor(Title::default()).actor(Curtain::default())
}

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    Continue,
    NewGame,
    Load,
    Options,
    Quit,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Title {
    transform: Transform,
    #[component(picture("title.png").offset(SCREEN / 2.0))]
    picture: Sprite,
    #[component(picture("logo.png").offset(vec2(SCREEN.x / 2.0, 36.0)))]
    logo: Sprite,
    #[component]
    pub menu: Menu<Choice>,
    opened: Option<ActorId>,
}

fn latest_save(slots: &Slots) -> Option<String> {
    let whole = slots.all().iter().filter(|slot| !slot.is_damaged);
    whole.max_by_key(|slot| slot.saved_at).map(|slot| slot.name.clone())
}

#[behavior]
impl Title {
    fn begin_play(this: &mut Live<Self>) {
        this.world.emit(Cue::music(sound("title.ogg")).fade(1.0));
        this.world.emit(Cursor::from(picture("cursor.png").anchor(Vec2::ZERO)));
    }

    fn tick(this: &mut Live<Self>) {
        let slots = this.world.resource::<Slots>();
        let has_failed = slots.outcomes().iter().any(|it| it.error.is_some());
        let buttons = [
            Widget::button("Continue", Choice::Continue).visible(latest_save(slots).is_some()),
            Widget::button("New game", Choice::NewGame),
            Widget::button("Load", Choice::Load).visible(!slots.all().is_empty()),
            Widget::button("Options", Choice::Options),
            Widget::button("Quit", Choice::Quit)
                .visible(this.world.resource::<Platform>().has_window),
        ];
        if has_failed && !is_covered(this.world, this.opened) {
            this.opened = Some(this.world.spawn(SlotList::default().noting(NOT_LOADED)).id());
        }
        let is_on_top = !is_covered(this.world, this.opened);
        this.logo.visible = is_on_top;
        this.menu.show(
            Widget::column(buttons)
                .width(76.0)
                .anchor(Anchor::Bottom)
                .margin(14.0)
                .visible(is_on_top),
        );
    }

    fn on_choice(this: &mut Live<Self>, choice: Choice) {
        match choice {
            Choice::Continue => {
                let slots = this.world.resource_mut::<Slots>();
                slots.load(&latest_save(slots).unwrap_or_default());
            }
            Choice::NewGame => this.opened = Some(this.world.spawn(NameEntry::default()).id()),
            Choice::Load => this.opened = Some(this.world.spawn(SlotList::default()).id()),
            Choice::Options => this.opened = Some(this.world.spawn(Options::default()).id()),
            Choice::Quit => this.world.quit(),
        }
    }
}
