//! Laying text out: choosing a font for each grapheme, measuring, breaking into lines, and putting those in visual order.

use std::ops::Range;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::cluster::Cluster;
use super::styled::Typeface;
use crate::Align;

pub(super) struct Line {
    /// From left to right.
    pub clusters: Vec<Cluster>,
    /// The offset at which it starts in the text.
    pub start: usize,
    /// Its width without any spaces at which it was wrapped.
    pub width: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Settings<'a> {
    pub typefaces: &'a [Typeface],
    pub size: f32,
    pub wrap: Option<f32>,
    pub align: Align,
}

/// There is always at least one line.
pub(super) fn lay_out(text: &str, settings: Settings<'_>) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut start = 0;
    for paragraph in text.split('\n') {
        let bytes = start..start + paragraph.trim_end_matches('\r').len();
        start += paragraph.len() + 1;
        let clusters = measure(text, bytes.clone(), settings);
        break_lines(text, bytes, clusters, settings, &mut lines);
    }
    lines
}

/// The first typeface that has a grapheme's letter and marks, or else its letter. The built-in font comes last.
fn typeface_for(grapheme: &str, typefaces: &[Typeface], previous: Option<Typeface>) -> Typeface {
    let Some(letter) = grapheme.chars().next() else { return Typeface::default() };
    // A space stays in the font around it, so that it does not split a run.
    if letter.is_whitespace() || letter.is_control() {
        return previous.or(typefaces.first().copied()).unwrap_or_default();
    }
    let all = || typefaces.iter().copied().chain([Typeface::default()]);
    let whole =
        || typefaces.iter().copied().find(|it| grapheme.chars().all(|c| it.font.has_glyph(c)));
    whole()
        .or_else(|| all().find(|it| it.font.has_glyph(letter)))
        .or_else(|| all().next())
        .unwrap_or_default()
}

/// The clusters of one paragraph, in the order of the text.
fn measure(text: &str, paragraph: Range<usize>, settings: Settings<'_>) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for (at, grapheme) in text[paragraph.clone()].grapheme_indices(true) {
        let bytes = paragraph.start + at..paragraph.start + at + grapheme.len();
        let previous = clusters.last();
        let typeface = typeface_for(grapheme, settings.typefaces, previous.map(|it| it.typeface));
        let width = |bytes: Range<usize>| typeface.font.text_width(&text[bytes], settings.size);
        let advance = match previous.filter(|it| it.typeface == typeface) {
            Some(it) => width(it.bytes.start..bytes.end) - width(it.bytes.clone()),
            None => width(bytes.clone()),
        };
        clusters.push(Cluster { bytes, typeface, level: 0, advance, x: 0.0, glyphs: None });
    }
    #[cfg(feature = "shaping")]
    if settings.typefaces.iter().any(|it| it.shaped) {
        return super::shaping::shape(text, paragraph, &clusters, settings.size);
    }
    clusters
}

/// Fills lines greedily. A word that is wider than a whole line is broken between its clusters.
fn break_lines(
    text: &str,
    paragraph: Range<usize>,
    clusters: Vec<Cluster>,
    settings: Settings<'_>,
    lines: &mut Vec<Line>,
) {
    let is_space = |cluster: &Cluster| text[cluster.bytes.clone()].starts_with([' ', '\t']);
    // Sums of advances differ in their last bits, and text must fit the width that it was measured to have.
    let limit = settings.wrap.map_or(f32::INFINITY, |width| width + 0.01);
    let mut chances =
        linebreaks(&text[paragraph.clone()]).map(|it| paragraph.start + it.0).peekable();
    let (mut first, mut last_chance, mut width, mut width_at_chance) = (0, 0, 0.0, 0.0);
    let mut add_line = |clusters: &[Cluster], is_wrapped: bool| {
        let hanging = clusters.iter().rev().take_while(|it| is_wrapped && is_space(it)).count();
        let start = clusters.first().map_or(paragraph.start, |it| it.bytes.start);
        lines.push(place(clusters[..clusters.len() - hanging].to_vec(), start, settings.align));
    };
    for (index, cluster) in clusters.iter().enumerate() {
        while let Some(chance) = chances.next_if(|&chance| chance <= cluster.bytes.start) {
            if chance == cluster.bytes.start {
                last_chance = index;
                width_at_chance = width;
            }
        }
        while width + cluster.advance > limit && index > first && !is_space(cluster) {
            let end = if last_chance > first { last_chance } else { index };
            width -= if last_chance > first { width_at_chance } else { width };
            add_line(&clusters[first..end], true);
            first = end;
        }
        width += cluster.advance;
    }
    add_line(&clusters[first..], false);
}

/// Puts a line's clusters in visual order, by rule L2 of the bidirectional algorithm, and gives each its x.
fn place(mut clusters: Vec<Cluster>, start: usize, align: Align) -> Line {
    for level in (1..=clusters.iter().map(|it| it.level).max().unwrap_or(0)).rev() {
        clusters.split_mut(|it| it.level < level).for_each(<[_]>::reverse);
    }
    let width = clusters.iter().fold(0.0, |sum, it| sum + it.advance);
    let mut x = match align {
        Align::Left => 0.0,
        Align::Right => -width,
        _ => -width / 2.0,
    };
    for cluster in &mut clusters {
        cluster.x = x;
        x += cluster.advance;
    }
    Line { clusters, start, width }
}
