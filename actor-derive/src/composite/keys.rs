//! Generates the struct that has a typed key for each component field, which is the type of `MyActor::COMPONENTS`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use syn::{DeriveInput, Generics};

use super::Composite;
use super::fields::ComponentField;
use crate::common::syntax::{depends_on, mentions, replace_self};

/// Where the fields are in an actor.
pub struct Placement<'a> {
    /// An expression for the name of the actor's type.
    pub actor_name: TokenStream,
    /// The `Scope` of the fields.
    pub scope: TokenStream,
    /// The part number at which a field starts.
    pub first_part: &'a dyn Fn(usize) -> TokenStream,
}

pub struct Keys {
    pub name: Ident,
    pub definition: TokenStream,
    pub value: TokenStream,
}

/// `generics` are those of the struct of keys, and `actor` is what it calls the actor's type.
pub fn keys(
    composite: &Composite,
    input: &DeriveInput,
    generics: &Generics,
    actor: &TokenStream,
    at: &Placement<'_>,
) -> Keys {
    let Composite { subject, fields, .. } = composite;
    let (owner, Placement { actor_name, scope, .. }) = (&subject.ty, at);
    // Compiler errors show this name, so it has no `__` prefix unless it would shadow a type that the struct uses.
    let mut name = format_ident!("{}Components", subject.ident);
    if mentions(input, &|ident| *ident == name) {
        name = format_ident!("__{name}");
    }
    let (mut declared, mut values) = (Vec::new(), Vec::new());
    for (index, ComponentField { ident, vis, ty, len, is_bundle, .. }) in
        fields.components.iter().enumerate()
    {
        let (part, key) = ((at.first_part)(index), quote!(__ac::ComponentKey<#actor, #ty>));
        let (key_type, value) = match len {
            _ if *is_bundle => {
                // A type that is no bundle has its own error, and gets no keys so that it causes no other.
                let is_bundle = match depends_on(ty, &subject.generics) {
                    true => quote!(true),
                    false => replace_self(quote!({ <__ac::Probe<#ty>>::IS_BUNDLE }), owner),
                };
                let keys = quote!(<__ac::Checked<#is_bundle> as __ac::KeysOf<#ty>>);
                let at = quote!(#keys::At<__ac::FieldScope<#scope, #index>>);
                (quote!(#keys::Keys<#actor>), quote!(<#at as __ac::Fact<_>>::VALUE))
            }
            Some(len) => (quote!([#key; #len]), quote!(__ac::keys(#actor_name, #part))),
            None => (key, quote!(__ac::key(#actor_name, #part))),
        };
        let (doc, key_type) =
            (format!("The key of the field `{ident}`."), replace_self(key_type, owner));
        declared.push(quote!(#[doc = #doc] #vis #ident: #key_type));
        values.push(quote!(#ident: #value));
    }
    if !generics.params.is_empty() {
        declared.push(quote!(__of: __ac::PhantomData<fn() -> (#actor, #owner)>));
        values.push(quote!(__of: __ac::PhantomData));
    }
    let (parameters, _, bounds) = generics.split_for_impl();
    let (vis, header) = (&input.vis, replace_self(quote!(#parameters #bounds), owner));
    let definition = quote! {
        /// A key for each component field.
        #vis struct #name #header { #(#declared),* }
    };
    Keys { definition, value: quote!(#name { #(#values),* }), name }
}
