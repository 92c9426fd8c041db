//! The images, fonts and sounds that a save refers to are there in the next run of the program.

use std::path::Path;
use std::process::Command;

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

const SHEET: &[u8] = include_bytes!("../../examples/platformer/assets/sheet.png");

#[derive(Actor, Serialize, Deserialize)]
struct Easel {
    transform: Transform,
    #[component(Sprite::new(Image::from_rgba("blank canvas", 1, 1, &[200; 4]).unwrap()))]
    canvas: Sprite,
}

#[derive(Resource, Serialize, Deserialize)]
struct Album {
    images: Vec<Image>,
    sound: Sound,
}

/// The names in a save's `assets`.
fn embedded(save: &str) -> Vec<&str> {
    let assets = save.split_once("\n    assets: [").unwrap_or_default().1;
    assets.split("name: \"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

fn painting() -> Vec<u8> {
    (0..7 * 5 * 4).map(|index| (index * 37) as u8).collect()
}

fn first_run(folder: &Path) {
    let [kept, deleted] = ["kept.png", "deleted.png"].map(|name| {
        std::fs::write(folder.join(name), SHEET).unwrap();
        Image::load(folder.join(name)).unwrap()
    });
    std::fs::remove_file(deleted.name()).unwrap();
    Image::from_rgba("unused", 1, 1, &[0; 4]).unwrap();
    let mural = Sprite::new(Image::from_png("mural", SHEET).unwrap());
    let level = Level::new("studio").actor(Easel::default()).actor(Prop::default().with(mural));
    let mut game = Game::builder().design_size(64.0, 64.0).build(level).unwrap();
    game.step(DT).unwrap();

    let painting = Image::from_rgba("painting", 7, 5, &painting()).unwrap().nearest();
    let signature =
        Text::new("Me").font(Font::from_bytes("hand", dejavu::serif::regular()).unwrap());
    let world = game.world_mut();
    world.spawn(Prop::default().at(vec2(30.0, 30.0)).with(signature).with(Sprite::new(painting)));
    world.insert_resource(Album {
        images: vec![kept, deleted, painting],
        sound: Sound::from_bytes("hum", &[1, 2, 3]),
    });
    game.save(folder.join("studio.save")).unwrap();
    std::fs::write(folder.join("checksum"), game.checksum().unwrap().to_string()).unwrap();
    std::fs::write(folder.join("pixels"), game.pixels(64, 64).unwrap()).unwrap();
}

#[test]
fn the_next_run_loads_assets_that_it_has_not_made() {
    if let Some(folder) = std::env::var_os("FIRST_RUN_FOLDER") {
        return first_run(folder.as_ref());
    }
    let folder = folder("next-run");
    let mut command = Command::new(std::env::current_exe().unwrap());
    let first =
        command.arg("the_next_run_loads_assets").env("FIRST_RUN_FOLDER", &folder).output().unwrap();
    assert!(first.status.success(), "{}", String::from_utf8_lossy(&first.stdout));

    let read = |name| std::fs::read(folder.join(name)).unwrap();
    let mut game = empty();
    game.load(folder.join("studio.save")).unwrap();
    assert_eq!(game.checksum().unwrap().to_string().as_bytes(), read("checksum"));
    assert!(game.pixels(64, 64).unwrap() == read("pixels"));
    let Album { images, sound } = game.world().resource();
    assert!(images[0].rgba() == images[1].rgba());
    assert_eq!((images[2].rgba(), sound.bytes()), (&painting()[..], &[1, 2, 3][..]));

    // What a constructor makes, what is still in its file and what the world does not use are left out.
    let save = String::from_utf8(read("studio.save")).unwrap();
    let names = Vec::from_iter(
        embedded(&save).into_iter().map(|name| name.rsplit(['/', '\\']).next().unwrap()),
    );
    assert_eq!(names, ["hand", "deleted.png", "mural", "painting", "hum"]);
    assert!(game.save_to_string().unwrap() == save, "the run after this one gets them too");
}

/// A save with a sprite of an image that this process has not made, and with `asset` as its copy of that.
fn save_with(name: &str, asset: &str) -> String {
    let save = unsealed(
        &Game::new(Level::new("studio").actor(Easel::default())).unwrap().save_to_string().unwrap(),
    );
    assert!(!save.contains("assets"));
    let assets = format!("assets: [(kind: \"image\", name: {name:?}, {asset})], world:");
    save.replace("blank canvas", name).replace("world:", &assets)
}

/// The bytes 1, 2, 3 and 4 as a stored block of Deflate.
const ONE_PIXEL: &str = "AQQA+/8BAgME";

#[test]
fn the_format_of_a_copy_is_fixed_and_the_programs_own_asset_comes_first() {
    Image::from_rgba("redrawn", 1, 1, &[9; 4]).unwrap();
    for (name, expected) in [("written by hand", [1, 2, 3, 4]), ("redrawn", [9; 4])] {
        let mut game = empty();
        game.load_from_str(&save_with(name, &format!("size: Some((1, 1)), data: {ONE_PIXEL:?}")))
            .unwrap();
        assert_eq!(all::<Easel>(&game)[0].canvas.image.rgba(), expected);
    }
}

#[test]
fn a_damaged_copy_is_refused_by_name() {
    for (asset, cause) in [
        ("size: Some((1, 1)), data: \"?\"".to_owned(), "damaged"),
        ("size: Some((1, 1)), data: \"////\"".to_owned(), "damaged"),
        (format!("size: Some((2, 1)), data: {ONE_PIXEL:?}"), "take 8 bytes, not 4"),
        (format!("size: Some((4000000000, 4000000000)), data: {ONE_PIXEL:?}"), "a side runs"),
        (format!("data: {ONE_PIXEL:?}"), "PNG"),
    ] {
        let error = empty().load_from_str(&save_with("torn", &asset)).unwrap_err().to_string();
        assert!(
            error.contains("cannot restore the image `torn`") && error.contains(cause),
            "{error}"
        );
    }
}
