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

/// Loads a game's save as if each type in `renames` had become the other.
fn upgraded(game: &Game, renames: &[(&str, &str)]) -> Result<Game, Error> {
    let mut text = unsealed(&game.save_to_string()?);
    for (old, new) in renames {
        text = text.replace(&format!("{old:?}"), &format!("{new:?}"));
    }
    let mut loaded = empty();
    loaded.load_from_str(&text)?;
    Ok(loaded)
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct OldScout {
    transform: Transform,
    #[find]
    dismissed: Option<Handle<Prop>>,
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[serde(default)]
struct NewScout {
    transform: Transform,
    #[find]
    dismissed: Option<Handle<Prop>>,
    #[find]
    camp: Handle<Prop>,
    #[find(tag = "flag")]
    flag: Option<ActorId>,
    #[find]
    all: Vec<Handle<Prop>>,
    #[find]
    #[serde(skip)]
    unsaved: Handle<Prop>,
}

#[test]
fn new_find_fields_are_filled_and_those_that_the_game_emptied_stay_empty() {
    let mut old = empty();
    let scout = old.world_mut().spawn(OldScout::default());
    let mut alone = upgraded(&old, &[("OldScout", "NewScout")]).unwrap();
    assert!(alone.step(DT).unwrap_err().to_string().contains("field `camp`"));

    let props = ["tent", "flag"].map(|tag| old.world_mut().spawn(Prop::default().tagged(tag)));
    assert_eq!(old.world()[scout].dismissed, None);
    let mut new = upgraded(&old, &[("OldScout", "NewScout")]).unwrap();
    new.step(DT).unwrap();
    let scout = all::<NewScout>(&new)[0];
    assert_eq!(
        (scout.dismissed, scout.camp, scout.flag, &scout.all[..], scout.unsaved),
        (None, props[0], Some(props[1].into()), &props[..], props[0])
    );
}

#[component(unique)]
#[derive(Default, Serialize, Deserialize)]
struct Crown {
    gems: u32,
}

#[behavior]
impl Crown {
    fn begin_play(&mut self) {
        self.gems += 1;
    }

    fn on_roar(&mut self, _: Roar) {
        self.gems += 100;
    }
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct OldKing {
    transform: Transform,
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[serde(default)]
struct NewKing {
    transform: Transform,
    #[component]
    sword: Gun,
    #[component]
    crown: Crown,
}

#[test]
fn a_new_field_takes_over_an_attached_component_that_is_unique() {
    let mut old = empty();
    let world = old.world_mut();
    let [king, _heir] = [(); 2].map(|()| world.spawn(OldKing::default()));
    let crown = world.attach(king, Crown { gems: 7 }).unwrap();
    world.attach(king, Gun { shots: 9, begun: 0 }).unwrap();
    world.after(DT, crown, Roar(0));

    let mut new = upgraded(&old, &[("OldKing", "NewKing")]).unwrap();
    new.step(1.0).unwrap();
    assert_eq!(Vec::from_iter(new.world().each::<Crown>().map(|(_, crown)| crown.gems)), [108, 1]);
    assert_eq!(all::<NewKing>(&new)[0].crown.gems, 108);
    assert_eq!(
        Vec::from_iter(
            new.world().components::<Gun>(ActorId::from(king)).map(|(_, gun)| gun.shots)
        ),
        [0, 9]
    );
    let again = upgraded(&new, &[]).unwrap();
    assert_eq!(again.checksum().unwrap(), new.checksum().unwrap());
}

#[component]
#[derive(Default, Serialize, Deserialize)]
struct Hat {
    gems: u32,
}

#[component(excludes(Gun))]
#[derive(Default, Serialize, Deserialize)]
struct Halo {
    gems: u32,
}

#[component(after(Gun))]
#[derive(Default, Serialize, Deserialize)]
struct Scope {
    gems: u32,
}

#[test]
fn a_save_that_breaks_a_newer_rule_is_refused_with_that_rule() {
    let mut old = empty();
    old.world_mut()
        .spawn(OldKing::default().with(Hat::default()).with(Hat::default()).with(Gun::default()));
    for (new, rule) in
        [("Crown", "`unique`"), ("Halo", "excludes `Gun`"), ("Scope", "`Scope` requires")]
    {
        let error = upgraded(&old, &[("Hat", new)]).unwrap_err().to_string();
        assert!(error.contains(rule) && error.contains("OldKing"), "{error}");
    }
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct OldQueen {
    #[component]
    headgear: Hat,
    transform: Transform,
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct NewQueen {
    #[component]
    headgear: Crown,
    transform: Transform,
}

#[test]
fn a_component_field_of_another_type_begins_play() {
    let mut old = empty();
    old.world_mut().spawn(OldQueen { headgear: Hat { gems: 4 }, ..OldQueen::default() });
    let new = upgraded(&old, &[("OldQueen", "NewQueen")]).unwrap();
    assert_eq!(all::<NewQueen>(&new)[0].headgear.gems, 5);
    assert_eq!(all::<NewQueen>(&upgraded(&new, &[]).unwrap())[0].headgear.gems, 5);
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct OldMenu {
    transform: Transform,
    ticks: u32,
}

#[derive(Actor, Default, Serialize, Deserialize)]
#[actor(tick_when_paused, persistent)]
struct NewMenu {
    transform: Transform,
    ticks: u32,
}

#[behavior]
impl NewMenu {
    fn tick(&mut self) {
        self.ticks += 1;
    }
}

#[test]
fn options_that_a_type_has_gained_reach_its_actors_and_settings_made_in_play_stay() {
    let mut old = empty();
    let menu = ActorId::from(old.world_mut().spawn(OldMenu::default()));
    old.world_mut().set_state(WorldState::Paused);
    let mut new = upgraded(&old, &[("OldMenu", "NewMenu")]).unwrap();
    new.step(DT).unwrap();
    assert_eq!((all::<NewMenu>(&new)[0].ticks, new.world().is_persistent(menu)), (1, true));

    new.world_mut().set_persistent(menu, false);
    assert!(!upgraded(&new, &[]).unwrap().world().is_persistent(menu));
}

#[test]
fn parallel_batches_tick_in_the_same_order_after_a_load() {
    macro_rules! failing {
        ($name:ident) => {
            #[derive(Actor, Default, Serialize, Deserialize)]
            #[actor(parallel)]
            struct $name {
                transform: Transform,
            }

            #[behavior]
            impl $name {
                fn tick(&mut self) -> Result<(), &'static str> {
                    Err("failed")
                }
            }
        };
    }
    failing!(Gull);
    failing!(Tern);

    let mut game = empty();
    let first = game.world_mut().spawn(Gull::default());
    game.world_mut().spawn(Tern::default());
    game.world_mut().spawn(Gull::default());
    game.world_mut().destroy(first);
    _ = game.step(DT);
    let [loaded, played] = [upgraded(&game, &[]).unwrap(), game].map(|mut game| {
        Vec::from_iter(game.step(DT).unwrap_err().all().iter().map(Error::to_string))
    });
    assert_eq!((loaded.len(), &loaded), (2, &played));
}
