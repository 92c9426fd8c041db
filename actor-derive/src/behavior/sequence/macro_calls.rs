//! Reads the tokens of macro calls, which may name variables or hold waits.

use proc_macro2::{Ident, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Lit, Macro};

use super::tree::WaitKind;
use crate::common::syntax::name_of;

pub fn wait_kind(call: &Macro) -> Option<WaitKind> {
    WaitKind::of(call.path.get_ident()?)
}

/// The name of the first wait among the tokens.
pub fn find_wait(tokens: impl ToTokens) -> Option<Ident> {
    find_wait_in(tokens.to_token_stream())
}

fn find_wait_in(tokens: TokenStream) -> Option<Ident> {
    let tokens = Vec::from_iter(tokens);
    (0..tokens.len()).find_map(|index| match &tokens[index..] {
        [TokenTree::Group(group), ..] => find_wait_in(group.stream()),
        [TokenTree::Ident(name), bang, TokenTree::Group(_), ..] if is(bang, '!') => {
            WaitKind::of(name).map(|_| name.clone())
        }
        _ => None,
    })
}

/// Whether it is one of the standard macros that never return.
pub fn diverges(call: &Macro) -> bool {
    let last = call.path.segments.last();
    last.is_some_and(|it| {
        ["panic", "todo", "unimplemented", "unreachable"].iter().any(|name| it.ident == name)
    })
}

/// Whether it is one of the standard macros whose format is their first string, so that later ones capture nothing.
pub fn takes_format_first(call: &Macro) -> bool {
    const NAMES: [&str; 8] =
        ["eprint", "eprintln", "format", "format_args", "print", "println", "write", "writeln"];
    call.path.segments.last().is_some_and(|it| NAMES.iter().any(|name| it.ident == name))
}

fn is(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

/// Every name that may be a variable, in tokens that are not Rust expressions. It leaves out fields, labels, keys and the
/// parts of paths.
pub fn names_in(tokens: TokenStream, names: &mut Vec<(String, Span)>) {
    let tokens = Vec::from_iter(tokens);
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => names_in(group.stream(), names),
            TokenTree::Literal(literal) => captures(&Lit::new(literal.clone()), names),
            TokenTree::Punct(_) => {}
            TokenTree::Ident(name) => {
                let is_member = match &tokens[..index] {
                    [.., TokenTree::Punct(first), last]
                        if first.spacing() == Spacing::Joint && is(last, first.as_char()) =>
                    {
                        is(last, ':')
                    }
                    [.., last] => is(last, '.') || is(last, '\'') || is(last, '$'),
                    [] => false,
                };
                let is_prefix = match &tokens[index + 1..] {
                    [bang, TokenTree::Group(_), ..] if is(bang, '!') => true,
                    [next, ..] => is(next, ':'),
                    [] => false,
                };
                if !is_member && !is_prefix {
                    names.push((name_of(name), name.span()));
                }
            }
        }
    }
}

/// The names that a format string captures: `{name}`, and `width$` or `.precision$` after the colon.
pub fn captures(literal: &Lit, names: &mut Vec<(String, Span)>) {
    let Lit::Str(literal) = literal else { return };
    let text = literal.value().replace("{{", "");
    for (field, _) in text.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
        let (name, format) = field.split_once(':').unwrap_or((field, ""));
        let is_separator = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let counts = format.rsplit('$').skip(1).filter_map(|it| it.rsplit(is_separator).next());
        for name in counts.map(|it| it.trim_start_matches('0')).chain([name.trim()]) {
            names.extend((!name.is_empty()).then(|| (name.to_owned(), literal.span())));
        }
    }
}
