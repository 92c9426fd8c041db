//! Rich text. Shaping is tested beside its code, since it needs a feature that is slow to build.

use actor_core::prelude::*;
use actor_core::{DrawList, Primitive, RichText, Rng, StyledText, VerticalAlign};

/// The advance of the built-in font at size 10.
const LETTER: f32 = 1233.0 / 204.8;

struct Run {
    text: String,
    at: Vec2,
    color: Color,
    font: Font,
}

fn runs(text: &RichText) -> Vec<Run> {
    let mut list = DrawList::new();
    list.overlay(|canvas| text.draw_at(canvas, Vec2::ZERO));
    let run = |command: &actor_core::DrawCommand| match &command.primitive {
        Primitive::Text(block) => Run {
            text: block.text.clone(),
            at: command.transform.position,
            color: command.color,
            font: block.font,
        },
        other => panic!("{other:?}"),
    };
    list.commands().iter().map(run).collect()
}

fn words(text: &RichText) -> Vec<String> {
    runs(text).into_iter().map(|run| run.text).collect()
}

fn small(text: impl Into<StyledText>) -> RichText {
    RichText::new(text).size(10.0).align(Align::Left)
}

#[test]
fn lines_break_where_unicode_allows_and_a_long_word_where_it_must() {
    let wrapped = |text: &str, letters: f32| words(&small(text).wrap(letters * LETTER));
    assert_eq!(wrapped("the quick  brown fox", 9.0), ["the quick", "brown fox"]);
    assert_eq!(wrapped("well-known a\u{a0}b", 6.0), ["well-", "known", "a\u{a0}b"]);
    assert_eq!(wrapped("a unbreakable b", 5.0), ["a", "unbre", "akabl", "e b"]);
    assert_eq!(wrapped("日本語。です", 3.0), ["日本", "語。で", "す"]);
    assert_eq!(wrapped("one\r\n\ntwo", 0.0), ["o", "n", "e", "t", "w", "o"]);
    assert_eq!(small("one\r\n\ntwo three").measure(), vec2(9.0 * LETTER, 36.0));
}

#[test]
fn wrapped_text_fits_and_loses_nothing() {
    let (mut rng, pieces) =
        (Rng::new(1), ["a", "word", " ", "  ", "-", "e\u{301}", "\n", "語", "\u{200b}", "👩‍👩‍👧"]);
    for _ in 0..300 {
        let text =
            String::from_iter((0..rng.range(0..30)).map(|_| pieces[rng.range(0..pieces.len())]));
        let width = rng.range(3.0 * LETTER..90.0);
        let wrapped = small(&text).wrap(width);
        let solid = |text: &str| text.replace([' ', '\n'], "");
        assert_eq!(solid(&words(&wrapped).concat()), solid(&text));
        for line in words(&wrapped) {
            assert!(
                Font::default().text_width(line.trim_end(), 10.0) <= width + 0.1,
                "{text:?} at {width}"
            );
        }
    }
}

#[test]
fn the_block_sits_on_its_anchor_as_asked() {
    let starts = |align, vertical| {
        Vec::from_iter(
            runs(&small("ab\nc").align(align).vertical_align(vertical)).iter().map(|it| it.at),
        )
    };
    assert_eq!(starts(Align::Left, VerticalAlign::Top), [vec2(0.0, 6.0), vec2(0.0, 18.0)]);
    assert_eq!(
        starts(Align::Center, VerticalAlign::Center),
        [vec2(-LETTER, -6.0), vec2(-LETTER / 2.0, 6.0)]
    );
    assert_eq!(
        starts(Align::Right, VerticalAlign::Bottom),
        [vec2(-2.0 * LETTER, -18.0), vec2(-LETTER, -6.0)]
    );
}

#[test]
fn colours_last_across_a_break_and_a_name_is_never_markup() {
    let name = "[b]<i>{0} *x*";
    let text =
        small(StyledText::from("Hi ").colored(name, Color::RED).plain("!")).wrap(12.0 * LETTER);
    let found = Vec::from_iter(runs(&text).into_iter().map(|it| (it.text, it.color == Color::RED)));
    assert_eq!(
        found,
        [("Hi ", false), ("[b]<i>{0}", true), ("*x*", true), ("!", false)]
            .map(|(a, b)| (a.to_owned(), b))
    );
}

#[test]
fn revealing_counts_whole_characters_and_moves_no_line() {
    let mut text = small("ne\u{301}e later").wrap(6.0 * LETTER).align(Align::Center);
    let whole = runs(&text);
    assert_eq!(text.character_count(), 9);
    text.reveal = Some(2);
    assert_eq!(words(&text), ["ne\u{301}"]);
    text.reveal = Some(5);
    assert_eq!((words(&text)[1].as_str(), runs(&text)[1].at), ("l", whole[1].at));
}

#[test]
fn an_outline_lies_under_the_letters_on_every_side() {
    let runs = runs(&small("a").outline(2.0, Color::BLUE));
    let (letter, outline) = runs.split_last().unwrap();
    assert_eq!((letter.color, letter.at), (Color::WHITE, Vec2::ZERO));
    assert!(
        outline.iter().all(|it| it.color == Color::BLUE && (it.at.length() - 2.0).abs() < 1e-4)
    );
    assert!(outline.len() == 8 && outline.iter().map(|it| it.at).sum::<Vec2>().length() < 1e-3);
}

#[test]
fn each_character_takes_the_first_font_that_has_it_on_one_baseline() {
    let pixel =
        Font::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/adventure/assets/font.ttf"))
            .unwrap();
    let sans = Font::from_bytes("sans", dejavu::sans::regular()).unwrap();
    let fonts =
        |text: RichText| Vec::from_iter(runs(&text).into_iter().map(|it| (it.text, it.font)));
    let expected =
        |other| [("Zoë ", pixel), ("Жук", other), ("!", pixel)].map(|(a, b)| (a.to_owned(), b));
    assert_eq!(fonts(small("Zoë Жук!").font(pixel).font(sans)), expected(sans));
    assert_eq!(fonts(small("Zoë Жук!").font(pixel)), expected(Font::default()));
    for run in runs(&small("Zoë Жук!").font(pixel).font(sans)) {
        assert!((run.at.y + run.font.cap_height() * 5.0 - 3.5).abs() < 1e-4);
    }
}

#[test]
fn kerning_is_kept_across_a_change_of_colour() {
    let sans = Font::from_bytes("sans", dejavu::sans::regular()).unwrap();
    let text = small(StyledText::from("A").colored("V", Color::RED)).font(sans);
    let kerned = sans.text_width("AV", 10.0) - sans.text_width("V", 10.0);
    assert!(kerned < sans.text_width("A", 10.0) && (runs(&text)[1].at.x - kerned).abs() < 1e-4);
}

#[test]
fn it_is_saved_with_its_colours() {
    #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
    struct Placard {
        transform: Transform,
    }
    let text = small(StyledText::from("a").colored("b", Color::RED.with_alpha(0.3)).plain("c"))
        .font(Font::default())
        .wrap(9.0);
    let mut game =
        Game::new(Level::new("street").actor(Placard::default().with(text.clone()))).unwrap();
    game.load_from_str(&game.save_to_string().unwrap()).unwrap();
    assert_eq!(game.world().each::<RichText>().next().unwrap().1, &text);
}
