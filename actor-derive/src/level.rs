//! `#[derive(Level)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{DeriveInput, Field, LitStr, Member, Meta, Token, Type};

use crate::common::errors::Errors;
use crate::common::facts::{Facts, Question};
use crate::common::options::Options;
use crate::common::output::{fail_if, fail_with, scoped};
use crate::common::subject::Subject;
use crate::common::syntax::{
    depends_on, member_of, replace_self, spelling, ungrouped, unique_attr,
};
use crate::common::tags::{check_tag, check_tags};

struct LevelField {
    member: Member,
    ty: Type,
    is_mode: bool,
    tags: Vec<LitStr>,
}

/// One entry of `expects`: `Type`, `Type = "tag"` or `tag = "tag"`.
struct Expected {
    ty: Option<Type>,
    tag: Option<LitStr>,
}

impl Parse for Expected {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let ty: Type = input.parse()?;
        let tag = input.parse::<Option<Token![=]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { ty: (tag.is_none() || spelling(&ty) != "tag").then_some(ty), tag })
    }
}

pub fn derive(input: TokenStream) -> TokenStream {
    // The compiler reports what cannot be parsed.
    let Ok(input) = syn::parse2::<DeriveInput>(input) else { return TokenStream::new() };
    let mut errors = Errors::default();
    let subject = Subject::of_struct(&input, "a level", &mut errors);
    for attr in input
        .attrs
        .iter()
        .filter(|attr| attr.path().is_ident("mode") || attr.path().is_ident("tags"))
    {
        errors.add(attr, format!("`#[{}]` goes on a field of the level", spelling(attr.path())));
    }
    let all_attrs = input.attrs.iter().chain(subject.fields.iter().flat_map(|field| &field.attrs));
    for attr in all_attrs.filter(|attr| attr.path().is_ident("init")) {
        let fix = "give the value where the struct is built, or in an `impl Default`";
        errors.add(attr, format!("a level has no `#[init]`: {fix}"));
    }
    let mut options = Options::of("level", &input.attrs, &mut errors);
    let mut expected: Vec<Expected> =
        options.list("expects", "Hero, Flag = \"goal\", tag = \"exit\"");
    expected.retain(|it| it.tag.as_ref().is_none_or(|tag| check_tag(tag, options.errors)));
    let name = options.name(subject.name());
    let crate_path = options.crate_path();
    options.finish();
    let mut fields = Vec::new();
    for (index, field) in subject.fields.iter().enumerate() {
        fields.push(parse_field(field, index, &fields, &mut errors));
    }
    let conversion = conversion(&subject, &name, &fields, &expected);
    // What was dropped because of an error might have supplied a peer.
    let checks = checks(&subject, &fields, &expected, errors.count() > 0);
    let items = scoped(&crate_path, quote!(#conversion #checks));
    quote!(#errors #items)
}

fn parse_field(
    field: &Field,
    index: usize,
    earlier: &[LevelField],
    errors: &mut Errors,
) -> LevelField {
    let mode = unique_attr(field, "mode", errors);
    match (mode, earlier.iter().find(|it| it.is_mode)) {
        (Some(attr), _) if !matches!(attr.meta, Meta::Path(_)) => {
            errors.add(attr, "`#[mode]` takes no value: write just `#[mode]`");
        }
        (Some(attr), Some(LevelField { member, .. })) => {
            errors.add(
                attr,
                format!(
                    "a level has one game mode, and `{}` is that already: keep one",
                    spelling(member)
                ),
            );
        }
        _ => {}
    }
    let mut tags = Vec::new();
    for attr in &field.attrs {
        if attr.path().is_ident("level") {
            errors.add(attr, "`#[level(..)]` goes on the struct, not on a field");
        } else if attr.path().is_ident("tags") {
            match attr.parse_args_with(Punctuated::<LitStr, Token![,]>::parse_terminated) {
                Ok(listed) if !listed.is_empty() => tags.extend(listed),
                _ => errors.add(attr, "list the tags as strings: `#[tags(\"goal\")]`"),
            }
        }
    }
    let (member, ty) = (member_of(field, index), field.ty.clone());
    LevelField { member, ty, is_mode: mode.is_some(), tags: check_tags(tags, errors) }
}

/// The impl of `From<TheStruct>` for `Level`.
fn conversion(
    subject: &Subject,
    name: &str,
    fields: &[LevelField],
    expected: &[Expected],
) -> TokenStream {
    let owner = &subject.ty;
    let expectations = expected.iter().map(|Expected { ty, tag }| match (ty, tag) {
        (Some(ty), None) => quote!(.expects::<#ty>()),
        (Some(ty), Some(tag)) => quote!(.expects_tagged::<#ty>(#tag)),
        (None, _) => quote!(.expects_tag(#tag)),
    });
    let additions = fields.iter().map(|LevelField { member, ty, tags, .. }| {
        quote!(<__ac::Probe<#ty>>::add_to_level(__fields.#member, &mut __level, &[#(#tags),*]);)
    });
    let (parameters, _, bounds) = subject.generics.split_for_impl();
    let header = quote!(impl #parameters ::core::convert::From<#owner> for __ac::Level #bounds);
    let body =
        quote!(let mut __level = __ac::Level::new(#name) #(#expectations)*; #(#additions)* __level);
    let [header, body] = [header, body].map(|tokens| replace_self(tokens, owner));
    quote! {
        #[automatically_derived]
        #[allow(unused_mut)]
        #header {
            fn from(__fields: #owner) -> Self {
                #body
            }
        }
    }
}

/// The type that the checks use for a field. An array whose length is a parameter is assumed to have elements. A type that
/// depends on a parameter in any other way has no such type, and might supply any peer.
fn concrete(ty: &Type, subject: &Subject) -> Option<TokenStream> {
    match ungrouped(ty) {
        _ if !depends_on(ty, &subject.generics) => Some(replace_self(ty, &subject.ty)),
        Type::Array(array) => concrete(&array.elem, subject).map(|element| quote!([#element; 2])),
        _ => None,
    }
}

fn checks(
    subject: &Subject,
    fields: &[LevelField],
    expected: &[Expected],
    is_open: bool,
) -> TokenStream {
    let mut facts = Facts::new(&subject.ty, &subject.generics);
    let constant = format_ident!("__LEVEL");
    let (level, mut is_open) = (facts.path_of(&constant), is_open.to_token_stream());
    let mut supplies = Vec::new();
    for (index, LevelField { member, ty, is_mode, tags }) in fields.iter().enumerate() {
        let known = concrete(ty, subject).map_or(
            quote!(__ac::None::<__ac::LevelFieldFacts>),
            |ty| quote!(<__ac::Probe<#ty>>::LEVEL_FIELD),
        );
        is_open.extend(quote!(|| #known.is_none()));
        supplies.push(quote!(__ac::LevelFieldFacts::supply(#known, &[#(#tags),*])));

        let is_valid = facts.ask(Question::IsLevelField, ty);
        let message = format!(
            "a level cannot hold a `{}`: each field is an actor or a `Spawn` of one, or an array, `Vec` or `Option` of those; keep other data in the game mode, or in a resource from `Game::builder().resource(..)`",
            spelling(ty)
        );
        let (name, at) = match member {
            Member::Named(ident) => (ident.to_string(), ident.to_token_stream()),
            Member::Unnamed(index) => (index.index.to_string(), ty.to_token_stream()),
        };
        let mut check = fail_if(quote!(!#is_valid), ty, &message);
        check.extend(fail_with(
            quote!(__ac::LevelFieldFacts::check_mode(#known, #name, #is_mode)),
            &at,
        ));
        check.extend(fail_with(quote!(#level.check(#index)), &at));
        facts.check(check);
    }
    for Expected { ty, tag } in expected {
        let mut actor = quote!(__ac::None::<&__ac::ActorInfo>);
        if let Some(ty) = ty {
            actor = concrete(ty, subject).map_or(actor, |ty| quote!(<__ac::Probe<#ty>>::ACTOR));
            is_open.extend(quote!(|| #actor.is_none()));
        }
        supplies.push(
            quote!(__ac::Supply { actor: #actor, least: 1, holds_any: false, tags: &[#tag] }),
        );
    }
    let name = subject.name();
    let value =
        quote!(__ac::LevelInfo { name: #name, supplies: &[#(#supplies),*], is_open: #is_open });
    facts.share(&constant, quote!(__ac::LevelInfo<'static>), value);
    facts.evaluate()
}
