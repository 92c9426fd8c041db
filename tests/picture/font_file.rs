//! Builds font files for tests, by replacing the tables of a DejaVu font.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

type Tag = &'static [u8; 4];

pub fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// `font` with each of these tables replaced, or removed if it is `None`.
pub fn edited(font: &[u8], changes: &[(Tag, Option<Vec<u8>>)]) -> Vec<u8> {
    let number = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    let mut tables = BTreeMap::new();
    for record in (12..).step_by(16).take(number(4) >> 16) {
        tables
            .insert(&font[record..record + 4], &font[number(record + 8)..][..number(record + 12)]);
    }
    for (tag, table) in changes {
        match table {
            Some(table) => tables.insert(&tag[..], table),
            None => tables.remove(&tag[..]),
        };
    }
    let mut file = words(&[1, 0, tables.len() as u16, 0, 0, 0]);
    let mut offset = 12 + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(
            [0, offset, table.len()].map(|field| (field as u32).to_be_bytes()).as_flattened(),
        );
        offset += table.len();
    }
    file.extend(Vec::from_iter(tables.into_values()).concat());
    file
}

/// As `edited`, for the built-in font, which has no kerning of its own.
pub fn mono_with(changes: &[(Tag, Option<Vec<u8>>)]) -> Vec<u8> {
    edited(dejavu::sans_mono::bold(), changes)
}

/// DejaVu has the ASCII characters in order, from the space at 3.
fn glyph(character: char) -> u16 {
    character as u16 - 29
}

/// `header`, the number of items, a label and an offset for each item, and then the items.
fn list(header: &[u16], items: &[(&[u8], Vec<u8>)]) -> Vec<u8> {
    let mut table = words(&[header, &[items.len() as u16]].concat());
    let mut offset = table.len() + items.iter().map(|(label, _)| label.len() + 2).sum::<usize>();
    for (label, item) in items {
        table.extend(*label);
        table.extend(words(&[offset as u16]));
        offset += item.len();
    }
    table.extend(items.iter().flat_map(|(_, item)| item));
    table
}

fn unlabelled(header: &[u16], items: &[Vec<u8>]) -> Vec<u8> {
    list(header, &Vec::from_iter(items.iter().map(|item| (&[][..], item.clone()))))
}

/// The value format of a record that holds only a change of advance.
const X_ADVANCE: u16 = 4;

/// A pair adjustment of format 1.
pub fn glyph_pair(first: char, second: char, units: i16) -> Vec<u8> {
    let (header, coverage) = ([1, 12, X_ADVANCE, 0, 1, 18], [1, 1, glyph(first)]);
    words(&[&header[..], &coverage, &[1, glyph(second), units as u16]].concat())
}

/// A pair adjustment of format 2, with `seconds` as one class.
pub fn class_pair(first: char, seconds: RangeInclusive<char>, units: i16) -> Vec<u8> {
    let header = [2, 20, X_ADVANCE, 0, 26, 30, 1, 2, 0, units as u16];
    let (coverage, first_classes) = ([1, 1, glyph(first)], [2, 0]);
    let second_classes = [2, 1, glyph(*seconds.start()), glyph(*seconds.end()), 1];
    words(&[&header[..], &coverage, &first_classes, &second_classes].concat())
}

pub fn lookup(subtables: &[Vec<u8>]) -> Vec<u8> {
    unlabelled(&[2, 0], subtables)
}

/// A lookup that reaches its subtable through a 32-bit offset, as large fonts do.
pub fn extension_lookup(subtable: &[u8]) -> Vec<u8> {
    unlabelled(&[9, 0], &[[&words(&[1, 2, 0, 8]), subtable].concat()])
}

/// A GPOS table. Each script lists the indices of its features, and each feature those of its lookups.
pub fn gpos(scripts: &[(Tag, &[u16])], features: &[(Tag, &[u16])], lookups: &[Vec<u8>]) -> Vec<u8> {
    let records = |header: &[u16], items: &[(Tag, &[u16])]| {
        let record = |indices: &[u16]| words(&[header, &[indices.len() as u16], indices].concat());
        list(&[], &Vec::from_iter(items.iter().map(|(tag, indices)| (&tag[..], record(indices)))))
    };
    let (scripts, features) = (records(&[4, 0, 0, 0xffff], scripts), records(&[0], features));
    let features_at = 10 + scripts.len() as u16;
    let header = words(&[1, 0, 10, features_at, features_at + features.len() as u16]);
    [header, scripts, features, unlabelled(&[], lookups)].concat()
}
