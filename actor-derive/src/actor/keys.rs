//! Generates `MyActor::COMPONENTS`, a struct with a typed key for each component field.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::DeriveInput;

use super::fields::ComponentField;
use super::model::Actor;
use crate::common::syntax::{mentions, replace_self};

pub fn keys(actor: &Actor, input: &DeriveInput) -> TokenStream {
    let owner = &actor.subject.ty;
    let name = &actor.name;
    let vis = &input.vis;
    // Compiler errors show this name, so it has no `__` prefix unless it would shadow a type that the actor uses.
    let mut keys = format_ident!("{}Components", actor.subject.ident);
    if mentions(input, &|ident| *ident == keys) {
        keys = format_ident!("__{keys}");
    }
    let mut declared = Vec::new();
    let mut values = Vec::new();
    for ComponentField { ident, vis, ty, len, part, .. } in &actor.fields.components {
        let key = replace_self(quote!(__ac::ComponentKey<#owner, #ty>), owner);
        let (key_type, make) = match len {
            Some(len) => (replace_self(quote!([#key; #len]), owner), quote!(keys)),
            None => (key, quote!(key)),
        };
        let doc = format!("The key of the field `{ident}`.");
        declared.push(quote!(#[doc = #doc] #vis #ident: #key_type));
        values.push(quote!(#ident: __ac::#make(#name, #part)));
    }
    if actor.subject.is_generic() {
        declared.push(quote!(__actor: ::core::marker::PhantomData<fn() -> #owner>));
        values.push(quote!(__actor: ::core::marker::PhantomData));
    }
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let own_parameters = replace_self(&parameters, owner);
    let own_bounds = replace_self(bounds, owner);
    quote! {
        /// A key for each component field.
        #vis struct #keys #own_parameters #own_bounds { #(#declared),* }

        impl #parameters #owner #bounds {
            /// A key for each component field, under the field's name.
            #vis const COMPONENTS: #keys #arguments = #keys { #(#values),* };
        }
    }
}
