//! The pause screen: the hero's bag, and the way to the other screens.

use actor_core::Slots;
use actor_core::prelude::*;
use actor_core::ui::{Menu, Widget};
use serde::{Deserialize, Serialize};

use super::super::art::{GOLD, Icon, MUTED, icon};
use super::super::hero::{Hero, Treasure};
use super::options::Options;
use super::slots::{AUTOSAVE, NOT_SAVED, SlotList, save};
use super::{dimmed, heading, is_covered, title};

const PRICE_OF_A_CURE: u32 = 5;
const POCKETS: usize = 8;

#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    Item(Icon),
    Resume,
    Save,
    Load,
    Options,
    Leave,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
#[actor(tags("scenery"), tick_when_paused)]
pub struct Pause {
    transform: Transform,
    #[component(dimmed(Choice::Resume))]
    pub menu: Menu<Choice>,
    #[find]
    hero: Handle<Hero>,
    opened: Option<ActorId>,
    /// Whether a save has just been asked for, after which the game goes back to the title.
    is_leaving: bool,
}

/// What the hero carries, each with its name and a line about it.
fn items(hero: &Hero) -> Vec<(Icon, String, &'static str)> {
    let all = [
        (true, Icon::Sword, "Old sword".into(), "Good against slimes, bones and bushes."),
        (true, Icon::Lantern, "Lantern".into(), "It lights itself in dark places."),
        (
            hero.gems > 0,
            Icon::Gem,
            format!("{} gems", hero.gems),
            "Crush five to mend every heart.",
        ),
        (hero.most_hearts > 4, Icon::Heart, "Heartstone".into(), "It lets you bear one more blow."),
        (hero.has_key, Icon::Key, "Guardian's key".into(), "It opens the temple's last door."),
    ];
    all.into_iter().filter(|item| item.0).map(|(_, icon, name, line)| (icon, name, line)).collect()
}

#[behavior]
impl Pause {
    fn begin_play(this: &mut Live<Self>) {
        this.world.set_paused(true);
    }

    fn tick(this: &mut Live<Self>) {
        if std::mem::take(&mut this.is_leaving) {
            if this.world.resource::<Slots>().outcomes().iter().all(|it| it.error.is_none()) {
                return this.world.open(title::level());
            }
            this.opened = Some(this.world.spawn(SlotList::for_saving().noting(NOT_SAVED)).id());
        }
        let hero = &this.world[this.hero];
        let items = items(hero);
        let pocket = |index: usize| match items.get(index) {
            Some(&(item, ..)) => {
                Widget::button_with(Widget::image(icon(item)), Choice::Item(item)).padding(5.0)
            }
            None => {
                Widget::button_with(Widget::default(), Choice::Resume).enabled(false).height(24.0)
            }
        };
        let chosen = items.iter().find(|item| this.menu.focused() == Some(&Choice::Item(item.0)));
        let (name, line) =
            chosen.map_or(("", hero.place(this.world)), |(_, name, line)| (name, line));
        let bag = [
            heading(&format!("{}'s bag", hero.name)),
            Widget::grid(4, (0..POCKETS).map(pocket)),
            Widget::column([Widget::label(name).color(GOLD), Widget::label(line).color(MUTED)])
                .gap(0.0)
                .height(36.0),
        ];
        let buttons = [
            ("Resume", Choice::Resume),
            ("Save", Choice::Save),
            ("Load", Choice::Load),
            ("Options", Choice::Options),
            ("Save and leave", Choice::Leave),
        ];
        let panels = [
            Widget::column(buttons.map(|(text, key)| Widget::button(text, key))).panel(),
            Widget::column(bag).gap(4.0).width(132.0).panel(),
        ];
        let is_on_top = !is_covered(this.world, this.opened);
        this.menu.show(Widget::row(panels).gap(6.0).visible(is_on_top));
    }

    fn on_choice(this: &mut Live<Self>, choice: Choice) {
        match choice {
            Choice::Item(item) => {
                let id = this.hero;
                let hero = &mut this.world[id];
                if item == Icon::Gem
                    && hero.gems >= PRICE_OF_A_CURE
                    && hero.hearts < hero.most_hearts
                {
                    hero.gems -= PRICE_OF_A_CURE;
                    this.world.send(id, Treasure::Cure);
                }
            }
            Choice::Resume => {
                this.world.set_paused(false);
                this.destroy();
            }
            Choice::Save => this.opened = Some(this.world.spawn(SlotList::for_saving()).id()),
            Choice::Load => this.opened = Some(this.world.spawn(SlotList::default()).id()),
            Choice::Options => this.opened = Some(this.world.spawn(Options::default()).id()),
            Choice::Leave => {
                save(this.world, AUTOSAVE);
                this.is_leaving = true;
            }
        }
    }
}
