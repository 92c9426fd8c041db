//! `#[derive(Message)]` and `#[derive(Resource)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, parse_quote};

use crate::common::errors::Errors;
use crate::common::options::Options;
use crate::common::output::{cloner, fail_if, scoped, type_key};
use crate::common::subject::Subject;
use crate::common::syntax::name_of;

/// Which of the two traits to derive.
#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    Message,
    Resource,
}

pub fn derive(marker: Marker, input: TokenStream) -> TokenStream {
    // The compiler reports what cannot be parsed.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let (attribute, role, implemented, probe) = match marker {
        Marker::Message => ("message", "a message", quote!(__ac::Message), quote!(MESSAGE_ROLE)),
        Marker::Resource => {
            ("resource", "a resource", quote!(__ac::Resource), quote!(RESOURCE_ROLE))
        }
    };
    let mut errors = Errors::default();
    let mut options = Options::of(attribute, &input.attrs, &mut errors);
    let name = options.name(name_of(&input.ident));
    let crate_path = options.crate_path();
    options.finish();

    let mut subject = Subject::new(&input, role, &mut errors);
    let ident = &subject.ident;
    let ty = &subject.ty;
    // A message must be `Clone`. A generic one gets a bound, and any other gets a check with a clearer error.
    let mut clone_check = TokenStream::new();
    if marker == Marker::Message && subject.is_generic() {
        subject
            .generics
            .make_where_clause()
            .predicates
            .push(parse_quote!(#ty: ::core::clone::Clone));
    } else if marker == Marker::Message {
        let message = format!(
            "`{ident}` must be `Clone`, since each handler gets its own: write `#[derive(Message, Clone)]`"
        );
        clone_check = fail_if(quote!(!<__ac::Probe<#ty>>::IS_CLONE), ident, &message);
    }
    let header = subject.checked_header(implemented, clone_check);
    let key = type_key(&subject.name(), subject.is_generic());
    let own_item = match marker {
        Marker::Message => quote!(const __KEY: __ac::TypeKey = #key;),
        Marker::Resource => cloner(),
    };
    let registration = subject.registration(probe);
    let items = quote! {
        #header {
            const __NAME: &'static ::core::primitive::str = #name;
            #own_item
        }
        #registration
    };
    let items = scoped(&crate_path, items);
    quote!(#errors #items)
}
