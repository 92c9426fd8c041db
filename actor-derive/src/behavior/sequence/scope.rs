//! Name resolution for variables, and what a declaration shows of a variable's value.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, PatIdent, Type};

use super::tree::{Origin, Variable, VariableId};
use crate::common::syntax::{bare, is_foreign_value, is_primitive, name_of, spelling, ungrouped};

#[derive(Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    /// Those that are in scope, outermost first, with their names.
    pub visible: Vec<(VariableId, String)>,
}

impl Scope {
    pub fn add(&mut self, variable: Variable) -> VariableId {
        let name = variable.ident.as_ref().map(name_of).unwrap_or_default();
        self.visible.push((self.variables.len(), name));
        self.variables.push(variable);
        self.variables.len() - 1
    }

    /// The variables that a name may mean. There are several if `#[cfg]` may remove the innermost.
    pub fn resolve(&self, name: &str) -> Vec<VariableId> {
        let mut found = Vec::new();
        for &(id, _) in self.visible.iter().rev().filter(|(_, other)| other == name) {
            found.push(id);
            if self.variables[id].cfgs.is_empty() {
                break;
            }
        }
        found
    }

    /// Notes that `value` is used as a number, a `bool` or an id. If it is a variable, that has no destructor.
    pub fn note_trivial(&mut self, value: &Expr) {
        if let Expr::Path(path) = bare(value)
            && let Some(name) = path.path.get_ident()
            && let [id] = self.resolve(&name_of(name))[..]
        {
            self.variables[id].origin = Origin::Trivial;
        }
    }

    /// What `value` shows of the variables in a pattern that matches it. `is_whole` says that one variable takes all of
    /// it.
    pub fn origin_of(&self, value: &Expr, is_whole: bool, this: Option<&Ident>) -> Origin {
        let is_local =
            |name: &Ident| Some(name) == this || !self.resolve(&name_of(name)).is_empty();
        let borrows =
            root_of(value, false).is_some_and(|(root, borrows)| borrows && is_local(root));
        match bare(value) {
            Expr::Reference(_) if borrows && is_whole => Origin::Reference,
            Expr::MethodCall(call) if borrows && is_whole && call.method == "as_str" => {
                Origin::Reference
            }
            _ if borrows => Origin::Borrowed,
            _ if is_trivial(value) => Origin::Trivial,
            _ if holds_closure(value) => Origin::Closure,
            _ => Origin::Unknown,
        }
    }
}

/// What a written type shows, if anything. An elided lifetime is not `'static` in a parameter, but may be in a `let`.
pub fn origin_of_type(ty: &Type, is_param: bool) -> Option<Origin> {
    let text = spelling(ty);
    match ungrouped(ty) {
        Type::Reference(_) if text.starts_with("&'static") => Some(Origin::Trivial),
        Type::Reference(_) => is_param.then_some(Origin::Reference),
        _ if is_foreign_value(ty) && !text.ends_with("String") => Some(Origin::Trivial),
        _ => text.contains("'static").then_some(Origin::Unknown),
    }
}

/// The variable at the start of a chain of fields, indices and method calls, and whether the chain may borrow it.
fn root_of(expr: &Expr, borrows: bool) -> Option<(&Ident, bool)> {
    match bare(expr) {
        Expr::Path(path) => Some((path.path.get_ident()?, borrows)),
        Expr::Reference(to) => root_of(&to.expr, true),
        Expr::MethodCall(call) => root_of(&call.receiver, true),
        Expr::Field(field) => root_of(&field.base, borrows),
        Expr::Index(index) => root_of(&index.expr, borrows),
        Expr::Try(tried) => root_of(&tried.expr, borrows),
        _ => None,
    }
}

/// Whether the value certainly has no destructor.
pub fn is_trivial(value: &Expr) -> bool {
    match bare(value) {
        Expr::Lit(_) => true,
        Expr::Cast(cast) => is_primitive(&cast.ty),
        Expr::Unary(unary) => matches!(bare(&unary.expr), Expr::Lit(_)),
        Expr::Tuple(tuple) => tuple.elems.iter().all(is_trivial),
        Expr::Array(array) => array.elems.iter().all(is_trivial),
        _ => false,
    }
}

fn holds_closure(value: &Expr) -> bool {
    match bare(value) {
        Expr::Closure(_) => true,
        Expr::Tuple(tuple) => tuple.elems.iter().any(holds_closure),
        Expr::Call(call) => {
            let name = spelling(&call.func);
            let wraps = name == "Some" || name.ends_with("Arc::new") || name.ends_with("Box::new");
            wraps && call.args.iter().any(holds_closure)
        }
        _ => false,
    }
}

/// The variables that a pattern binds, in order.
///
/// A macro cannot tell a new variable from a constant or a unit variant, so a name with a capital first letter is taken
/// to be one of those, unless it is the whole of an `irrefutable` pattern.
pub fn bound_by(
    pattern: &mut Pat,
    irrefutable: bool,
    origin: Origin,
    cfgs: &TokenStream,
) -> Vec<Variable> {
    struct Finder(Vec<PatIdent>);

    impl VisitMut for Finder {
        fn visit_pat_mut(&mut self, pattern: &mut Pat) {
            match pattern {
                Pat::Or(or) => or.cases.iter_mut().take(1).for_each(|it| self.visit_pat_mut(it)),
                Pat::Guard(guarded) => self.visit_pat_mut(&mut guarded.pat),
                Pat::Ident(named) => {
                    self.0.push(named.clone());
                    visit_mut::visit_pat_ident_mut(self, named);
                }
                _ => visit_mut::visit_pat_mut(self, pattern),
            }
        }

        fn visit_expr_mut(&mut self, _: &mut Expr) {}

        fn visit_type_mut(&mut self, _: &mut Type) {}
    }

    let is_certain = irrefutable && is_one_name(pattern);
    let mut finder = Finder(Vec::new());
    finder.visit_pat_mut(pattern);
    let is_variable = |it: &PatIdent| {
        let is_marked = it.by_ref.is_some() || it.mutability.is_some() || it.subpat.is_some();
        is_certain || is_marked || !name_of(&it.ident).starts_with(char::is_uppercase)
    };
    let variable = |it: PatIdent| Variable {
        mutability: it.mutability.filter(|_| it.by_ref.is_none()).to_token_stream(),
        origin: if it.by_ref.is_some() { Origin::Reference } else { origin },
        ident: Some(it.ident),
        cfgs: cfgs.clone(),
        ..Variable::temporaries()
    };
    finder.0.into_iter().filter(is_variable).map(variable).collect()
}

/// Whether the pattern is one variable, which takes the whole value.
pub fn is_one_name(pattern: &Pat) -> bool {
    match pattern {
        Pat::Type(typed) => is_one_name(&typed.pat),
        Pat::Ident(named) => named.subpat.is_none() && named.by_ref.is_none(),
        _ => false,
    }
}
