//! `#[find]` and `#[listen]`, on the fields of actors, bundles and components.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Attribute, Field, LitStr, Member, Meta, Token, Type};

use super::connections::{message_keys, without_repeats};
use super::errors::Errors;
use super::options::Options;
use super::output::{accessor, fail_with, optional};
use super::subject::Subject;
use super::syntax::{depends_on, is_dyn, name_of, replace_self, spelling, wrapped_in};
use super::tags::check_tag;

/// A field marked `#[find]`.
pub struct FindField {
    member: Member,
    ty: Type,
    tag: Option<LitStr>,
    refresh: bool,
    listens: Vec<Type>,
}

fn listen_attrs(field: &Field) -> impl Iterator<Item = &Attribute> {
    field.attrs.iter().filter(|attr| attr.path().is_ident("listen"))
}

/// Reports a `#[listen]` on a field that has no `#[find]`.
pub fn reject_lone_listen(field: &Field, errors: &mut Errors) {
    if let Some(attr) = listen_attrs(field).next() {
        let is_attached =
            |attr: &Attribute| attr.path().is_ident("component") || attr.path().is_ident("bundle");
        let fix = if field.attrs.iter().any(is_attached) {
            "to hear the actor's own components, remove this, and on `Initialized` call `this.world.subscribe::<M>(this.id(), this.id())`"
        } else {
            "add `#[find]`, or remove this and call `world.subscribe` where the field is set"
        };
        errors.add(attr, format!("`#[listen]` subscribes to what a field finds: {fix}"));
    }
}

fn is_hook_name(spelt: &str) -> bool {
    spelt.starts_with("on_") && !spelt.contains("::")
}

/// Reports a field that is spelt as a handle to an interface, or as an `Option` or `Vec` of one.
fn reject_interface(ty: &Type, errors: &mut Errors) {
    let link = wrapped_in(ty, "Option").or_else(|| wrapped_in(ty, "Vec")).unwrap_or(ty);
    let found = wrapped_in(link, "Handle").or_else(|| wrapped_in(link, "Implementor"));
    if let Some(interface) = found.filter(|found| is_dyn(found)).map(spelling) {
        let fix = format!(
            "find an `ActorId` by a tag and pass it to `implementor::<{interface}>`, or call `implementors::<{interface}>()`"
        );
        errors.add(ty, format!("`#[find]` cannot search by interface: {fix}"));
    }
}

impl FindField {
    /// `attr` is the field's `#[find]`.
    pub fn parse(
        attr: &Attribute,
        field: &Field,
        member: Member,
        errors: &mut Errors,
    ) -> Option<Self> {
        let before = errors.count();
        let (mut tag, mut refresh) = (None, false);
        reject_interface(&field.ty, errors);
        if let Ok(bare) = attr.parse_args::<LitStr>() {
            let fix = format!("write `#[find(tag = {:?})]`", bare.value());
            errors.add(bare, format!("a tag needs the name of its option: {fix}"));
        } else if !matches!(attr.meta, Meta::Path(_)) {
            let mut options = Options::of("find", std::slice::from_ref(attr), errors);
            tag = options
                .value::<LitStr>("tag", "\"goal\"")
                .filter(|tag| check_tag(tag, options.errors));
            refresh = options.flag("refresh").is_some();
            options.finish();
        }
        let mut listens = Vec::new();
        for attr in listen_attrs(field) {
            match attr.parse_args_with(Punctuated::<Type, Token![,]>::parse_terminated) {
                Ok(listed) if !listed.is_empty() => listens.extend(listed),
                _ => {
                    errors.add(attr, "list the messages to listen for: `#[listen(HealthChanged)]`")
                }
            }
        }
        for hook in listens.iter().filter(|ty| is_hook_name(&spelling(ty))) {
            let fix = format!("write the type that `{}` takes", spelling(hook));
            errors.add(hook, format!("`#[listen]` names a message, not a hook: {fix}"));
        }
        let listens = without_repeats(listens, errors);
        (errors.count() == before).then(|| Self {
            member,
            ty: field.ty.clone(),
            tag,
            refresh,
            listens,
        })
    }
}

/// The slice of `FindInfo`s, if there are any.
pub fn table(finds: &[FindField]) -> Option<TokenStream> {
    let described = finds.iter().map(|FindField { member, ty, tag, refresh, listens }| {
        let name = match member {
            Member::Named(ident) => name_of(ident),
            Member::Unnamed(index) => index.index.to_string(),
        };
        let found = if tag.is_some() { quote!(FoundByTag) } else { quote!(FoundByType) };
        let (tag, listens, access) =
            (optional(tag.as_ref()), message_keys(listens), accessor(member));
        quote! {
            __ac::FindInfo {
                name: #name,
                tag: #tag,
                refresh: #refresh,
                listens: #listens,
                kind: <#ty as __ac::#found>::KIND,
                access: #access,
            }
        }
    });
    (!finds.is_empty()).then(|| quote!(&[#(#described),*]))
}

/// The checks of each `#[listen]`. `listener` is an expression for the `ObjectInfo` and the fields of the object that
/// listens, or `None` if that is not known here.
pub fn checks(
    finds: &[FindField],
    subject: &Subject,
    listener: Option<TokenStream>,
) -> TokenStream {
    let (name, listener) = (subject.name(), optional(listener.filter(|_| !subject.is_generic())));
    let concrete =
        |ty: &Type| (!depends_on(ty, &subject.generics)).then(|| replace_self(ty, &subject.ty));
    let mut checks = TokenStream::new();
    for FindField { ty, listens, .. } in finds {
        let source =
            concrete(ty).map_or(quote!(__ac::None), |ty| quote!(<__ac::Probe<#ty>>::FOUND));
        for (message, ty) in
            listens.iter().filter_map(|message| Some((message, concrete(message)?)))
        {
            let error =
                quote!(__ac::check_listen(#name, &<__ac::Probe<#ty>>::MESSAGE, #source, #listener));
            let check = fail_with(error, message);
            quote!(const _: () = { #check };).to_tokens(&mut checks);
        }
    }
    checks
}
