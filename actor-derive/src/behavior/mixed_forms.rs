//! Detects a body that was written for the other form of hook: `self.world` or `this` in a hook that takes `self`, or
//! `self` in a hook that takes `this`. The compiler's own suggestions for these lead away from the fix.

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::hook::Form;
use crate::common::errors::Errors;
use crate::common::syntax::mentions;

/// Returns whether it reported a mistake. If it did, it has replaced the body with `unreachable!()`, so that the
/// compiler adds no errors of its own.
pub fn check(
    form: &Form,
    is_draw: bool,
    signature: impl ToTokens,
    body: &mut Group,
    errors: &mut Errors,
) -> bool {
    let reach_world = match is_draw {
        true => "`draw` gets the world as a parameter: add `world: &World`",
        false => {
            "a hook that takes `self` reaches only its own actor: take `this: &mut Live<Self>` in its place, and write `this` for `self`"
        }
    };
    let mistake = match form {
        Form::Plain => {
            let self_world = uses(body.stream(), "self")
                .into_iter()
                .find(|(_, field)| field.as_ref().is_some_and(|f| f == "world"));
            let this = uses(body.stream(), "this");
            // A local variable named `this` would appear at least once without a dot after it, where it is declared.
            let is_declared = this.iter().any(|(_, field)| field.is_none())
                || mentions(signature, &|ident| ident == "this");
            let this = this.into_iter().next().filter(|_| !is_declared);
            self_world.or(this).map(|(word, _)| (word, reach_world.to_owned()))
        }
        Form::This(binding) => {
            // A nested function may have a `self` of its own.
            let has_own_items = mentions(body.stream(), &|ident| ident == "fn");
            let name = binding.as_ref().map_or("this".to_owned(), Ident::to_string);
            let misused = uses(body.stream(), "self")
                .into_iter()
                .find(|(_, field)| field.is_some() && !has_own_items);
            misused.map(|(word, _)| (word, format!("this hook has no `self`: write `{name}`")))
        }
    };
    let Some((word, message)) = mistake else { return false };
    errors.add(word, message);
    *body = Group::new(Delimiter::Brace, quote!(::core::unreachable!()));
    true
}

/// Finds each use of the variable `word`, with the member that follows it after a dot, if any. A method's name gets
/// `()` appended, to tell it from a field.
fn uses(tokens: TokenStream, word: &str) -> Vec<(Ident, Option<String>)> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is_dot =
        |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == '.');
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => found.extend(uses(group.stream(), word)),
            TokenTree::Ident(ident)
                if ident == word && !tokens[..index].last().is_some_and(is_dot) =>
            {
                let member = match &tokens[index + 1..] {
                    [dot, member, TokenTree::Group(call), ..]
                        if is_dot(dot) && call.delimiter() == Delimiter::Parenthesis =>
                    {
                        Some(format!("{member}()"))
                    }
                    [dot, member, ..] if is_dot(dot) => Some(member.to_string()),
                    _ => None,
                };
                found.push((ident.clone(), member));
            }
            _ => {}
        }
    }
    found
}
