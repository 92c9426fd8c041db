//! Guessing what a name was meant to be.

/// No real name is longer, and comparing takes time in the square of this.
const MAX_NAME_CHARS: usize = 64;

/// The name that is fewest slips away, and whether that is few.
pub(crate) fn nearest<'a>(
    typed: &str,
    known: impl Iterator<Item = &'a str>,
) -> Option<(&'a str, bool)> {
    let typed = abridged(typed).to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&typed, &abridged(name).to_lowercase());
    let (distance, name) = known.map(|name| (distance(name), name)).min()?;
    Some((name, distance <= (typed.chars().count() / 3).max(1)))
}

/// The end of a sentence that says that `typed` is unknown.
#[cfg(feature = "serde")]
pub(crate) fn advice<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let nearest = nearest(typed, known).map(|(name, _)| abridged(name));
    nearest.map(|name| format!("; the nearest is `{name}`")).unwrap_or_default()
}

pub(crate) fn abridged(text: &str) -> String {
    match text.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
