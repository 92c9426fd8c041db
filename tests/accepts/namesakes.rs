//! A tick finds its siblings by type, even when two types have the same name.

use actor_core::prelude::*;

use crate::played;

mod spare {
    #[actor_core::component]
    #[derive(Debug, Default)]
    pub(super) struct Tank(pub(super) u32);
}

#[component]
#[derive(Debug, Default)]
struct Tank(u32);

#[component]
#[derive(Debug, Default)]
struct Pump(u32);

#[behavior]
impl Pump {
    fn tick(&mut self, tank: Option<&mut Tank>, spare: Option<&mut spare::Tank>) {
        if let Some(tank) = tank {
            tank.0 += 1;
        }
        if let Some(spare) = spare {
            spare.0 += 10;
        }
        self.0 += 1;
    }
}

#[component]
#[derive(Debug, Default)]
struct Gauge(Option<u32>);

#[behavior]
impl Gauge {
    fn tick(&mut self, tank: Option<&Tank>) {
        self.0 = tank.map(|tank| tank.0);
    }
}

#[derive(Actor, Debug, Default)]
struct Rig<First: Component, Second: Component> {
    transform: Transform,
    #[component]
    first: First,
    #[component]
    second: Second,
    #[component]
    pump: Pump,
    #[component]
    gauge: Gauge,
}

#[test]
fn two_types_of_one_name_are_told_apart() {
    let (game, rig) = played(Rig::<spare::Tank, Tank>::default());
    let rig = &game.world()[rig];
    assert_eq!((rig.first.0, rig.second.0, rig.gauge.0), (10, 1, Some(1)));
}

#[test]
fn a_namesake_does_not_stand_in_for_a_missing_sibling() {
    let (game, rig) = played(Rig::<spare::Tank, Pump>::default());
    let rig = &game.world()[rig];
    assert_eq!((rig.first.0, rig.second.0, rig.gauge.0), (20, 1, None));
}
