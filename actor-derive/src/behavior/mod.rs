//! `#[behavior]` on an `impl` block. `block` and `hook` parse it, `mixed_forms` and `hoist` inspect and rewrite the
//! bodies, `sequence` transforms those that wait, `expand` generates the hook table, and `checks` generates the compile-time checks.

mod advice;
mod block;
mod checks;
mod expand;
mod hoist;
mod hook;
mod mixed_forms;
mod names;
mod sequence;
mod temporaries;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Attribute;

use self::block::{Block, Entry};
use self::hook::{Form, Hook, Kind};
use self::sequence::Sequence;
use crate::common::errors::Errors;
use crate::common::options::Options;
use crate::common::syntax::spelling;

pub fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut options = Options::new("behavior", options, &mut errors);
    let crate_path = options.crate_path();
    options.finish();

    let Ok(mut block) = syn::parse2::<Block>(item.clone()) else {
        let message = match syn::parse2::<syn::Item>(item.clone()) {
            Ok(syn::Item::Impl(_)) => "hooks belong to no trait: write `impl YourType { .. }`",
            Ok(_) => "`#[behavior]` goes on the `impl` block of an actor or component",
            // The compiler reports the syntax error itself.
            Err(_) => return quote!(#errors #item),
        };
        errors.push(syn::Error::new(Span::call_site(), message));
        return quote!(#errors #item);
    };

    let mut hooks: Vec<Hook> = Vec::new();
    let mut sequences: Vec<Sequence> = Vec::new();
    for entry in &mut block.entries {
        match entry {
            Entry::Function(function) => {
                remove_listen(&mut function.attrs, &mut errors);
                if sequence::take_attribute(function, &mut errors) {
                    let (functions, sequence) =
                        sequence::expand(function, &block.ty, &crate_path, &mut errors);
                    sequences.extend(sequence);
                    *entry = Entry::Sequence(functions);
                    continue;
                }
                let Some(hook) = Hook::parse(function, &block.ty, &mut errors) else { continue };
                if mixed_forms::check(
                    &hook.form,
                    matches!(hook.kind, Kind::Draw),
                    &function.sig,
                    &mut function.body,
                    &mut errors,
                ) {
                    continue;
                }
                if let Form::This(Some(this)) = &hook.form {
                    hoist::rewrite(&mut function.body, this, &crate_path);
                }
                if !is_duplicate(&hook, &hooks, &mut errors) {
                    hooks.push(hook);
                }
            }
            Entry::Other(item) => {
                errors.add(
                    item,
                    "`#[behavior]` holds only hooks: move this to an ordinary `impl` block",
                );
            }
            Entry::Unreadable(_) | Entry::Sequence(_) => {}
        }
    }
    let wiring = expand::expand(&block, &hooks, &sequences, &crate_path);
    // A rejected function is never called, which would add dead-code warnings to its error.
    let unwired = (hooks.len() + sequences.len() < block.entries.len())
        .then(|| quote!(#[allow(dead_code, unused_variables)]));
    quote! {
        #errors
        // The framework dictates a hook's signature, so the user cannot act on these lints.
        #[allow(
            clippy::needless_pass_by_value,
            clippy::needless_pass_by_ref_mut,
            clippy::unused_self,
            clippy::unnecessary_wraps,
            clippy::trivially_copy_pass_by_ref
        )]
        #unwired
        #block
        #wiring
    }
}

/// Reports and removes a `#[listen]` on a function. If it stayed, the compiler would add an error about an unknown attribute.
fn remove_listen(attrs: &mut Vec<Attribute>, errors: &mut Errors) {
    for attr in attrs.extract_if(.., |attr| attr.path().is_ident("listen")) {
        errors.add(attr, "`#[listen]` does not go on a hook: move it to the `#[find]` field that holds the publisher");
    }
}

/// Whether an earlier hook has the same name or handles the same message. Hooks under `#[cfg]` are exempt, because only
/// one of them may survive.
fn is_duplicate(hook: &Hook, earlier: &[Hook], errors: &mut Errors) -> bool {
    let mut candidates =
        earlier.iter().filter(|other| hook.cfgs.is_empty() && other.cfgs.is_empty());
    // The compiler reports two functions of one name.
    if candidates.clone().any(|other| other.ident == hook.ident) {
        return true;
    }
    let subject = |hook: &Hook| match &hook.kind {
        Kind::Handler(message) => Some(("handles", spelling(message))),
        Kind::Answer(question) => Some(("answers", spelling(question))),
        _ => None,
    };
    let (Kind::Handler(message) | Kind::Answer(message)) = &hook.kind else { return false };
    let duplicate = candidates.find(|other| subject(other) == subject(hook));
    if let (Some(Hook { ident: duplicate, .. }), Some((verb, name))) = (duplicate, subject(hook)) {
        errors.add(message, format!("`{duplicate}` {verb} `{name}` already: merge the two hooks"));
    }
    duplicate.is_some()
}
