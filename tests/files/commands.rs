//! Commands in a player's input, without a session.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Message, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Chat(String);

#[derive(Message, Clone, Serialize, Deserialize)]
struct Move {
    steps: u32,
    #[serde(skip)]
    secret: u32,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Clerk {
    transform: Transform,
    in_ticks: Vec<String>,
    in_fixed_ticks: Vec<u32>,
}

#[behavior]
impl Clerk {
    fn tick(&mut self, input: &Input) {
        self.in_ticks.extend(input.player(1).commands().map(|Chat(line)| line));
    }

    fn fixed_tick(&mut self, input: &Input) {
        self.in_fixed_ticks.extend(input.commands::<Move>().map(|it| it.steps + it.secret));
    }
}

fn game() -> Game {
    Game::builder().fixed_step(0.5).build(Level::new("office").actor(Clerk::default())).unwrap()
}

fn clerk(game: &Game) -> &Clerk {
    game.world().iter().next().unwrap().1
}

const ODD_LINE: &str = "\"), Move(steps: 9) \\ \n\u{0}é🙂 ";

#[test]
fn a_command_is_read_once_in_order_by_a_tick_and_by_a_fixed_step_and_is_recorded() {
    let mut game = game();
    let mut replay = Replay::new(&game).unwrap();
    for line in ["a", ODD_LINE] {
        game.input_mut().player_mut(1).push_command(Chat(line.into())).unwrap();
    }
    game.input_mut().push_command(Chat("from player 0".into())).unwrap();
    for (steps, dt) in [(1, 0.25), (2, 2.0), (3, 0.1)] {
        game.input_mut().push_command(Move { steps, secret: 50 }).unwrap();
        replay.record(&mut game, dt).unwrap();
    }
    assert_eq!(clerk(&game).in_ticks, ["a", ODD_LINE]);
    assert_eq!(clerk(&game).in_fixed_ticks, [1, 2]);

    let mut copy = self::game();
    Replay::load_from_str(&replay.save_to_string().unwrap()).unwrap().verify(&mut copy).unwrap();
    copy.load_from_str(&game.save_to_string().unwrap()).unwrap();
    copy.step(1.0).unwrap();
    assert_eq!(clerk(&copy).in_fixed_ticks, [1, 2, 3]);
}

#[test]
fn a_command_past_the_limit_is_refused_and_adds_nothing() {
    let mut game = game();
    game.input_mut().push_command(Chat("x".repeat(16_000))).unwrap();
    let error = game.input_mut().push_command(Chat("x".repeat(17_000))).unwrap_err().to_string();
    assert!(
        error.starts_with("cannot push the command `Chat`")
            && error.ends_with("the limit is 16384"),
        "{error}"
    );
    assert_eq!(game.world().input().commands::<Chat>().count(), 1);
}
