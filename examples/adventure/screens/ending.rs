//! The ending.

use actor_core::StyledText;
use actor_core::prelude::*;
use actor_core::ui::{Anchor, Menu, Widget};
use serde::{Deserialize, Serialize};

use super::super::SCREEN;
use super::super::art::{GOLD, Icon, icon, picture, sound};
use super::super::hero::Hero;
use super::curtain::Curtain;
use super::{heading, title};

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Done;

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Ending {
    transform: Transform,
    #[component(picture("ending.png").offset(SCREEN / 2.0))]
    picture: Sprite,
    #[component]
    menu: Menu<Done>,
    pub name: String,
}

pub fn level(hero: &Hero) -> Level {
    let tale = StyledText::default().colored(&hero.name, GOLD).plain(
        " carried the Ember Relic home, and the hearths of Bramblewick never went cold again.",
    );
    let count =
        |picture, text| Widget::row([Widget::image(icon(picture)), Widget::label(text)]).grow();
    let rows = [
        heading("The End"),
        Widget::label(tale).align(Align::Center),
        Widget::row([
            count(Icon::Gem, format!("Gems: {}", hero.gems)),
            count(Icon::NoHeart, format!("Falls: {}", hero.falls)),
        ]),
        Widget::button("Back to the title", Done),
    ];
    let menu = Menu::new(
        Widget::column(rows).gap(4.0).width(170.0).panel().anchor(Anchor::BottomRight).margin(6.0),
    );
    Level::new("ending")
        .actor(Ending { menu, name: hero.name.clone(), ..Ending::default() })
        .actor(Curtain::default())
}

#[behavior]
impl Ending {
    fn begin_play(this: &mut Live<Self>) {
        this.world.emit(Cue::music(sound("title.ogg")).fade(2.0));
    }

    fn on_done(this: &mut Live<Self>, _: Done) {
        this.world.open(title::level());
    }
}
