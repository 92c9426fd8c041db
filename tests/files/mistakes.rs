//! What a level file with a mistake says.

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

#[component]
#[derive(Serialize, Deserialize)]
struct Endless(Option<Box<Endless>>);

/// In `body`, `»` marks where the error must point.
fn assert_refused(body: &str, cause: &str) {
    let text = format!("Level(\r\n    version: 1, /* é */ {body}\r\n)");
    let column = text.lines().nth(1).unwrap().chars().position(|c| c == '»').expect("a mark") + 1;
    let error = Level::load_from_str("a.ron", &text.replace('»', "")).unwrap_err();
    let message = error.to_string();
    assert!(
        message.starts_with(&format!("a.ron:2:{column}: ")) && message.contains(cause),
        "{body}\n{column}: {message}"
    );
    assert_eq!(error.kind(), ErrorKind::BadFile);
}

#[test]
fn an_unknown_name_gives_its_place_and_the_nearest_valid_one() {
    Image::from_rgba("hero", 1, 1, &[0; 4]).unwrap();
    for (body, cause) in [
        ("actors: [»Ork]", "there is no actor type or archetype `Ork`; the nearest is `Orc`"),
        (r#"archetypes: {"A": »Chef, "Chief": Orc}"#, "`Chef`; the nearest is `Chief`"),
        ("»actor: []", "there is no field `actor`; the nearest is `actors`"),
        ("actors: [Orc(»helth: ())]", "there is no field `helth`; the nearest is `health`"),
        ("actors: [Orc(health: (armor: (»bak: 1)))]", "the nearest is `back`"),
        ("actors: [Orc(»childs: [])]", "the nearest is `children`"),
        ("actors: [Warlord(»tag: [])]", "the nearest is `tags`"),
        ("actors: [Orc(mood: »Clam)]", "there is no variant `Clam`; the nearest is `Calm`"),
        (
            "actors: [Orc(with: [»Poisson(1)])]",
            "there is no component type `Poisson`; the nearest is `Poison`",
        ),
        ("actors: [Orc(with: [»RigidBodie])]", "the nearest is `RigidBody`"),
        (
            r#"actors: [Orc(with: [Sprite(image: »"heor")])]"#,
            "no image `heor`; the nearest is `hero`",
        ),
    ] {
        assert_refused(body, cause);
    }
}

#[test]
fn an_unknown_type_may_be_from_a_crate_that_is_not_linked() {
    let advice = "write `use that_crate as _;`";
    for body in [
        "actors: [»Dragon]",
        "actors: [Orc(with: [»Wings])]",
        r#"archetypes: {"A": Data(data: [»Hoard])}"#,
    ] {
        assert_refused(body, advice);
    }
    let save = unsealed(&open("actors: [Orc]").save_to_string().unwrap()).replace("Orc", "Dragon");
    assert!(empty().load_from_str(&save).unwrap_err().to_string().contains(advice));
}

#[test]
fn a_wrong_value_gives_its_place_and_what_was_expected() {
    for (body, cause) in [
        (r#"actors: [Orc(health: (hp: »"lots"))]"#, "expected a number, not `\"lots\"`"),
        ("actors: [Orc(health: (hp: »1e99))]", "too large"),
        ("actors: [Orc(roars: »1.5)]", "expected a whole number, not `1.5`"),
        ("actors: [Orc(health: (armor: (back: »300)))]", "expected u8, not integer `300`"),
        ("actors: [Orc(name: »5)]", "expected a string, not `5`"),
        ("actors: [Orc(health: »5)]", "expected the fields of a `Health`, as in `(hp: ..)`"),
        ("actors: [Orc(health: »Armor(hp: 1))]", "expected `Health(..)`"),
        ("actors: [Orc(at: (1, 2, »3))]", "too many values"),
        ("actors: [Orc(at: »(1))]", "too few values"),
        ("actors: [Orc(mood: »Angry(at: \"x\"))]", "`for_seconds` is missing"),
        (
            "actors: [»Höhle]",
            "`größe` is missing, and has no default: give it here, or derive `Default` for `Höhle`",
        ),
        ("actors: [»Orc(roars: 1, roars: 2)]", "`roars` is given twice"),
        ("actors: [Orc(at: (1, 2), »at: (1, 2))]", "`at` is given twice"),
        (
            "actors: [Orc(at: »(1, 2), transform: (position: (1, 2)))]",
            "`position` is not given too",
        ),
        ("actors: [Warlord(at: »(1, 2))]", "needs an actor with a `transform`"),
        ("actors: [Orc(with: [Shape(geometry: Circle(radius: 1), color: »\"red\")])]", "#ff8800"),
        ("actors: [Prop(with: »[Poison(1)])]", "`Poison` requires `Health`"),
        ("actors: [Prop(with: [Endless(»5)])]", "nests too deeply"),
        ("actors: [»Siege]", "give it as the level's `mode`"),
        ("mode: »Orc", "`mode` takes an `#[actor(game_mode)]`"),
        ("actors: [Orc(data: »[Price])]", "only an archetype has `data`"),
        (r#"archetypes: {"Idea": Data}, actors: [»Idea]"#, "no actor to spawn"),
        (r#"archetypes: {»"Orc": Prop}"#, "names a type"),
        (r#"archetypes: {"A": Orc, »"A": Orc}"#, "defined twice"),
        (r#"archetypes: {"A": B, "B": Orc(children: [»A])}"#, "in a loop: A uses B uses A"),
        (r#"archetypes: {"A": »A}"#, "in a loop: A uses A"),
        (r#"include: [»"other.ron"]"#, "only a file can include"),
        ("actors: [Orc »Orc]", "expected `,` or `]`, not 'O'"),
        ("actors: [Orc(roars »= 1)]", "not '='"),
        ("actors: [Orc(name: »“x”)]", "expected a value, not '“'"),
        ("actors: [Orc(name: »\"x)]", "this quote is never closed"),
        ("actors: [Orc(name: \"a»\\q\")]", "this is no escape"),
    ] {
        assert_refused(body, cause);
    }
}

#[test]
fn a_mistake_in_an_included_file_or_a_missing_one_names_the_right_file() {
    let folder = folder("includes");
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.join(name), bytes).unwrap();
    let refusal = |name: &str| {
        write("main.ron", format!("Level(version: 1,\n  include: [{name:?}])").as_bytes());
        Level::load(folder.join("main.ron"))
            .unwrap_err()
            .to_string()
            .replace(&format!("{}/", folder.display()), "")
    };
    write("units.ron", b"Archetypes(version: 1, archetypes: {\n\"A\": Ork})");
    write("loop.ron", b"Archetypes(version: 1, include: [\"loop.ron\"])");
    write("latin.ron", b"Archetypes(\n\"\xe9\")");
    write("future.ron", b"Archetypes(version: 7, novelty: 1)");
    write("bare.ron", b"Archetypes(archetypes: {})");
    assert!(refusal("units.ron").starts_with("units.ron:2:6: there is no actor type"));
    let missing = refusal("unit.ron");
    assert!(
        missing.starts_with("main.ron:2:13: cannot read unit.ron")
            && missing.ends_with("the nearest is `units.ron`"),
        "{missing}"
    );
    assert_eq!(refusal("loop.ron"), "loop.ron:1:34: files include each other in a loop");
    assert!(refusal("latin.ron").ends_with("latin.ron:2:2: this is not text in UTF-8 or UTF-16"));
    assert!(refusal("future.ron").contains("format version 7, from a newer program"));
    assert!(refusal("bare.ron").contains("add `version: 1,`"));
    assert!(refusal(".").ends_with("it is not a plain file"));
    assert_eq!(Level::load(folder.join("nowhere.ron")).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let repeated = |count, item: &dyn Fn(usize) -> String| String::from_iter((0..count).map(item));
    let chain = |link: &dyn Fn(usize) -> String, count| {
        format!("archetypes: {{{} \"A{count}\": Prop}}", repeated(count, link))
    };
    let star =
        repeated(600, &|n| format!("({}, {}),", (n as f32 * 3.1).cos(), (n as f32 * 3.1).sin()));
    for (body, cause) in [
        (format!("actors: {}", "[".repeat(1_000_000)), "nest more than 128 deep"),
        (chain(&|n| format!("\"A{n}\": A{},", n + 1), 5000), "nest more than 32 deep"),
        (
            chain(
                &|n| {
                    format!(
                        "\"A{n}\": Prop(children: [A{0}, A{0}, A{0}, A{0}, A{0}, A{0}]),",
                        n + 1
                    )
                },
                14,
            ),
            "more than 256 times its size",
        ),
        (
            format!("actors: [Orc({})]", repeated(5000, &|n| format!("f{n}: 1,"))),
            "at most 1024 fields",
        ),
        (
            format!("actors: [Orc(tags: [{}])]", repeated(5000, &|n| format!("\"t{n}\","))),
            "at most 256",
        ),
        (format!("actors: [Orc(with: [{}])]", "Poison(1),".repeat(5000)), "at most 256"),
        (
            format!("actors: [Orc(body: (shape: Polygon([{star}])))]"),
            "at most 1,024 corners and crossings",
        ),
        (format!("actors: [{}]", "x".repeat(1_000_000)), "xxx…`"),
    ] {
        let message = level(&body).unwrap_err().to_string();
        assert!(message.contains(cause) && message.len() < 300, "{cause}: {message}");
    }
    let path = folder("huge").join("huge.ron");
    std::fs::File::create(&path).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(
        Level::load(&path).unwrap_err().to_string().ends_with("larger than the limit of 64 MiB")
    );
    std::fs::remove_file(path).unwrap();
}

#[test]
fn the_deepest_level_that_is_allowed_opens_and_can_be_saved() {
    let deep = format!("{}Prop{}", "Prop(children: [".repeat(31), "])".repeat(31));
    let game = open(&format!("archetypes: {{\"Tower\": {deep}}}, actors: [Tower]"));
    empty().load_from_str(&game.save_to_string().unwrap()).unwrap();
    assert_eq!(game.world().actors().len(), 32);
}
