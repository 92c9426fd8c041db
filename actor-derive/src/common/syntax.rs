//! Questions about the user's tokens. A macro cannot resolve names, so all of this goes by spelling.
//!
//! A function that takes any tokens only converts them, and leaves its work to one that is not generic. That is then
//! compiled once, and not for each of its many callers.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::{
    Attribute, Expr, Field, GenericArgument, GenericParam, Generics, Member, PathArguments,
    PathSegment, Type,
};

use super::errors::Errors;

/// A type without its parentheses, and without the invisible group of a `macro_rules!` fragment.
pub fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(paren) => ungrouped(&paren.elem),
        _ => ty,
    }
}

/// As `ungrouped`, for an expression.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Group(group) => bare(&group.expr),
        Expr::Paren(paren) => bare(&paren.expr),
        _ => expr,
    }
}

/// The last segment of a type's path, such as `Vec<T>` in `std::vec::Vec<T>`.
pub fn last_segment(ty: &Type) -> Option<&PathSegment> {
    match ungrouped(ty) {
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}

/// The `T` of `Wrapper<T>`.
pub fn wrapped_in<'a>(ty: &'a Type, wrapper: &str) -> Option<&'a Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == wrapper)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}

/// Tokens as a person would write them, for messages and for comparing.
pub fn spelling(tokens: impl ToTokens) -> String {
    tightened(tokens.to_token_stream().to_string())
}

fn tightened(text: String) -> String {
    // Most types are a single name. This runs for each of them, and a macro is usually built without optimisation.
    if !text.contains([' ', '\n']) {
        return text;
    }
    let tight = [(" :: ", "::"), (":: ", "::"), (" <", "<"), ("< ", "<"), (" >", ">")];
    let tight = tight.into_iter().chain([(" ,", ","), (" ;", ";"), ("& ", "&"), ("\n", " ")]);
    tight.fold(text, |text, (from, to)| text.replace(from, to))
}

/// The identifier without any `r#` prefix.
pub fn name_of(ident: &Ident) -> String {
    ident.unraw().to_string()
}

/// Whether any identifier in the tokens, at any depth, satisfies `is_sought`.
pub fn mentions(tokens: impl ToTokens, is_sought: &dyn Fn(&Ident) -> bool) -> bool {
    stream_mentions(tokens.to_token_stream(), is_sought)
}

fn stream_mentions(tokens: TokenStream, is_sought: &dyn Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(ident) => is_sought(&ident),
        TokenTree::Group(group) => stream_mentions(group.stream(), is_sought),
        _ => false,
    })
}

/// Whether the tokens mention one of the generic parameters, or `Self` in a generic item.
pub fn depends_on(tokens: impl ToTokens, generics: &Generics) -> bool {
    !generics.params.is_empty() && stream_depends_on(tokens.to_token_stream(), generics)
}

fn stream_depends_on(tokens: TokenStream, generics: &Generics) -> bool {
    let is_parameter = |ident: &Ident| {
        generics.params.iter().any(|param| match param {
            GenericParam::Type(param) => param.ident == *ident,
            GenericParam::Const(param) => param.ident == *ident,
            GenericParam::Lifetime(param) => param.lifetime.ident == *ident,
        })
    };
    stream_mentions(tokens, &|ident| ident == "Self" || is_parameter(ident))
}

/// Replaces each `Self` with `self_type`, so that the tokens can be used outside the `impl`.
pub fn replace_self(tokens: impl ToTokens, self_type: &TokenStream) -> TokenStream {
    substitute(tokens, "Self", self_type)
}

/// Replaces each identifier called `name`, at any depth.
pub fn substitute(tokens: impl ToTokens, name: &str, with: &TokenStream) -> TokenStream {
    substitute_in(tokens.to_token_stream(), name, with)
}

fn substitute_in(tokens: TokenStream, name: &str, with: &TokenStream) -> TokenStream {
    let spell_out = |token| match token {
        TokenTree::Ident(ident) if ident == name => with.clone(),
        TokenTree::Group(group) if mentions(group.stream(), &|ident| ident == name) => {
            let mut spelt = Group::new(group.delimiter(), substitute(group.stream(), name, with));
            spelt.set_span(group.span());
            spelt.into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().map(spell_out).collect()
}

/// The `#[cfg]` attributes among `attrs`. An attribute macro sees code that `cfg` will remove later, so whatever it
/// generates for that code must carry the same attributes.
pub fn cfgs(attrs: &[Attribute]) -> TokenStream {
    attrs.iter().filter(|attr| attr.path().is_ident("cfg")).map(ToTokens::to_token_stream).collect()
}

/// Whether the type is spelt as a number, `bool` or `char`. Such a field needs no checks, which saves compile time.
pub fn is_primitive(ty: &Type) -> bool {
    let Type::Path(path) = ungrouped(ty) else { return false };
    let Some(ident) = path.path.get_ident() else { return false };
    let name = ident.to_string();
    let width = name.strip_prefix(['i', 'u']).unwrap_or_default();
    matches!(&*name, "bool" | "char" | "f32" | "f64")
        || matches!(width, "8" | "16" | "32" | "64" | "128" | "size")
}

/// Whether the type is spelt as a plain value from the language or the framework. Advice to put an attribute on its
/// definition could not be followed.
pub fn is_foreign_value(ty: &Type) -> bool {
    let is_named = |last: &PathSegment| {
        let name = last.ident.to_string();
        matches!(
            &*name,
            "ActorId" | "ComponentHandle" | "ComponentId" | "Handle" | "Target" | "TimerId"
        ) || matches!(&*name, "Color" | "Rect" | "SequenceId" | "String" | "Transform" | "Vec2")
    };
    is_primitive(ty) || last_segment(ty).is_some_and(is_named)
}

/// Whether the type is spelt as a trait object.
pub fn is_dyn(ty: &Type) -> bool {
    matches!(ungrouped(ty), Type::TraitObject(_))
}

/// The field's attribute called `name`. Any repeat of it is reported.
pub fn unique_attr<'a>(field: &'a Field, name: &str, errors: &mut Errors) -> Option<&'a Attribute> {
    let mut attrs = field.attrs.iter().filter(|attr| attr.path().is_ident(name));
    let first = attrs.next();
    for attr in attrs {
        errors.add(attr, format!("`#[{name}]` is given twice: keep one"));
    }
    first
}

/// The name of a field, or its index in a tuple struct.
pub fn member_of(field: &Field, index: usize) -> Member {
    field.ident.clone().map_or(Member::Unnamed(index.into()), Member::Named)
}

/// The generics with one more parameter, which comes before the other types.
pub fn with_parameter(generics: &Generics, parameter: GenericParam) -> Generics {
    let mut extended = generics.clone();
    extended.params.insert(generics.lifetimes().count(), parameter);
    extended
}
