//! Each player's own menus, clicks and storage in a session.

use actor_core::prelude::*;
use actor_core::ui::{Anchor, Menu, Pauser, Widget};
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

#[test]
fn a_menu_releases_what_was_held_as_it_opened() {
    let bindings = Bindings::new().action("run", Key::R).axis("move", Key::A, Key::D);
    let game = &mut Game::builder().bindings(bindings).build(Level::new("meadow")).unwrap();
    let hold = |game: &mut Game| {
        game.button_down(Key::R);
        game.button_down(Key::D);
        game.step(0.1).unwrap();
    };
    let state = |game: &Game| (game.world().input().held("run"), game.world().input().axis("move"));
    hold(game);
    let menu = Menu::new(Widget::button("Build", Build));
    menu.clone().pointer_only().update(game, 0.1);
    assert_eq!(state(game), (true, 1.0));
    menu.clone().update(game, 0.1);
    assert_eq!(state(game), (false, 0.0));
    hold(game);
    assert_eq!(state(game), (false, 0.0), "a repeat is no new press");
    game.button_up(Key::R);
    game.button_up(Key::D);
    hold(game);
    assert_eq!(state(game), (true, 1.0));
}

#[derive(Message, Clone, Serialize, Deserialize)]
struct SaveMatch;

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Timekeeper {
    transform: Transform,
    #[component(Pauser::new("menu"))]
    pauser: Pauser,
}

#[behavior]
impl Timekeeper {
    fn tick(&mut self, input: &Input, slots: &mut Slots) {
        self.transform.position.x += 1.0;
        if (0..2).any(|it| input.player(it).commands::<SaveMatch>().next().is_some()) {
            slots.save("match", &[]);
        }
    }
}

fn with_timekeeper(storage: &Storage) -> Game {
    let mut game = game(storage.clone());
    game.world_mut().spawn(Timekeeper::default());
    game
}

fn start(network: &Network, games: [Game; 2]) -> [Machine; 2] {
    let mut ids = 0..;
    let mut machines = games.map(|game| {
        let id = ids.next().unwrap();
        network.join(id, game, Session::builder().players([0, 1], id as usize).action("menu"))
    });
    network.run(&mut machines, 60);
    machines
}

#[test]
fn peers_resume_a_match_that_each_has_saved() {
    let (network, stores) = (Network::with_delay(90), [Storage::memory(), Storage::memory()]);
    let mut machines = start(&network, stores.each_ref().map(with_timekeeper));
    // Each first plays the frame of the save with a wrong guess of the other.
    machines[1].game.button_down(Key::Enter);
    machines[0].game.input_mut().push_command(SaveMatch).unwrap();
    let mut outcomes = [0, 0];
    for _ in 0..60 {
        network.run(&mut machines, 1);
        for (count, machine) in outcomes.iter_mut().zip(&machines) {
            *count += machine.game.world().resource::<Slots>().outcomes().len();
        }
    }
    assert_eq!(outcomes, [2, 1]);

    let loaded = stores.each_ref().map(|storage| {
        let mut game = with_timekeeper(storage);
        game.world_mut().resource_mut::<Slots>().load("match");
        game.step(0.0).unwrap();
        game
    });
    let machines = start(&Network::with_delay(20), loaded);
    assert_agree(&machines);
    assert_eq!(field(&machines[0]).clicks.len(), 1);
}

#[test]
fn a_pause_lasts_while_any_player_who_is_there_holds_it() {
    let network = Network::with_delay(50);
    let mut machines = start(&network, [(); 2].map(|()| with_timekeeper(&Storage::memory())));
    for (player, is_held, is_paused) in
        [(0, true, true), (1, true, true), (0, false, true), (1, false, false), (1, true, true)]
    {
        let input = machines[player].game.input_mut();
        if is_held {
            input.press("menu")
        } else {
            input.release("menu")
        }
        network.run(&mut machines, 30);
        assert_eq!(machines.each_ref().map(|it| it.game.world().is_paused()), [is_paused; 2]);
    }
    assert_agree(&machines);
    network.run(&mut machines[..1], 200);
    machines[0].expect_error(ErrorKind::Disconnected, "has left");
    assert!(!machines[0].game.world().is_paused());
}

#[test]
fn a_pause_ends_with_a_load_and_with_its_pauser() {
    let mut game = with_timekeeper(&Storage::memory());
    let is_paused_after_a_step = |game: &mut Game| {
        game.step(0.1).unwrap();
        game.world().is_paused()
    };
    game.input_mut().press("menu");
    assert!(is_paused_after_a_step(&mut game));
    let slots = game.world_mut().resource_mut::<Slots>();
    slots.save("paused", &[]);
    slots.load("paused");
    assert!(is_paused_after_a_step(&mut game));
    assert!(!is_paused_after_a_step(&mut game));

    game.input_mut().press("menu");
    assert!(is_paused_after_a_step(&mut game));
    let keeper = game.world().iter::<Timekeeper>().next().unwrap().0;
    game.world_mut().destroy(keeper);
    assert!(!is_paused_after_a_step(&mut game));
    game.world_mut().spawn(Timekeeper::default());
    game.input_mut().release("menu");
    game.world_mut().set_paused(true);
    assert!(is_paused_after_a_step(&mut game), "a pause that is not its own stays");
}
