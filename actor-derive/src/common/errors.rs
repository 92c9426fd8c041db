//! Collects errors, and makes "did you mean" suggestions.

use std::fmt::Display;

use proc_macro2::TokenStream;
use quote::ToTokens;

/// The mistakes found so far, which are all reported together.
#[derive(Default)]
pub struct Errors(Vec<syn::Error>);

impl Errors {
    /// Adds an error that underlines the tokens `at`.
    pub fn add(&mut self, at: impl ToTokens, message: impl Display) {
        self.0.push(syn::Error::new_spanned(at, message));
    }

    pub fn push(&mut self, error: syn::Error) {
        self.0.push(error);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl ToTokens for Errors {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.iter().map(syn::Error::to_compile_error));
    }
}

/// The known name that `typed` is most likely a misspelling of. Ignoring case and underscores, the edit distance may be
/// up to a third of the length, and one edit is always allowed.
pub fn closest_match<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let typed = plain(typed);
    let scored = known.into_iter().map(|name| (strsim::osa_distance(&typed, &plain(name)), name));
    let (distance, name) = scored.min_by_key(|(distance, _)| *distance)?;
    (distance <= (typed.len() / 3).max(1)).then_some(name)
}

/// "did you mean `x`?" if one of `known` is near, and otherwise a list of them all.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    match (closest_match(typed, known.iter().copied()), known) {
        (Some(name), _) => format!("did you mean `{name}`?"),
        (None, [only]) => format!("the only one is `{only}`"),
        (None, _) => format!("choose from `{}`", known.join("`, `")),
    }
}
