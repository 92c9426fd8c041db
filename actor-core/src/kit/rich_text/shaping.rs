//! Shaping with HarfRust, and the directions of a paragraph from unicode-bidi. Neither asks the system anything, so the
//! result is the same on every machine.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{LazyLock, Mutex, PoisonError};

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShaperFont};
use unicode_bidi::ParagraphBidiInfo;

use super::cluster::Cluster;
use crate::{Font, Vec2, vec2};

/// Gives the measured `clusters` of a paragraph their levels, and replaces those of shaped typefaces.
pub(super) fn shape(
    text: &str,
    paragraph: Range<usize>,
    clusters: &[Cluster],
    size: f32,
) -> Vec<Cluster> {
    let levels = ParagraphBidiInfo::new(&text[paragraph.clone()], None).levels;
    let mut script = Script::COMMON;
    let with_script = |cluster: &Cluster| {
        let letter = text[cluster.bytes.clone()].chars().next().unwrap_or_default();
        // Spaces, digits and punctuation belong to the script before them.
        let own = harfrust::unicode::script(letter.into());
        if ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&own) {
            script = own;
        }
        let level = levels[cluster.bytes.start - paragraph.start].number();
        (Cluster { level, ..cluster.clone() }, script)
    };
    let clusters = Vec::from_iter(clusters.iter().map(with_script));
    let mut shaped = Vec::new();
    for run in
        clusters.chunk_by(|a, b| (a.0.typeface, a.0.level, a.1) == (b.0.typeface, b.0.level, b.1))
    {
        let (first, script) = &run[0];
        let bytes = first.bytes.start..run[run.len() - 1].0.bytes.end;
        match first.typeface.shaped.then(|| shape_run(text, bytes, first, *script, size)).flatten()
        {
            Some(clusters) => shaped.extend(clusters),
            None => shaped.extend(run.iter().map(|it| it.0.clone())),
        }
    }
    shaped
}

/// A font is parsed once. The result keeps the tables that shaping builds for it.
fn parsed(font: Font) -> Option<harfrust::Font> {
    static FONTS: LazyLock<Mutex<HashMap<Font, Option<harfrust::Font>>>> =
        LazyLock::new(Mutex::default);
    let bytes = font.source().map_or(dejavu::sans_mono::bold(), |(_, bytes)| bytes);
    let mut fonts = FONTS.lock().unwrap_or_else(PoisonError::into_inner);
    fonts.entry(font).or_insert_with(|| harfrust::Font::new(bytes, 0)).clone()
}

/// The clusters of a run that has the typeface and the level of `like`, in the order of the text.
fn shape_run(
    text: &str,
    run: Range<usize>,
    like: &Cluster,
    script: Script,
    size: f32,
) -> Option<Vec<Cluster>> {
    let font = parsed(like.typeface.font)?;
    let is_reversed = like.level % 2 == 1;
    let mut buffer = Buffer::new();
    buffer.push_str(&text[run.clone()]);
    buffer.set_direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight });
    buffer.set_script(Some(script));
    harfrust::shape(&ShaperFont::new(&font), &mut buffer, ShapeOptions::new()).ok()?;

    let scale = size / f32::from(font.units_per_em());
    let mut clusters: Vec<Cluster> = Vec::new();
    for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
        let start = run.start + info.cluster as usize;
        if clusters.last().is_none_or(|last| last.bytes.start != start) {
            clusters.push(Cluster { bytes: start..run.end, advance: 0.0, glyphs: None, ..*like });
        }
        let cluster = clusters.last_mut()?;
        let offset = vec2(position.x_offset as f32, -position.y_offset as f32) * scale;
        let glyph = (u16::try_from(info.glyph_id).ok()?, offset + Vec2::X * cluster.advance);
        cluster.glyphs.get_or_insert_default().push(glyph);
        cluster.advance += position.x_advance as f32 * scale;
    }
    if is_reversed {
        clusters.reverse();
    }
    for index in 1..clusters.len() {
        clusters[index - 1].bytes.end = clusters[index].bytes.start;
    }
    Some(clusters)
}
