//! "Did you mean" suggestions for misspelt names in errors and warnings.

/// Names are cut to this length before they are compared or shown, because edit distance takes quadratic time.
const MAX_NAME_CHARS: usize = 64;

/// Returns the known name with the smallest edit distance from `typed`, ignoring case, and whether it is close enough
/// to be a likely typo. The distance is optimal string alignment, which counts a transposition as one edit.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl Iterator<Item = &'a str>,
) -> Option<(&'a str, bool)> {
    let typed = truncated(typed).to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&typed, &truncated(name).to_lowercase());
    let (distance, name) = known.map(|name| (distance(name), name)).min()?;
    Some((name, distance <= (typed.chars().count() / 3).max(1)))
}

/// Returns a suffix that suggests the tag, or the beginning of one, that `query` is a likely typo of. It is empty if there is
/// none, or if one of the tags answers `query`.
pub(crate) fn nearest_tag<'a>(query: &str, tags: impl Iterator<Item = &'a str>) -> String {
    /// Every actor may have a tag of its own, and every actor may ask.
    const MAX_TAGS: usize = 256;
    let beginnings = tags
        .take(MAX_TAGS)
        .flat_map(|tag| tag.match_indices('.').map(move |(end, _)| &tag[..end]).chain([tag]));
    match nearest(query, beginnings) {
        Some((tag, true)) if tag != query => format!(" (the nearest tag is {:?})", truncated(tag)),
        _ => String::new(),
    }
}

/// Returns a suffix that suggests the nearest name, for a message that says `typed` is unknown. It is empty if no names
/// are known.
#[cfg(feature = "serde")]
pub(crate) fn did_you_mean<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = nearest(typed, known).map(|(name, _)| truncated(name));
    nearest.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}

/// Truncates `text` to [`MAX_NAME_CHARS`] characters, with an ellipsis if any were cut.
pub(crate) fn truncated(text: &str) -> String {
    match text.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
