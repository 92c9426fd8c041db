//! Saves that a game's earlier version wrote. Two versions cannot be in one program under one name, so the
//! old name is replaced in the text.

use actor_core::prelude::*;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::cast::*;

#[component]
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Gun {
    shots: u32,
    begun: u32,
}

#[behavior]
impl Gun {
    fn begin_play(&mut self) {
        self.begun += 1;
    }

    fn on_roar(&mut self, _: Roar) {
        self.shots += 1;
    }
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct OldTank {
    transform: Transform,
    #[component]
    flamer: Gun,
    #[component]
    #[disabled]
    spare: Gun,
    #[component]
    cannon: Gun,
    favourites: Vec<ComponentHandle<Gun>>,
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[actor(name = "Tank")]
struct Panzer {
    transform: Transform,
    #[component]
    #[serde(default)]
    lasers: [Gun; 2],
    #[component]
    cannon: Gun,
    #[component]
    #[disabled]
    spare: Gun,
    #[serde(default, skip_serializing, rename = "flamer")]
    _flamer: IgnoredAny,
    favourites: Vec<ComponentHandle<Gun>>,
    #[serde(default)]
    medals: u32,
}

#[test]
fn a_renamed_type_that_gained_lost_and_reordered_components_opens_its_old_save() {
    let mut old = empty();
    let (world, keys) = (old.world_mut(), OldTank::COMPONENTS);
    let tank = world.spawn(OldTank::default());
    let bolted = world.attach(tank, Gun { shots: 50, begun: 0 }).unwrap();
    let guns = [tank.component(keys.cannon), bolted, tank.component(keys.flamer)];
    guns.iter().for_each(|&gun| _ = world.after(1.0, gun, Roar(0)));
    world[tank].favourites = guns.into();

    let mut new = Game::builder()
        .resource(Price { gold: 1, wood: 1 })
        .build(
            Level::new("menu").archetypes(Archetypes::new().with("Novelty", Archetype::default())),
        )
        .unwrap();
    new.world_mut().insert_resource(Gravity(Vec2::ZERO));
    new.load_from_str(&unsealed(&old.save_to_string().unwrap()).replace("OldTank", "Tank"))
        .unwrap();
    new.step(1.0).unwrap();

    let world = new.world();
    let (handle, tank) = world.iter::<Panzer>().next().unwrap();
    assert!(world.archetype("Novelty").is_ok());
    let gun = |shots| Gun { shots, begun: 1 };
    assert_eq!(
        [&tank.lasers[0], &tank.lasers[1], &tank.cannon, &tank.spare],
        [&gun(0), &gun(0), &gun(1), &gun(0)]
    );
    assert_eq!(
        Vec::from_iter(tank.favourites.iter().map(|&it| world.get(it))),
        [Some(&gun(1)), Some(&gun(51)), None]
    );
    assert_eq!(
        Vec::from_iter(world.component_ids(handle).map(|id| world.is_enabled(id))),
        [true, true, true, false, true]
    );
    assert_eq!(
        (world.try_resource::<Price>().is_some(), world.try_resource::<Gravity>()),
        (true, None)
    );
}

#[derive(Message, Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[message(name = "Bell")]
#[resource(name = "Score")]
struct Renamed(u8);

#[test]
fn a_save_has_names_and_no_paths() {
    let mut game = busy_game();
    let world = game.world_mut();
    world.insert_resource(Renamed(1));
    world.after(1.0, world.game_mode(), Renamed(2));
    let save = game.save_to_string().unwrap();
    for name in ["Bell", "Score", "Chest<u8>", "Mailbox", "stock.StateMachine<Mood>"] {
        assert!(save.contains(&format!("type: {name:?}")), "{name}");
    }
    assert!(!save.contains("::") && !save.contains("Renamed"));
}
