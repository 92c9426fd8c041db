//! Building blocks of generated code. In all of them, `__ac` is `actor_core::__private`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

/// Wraps generated items in an anonymous constant, which keeps them out of the user's namespace, and imports `__ac` and
/// the probes' fallback traits there.
///
/// It also silences lints. Generated code borrows the user's spans to place its errors, so the compiler would otherwise
/// lint it as if the user had written it.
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
            use __ac::{Fallback as _, SizedFallback as _, StaticFallback as _};
            #items
        };
    }
}

/// The spans of the first and last token. Stable Rust cannot join them, but an expression that
/// starts with one and ends with the other is underlined from end to end.
pub fn end_spans(tokens: impl ToTokens) -> (Span, Span) {
    stream_end_spans(tokens.to_token_stream())
}

fn stream_end_spans(tokens: TokenStream) -> (Span, Span) {
    let mut spans = tokens.into_iter().map(|token| token.span());
    let first = spans.next().unwrap_or_else(Span::call_site);
    (first, spans.last().unwrap_or(first))
}

/// Generates a call of `__ac::function`, with the span of `at`. The function is a `#[track_caller]` `const fn`, so if
/// it panics during constant evaluation, the compile error underlines `at`. An inline `panic!` would do the same, but
/// would cost a macro expansion for each check in every `cargo check`.
pub fn call_on(at: impl ToTokens, function: &str, arguments: TokenStream) -> TokenStream {
    call_between(end_spans(at), function, arguments)
}

fn call_between(
    (first, last): (Span, Span),
    function: &str,
    arguments: TokenStream,
) -> TokenStream {
    let function = Ident::new(function, first);
    let arguments = quote_spanned!(last=> (#arguments));
    quote_spanned!(first=> __ac::#function #arguments;)
}

/// Generates a statement that fails the compilation with `message`, on `at`, if the constant `condition` is true.
pub fn fail_if(condition: TokenStream, at: impl ToTokens, message: &str) -> TokenStream {
    call_on(at, "fail_if", quote!(#condition, #message))
}

/// As `fail_if`, for a constant `Option<WiringError>` that carries its own message.
pub fn fail_with(error: TokenStream, at: impl ToTokens) -> TokenStream {
    call_on(at, "fail_with", error)
}

/// Generates a warning at `name`. A macro on stable Rust cannot emit one, so this declares a deprecated constant and
/// uses it. It must go outside `scoped`, which allows that lint.
pub fn warning(name: &Ident, note: &str) -> TokenStream {
    quote! {
        #[allow(non_upper_case_globals)]
        const _: () = {
            #[deprecated = #note]
            const #name: () = ();
            #name
        };
    }
}

/// Generates the `Some(..)` or `None` expression for `value`.
pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(__ac::None), |value| quote!(__ac::Some(#value)))
}

/// The item through which a snapshot clones the type, if that is `Clone`.
pub fn cloner() -> TokenStream {
    quote!(
        const __CLONE: __ac::Cloner<Self> = <__ac::Probe<Self>>::CLONER;
    )
}

/// Generates the `Accessor` for a field of `Self`.
pub fn accessor(member: impl ToTokens) -> TokenStream {
    quote! {
        __ac::Accessor {
            get: |__me| &__ac::downcast::<Self>(__me).#member,
            get_mut: |__me| &mut __ac::downcast_mut::<Self>(__me).#member,
        }
    }
}

/// Generates the `TypeKey` of `Self`.
pub fn type_key(name: &str, is_generic: bool) -> TokenStream {
    quote!(__ac::TypeKey::new::<Self>(#name, ::core::module_path!(), ::core::line!(), #is_generic))
}
