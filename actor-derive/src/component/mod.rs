//! `#[component]` on a struct. `model` parses it, and `expand` generates its impls.

mod expand;
mod model;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::common::errors::Errors;

pub fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Ok(mut input) = syn::parse2::<DeriveInput>(item.clone()) else {
        // If the tokens are no item at all, the compiler reports the syntax error itself.
        if syn::parse2::<syn::Item>(item.clone()).is_ok() {
            let message = "`#[component]` goes on a struct; its hooks go under `#[behavior]`";
            errors.push(syn::Error::new(proc_macro2::Span::call_site(), message));
        }
        return quote!(#errors #item);
    };
    let component = model::Component::parse(options, &mut input, &mut errors);
    let items = expand::expand(&component);
    // The original tokens are preferred, because they keep the invisible groups of `macro_rules!` fragments. After an
    // error, `input` is used instead, since misplaced attributes may have been removed from it.
    if errors.count() == 0 { quote!(#item #items) } else { quote!(#errors #input #items) }
}

/// Handles `#[derive(Component)]`. It reports the mistake, and still generates the component, so that no other errors
/// follow.
pub fn mistaken_derive(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let message =
        "a component is not derived: write `#[component]` on the struct, in place of this";
    errors.push(syn::Error::new(proc_macro2::Span::call_site(), message));
    let items = syn::parse2::<DeriveInput>(input).ok().map(|mut input| {
        expand::expand(&model::Component::parse(TokenStream::new(), &mut input, &mut errors))
    });
    quote!(#errors #items)
}
