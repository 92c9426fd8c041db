//! Layout with fonts that ask to be shaped.

use super::cluster::Cluster;
use super::layout::{Settings, lay_out};
use crate::{Align, Font, Typeface};

fn sans() -> Font {
    Font::from_bytes("DejaVu Sans", dejavu::sans::regular()).unwrap()
}

/// The clusters of each line, from left to right.
fn laid_out(text: &str, typefaces: &[Typeface], wrap: Option<f32>) -> Vec<Vec<Cluster>> {
    let settings = Settings { typefaces, size: 10.0, wrap, align: Align::Left };
    lay_out(text, settings).into_iter().map(|line| line.clusters).collect()
}

fn as_seen(text: &str, typefaces: &[Typeface], wrap: Option<f32>) -> Vec<String> {
    let line = |line: Vec<Cluster>| line.into_iter().map(|it| &text[it.bytes]).collect();
    laid_out(text, typefaces, wrap).into_iter().map(line).collect()
}

#[test]
fn right_to_left_words_are_reversed_line_by_line_and_numbers_are_not() {
    let typefaces = [sans().shaped()];
    assert_eq!(as_seen("go אבג 12 דה now", &typefaces, None), ["go הד 12 גבא now"]);
    assert_eq!(as_seen("אבג דהו", &typefaces, Some(20.0)), ["גבא", "והד"]);
}

#[test]
fn letters_join_and_ligatures_form() {
    let glyphs = |text| {
        let line = laid_out(text, &[sans().shaped()], None).remove(0);
        Vec::from_iter(line.into_iter().flat_map(|it| it.glyphs.unwrap()).map(|it| it.0))
    };
    // The letter beh has an initial, a medial, a final and an isolated form.
    let forms = [glyphs("ببب"), glyphs("ب")].concat();
    assert_eq!(std::collections::BTreeSet::from_iter(forms).len(), 4);
    assert_eq!([glyphs("لا").len(), glyphs("fi").len()], [1, 1]);
}

#[test]
fn only_the_fonts_that_ask_are_shaped() {
    assert_eq!(as_seen("אבג", &[sans().into()], None), ["אבג"]);
    let line = laid_out("fi אב", &[Font::default().into(), sans().shaped()], None).remove(0);
    let is_shaped = Vec::from_iter(line.iter().map(|it| it.glyphs.is_some()));
    assert_eq!(is_shaped, [false, false, false, true, true]);
}
