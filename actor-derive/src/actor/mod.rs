//! `#[derive(Actor)]`. `model` parses the struct, `expand` generates its impls, and `checks` its compile-time checks. What
//! concerns its fields is in `composite`.

mod checks;
mod expand;
mod model;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::common::errors::Errors;
use crate::common::output::scoped;
use crate::composite::{default, serde_default};

pub fn derive(input: TokenStream) -> TokenStream {
    // The compiler reports what cannot be parsed.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let mut errors = Errors::default();
    let actor = model::Actor::parse(&input, &mut errors);
    let impls = expand::impls(&actor, &input);
    let checks = checks::checks(&actor);
    let items = scoped(&actor.composite.crate_path, quote!(#impls #checks));
    let default = default::default_impl(&actor.composite, &input);
    let warnings = serde_default::warnings(&actor.composite, &input);
    quote!(#errors #items #default #warnings)
}
