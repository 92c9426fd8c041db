//! `#[component]` on a struct.

mod expand;
mod model;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::common::errors::Errors;

pub fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Ok(mut input) = syn::parse2::<DeriveInput>(item.clone()) else {
        // The compiler reports a struct that is half typed.
        if syn::parse2::<syn::Item>(item.clone()).is_ok() {
            let message = "`#[component]` goes on a struct; its hooks go under `#[behavior]`";
            errors.push(syn::Error::new(proc_macro2::Span::call_site(), message));
        }
        return quote!(#errors #item);
    };
    let component = model::Component::parse(options, &mut input, &mut errors);
    let items = expand::expand(&component);
    // The tokens as they came keep their invisible groups, and are the same unless one was removed.
    if errors.count() == 0 { quote!(#item #items) } else { quote!(#errors #input #items) }
}

/// Reports the mistake, and makes a component all the same so that nothing else fails.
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
