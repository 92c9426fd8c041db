//! Levels in which a `#[find]` has no match, with hooks that index the world by its handle.

use actor_core::prelude::*;
use actor_core::{Disabled, LevelChanged};
use serde::{Deserialize, Serialize};

use crate::cast::{DT, Roar, all, folder};

#[derive(Actor, Default, Serialize, Deserialize)]
struct Hive {
    transform: Transform,
    visits: u32,
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct Bee {
    transform: Transform,
    #[find]
    hive: Handle<Hive>,
}

#[behavior]
impl Bee {
    fn begin_play(this: &mut Live<Self>) {
        this.world[this.hive].visits += 1;
    }

    fn tick(this: &mut Live<Self>) {
        this.world[this.hive].visits += 1;
    }

    fn on_roar(this: &mut Live<Self>, _: Roar) {
        this.world[this.hive].visits += 100;
    }

    fn on_disabled(this: &mut Live<Self>, _: Disabled) {
        assert!(this.world.is_alive(this.hive) || !this.world.is_alive(this.id()));
    }

    fn on_level_changed(this: &mut Live<Self>, _: LevelChanged) {
        this.world[this.hive].visits += 1;
    }
}

/// Spawns a bee as it begins play.
#[derive(Actor, Default, Serialize, Deserialize)]
struct Keeper {
    transform: Transform,
    ticks: u32,
}

#[behavior]
impl Keeper {
    fn begin_play(this: &mut Live<Self>) {
        let bee = this.world.spawn(Bee::default());
        this.world.send(bee, Roar(0));
    }

    fn tick(&mut self) {
        self.ticks += 1;
    }
}

#[test]
fn building_the_game_reports_every_missing_peer() {
    let error =
        Game::new(Level::new("meadow").actors([Bee::default(), Bee::default()])).unwrap_err();
    assert_eq!(Vec::from_iter(error.all().iter().map(Error::kind)), [ErrorKind::NotFound; 2]);
    assert!(error.to_string().contains("`hive`"));

    let error = Game::new(Level::new("meadow").actor(Keeper::default())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NotFound);
}

#[test]
fn a_reloaded_level_runs_without_the_actors_that_lack_a_peer_until_it_is_mended() {
    let path = folder("peers").join("meadow.ron");
    let edit =
        |actors| std::fs::write(&path, format!("Level(version: 1, actors: [{actors}])")).unwrap();
    edit("Bee, Bee, Keeper, Hive");
    let mut game = Game::new(Level::load(&path).unwrap()).unwrap();
    let survivor = game.world().find_all::<Bee>()[0];
    game.world_mut().set_persistent(survivor, true);

    edit("Bee, Bee, Keeper");
    game.world_mut().reload_level().unwrap();
    let error = game.step(DT).unwrap_err();
    assert_eq!(Vec::from_iter(error.all().iter().map(Error::kind)), [ErrorKind::NotFound; 3]);
    game.step(DT).unwrap();
    assert_eq!(all::<Keeper>(&game)[0].ticks, 1);
    game.world_mut().spawn(Bee::default());
    assert_eq!(game.step(DT).unwrap_err().kind(), ErrorKind::NotFound);

    edit("Bee, Bee, Keeper, Hive");
    game.world_mut().reload_level().unwrap();
    (0..2).for_each(|_| game.step(DT).unwrap());
    assert_eq!((all::<Bee>(&game).len(), all::<Hive>(&game)[0].visits), (3, 106));
}
