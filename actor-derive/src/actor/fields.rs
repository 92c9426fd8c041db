//! Parses the attributes on an actor's fields.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Field, LitStr, Meta, Token, Type, Visibility, bracketed, token};

use crate::common::errors::{Errors, suggestion};
use crate::common::options::Options;
use crate::common::subject::Subject;
use crate::common::syntax::{name_of, spelling, ungrouped};

pub const FIELD_ATTRIBUTES: [&str; 5] = ["component", "init", "find", "disabled", "wire"];

/// An actor's fields, sorted by what their attributes make them.
#[derive(Default)]
pub struct Fields {
    pub components: Vec<ComponentField>,
    pub finds: Vec<FindField>,
    /// The fields that are neither components, finds nor the transform.
    pub plain: Vec<Field>,
    /// For every field in order, the default that an attribute gives it.
    pub defaults: Vec<Option<TokenStream>>,
}

/// A field marked `#[component]`.
pub struct ComponentField {
    pub ident: Ident,
    pub vis: Visibility,
    /// For an array, the type of its elements.
    pub ty: Type,
    /// The length, if the field is an array.
    pub len: Option<Expr>,
    /// The part number of the component, or of the first in an array.
    pub part: TokenStream,
    pub disabled: bool,
    pub wires: Vec<Wire>,
    /// Whether a `#[wire]` was dropped because of an error. The field's wiring check is then skipped, since it would
    /// only report the resulting ambiguity as a second error.
    pub is_miswired: bool,
}

/// One `Sibling = field` or `Sibling = field[element]` in a `#[wire(..)]`.
pub struct Wire {
    pub sibling: Type,
    pub field: Ident,
    pub element: Option<Expr>,
    /// The index of `field` among the components. `Fields::parse` fills it in once all the fields are known.
    pub target: usize,
}

/// A field marked `#[find]` or `#[find(tag = "..")]`.
pub struct FindField {
    pub ident: Ident,
    pub ty: Type,
    pub tag: Option<LitStr>,
}

impl Parse for Wire {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let sibling = input.parse()?;
        input.parse::<Token![=]>()?;
        let field = input.parse()?;
        let mut element = None;
        if input.peek(token::Bracket) {
            let index;
            bracketed!(index in input);
            element = Some(index.parse()?);
        }
        Ok(Self { sibling, field, element, target: 0 })
    }
}

impl Fields {
    pub fn parse(subject: &Subject, errors: &mut Errors) -> Self {
        let mut fields = Self::default();
        for field in &subject.fields {
            fields.add(field, subject, errors);
        }
        // A wire may name a later field, so the wires are resolved in a second pass.
        for index in 0..fields.components.len() {
            let mut wires = std::mem::take(&mut fields.components[index].wires);
            let before = errors.count();
            wires.retain_mut(|wire| match fields.resolve(wire, index, subject) {
                Ok(target) => {
                    wire.target = target;
                    true
                }
                Err(message) => {
                    errors.add(&wire.field, message);
                    false
                }
            });
            fields.components[index].is_miswired |= errors.count() > before;
            fields.components[index].wires = wires;
        }
        fields
    }

    /// Validates one field's attributes, and adds the field to the list that it belongs in.
    fn add(&mut self, field: &Field, subject: &Subject, errors: &mut Errors) {
        let [component, init, find, disabled] =
            ["component", "init", "find", "disabled"].map(|name| unique_attr(field, name, errors));
        let wires: Vec<_> =
            field.attrs.iter().filter(|attr| attr.path().is_ident("wire")).collect();
        for attr in field.attrs.iter().filter(|attr| attr.path().is_ident("actor")) {
            errors.add(attr, "`#[actor(..)]` goes on the struct, not on a field");
        }
        self.defaults.push(parse_default(component, init, subject, errors));
        if let Some(attr) = disabled.filter(|attr| !matches!(attr.meta, Meta::Path(_))) {
            errors.add(attr, "`#[disabled]` takes no value: write just `#[disabled]`");
        }

        let Some(ident) = field.ident.clone() else {
            if let Some(attr) = component.or(find).or(disabled).or(wires.first().copied()) {
                errors.add(attr, "this needs a field with a name: write the struct with braces");
            }
            return;
        };
        if component.is_none() {
            for attr in disabled.iter().chain(&wires) {
                let name = spelling(attr.path());
                errors.add(
                    attr,
                    format!("`#[{name}]` is for components: add `#[component]` to `{ident}`"),
                );
            }
        }
        match (component, find) {
            (Some(attr), _) | (_, Some(attr)) if ident == "transform" => {
                errors.add(
                    attr,
                    "`transform` is a plain field of every actor: remove this attribute",
                );
            }
            (Some(_), Some(attr)) => {
                errors.add(
                    attr,
                    format!("`{ident}` is a `#[component]` or a `#[find]`, not both: keep one"),
                );
            }
            (Some(_), None) => {
                let (ty, len) = match ungrouped(&field.ty) {
                    Type::Array(array) => ((*array.elem).clone(), Some(array.len.clone())),
                    _ => (field.ty.clone(), None),
                };
                let before = errors.count();
                let part = self.next_part();
                let wires = parse_wires(&wires, errors);
                let is_miswired = errors.count() > before;
                self.components.push(ComponentField {
                    ident,
                    vis: field.vis.clone(),
                    ty,
                    len,
                    part,
                    disabled: disabled.is_some(),
                    wires,
                    is_miswired,
                });
            }
            (None, Some(attr)) => self.finds.extend(parse_find(attr, ident, &field.ty, errors)),
            (None, None) if ident == "transform" || disabled.is_some() || !wires.is_empty() => {}
            (None, None) => self.plain.push(field.clone()),
        }
    }

    /// The part number of the next component field. Components are numbered from 1, and an array takes one number for
    /// each element. The result is an expression, because an array's length may be a named constant.
    fn next_part(&self) -> TokenStream {
        let lens = self.components.iter().filter_map(|field| field.len.as_ref());
        let singles = 1 + (self.components.len() - lens.clone().count()) as u32;
        quote!((#singles #(+ __ac::part_count(#lens))*))
    }

    /// Finds the index of the component field that a wire names, or returns the error message. `owner` is the index of
    /// the field that the wire is on.
    fn resolve(&self, wire: &Wire, owner: usize, subject: &Subject) -> Result<usize, String> {
        let name = name_of(&wire.field);
        let names: Vec<String> =
            self.components.iter().map(|field| name_of(&field.ident)).collect();
        let Some(target) = names.iter().position(|known| *known == name) else {
            let others = names.iter().enumerate().filter(|(index, _)| *index != owner);
            let others: Vec<&str> = others.map(|(_, name)| &**name).collect();
            let fix = match subject.field(&name) {
                Some(_) => "add `#[component]` to it".to_owned(),
                None if others.is_empty() => "add one".to_owned(),
                None => suggestion(&name, &others),
            };
            return Err(format!("`{}` has no component field `{name}`: {fix}", subject.ident));
        };
        match (&self.components[target].len, &wire.element) {
            _ if target == owner => {
                Err(format!("`{name}` cannot be wired to itself: name a sibling"))
            }
            (Some(_), None) => Err(format!("`{name}` is an array: choose one, as in `{name}[0]`")),
            (None, Some(_)) => Err(format!("`{name}` is no array: write just `{name}`")),
            _ => Ok(target),
        }
    }
}

/// The field's attribute called `name`. Any repeat of it is reported.
fn unique_attr<'a>(field: &'a Field, name: &str, errors: &mut Errors) -> Option<&'a Attribute> {
    let mut attrs = field.attrs.iter().filter(|attr| attr.path().is_ident(name));
    let first = attrs.next();
    for attr in attrs {
        errors.add(attr, format!("`#[{name}]` is given twice: keep one"));
    }
    first
}

/// The default expression in `#[component(value)]` or `#[init(value)]`.
fn parse_default(
    component: Option<&Attribute>,
    init: Option<&Attribute>,
    subject: &Subject,
    errors: &mut Errors,
) -> Option<TokenStream> {
    let component = component.filter(|attr| !matches!(attr.meta, Meta::Path(_)));
    if let (Some(_), Some(init)) = (component, init) {
        errors.add(init, "this field has a default in `#[component(..)]` already: keep one");
    }
    let attr = component.or(init)?;
    let name = spelling(attr.path());
    let parse = |input: ParseStream<'_>| {
        let expr = input.parse::<Expr>()?;
        input.parse::<Option<Token![,]>>().map(|_| expr)
    };
    let problem = match attr.parse_args_with(parse) {
        Ok(expr) if is_struct_option(&expr, subject) => {
            format!(
                "on a field, `#[{name}(..)]` holds its default: `{}` goes on the component's struct",
                spelling(expr)
            )
        }
        Ok(expr) => return Some(expr.into_token_stream()),
        Err(_) => format!("write the field's default as one expression: `#[{name}(value)]`"),
    };
    errors.add(attr, problem);
    // A placeholder keeps the impl of `Default`, so that its uses do not fail too.
    Some(quote!(::core::unreachable!()))
}

/// Whether a field's default looks like an option that belongs in `#[component(..)]` on the component's struct.
fn is_struct_option(expr: &Expr, subject: &Subject) -> bool {
    let is_one_of = |tokens: &Expr, names: &[&str]| names.contains(&&*spelling(tokens));
    match expr {
        // A game may have a function called `after`, so this is the option only if it lists the types of fields.
        Expr::Call(call) if is_one_of(&call.func, &["after"]) => {
            let is_field_type = |name: &Expr| {
                subject.fields.iter().any(|field| {
                    let ty = match ungrouped(&field.ty) {
                        Type::Array(array) => &array.elem,
                        other => other,
                    };
                    spelling(ty) == spelling(name)
                })
            };
            !call.args.is_empty() && call.args.iter().all(is_field_type)
        }
        Expr::Call(call) => is_one_of(&call.func, &["requires", "excludes"]),
        Expr::Assign(_) => true,
        _ => {
            is_one_of(expr, &["unique", "tick_when_paused", "always_run", "tick_off", "float_free"])
        }
    }
}

fn parse_wires(attrs: &[&Attribute], errors: &mut Errors) -> Vec<Wire> {
    let mut wires: Vec<Wire> = Vec::new();
    for attr in attrs {
        let listed = attr.parse_args_with(Punctuated::<Wire, Token![,]>::parse_terminated).ok();
        let Some(listed) = listed.filter(|listed| !listed.is_empty()) else {
            errors.add(attr, "write the sibling's type and its field: `#[wire(Collider = feet)]`");
            continue;
        };
        for wire in listed {
            let sibling = spelling(&wire.sibling);
            if wires.iter().any(|earlier| spelling(&earlier.sibling) == sibling) {
                errors.add(&wire.sibling, format!("`{sibling}` is wired twice: keep one"));
            } else {
                wires.push(wire);
            }
        }
    }
    wires
}

fn parse_find(attr: &Attribute, ident: Ident, ty: &Type, errors: &mut Errors) -> Option<FindField> {
    let before = errors.count();
    let mut tag = None;
    if !matches!(attr.meta, Meta::Path(_)) {
        let mut options = Options::of("find", std::slice::from_ref(attr), errors);
        tag =
            options.value::<LitStr>("tag", "\"goal\"").filter(|tag| check_tag(tag, options.errors));
        options.finish();
    }
    (errors.count() == before).then(|| FindField { ident, ty: ty.clone(), tag })
}

/// Reports a tag that has an empty segment, and returns whether the tag is valid.
pub fn check_tag(tag: &LitStr, errors: &mut Errors) -> bool {
    let is_path = tag.value().split('.').all(|step| !step.is_empty());
    if !is_path {
        errors.add(tag, "a tag is one or more names with dots between, such as \"unit.flying\"");
    }
    is_path
}
