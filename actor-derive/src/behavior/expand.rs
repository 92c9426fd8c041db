//! The table through which the world calls a type's hooks.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::block::Block;
use super::hook::{Form, Hook, Kind, Param, Pass};
use crate::common::output::{ends, scoped};
use crate::common::syntax::{cfgs, depends_on, name_of, without_self};

pub fn expand(block: &Block, hooks: &[Hook], crate_path: &TokenStream) -> TokenStream {
    let (mut entries, mut handlers, mut inline) = (Vec::new(), Vec::new(), Vec::new());
    for hook in hooks {
        let Hook { ident, cfgs, .. } = hook;
        let in_world = quote!(let __site = __ac::InWorld(__world, __place););
        let body = match hook.form {
            Form::Plain => plain_call(hook),
            Form::This(_) => call(hook, &quote!(&mut __ac::live::<Self>(__site.0, __site.1))),
        };
        let closure = quote!(|__world, __place, __value| { #in_world #body });
        let entry = match (&hook.kind, &hook.form) {
            (Kind::Handler(message), _) => {
                let (name, message) = (name_of(ident), quote!(__ac::TypeId::of::<#message>()));
                handlers.push(
                    quote!(#cfgs __ac::Handler { name: #name, message: #message, call: #closure }),
                );
                continue;
            }
            (Kind::BeginPlay | Kind::EndPlay, _) => closure,
            (Kind::Tick | Kind::FixedTick, Form::This(_)) => {
                quote!(__ac::Tick { call: #closure, is_inline: false })
            }
            (Kind::Tick | Kind::FixedTick, Form::Plain) => {
                let name = format_ident!("inline_{ident}");
                inline.push(quote! {
                    #cfgs
                    #[inline(always)]
                    fn #name(__site: impl __ac::Site<Self>, __value: ::core::primitive::f32) -> __ac::Outcome {
                        #body
                    }
                });
                let forward = quote!(<Self as __ac::Behavior>::#name(__site, __value));
                quote!(__ac::Tick { call: |__world, __place, __value| { #in_world #forward }, is_inline: true })
            }
            (Kind::Draw, _) => {
                let call = call(hook, &quote!(__ac::exactly::<Self>(__me)));
                quote!(|__me, __canvas, __world| #call)
            }
        };
        entries.push(quote!(#cfgs { __hooks.#ident = __ac::Some(#entry); }));
    }
    let borrows = hooks.iter().filter(|hook| !matches!(hook.kind, Kind::Draw)).flat_map(|hook| {
        let cfgs = &hook.cfgs;
        borrowed(hook)
            .map(move |Param { ty, cfgs: own, .. }| quote!(#cfgs #own <__ac::Probe<#ty>>::BORROW))
    });

    let Block { ty, generics, .. } = block;
    let (parameters, _, bounds) = generics.split_for_impl();
    let predicates = bounds.iter().flat_map(|bounds| &bounds.predicates);
    let behavior = quote_spanned!(ty.span()=> __ac::Behavior);
    let object = quote_spanned!(ty.span()=> #ty: __ac::Object);
    let (distinct, coverage) = (distinct_types(block, hooks), coverage(block));
    let keyword = quote_spanned!(ty.span()=> impl);
    let items = quote! {
        #[automatically_derived]
        #keyword #parameters #behavior for #ty where #object, #(#predicates),* {
            const HOOKS: __ac::Hooks = {
                let mut __hooks = __ac::Hooks {
                    handlers: &[#(#handlers),*],
                    borrows: &[#(#borrows),*],
                    ..__ac::Hooks::NONE
                };
                #(#entries)*
                __hooks
            };
            #(#inline)*
        }
        #distinct
        #coverage
    };
    let (cfgs, items) = (cfgs(&block.attrs), scoped(crate_path, items));
    quote!(#cfgs #items)
}

fn borrowed(hook: &Hook) -> impl Iterator<Item = &Param> {
    hook.params.iter().filter(|param| param.pass != Pass::Value)
}

/// Calls a hook in the `&mut self` form, with all that it borrows taken from `__site`.
fn plain_call(hook: &Hook) -> TokenStream {
    // A parameter that `cfg` removes still has a want, so that the others keep their numbers.
    let wants = borrowed(hook).map(|Param { ty, cfgs, .. }| match cfgs.is_empty() {
        true => quote!(__ac::Want::of::<#ty>()),
        false => quote!({ let __want = __ac::Want::of::<()>(); #cfgs let __want = __ac::Want::of::<#ty>(); __want }),
    });
    let wants = quote!([__ac::Want::of::<Self>(), #(#wants),*]);
    let has_sibling = borrowed(hook).map(|Param { ty, cfgs, .. }| match cfgs.is_empty() {
        true => quote!(<__ac::Probe<#ty>>::BORROW.is_sibling()),
        false => quote!(true),
    });
    let call = call(hook, &quote!(__me));
    quote! {
        let (__me, mut __loan) = if const { false #(|| #has_sibling)* } {
            __ac::Site::<Self>::lend(__site, #wants)
        } else {
            __ac::Site::<Self>::lend_alone(__site, #wants)
        };
        #call
    }
}

/// Each type stands in one bound only, on the user's own tokens, so a wrong one gives one error.
fn call(hook: &Hook, receiver: &TokenStream) -> TokenStream {
    let mut want = 0_usize;
    let arguments = hook.params.iter().map(|Param { ty, pass, cfgs }| {
        want += usize::from(*pass != Pass::Value);
        let lend = |method: &str| {
            let method = format_ident!("{method}", span = ty.span());
            let owner = quote_spanned!(ty.span()=> Self);
            quote!(__loan.#method::<#owner, #ty>(#want))
        };
        let argument = match (&hook.kind, pass) {
            (Kind::Draw, Pass::Exclusive) => quote!(<#ty as __ac::DrawsOn>::pass(__canvas)),
            (Kind::Draw, _) => quote!(<#ty as __ac::DrawsFrom>::pass(__world)),
            (Kind::Handler(_), Pass::Value) => quote!(__ac::message::<#ty>(__value)),
            (Kind::EndPlay, Pass::Value) => quote!(<#ty as __ac::EndValue>::pass(__value)),
            (_, Pass::Value) => quote!(<#ty as __ac::TickValue>::pass(__value)),
            (_, Pass::Shared) => lend("shared"),
            (_, Pass::Exclusive) => lend("exclusive"),
            (_, Pass::MaybeShared) => lend("maybe_shared"),
            (_, Pass::MaybeExclusive) => lend("maybe_exclusive"),
        };
        quote!(#cfgs #argument)
    });
    let Hook { ident, output, .. } = hook;
    quote!(<#output as __ac::HookResult>::into_outcome(Self::#ident(#receiver, #(#arguments),*)))
}

/// Catches what spelling cannot: one type under two names. Implementing a trait twice is an error
/// that shows the trait's name, so the name is the advice.
fn distinct_types(block: &Block, hooks: &[Hook]) -> TokenStream {
    let owner = block.ty.to_token_stream();
    let distinct = |name: &str, types: Vec<(TokenStream, TokenStream)>| {
        let types: Vec<_> =
            types.into_iter().filter(|(_, ty)| !depends_on(ty, &block.generics)).collect();
        let name = format_ident!("{name}");
        let impls = types.iter().map(|(cfgs, ty)| {
            let ty = without_self(ty, &owner);
            let (first, last) = ends(&ty);
            let body = quote_spanned!(last=> {});
            quote_spanned!(first=> #cfgs impl #name for #ty #body)
        });
        (types.len() > 1).then(|| quote!(const _: () = { trait #name {} #(#impls)* };))
    };
    let messages = hooks.iter().filter_map(|hook| match &hook.kind {
        Kind::Handler(message) => Some((hook.cfgs.clone(), message.to_token_stream())),
        _ => None,
    });
    let mut checks = distinct("OnlyOneHandlerPerMessage", messages.collect()).unwrap_or_default();
    for hook in hooks.iter().filter(|hook| !matches!(hook.kind, Kind::Draw)) {
        let params = borrowed(hook).map(|param| (param.cfgs.clone(), param.ty.to_token_stream()));
        let types = [(TokenStream::new(), owner.clone())].into_iter().chain(params);
        if let Some(check) = distinct("BorrowEachTypeOnlyOnce", types.collect()) {
            checks.extend([hook.cfgs.clone(), check]);
        }
    }
    checks
}

/// A generic struct looks for its hooks once, for all its instances, and would miss a block that
/// covers only some.
fn coverage(Block { ty, generics, .. }: &Block) -> TokenStream {
    let owner = ty.to_token_stream();
    let (parameters, _, bounds) = generics.split_for_impl();
    let (parameters, bounds) = (without_self(parameters, &owner), without_self(bounds, &owner));
    let (first, last) = ends(ty);
    let call = quote_spanned!(last=> ());
    let verdict = quote_spanned!(first=> <__ac::Probe<#ty>>::coverage #call);
    quote!(fn __check_coverage #parameters () #bounds { __ac::covers::<#ty, _>(#verdict); })
}
