//! What is on the screen during play: hearts, gems, notices, the guardian's health, and the gloom of the temple.

use actor_core::prelude::*;
use actor_core::ui::{Anchor, Hud, Widget};
use serde::{Deserialize, Serialize};

use super::super::SCREEN;
use super::super::art::{GLOOM, HUD, Icon, icon};
use super::super::boss::{Boss, MOST_HEALTH};
use super::super::hero::{Hero, Notice};

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"), tick_when_paused)]
pub struct Status {
    transform: Transform,
    #[find]
    #[listen(Notice)]
    hero: Handle<Hero>,
    #[component(Shape::rect(SCREEN.x, SCREEN.y).offset(SCREEN / 2.0).color(Color::hex(0x0c0820)).opacity(0.32).on_screen().layer(GLOOM))]
    gloom: Shape,
    #[component(Hud::default().layer(HUD))]
    hud: Hud,
    notice: String,
    /// The seconds of play for which the notice stays.
    notice_left: f32,
    has_been_touched: bool,
}

#[behavior]
impl Status {
    fn on_notice(&mut self, Notice(text): Notice) {
        self.notice = text;
        self.notice_left = 2.0;
    }

    fn tick(this: &mut Live<Self>, dt: f32) {
        let is_playing = !this.world.is_paused();
        this.notice_left = (this.notice_left - dt * f32::from(is_playing)).max(0.0);
        this.has_been_touched |= !this.world.input().touches().is_empty();
        let hero = &this.world[this.hero];
        let is_dark = this.world.get(hero.room).is_some_and(|room| room.dark);
        let heart = |index| {
            Widget::image(icon(if index < hero.hearts { Icon::Heart } else { Icon::NoHeart }))
        };
        let belongings = [
            Widget::row((0..hero.most_hearts).map(heart)).gap(0.0),
            Widget::row([Widget::image(icon(Icon::Gem)), Widget::label(hero.gems.to_string())])
                .gap(1.0),
            Widget::row([Widget::image(icon(Icon::Key))]).visible(hero.has_key),
        ];
        let boss = this.world.iter::<Boss>().find(|(_, boss)| boss.is_awake());
        let health = boss.map_or(0.0, |(_, boss)| boss.health as f32 / MOST_HEALTH as f32);
        let parts = [
            super::touch::pads().visible(this.has_been_touched && is_playing),
            Widget::column(belongings).gap(0.0).anchor(Anchor::TopLeft).margin(3.0),
            Widget::bar(health)
                .color(Color::hex(0xe04838))
                .anchor(Anchor::Top)
                .margin(8.0)
                .visible(boss.is_some()),
            Widget::label(&this.notice)
                .panel()
                .anchor(Anchor::Bottom)
                .margin(4.0)
                .visible(this.notice_left > 0.0 && is_playing),
        ];
        this.gloom.visible = is_dark;
        this.hud.show(Widget::stack(parts));
    }
}
