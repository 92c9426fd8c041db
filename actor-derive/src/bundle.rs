//! `#[derive(Bundle)]`. What it has in common with an actor is in `composite`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{DeriveInput, parse_quote};

use crate::common::errors::Errors;
use crate::common::facts::Facts;
use crate::common::finds;
use crate::common::options::Options;
use crate::common::output::scoped;
use crate::common::subject::Subject;
use crate::common::syntax::{replace_self, substitute, with_parameter};
use crate::composite::access::{Access, access};
use crate::composite::checks::{Owner, checks};
use crate::composite::fields::{ComponentField, FIELD_ATTRIBUTES, Fields};
use crate::composite::keys::{Keys, Placement, keys};
use crate::composite::table::Table;
use crate::composite::{Composite, default, serde_default};

pub fn derive(input: TokenStream) -> TokenStream {
    // The compiler reports what cannot be parsed.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let mut errors = Errors::default();
    let bundle = parse(&input, &mut errors);
    let (subject, owner) = (&bundle.subject, &bundle.subject.ty);
    let impls = impls(&bundle, &input);
    let listens = finds::checks(&bundle.fields.finds, subject, None);
    let described = Owner { phase: None, info: quote!(<#owner as __ac::Bundle>::__BUNDLE) };
    let checks = checks(&bundle, described, Facts::new(owner, &subject.generics));
    let items = scoped(&bundle.crate_path, quote!(#impls #listens #checks));
    let default = default::default_impl(&bundle, &input);
    let warnings = serde_default::warnings(&bundle, &input);
    quote!(#errors #items #default #warnings)
}

fn parse(input: &DeriveInput, errors: &mut Errors) -> Composite {
    let subject = Subject::of_struct(input, "a bundle", errors);
    for attr in input.attrs.iter().filter(|attr| !attr.path().is_ident("bundle")) {
        if let Some(name) = FIELD_ATTRIBUTES.iter().find(|name| attr.path().is_ident(name)) {
            errors.add(attr, format!("on a bundle, `#[{name}]` goes on a field"));
        }
    }
    if let Some(field) = subject.field("transform") {
        let fix =
            "move this field to the actor, and give a component that sits elsewhere an `offset`";
        errors.add(&field.ident, format!("a bundle has no transform: {fix}"));
    }
    let mut options = Options::of("bundle", &input.attrs, errors);
    let crate_path = options.crate_path();
    options.finish();
    Composite { fields: Fields::parse(&subject, errors), subject, crate_path }
}

fn impls(bundle: &Composite, input: &DeriveInput) -> TokenStream {
    let Composite { subject, fields, .. } = bundle;
    let (owner, name, is_generic) = (&subject.ty, subject.name(), subject.is_generic());
    let table = Table::full(bundle);
    let part_count = table.first_part(fields.components.len(), 0);
    let finds = finds::table(&fields.finds).unwrap_or_else(|| quote!(&[]));
    let Access { lookups, offers } = access(bundle, &|field| {
        let offset = table.first_part(field, 0);
        quote!(__first + #offset)
    });
    let ticks = fields.components.iter().enumerate().map(|(index, field)| tick(index, field));
    let verdict = (!is_generic).then(|| {
        quote!(
            const __IS_SOUND: ::core::primitive::bool = __IS_SOUND;
        )
    });

    let key_generics = with_parameter(&subject.generics, parse_quote!(__A));
    let placement = Placement {
        actor_name: quote!(__S::ACTOR_NAME),
        scope: quote!(__S),
        first_part: &|field| quote!(__ac::first_part_of::<__S>(#field)),
    };
    let Keys { name: keys, definition, value } =
        keys(bundle, input, &key_generics, &quote!(__A), &placement);
    let (key_parameters, key_arguments, bounds) = key_generics.split_for_impl();
    let scope_generics = with_parameter(&subject.generics, parse_quote!(__S: __ac::Scope));
    let [key_parameters, scope_parameters, bounds, value] = [
        quote!(#key_parameters),
        scope_generics.split_for_impl().0.into_token_stream(),
        quote!(#bounds),
        value,
    ]
    .map(|tokens| replace_self(tokens, owner));
    let keys_in_scope = substitute(quote!(#keys #key_arguments), "__A", &quote!(__S::Actor));
    let header = subject.checked_header(quote!(__ac::Bundle), TokenStream::new());
    quote! {
        #definition
        impl #key_parameters ::core::marker::Copy for #keys #key_arguments #bounds {}
        impl #key_parameters ::core::clone::Clone for #keys #key_arguments #bounds {
            fn clone(&self) -> Self {
                *self
            }
        }

        pub struct __KeysAt<S, B>(__ac::PhantomData<(S, B)>);
        impl #scope_parameters __ac::Fact<#keys_in_scope> for __KeysAt<__S, #owner> #bounds {
            const VALUE: #keys_in_scope = #value;
        }

        #header {
            const __BUNDLE: &'static __ac::BundleInfo =
                &__ac::BundleInfo { name: #name, is_generic: #is_generic, fields: #table, finds: #finds };
            const __PART_COUNT: ::core::primitive::u32 = #part_count;
            #verdict

            type __Keys<__A> = #keys #key_arguments;
            type __KeysAt<__S: __ac::Scope> = __KeysAt<__S, Self>;

            #[inline(always)]
            fn __part(&self, __first: ::core::primitive::u32, __part: ::core::primitive::u32) -> __ac::Option<&dyn __ac::Any> {
                #lookups
                __ac::None
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __borrow_parts<'__a>(&'__a mut self, __first: ::core::primitive::u32, __requests: &mut [__ac::PartRequest<'__a>]) {
                #offers
            }

            #[inline(always)]
            fn __tick_fields<const __FIXED: ::core::primitive::bool, __S: __ac::Scope<Actor: __ac::Actor>>(
                __ticker: &mut __ac::Ticker<'_, __FIXED>,
                __actor: &mut __S::Actor,
                __reach: impl ::core::ops::Fn(&mut __S::Actor) -> __ac::SelfAndTransform<'_, Self> + ::core::marker::Copy,
            ) {
                #(#ticks)*
            }
        }
    }
}

/// The statement of `__tick_fields` for one field.
fn tick(
    index: usize,
    ComponentField { ident, ty, len, is_bundle, .. }: &ComponentField,
) -> TokenStream {
    let element = len.as_ref().map(|_| quote!([__index]));
    let reach = quote!(move |__actor| {
        let (__me, __transform) = __reach(__actor);
        (&mut __me.#ident #element, __transform)
    });
    let tick = quote!(<__ac::Probe<#ty>>::tick_bundled::<__FIXED, #index, __S>);
    match len {
        _ if *is_bundle => {
            quote!(<__ac::Probe<#ty>>::tick_bundle::<__FIXED, #index, __S>(__ticker, __actor, #reach);)
        }
        Some(len) => {
            quote!(for __index in 0..(#len) { #tick(__ticker, __actor, __index, #reach); })
        }
        None => quote!(#tick(__ticker, __actor, 0, #reach);),
    }
}
