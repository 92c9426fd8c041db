//! Parses a component's struct and its `#[component(..)]` options.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::{Data, DeriveInput, Path, Token, Type};

use crate::common::connections::Connections;
use crate::common::errors::Errors;
use crate::common::options::Options;
use crate::common::scheduling::Scheduling;
use crate::common::subject::Subject;
use crate::common::syntax::{is_dyn, mentions, replace_self, spelling};

/// A component as declared, without anything that was reported as an error.
pub struct Component {
    pub subject: Subject,
    /// The `name` option, or else the struct's name.
    pub name: String,
    pub crate_path: TokenStream,
    pub scheduling: Scheduling,
    pub connections: Connections,
    /// Whether a field may have `#[find]`. The derive `ComponentFinds` then describes those fields.
    pub has_finds: bool,
    pub is_float_free: bool,
    /// The wiring rules. No two name the same type.
    pub rules: Vec<Rule>,
}

/// One entry of `requires`, `after` or `excludes`, or the option `unique`.
pub struct Rule {
    pub kind: RuleKind,
    /// The type that the rule names. For `unique`, it is the component itself.
    pub other: TokenStream,
    pub is_dyn: bool,
}

/// Mirrors `RuleKind` in `actor-core`. The generated code names its variants through `Debug`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RuleKind {
    Requires,
    After,
    Excludes,
    Unique,
}

impl Component {
    pub fn parse(options: TokenStream, input: &mut DeriveInput, errors: &mut Errors) -> Self {
        remove_actor_attributes(input, errors);
        let subject = Subject::object(input, "a component", errors);
        let mut options = Options::new("component", options, errors);
        let mut rules = Vec::new();
        for (option, kind) in [
            ("requires", RuleKind::Requires),
            ("after", RuleKind::After),
            ("excludes", RuleKind::Excludes),
        ] {
            for other in options.list::<Type>(option, "Health") {
                add_rule(&mut rules, kind, &other, &subject, options.errors);
            }
        }
        if options.flag("unique").is_some() {
            rules.push(Rule { kind: RuleKind::Unique, other: subject.ty.clone(), is_dyn: false });
        }
        let connections = Connections::parse(&mut options);
        let has_finds = has_finds(&subject, input);
        let is_float_free = options.flag("float_free").is_some();
        let scheduling = Scheduling::parse(&mut options);
        let name = options.name(subject.name());
        let crate_path = options.crate_path();
        options.finish();
        Self { subject, name, crate_path, scheduling, connections, has_finds, is_float_free, rules }
    }
}

/// Adds a rule, or reports how it conflicts with an earlier one.
fn add_rule(rules: &mut Vec<Rule>, kind: RuleKind, ty: &Type, of: &Subject, errors: &mut Errors) {
    let other = replace_self(ty, &of.ty);
    let name = spelling(&other);
    let own = of.name();
    let earlier = rules.iter_mut().find(|rule| spelling(&rule.other) == name);
    let message = match (earlier, kind) {
        (_, RuleKind::Excludes) if name == spelling(&of.ty) => {
            format!("`{own}` cannot exclude itself: to allow only one on an actor, write `unique`")
        }
        _ if name == spelling(&of.ty) => format!("`{own}` cannot require itself: remove it"),
        (None, _) => {
            rules.push(Rule { kind, other, is_dyn: is_dyn(ty) });
            return;
        }
        // `after` implies `requires`, so a type that is listed in both keeps only the stronger rule.
        (Some(earlier), RuleKind::After) if earlier.kind == RuleKind::Requires => {
            earlier.kind = kind;
            return;
        }
        (Some(earlier), _) if earlier.kind == kind => format!("`{name}` is listed twice: keep one"),
        (Some(_), _) => format!("`{own}` both requires and excludes `{name}`: keep one"),
    };
    errors.add(ty, message);
}

/// Reports and removes field attributes that only an actor can have. If they stayed, the compiler would add a less
/// helpful error about an unknown attribute.
fn remove_actor_attributes(input: &mut DeriveInput, errors: &mut Errors) {
    let may_own_others = has_unknown_derive(input);
    let Data::Struct(data) = &mut input.data else { return };
    for field in &mut data.fields {
        field.attrs.retain(|attr| {
            let name = attr.path().to_token_stream().to_string();
            let fix = match &*name {
                "init" => "implement `Default` for the component, or give it a value in the actor's `#[component(..)]`",
                "component" | "wire" => "make it a sibling, and name it in `requires(..)`",
                "bundle" if !may_own_others => "put the bundle on the actor, beside this component",
                "mount" if !may_own_others => "put it on the actor's `#[component]` field",
                "disabled" if !may_own_others => "put it on the actor's `#[component]` field, to start the whole component switched off",
                _ => return true,
            };
            errors.add(
                attr,
                format!("`#[{name}]` is for an actor's fields, not a component's: {fix}"),
            );
            false
        });
    }
}

/// Whether a field has `#[find]`, or a `#[listen]` that is to be reported for lacking one. Either may be in a `cfg_attr`.
fn has_finds(subject: &Subject, input: &DeriveInput) -> bool {
    let is_ours = |name: &Ident| name == "find" || (name == "listen" && !has_unknown_derive(input));
    subject.fields.iter().flat_map(|field| &field.attrs).any(|attr| match attr.path().get_ident() {
        Some(name) if name == "cfg_attr" => mentions(&attr.meta, &is_ours),
        name => name.is_some_and(is_ours),
    })
}

/// Whether the struct derives a trait from some other crate, whose macro may have field attributes of its own.
fn has_unknown_derive(input: &DeriveInput) -> bool {
    const KNOWN: &str =
        "Clone Copy Debug Default Deserialize Eq FloatFree Hash Ord PartialEq PartialOrd Serialize";
    let derives = input.attrs.iter().filter(|attr| attr.path().is_ident("derive"));
    let parse = Punctuated::<Path, Token![,]>::parse_terminated;
    let mut paths = derives.filter_map(|attr| attr.parse_args_with(parse).ok()).flatten();
    paths.any(|path| {
        path.segments.last().is_some_and(|last| !KNOWN.split(' ').any(|name| last.ident == name))
    })
}
