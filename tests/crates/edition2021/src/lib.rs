#![cfg(test)]

use actor_core::prelude::*;
use fixture_engine::{Battery, Desert, Drained, Panel, Rover, Solar, Supply};

#[derive(Actor, Default)]
struct Satellite {
    transform: Transform,
    #[component]
    battery: Battery,
    #[component]
    panel: Panel,
    #[find]
    rover: Handle<Rover>,
}

#[behavior]
impl Satellite {
    fn tick(this: &mut Live<Self>) {
        this.world[this.rover].battery.0 += this.battery.0;
    }
}

#[test]
fn components_and_keys_from_another_crate_work() -> Result<(), Error> {
    let level = Level::new("orbit").actor(Satellite::default()).actor(Rover::default());
    let mut game = Game::new(level)?;
    game.step(1.0)?;
    game.step(1.0)?;
    let rover = game.world().find::<Rover>().unwrap();
    assert_eq!(game.world()[rover.component(Rover::COMPONENTS.battery)].0, 1);
    Ok(())
}

#[derive(Actor, Default)]
#[actor(implements(Supply))]
struct Station {
    transform: Transform,
    #[component]
    spare: Battery,
    #[bundle]
    solar: Solar,
    #[find]
    #[listen(Drained)]
    others: Vec<Handle<Station>>,
    alarms: u32,
}

impl Supply for Station {
    fn drain(this: &mut Live<Self>) -> u32 {
        this.spare.0
    }
}

#[behavior]
impl Station {
    fn on_drained(&mut self, _: Drained) {
        self.alarms += 1;
    }
}

#[test]
fn bundles_interfaces_and_levels_from_another_crate_work() -> Result<(), Error> {
    let level = Level::from(Desert::default()).actors([Station::default(), Station::default()]);
    let mut game = Game::new(level)?;
    game.step(1.0)?;
    let world = game.world_mut();
    let stations = world.find_all::<Station>();
    assert_eq!(world[stations[0].component(Station::COMPONENTS.solar.battery)].0, 1);
    let mut drained = Vec::new();
    for &target in &world.implementors::<dyn Supply>()[..2] {
        drained.extend(world.implementor::<dyn Supply>(target).unwrap().drain(world));
    }
    assert_eq!((drained, world[stations[1]].alarms), (vec![0, 1], 1));
    Ok(())
}

#[derive(Actor, Default)]
struct Probe {
    transform: Transform,
    readings: Vec<u32>,
}

#[behavior]
impl Probe {
    #[sequence]
    fn scan(this: &mut Live<Self>, mut bands: Vec<u32>) -> Option<()> {
        while let Some(band) = bands.pop() {
            wait!(1.0);
            this.readings.push(band.checked_sub(1)?);
        }
        Some(())
    }
}

#[test]
fn a_sequence_works() -> Result<(), Error> {
    let mut game = Game::new(Level::new("sky"))?;
    let probe = game.world_mut().spawn(Probe::default());
    Probe::scan(&mut game.world_mut().live(probe).unwrap(), vec![9, 0, 4]);
    game.step(5.0)?;
    assert_eq!(game.world()[probe].readings, [3]);
    Ok(())
}
