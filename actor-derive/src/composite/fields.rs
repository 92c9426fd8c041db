//! Parses the attributes on the fields of an actor or a bundle.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::ParseStream;
use syn::{Attribute, Expr, Field, Member, Meta, Token, Type, Visibility};

use super::wires::{FieldPath, Wire, parse_mount, parse_wires};
use crate::common::errors::{Errors, closest_match, suggestion};
use crate::common::finds::{FindField, reject_lone_listen};
use crate::common::subject::Subject;
use crate::common::syntax::{name_of, spelling, ungrouped, unique_attr};

pub const FIELD_ATTRIBUTES: [&str; 8] =
    ["component", "bundle", "init", "find", "listen", "disabled", "wire", "mount"];

/// A struct's fields, sorted by what their attributes make them.
#[derive(Default)]
pub struct Fields {
    /// The components and the bundles.
    pub components: Vec<ComponentField>,
    pub finds: Vec<FindField>,
    /// The fields that are none of those, nor the transform.
    pub plain: Vec<Field>,
    /// For every field in order, the default that an attribute gives it.
    pub defaults: Vec<Option<TokenStream>>,
}

/// A field marked `#[component]` or `#[bundle]`.
pub struct ComponentField {
    pub ident: Ident,
    pub vis: Visibility,
    /// For an array, the type of its elements.
    pub ty: Type,
    /// The length, if the field is an array.
    pub len: Option<Expr>,
    pub is_bundle: bool,
    pub disabled: bool,
    pub wires: Vec<Wire>,
    pub mount: Option<FieldPath>,
    /// Whether a `#[wire]` was dropped because of an error. The field's wiring check is then skipped, since it would
    /// only report the resulting ambiguity as a second error.
    pub is_miswired: bool,
}

impl Fields {
    pub fn parse(subject: &Subject, errors: &mut Errors) -> Self {
        let mut fields = Self::default();
        for field in &subject.fields {
            fields.add(field, subject, errors);
        }
        // A wire may name a later field, so paths are resolved in a second pass.
        for index in 0..fields.components.len() {
            let mut wires = std::mem::take(&mut fields.components[index].wires);
            let mut mount = fields.components[index].mount.take();
            let before = wires.len();
            let mut resolve = |path: &mut FieldPath, is_mount| {
                let target = fields.resolve(path, index, is_mount, subject);
                target
                    .map(|target| path.target = target)
                    .map_err(|message| errors.add(&path.field, message))
                    .is_ok()
            };
            wires.retain_mut(|wire| resolve(&mut wire.path, false));
            mount.take_if(|path| !resolve(path, true));
            let field = &mut fields.components[index];
            field.is_miswired |= wires.len() < before;
            (field.wires, field.mount) = (wires, mount);
        }
        fields
    }

    pub fn has_bundle(&self) -> bool {
        self.components.iter().any(|field| field.is_bundle)
    }

    /// Validates one field's attributes, and adds the field to the list that it belongs in.
    fn add(&mut self, field: &Field, subject: &Subject, errors: &mut Errors) {
        let [component, bundle, init, find, disabled, mount] =
            ["component", "bundle", "init", "find", "disabled", "mount"]
                .map(|name| unique_attr(field, name, errors));
        let wires: Vec<_> =
            field.attrs.iter().filter(|attr| attr.path().is_ident("wire")).collect();
        for attr in field.attrs.iter().filter(|attr| attr.path().is_ident("actor")) {
            errors.add(attr, "`#[actor(..)]` goes on the struct, not on a field");
        }
        let attached = bundle.or(component);
        self.defaults.push(parse_default(attached, init, subject, errors));
        if let Some(attr) = disabled.filter(|attr| !matches!(attr.meta, Meta::Path(_))) {
            errors.add(attr, "`#[disabled]` takes no value: write just `#[disabled]`");
        }
        if find.is_none() {
            reject_lone_listen(field, errors);
        }

        let for_components =
            Vec::from_iter(disabled.into_iter().chain(wires.iter().copied()).chain(mount));
        let Some(ident) = field.ident.clone() else {
            if let Some(attr) = attached.or(find).or(for_components.first().copied()) {
                errors.add(attr, "this needs a field with a name: write the struct with braces");
            }
            return;
        };
        for attr in for_components.iter().filter(|_| attached.is_none()) {
            let name = spelling(attr.path());
            errors.add(
                attr,
                format!("`#[{name}]` is for components: add `#[component]` to `{ident}`"),
            );
        }
        let mut report_both = |first: &Attribute, second: &Attribute| {
            let [one, other] = [first, second].map(|attr| spelling(attr.path()));
            errors.add(
                second,
                format!("`{ident}` is a `#[{one}]` or a `#[{other}]`, not both: keep one"),
            );
        };
        match (attached, find) {
            (Some(attr), _) | (_, Some(attr)) if ident == "transform" => {
                errors.add(
                    attr,
                    "`transform` is a plain field of every actor: remove this attribute",
                );
            }
            (Some(first), Some(second)) => report_both(first, second),
            (Some(attr), None) => {
                if let Some(component) = component.filter(|_| bundle.is_some()) {
                    report_both(attr, component);
                }
                let (ty, len) = match ungrouped(&field.ty) {
                    Type::Array(array) if bundle.is_none() => {
                        ((*array.elem).clone(), Some(array.len.clone()))
                    }
                    _ => (field.ty.clone(), None),
                };
                if let Some(attr) = mount.filter(|_| bundle.is_some()) {
                    errors.add(
                        attr,
                        "a bundle has no place of its own: put `#[mount]` on one of its components",
                    );
                }
                let mount =
                    mount.filter(|_| bundle.is_none()).and_then(|attr| parse_mount(attr, errors));
                let before = errors.count();
                let wires = parse_wires(&wires, errors);
                self.components.push(ComponentField {
                    ident,
                    vis: field.vis.clone(),
                    ty,
                    len,
                    is_bundle: bundle.is_some(),
                    disabled: disabled.is_some(),
                    wires,
                    mount,
                    is_miswired: errors.count() > before,
                });
            }
            (None, Some(attr)) => {
                self.finds.extend(FindField::parse(attr, field, Member::Named(ident), errors))
            }
            (None, None) if ident == "transform" || !for_components.is_empty() => {}
            (None, None) => self.plain.push(field.clone()),
        }
    }

    /// Finds the index of the field at which a path starts, or returns the error message. `owner` is the index of the field
    /// that the attribute is on.
    fn resolve(
        &self,
        path: &FieldPath,
        owner: usize,
        is_mount: bool,
        subject: &Subject,
    ) -> Result<usize, String> {
        let name = name_of(&path.field);
        let names: Vec<String> =
            self.components.iter().map(|field| name_of(&field.ident)).collect();
        let Some(target) = names.iter().position(|known| *known == name) else {
            if is_mount && name == "transform" {
                return Err("a component sits on its actor already: remove `#[mount]`".to_owned());
            }
            let others = names.iter().enumerate().filter(|(index, _)| *index != owner);
            let others: Vec<&str> = others.map(|(_, name)| &**name).collect();
            let bundle = self.components.iter().find(|field| field.is_bundle);
            let fix = match (subject.field(&name), bundle) {
                (Some(_), _) if path.inner.is_empty() => "add `#[component]` to it".to_owned(),
                (Some(_), _) => "add `#[bundle]` to it".to_owned(),
                (None, Some(bundle))
                    if path.inner.is_empty()
                        && closest_match(&name, others.iter().copied()).is_none() =>
                {
                    format!(
                        "one inside a bundle is named by its path, as in `{}.{name}`",
                        bundle.ident
                    )
                }
                (None, _) if others.is_empty() => "add one".to_owned(),
                (None, _) => suggestion(&name, &others),
            };
            return Err(format!("`{}` has no component field `{name}`: {fix}", subject.ident));
        };
        let ComponentField { len, is_bundle, .. } = &self.components[target];
        let own = &names[owner];
        Err(match (len, &path.element) {
            _ if target == owner && is_mount => {
                format!("`{name}` cannot sit on itself: name an earlier sibling")
            }
            _ if target == owner && !is_bundle => {
                format!("`{name}` cannot be wired to itself: name a sibling")
            }
            _ if target > owner && is_mount => {
                format!("`{own}` can sit only on an earlier sibling: move `{name}` above it")
            }
            _ if *is_bundle && path.inner.is_empty() => {
                format!("`{name}` is a bundle: name one of its components, as in `{name}.field`")
            }
            _ if !is_bundle && !path.inner.is_empty() => {
                format!(
                    "`{name}` is a component, and only a bundle has components inside: write just `{name}`"
                )
            }
            (Some(_), None) => format!("`{name}` is an array: choose one, as in `{name}[0]`"),
            (None, Some(_)) => format!("`{name}` is no array: write just `{name}`"),
            _ => return Ok(target),
        })
    }
}

/// The default expression in `#[component(value)]`, `#[bundle(value)]` or `#[init(value)]`.
fn parse_default(
    component: Option<&Attribute>,
    init: Option<&Attribute>,
    subject: &Subject,
    errors: &mut Errors,
) -> Option<TokenStream> {
    let component = component.filter(|attr| !matches!(attr.meta, Meta::Path(_)));
    if let (Some(other), Some(init)) = (component, init) {
        let other = spelling(other.path());
        errors.add(init, format!("this field has a default in `#[{other}(..)]` already: keep one"));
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
        Expr::Call(call) => {
            is_one_of(&call.func, &["requires", "excludes", "implements", "publishes"])
        }
        Expr::Assign(_) => true,
        _ => {
            is_one_of(expr, &["unique", "tick_when_paused", "always_run", "tick_off", "float_free"])
        }
    }
}
