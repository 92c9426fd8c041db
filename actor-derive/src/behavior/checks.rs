//! Generates the compile-time checks that depend on the types in a `#[behavior]` block.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::advice::fix_beside_self;
use super::block::Block;
use super::hook::{Hook, Kind, Param, PassBy};
use crate::common::facts::{Facts, Question};
use crate::common::output::{call_on, end_spans};
use crate::common::syntax::{depends_on, is_dyn, replace_self, spelling};

pub fn checks(block: &Block, hooks: &[Hook]) -> TokenStream {
    let mut items = distinct_types(block, hooks);
    items.extend(coverage(block));
    for hook in hooks {
        for param in hook.fetched() {
            let cfgs = &hook.cfgs;
            let own_cfgs = &param.cfgs;
            let check = check_borrow(block, hook, param);
            items.extend(quote!(#cfgs #own_cfgs const _: () = { #check };));
        }
    }
    items
}

/// Checks that the world can supply a reference parameter. The rules are in the runtime's `check_param`.
fn check_borrow(
    Block { ty: owner, generics, .. }: &Block,
    hook: &Hook,
    param: &Param,
) -> TokenStream {
    let mut facts = Facts::new(owner, generics);
    let ty = &param.ty;
    let (name, owner_name) = (spelling(ty), spelling(owner));
    let kind = facts.ask(Question::ParamKind, ty);
    let owner_is_actor = facts.ask(Question::IsActor, owner);
    let is_resource = facts.ask(Question::IsResource, ty);
    let is_required = if matches!(param.pass, PassBy::Shared | PassBy::Exclusive) {
        let is_required = facts.ask(Question::Requires, quote!((#owner, #ty)));
        let on_component = facts.ask(Question::IsComponent, owner);
        quote!(#is_required || !#on_component)
    } else {
        quote!(false)
    };
    let pass = match param.pass {
        PassBy::Shared => quote!(Shared),
        PassBy::Exclusive => quote!(Exclusive),
        _ => quote!(Optional),
    };
    let unknown_fix = match fix_beside_self(ty) {
        Some(fix) => fix,
        None if name == "f32" => "the time step is taken by value, as `dt: f32`".to_owned(),
        None => "only components, resources, `Transform`, `Input`, `Time` and `Outbox` are filled in; if it is a struct of your own, give it `#[derive(Resource)]` or `#[component]`".to_owned(),
    };
    let described = quote! {
        __ac::ParamFacts {
            kind: #kind,
            pass: __ac::PassBy::#pass,
            is_resource: #is_resource,
            owner_is_actor: #owner_is_actor,
            is_required: #is_required,
        }
    };
    let check = call_on(ty, "check_param", quote!(#described, #name, #owner_name, #unknown_fix));
    // What else `draw` can take is checked by the bound `DrawsFrom`, and any other trait object by `FetchInterface`.
    if matches!(hook.kind, Kind::Draw) || is_dyn(ty) {
        facts.check(
            quote!(if let __ac::ParamKind::Sibling | __ac::ParamKind::Interface = #kind { #check }),
        );
    } else if let Kind::Answer(question) = &hook.kind
        && hook.misplaced_question().is_some()
        && !depends_on(question, generics)
    {
        // If the parameters are in the wrong order, the bound `QuestionFirst` reports that.
        let question = replace_self(question, &owner.to_token_stream());
        facts.check(quote!(if !<__ac::Probe<#question>>::MESSAGE.name.is_empty() { #check }));
    } else {
        facts.check(check);
    }
    facts.evaluate()
}

/// Checks that no two handlers take the same message, and that no hook borrows a type twice, even through an alias that
/// comparing spellings would miss.
///
/// The trick is to declare a local trait and implement it for each of the types. If two are the same, the compiler
/// reports conflicting impls. That error cannot be reworded, but it prints the trait's name, so the name states the
/// rule.
fn distinct_types(block: &Block, hooks: &[Hook]) -> TokenStream {
    let owner = block.ty.to_token_stream();
    let distinct = |name: &str, types: Vec<(TokenStream, TokenStream)>| {
        let types: Vec<_> =
            types.into_iter().filter(|(_, ty)| !depends_on(ty, &block.generics)).collect();
        let name = format_ident!("{name}");
        let impls = types.iter().map(|(cfgs, ty)| {
            let ty = replace_self(ty, &owner);
            let (first, last) = end_spans(&ty);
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
    let questions = hooks.iter().filter_map(|hook| match &hook.kind {
        Kind::Answer(question) => Some((hook.cfgs.clone(), question.to_token_stream())),
        _ => None,
    });
    checks.extend(distinct("OnlyOneAnswerPerQuestion", questions.collect()));
    for hook in hooks.iter().filter(|hook| !matches!(hook.kind, Kind::Draw)) {
        let params = hook.borrowed().map(|param| (param.cfgs.clone(), param.ty.to_token_stream()));
        let types = [(TokenStream::new(), owner.clone())].into_iter().chain(params);
        if let Some(check) = distinct("BorrowEachTypeOnlyOnce", types.collect()) {
            checks.extend([hook.cfgs.clone(), check]);
        }
    }
    checks
}

/// Checks that the block covers every instance of a generic struct.
///
/// The struct's macro probes for hooks once, under the struct's own bounds. It would not find a block for only some
/// instances, and those hooks would silently never run. The struct exposes the outcome of its probe as an `impl Sized`
/// that is `Send` only if hooks were found (see `Subject::object_impl`). Auto traits leak through `impl Trait`, so
/// `covers` can demand `Send` and give its own error message.
fn coverage(Block { ty, generics, .. }: &Block) -> TokenStream {
    let owner = ty.to_token_stream();
    let (parameters, _, bounds) = generics.split_for_impl();
    let parameters = replace_self(parameters, &owner);
    let bounds = replace_self(bounds, &owner);
    let check =
        quote_spanned!(end_spans(ty).0=> __ac::covers::<#ty, _>(<__ac::Probe<#ty>>::coverage()));
    quote!(fn __check_coverage #parameters () #bounds { #check; })
}
