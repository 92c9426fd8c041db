//! The macros of `actor-core`. Use them through that crate, which re-exports and documents them.
//!
//! # Stages
//!
//! | Stage | Job | Files |
//! |---|---|---|
//! | Parse | Reads the tokens into a model, and reports what spelling shows | `model`, `fields`, `wires`, `block`, `hook` |
//! | Expand | Generates the impls and tables that the world uses | `expand`, `table`, `access`, `keys` |
//! | Check | Generates code that does not compile if the types are wrong | `checks` |
//!
//! The folders `actor`, `component`, `behavior` and `interface` each hold one macro. `bundle`, `level`, `marker` and
//! `float_free` are small enough to do all their stages in one file. `composite` holds what actors and bundles share, and
//! `common` what all the macros do.
//!
//! Parsing does not stop at a mistake. It records the error, leaves the faulty part out of the model, and goes on. The
//! output is therefore complete even when there are errors, and one mistake does not cause others.
//!
//! Generated code refers to `actor_core::__private` as `__ac`. It is kept thin, and calls ordinary functions there.
//!
//! # Compile-time checks
//!
//! A macro cannot resolve names, so the compiler has to run every check that depends on a type. Each technique is
//! explained where it is used:
//!
//! | Technique | See |
//! |---|---|
//! | Asking whether a type implements a trait, even in generic code | `common::facts` |
//! | A panic in a constant, reported on the user's token | `call_on` in `common::output` |
//! | A constant in a `where` clause, which prevents follow-on errors | `checked_header` in `common::impls` |
//! | Conflicting impls as a test that types differ | `distinct_types` in `behavior::checks` |
//! | An auto trait that leaks through `impl Trait` | `coverage` in `behavior::checks` |
//! | Trait bounds that carry their own error messages | `call` in `behavior::expand` |
//! | A deprecated constant as a warning | `warning` in `common::output` |
//! | Code that the borrow checker skips, depending on a type | `assign_by_type` in `behavior::hoist` |
//! | A local macro that names a shadowed variable | `after_declaration` in `behavior::sequence::locals` |

#![forbid(unsafe_code)]

mod actor;
mod behavior;
mod bundle;
mod common;
mod component;
mod composite;
mod float_free;
mod folder;
mod interface;
mod level;
mod manual;
mod marker;
#[cfg(test)]
mod mutation_tests;

use proc_macro::TokenStream;
use proc_macro2::Span;

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(
    Actor,
    attributes(actor, component, bundle, init, find, listen, disabled, wire, mount)
)]
pub fn derive_actor(input: TokenStream) -> TokenStream {
    actor::derive(input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(
    Bundle,
    attributes(component, bundle, init, find, listen, disabled, wire, mount)
)]
pub fn derive_bundle(input: TokenStream) -> TokenStream {
    bundle::derive(input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(Level, attributes(level, mode, tags, init))]
pub fn derive_level(input: TokenStream) -> TokenStream {
    level::derive(input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_attribute]
pub fn interface(options: TokenStream, item: TokenStream) -> TokenStream {
    interface::attribute(options.into(), item.into()).into()
}

/// `#[component]` adds this to a struct that has `#[find]` fields.
#[doc(hidden)]
#[proc_macro_derive(ComponentFinds, attributes(__component, find, listen))]
pub fn derive_component_finds(input: TokenStream) -> TokenStream {
    component::derive_finds(input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_attribute]
pub fn component(options: TokenStream, item: TokenStream) -> TokenStream {
    component::attribute(options.into(), item.into()).into()
}

/// Exists only to tell someone who writes `#[derive(Component)]` that the macro is `#[component]`.
#[doc(hidden)]
#[proc_macro_derive(Component)]
pub fn derive_component(input: TokenStream) -> TokenStream {
    component::mistaken_derive(input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_attribute]
pub fn behavior(options: TokenStream, item: TokenStream) -> TokenStream {
    behavior::attribute(options.into(), item.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(Message, attributes(message))]
pub fn derive_message(input: TokenStream) -> TokenStream {
    marker::derive(marker::Marker::Message, input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(Resource, attributes(resource))]
pub fn derive_resource(input: TokenStream) -> TokenStream {
    marker::derive(marker::Marker::Resource, input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(FloatFree, attributes(float_free))]
pub fn derive_float_free(input: TokenStream) -> TokenStream {
    float_free::derive(input.into()).into()
}

/// The files of a folder, for `assets!`.
#[doc(hidden)]
#[proc_macro]
pub fn folder_contents(input: TokenStream) -> TokenStream {
    folder::contents(input.into()).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// The manual's pages as modules, for rustdoc.
#[doc(hidden)]
#[proc_macro]
pub fn manual(_: TokenStream) -> TokenStream {
    let refuse = |cause| {
        syn::Error::new(Span::call_site(), format!("cannot read the manual: {cause}"))
            .into_compile_error()
    };
    manual::module().unwrap_or_else(refuse).into()
}
