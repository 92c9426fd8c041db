use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

#[test]
fn an_archetype_extends_another_whatever_their_order() {
    let game = open(
        r#"archetypes: {
            "King": Chief(mood: Angry(for_seconds: 9), loot: [3], with: [Poison(2), Poison(3)], children: [Höhle(größe: 1)]),
            "Chief": Orc(at: (1, 2), mood: Angry(at: "all", for_seconds: 1), loot: [1, 2], tags: ["boss"], with: [Poison(1)], children: [Prop]),
        },
        actors: [King(tags: ["old"]), King(transform: (position: (5, 6)))]"#,
    );
    let (world, kings) = (game.world(), all::<Orc>(&game));
    let (first, second) = (kings[0], kings[1]);
    assert_eq!(
        (&first.mood, &first.loot),
        (&Mood::Angry { at: "all".into(), for_seconds: 9.0 }, &vec![3])
    );
    assert_eq!(
        [first, second].map(|king| king.transform.position),
        [vec2(1.0, 2.0), vec2(5.0, 6.0)]
    );
    let king = world.find::<Orc>().unwrap();
    assert_eq!(Vec::from_iter(world.tags(king)), ["monster", "boss", "old"]);
    assert_eq!(
        Vec::from_iter(world.components::<Poison>(king).map(|(_, poison)| poison.0)),
        [2.0, 3.0]
    );
    assert_eq!(
        Vec::from_iter(world.children(king).into_iter().flat_map(|id| world.type_name(id))),
        ["Prop", "Höhle"]
    );
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct Nest {
    transform: Transform,
    chicks_at_the_start: usize,
}

#[behavior]
impl Nest {
    fn begin_play(this: &mut Live<Self>) {
        this.chicks_at_the_start = this.world.children(this.id()).len();
    }
}

#[test]
fn code_spawns_a_files_archetype_by_name_and_its_children_start_with_it() {
    let mut game = open(r#"archetypes: {"Eyrie": Nest(children: [Prop, Prop(children: [Prop])])}"#);
    game.world_mut().open(Level::new("later"));
    game.step(DT).unwrap();
    let world = game.world_mut();
    let tree = world.spawn(Prop::default().at(vec2(100.0, 0.0)));
    let eyrie =
        world.archetype("Eyrie").unwrap().at(vec2(1.0, 0.0)).child_of(tree).with(Health::default());
    let nest = world.spawn_archetype(&eyrie).unwrap();
    assert_eq!(
        (world.get::<Nest>(nest).unwrap().chicks_at_the_start, world.actors().len()),
        (2, 5)
    );
    assert_eq!(world.world_transform(nest).unwrap().position.x, 101.0);
    assert!(world.component::<Health>(nest).is_some());

    assert_eq!(
        world.archetype("Eyre").unwrap_err().to_string(),
        "there is no archetype `Eyre`; the nearest is `Eyrie`"
    );
    let hollow = eyrie.clone().child(Archetype::default());
    assert!(world.spawn_archetype(&hollow).unwrap_err().to_string().contains("it has no actor"));
    assert!(eyrie.edit(|_: &mut Orc| {}).unwrap_err().to_string().contains("it has no `Orc`"));
    assert_eq!(world.actors().len(), 5);
}

#[test]
fn a_file_extends_an_archetype_that_code_made() {
    let base = Archetype::new(Orc { name: "coded".into(), ..Orc::default() })
        .with_data(Price { gold: 1, wood: 2 });
    let rich = base.clone().edit(|price: &mut Price| price.gold = 50).unwrap();
    assert_eq!([&base, &rich].map(|it| it.data::<Price>().unwrap().gold), [1, 50]);

    let text = r#"Level(version: 1, archetypes: {"Heir": Rich(roars: 2, data: [Price(wood: 0)])}, actors: [Heir])"#;
    let level =
        Level::load_from_str_with("will", text, &Archetypes::new().with("Rich", rich)).unwrap();
    let game = Game::new(level.archetype(&base).unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(all::<Orc>(&game).iter().map(|orc| (&*orc.name, orc.roars))),
        [("coded", 2), ("coded", 0)]
    );
    assert_eq!(game.world().archetype("Heir").unwrap().data(), Some(&Price { gold: 50, wood: 0 }));
}

#[test]
fn a_snapshot_holds_the_archetypes() {
    let mut game = empty();
    let before = game.snapshot().unwrap();
    game.world_mut()
        .add_archetypes(Archetypes::new().with("Late", Archetype::new(Prop::default())));
    game.restore(&before);
    assert_eq!(game.world().archetypes().iter().count(), 0);
}
