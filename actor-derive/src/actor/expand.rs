//! Generates the impls through which the world reaches an actor's fields, and the actor's `Default`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{DeriveInput, Field, Index, Member, parse_quote};

use super::fields::{ComponentField, FindField, Wire};
use super::model::{Actor, Role};
use crate::common::output::optional;
use crate::common::syntax::{depends_on, name_of};

/// The impls of `Object` and `Actor`, and of `GameMode` for a game mode.
pub fn impls(actor: &Actor) -> TokenStream {
    let subject = &actor.subject;
    let object = subject.object_impl(&actor.name, true, &actor.scheduling);
    let header = subject.checked_header(quote!(__ac::Actor), TokenStream::new());
    let info = info(actor);
    let access = access(actor);
    let ticks = ticks(actor);
    let finds = finds(actor);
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

/// The `ActorInfo` expression, which describes the actor's options and component fields to the world.
fn info(actor: &Actor) -> TokenStream {
    let Actor { tags, persistent, fields, .. } = actor;
    let phase = actor.phase();
    let parallel = actor.parallel.is_some();
    // A missing transform has already been reported for a plain actor. Claiming one avoids follow-on errors.
    let has_transform = actor.transform().is_some() || actor.role == Role::Plain;
    let has_finds = !fields.finds.is_empty();
    let described = fields.components.iter().map(|field| {
        let ComponentField { ty, disabled, .. } = field;
        let name = name_of(&field.ident);
        let len = optional(field.len.as_ref());
        let wires = field.wires.iter().map(|Wire { sibling, element, target, .. }| {
            let ComponentField { part, len, .. } = &fields.components[*target];
            let offset = element.as_ref().zip(len.as_ref()).map(|(element, len)| {
                // A generic index or length escapes the check in `checks.rs`, so it is checked here.
                if depends_on(quote!(#element #len), &actor.subject.generics) {
                    quote!(+ __ac::checked_element(#element, #len))
                } else {
                    quote!(+ __ac::part_count(#element))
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

/// The methods that reach the transform and the components by part number. `__part` returns one shared reference.
/// `__borrow_parts` offers each field in turn to a list of requests, which yields several disjoint mutable references
/// without `unsafe`.
fn access(actor: &Actor) -> TokenStream {
    let transform = actor.transform().and_then(|field| field.ident.as_ref());
    let transform = transform.map(|ident| (ident, quote!(__ac::TRANSFORM), false));
    let components =
        actor.fields.components.iter().map(|f| (&f.ident, f.part.clone(), f.len.is_some()));
    let mut lookups = Vec::new();
    let mut offers = Vec::new();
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

        // Inlining is left to release builds: in a debug build, each inlined copy takes stack space of its own.
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __borrow_parts<'__a>(&'__a mut self, __requests: &mut [__ac::PartRequest<'__a>]) {
            #(#offers)*
        }
    }
}

/// The method `__tick_fields`, which ticks each component field by static dispatch, so that all of an actor type's
/// ticks compile into one loop. `__project` borrows the transform and all the single components at once, for a hook
/// that takes siblings.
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
                    let __part = #part + __ac::part_count(__index);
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

/// The method `__find`, which fills in the `#[find]` fields.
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

/// The impl of `Default`, if an attribute gives any field a default. It contains the user's own expressions, so it is
/// emitted outside `scoped`, where the user's lints apply.
pub fn default_impl(actor: &Actor, input: &DeriveInput) -> Option<TokenStream> {
    let Actor { subject, crate_path, fields, .. } = actor;
    if fields.defaults.iter().all(Option::is_none) {
        return None;
    }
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
