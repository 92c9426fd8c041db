//! What the `ron` crate reads, a level file reads to the same value.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo};

use actor_core::prelude::*;
use actor_core::strategy::{Fixed, FixedVec2};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

macro_rules! data {
    ($($item:item)*) => { $(#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)] $item)* };
}

data! {
    struct Unit;
    struct Stats { hp: u8 }
    struct Pair(u8, u8);
    struct Wrap<T>(T);
    enum Plain { Stats(Stats), Pair(Pair), One([u8; 1]), Nested(((u8, u8),)), Unit(Unit), Wrap(Wrap<u8>), Maybe(Option<Stats>) }
    #[serde(tag = "kind")]
    enum Internal { Bare, Rich { gold: u8, reach: Range<u8> }, Stats(Stats) }
    #[serde(tag = "t", content = "c")]
    enum Adjacent { Bare, Rich { gold: u8 }, Pair(u8, u8), Stats(Stats) }
    #[serde(untagged)]
    enum Untagged { Whole(i64), Float(f64), Text(String), Range(Range<f32>) }

    /// Each case gives one of these.
    enum Value {
        Plain(Vec<Plain>),
        Internal(Vec<Internal>),
        Adjacent(Vec<Adjacent>),
        Untagged(Vec<Untagged>),
        Options { stats: Option<Stats>, pair: Option<(u8, u8)>, unit: Option<()>, one: Option<(u8,)>, twice: Option<Option<u8>> },
        Wraps(Wrap<Stats>, Wrap<[u8; 1]>, Wrap<Wrap<u8>>),
        Ranges(Range<i8>, RangeInclusive<f32>, RangeFrom<u8>, RangeTo<f64>),
        Integers(Vec<i64>),
        Octets(Vec<u8>),
        Floats(Vec<f32>),
        Texts(Vec<String>),
        Chars(Vec<char>),
        Bytes(Vec<CString>),
        Map(BTreeMap<u8, u8>),
        Spell(Vec<Spell>),
    }

    #[serde(tag = "kind")]
    enum Spell { Bolt { power: Fixed }, Blink { to: FixedVec2 }, Glow { color: Color, icon: Image } }
}

#[derive(Actor, Serialize, Deserialize)]
struct Specimen {
    transform: Transform,
    value: Value,
}

fn ours(attributes: &str, value: &str) -> Result<Value, Error> {
    let text = format!("{attributes}Level(version: 1, actors: [Specimen(value: {value})])");
    let game = Game::new(Level::load_from_str("case", &text)?)?;
    Ok(game.world().iter::<Specimen>().next().unwrap().1.value.clone())
}

fn assert_agrees(attributes: &str, value: &str) {
    let theirs: Value = ron::from_str(&format!("{attributes}{value}")).expect(value);
    // As text, so that NaN equals itself.
    assert_eq!(format!("{:?}", ours(attributes, value).expect(value)), format!("{theirs:?}"));
}

#[test]
fn every_literal_of_the_grammar_is_read() {
    for value in [
        r"Octets([b'a', b'\n', b'\'', b'\xff', b'\\'])",
        "Integers([0xf_f32, -0b11, +0o7, 1_0i64])",
        "Floats([1., .5, 1e3, 1.5E-1_0, 1_0f32, +inf, -inff32, NaN, NaNf32, 7])",
        "Untagged([1, 1f32, 2f64, inff32, NaNf64, b'a', 0.5..2.0, -inf..inf])",
        "Ranges(-1..5, 0.5..=1e2, b'a'.., ..-inf)",
        "Ranges(0x1..0b11, inf..=inf, 1_0u8.., ...5)",
        "Ranges((start: 1, end: 2), RangeInclusive(start: 1, end: 2), (start: 1), ..2)",
        "Texts([\"one \\\n   \t line\", \"a\\\r\n\r\n b\", r\"a\\\n b\"])",
        r###"Texts(["\xc3\xa9\x41", "\u{1F980}\0", r##"a"#b"##, r""])"###,
        r#"Chars(['\x41', '\u{e9}', '"', '\'', 'b'])"#,
        r##"Bytes([b"a\xff\u{e9}é", br"\n", br#"""#, b"", [1, 2]])"##,
        "Map({b'a': 1, 0x2: 2,})",
        "Integers(\u{200e}[\u{200f}1\u{85},\u{2028}/* a /* b */ */2\u{b}])",
    ] {
        assert_agrees("", value);
    }
}

#[test]
fn attributes_may_hold_blanks_comments_and_strings() {
    for attributes in [
        "# ! [ enable ( implicit_some , /* ] */ unwrap_newtypes, ) ] // note\n",
        "#![type = \"Vec<[u8; 2]>\"]\n#![schema = \"./level.ron\"]\n#![enable(implicit_some)]",
    ] {
        assert_agrees(attributes, "Integers([1])");
    }
}

#[test]
fn whatever_the_ron_crate_writes_is_read_with_any_extensions() {
    let stats = || Stats { hp: 3 };
    let values = [
        Value::Plain(vec![
            Plain::Stats(stats()),
            Plain::Pair(Pair(1, 2)),
            Plain::One([1]),
            Plain::Nested(((1, 2),)),
            Plain::Unit(Unit),
            Plain::Wrap(Wrap(1)),
            Plain::Maybe(Some(stats())),
            Plain::Maybe(None),
        ]),
        Value::Internal(vec![Internal::Bare, Internal::Stats(stats())]),
        Value::Adjacent(vec![
            Adjacent::Bare,
            Adjacent::Rich { gold: 1 },
            Adjacent::Pair(1, 2),
            Adjacent::Stats(stats()),
        ]),
        Value::Options {
            stats: Some(stats()),
            pair: Some((1, 2)),
            unit: Some(()),
            one: Some((1,)),
            twice: Some(None),
        },
        Value::Wraps(Wrap(stats()), Wrap([1]), Wrap(Wrap(2))),
        Value::Ranges(1..2, 3.0..=4.0, 5.., ..6.0),
        Value::Bytes(vec![c"a\xff".into()]),
    ];
    for bits in 0..16 {
        for has_names in [false, true] {
            let config = ron::ser::PrettyConfig::new()
                .extensions(Extensions::from_bits_truncate(bits))
                .struct_names(has_names);
            for value in &values {
                let text = ron::ser::to_string_pretty(value, config.clone()).unwrap();
                let (attributes, written) = text.split_at(
                    text.rfind(")]\n").filter(|_| text.starts_with('#')).map_or(0, |at| at + 2),
                );
                assert_eq!(&ours(attributes, written).expect(&text), value, "{text}");
            }
        }
    }
    assert_agrees(
        "",
        r#"Internal([Internal(kind: "Rich", gold: 1, reach: 1..5), Internal(kind: "Bare")])"#,
    );
}

#[test]
fn stock_shorthands_work_inside_a_tagged_enum() {
    let icon = Image::from_rgba("spark", 1, 1, &[1; 4]).unwrap();
    let spells = r##"Spell([
        (kind: "Bolt", power: 3), (kind: "Bolt", power: -1234567.89), (kind: "Bolt", power: "2000000000.0000000005"),
        (kind: "Blink", to: (0.1, -2)), (kind: "Glow", color: "#ff0000", icon: "spark"),
    ])"##;
    let bolts = ["3", "-1234567.89", "2000000000.0000000005"]
        .map(|power| Spell::Bolt { power: Fixed::lit(power) });
    let others = [
        Spell::Blink { to: FixedVec2::new(Fixed::lit("0.1"), -2) },
        Spell::Glow { color: Color::RED, icon },
    ];
    assert_eq!(ours("", spells).unwrap(), Value::Spell([&bolts[..], &others].concat()));
}

#[test]
fn a_near_miss_is_refused_with_its_cause() {
    for (value, cause) in [
        ("Ranges(1..=2)", "expected a `Range`, not the `RangeInclusive` `1..=2`"),
        ("Ranges(1..x)", "expected the number that ends the range"),
        ("Ranges(1..=)", "expected the number that ends the range"),
        ("Ranges(1..300)", "expected i8"),
        ("Integers([1..2])", "expected a whole number, not `1..2`"),
        ("Integers([b''])", "a byte is one ASCII character"),
        ("Integers([b'é'])", "a byte is one ASCII character"),
        (r#"Texts(["\xff"])"#, "not UTF-8"),
        (r#"Texts([b"a"])"#, "expected a string"),
        ("Internal([Internal(gold: 1)])", "the field `kind` is missing"),
        (r#"Spell([(kind: "Bolt", power: 3e9)])"#, "expected a decimal number from"),
        (r#"Spell([(kind: "Bolt", power: NaN)])"#, "expected a decimal number from"),
    ] {
        let error = ours("", value).unwrap_err().to_string();
        assert!(error.starts_with("case:1:") && error.contains(cause), "{value}: {error}");
    }
    assert!(ours("#![enable(", "").unwrap_err().to_string().contains("case:1:"));
}
