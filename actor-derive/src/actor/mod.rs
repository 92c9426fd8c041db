//! `#[derive(Actor)]`. `model` and `fields` parse the struct, `expand` and `keys` generate its impls, and `checks`
//! generates the compile-time checks. `serde_default` generates a warning.

mod checks;
mod expand;
mod fields;
mod keys;
mod model;
mod serde_default;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::common::errors::Errors;
use crate::common::output::scoped;

pub fn derive(input: TokenStream) -> TokenStream {
    // The compiler reports what cannot be parsed.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let mut errors = Errors::default();
    let actor = model::Actor::parse(&input, &mut errors);
    let impls = expand::impls(&actor);
    let keys = keys::keys(&actor, &input);
    let checks = checks::checks(&actor);
    let items = scoped(&actor.crate_path, quote!(#impls #keys #checks));
    let default = expand::default_impl(&actor, &input);
    let warnings = serde_default::warnings(&actor, &input);
    quote!(#errors #items #default #warnings)
}
