//! Pair kerning from OpenType's GPOS table: the pair adjustments of its `kern` feature.

use std::collections::BTreeSet;

use owned_ttf_parser::gpos::{PairAdjustment, PositioningSubtable, ValueRecord};
use owned_ttf_parser::opentype_layout::{LayoutTable, Lookup, Script};
use owned_ttf_parser::{Face, GlyphId, Tag};

/// Limits that no real font reaches. They keep a damaged one from making every pair slow.
const MAX_SCRIPTS: usize = 256;
const MAX_LOOKUPS: usize = 256;

/// How kerning changes the second glyph of a pair, in font units.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Adjustment {
    /// The glyph's offset from the pen.
    pub shift: f32,
    /// What is added to the pen's advance over the glyph.
    pub advance: f32,
}

impl Adjustment {
    /// Widens the gap between the two glyphs, or narrows it if `units` is negative.
    pub fn gap(units: i16) -> Self {
        Self { shift: units.into(), advance: units.into() }
    }
}

/// The indices of a font's kerning lookups: one set for each script, with Latin and the default script first.
pub(super) struct Kerning(Vec<BTreeSet<u16>>);

impl Kerning {
    pub fn new(face: &Face<'_>) -> Self {
        let mut by_script = Vec::new();
        if let Some(gpos) = face.tables().gpos {
            let preferred = [b"latn", b"DFLT"].map(|tag| gpos.scripts.find(Tag::from_bytes(tag)));
            for script in preferred.into_iter().flatten().chain(gpos.scripts).take(MAX_SCRIPTS) {
                let lookups = kerning_lookups(&gpos, script);
                if !by_script.contains(&lookups) {
                    by_script.push(lookups);
                }
            }
        }
        Self(by_script)
    }

    /// Returns the kerning of a pair, or `None` if the table has none for it.
    ///
    /// Text is not split into runs by script, so the first script that moves the pair decides. Adding the scripts up
    /// would kern their shared punctuation several times.
    pub fn between(&self, face: &Face<'_>, first: GlyphId, second: GlyphId) -> Option<Adjustment> {
        let gpos = face.tables().gpos?;
        let in_script = |lookups: &BTreeSet<u16>| {
            let mut sum = Adjustment::default();
            for lookup in lookups.iter().filter_map(|&index| gpos.lookups.get(index)) {
                if let Some((left, right)) = pair_values(lookup, first, second) {
                    sum.shift += f32::from(left.x_advance) + f32::from(right.x_placement);
                    sum.advance += f32::from(left.x_advance) + f32::from(right.x_advance);
                }
            }
            sum
        };
        self.0.iter().map(in_script).find(|&sum| sum != Adjustment::default())
    }
}

/// The lookups of the `kern` feature in a script's default language.
fn kerning_lookups(gpos: &LayoutTable<'_>, script: Script<'_>) -> BTreeSet<u16> {
    let language = script.default_language.or_else(|| script.languages.get(0));
    language
        .into_iter()
        .flat_map(|language| language.feature_indices.into_iter().chain(language.required_feature))
        .filter_map(|index| gpos.features.get(index))
        .filter(|feature| feature.tag == Tag::from_bytes(b"kern"))
        .flat_map(|feature| feature.lookup_indices)
        .take(MAX_LOOKUPS)
        .collect()
}

/// The values for both glyphs, from the first subtable that has the pair. That is how a font lists exceptions before
/// its classes.
fn pair_values(
    lookup: Lookup<'_>,
    first: GlyphId,
    second: GlyphId,
) -> Option<(ValueRecord<'_>, ValueRecord<'_>)> {
    lookup.subtables.into_iter().find_map(|subtable| {
        let PositioningSubtable::Pair(pairs) = subtable else { return None };
        let index = pairs.coverage().get(first)?;
        match pairs {
            PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(second),
            PairAdjustment::Format2 { classes, matrix, .. } => {
                matrix.get((classes.0.get(first), classes.1.get(second)))
            }
        }
    })
}
