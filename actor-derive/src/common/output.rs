//! Pieces of generated code. In all of them `__ac` is `actor_core::__private`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// Keeps generated items out of the user's namespace, and out of the user's lints: those that point
/// at the user's tokens, for the sake of errors, would count as the user's own.
pub fn scoped(crate_path: &TokenStream, items: TokenStream) -> TokenStream {
    quote! {
        #[allow(
            dead_code,
            unused_braces,
            unused_imports,
            unused_parens,
            unused_qualifications,
            unreachable_pub,
            private_interfaces,
            deprecated,
            clippy::all,
            clippy::pedantic,
            clippy::nursery,
            clippy::restriction
        )]
        const _: () = {
            use #crate_path::__private as __ac;
            use __ac::{Fallback as _, SizedFallback as _};
            #items
        };
    }
}

/// The spans of the first and last token. Stable Rust cannot join them, but an expression that
/// starts with one and ends with the other is underlined from end to end.
pub fn end_spans(tokens: impl ToTokens) -> (Span, Span) {
    let mut spans = tokens.to_token_stream().into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// A call that, evaluated in a constant, may be a compile error on `at`. A `panic!` in its place would
/// have to be expanded at each `cargo check`.
fn call_on(at: impl ToTokens, function: &str, arguments: TokenStream) -> TokenStream {
    let (first, last) = end_spans(at);
    let (function, arguments) = (Ident::new(function, first), quote_spanned!(last=> (#arguments)));
    quote_spanned!(first=> __ac::#function #arguments;)
}

pub fn fail_if(condition: TokenStream, at: impl ToTokens, message: &str) -> TokenStream {
    call_on(at, "fail_if", quote!(#condition, #message))
}

/// Fails with the message in an `Option<WiringError>`.
pub fn fail_with(error: TokenStream, at: impl ToTokens) -> TokenStream {
    call_on(at, "fail_with", error)
}

pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(__ac::None), |value| quote!(__ac::Some(#value)))
}

/// The item through which a snapshot clones the type, if that is `Clone`.
pub fn cloner() -> TokenStream {
    quote!(
        const __CLONE: __ac::Cloner<Self> = <__ac::Probe<Self>>::CLONER;
    )
}
