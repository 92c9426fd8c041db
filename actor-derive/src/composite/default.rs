//! Generates the struct's `Default`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, parse_quote};

use super::Composite;
use crate::common::syntax::{depends_on, member_of};

/// The impl of `Default`, if an attribute gives any field a default. It contains the user's own expressions, so it is
/// emitted outside `scoped`, where the user's lints apply.
pub fn default_impl(composite: &Composite, input: &DeriveInput) -> Option<TokenStream> {
    let Composite { subject, crate_path, fields } = composite;
    if fields.defaults.iter().all(Option::is_none) {
        return None;
    }
    let mut generics = input.generics.clone();
    let mut values = Vec::new();
    for (index, (field, default)) in subject.fields.iter().zip(&fields.defaults).enumerate() {
        let member = member_of(field, index);
        let ty = &field.ty;
        if default.is_none() && depends_on(ty, &input.generics) {
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(#ty: ::core::default::Default));
        }
        // `FieldDefault` is `Default` with an error message that tells the user how to give the field a value.
        let own_default =
            || quote_spanned!(ty.span()=> <#ty as #crate_path::__private::FieldDefault>::value());
        let value = default.clone().unwrap_or_else(own_default);
        values.push(quote!(#member: #value));
    }
    let (parameters, _, bounds) = generics.split_for_impl();
    let ty = &subject.ty;
    Some(quote! {
        #[automatically_derived]
        #[allow(unreachable_code)]
        impl #parameters ::core::default::Default for #ty #bounds {
            fn default() -> Self {
                Self { #(#values),* }
            }
        }
    })
}
