//! What people and signs say, a page at a time and letter by letter.

use actor_core::StyledText;
use actor_core::prelude::*;
use actor_core::ui::{Anchor, Menu, Widget};
use serde::{Deserialize, Serialize};

use super::super::art::{GOLD, MUTED, sound};

const LETTERS_A_SECOND: f32 = 45.0;

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Next;

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"), tick_when_paused)]
pub struct Dialogue {
    transform: Transform,
    #[component(Menu::new(Widget::default()).on_cancel(Next))]
    menu: Menu<Next>,
    speaker: String,
    /// The last is the one that shows.
    pages: Vec<StyledText>,
    letters_shown: f32,
}

impl Dialogue {
    /// In `script`, `|` starts a page, `*` goes round what stands out, and `{name}` is the hero. The name goes in last, so
    /// none of that means anything in it.
    pub fn new(speaker: &str, script: &str, name: &str) -> Self {
        let page = |page: &str| {
            let parts = page.split('*').map(|part| part.replace("{name}", name)).enumerate();
            parts.fold(StyledText::default(), |all, (index, part)| match index % 2 {
                0 => all.plain(&part),
                _ => all.colored(&part, GOLD),
            })
        };
        Self {
            speaker: speaker.into(),
            pages: script.rsplit('|').map(page).collect(),
            ..Self::default()
        }
    }

    fn length(&self) -> f32 {
        self.pages.last().map_or(0, |page| page.as_str().chars().count()) as f32
    }
}

#[behavior]
impl Dialogue {
    fn begin_play(this: &mut Live<Self>) {
        this.world.set_paused(true);
    }

    fn tick(this: &mut Live<Self>, dt: f32) -> Option<()> {
        let before = this.letters_shown as usize;
        this.letters_shown = (this.letters_shown + LETTERS_A_SECOND * dt).min(this.length());
        let shown = this.letters_shown as usize;
        if shown / 3 != before / 3 {
            this.world.emit(Cue::play(sound("talk.wav")).volume(0.4));
        }
        let more = Widget::label("▼")
            .color(GOLD)
            .anchor(Anchor::Bottom)
            .visible(this.letters_shown == this.length());
        let lines = [
            Widget::row([Widget::label(&this.speaker).color(MUTED).grow(), more]),
            Widget::label(this.pages.last()?.clone()).reveal(shown).height(24.0),
        ];
        let speech = Widget::button_with(Widget::column(lines).gap(0.0), Next);
        this.menu.show(speech.panel().width(280.0).anchor(Anchor::Bottom).margin(4.0));
        Some(())
    }

    fn on_next(this: &mut Live<Self>, _: Next) {
        if this.letters_shown < this.length() {
            return this.letters_shown = this.length();
        }
        this.pages.pop();
        this.letters_shown = 0.0;
        if this.pages.is_empty() {
            this.world.set_paused(false);
            this.destroy();
        }
    }
}
