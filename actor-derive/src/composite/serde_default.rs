//! Warns of a field that has both a default of its own and `#[serde(default)]`.
//!
//! On a field, serde's attribute fills a missing value from the *type's* `Default`, so an old save loads 0 where
//! `#[init(5)]` suggests 5. On the struct, it uses the actor's `Default`, which has the 5.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, DeriveInput, Expr, Field, Lit, Meta, Path, Token, Type};

use super::Composite;
use crate::common::output::warning;
use crate::common::syntax::{bare, last_segment, name_of, spelling, ungrouped};

pub fn warnings(composite: &Composite, input: &DeriveInput) -> TokenStream {
    let fields = composite.subject.fields.iter().zip(&composite.fields.defaults);
    fields.filter_map(|(field, value)| warn_of(field, value.as_ref()?, input)).collect()
}

fn warn_of(field: &Field, value: &TokenStream, input: &DeriveInput) -> Option<TokenStream> {
    let options = serde_options(&field.attrs);
    let default = flag(&options, "default")?;
    let is_skipped = flag(&options, "skip").or(flag(&options, "skip_deserializing")).is_some();
    let value: Expr = syn::parse2(value.clone()).ok()?;
    if is_skipped || is_plainly_default(&value, &field.ty) {
        return None;
    }
    let fix = match flag(&serde_options(&input.attrs), "default") {
        Some(_) => "remove it, and the one on the struct will apply".to_owned(),
        None => format!("move it to the struct `{}`", input.ident),
    };
    let note = format!(
        "a file without this field loads the default of `{}`, and not `{}`, because `#[serde(default)]` is on the field: {fix}",
        spelling(&field.ty),
        spelling(&value)
    );
    let mut name = field.ident.clone().unwrap_or_else(|| Ident::new("field", default));
    name.set_span(default);
    let warning = warning(&name, &note);
    // The warning is an item of its own, so `#[allow(deprecated)]` reaches it only if it is copied.
    let allows = input.attrs.iter().chain(&field.attrs).filter(|it| it.path().is_ident("allow"));
    Some(quote!(#(#allows)* #warning))
}

fn serde_options(attrs: &[Attribute]) -> Vec<Meta> {
    let parse = Punctuated::<Meta, Token![,]>::parse_terminated;
    let attrs = attrs.iter().filter(|attr| attr.path().is_ident("serde"));
    attrs.filter_map(|attr| attr.parse_args_with(parse).ok()).flatten().collect()
}

/// The span of the option `name`, if it is given without a value.
fn flag(options: &[Meta], name: &str) -> Option<Span> {
    options.iter().find_map(|option| match option {
        Meta::Path(path) => path.get_ident().filter(|ident| *ident == name).map(Ident::span),
        _ => None,
    })
}

/// Whether `value` is spelt as the default of `ty` usually is: zero, empty, or built from nothing else.
fn is_plainly_default(value: &Expr, ty: &Type) -> bool {
    let ty = match ungrouped(ty) {
        Type::Array(array) => &array.elem,
        other => other,
    };
    let is_default = |value: &Expr| is_plainly_default(value, ty);
    let last_name =
        |path: &Path| path.segments.last().map(|it| name_of(&it.ident)).unwrap_or_default();
    // A struct's own constructor, as opposed to a variant such as `Some`.
    let is_own = |name: &str| last_segment(ty).is_some_and(|segment| segment.ident == name);
    match bare(value) {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(number) => number.base10_digits() == "0",
            Lit::Float(number) => number.base10_parse::<f64>().is_ok_and(|number| number == 0.0),
            Lit::Bool(truth) => !truth.value,
            Lit::Str(text) => text.value().is_empty(),
            Lit::Char(letter) => letter.value() == '\0',
            Lit::Byte(byte) => byte.value() == 0,
            _ => false,
        },
        Expr::Path(path) => {
            let name = last_name(&path.path);
            is_own(&name) || ["None", "ZERO", "IDENTITY", "EMPTY", "PhantomData"].contains(&&*name)
        }
        Expr::Call(call) => {
            let Expr::Path(function) = bare(&call.func) else { return false };
            let name = last_name(&function.path);
            let constructors = ["default", "new", "empty", "from", "splat", "vec2"];
            name == "with_capacity"
                || (is_own(&name) || constructors.contains(&&*name))
                    && call.args.iter().all(is_default)
        }
        Expr::MethodCall(call) => {
            ["into", "to_owned", "to_string"].iter().any(|name| call.method == name)
                && is_default(&call.receiver)
        }
        Expr::Struct(literal) => {
            is_own(&last_name(&literal.path))
                && literal
                    .fields
                    .iter()
                    .map(|field| &field.expr)
                    .chain(literal.rest.as_deref())
                    .all(is_default)
        }
        // This is `vec![]`, or the `unreachable!()` that stands for a default with an error.
        Expr::Macro(call) => call.mac.tokens.is_empty(),
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_default),
        Expr::Array(array) => array.elems.iter().all(is_default),
        Expr::Repeat(repeat) => is_default(&repeat.expr),
        Expr::Cast(cast) => is_default(&cast.expr),
        _ => false,
    }
}
