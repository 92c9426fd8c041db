//! `#[component]` on a struct. `model` parses it, and `expand` generates its impls.

mod expand;
mod model;

use proc_macro2::TokenStream;
use quote::quote;
use syn::DeriveInput;

use crate::common::errors::Errors;
use crate::common::finds::{self, FindField, reject_lone_listen};
use crate::common::options::Options;
use crate::common::output::scoped;
use crate::common::subject::Subject;
use crate::common::syntax::{member_of, unique_attr};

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
    let path = &component.crate_path;
    let finds = component
        .has_finds
        .then(|| quote!(#[derive(#path::__private::ComponentFinds)] #[__component(crate = #path)]));

    // The original tokens are preferred, because they keep the invisible groups of `macro_rules!` fragments. After an
    // error, `input` is used instead, since misplaced attributes may have been removed from it.
    if errors.count() == 0 {
        quote!(#finds #item #items)
    } else {
        quote!(#errors #finds #input #items)
    }
}

/// Handles `#[derive(Component)]`. It reports the mistake, and still generates the component, so that no other errors
/// follow.
pub fn mistaken_derive(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let message =
        "a component is not derived: write `#[component]` on the struct, in place of this";
    errors.push(syn::Error::new(proc_macro2::Span::call_site(), message));
    let items = syn::parse2::<DeriveInput>(input).ok().map(|mut input| {
        let component = model::Component::parse(TokenStream::new(), &mut input, &mut errors);
        expand::expand(&model::Component { has_finds: false, ..component })
    });
    quote!(#errors #items)
}

/// Describes a component's `#[find]` fields. This is a derive because, unlike the attribute, that sees the fields once `cfg`
/// has been applied, and can leave their attributes in place.
pub fn derive_finds(input: TokenStream) -> TokenStream {
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    // The attribute has reported what is wrong with the struct itself.
    let subject = Subject::of_struct(&input, "a component", &mut Errors::default());
    let mut errors = Errors::default();
    let crate_path = Options::of("__component", &input.attrs, &mut errors).crate_path();
    let mut fields = Vec::new();
    for (index, field) in subject.fields.iter().enumerate() {
        match unique_attr(field, "find", &mut errors) {
            Some(attr) => {
                fields.extend(FindField::parse(attr, field, member_of(field, index), &mut errors))
            }
            None => reject_lone_listen(field, &mut errors),
        }
    }
    let (header, owner) = (subject.header(quote!(__ac::HasFinds)), &subject.ty);
    let table = finds::table(&fields).unwrap_or_else(|| quote!(&[]));
    let checks =
        finds::checks(&fields, &subject, Some(quote!((<#owner as __ac::Object>::__OBJECT, &[]))));
    let items = scoped(
        &crate_path,
        quote!(#header { const FINDS: &'static [__ac::FindInfo] = #table; } #checks),
    );
    quote!(#errors #items)
}
