//! The impls through which the world reaches an actor's fields.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Field, Index, Member, parse_quote};

use super::fields::{ComponentField, FindField, Wire};
use super::model::{Actor, Role};
use crate::common::output::optional;
use crate::common::syntax::{depends_on, name_of};

pub fn impls(actor: &Actor) -> TokenStream {
    let subject = &actor.subject;
    let object = subject.object_impl(&actor.name, true, &actor.scheduling);
    let header = subject.checked_header(quote!(__ac::Actor), TokenStream::new());
    let (info, access, ticks, finds) = (info(actor), access(actor), ticks(actor), finds(actor));
    let game_mode = (actor.role == Role::GameMode).then(|| subject.header(quote!(__ac::GameMode)));
    let game_mode = game_mode.map(|header| quote!(#header { const __DERIVED: () = (); }));
    quote! {
        #object
        #header {
            const __ACTOR: &'static __ac::ActorInfo = &#info;
            #access
            #ticks
            #finds
        }
        #game_mode
    }
}

fn info(actor: &Actor) -> TokenStream {
    let Actor { tags, persistent, fields, .. } = actor;
    let (phase, parallel) = (actor.phase(), actor.parallel.is_some());
    // A plain actor without one has had its error.
    let has_transform = actor.transform().is_some() || actor.role == Role::Plain;
    let has_finds = !fields.finds.is_empty();
    let described = fields.components.iter().map(|field| {
        let ComponentField { ty, disabled, .. } = field;
        let (name, len) = (name_of(&field.ident), optional(field.len.as_ref()));
        let wires = field.wires.iter().map(|Wire { sibling, element, target, .. }| {
            let ComponentField { part, len, .. } = &fields.components[*target];
            let offset =
                element.as_ref().zip(len.as_ref()).map(|(element, len)| {
                    match depends_on(quote!(#element #len), &actor.subject.generics) {
                        true => quote!(+ __ac::checked_element(#element, #len)),
                        false => quote!(+ __ac::parts_in(#element)),
                    }
                });
            quote!(__ac::Wire { sibling: __ac::TypeId::of::<#sibling>(), part: #part #offset })
        });
        quote! {
            __ac::FieldInfo {
                name: #name,
                len: #len,
                component: <__ac::Probe<#ty>>::COMPONENT,
                disabled: #disabled,
                wires: &[#(#wires),*],
            }
        }
    });
    quote! {
        __ac::ActorInfo {
            object: <Self as __ac::Object>::__OBJECT,
            phase: #phase,
            tags: &[#(#tags),*],
            persistent: #persistent,
            parallel: #parallel,
            has_transform: #has_transform,
            has_finds: #has_finds,
            fields: &[#(#described),*],
        }
    }
}

fn access(actor: &Actor) -> TokenStream {
    let transform = actor.transform().and_then(|field| field.ident.as_ref());
    let transform = transform.map(|ident| (ident, quote!(__ac::TRANSFORM), false));
    let components =
        actor.fields.components.iter().map(|f| (&f.ident, f.part.clone(), f.len.is_some()));
    let (mut lookups, mut offers) = (Vec::new(), Vec::new());
    for (ident, part, is_array) in transform.into_iter().chain(components) {
        if is_array {
            lookups.push(quote! {
                if let __found @ __ac::Some(_) = __ac::element(&self.#ident, #part, __part) {
                    return __found;
                }
            });
            offers.push(quote!(__ac::offer_each(__requests, #part, &mut self.#ident);));
        } else {
            lookups.push(quote!(if __part == #part { return __ac::Some(&self.#ident); }));
            offers.push(quote!(__ac::offer(__requests, #part, &mut self.#ident);));
        }
    }
    quote! {
        #[inline]
        fn __part(&self, __part: ::core::primitive::u32) -> __ac::Option<&dyn __ac::Any> {
            #(#lookups)*
            __ac::None
        }

        // Without optimisation, each copy would take stack space of its own.
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __borrow_parts<'__a>(&'__a mut self, __requests: &mut [__ac::PartRequest<'__a>]) {
            #(#offers)*
        }
    }
}

fn ticks(actor: &Actor) -> Option<TokenStream> {
    let components = &actor.fields.components;
    let transform = actor.transform().map_or(
        quote!(__ac::None),
        |Field { ident, ty, .. }| quote!(<__ac::Probe<#ty>>::as_transform(&mut __me.#ident)),
    );
    let fields = components.iter().map(|ComponentField { ident, len, .. }| {
        optional(len.is_none().then(|| quote!(&mut __me.#ident)))
    });
    let ticks = components.iter().enumerate().map(|(index, field)| {
        let ComponentField { ident, ty, part, .. } = field;
        let tick = quote!(<__ac::Probe<#ty>>::tick_field::<__FIXED, #index, _, _>);
        match &field.len {
            None => quote!(#tick(__ticker, self, #part, |__me| (&mut __me.#ident, #transform), __project);),
            Some(len) => quote! {
                for __index in 0..(#len) {
                    let __part = #part + __ac::parts_in(__index);
                    #tick(__ticker, self, __part, |__me| (&mut __me.#ident[__index], #transform), __project);
                }
            },
        }
    });
    (!components.is_empty()).then(|| {
        quote! {
            #[inline(always)]
            fn __tick_fields<const __FIXED: ::core::primitive::bool>(
                &mut self,
                __ticker: &mut __ac::Ticker<'_, __FIXED>,
            ) {
                let __project = __ac::projector::<Self, _>(|__me| (#transform, [#(#fields),*]));
                #(#ticks)*
            }
        }
    })
}

fn finds(actor: &Actor) -> Option<TokenStream> {
    let finds = actor.fields.finds.iter().map(|FindField { ident, ty, tag }| {
        let name = name_of(ident);
        match tag {
            Some(tag) => quote!(__finder.by_tag::<#ty>(#name, #tag, |__me| &mut __me.#ident);),
            None => quote!(__finder.by_type::<#ty>(#name, |__me| &mut __me.#ident);),
        }
    });
    (!actor.fields.finds.is_empty())
        .then(|| quote!(fn __find(__finder: &mut __ac::Finder<'_, Self>) { #(#finds)* }))
}

/// It holds the user's own expressions, so it stands where the user's lints apply.
pub fn default_impl(actor: &Actor, input: &DeriveInput) -> Option<TokenStream> {
    let Actor { subject, crate_path, fields, .. } = actor;
    fields.defaults.iter().flatten().next()?;
    let mut generics = input.generics.clone();
    let mut values = Vec::new();
    for (index, (field, default)) in subject.fields.iter().zip(&fields.defaults).enumerate() {
        let member = field.ident.clone().map_or(Member::Unnamed(Index::from(index)), Member::Named);
        let ty = &field.ty;
        if default.is_none() && depends_on(ty, &input.generics) {
            generics
                .make_where_clause()
                .predicates
                .push(parse_quote!(#ty: ::core::default::Default));
        }
        let own_default =
            || quote_spanned!(ty.span()=> <#ty as #crate_path::__private::FieldDefault>::value());
        let value = default.clone().unwrap_or_else(own_default);
        values.push(quote!(#member: #value));
    }
    let ((parameters, _, bounds), ty) = (generics.split_for_impl(), &subject.ty);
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
