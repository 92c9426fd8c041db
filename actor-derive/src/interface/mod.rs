//! `#[interface]` on a trait. `model` parses it and adjusts it, and `expand` generates what goes with it.

mod expand;
mod model;

use proc_macro2::{Span, TokenStream};
use quote::quote;

use crate::common::errors::Errors;
use crate::common::options::Options;

pub fn attribute(options: TokenStream, item: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let mut options = Options::new("interface", options, &mut errors);
    let crate_path = options.crate_path();
    options.finish();
    let definition = match syn::parse2(item.clone()) {
        Ok(syn::Item::Trait(definition)) => definition,
        Ok(_) => {
            let message = "`#[interface]` goes on a trait; a type lists it in `implements(..)`, and has an ordinary `impl`";
            errors.push(syn::Error::new(Span::call_site(), message));
            return quote!(#errors #item);
        }
        // The compiler reports the syntax error itself.
        Err(_) => return quote!(#errors #item),
    };
    let interface = model::Interface::parse(definition, crate_path, &mut errors);
    let items = expand::expand(&interface);
    quote!(#errors #items)
}
