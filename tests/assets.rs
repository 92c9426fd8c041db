//! The root of the assets, and reloading, editing and releasing them. They belong to the process, so the tests take turns.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use actor_core::prelude::*;
use actor_core::{Assets, Atlas, Map};

#[derive(Actor, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Prop {
    transform: Transform,
}

struct Root {
    folder: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Root {
    fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let root = Self {
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
            folder: concat!(env!("CARGO_TARGET_TMPDIR"), "/assets").into(),
        };
        std::fs::create_dir_all(root.folder.join("levels")).unwrap();
        Assets::set_root(&root.folder);
        root
    }

    /// Writes a file, with a later time than any before, however coarse the file system's clock.
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        let before = path.metadata().and_then(|it| it.modified()).unwrap_or(std::time::UNIX_EPOCH);
        std::fs::write(&path, contents).unwrap();
        std::fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(before + std::time::Duration::from_secs(5))
            .unwrap();
    }
}

fn png(side: u32, color: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&color.repeat((side * side) as usize))
        .unwrap();
    file
}

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn game_with(actor: Spawn<Prop>) -> Game {
    Game::builder()
        .design_size(2.0, 2.0)
        .build(Level::new("stage").actor(actor.at(Vec2::ONE)))
        .unwrap()
}

fn shown(game: &Game) -> [u8; 4] {
    game.pixels(2, 2).unwrap().as_chunks().0[0]
}

#[test]
fn an_image_reloads_a_broken_edit_keeps_the_old_one_and_what_was_pinned_stays() {
    let root = Root::new();
    root.write("dot.png", png(2, RED));
    let image = Image::load("dot.png").unwrap();
    let (game, pinned) = (game_with(Prop::default().with(Sprite::new(image))), image.rgba());
    Assets::reload().unwrap();
    assert_eq!(image.revision(), 0);

    root.write("dot.png", &png(2, BLUE)[..40]);
    for _ in 0..2 {
        assert!(Assets::reload().unwrap_err().to_string().contains("dot.png"));
    }
    assert_eq!(shown(&game), RED);

    root.write("dot.png", png(4, BLUE));
    Assets::reload().unwrap();
    assert_eq!((shown(&game), image.size(), &pinned[..4]), (BLUE, vec2(4.0, 4.0), &RED[..]));
    assert!(
        !game.save_to_string().unwrap().contains("data:"),
        "a save finds the file under the root"
    );
}

#[test]
fn a_sound_reloads_unless_it_is_broken() {
    let root = Root::new();
    root.write("beep.wav", "RIFF one");
    let sound = Sound::load("beep.wav").unwrap();
    root.write("beep.wav", "");
    assert!(Assets::reload().unwrap_err().to_string().contains("no WAV or Ogg"));
    assert_eq!(sound.bytes(), b"RIFF one");
    root.write("beep.wav", "RIFF two");
    Assets::reload().unwrap();
    assert_eq!(sound.bytes(), b"RIFF two");

    sound.release();
    assert!(!sound.is_loaded() && sound.read(|bytes| bytes == b"RIFF two").unwrap());
}

#[test]
fn a_sheet_reloads_with_its_timing_and_a_map_in_place() {
    let root = Root::new();
    let sheet = |duration: u32| {
        let area = r#"{"x": 0, "y": 0, "w": 2, "h": 2}"#;
        let frame = format!(
            r#"{{"frame": {area}, "spriteSourceSize": {area}, "sourceSize": {area}, "duration": {duration}}}"#
        );
        format!(
            r#"{{"frames": [{frame}, {frame}], "meta": {{"image": "art.png", "frameTags": [{{"name": "go", "from": 0, "to": 1}}]}}}}"#
        )
    };
    let map = |cells: &str| {
        let size = r#"width="2" height="1" tilewidth="2" tileheight="2""#;
        format!(
            r#"<map {size}><tileset firstgid="1" {size}><image source="../art.png"/></tileset><layer {size}><data encoding="csv">{cells}</data></layer></map>"#
        )
    };
    root.write("art.png", png(2, RED));
    root.write("art.json", sheet(1000));
    root.write("levels/yard.tmx", map("0,1"));
    let atlas = Atlas::load("art.json").unwrap();
    let tiles = Map::load("levels/yard.tmx").unwrap().tile_maps().remove(0);
    let mut game =
        game_with(Prop::default().with(atlas.sprite().visible(false)).with(atlas.animation()));
    game.world_mut().spawn(Prop::default().with(tiles));
    let mut state = || {
        game.step(0.15).unwrap();
        (game.world().each::<Sprite>().next().unwrap().1.frame, shown(&game))
    };
    assert_eq!(state(), (0, [0, 0, 0, 255]));

    root.write("art.png", png(2, BLUE));
    root.write("art.json", sheet(100));
    root.write("levels/yard.tmx", map("1,1"));
    Assets::reload().unwrap();
    assert_eq!(state(), (1, BLUE));
}

#[test]
fn releasing_an_image_frees_its_pixels_unless_they_are_pinned() {
    let root = Root::new();
    root.write("large.png", png(256, RED));
    let freed = |image: Image| -allocation_counter::measure(|| image.release()).bytes_current;
    let image = Image::load("large.png").unwrap();
    let game = game_with(Prop::default().with(Sprite::new(image)));
    assert_eq!(shown(&game), RED);
    assert!(freed(image) >= 256 * 256 * 4 && image.size().x == 256.0);
    assert_eq!(shown(&game), RED, "it is read again");
    image.release();
    root.write("large.png", "half written");
    assert!(image.read(|_, _| ()).is_err() && Assets::reload().is_err());
    root.write("large.png", png(256, RED));
    Assets::reload().unwrap();
    let pinned = image.rgba();
    assert!(freed(image) == 0 && pinned[..4] == RED);
}

#[test]
fn a_supplied_image_can_be_edited_and_once_released_waits_to_be_supplied_again() {
    let _root = Root::new();
    let supply = || Image::from_rgba("canvas", 1, 1, &RED).unwrap();
    let game = game_with(Prop::default().with(Sprite::new(supply()).size(2.0, 2.0)));
    supply().edit(|pixels| pixels[0] = BLUE).unwrap();
    assert_eq!((shown(&game), supply().revision()), (BLUE, 1));

    let image = supply();
    image.release();
    assert_eq!((shown(&game), image.rgba()), ([0, 0, 0, 255], &[][..]));
    assert!(image.edit(|_| {}).unwrap_err().to_string().contains("`canvas` has been released"));
    assert_eq!((supply(), shown(&game)), (image, RED));
}

#[test]
fn a_level_file_is_under_the_root_and_a_save_is_not() {
    let root = Root::new();
    root.write("levels/a.ron", r#"Level(version: 1, include: ["../kinds.ron"], actors: [Rock])"#);
    root.write("kinds.ron", r#"Archetypes(version: 1, archetypes: {"Rock": Prop})"#);
    let mut game = Game::new(Level::load("levels/a.ron").unwrap()).unwrap();
    assert_eq!(game.world().level_files()[0], root.folder.join("levels/a.ron"));
    game.world_mut().reload_level().unwrap();
    root.write("slot.ron", game.save_to_string().unwrap());
    assert_eq!(game.load("slot.ron").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn an_embedded_folder_needs_no_disk() {
    let _root = Root::new();
    actor_core::assets!("examples/platformer/assets", embed);
    assert_eq!(Map::load("./meadow.tmx").unwrap().bounds().size(), vec2(96.0, 15.0) * 16.0);
    assert_eq!(
        Sound::load("blip.wav").unwrap().bytes(),
        include_bytes!("../examples/platformer/assets/blip.wav")
    );
    let message = Image::load("sheets.png").unwrap_err().to_string();
    assert!(message.contains("no such file is embedded; the nearest is `sheet.png`"), "{message}");
}
