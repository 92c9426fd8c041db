//! Asking for an asset's name a second time.

use std::sync::Mutex;

use actor_core::prelude::*;

struct Warnings(Mutex<Vec<String>>);

impl log::Log for Warnings {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        self.0.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

#[test]
fn other_contents_under_a_used_name_are_ignored_with_one_warning() {
    static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let warnings = || -> Vec<String> {
        let all = WARNINGS.0.lock().unwrap();
        all.iter().filter_map(|it| Some(it.split_once(" already exists")?.0.to_owned())).collect()
    };
    let sheet = include_bytes!("../../examples/platformer/assets/sheet.png");
    let originals = || {
        let images =
            ["paint", "shape", "kind"].map(|name| Image::from_rgba(name, 2, 1, &[7; 8]).unwrap());
        let font = Font::from_bytes("letters", dejavu::sans_mono::bold()).unwrap();
        (images, Image::from_png("sheet", sheet).unwrap(), font, Sound::from_bytes("beep", &[1, 2]))
    };
    let first = originals();
    assert_eq!(originals(), first);
    assert_eq!(warnings(), [""; 0]);

    for _ in 0..2 {
        let images = [
            Image::from_rgba("paint", 2, 1, &[7, 7, 7, 7, 7, 7, 7, 8]),
            Image::from_rgba("shape", 1, 2, &[7; 8]),
            Image::from_png("kind", sheet),
        ];
        assert_eq!(images.map(Result::unwrap), first.0);
        assert_eq!(Font::from_bytes("letters", dejavu::serif::regular()).unwrap(), first.2);
        assert_eq!(Sound::from_bytes("beep", &[1, 3]).bytes(), [1, 2]);
    }
    let expected =
        ["image `paint`", "image `shape`", "image `kind`", "font `letters`", "sound `beep`"];
    assert_eq!(warnings(), expected.map(|asset| format!("the {asset}")));
}
