//! Generates an interface's trait, its casts, and the methods of its `Implementor`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{GenericParam, Generics, parse_quote};

use super::model::{Interface, Method, Receiver};
use crate::common::output::{scoped, type_key};
use crate::common::syntax::{mentions, name_of, with_parameter};

pub fn expand(Interface { definition, crate_path, methods }: &Interface) -> TokenStream {
    let (ident, vis, name) = (&definition.ident, &definition.vis, name_of(&definition.ident));
    let own = without_self_bounds(&definition.generics);
    let (own_parameters, arguments, own_bounds) = own.split_for_impl();
    let interface = quote!(#ident #arguments);

    // The supertrait makes an `impl` without `implements` an error. The messages are on the core's traits, since
    // `#[diagnostic]` does not resolve under `#![no_implicit_prelude]`.
    let declares = format_ident!("__Declares{name}");
    let mut definition = definition.clone();
    definition.colon_token.get_or_insert_default();
    definition.supertraits.push(parse_quote!(#declares #arguments));

    let generics = with_static_bounds(&own);
    let (parameters, _, bounds) = generics.split_for_impl();
    let mut declaring = with_parameter(&own, parse_quote!(__T));
    declaring
        .make_where_clause()
        .predicates
        .push(parse_quote!(dyn #interface: __ac::DeclaredBy<__T>));
    let implementing = with_parameter(&generics, parse_quote!(__T: #interface + __ac::Object));
    let ((declaring, _, is_declared), implementing) =
        (declaring.split_for_impl(), implementing.split_for_impl().0);
    let key = type_key(&name, !own.params.is_empty());
    let wrapper = format_ident!("{name}Methods");
    let wrapped = methods.iter().map(|method| wrapper_method(method, &interface, &name));
    let with_this = || methods.iter().filter(|method| method.receiver == Receiver::This);
    let signatures = with_this().map(call_signature);
    let calls = with_this().map(|method @ Method { ident, .. }| {
        let (signature, arguments) = (call_signature(method), argument_list(method));
        quote!(#signature { <__T as #interface>::#ident(&mut __ac::live::<__T>(__world, __place), #arguments) })
    });
    // The framework's own interface is no hint for a game's mistakes. A game's may be where `diagnostic` is not in scope.
    let is_stock = std::env::var_os("CARGO_CRATE_NAME").is_some_and(|name| name == "actor_core");
    let unlisted = is_stock.then(|| quote!(#[diagnostic::do_not_recommend]));
    let items = quote! {
        impl #declaring #declares #arguments for __T #is_declared {}

        #vis trait __Calls #parameters: ::core::marker::Sync #bounds {
            #(#signatures;)*
        }
        impl #implementing __Calls #arguments for __ac::CallsOf<__T> #bounds {
            #(#calls)*
        }

        #vis struct #wrapper #parameters (__ac::Target, __ac::PhantomData<fn(&dyn #interface)>) #bounds;
        impl #parameters #wrapper #arguments #bounds {
            #(#wrapped)*
        }
        impl #parameters ::core::marker::Copy for #wrapper #arguments #bounds {}
        impl #parameters ::core::clone::Clone for #wrapper #arguments #bounds {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl #parameters __ac::Methods for #wrapper #arguments #bounds {
            #[inline]
            fn new(__target: __ac::Target) -> Self {
                Self(__target, __ac::PhantomData)
            }

            #[inline]
            fn target(self) -> __ac::Target {
                self.0
            }
        }

        #unlisted
        impl #parameters __ac::Interface for dyn #interface #bounds {
            const __KEY: __ac::TypeKey = #key.of_interface();
            type __Methods = #wrapper #arguments;
            type __Calls = dyn __Calls #arguments;
        }
        impl #implementing __ac::ImplementedBy<__T> for dyn #interface #bounds {
            const CASTS: &'static __ac::Casts<Self> = &__ac::Casts {
                shared: |__object| __ac::downcast::<__T>(__object),
                exclusive: |__object| __ac::downcast_mut::<__T>(__object),
                calls: &__ac::CallsOf::<__T>(__ac::PhantomData),
            };
        }
        impl #parameters __ac::Sibling for dyn #interface #bounds {
            type Handle = __ac::Implementor<Self>;
            const __SIBLING: __ac::TypeKey = <Self as __ac::Interface>::__KEY;

            #[inline]
            fn __handle(__id: __ac::ComponentId) -> __ac::Implementor<Self> {
                __ac::sibling_implementor(__id)
            }
        }
        #unlisted
        impl #parameters __ac::DrawsFrom for dyn #interface #bounds {
            #[inline]
            fn pass(__world: &__ac::World, __place: __ac::Place) -> __ac::Option<&Self> {
                __ac::draws_from_interface(__world, __place)
            }
        }
    };
    let items = scoped(crate_path, items);
    quote! {
        #definition

        #[doc(hidden)]
        #[allow(dead_code, unreachable_pub, unnameable_types, clippy::all, clippy::pedantic, clippy::nursery)]
        #vis trait #declares #own_parameters #own_bounds {}

        #items
    }
}

/// The trait's generics, for items in which `Self` means something else.
fn without_self_bounds(generics: &Generics) -> Generics {
    let mut generics = generics.clone();
    if let Some(clause) = &mut generics.where_clause {
        let predicates = std::mem::take(&mut clause.predicates).into_iter();
        clause.predicates =
            predicates.filter(|it| !mentions(it, &|ident| ident == "Self")).collect();
    }
    generics
}

/// An interface is looked up by its `TypeId`, which only a `'static` type has.
fn with_static_bounds(generics: &Generics) -> Generics {
    let mut bounded = generics.clone();
    for param in &generics.params {
        let bound = match param {
            GenericParam::Type(syn::TypeParam { ident, .. }) => parse_quote!(#ident: 'static),
            GenericParam::Lifetime(syn::LifetimeParam { lifetime, .. }) => {
                parse_quote!(#lifetime: 'static)
            }
            GenericParam::Const(_) => continue,
        };
        bounded.make_where_clause().predicates.push(bound);
    }
    bounded
}

fn parameter_list(method: &Method) -> TokenStream {
    method.params.iter().map(|(cfgs, name, ty)| quote!(#cfgs #name: #ty,)).collect()
}

fn argument_list(method: &Method) -> TokenStream {
    method.params.iter().map(|(cfgs, name, _)| quote!(#cfgs #name,)).collect()
}

/// The dyn-compatible form of a method that takes `this`.
fn call_signature(method @ Method { cfgs, ident, generics, output, .. }: &Method) -> TokenStream {
    let params = parameter_list(method);
    quote!(#cfgs fn #ident #generics (&self, __world: &mut __ac::World, __place: __ac::Place, #params) -> #output)
}

/// The method as an `Implementor` has it.
fn wrapper_method(method: &Method, interface: &TokenStream, name: &str) -> TokenStream {
    let Method { cfgs, ident, receiver, generics, output, .. } = method;
    let (params, arguments) = (parameter_list(method), argument_list(method));
    let through = |getter: TokenStream| quote!(__ac::Some(<dyn #interface as #interface>::#ident(world.#getter::<dyn #interface>(self.0)?, #arguments)));
    let path = format!("{name}.{}", name_of(ident));
    let body = match receiver {
        Receiver::Shared => through(quote!(interface)),
        Receiver::Exclusive => through(quote!(interface_mut)),
        Receiver::This => quote! {
            __ac::call_with_world::<dyn #interface, _>(world, self.0, #path, |__calls, __world, __place| {
                __Calls::#ident(__calls, __world, __place, #arguments)
            })
        },
    };
    let mutability = (*receiver != Receiver::Shared).then(|| quote!(mut));
    let doc = format!("Calls `{name}::{ident}`, or returns `None` if the object has gone.");
    quote! {
        #cfgs
        #[doc = #doc]
        #[inline]
        pub fn #ident #generics (self, world: &#mutability __ac::World, #params) -> __ac::Option<#output> {
            #body
        }
    }
}
