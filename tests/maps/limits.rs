//! Files that ask for too much are refused before the memory is taken.

use actor_core::Map;

use crate::support::*;
use crate::tiled::{encoded, with_data};

#[track_caller]
fn assert_refused_cheaply(folder: &Folder, name: &str, text: &str, parts: &[&str]) {
    let path = folder.write(name, text);
    let memory = allocation_counter::measure(|| assert_fails(Map::load(&path), parts));
    assert!(memory.bytes_max < 24 << 20, "{memory:?}");
}

#[test]
fn a_compressed_layer_is_unpacked_no_further_than_its_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        let bomb = with_data(&encoded(compression, &vec![0; 1 << 20]));
        let path = Folder::new().write("map.tmx", bomb);
        let memory = allocation_counter::measure(|| {
            assert_fails(Map::load(&path), &["6 cells, and there are more"])
        });
        assert!(memory.bytes_max < 2 << 20, "{compression}: {memory:?}");
    }
}

#[test]
fn each_limit_of_a_tiled_map_is_stated() {
    let polygon = |points: &str| {
        format!(
            r#"<objectgroup><properties><property name="channel" value="a"/></properties><object><polygon points="{points}"/></object></objectgroup>"#
        )
    };
    for (body, part) in [
        (layer(r#"width="6000" height="6000""#, "1"), "33554432 cells"),
        (layer("", r#"<chunk width="1000000" height="33"/>"#), "33554432 cells"),
        (
            layer("", r#"<chunk x="2000000" y="0" width="1" height="1">0</chunk>"#),
            "at most 1048576 from the origin",
        ),
        (TILESET.replace("firstgid=\"1\"", "firstgid=\"4000000000\""), "262144 tiles"),
        (r#"<tileset firstgid="1"><tile id="4294967295"/></tileset>"#.to_owned(), "262144 tiles"),
        ("<group/>".repeat(20_000), "16384 layers"),
        ("<group>".repeat(100_000), "64 deep"),
        (format!("<group {}/>", "a='' ".repeat(65)), "64 attributes"),
        (polygon(&"0,0 ".repeat(1025)), "at most 1,024 pairs"),
        (polygon("0,0 9,9 9,0 0,9"), "crosses itself"),
    ] {
        assert_refused_cheaply(&Folder::new(), "map.tmx", &tmx("", &body), &["map.tmx:3", part]);
    }
}

#[test]
fn a_template_counts_at_each_use() {
    let folder = Folder::new();
    folder.write(
        "big.tx",
        format!(r#"<template><object/><!-- {} --></template>"#, "x".repeat(1 << 20)),
    );
    let uses =
        format!("<objectgroup>{}</objectgroup>", r#"<object template="big.tx"/>"#.repeat(300));
    assert_refused_cheaply(&folder, "map.tmx", &tmx("", &uses), &["268435456 bytes"]);
}

#[test]
fn each_limit_of_an_ldtk_project_is_stated() {
    for (from, to, part) in [
        ("\"__cWid\": 3", "\"__cWid\": 4000000000", "33554432 cells"),
        ("\"__cWid\": 4", "\"__cWid\": 4000000000", "262144 tiles"),
        ("\"drums\"", &"[".repeat(100_000), "recursion limit"),
    ] {
        let folder = Folder::new();
        assert_refused_cheaply(
            &folder,
            "world.ldtk",
            &crate::ldtk::project(&folder).replace(from, to),
            &["world.ldtk", part],
        );
    }
}
