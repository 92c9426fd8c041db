//! Version 1 of the slot and settings formats. The files are never written again.

use actor_core::prelude::*;
use actor_core::{Slots, Storage, Volumes, WindowSettings};

use crate::menus::{Id, Screen};
use crate::scenery::{friends, maze_builder};
use crate::support::{empty_folder, only, step, tap};

fn open(folder: &std::path::Path) -> Game {
    let (builder, level) = maze_builder(&[0.0, 30.0]);
    let builder = builder
        .setting(Bindings::new())
        .setting(Volumes::default())
        .setting(WindowSettings::default());
    builder.storage(Storage::folder(folder)).build(level).unwrap()
}

#[test]
fn version_1_opens() {
    let folder = empty_folder("fixtures");
    std::fs::write(
        folder.join("slot-%5Ao%C3%AB.save"),
        include_str!("../files/fixtures/slot-1.save"),
    )
    .unwrap();
    std::fs::write(folder.join("settings.ron"), include_str!("../files/fixtures/settings-1.ron"))
        .unwrap();
    let game = &mut open(&folder);
    let window = game.world().resource::<WindowSettings>();
    assert_eq!((window.fullscreen, window.size), (true, Some([1280, 720])));
    assert_eq!(
        (game.world().resource::<Volumes>().get("music"), game.bindings().dead_zone()),
        (0.5, Some(0.25))
    );
    game.button_down(Key::LeftControl);
    game.button_down(Key::S);
    game.button_down(MouseButton::WheelUp);
    game.pad_stick(1, Stick::RightY, 1.0);
    let input = game.world().input();
    assert_eq!(
        (input.held("save"), input.axis("zoom"), input.player(1).axis("aim")),
        (true, -1.0, 1.0)
    );

    let slots = game.world_mut().resource_mut::<Slots>();
    assert_eq!(slots.get("Zoë").unwrap().field("place"), Some("the \"maze\""));
    slots.load("Zoë");
    step(game);
    assert_eq!(friends(game), [Some(0.0), None, Some(30.0)]);
    tap(game, &[Key::Right]);
    let menu = &only::<Screen>(game).menu;
    assert_eq!(
        (menu.focused(), menu[&Id(2)].value(), menu[&Id(3)].text()),
        (Some(&Id(2)), 0.75, "Zoë")
    );
}
