//! The macros of `actor-core`. Use them through that crate, which re-exports and documents them.
//!
//! Each macro reads its input into a model, noting every mistake and leaving out what is wrong, and
//! then expands the model. So the output is whole even when there are errors, and one mistake does
//! not cause others.

#![forbid(unsafe_code)]

mod actor;
mod behavior;
mod common;
mod component;
mod float_free;
mod marker;
#[cfg(test)]
mod mutation_tests;

use proc_macro::TokenStream;

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_derive(Actor, attributes(actor, component, init, find, disabled, wire))]
pub fn derive_actor(input: TokenStream) -> TokenStream {
    actor::derive(input.into()).into()
}

#[allow(missing_docs, reason = "rustdoc would append it to the manual in actor-core")]
#[proc_macro_attribute]
pub fn component(options: TokenStream, item: TokenStream) -> TokenStream {
    component::attribute(options.into(), item.into()).into()
}

/// Exists to say that the macro is `#[component]`.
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
