//! Measuring, kerning and drawing text.

use actor_core::prelude::*;

use crate::font_file::*;
use crate::support::*;

#[test]
fn text_stays_within_its_bounds_at_any_resolution() {
    for align in [Align::Left, Align::Center, Align::Right] {
        let game = small_game(
            Level::new("text")
                .actor(prop(50.0, 25.0).with(Text::new("Жgé\n♥").size(16.0).align(align))),
        );
        let bounds = game.world().bounds(game.world().actors()[0]).unwrap();
        for scale in [1, 3] {
            let pixels = game.pixels(100 * scale, 50 * scale).unwrap();
            let inked = (0..).zip(pixels.as_chunks::<4>().0).filter(|(_, pixel)| pixel[0] > 127);
            let inked: Vec<Vec2> = inked
                .map(|(i, _)| vec2((i % (100 * scale)) as f32, (i / (100 * scale)) as f32))
                .collect();
            assert!(inked.len() as u32 > 100 * scale * scale);
            assert!(inked.iter().all(|&at| bounds.grown(1.0).contains(at / scale as f32)));
        }
    }
}

#[test]
fn a_font_of_your_own_is_measured_kerned_and_drawn() {
    let serif = Font::from_bytes("serif", dejavu::serif::regular()).unwrap();
    let sign = |text, font| {
        small_game(Level::new("sign").actor(prop(50.0, 25.0).with(Text::new(text).font(font))))
    };
    let width = |text| drawn(&sign(text, serif)).commands()[0].bounds().unwrap().size().x;
    assert!(width("WW") > 2.0 * width("ii"));
    assert!(width("AV") < width("A") + width("V") - 0.5);
    let [own, built_in, blank] = [("R", serif), ("R", Font::default()), (" ", serif)]
        .map(|(text, font)| sign(text, font).pixels(100, 50).unwrap());
    assert!(own != built_in && own != blank);

    let error = Font::from_bytes("stub.ttf", &dejavu::serif::regular()[..99]).unwrap_err();
    assert!(error.to_string().contains("stub.ttf"));
    assert_eq!(Font::load("no/such.ttf").unwrap_err().kind(), ErrorKind::Io);
}

fn sign(text: &str, font: Font) -> Game {
    small_game(
        Level::new("sign").actor(prop(50.0, 25.0).with(Text::new(text).font(font).size(20.0))),
    )
}

fn bounds(game: &Game) -> Option<Rect> {
    game.world().bounds(game.world().actors()[0])
}

/// How much wider `pair` is than its two characters alone, in font units.
fn kerning(font: Font, pair: &str) -> i32 {
    let width = |text: &str| bounds(&sign(text, font)).unwrap().size().x;
    let apart: f32 = pair.chars().map(|character| width(&character.to_string())).sum();
    ((width(pair) - apart) / 20.0 * 2048.0).round() as i32
}

#[test]
fn pairs_and_classes_in_gpos_are_kerned() {
    let lookups = [
        // The pair is an exception to the class after it.
        lookup(&[glyph_pair('T', 'a', -50), class_pair('T', 'a'..='z', -300)]),
        extension_lookup(&glyph_pair('T', 'o', -20)),
        lookup(&[glyph_pair('T', 'o', -999), glyph_pair('b', 'c', -70)]),
        lookup(&[glyph_pair('T', 'o', -999), glyph_pair('d', 'e', -999)]),
    ];
    let features: [(_, &[u16]); 3] = [(b"kern", &[0, 1]), (b"kern", &[2]), (b"ss01", &[3])];
    let scripts: [(_, &[u16]); 2] = [(b"cyrl", &[1]), (b"latn", &[0, 2])];
    let file = mono_with(&[(b"GPOS", Some(gpos(&scripts, &features, &lookups)))]);
    let font = Font::from_bytes("gpos", &file).unwrap();
    let pairs = ["Ta", "Te", "To", "bc", "de", "aT", "TA"];
    assert_eq!(pairs.map(|pair| kerning(font, pair)), [-50, -300, -320, -70, 0, 0, 0]);

    // The glyph moves too, and not just the pen after it.
    let list = drawn(&sign("Te", font));
    let actor_core::Primitive::Text(block) = &list.commands()[0].primitive else { panic!() };
    let starts: Vec<f32> = block.glyphs().map(|(_, start)| start.x).collect();
    assert_eq!(((starts[1] - starts[0]) / 20.0 * 2048.0).round(), 1233.0 - 300.0);
}

#[test]
fn a_font_is_kerned_the_same_with_either_table_or_both() {
    let serif = dejavu::serif::regular();
    let [both, only_kern, only_gpos] = [b"none", b"GPOS", b"kern"].map(|removed| {
        let font = Font::from_bytes(
            &format!("serif without {removed:?}"),
            &edited(serif, &[(removed, None)]),
        );
        let font = font.unwrap();
        ["AV", "To", "Yo", "P.", "nn"].map(|pair| kerning(font, pair))
    });
    assert!(both[0] < 0);
    assert_eq!([only_kern, only_gpos], [both; 2]);
}

#[test]
fn invisible_characters_change_neither_the_bounds_nor_the_picture() {
    // The controls but for the tab and the line feed, and `Default_Ignorable_Code_Point` in Unicode 16.
    let invisible = [
        0..=8,
        0xb..=0x1f,
        0x7f..=0x9f,
        0xad..=0xad,
        0x34f..=0x34f,
        0x61c..=0x61c,
        0x115f..=0x1160,
        0x17b4..=0x17b5,
        0x180b..=0x180f,
        0x200b..=0x200f,
        0x202a..=0x202e,
        0x2060..=0x206f,
        0x3164..=0x3164,
        0xfe00..=0xfe0f,
        0xfeff..=0xfeff,
        0xffa0..=0xffa0,
        0xfff0..=0xfff8,
        0x1bca0..=0x1bca3,
        0x1d173..=0x1d17a,
        0xe0000..=0xe0fff,
    ];
    let all: String = invisible.into_iter().flatten().filter_map(char::from_u32).collect();
    for font in [Font::default(), Font::from_bytes("serif", dejavu::serif::regular()).unwrap()] {
        for plain in ["|A|V|", "A|\n|V", "A\n|", "|"] {
            let [with, without] = [&all, ""].map(|insert| sign(&plain.replace('|', insert), font));
            assert_eq!(bounds(&with), bounds(&without), "{plain}");
            assert!(picture(&with) == picture(&without), "{plain}");
        }
        let width = |text| bounds(&sign(text, font)).unwrap().size().x;
        assert!(
            ["a b", "a\tb", "a\u{a0}b", "a\u{2003}b"].iter().all(|text| width(text) > width("ab"))
        );
    }
}

#[test]
fn a_font_without_outlines_is_refused() {
    let bitmaps = || Some(words(&[2, 0]));
    let no_table = mono_with(&[(b"glyf", None), (b"loca", None), (b"EBDT", bitmaps())]);
    let empty_table = mono_with(&[(b"glyf", Some(vec![0; 4])), (b"CBDT", bitmaps())]);
    for file in [no_table, empty_table] {
        let error = Font::from_bytes("pixels.otb", &file).unwrap_err().to_string();
        assert!(error.contains("pixels.otb") && error.contains("no outlines"), "{error}");
    }
    let both = Font::from_bytes("both", &mono_with(&[(b"EBDT", bitmaps())])).unwrap();
    assert!(picture(&sign("R", both)) == picture(&sign("R", Font::default())));
}
