//! Levels from `LevelEntry`, as any importer makes them.

use actor_core::LevelEntry;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::objects::{Orc, orcs};
use crate::support::*;

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Leash {
    to: ActorId,
    #[serde(skip)]
    was_alive_at_creation: bool,
}

#[behavior]
impl Leash {
    fn on_created(this: &mut Live<Self>, _: Created) {
        this.was_alive_at_creation = this.world.get::<Orc>(this.to).is_some();
    }
}

fn level(entries: &[LevelEntry]) -> Result<Level, Error> {
    Level::from_entries("camp", entries, &Archetypes::new())
}

#[test]
fn each_copy_of_a_level_has_its_own_handles_before_any_hook_runs() {
    let entries = [
        LevelEntry::new("Probe", "first")
            .set("children", "[Probe, Probe(with: [Leash(to: Entry(1))])]"),
        LevelEntry::new("Orc", "second").set("chief", "Entry(1)"),
    ];
    let mut game = Game::new(level(&entries).unwrap()).unwrap();
    game.world_mut().stream_in(level(&entries).unwrap());
    let world = game.world();
    let all = Vec::from_iter(world.iter::<Orc>().map(|(orc, it)| (orc.id(), it.chief == orc)));
    assert_eq!(all.len(), 2);
    assert_eq!(
        Vec::from_iter(world.each::<Leash>().map(|(_, it)| (it.to, it.was_alive_at_creation))),
        all
    );
}

#[test]
fn a_value_cannot_reach_another_field_or_an_entry_that_is_not_there() {
    let orc = || LevelEntry::new("Orc", "here");
    assert_fails(level(&[orc().set("mood", "Calm, motto: \"x\"")]), &["here, in `mood`"]);
    assert_fails(
        level(&[orc().set_text("mood: Calm, motto", "x")]),
        &["here", "there is no field"],
    );
    assert_fails(level(&[orc().set("chief", "Entry(1)")]), &["here", "there is no `Entry(1)`"]);
    assert_fails(
        level(&[LevelEntry::new("Siege", "one"), LevelEntry::new("Siege", "two")]),
        &["two: a level has one game mode"],
    );
    assert_fails(
        Level::load_from_str("file", "Level(version: 1, actors: [Orc(chief: Entry(0))])"),
        &["file:1", "id"],
    );

    let text = "\"),\r\n\u{0}\u{200b}'é\\";
    assert_eq!(orcs(level(&[orc().set_text("motto", text)]).unwrap())[0].motto, text);
}
