//! Tiled's objects, as actors.

use actor_core::Map;
use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::support::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mood {
    #[default]
    Calm,
    Angry,
}

#[component]
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Health {
    pub hp: f32,
    pub most: u32,
}

#[derive(Actor, Clone, Serialize, Deserialize)]
pub struct Orc {
    pub transform: Transform,
    #[component(Health { hp: 3.0, most: 9 })]
    pub health: Health,
    #[component(Collider::circle(1.0))]
    pub body: Collider,
    pub mood: Mood,
    pub motto: String,
    pub color: Color,
    pub size: Vec2,
    pub route: Vec<Vec2>,
    pub chief: Handle<Orc>,
    pub friends: Vec<ActorId>,
}

#[derive(Actor, Clone, Default, Serialize, Deserialize)]
#[actor(game_mode)]
pub struct Siege {
    waves: u32,
    boss: Option<Handle<Orc>>,
}

fn object(attributes: &str, properties: &[(&str, &str, &str)]) -> String {
    let all = properties.iter().map(|(name, kind, value)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    });
    format!("<object {attributes}><properties>{}</properties></object>", String::from_iter(all))
}

fn map_of(attributes: &str, objects: &[String]) -> Result<Map, Error> {
    load(&tmx(attributes, &format!("{TILESET}<objectgroup>\n{}</objectgroup>", objects.join("\n"))))
}

pub fn orcs(level: Level) -> Vec<Orc> {
    Game::new(level).unwrap().world().iter::<Orc>().map(|(_, orc)| orc.clone()).collect()
}

#[test]
fn properties_set_fields_as_a_level_files_do() {
    let properties = [
        ("health.hp", "int", "7"),
        ("mood", "string", "Angry"),
        ("motto", "string", "(1, 2), color: &quot;\\"),
        ("color", "color", "#00ff0000"),
        ("size", "string", "(3, 4.5)"),
        ("tags", "string", "[&quot;loud&quot;]"),
    ];
    let map = map_of(
        "",
        &[object(
            r#"id="1" name="gate.guard" type="Orc" x="10" y="20" width="4" height="6""#,
            &properties,
        )],
    );
    let game = Game::new(map.unwrap().level().unwrap()).unwrap();
    let (id, orc) = game.world().iter::<Orc>().next().unwrap();
    assert_eq!(
        (orc.transform.position, orc.health.hp, orc.health.most, orc.mood),
        (vec2(12.0, 23.0), 7.0, 9, Mood::Angry)
    );
    assert_eq!(
        (&*orc.motto, orc.color, orc.size),
        ("(1, 2), color: \"\\", Color::RED.with_alpha(0.0), vec2(3.0, 4.5))
    );
    assert!(game.world().has_tag(id, "gate") && game.world().has_tag(id, "loud"));
    assert_eq!(game.world().level_name(), "map");
}

#[test]
fn references_become_handles_in_both_directions_and_the_maps_class_is_the_game_mode() {
    let list = r#"<property name="friends" type="list"><item type="object" value="9"/><item type="object" value="4"/></property>"#;
    let objects = [
        object(r#"id="4" class="Orc""#, &[("chief", "object", "9"), ("route", "object", "5"), ("size", "object", "6")]),
        r#"<object id="5" x="1" y="2"><polyline points="0,0 10,0"/></object><object id="6" x="7" y="8"><point/></object>"#.to_owned(),
        object(r#"id="9" type="Orc""#, &[("chief", "object", "0")]).replace("<properties>", &format!("<properties>{list}")),
    ];
    let mode = r#"<properties><property name="waves" type="int" value="3"/><property name="boss" type="object" value="9"/></properties>"#;
    let map = load(&tmx(
        r#"class="Siege""#,
        &format!("{mode}<objectgroup>{}</objectgroup>", objects.concat()),
    ))
    .unwrap();
    assert_eq!(map.tile_maps()[0].property("waves"), Some("3"));

    // Other actors have used up ids, and the level waits through a save before it opens.
    let mut game =
        Game::new(Level::new("before").actors([probe(0.0, 0.0), probe(0.0, 0.0)])).unwrap();
    game.world_mut().open(map.level().unwrap());
    game.load_from_str(&game.save_to_string().unwrap()).unwrap();
    run(&mut game, 1);
    let world = game.world();
    let [(first, grunt), (second, chief)] = Vec::from_iter(world.iter::<Orc>())[..] else {
        panic!("there are two")
    };
    assert_eq!(
        (grunt.chief, chief.chief, &chief.friends[..]),
        (second, Handle::default(), &[second.id(), first.id()][..])
    );
    assert_eq!(
        (&grunt.route[..], grunt.size),
        (&[vec2(1.0, 2.0), vec2(11.0, 2.0)][..], vec2(7.0, 8.0))
    );
    assert_eq!(
        world.get::<Siege>(world.game_mode()).map(|it| (it.waves, it.boss)),
        Some((3, Some(second)))
    );
}

#[test]
fn an_objects_geometry_can_be_asked_for() {
    let asks = [
        ("size", "string", "$size"),
        ("body.shape", "string", "$shape"),
        ("route", "string", "$points"),
    ];
    let with = |shape: &str| {
        object(r#"type="Orc" x="10" y="0" width="8" height="8" rotation="90""#, &asks)
            .replace("</object>", &format!("{shape}</object>"))
    };
    let all = orcs(
        map_of("", &["", "<ellipse/>", r#"<polygon points="0,0 4,0 0,2"/>"#].map(with))
            .unwrap()
            .level()
            .unwrap(),
    );
    assert_eq!(
        (all[0].transform.position, all[0].transform.rotation),
        (vec2(6.0, 4.0), 90_f32.to_radians())
    );
    assert_eq!(
        (all[0].size, &all[0].body.shape, &all[1].body.shape),
        (vec2(8.0, 8.0), &Geometry::rect(8.0, 8.0), &Geometry::circle(4.0))
    );
    assert_eq!(all[2].body.shape, Geometry::polygon([Vec2::ZERO, vec2(4.0, 0.0), vec2(0.0, 2.0)]));
    assert_eq!(all[2].route, [vec2(10.0, 0.0), vec2(10.0, 4.0), vec2(8.0, 0.0)]);

    let isometric = map_of(
        r#"orientation="isometric" tilewidth="32""#,
        &[object(r#"type="Orc" x="24" y="8""#, &[])],
    )
    .unwrap();
    assert_eq!(
        orcs(isometric.level().unwrap())[0].transform.position,
        isometric.tile_maps()[0].cell_bounds(cell(1, 0)).center()
    );
}

#[test]
fn an_object_takes_what_it_leaves_out_from_its_template_its_tile_and_its_archetype() {
    let folder = Folder::new();
    let tile = r#"<tile id="2" type="Chief"><properties><property name="motto" value="tile"/><property name="channel" value="wall"/></properties></tile>"#;
    folder.write("set.tsx", format!(r#"<tileset tilewidth="16" tileheight="16" objectalignment="bottom"><image source="tiles.png"/>{tile}</tileset>"#));
    let template = object(
        r#"gid="3" width="16" height="16""#,
        &[("health.hp", "float", "1.5"), ("health.most", "float", "2")],
    );
    folder.write(
        "templates/chief.tx",
        format!(r#"<template><tileset firstgid="1" source="../set.tsx"/>{template}</template>"#),
    );
    let placed = object(
        r#"id="1" template="templates/chief.tx" x="5" y="6""#,
        &[("health.most", "int", "4")],
    );
    let map = Map::load(
        folder.write("map.tmx", tmx("", &format!("{TILESET}<objectgroup>{placed}</objectgroup>"))),
    )
    .unwrap();

    let archetypes = Archetypes::load_from_str(
        "orcs",
        r#"Archetypes(version: 1, archetypes: {"Chief": Orc(mood: Angry)})"#,
    )
    .unwrap();
    let chief = orcs(map.level_with(&archetypes).unwrap()).remove(0);
    assert_eq!(
        (chief.transform.position, chief.health.hp, chief.health.most),
        (vec2(5.0, 6.0), 1.5, 4)
    );
    assert_eq!((&*chief.motto, chief.mood), ("tile", Mood::Angry));

    let mut preview = map.tile_maps().remove(0);
    let corner =
        |map: &actor_core::TileMap| game_on(map.clone()).0.pixels(48, 32).unwrap().as_chunks().0[0];
    assert_eq!(corner(&preview), [0, 0, 0, 255], "the actor draws itself");
    preview.is_preview = true;
    assert_eq!(corner(&preview), texel(35, 10));
}

#[test]
fn a_mistake_names_the_file_the_object_and_the_nearest_name() {
    let place = r#"map.tmx:5: the object 7 "Grub""#;
    for (class, property, parts) in [
        (
            "Ork",
            ("mood", "string", "Calm"),
            ["there is no actor type or archetype `Ork`", "the nearest is `Orc`"],
        ),
        ("Orc", ("helth.hp", "int", "1"), ["in `helth.hp`", "the nearest is `health`"]),
        ("Orc", ("mood", "string", "Angy"), ["in `mood`", "the nearest is `Angry`"]),
        ("Orc", ("health.most", "float", "1.5"), ["in `health.most`", "a whole number"]),
        ("Orc", ("chief", "object", "8"), ["in `chief`", "the object 8, and there is none"]),
        (
            "Orc",
            ("chief", "object", "1"),
            ["a `Handle<Orc>` refers to a `Probe`", "map.tmx:4: the object 1"],
        ),
        ("Orc", ("size", "object", "1"), ["in `size`", "Entry"]),
    ] {
        let objects = [
            object(r#"id="1" type="Probe""#, &[]),
            object(&format!(r#"id="7" name="Grub" type="{class}""#), &[property]),
        ];
        assert_fails(map_of("", &objects).unwrap().level(), &[place, parts[0], parts[1]]);
    }
}
