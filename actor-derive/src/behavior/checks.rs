//! Generates the compile-time checks that depend on the types in a `#[behavior]` block.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote, quote_spanned};

use super::advice::fix_beside_self;
use super::block::Block;
use super::hook::{Hook, Kind, Param, PassBy};
use crate::common::facts::{Facts, Question};
use crate::common::output::{end_spans, fail_if};
use crate::common::syntax::{depends_on, replace_self, spelling};

pub fn checks(block: &Block, hooks: &[Hook]) -> TokenStream {
    let mut items = distinct_types(block, hooks);
    items.extend(coverage(block));
    for hook in hooks.iter().filter(|hook| !matches!(hook.kind, Kind::Draw)) {
        for param in hook.borrowed() {
            let cfgs = &hook.cfgs;
            let own_cfgs = &param.cfgs;
            let check = check_borrow(block, param);
            items.extend(quote!(#cfgs #own_cfgs const _: () = { #check };));
        }
    }
    items
}

/// Checks that the world can supply a reference parameter. It must be `&Input` or, in a component's hook, the
/// `Transform` or a sibling. A sibling must be either required or taken as an `Option`.
fn check_borrow(Block { ty: owner, generics, .. }: &Block, param: &Param) -> TokenStream {
    let mut facts = Facts::new(owner, generics);
    let ty = &param.ty;
    let name = spelling(ty);
    let owner_name = spelling(owner);
    let is_input = facts.ask(Question::AreSame, quote!((#ty, __ac::Input)));
    let is_sibling = facts.ask(Question::IsComponent, ty);
    // These two are used several times, and each probe costs compile time.
    let mut check = quote!(let (__is_input, __is_sibling) = (#is_input, #is_sibling););
    let (is_input, is_sibling) = (quote!(__is_input), quote!(__is_sibling));
    let is_transform = facts.ask(Question::AreSame, quote!((#ty, __ac::Transform)));
    let on_actor = facts.ask(Question::IsActor, owner);

    let unknown_type_fix = match fix_beside_self(ty) {
        Some(fix) => fix,
        None if name == "f32" => "the time step is taken by value, as `dt: f32`".to_owned(),
        None => "only components, `Transform` and `Input` are filled in; for anything else take `this: &mut Live<Self>` and use `this.world`".to_owned(),
    };
    // Each entry is a constant condition, and the error to give if it is true.
    let mut mistakes = vec![
        (
            quote!(!(#is_input || #is_transform || #is_sibling)),
            format!("a hook cannot borrow `{name}`: {unknown_type_fix}"),
        ),
        (
            quote!(#on_actor && !#is_input),
            format!(
                "`{owner_name}` is an actor, so its `{name}` is no parameter: remove this, and use the field of `self`"
            ),
        ),
    ];
    if param.pass == PassBy::Exclusive {
        mistakes.push((is_input, format!("a hook cannot change the input: write `&{name}`")));
    }
    if matches!(param.pass, PassBy::Shared | PassBy::Exclusive) {
        let on_component = facts.ask(Question::IsComponent, owner);
        let is_required = facts.ask(Question::Requires, quote!((#owner, #ty)));
        mistakes.push((
            quote!(#on_component && #is_sibling && !#is_required),
            format!("`{owner_name}` does not declare that it requires `{name}`: add `requires({name})` to its `#[component]`, or take `Option<&{name}>` if it can do without"),
        ));
    } else {
        mistakes.push((
            quote!(!#is_sibling),
            format!("`{name}` is always there: take it without the `Option`"),
        ));
    }
    check.extend(mistakes.into_iter().map(|(is_made, message)| fail_if(is_made, ty, &message)));
    facts.check(check);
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
