//! Controls for a setting that the world does not have.

use actor_core::Volumes;
use actor_core::prelude::*;
use actor_core::ui::{Menu, Widget};

use crate::{WARNINGS, empty_game};

#[derive(Message, Clone, PartialEq)]
struct Unused;

#[test]
fn a_control_without_its_resource_says_that_it_changes_nothing() {
    let mut game = empty_game();
    let mut menu = Menu::<Unused>::new(Widget::volume("Music", &Volumes::default(), "music"));
    let mut slide = |game: &mut Game| {
        game.button_down(Key::Left);
        game.button_up(Key::Left);
        menu.update(game, 0.1);
        game.step(0.1).unwrap();
        WARNINGS.take()
    };
    assert!(slide(&mut game)[0].contains("no resource `Volumes`"));
    game.world_mut().insert_resource(Volumes::default());
    assert_eq!(slide(&mut game), [""; 0]);
}
