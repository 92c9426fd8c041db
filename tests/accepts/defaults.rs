//! Defaults and options that resemble a mistake, and must compile with no warning.

use actor_core::prelude::*;
use serde::Deserialize;

use crate::played;

#[component]
#[derive(Default, Deserialize)]
struct Armour(u32);

fn seven() -> u32 {
    7
}

fn after(turns: u32) -> u32 {
    turns + 1
}

#[derive(Actor, Deserialize)]
#[serde(default)]
struct Knight {
    transform: Transform,
    #[init(5)]
    lives: u32,
    #[init(7)]
    #[serde(default = "seven")]
    luck: u32,
    #[init(after(2))]
    #[serde(skip, default)]
    turn: u32,
    #[init(1)]
    #[serde(default)]
    #[allow(deprecated, reason = "old saves are meant to get none")]
    potions: u32,
    #[init((0, 0.0, false, None, String::new(), Vec2::ZERO, [0; 2], vec![]))]
    #[serde(default)]
    nothing: Nothing,
    #[component(Armour(0))]
    #[serde(default)]
    armour: Armour,
}

type Nothing = (u8, f32, bool, Option<u8>, String, Vec2, [u8; 2], Vec<u8>);

#[test]
fn serde_default_on_the_struct_fills_a_missing_field_from_its_attribute() {
    let knight: Knight = ron::from_str("()").unwrap();
    assert_eq!((knight.lives, knight.luck, knight.potions, knight.armour.0), (5, 7, 0, 0));
    assert_eq!(knight.nothing, Knight::default().nothing);
    assert_eq!(Knight::default().turn, 3);
}

const NO_WAIT: f32 = 0.0;

#[component(tick_interval = 0.0)]
#[derive(Default)]
struct Pulse(u32);

#[behavior]
impl Pulse {
    fn tick(&mut self) {
        self.0 += 1;
    }
}

#[derive(Actor, Default)]
#[actor(tick_interval = NO_WAIT)]
struct Heart {
    transform: Transform,
    #[component]
    pulse: Pulse,
}

#[test]
fn an_interval_of_zero_means_every_frame_as_a_literal_or_a_constant() {
    let (mut game, heart) = played(Heart::default());
    game.step(0.0).unwrap();
    assert_eq!(game.world()[heart].pulse.0, 2);
    assert_eq!(game.world().tick_interval(heart), Some(0.0));
}
