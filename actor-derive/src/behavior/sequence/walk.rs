//! The walk over a body's expressions, which records each use of a variable in the flow graph. `control` walks the
//! constructs that branch, and `statements` walks blocks.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprRepeat, Item, Lifetime, Macro, Pat, Token, Type};

use super::control::JumpTarget;
use super::flow::{Access, Flow, Need};
use super::macro_calls::{captures, diverges, find_wait, names_in, takes_format_first};
use super::scope::{Scope, bound_by};
use super::tree::{Binding, Code, Origin, Point, PointId, Variable, VariableId, Wait};
use crate::behavior::hoist::{Hoister, compound_operator};
use crate::common::errors::Errors;
use crate::common::syntax::name_of;

/// Where an expression stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Statement,
    /// Its value goes to a `let`.
    Value,
    /// In code that is emitted as it is. A wait is an error there, and the walk builds no nodes.
    Opaque,
}

pub struct Walker<'a> {
    pub this: Option<&'a Ident>,
    pub hoister: Option<Hoister<'a>>,
    pub errors: &'a mut Errors,
    pub flow: Flow,
    pub scope: Scope,
    pub points: Vec<Point>,
    /// The enclosing loops and labelled blocks.
    pub targets: Vec<JumpTarget>,
    /// The generated labels that jumps have been given, in order.
    pub breaks: Vec<Lifetime>,
    /// The body's own `macro_rules!`, each with the variables that it names.
    pub macros: Vec<(Ident, Vec<VariableId>)>,
    /// Whether this is in a closure or a macro's arguments, which may run at any time or not at all.
    pub is_deferred: bool,
    pub is_in_closure: bool,
}

impl Walker<'_> {
    /// Walks wait-free code, and returns what is known of it but its tokens.
    pub fn track(&mut self, walk: impl FnOnce(&mut Self)) -> Code {
        let first = self.breaks.len();
        walk(self);
        Code {
            tokens: TokenStream::new(),
            diverges: self.flow.at.is_none(),
            breaks: self.breaks[first..].to_vec(),
        }
    }

    /// Walks an expression that may hold no wait.
    pub fn code(&mut self, expr: &mut Expr, at: Position) -> Code {
        let code = self.track(|walker| walker.visit_expr_mut(expr));
        Code { tokens: self.tokens(expr, at), ..code }
    }

    /// The final tokens of an expression that has been walked.
    pub fn tokens(&mut self, expr: &mut Expr, at: Position) -> TokenStream {
        if at == Position::Opaque {
            return TokenStream::new();
        }
        self.hoister.iter_mut().for_each(|hoister| hoister.visit_expr_mut(expr));
        expr.to_token_stream()
    }

    pub fn point(&mut self, wait: Option<Wait>) -> PointId {
        let scope = self.scope.visible.iter().map(|&(id, _)| (id, Need::Nothing)).collect();
        self.points.push(Point { wait, at: self.flow.mark(), scope });
        self.points.len() - 1
    }

    pub fn declare(&mut self, variables: Vec<Variable>, has_value: bool) {
        for variable in variables {
            let span = variable.ident.as_ref().map_or_else(Span::call_site, Ident::span);
            let id = self.scope.add(Variable { is_initialized: has_value, ..variable });
            self.flow.access(id, Access::Declare, span);
            if has_value {
                self.flow.access(id, Access::Assign, span);
            }
        }
    }

    /// Declares the variables of a pattern that is not that of a `let` statement.
    pub fn bind(&mut self, pattern: &mut Pat, origin: Origin) {
        self.declare(bound_by(pattern, false, origin, &TokenStream::new()), true);
    }

    /// What has come into scope since there were `depth` variables.
    pub fn bindings_since(&self, depth: usize) -> Vec<Binding> {
        self.scope.visible[depth..].iter().map(|&(id, _)| Binding::Variable(id)).collect()
    }

    fn access(&mut self, name: &str, access: Access, span: Span) {
        let found = self.scope.resolve(name);
        let is_uncertain = self.is_deferred || found.len() > 1;
        let access = if access == Access::Assign && is_uncertain { Access::Borrow } else { access };
        for variable in found {
            self.flow.access(variable, access, span);
        }
    }

    /// Walks a place that is borrowed, or one whose part is assigned.
    fn borrow(&mut self, place: &mut Expr) {
        match place {
            Expr::Field(field) => self.borrow(&mut field.base),
            Expr::Paren(paren) => self.borrow(&mut paren.expr),
            Expr::Index(index) => {
                self.borrow(&mut index.expr);
                self.visit_expr_mut(&mut index.index);
            }
            // A closure may take the variable whole.
            _ => self.name(place, if self.is_deferred { Access::Use } else { Access::Borrow }),
        }
    }

    /// Walks the left side of an `=`.
    fn assign(&mut self, place: &mut Expr) {
        match place {
            Expr::Tuple(tuple) => tuple.elems.iter_mut().for_each(|it| self.assign(it)),
            Expr::Array(array) => array.elems.iter_mut().for_each(|it| self.assign(it)),
            Expr::Call(call) => call.args.iter_mut().for_each(|it| self.assign(it)),
            Expr::Struct(fields) => {
                fields.fields.iter_mut().for_each(|it| self.assign(&mut it.expr))
            }
            Expr::Paren(paren) => self.assign(&mut paren.expr),
            Expr::Group(group) => self.assign(&mut group.expr),
            Expr::Path(_) if !self.is_in_closure => self.name(place, Access::Assign),
            _ => self.borrow(place),
        }
    }

    fn name(&mut self, expr: &mut Expr, access: Access) {
        match expr {
            Expr::Path(path) => {
                if let Some(ident) = path.path.get_ident().filter(|_| path.qself.is_none()) {
                    self.access(&name_of(ident), access, ident.span());
                }
            }
            _ => self.visit_expr_mut(expr),
        }
    }

    /// Walks code that may or may not run.
    fn optional(&mut self, walk: impl FnOnce(&mut Self)) {
        let skipped = self.flow.at;
        walk(self);
        self.flow.join(&[skipped, self.flow.at]);
    }

    /// Walks a closure or an `async` block, which uses what it captures when it is made.
    fn closure(
        &mut self,
        params: &mut dyn Iterator<Item = &mut Pat>,
        walk: &mut dyn FnMut(&mut Self),
    ) {
        let outer = (self.is_deferred, self.is_in_closure, std::mem::take(&mut self.targets));
        let depth = self.scope.visible.len();
        (self.is_deferred, self.is_in_closure) = (true, true);
        params.for_each(|param| self.bind(param, Origin::Unknown));
        self.optional(walk);
        self.scope.visible.truncate(depth);
        (self.is_deferred, self.is_in_closure, self.targets) = outer;
    }

    /// Ends the current path. In a closure that would end only the closure.
    pub fn diverge(&mut self) {
        if !self.is_in_closure {
            self.flow.at = None;
        }
    }

    /// Walks an expression that does not branch.
    pub fn operation(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Path(_) => self.name(expr, Access::Use),
            Expr::Reference(to) => self.borrow(&mut to.expr),
            Expr::Assign(assign) => {
                self.visit_expr_mut(&mut assign.right);
                self.assign(&mut assign.left);
            }
            Expr::Binary(binary) if compound_operator(binary.op).is_some() => {
                self.visit_expr_mut(&mut binary.right);
                self.borrow(&mut binary.left);
            }
            Expr::Binary(binary) if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.visit_expr_mut(&mut binary.left);
                self.optional(|walker| walker.visit_expr_mut(&mut binary.right));
            }
            Expr::Closure(closure) => {
                self.closure(&mut closure.inputs.iter_mut(), &mut |it| {
                    it.visit_expr_mut(&mut closure.body)
                });
            }
            Expr::Async(block) => {
                self.closure(&mut std::iter::empty(), &mut |it| {
                    it.visit_block_mut(&mut block.block)
                });
            }
            Expr::Return(returned) => {
                returned.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                self.diverge();
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    /// Walks a macro's arguments as expressions if they parse as those. The result says whether they did.
    fn arguments(&mut self, call: &mut Macro) -> bool {
        if call.path.segments.last().is_some_and(|last| last.ident == "matches")
            && let Ok((mut value, pattern)) = parse_matches.parse2(call.tokens.clone())
        {
            self.visit_expr_mut(&mut value);
            self.visit_expr_mut(&mut syn::parse_quote!(match () { #pattern => () }));
            return true;
        }
        let (tokens, jumps) = (&call.tokens, self.breaks.len());
        // As in `vec![value; count]`.
        if let Ok(ExprRepeat { mut expr, semi_token, mut len, .. }) = syn::parse2(quote!([#tokens]))
        {
            self.optional(|walker| walker.visit_expr_mut(&mut expr));
            self.optional(|walker| walker.visit_expr_mut(&mut len));
            if self.breaks.len() > jumps {
                call.tokens = quote!(#expr #semi_token #len);
            }
            return true;
        }
        let Ok(mut arguments) =
            call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated)
        else {
            return false;
        };
        let (mut captured, mut has_format) = (Vec::new(), false);
        for argument in &mut arguments {
            match argument {
                Expr::Lit(literal) if !(has_format && takes_format_first(call)) => {
                    has_format |= matches!(literal.lit, syn::Lit::Str(_));
                    captures(&literal.lit, &mut captured);
                }
                Expr::Assign(named) if has_format => {
                    let name = named.left.to_token_stream().to_string();
                    captured.retain(|(other, _)| *other != name);
                    self.visit_expr_mut(&mut named.right);
                }
                _ => self.optional(|walker| walker.visit_expr_mut(argument)),
            }
        }
        for (name, span) in captured {
            self.access(&name, Access::Borrow, span);
        }
        if self.breaks.len() > jumps {
            call.tokens = arguments.to_token_stream();
        }
        true
    }

    pub fn report_misplaced(&mut self, wait: &Ident) {
        let message = if self.is_in_closure {
            format!(
                "a closure cannot wait: write a `for` loop or an `if` in its place, with `{wait}!` in that"
            )
        } else if wait == "wait_for" {
            "a wait cannot be part of an expression: write `let message = wait_for!(..);` before this, and use `message` here".to_owned()
        } else {
            format!(
                "a wait cannot be part of an expression: write `{wait}!(..);` as a statement of its own, before or after this"
            )
        };
        self.errors.add(wait, message);
    }
}

/// The two arguments of `matches!`. The second is a pattern with its guard.
fn parse_matches(input: ParseStream<'_>) -> syn::Result<(Expr, TokenStream)> {
    let (value, _) = (input.parse()?, input.parse::<Token![,]>()?);
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let keyword: Option<Token![if]> = input.parse()?;
    let guard: Option<Expr> = keyword.map(|_| input.parse()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    Ok((value, quote!(#pattern #keyword #guard)))
}

impl VisitMut for Walker<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        self.expr(expr, Position::Opaque);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.block(block, Position::Opaque);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        if let Some(wait) = find_wait(&*call) {
            return self.report_misplaced(&wait);
        }
        let was_deferred = std::mem::replace(&mut self.is_deferred, true);
        if !self.arguments(call) {
            let mut names = Vec::new();
            names_in(call.tokens.clone(), &mut names);
            for (name, span) in names {
                self.access(&name, Access::Use, span);
            }
        }
        self.is_deferred = was_deferred;
        if let Some((name, variables)) =
            self.macros.iter().rfind(|(name, _)| call.path.is_ident(name))
        {
            for &variable in variables {
                self.flow.access(variable, Access::Use, name.span());
            }
        }
        if diverges(call) {
            self.diverge();
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Some(wait) = find_wait(&*item) {
            let fix = "make that a `#[sequence]` of its own, and wait for it with `wait!(Self::name(this))`";
            self.errors.add(&wait, format!("a nested function or macro cannot wait: {fix}"));
        }
        if let Item::Macro(definition) = item
            && let Some(name) = &definition.ident
        {
            let mut names = Vec::new();
            names_in(definition.mac.tokens.clone(), &mut names);
            let mut variables: Vec<_> =
                names.iter().flat_map(|it| self.scope.resolve(&it.0)).collect();
            // It may call the macros before it.
            let is_called = |other: &Ident| {
                crate::common::syntax::mentions(&definition.mac.tokens, &|it| it == other)
            };
            variables.extend(self.macros.iter().filter(|it| is_called(&it.0)).flat_map(|it| &it.1));
            self.macros.push((name.clone(), variables));
        }
    }

    fn visit_type_mut(&mut self, _: &mut Type) {}
}
