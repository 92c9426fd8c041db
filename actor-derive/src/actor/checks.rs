//! Generates the compile-time checks that depend on the types of an actor's fields.
//!
//! The wiring rules themselves are `const fn`s in `actor-core`. This module describes the actor to them as a constant
//! `ComponentSet`, and calls them once for each field, with that field's span, so that an error points at the right
//! token. `common::facts` explains how a macro gets answers about types.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Field, Type, WherePredicate};

use super::fields::{ComponentField, Wire};
use super::model::Actor;
use crate::common::facts::{Facts, Question};
use crate::common::output::{call_on, fail_if, fail_with, optional};
use crate::common::syntax::{
    depends_on, is_foreign_value, is_primitive, last_segment, name_of, replace_self, spelling,
    ungrouped,
};

/// The name of the generated constant that describes all of the actor's components.
const COMPONENT_SET: &str = "__COMPONENT_SET";

pub fn checks(actor: &Actor) -> TokenStream {
    let mut checker = Checker {
        actor,
        facts: Facts::new(&actor.subject.ty, &actor.subject.generics),
        rules: HashMap::new(),
    };
    checker.check_transform();
    checker.check_parallel();
    let unmarked: Vec<_> =
        actor.fields.plain.iter().filter_map(|f| checker.check_unmarked(f)).collect();
    let components = actor.fields.components.iter().enumerate();
    let members: Vec<_> = components.map(|(index, field)| checker.member(index, field)).collect();

    let name = actor.subject.name();
    let phase = actor.phase();
    // A field of an opaque type may turn out to be any component, so a requirement cannot be called missing yet.
    let is_open = actor.fields.components.iter().any(|field| checker.is_opaque(&field.ty));
    let components = quote! {
        __ac::ComponentSet {
            actor: #name,
            phase: #phase,
            members: &[#(#members),*],
            unmarked: &[#(#unmarked),*],
            is_open: #is_open,
        }
    };
    checker.facts.share(
        &format_ident!("{COMPONENT_SET}"),
        quote!(__ac::ComponentSet<'static>),
        components,
    );
    checker.facts.evaluate()
}

struct Checker<'a> {
    actor: &'a Actor,
    facts: Facts<'a>,
    /// A cache of the answers of `rule`, keyed by the spellings of the two types.
    rules: HashMap<(String, String), TokenStream>,
}

impl Checker<'_> {
    fn is_generic(&self, tokens: impl ToTokens) -> bool {
        depends_on(tokens, &self.actor.subject.generics)
    }

    /// Whether nothing is known of a type but its bounds: `T`, `T::Item`, or a type that a `where` clause bounds. Its
    /// wiring can be checked only at run time.
    fn is_opaque(&self, ty: &Type) -> bool {
        if !self.is_generic(ty) {
            return false;
        }
        let Type::Path(path) = ungrouped(ty) else { return false };
        let mut bounds =
            self.actor.subject.generics.where_clause.iter().flat_map(|w| &w.predicates);
        path.qself.is_some()
            || path.path.segments.first().is_some_and(|first| self.is_generic(&first.ident))
            || bounds.any(|bound| {
                matches!(bound, WherePredicate::Type(bound) if spelling(&bound.bounded_ty) == spelling(ty))
            })
    }

    /// Checks that the `transform` field is the framework's `Transform`.
    fn check_transform(&mut self) {
        let Some(Field { ty, .. }) = self.actor.transform() else { return };
        let same = self.facts.ask(Question::AreSame, quote!((#ty, __ac::Transform)));
        let message = format!(
            "an actor's `transform` must be a `Transform` from `actor_core`, not `{}`",
            spelling(ty)
        );
        self.facts.check(fail_if(quote!(!#same), ty, &message));
    }

    /// Checks that a `parallel` actor's own ticks take neither `this` nor a resource by `&mut`. A generic actor is
    /// checked at run time instead.
    fn check_parallel(&mut self) {
        let Some(option) = self.actor.parallel.as_ref() else { return };
        let ty = &self.actor.subject.ty;
        let name = self.actor.subject.name();
        if !self.actor.subject.is_generic() {
            let hooks = quote!(&<__ac::Probe<#ty>>::HOOKS);
            let error = quote!(__ac::check_parallel(<#ty as __ac::Actor>::__ACTOR, #name, #hooks));
            self.facts.check(fail_with(error, option));
        }
    }

    /// Checks that a field without `#[component]` does not hold a component. Returns its entry in
    /// `ComponentSet::unmarked`, or `None` if the type's spelling shows that there is nothing to ask.
    fn check_unmarked(&mut self, field: &Field) -> Option<TokenStream> {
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
        let wiring_info = self.facts.ask(Question::WiringInfo, ty);
        let message = format!(
            "`{}` is a component, but `{ident}` is not attached: add `#[component]` to the field, or wrap the type in `Box` or `Option` to hold it as plain data",
            spelling(ty)
        );
        self.facts.check(fail_if(quote!(#wiring_info.is_some()), ident, &message));
        Some(wiring_info)
    }

    /// An `Option<usize>` expression: the index of the rule of the component `of` that names the type `about`.
    fn rule(&mut self, of: &Type, about: &Type) -> TokenStream {
        if self.is_opaque(of) {
            return quote!(__ac::None);
        }
        let ask = || self.facts.ask(Question::Rule, quote!((#of, #about)));
        self.rules.entry((spelling(of), spelling(about))).or_insert_with(ask).clone()
    }

    /// Adds the checks for one component field, and returns its entry in `ComponentSet::members`.
    fn member(&mut self, index: usize, field: &ComponentField) -> TokenStream {
        let ComponentField { ident, ty, .. } = field;
        let components = self.facts.path_of(&format_ident!("{COMPONENT_SET}"));
        let (wiring_info, is_component) = if self.is_opaque(ty) {
            (quote!(__ac::None), self.facts.ask(Question::IsComponent, ty))
        } else {
            // Reading the answer from the table is cheaper to compile than a second probe.
            (self.facts.ask(Question::WiringInfo, ty), quote!(#components.is_component(#index)))
        };
        let type_name = spelling(ty);
        // A type that is spelt as a stock component is hardly an actor or a resource, and each probe takes time.
        let [is_actor, is_resource] = [Question::IsActor, Question::IsResource].map(|question| {
            if is_stock(ty) { quote!(false) } else { self.facts.ask(question, ty) }
        });
        let fix = self.fix_for_non_component(ty);
        let arguments = quote!(#is_component, #is_actor, #is_resource, #type_name, #fix);
        let mut check = call_on(ty, "check_component", arguments);
        if !field.is_miswired {
            check.extend(fail_with(quote!(#components.check(#index)), ident));
        }
        if !self.actor.subject.is_generic() {
            let owner = &self.actor.subject.ty;
            let error = quote!(__ac::check_field(<#owner as __ac::Actor>::__ACTOR, #index));
            // `check_field` can fail only for an actor that is `parallel` or has no transform. Other actors skip it,
            // which spares the compiler from evaluating their hook tables.
            if self.actor.parallel.is_some() || self.actor.transform().is_none() {
                check.extend(fail_with(error, ident));
            }
        }
        self.facts.check(check);

        let components = &self.actor.fields.components;
        let relations: Vec<_> = components.iter().map(|other| self.rule(ty, &other.ty)).collect();
        let wires: Vec<_> = field.wires.iter().map(|wire| self.wire(field, wire)).collect();
        // A length that depends on a parameter is checked when the actor first spawns.
        let len = field
            .len
            .as_ref()
            .map(|len| if self.is_generic(len) { quote!(1) } else { self.replace_self(len) });
        let name = name_of(ident);
        let len = optional(len);
        quote! {
            __ac::Member {
                field: __ac::Some(#name),
                type_name: #type_name,
                len: #len,
                wiring_info: #wiring_info,
                relations: &[#(#relations),*],
                wires: &[#(#wires),*],
            }
        }
    }

    fn replace_self(&self, tokens: impl ToTokens) -> TokenStream {
        replace_self(tokens, &self.actor.subject.ty)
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

    /// Adds the checks for one `#[wire]`: that the target field has the named type, that an array index is in bounds,
    /// and that the component uses such a sibling at all. Returns the entry in `Member::wires`.
    fn wire(&mut self, owner: &ComponentField, wire: &Wire) -> TokenStream {
        let Wire { sibling, field, element, target } = wire;
        let ComponentField { ty: actual, len, .. } = &self.actor.fields.components[*target];
        let owner_type = &owner.ty;
        let wanted = spelling(sibling);
        let rule = self.rule(owner_type, sibling);

        let same = self.facts.ask(Question::AreSame, quote!((#sibling, #actual)));
        let message = format!(
            "`{field}` is a `{}`, not a `{wanted}`: name a field of type `{wanted}`",
            spelling(actual)
        );
        let mut check = fail_if(quote!(!#same), field, &message);
        if let Some((element, len)) = element.as_ref().zip(len.as_ref())
            && !self.is_generic(quote!(#element #len))
        {
            let index = self.replace_self(element);
            let count = self.replace_self(len);
            let message = format!(
                "`{field}` has no element {}: its length is {}, and the first is 0",
                spelling(element),
                spelling(len)
            );
            check.extend(fail_if(
                quote!(__ac::part_count(#index) >= __ac::part_count(#count)),
                element,
                &message,
            ));
        }
        if !self.is_generic(quote!(#owner_type #sibling)) {
            let [user, used] = [owner_type, sibling].map(|ty| self.replace_self(ty));
            let probes =
                quote!(<__ac::Probe<#user>>::COMPONENT, #rule, <__ac::Probe<#used>>::WIRING_INFO);
            let message = format!(
                "`{}` does not use a `{wanted}`, so there is nothing to wire: remove this",
                spelling(owner_type)
            );
            check.extend(fail_if(quote!(__ac::is_unused_wire(#probes)), sibling, &message));
        }
        self.facts.check(check);
        quote!((#rule, #target))
    }
}

fn is_stock(ty: &Type) -> bool {
    const COMMON: [&str; 6] = ["Animation", "Collider", "RigidBody", "Shape", "Sprite", "Text"];
    last_segment(ty).is_some_and(|last| COMMON.iter().any(|name| last.ident == name))
}
