//! Each player's own menus, clicks and storage in a session.

use actor_core::prelude::*;
use actor_core::ui::{Anchor, Menu, Widget};
use actor_core::{Session, Slots, Storage, Volumes};
use serde::{Deserialize, Serialize};

use crate::simulated::{Machine, Network, assert_agree};

#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Build;

/// Records who has ordered a building, and where each click on the field was.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Field {
    transform: Transform,
    builders: Vec<usize>,
    clicks: Vec<Vec2>,
}

#[behavior]
impl Field {
    fn tick(&mut self, input: &Input) {
        for number in 0..2 {
            let input = input.player(number);
            self.builders.extend(input.commands::<Build>().map(|_| number));
            self.clicks.extend(input.pressed("click").then(|| input.pointer()));
        }
    }
}

fn game(storage: Storage) -> Game {
    let bindings = Bindings::new().action("click", MouseButton::Left).action("click", Key::Enter);
    let builder = Game::builder().storage(storage).setting(bindings).setting(Volumes::default());
    builder.build(Level::new("meadow").actor(Field::default())).unwrap()
}

fn connect(network: &Network, storage: &Storage) -> [Machine; 2] {
    let mut machines = [(0, storage.clone()), (1, Storage::memory())].map(|(id, storage)| {
        network.join(id, game(storage), Session::builder().players([0, 1], id as usize).pointer())
    });
    network.run(&mut machines, 30);
    machines
}

fn field(machine: &Machine) -> &Field {
    machine.game.world().iter().next().unwrap().1
}

fn click(game: &mut Game, at: Vec2) {
    game.input_mut().set_screen_pointer(at);
    game.input_mut().set_pointer(at);
    game.button_down(MouseButton::Left);
    game.button_up(MouseButton::Left);
}

#[test]
fn a_toolbar_sends_commands_and_keeps_only_its_own_clicks_from_the_game() {
    let network = Network::with_delay(50);
    let mut machines = connect(&network, &Storage::memory());
    let mut menu = Menu::new(Widget::button("Build", Build).anchor(Anchor::Bottom)).pointer_only();
    let button = menu.bounds(&Build, machines[1].game.world()).unwrap().center();
    for at in [button, vec2(10.0, 20.0)] {
        let game = &mut machines[1].game;
        click(game, at);
        for key in menu.update(game, 0.0) {
            game.input_mut().push_command(key).unwrap();
        }
        network.run(&mut machines, 30);
    }
    assert_agree(&machines);
    assert_eq!(field(&machines[0]).builders, [1]);
    assert_eq!(field(&machines[0]).clicks, [vec2(10.0, 20.0)]);
}

#[test]
fn options_change_and_store_only_one_players_settings() {
    let (network, storage) = (Network::with_delay(50), Storage::memory());
    let mut machines = connect(&network, &storage);
    let volumes = machines[0].game.world().resource();
    let rows = [Widget::volume("Music", volumes, "music"), Widget::button("Close", Build)];
    let mut menu = Menu::new(Widget::column(rows));
    // The second Enter is a repeat of the key that closed the menu.
    for key in [Key::Left, Key::Down, Key::Enter, Key::Enter] {
        machines[0].game.button_down(key);
        if !menu.update(&mut machines[0].game, 0.0).is_empty() {
            menu.close();
        }
        network.run(&mut machines, 20);
    }
    assert_agree(&machines);
    assert!(!menu.is_open() && field(&machines[1]).clicks.is_empty());
    let music = |game: &Game| game.world().resource::<Volumes>().get("music");
    assert_eq!([&machines[0].game, &machines[1].game, &game(storage)].map(music), [0.9, 1.0, 0.9]);

    machines[0].game.button_up(Key::Enter);
    machines[0].game.button_down(Key::Enter);
    network.run(&mut machines, 20);
    assert_eq!(field(&machines[1]).clicks.len(), 1);
}

#[test]
fn a_slot_is_saved_in_a_session_and_loading_it_there_is_refused() {
    let network = Network::with_delay(50);
    let mut machines = connect(&network, &Storage::memory());
    let slots = machines[0].game.world_mut().resource_mut::<Slots>();
    slots.save("match", &[]);
    slots.load("match");
    network.run(&mut machines, 30);
    machines[0].expect_error(ErrorKind::InvalidArgument, "the game is in a session");
    assert!(machines[0].game.world().resource::<Slots>().get("match").is_some());
    assert_agree(&machines);
}

#[test]
fn a_click_that_waits_lands_where_it_was_made() {
    let network = Network::with_delay(20);
    let mut machines = connect(&network, &Storage::memory());
    network.run(&mut machines[..1], 40);
    let points = [vec2(1.0, 2.0), vec2(30.0, 40.0), vec2(30.0, 40.0)];
    for at in points {
        click(&mut machines[0].game, at);
        assert!(!machines[0].advance());
    }
    machines[0].game.input_mut().set_pointer(vec2(500.0, 500.0));
    network.run(&mut machines, 100);
    assert_agree(&machines);
    assert_eq!(field(&machines[1]).clicks, points);
}
