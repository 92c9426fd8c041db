//! `#[derive(Level)]` and `Level::check`.

use actor_core::prelude::*;

use crate::*;

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Hive {
    transform: Transform,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Flag {
    transform: Transform,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
struct Compass {
    #[find(tag = "goal")]
    goal: Handle<Flag>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Bee {
    transform: Transform,
    #[find]
    hive: Handle<Hive>,
    #[component]
    compass: Compass,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Twin {
    transform: Transform,
    #[find]
    other: Handle<Twin>,
}

#[derive(Actor, Default)]
#[actor(game_mode)]
struct Rules {
    #[find(tag = "exit")]
    exit: ActorId,
}

#[derive(Level)]
#[level(name = "meadow")]
struct Meadow {
    #[mode]
    rules: Rules,
    bees: Vec<Bee>,
    #[tags("exit.north")]
    hive: Hive,
    #[tags("goal", "red")]
    flag: Spawn<Flag>,
    twins: [Twin; 2],
    visitor: Option<Spawn<Blank>>,
}

fn meadow() -> Level {
    let (rules, hive, twins) = Default::default();
    Meadow {
        rules,
        bees: vec![Bee::default(); 2],
        hive,
        flag: Flag::default().at(Vec2::X),
        twins,
        visitor: None,
    }
    .into()
}

#[test]
fn the_fields_spawn_in_order_with_their_tags() {
    meadow().check().unwrap();
    let game = game_of(meadow());
    let world = game.world();
    let names = Vec::from_iter(world.actors().into_iter().filter_map(|id| world.type_name(id)));
    assert_eq!(names, ["Bee", "Bee", "Hive", "Flag", "Twin", "Twin"]);
    let flag = world.find::<Flag>().unwrap();
    assert_eq!(
        (world.level_name(), world.has_tag(flag, "red"), world[flag].transform.position),
        ("meadow", true, Vec2::X)
    );
    assert_eq!(world.get::<Rules>(world.game_mode()).unwrap().exit, world.find::<Hive>().unwrap());
}

#[derive(Level)]
#[level(expects(Hive, Flag = "goal.left", tag = "exit"))]
struct Annex(Bee, #[mode] Option<Rules>);

#[test]
fn what_a_level_expects_is_kept_for_its_check() {
    let level = Level::from(Annex(Bee::default(), Some(Rules::default())));
    level.check().unwrap();
    assert_eq!(level.name(), "Annex");
    assert_error(Game::new(level), ErrorKind::NotFound, "found no `Hive`");
}

#[test]
fn the_check_gives_one_error_for_each_different_mistake() {
    let level = Level::new("waste")
        .actors([Bee::default(), Bee::default()])
        .actor(Twin::default())
        .actor(Rules::default());
    let error = level.check().unwrap_err();
    let texts = Vec::from_iter(
        error.all().iter().map(|it| it.to_string().split(": ").next().unwrap().to_owned()),
    );
    let expected = [
        "`Bee` must find a `Hive` for its field `hive`, and level `waste` has none",
        "`Bee` must find a `Flag` tagged \"goal\" for its field `compass.goal`, and level `waste` has none",
        "`Twin` must find a `Twin` for its field `other`, and level `waste` has none",
        "`Rules` is a game mode",
        "`Rules` must find an actor tagged \"exit\" for its field `exit`, and level `waste` has none",
    ];
    assert_eq!(texts, expected);
}

#[test]
fn the_check_counts_what_only_the_values_show() {
    let file = |actors: &str| {
        Level::load_from_str("test", &format!("Level(version: 1, actors: [{actors}])")).unwrap()
    };
    file(r#"Bee(), Blank(children: [Hive(), Flag(tags: ["goal"])])"#).check().unwrap();
    assert_error(
        file("Bee(), Hive(), Flag()").check(),
        ErrorKind::NotFound,
        "expects_tagged::<Flag>(\"goal\")",
    );
    assert_error(
        file("Blank(with: [Compass()])").check(),
        ErrorKind::NotFound,
        "`Compass` must find a `Flag`",
    );
    // A tag says nothing about the type.
    assert!(file("Blank(with: [Compass()])").expects_tag("goal").check().is_err());
    file("Blank(with: [Compass()])").expects_tagged::<Flag>("goal").check().unwrap();

    let twin = game().world_mut().spawn_deferred(Twin::default());
    Level::new("set").actor(Twin { other: twin, ..Twin::default() }).check().unwrap();
    let doubled = Level::new("doubled").actor(Blank::default().with(OneWay).with(OneWay));
    assert_error(doubled.check(), ErrorKind::Wiring, "`OneWay` is `unique`");
}

#[test]
fn a_level_with_a_spawn_can_derive_default() {
    #[derive(Level, Default)]
    struct Apiary {
        hive: Spawn<Hive>,
    }

    assert!(game_of(Apiary::default()).world().find::<Hive>().is_some());
}
