//! Generates the compile-time checks that depend on the types of the fields.
//!
//! The wiring rules themselves are `const fn`s in `actor-core`. This module describes the struct to them as a constant
//! `Declaration`, and calls them once for each field, with that field's span, so that an error points at the right
//! token. `common::facts` explains how a macro gets answers about types.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Field, Type, WherePredicate};

use super::Composite;
use super::fields::ComponentField;
use super::table::Table;
use super::wires::{FieldPath, Wire};
use crate::common::facts::{Facts, Question};
use crate::common::output::{call_on, fail_if, fail_with, optional};
use crate::common::syntax::{
    depends_on, is_dyn, is_foreign_value, is_primitive, last_segment, name_of, replace_self,
    spelling, ungrouped,
};

/// The name of the generated constant that describes the struct.
const DECLARATION: &str = "__DECLARATION";

/// What the checks need to know about the struct besides its fields.
pub struct Owner {
    /// The `TickPhase` expression of an actor.
    pub phase: Option<TokenStream>,
    /// An expression for its `ActorInfo` or `BundleInfo`. It is not used if the struct is generic.
    pub info: TokenStream,
}

/// Adds the checks of the fields to `facts`, and generates them all.
pub fn checks(of: &Composite, Owner { phase, info }: Owner, facts: Facts<'_>) -> TokenStream {
    let Composite { subject, fields, .. } = of;
    let table = if subject.is_generic() {
        Table::partial(of).to_token_stream()
    } else {
        quote!(#info.fields)
    };
    let (mut count, mut count_item) = (fields.components.len().to_token_stream(), None);
    if fields.has_bundle() {
        count_item = Some(
            quote!(const __FIELD_COUNT: ::core::primitive::usize = __ac::count_fields(#table);),
        );
        count = quote!(__FIELD_COUNT);
    }
    let declaration = facts.path_of(&format_ident!("{DECLARATION}"));
    let mut checker = Checker { of, facts, declaration, count, rules: HashMap::new() };

    // A field of an opaque type may turn out to be any component, so a requirement cannot be called missing yet.
    let mut is_open =
        fields.components.iter().any(|field| checker.is_opaque(&field.ty)).to_token_stream();
    let mut unmarked = Vec::new();
    for [wiring_info, is_bundle] in
        fields.plain.iter().filter_map(|field| checker.check_unmarked(field))
    {
        unmarked.push(wiring_info);
        is_open.extend(quote!(|| #is_bundle));
    }
    // Keys tell all types apart but the instances of a generic one, and are cheaper to compile than probes.
    let needs_facts = subject.is_generic()
        || fields.components.iter().any(|field| spelling(&field.ty).contains('<'));
    let mut field_facts = Vec::new();
    for (index, field) in fields.components.iter().enumerate() {
        checker.check_field(index, field);
        field_facts.extend(needs_facts.then(|| checker.facts_of(field)));
    }
    if !fields.components.is_empty() {
        let actor = optional((phase.is_some() && !subject.is_generic()).then_some(info));
        let (name, phase) = (subject.name(), optional(phase));
        let value = quote! {
            __ac::Declaration {
                name: #name,
                phase: #phase,
                fields: #table,
                facts: &[#(#field_facts),*],
                actor: #actor,
                unmarked: &[#(#unmarked),*],
                is_open: #is_open,
            }
        };
        checker.facts.share(
            &format_ident!("{DECLARATION}"),
            quote!(__ac::Declaration<'static>),
            value,
        );
    }
    let checks = checker.facts.evaluate();
    quote!(#count_item #checks)
}

struct Checker<'a, 'f> {
    of: &'a Composite,
    facts: Facts<'f>,
    /// The path of the `Declaration`, and the number of fields for its methods.
    declaration: TokenStream,
    count: TokenStream,
    /// A cache of the answers of `rule`, keyed by the spellings of the two types.
    rules: HashMap<(String, String), TokenStream>,
}

impl Checker<'_, '_> {
    fn is_generic(&self, tokens: impl ToTokens) -> bool {
        depends_on(tokens, &self.of.subject.generics)
    }

    /// Whether nothing is known of a type but its bounds: `T`, `T::Item`, or a type that a `where` clause bounds. Its
    /// wiring can be checked only at run time.
    fn is_opaque(&self, ty: &Type) -> bool {
        if !self.is_generic(ty) {
            return false;
        }
        let Type::Path(path) = ungrouped(ty) else { return false };
        let mut bounds = self.of.subject.generics.where_clause.iter().flat_map(|w| &w.predicates);
        path.qself.is_some()
            || path.path.segments.first().is_some_and(|first| self.is_generic(&first.ident))
            || bounds.any(|bound| {
                matches!(bound, WherePredicate::Type(bound) if spelling(&bound.bounded_ty) == spelling(ty))
            })
    }

    /// Checks that a field without an attribute holds no component or bundle. Returns the answers to both questions, or
    /// `None` if the type's spelling shows that there is nothing to ask.
    fn check_unmarked(&mut self, field: &Field) -> Option<[TokenStream; 2]> {
        let ident = field.ident.as_ref()?;
        let ty = match ungrouped(&field.ty) {
            Type::Array(array) => &array.elem,
            other => other,
        };
        if is_primitive(ty)
            || self.is_opaque(ty)
            || !matches!(ungrouped(ty), Type::Path(_) | Type::Macro(_))
        {
            return None;
        }
        let [wiring_info, is_bundle] =
            [Question::WiringInfo, Question::IsBundle].map(|it| self.facts.ask(it, ty));
        let mut check = TokenStream::new();
        for (is_one, kind) in
            [(quote!(#wiring_info.is_some()), "component"), (is_bundle.clone(), "bundle")]
        {
            let message = format!(
                "`{}` is a {kind}, but `{ident}` is not attached: add `#[{kind}]` to the field, or wrap the type in `Box` or `Option` to hold it as plain data",
                spelling(ty)
            );
            check.extend(fail_if(is_one, ident, &message));
        }
        self.facts.check(check);
        Some([wiring_info, is_bundle])
    }

    /// An `Option<usize>` expression: the index of the rule of the component `of` that names the type `about`.
    fn rule(&mut self, of: &Type, about: &Type) -> TokenStream {
        if self.is_opaque(of) {
            return quote!(__ac::None);
        }
        let ask = || self.facts.ask(Question::Rule, quote!((#of, #about)));
        self.rules.entry((spelling(of), spelling(about))).or_insert_with(ask).clone()
    }

    /// The field's `FieldFacts` expression.
    fn facts_of(&mut self, ComponentField { ty, wires, .. }: &ComponentField) -> TokenStream {
        let wiring_info = if self.is_opaque(ty) {
            quote!(__ac::None)
        } else {
            self.facts.ask(Question::WiringInfo, ty)
        };
        let relations: Vec<_> =
            self.of.fields.components.iter().map(|other| self.rule(ty, &other.ty)).collect();
        let wire_rules: Vec<_> = wires.iter().map(|wire| self.rule(ty, &wire.sibling)).collect();
        let type_name = spelling(ty);
        quote! {
            __ac::FieldFacts {
                type_name: #type_name,
                wiring_info: #wiring_info,
                relations: &[#(#relations),*],
                wire_rules: &[#(#wire_rules),*],
            }
        }
    }

    /// Adds the checks for one `#[component]` or `#[bundle]` field.
    fn check_field(&mut self, index: usize, field: &ComponentField) {
        let mut check = if field.is_bundle {
            self.is_bundle(&field.ty)
        } else {
            self.is_component(index, &field.ty)
        };
        let Self { declaration, count, .. } = &*self;
        if !field.is_miswired {
            // A wire past the end of an array has its own error.
            let mut error = quote!(#declaration.check::<#count>(#index));
            for is_past_end in field.wires.iter().filter_map(|wire| self.is_past_end(&wire.path)) {
                error = quote!(if #is_past_end { __ac::None } else { #error });
            }
            check.extend(fail_with(error, &field.ident));
        }
        check.extend(field.mount.iter().map(|path| self.is_in_bounds(path)));
        self.facts.check(check);
        for (number, wire) in field.wires.iter().enumerate() {
            self.check_wire(field, wire, quote!((#index, #number)));
        }
    }

    fn is_component(&mut self, index: usize, ty: &Type) -> TokenStream {
        let is_component = if self.is_opaque(ty) {
            self.facts.ask(Question::IsComponent, ty)
        } else {
            // Reading the answer from the table is cheaper to compile than a second probe.
            let declaration = &self.declaration;
            quote!(#declaration.is_component(#index))
        };
        // A type that is spelt as a stock component is hardly anything else, and each probe takes time.
        let is_other =
            [Question::IsActor, Question::IsResource, Question::IsBundle].map(|question| {
                if is_stock(ty) { quote!(false) } else { self.facts.ask(question, ty) }
            });
        let (name, fix) = (spelling(ty), self.fix_for_non_component(ty));
        call_on(ty, "check_component", quote!(#is_component, [#(#is_other),*], #name, #fix))
    }

    fn is_bundle(&mut self, ty: &Type) -> TokenStream {
        let name = spelling(ty);
        let [is_bundle, is_component] =
            [Question::IsBundle, Question::IsComponent].map(|it| self.facts.ask(it, ty));
        let is_wrapped = last_segment(ty)
            .is_none_or(|it| ["Option", "Vec", "Box"].iter().any(|name| it.ident == name));
        let fix = match self.is_opaque(ty) {
            true => format!("add the bound `{name}: Bundle`"),
            false if is_wrapped => "a bundle is always there, in a field of its own".to_owned(),
            false if is_foreign_value(ty) => "remove `#[bundle]`".to_owned(),
            false => "a plain struct needs `#[derive(Bundle)]` and `use actor_core::Bundle;`, and an actor cannot be inherited from, so move the fields to share into a bundle".to_owned(),
        };
        let message = format!(
            "`{name}` is a component, not a bundle: write `#[component]` in place of `#[bundle]`"
        );
        let mut check = fail_if(quote!(#is_component && !#is_bundle), ty, &message);
        check.extend(fail_if(quote!(!#is_bundle), ty, &format!("`{name}` is not a bundle: {fix}")));
        check
    }

    /// The advice for a `#[component]` field whose type is not a component, an actor or a resource.
    fn fix_for_non_component(&self, ty: &Type) -> String {
        if self.is_opaque(ty) {
            return format!("add the bound `{}: Component`", spelling(ty));
        }
        let outer = last_segment(ty).map(|segment| name_of(&segment.ident));
        let fix = match outer.as_deref() {
            Some("Option" | "Vec" | "Box" | "VecDeque") => {
                "a component field is always there, as `C` or `[C; N]`; for one that comes and goes, call `attach` at run time"
            }
            Some("Handle") => {
                "remove `#[component]`, or write `#[find]` to have the handle filled in"
            }
            _ if is_foreign_value(ty) => {
                "remove `#[component]`; a plain field gets its default from `#[init(value)]`"
            }
            _ if matches!(ungrouped(ty), Type::Tuple(_)) => {
                "give each component a field of its own"
            }
            _ => "put `#[component]` on its struct, or remove it from this field",
        };
        fix.to_owned()
    }

    /// The condition that a path leads past the end of one of the struct's own arrays, if that can be known.
    fn is_past_end(&self, FieldPath { element, target, .. }: &FieldPath) -> Option<TokenStream> {
        let (element, len) = (element.as_ref()?, self.of.fields.components[*target].len.as_ref()?);
        let is_past_end = quote!(__ac::part_count(#element) >= __ac::part_count(#len));
        (!self.is_generic(quote!(#element #len)))
            .then(|| replace_self(is_past_end, &self.of.subject.ty))
    }

    fn is_in_bounds(
        &self,
        path @ FieldPath { field, element, target, .. }: &FieldPath,
    ) -> TokenStream {
        let Some(is_past_end) = self.is_past_end(path) else { return TokenStream::new() };
        let (index, count) = (spelling(element), spelling(&self.of.fields.components[*target].len));
        let message =
            format!("`{field}` has no element {index}: its length is {count}, and the first is 0");
        fail_if(is_past_end, element, &message)
    }

    /// Adds the checks for one `#[wire]`: that an array index is in bounds, that the target has the named type, and that
    /// the wire has an effect. `numbers` are those of the field and of the wire.
    fn check_wire(
        &mut self,
        owner: &ComponentField,
        Wire { sibling, path }: &Wire,
        numbers: TokenStream,
    ) {
        let ComponentField { ty: actual, is_bundle, .. } = &self.of.fields.components[path.target];
        let (wanted, target, owner) = (spelling(sibling), path.text(), spelling(&owner.ty));
        let mut check = self.is_in_bounds(path);
        // Keys cannot tell two instances of a generic type apart, so a probe is asked too.
        if !is_bundle && !is_dyn(sibling) {
            let mut is_fine = self.facts.ask(Question::AreSame, quote!((#actual, #sibling)));
            if !self.is_generic(sibling) {
                is_fine.extend(replace_self(
                    quote!(|| <__ac::Probe<#sibling>>::IS_INTERFACE),
                    &self.of.subject.ty,
                ));
            }
            let (field, actual) = (&path.field, spelling(actual));
            let message = format!(
                "`{field}` is a `{actual}`, not a `{wanted}`: name a field of type `{wanted}`"
            );
            check.extend(fail_if(quote!(!(#is_fine)), field, &message));
        }
        let Self { declaration, count, .. } = &*self;
        check.extend(fail_with(
            quote!(#declaration.check_wire_target::<#count>(#numbers, #wanted, #target)),
            path,
        ));
        check.extend(fail_with(
            quote!(#declaration.check_wire_use::<#count>(#numbers, #wanted, #owner)),
            sibling,
        ));
        self.facts.check(check);
    }
}

fn is_stock(ty: &Type) -> bool {
    const COMMON: [&str; 6] = ["Animation", "Collider", "RigidBody", "Shape", "Sprite", "Text"];
    last_segment(ty).is_some_and(|last| COMMON.iter().any(|name| last.ident == name))
}
