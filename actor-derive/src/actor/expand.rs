//! Generates the impls through which the world reaches an actor, and `MyActor::COMPONENTS`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Field};

use super::model::{Actor, Role};
use crate::common::finds;
use crate::common::output::optional;
use crate::composite::access::{Access, access};
use crate::composite::fields::ComponentField;
use crate::composite::keys::{Keys, Placement, keys};
use crate::composite::table::Table;

/// The impls of `Object` and `Actor`, and of `GameMode` for a game mode.
pub fn impls(actor: &Actor, input: &DeriveInput) -> TokenStream {
    let subject = &actor.composite.subject;
    let connections = actor.connections.table(finds::table(&actor.composite.fields.finds));
    let object = subject.object_impl(&actor.name, true, &actor.scheduling, connections);
    let declarations = actor.connections.declarations(subject);
    let header = subject.checked_header(quote!(__ac::Actor), TokenStream::new());
    let info = info(actor);
    let parts = parts(actor);
    let ticks = ticks(actor);
    let components = components(actor, input);
    let game_mode = (actor.role == Role::GameMode).then(|| subject.header(quote!(__ac::GameMode)));
    let game_mode = game_mode.map(|header| quote!(#header { const __DERIVED: () = (); }));
    quote! {
        #object
        #declarations
        #header {
            const __ACTOR: &'static __ac::ActorInfo = &#info;
            #parts
            #ticks
        }
        #game_mode
        #components
    }
}

/// The part number at which a field starts. The actor itself is 0.
fn first_part(actor: &Actor, field: usize) -> TokenStream {
    Table::full(&actor.composite).first_part(field, 1)
}

/// The `ActorInfo` expression, which describes the actor's options and component fields to the world.
fn info(actor: &Actor) -> TokenStream {
    let Actor { tags, persistent, .. } = actor;
    let (phase, fields) = (actor.phase(), Table::full(&actor.composite));
    let parallel = actor.parallel.is_some();
    // A missing transform has already been reported for a plain actor. Claiming one avoids follow-on errors.
    let has_transform = actor.transform().is_some() || actor.role == Role::Plain;
    quote! {
        __ac::ActorInfo {
            object: <Self as __ac::Object>::__OBJECT,
            phase: #phase,
            tags: &[#(#tags),*],
            persistent: #persistent,
            parallel: #parallel,
            has_transform: #has_transform,
            fields: #fields,
        }
    }
}

/// The methods that reach the transform and the components by part number.
fn parts(actor: &Actor) -> TokenStream {
    let Access { lookups, offers } = access(&actor.composite, &|field| first_part(actor, field));
    let transform = Vec::from_iter(actor.transform().map(|field| &field.ident));
    quote! {
        #[inline]
        fn __part(&self, __part: ::core::primitive::u32) -> __ac::Option<&dyn __ac::Any> {
            #(if __part == __ac::TRANSFORM { return __ac::Some(&self.#transform); })*
            #lookups
            __ac::None
        }

        // Inlining is left to release builds: in a debug build, each inlined copy takes stack space of its own.
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn __borrow_parts<'__a>(&'__a mut self, __requests: &mut [__ac::PartRequest<'__a>]) {
            #(__ac::offer(__requests, __ac::TRANSFORM, &mut self.#transform);)*
            #offers
        }
    }
}

/// The method `__tick_fields`, which ticks each component field by static dispatch, so that all of an actor type's
/// ticks compile into one loop. `__project` borrows the transform and all the single components at once, for a hook
/// that takes siblings.
fn ticks(actor: &Actor) -> Option<TokenStream> {
    let components = &actor.composite.fields.components;
    let transform = actor.transform().map_or(
        quote!(__ac::None),
        |Field { ident, ty, .. }| quote!(<__ac::Probe<#ty>>::as_transform(&mut __me.#ident)),
    );
    let fields = components.iter().map(|ComponentField { ident, len, is_bundle, .. }| {
        optional((len.is_none() && !is_bundle).then(|| quote!(&mut __me.#ident)))
    });
    let ticks = components.iter().enumerate().map(|(index, field)| {
        let (ComponentField { ident, ty, .. }, part) = (field, first_part(actor, index));
        let tick = quote!(<__ac::Probe<#ty>>::tick_field::<__FIXED, #index, _, _>);
        match &field.len {
            _ if field.is_bundle => quote! {
                <__ac::Probe<#ty>>::tick_bundle::<__FIXED, #index, __ac::ActorScope<Self>>(
                    __ticker,
                    self,
                    |__me| (&mut __me.#ident, #transform),
                );
            },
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

/// The constant `COMPONENTS`, and its type.
fn components(actor: &Actor, input: &DeriveInput) -> TokenStream {
    let (subject, actor_name) = (&actor.composite.subject, &actor.name);
    // Only with the added bounds is a generic bundle known to be one.
    let generics =
        if actor.composite.fields.has_bundle() { &subject.generics } else { &subject.own_generics };
    let placement = Placement {
        actor_name: quote!(#actor_name),
        scope: quote!(__ac::ActorScope<Self>),
        first_part: &|field| first_part(actor, field),
    };
    let Keys { name, definition, value } =
        keys(&actor.composite, input, generics, &subject.ty, &placement);
    let ((parameters, arguments, bounds), owner, vis) =
        (generics.split_for_impl(), &subject.ty, &input.vis);
    quote! {
        #definition

        impl #parameters #owner #bounds {
            /// A key for each component field, under the field's name.
            #vis const COMPONENTS: #name #arguments = #value;
        }
    }
}
