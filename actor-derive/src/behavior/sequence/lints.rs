//! Keeps the user's lint attributes in force in each copy of the code that they cover.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Meta};

pub fn is_lint(attr: &Attribute) -> bool {
    ["allow", "expect", "warn", "deny"].iter().any(|name| attr.path().is_ident(name))
}

/// The lint attributes among `attrs`, as outer attributes.
pub fn lints(attrs: &[Attribute]) -> TokenStream {
    let levels = attrs.iter().filter(|attr| is_lint(attr)).map(|attr| &attr.meta);
    quote!(#(#[#levels])*)
}

/// Turns `#[expect]` into `#[allow]`, since a lint may fire in only one of the copies.
pub struct ExpectToAllow;

impl VisitMut for ExpectToAllow {
    fn visit_attribute_mut(&mut self, attr: &mut Attribute) {
        if let Meta::List(list) = &mut attr.meta
            && let Some(name) = list.path.get_ident().filter(|name| *name == "expect")
        {
            list.path = Ident::new("allow", name.span()).into();
        }
    }
}
