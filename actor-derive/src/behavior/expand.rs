//! Generates the `Hooks` table, through which the world calls a type's hooks.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::advice::message_getter;
use super::block::Block;
use super::checks::checks;
use super::hook::{Form, Hook, Kind, Param, PassBy};
use super::sequence::Sequence;
use crate::common::output::scoped;
use crate::common::syntax::{cfgs, is_dyn, name_of, spelling};

/// The impl of `Behavior`, followed by the block's checks.
///
/// Each hook becomes a type-erased closure in the table. A tick in the `self` form also becomes an `inline_*` method,
/// which the loop over an actor type calls by static dispatch. `Behavior` is an alias of a trait named
/// `OnlyOneBehaviorBlockPerType`, so the conflicting impls of a second block give an error that states that rule.
pub fn expand(
    block: &Block,
    hooks: &[Hook],
    sequences: &[Sequence],
    crate_path: &TokenStream,
) -> TokenStream {
    let mut entries = Vec::new();
    let mut handlers = Vec::new();
    let mut answers = Vec::new();
    let mut inline = Vec::new();
    for hook in hooks {
        let Hook { ident, cfgs, .. } = hook;
        let in_world = quote!(let __source = __ac::WorldSource(__world, __row.part(__part)););
        let body = match hook.form {
            Form::Plain => plain_call(hook),
            Form::This(_) => call(hook, &quote!(&mut __ac::live::<Self>(__source.0, __source.1))),
        };
        let closure = quote!(|__world, __row, __part, __value| { #in_world #body });
        let entry = match (&hook.kind, &hook.form) {
            (Kind::Handler(message), _) => {
                let name = name_of(ident);
                let message = quote!(<__ac::Probe<#message>>::MESSAGE);
                handlers.push(
                    quote!(#cfgs __ac::Handler { name: #name, message: #message, call: #closure }),
                );
                continue;
            }
            (Kind::Answer(question), _) => {
                let (name, question) = (name_of(ident), quote!(__ac::TypeId::of::<#question>()));
                answers.push(
                    quote!(#cfgs __ac::Answer { name: #name, message: #question, call: #closure }),
                );
                continue;
            }
            (Kind::BeginPlay | Kind::EndPlay, _) => closure,
            (Kind::Tick | Kind::FixedTick, Form::This(_)) => {
                quote!(__ac::Tick { call: #closure, is_inline: false, borrows: &[] })
            }
            (Kind::Tick | Kind::FixedTick, Form::Plain) => {
                let name = format_ident!("inline_{}", name_of(ident));
                inline.push(quote! {
                    #cfgs
                    #[inline(always)]
                    fn #name<'__a>(__source: impl __ac::ParamSource<'__a, Self>, __value: ::core::primitive::f32) -> __ac::Outcome {
                        #body
                    }
                });
                let borrows = describe_borrows(hook);
                let borrows = if hook.borrowed().next().is_some() {
                    quote!(const { &[#(#borrows),*] })
                } else {
                    quote!(&[])
                };
                let forward = quote!(<Self as __ac::Behavior>::#name(__source, __value));
                quote!(__ac::Tick { call: |__world, __row, __part, __value| { #in_world #forward }, is_inline: true, borrows: #borrows })
            }
            (Kind::Draw, _) => {
                for Param { ty, cfgs: own, .. } in hook.fetched() {
                    let is_world = quote!(<__ac::Probe<(__ac::World, #ty)>>::ARE_SAME);
                    entries.push(quote!(#cfgs #own { __hooks.draw_reads_world |= #is_world; }));
                }
                let call = call(hook, &quote!(__ac::downcast::<Self>(__me)));
                quote!(|__me, __canvas, __world, __place| #call)
            }
        };
        entries.push(quote!(#cfgs { __hooks.#ident = __ac::Some(#entry); }));
    }
    let borrows = hooks.iter().flat_map(|hook| {
        let (cfgs, name) = (&hook.cfgs, name_of(&hook.ident));
        let heading = hook.fetched().next().map(|_| quote!(#cfgs __ac::Borrow::hook(#name)));
        let describe = move |Param { ty, cfgs: own, .. }: &Param| quote!(#cfgs #own <__ac::Probe<#ty, _>>::BORROW);
        heading.into_iter().chain(hook.fetched().map(describe))
    });
    let answers = (!answers.is_empty()).then(|| quote!(answers: &[#(#answers),*],));
    let (mut listed, mut constants) = (Vec::new(), Vec::new());
    for Sequence { ident, cfgs, constant, info, awaited } in sequences {
        let name = name_of(ident);
        handlers.extend(awaited.iter().map(|message| quote!(#cfgs __ac::Handler::awaiting(#name, <__ac::Probe<#message>>::MESSAGE))));
        listed.push(quote!(#cfgs Self::#constant));
        constants
            .push(quote!(#cfgs const #constant: &'static __ac::sequence::SequenceInfo = &#info;));
    }
    let listed = (!listed.is_empty()).then(|| quote!(sequences: &[#(#listed),*],));

    let Block { ty, generics, .. } = block;
    let (parameters, _, bounds) = generics.split_for_impl();
    let constants = listed.is_some().then(
        || quote!(#[allow(non_upper_case_globals)] impl #parameters #ty #bounds { #(#constants)* }),
    );
    let predicates = bounds.iter().flat_map(|bounds| &bounds.predicates);
    // These tokens take the span of the user's type, so that errors about the impl point there.
    let behavior = quote_spanned!(ty.span()=> __ac::Behavior);
    let object = quote_spanned!(ty.span()=> #ty: __ac::Object);
    let checks = checks(block, hooks);
    let keyword = quote_spanned!(ty.span()=> impl);
    let items = quote! {
        #[automatically_derived]
        #keyword #parameters #behavior for #ty where #object, #(#predicates),* {
            const HOOKS: __ac::Hooks = {
                let mut __hooks = __ac::Hooks {
                    handlers: &[#(#handlers),*],
                    borrows: &[#(#borrows),*],
                    #answers
                    #listed
                    ..__ac::Hooks::NONE
                };
                #(#entries)*
                __hooks
            };
            #(#inline)*
        }
        #constants
        #checks
    };
    let cfgs = cfgs(&block.attrs);
    let items = scoped(crate_path, items);
    quote!(#cfgs #items)
}

/// Yields a `Borrow` for each reference parameter.
///
/// A parameter that `cfg` removes is described as `Borrow::NONE`, so that the others keep their indices: the `let` under
/// the `cfg` shadows that placeholder only if it survives.
fn describe_borrows(hook: &Hook) -> impl Iterator<Item = TokenStream> {
    hook.borrowed().map(move |Param { ty, cfgs, pass }| {
        let mut borrow = quote!(<__ac::Probe<#ty, _>>::BORROW);
        if matches!(pass, PassBy::Exclusive | PassBy::MaybeExclusive) {
            let name = spelling(ty);
            borrow = quote!(#borrow.exclusive(#name));
        }
        if matches!(pass, PassBy::MaybeShared | PassBy::MaybeExclusive) {
            borrow = quote!(#borrow.optional());
        }
        if cfgs.is_empty() {
            borrow
        } else {
            quote!({ let __it = __ac::Borrow::NONE; #cfgs let __it = #borrow; __it })
        }
    })
}

/// Calls a hook in the `&mut self` form, with all that it borrows taken from `__source`.
fn plain_call(hook: &Hook) -> TokenStream {
    let borrows = describe_borrows(hook);
    let call = call(hook, &quote!(__me));
    if hook.borrowed().next().is_none() {
        return quote!(let __me = __ac::fetch_self::<Self>(__source); #call);
    }
    quote! {
        let __borrows = const { &[__ac::Borrow::NONE, #(#borrows),*] };
        let (__me, mut __fetch) = __ac::ParamSource::<'_, Self>::borrow(__source, __borrows);
        #call
    }
}

/// The call of the user's hook, with its result converted to an `Outcome`.
///
/// By-value parameters, the parameters of `draw` and the return value each pass through one trait bound, such as
/// `TickValue`, that carries a custom error message. The type appears only in that bound and keeps the user's span, so
/// a wrong type gives exactly one error, in the right place.
fn call(hook: &Hook, receiver: &TokenStream) -> TokenStream {
    // Index 0 of the fetch is `self`, so the reference parameters count from 1.
    let mut borrow_index = 0_usize;
    let arguments = hook.params.iter().map(|Param { ty, pass, cfgs }| {
        borrow_index += usize::from(*pass != PassBy::Value);
        let fetch = |method| {
            // A trait object can only be an interface, and the bound says so if it is not.
            match is_dyn(ty) {
                true => quote!(<#ty as __ac::FetchInterface>::#method(&mut __fetch, #borrow_index)),
                false => quote!(<_ as __ac::HookParam<#ty>>::#method(<__ac::Probe<#ty, _>>::PARAM, &mut __fetch, #borrow_index)),
            }
        };
        let for_draw = || quote!(<#ty as __ac::DrawsFrom>::pass(__world, __place));
        // A `match`, because `?` is a call in a debug build.
        let required = |optional: TokenStream| {
            quote!(match #optional { __ac::Some(__it) => __it, __ac::None => return __ac::missing::<#ty>() })
        };
        let argument = match (&hook.kind, pass) {
            (Kind::Draw, PassBy::Exclusive) => quote!(<#ty as __ac::DrawsOn>::pass(__canvas)),
            (Kind::Draw, PassBy::Shared) => required(for_draw()),
            (Kind::Draw, _) => for_draw(),
            (Kind::Handler(_), PassBy::Value) => {
                let get = message_getter(ty);
                quote!(#get(__value))
            }
            (Kind::Answer(_), PassBy::Value) if hook.misplaced_question().is_some() => {
                quote!(<#ty as __ac::QuestionFirst>::pass(__value))
            }
            (Kind::Answer(_), PassBy::Value) => quote!(<#ty as __ac::Question>::pass(__value)),
            (Kind::EndPlay, PassBy::Value) => quote!(<#ty as __ac::EndValue>::pass(__value)),
            (_, PassBy::Value) => quote!(<#ty as __ac::TickValue>::pass(__value)),
            (_, PassBy::Shared) => required(fetch(quote!(shared))),
            (_, PassBy::Exclusive) => required(fetch(quote!(exclusive))),
            (_, PassBy::MaybeShared) => fetch(quote!(shared)),
            // Taking the reference out and putting it back lets it coerce to a trait object of a shorter lifetime.
            (_, PassBy::MaybeExclusive) if is_dyn(ty) => {
                let fetched = fetch(quote!(exclusive));
                quote!(match #fetched { __ac::Some(__it) => __ac::Some(__it), __ac::None => __ac::None })
            }
            (_, PassBy::MaybeExclusive) => fetch(quote!(exclusive)),
        };
        quote!(#cfgs #argument)
    });
    let Hook { ident, output, .. } = hook;
    quote!(<#output as __ac::HookResult>::into_outcome(Self::#ident(#receiver, #(#arguments),*)))
}
