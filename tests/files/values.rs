//! Whatever serde can describe comes back from a save as it was.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Debug;

use actor_core::Span;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    struct Unit;
    struct Empty {}
    struct Wrap<T>(T);
    enum Odd {
        Wrap(u8),
        Some(u8),
        None,
        Pair(u8, u8),
        Nothing(()),
        Inner(Box<Odd>),
        Fields { a: Option<u8> },
        #[serde(rename = "kebab-case")]
        Kebab,
        #[serde(rename = "two words")]
        Spaced(i8),
    }
    #[serde(untagged)]
    enum Untagged { Number(f32), Text(String), Point { x: i32 }, Maybe(Option<(u8, u8)>) }
    #[serde(tag = "kind")]
    enum Internal { Plain, Rich { odd: Odd, wrapped: Wrap<u8> } }
    #[serde(tag = "t", content = "c")]
    enum Adjacent { A(u8), B }
    #[serde(tag = "t")]
    struct Labelled { a: u8, #[serde(skip_deserializing)] cache: u8 }
    #[serde(untagged)]
    enum Loose { Odd(Odd), Nothing }
    struct Flat { #[serde(flatten)] armor: Armor, #[serde(rename = "a b")] r#type: u8 }
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[allow(clippy::type_complexity, reason = "odd types are the point")]
struct Everything {
    integers: (u64, i64, u128, i128, i8),
    floats: (Vec<f32>, Vec<f64>),
    texts: (Vec<String>, Vec<char>),
    units: ((), Unit, Empty, Option<()>, Option<Option<u8>>),
    wraps: (
        Wrap<[u8; 1]>,
        Wrap<Wrap<(u8,)>>,
        Wrap<Odd>,
        Wrap<Option<u8>>,
        Wrap<Vec<u8>>,
        Wrap<Wrap<Unit>>,
    ),
    odd: Vec<Odd>,
    tagged: (Vec<Untagged>, Vec<Internal>, Vec<Adjacent>, Flat),
    maps: (BTreeMap<(u8, bool), Vec<u8>>, BTreeMap<String, u8>, HashSet<(u8, String)>),
    spans: Vec<Span>,
    lopsided: Vec<Labelled>,
    keywords: Vec<Loose>,
}

fn everything() -> Everything {
    let frame = Span::from_seconds(DT).unwrap();
    Everything {
        integers: (u64::MAX, i64::MIN, u128::MAX, i128::MIN, -1),
        floats: (
            vec![0.1, -0.0, f32::MIN_POSITIVE / 8.0, f32::MAX, f32::NEG_INFINITY, f32::NAN],
            vec![0.1, 1e300, f64::INFINITY],
        ),
        texts: (
            ["", "\"\\'\r\n\t\0\u{7f}\u{301}", "// é 🦀 r#"].map(String::from).into(),
            vec!['\'', '"', '\\', '\n', '🦀', '#'],
        ),
        units: ((), Unit, Empty {}, Some(()), Some(None)),
        wraps: (
            Wrap([1]),
            Wrap(Wrap((2,))),
            Wrap(Odd::Wrap(3)),
            Wrap(Some(4)),
            Wrap(vec![5]),
            Wrap(Wrap(Unit)),
        ),
        odd: vec![
            Odd::Some(1),
            Odd::None,
            Odd::Pair(1, 2),
            Odd::Nothing(()),
            Odd::Inner(Odd::Kebab.into()),
            Odd::Fields { a: None },
            Odd::Spaced(-3),
        ],
        tagged: (
            vec![
                Untagged::Number(0.1),
                Untagged::Text("x".into()),
                Untagged::Point { x: -1 },
                Untagged::Maybe(Some((1, 2))),
                Untagged::Maybe(None),
            ],
            vec![
                Internal::Plain,
                Internal::Rich { odd: Odd::Pair(1, 2), wrapped: Wrap(1) },
                Internal::Rich { odd: Odd::Kebab, wrapped: Wrap(1) },
            ],
            vec![Adjacent::A(1), Adjacent::B],
            Flat { armor: Armor { front: 1, back: 2 }, r#type: 3 },
        ),
        maps: (
            [((1, true), vec![])].into(),
            [("a b".into(), 1)].into(),
            [(1, "a, b".into())].into(),
        ),
        lopsided: vec![Labelled { a: 1, cache: 0 }],
        keywords: vec![Loose::Odd(Odd::None), Loose::Odd(Odd::Some(1)), Loose::Nothing],
        spans: vec![Span::ZERO, frame, frame * 1_000_003, frame * u64::MAX],
    }
}

#[test]
fn every_shape_of_data_survives_a_save() {
    let (game, mut loaded) =
        (Game::builder().resource(everything()).build(Level::new("all")).unwrap(), empty());
    loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
    // As text, so that NaN equals itself and the two zeros differ.
    assert_eq!(
        format!("{:?}", loaded.world().resource::<Everything>()),
        format!("{:?}", everything())
    );
}

#[test]
fn our_own_values_survive_another_format() {
    fn survives<T: Serialize + for<'de> Deserialize<'de> + PartialEq + Debug>(value: T) {
        assert_eq!(ron::from_str::<T>(&ron::to_string(&value).unwrap()).unwrap(), value);
    }
    let game = busy_game();
    survives(game.world().each::<Sprite>().next().unwrap().1.clone());
    survives(game.world().each::<Animation>().next().unwrap().1.clone());
    survives(game.world().each::<RigidBody>().next().unwrap().1.clone());
    survives(game.world().each::<PathFollower>().next().unwrap().1.clone());
    survives(all::<Orc>(&game)[0].clone());
}

#[test]
fn what_would_not_load_is_not_saved() {
    #[derive(Resource, Serialize, Deserialize)]
    struct Forgetful {
        #[serde(skip_serializing)]
        _needed: u8,
    }
    let game = Game::builder().resource(Forgetful { _needed: 1 }).build(Level::new("all")).unwrap();
    assert!(
        game.save_to_string()
            .unwrap_err()
            .to_string()
            .starts_with("the save would not load: the field `_needed` is missing")
    );
}

#[derive(Actor, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Quirky {
    transform: Transform,
    #[serde(alias = "plating")]
    #[init(Armor { front: 1, back: 2 })]
    armor: Armor,
    #[init(Damage::Fixed { amount: 1 })]
    damage: Damage,
    #[init([("gold".into(), 5)].into())]
    purse: BTreeMap<String, u8>,
}

data! {
    #[serde(untagged)]
    enum Damage { Fixed { amount: u8 }, Range { min: u8, max: u8 } }
}

#[derive(Actor, Default, Serialize, Deserialize)]
struct Flattened {
    transform: Transform,
    #[serde(flatten)]
    armor: Armor,
}

#[test]
fn serde_attributes_do_not_make_a_level_say_something_else() {
    let quirky = |fields| all::<Quirky>(&open(&format!("actors: [Quirky({fields})]")))[0].clone();
    assert_eq!(quirky("plating: (back: 9)").armor, Armor { front: 1, back: 9 });
    assert_eq!(quirky("damage: (min: 3, max: 9)").damage, Damage::Range { min: 3, max: 9 });
    assert_eq!(
        [quirky("purse: (gem: 1)"), quirky("purse: {\"gem\": 1}")].map(|it| it.purse.len()),
        [2, 1]
    );
    assert_eq!(quirky("(at: (5, 6))").transform.position, vec2(5.0, 6.0));
    assert_eq!(
        all::<Flattened>(&open("actors: [Flattened(back: 3, at: (1, 1))]"))[0].armor.back,
        3
    );
    for (entry, cause) in [
        ("Flattened(bak: 3)", "the nearest is `back`"),
        ("Quirky(purse: {\"a\": 1, \"a\": 2})", "`a` is given twice"),
    ] {
        assert!(level(&format!("actors: [{entry}]")).unwrap_err().to_string().contains(cause));
    }
}
