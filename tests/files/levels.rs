use actor_core::prelude::*;

use crate::cast::*;

fn orc(fields: &str) -> Orc {
    all::<Orc>(&open(&format!("actors: [Orc({fields})]")))[0].clone()
}

#[test]
fn what_a_file_leaves_out_keeps_the_actors_own_default_at_any_depth() {
    let mut expected = Orc::default();
    assert_eq!(orc(""), expected);
    expected.health.armor = Some(Armor { front: 3, back: 7 });
    for spelling in ["health: (armor: (back: 7))", "health: Health(armor: Some(Armor(back: 0x7)))"]
    {
        assert_eq!(orc(spelling), expected);
    }
    assert_eq!(orc("health: (armor: None)").health, Health { hp: 30.0, armor: None });
    assert_eq!(
        orc("body: (shape: Circle(radius: 2))").body,
        Collider::circle(2.0).channel("orc").overlaps("orc")
    );
}

#[test]
fn stock_components_take_what_a_designer_would_write() {
    Image::from_rgba("strip", 4, 2, &[255; 32]).unwrap();
    let mut game = open(
        r##"actors: [Prop(with: [
            Sprite(image: "strip", cell: (2, 2), color: "#ff000080"),
            Animation(clips: [("wave", (frames: [1, 0], frame_time: 0.5, playback: Loop))]),
            Text(text: "hi", color: (r: 0, g: 1, b: 0)),
            PathFollower(points: [(0, 0), (10, 0)], speed: 4),
            "StateMachine<Mood>"(state: Calm),
            RigidBody(gravity_scale: 0),
            CameraTarget,
        ])]"##,
    );
    game.step(0.25).unwrap();
    let (world, prop) = (game.world(), game.world().actors()[0]);
    let sprite = world.component::<Sprite>(prop).unwrap();
    assert_eq!(
        (sprite.size, sprite.frame, sprite.color.to_rgba8()),
        (vec2(2.0, 2.0), 1, [255, 0, 0, 128])
    );
    assert_eq!(world.component(prop), Some(&Text::new("hi").color(Color::GREEN)));
    assert_eq!(world.camera().position, vec2(1.0, 0.0));
}

#[test]
fn other_spellings_load_as_the_clean_file_does() {
    let (folder, clean) =
        (folder("spellings"), std::fs::read_to_string(fixture("level-1.ron")).unwrap());
    std::fs::copy(fixture("archetypes-1.ron"), folder.join("archetypes-1.ron")).unwrap();
    let checksum = |bytes: Vec<u8>| {
        std::fs::write(folder.join("niveau é.ron"), bytes).unwrap();
        Game::new(Level::load(folder.join("niveau é.ron")).unwrap()).unwrap().checksum().unwrap()
    };
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean
            .replace(",\n", ", // a comment, (with [marks\n")
            .replace(": ", ": /* one /* in another */ */"),
        clean
            .replace(')', ",)")
            .replace("    ,)", ")")
            .replace("\n,)", "\n)")
            .replace(']', ",]")
            .replace("    ,]", "]"),
        clean.replace(".0", ""),
        clean.replace("    ", "\t\u{a0}"),
        clean
            .replace("Level(", "#![enable(implicit_some)]\n(")
            .replace("\"a letter\"", "r#\"a letter\"#")
            .replace("0.5", "5e-1f32"),
        clean.replace("\"archetypes", "\".\\\\archetypes"),
    ];
    let expected = checksum(clean.clone().into());
    for (number, bytes) in texts
        .map(Vec::from)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .enumerate()
    {
        assert_eq!(checksum(bytes), expected, "spelling {number}");
    }
}

#[test]
fn a_level_is_named_after_its_file_and_a_file_is_included_once() {
    let folder = folder("diamond");
    std::fs::create_dir(folder.join("lib")).unwrap();
    for (name, text) in [
        ("lib/base.ron", "Archetypes(version: 1, archetypes: {\"Base\": Orc(name: \"b\")})"),
        (
            "lib/left.ron",
            "Archetypes(version: 1, include: [\"base.ron\"], archetypes: {\"Left\": Base})",
        ),
        (
            "cellar.ron",
            "Level(version: 1, include: [\"lib/left.ron\", \"lib/../lib/base.ron\"], actors: [Left])",
        ),
    ] {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let game = Game::new(Level::load(folder.join("cellar.ron")).unwrap()).unwrap();
    assert_eq!((game.world().level_name(), &*all::<Orc>(&game)[0].name), ("cellar", "b"));
    assert_eq!(
        game.world().level_files(),
        ["cellar.ron", "lib/left.ron", "lib/base.ron"].map(|name| folder.join(name))
    );
}

#[test]
fn reloading_keeps_what_code_added_and_a_broken_edit_changes_nothing() {
    let path = folder("reload").join("yard.ron");
    let edit =
        |actors| std::fs::write(&path, format!("Level(version: 1, actors: [{actors}])")).unwrap();
    edit("Orc");
    let mut game =
        Game::new(Level::load(&path).unwrap().actor(Prop::default()).mode(Siege { waves: 4 }))
            .unwrap();
    for (actors, count) in [("Orc, Orc", 2), ("Orc, Orc, Orc", 3)] {
        edit(actors);
        game.world_mut().reload_level().unwrap();
        game.step(DT).unwrap();
        assert_eq!(
            (all::<Orc>(&game).len(), all::<Prop>(&game).len(), all::<Siege>(&game)[0].waves),
            (count, 1, 4)
        );
    }
    edit("Ork");
    let before = game.checksum().unwrap();
    assert_eq!(game.world_mut().reload_level().unwrap_err().kind(), ErrorKind::BadFile);
    assert_eq!(game.checksum().unwrap(), before);
    assert!(
        empty()
            .world_mut()
            .reload_level()
            .unwrap_err()
            .to_string()
            .contains("not opened from a file")
    );
}

#[test]
fn a_new_child_goes_under_a_parent_that_survived_from_the_last_opening() {
    let text = "actors: [Orc(children: [Prop])]";
    let mut game = open(text);
    let world = game.world_mut();
    let orc = world.find::<Orc>().unwrap();
    world.set_persistent(orc, true);
    world.destroy(world.children(orc)[0]);
    world.open(level(text).unwrap());
    game.step(DT).unwrap();
    assert_eq!((game.world().find_all(), game.world().children(orc).len()), (vec![orc], 1));
}
