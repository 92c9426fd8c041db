//! Opening saves whose fields have been added or removed. An older program's save is made by editing today's.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::{edited, only};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Quality {
    Plain(u8),
    Fine,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Item {
    name: String,
    weight: f32,
    quality: Quality,
    owner: ActorId,
    place: Vec2,
}

#[component]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Armour {
    plates: u32,
    polish: u32,
    has_started: bool,
}

#[behavior]
impl Armour {
    fn begin_play(&mut self) {
        self.has_started = true;
    }
}

#[derive(Actor, Clone, Serialize, Deserialize)]
struct Knight {
    transform: Transform,
    #[component(Armour { plates: 1, polish: 50, has_started: false })]
    armour: Armour,
    #[component(Shape::circle(1.0).y_sort())]
    look: Shape,
    #[init(100)]
    health: u32,
    bag: Vec<Item>,
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Realm {
    year: u32,
    taxes: u32,
}

fn build(is_lenient: bool) -> Game {
    let builder = Game::builder().resource(Realm { year: 1, taxes: 2 }).lenient_saves(is_lenient);
    builder.build(Level::new("castle").actor(Knight::default())).unwrap()
}

fn lance() -> Item {
    Item {
        name: "lance".into(),
        weight: 4.0,
        quality: Quality::Fine,
        owner: ActorId::default(),
        place: Vec2::ONE,
    }
}

fn save() -> String {
    let mut game = build(false);
    let knight = game.world().find::<Knight>().unwrap();
    let knight = &mut game.world_mut()[knight];
    knight.health = 7;
    knight.armour.plates = 3;
    knight.armour.polish = 9;
    knight.look.y_sort = false;
    knight.bag = vec![lance(), lance()];
    game.save_to_string().unwrap()
}

#[test]
fn new_fields_get_the_constructors_values_or_else_empty_ones_and_old_ones_are_dropped() {
    let old = edited(
        &save(),
        &[
            ("health: 7", "mana: (now: 1)"),
            ("polish: 9", "rust: 2"),
            ("weight: 4.0, quality: Fine, owner: (0, 0), place: (1.0, 1.0)", "price: 3"),
            (", taxes: 2", ""),
        ],
    );
    let error = build(false).load_from_str(&old).unwrap_err().to_string();
    assert!(error.contains("there is no field `mana`"), "{error}");

    let mut game = build(true);
    game.load_from_str(&old).unwrap();
    let knight = only::<Knight>(&game);
    assert_eq!((knight.health, knight.armour.plates, knight.armour.polish), (100, 3, 50));
    assert!(!knight.look.y_sort, "a field that was not worth writing is not a new one");
    let empty = Item { weight: 0.0, quality: Quality::Plain(0), place: Vec2::ZERO, ..lance() };
    assert_eq!(knight.bag, [empty.clone(), empty]);
    assert_eq!(game.world().resource::<Realm>(), &Realm { year: 1, taxes: 0 });
}

#[test]
fn a_new_component_starts_and_an_old_one_goes() {
    let edits = [
        ("armour: (plates: 3, polish: 9, has_started: true)", "horse: (legs: 4)"),
        ("\"armour\"", "\"horse\""),
    ];
    let mut game = build(true);
    game.load_from_str(&edited(&save(), &edits)).unwrap();
    let knight = only::<Knight>(&game);
    assert_eq!(
        (knight.health, &knight.armour),
        (7, &Armour { plates: 1, polish: 50, has_started: true })
    );
}

#[test]
fn a_value_of_another_type_is_still_refused() {
    let mut game = build(true);
    let error =
        game.load_from_str(&edited(&save(), &[("health: 7", "health: \"good\"")])).unwrap_err();
    assert!(error.to_string().contains("expected a whole number"), "{error}");
    assert_eq!(only::<Knight>(&game).health, 100);
}
