//! Walks blocks and their statements.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, Expr, ExprMacro, Item, Local, Pat, Stmt};

use super::lints::lints;
use super::macro_calls::find_wait;
use super::scope::{bound_by, is_one_name, origin_of_type};
use super::tree::{Binding, Block, Code, Kind, Node, Origin, Statement};
use super::walk::{Position, Walker};
use crate::common::syntax::{cfgs, mentions};

impl Walker<'_> {
    pub fn block(&mut self, block: &mut syn::Block, at: Position) -> Node {
        let (first, depth, macros) =
            (self.points.len(), self.scope.visible.len(), self.macros.len());
        let (mut items, mut statements) = (TokenStream::new(), Vec::new());
        let has_wait = at != Position::Opaque && find_wait(&*block).is_some();
        let count = block.stmts.len();
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            let is_last = index + 1 == count;
            match stmt {
                Stmt::Item(Item::Static(item)) => {
                    let fix = "move it to the top level of the sequence, or out of it";
                    self.errors.add(&*item, format!("a `static` cannot be in an inner block of a sequence, since that code may be copied: {fix}"));
                }
                _ if at == Position::Opaque => _ = self.statement(stmt, at, false),
                Stmt::Item(item) if !is_macro(item) => {
                    self.visit_item_mut(item);
                    if has_wait && has_identity(item) {
                        let fix = "move it to the top level of the sequence, or out of it";
                        self.errors.add(
                            &*item,
                            format!(
                                "a type or an `impl` cannot be in an inner block that waits: {fix}"
                            ),
                        );
                    }
                    item.to_tokens(&mut items);
                }
                _ if has_wait && find_wait(&*stmt).is_some() => {
                    let mut statement = self.statement(stmt, at, is_last);
                    if !is_last && !matches!(statement.node.kind, Kind::Wait(_)) {
                        statement.end = Some(self.point(None));
                    }
                    statements.push(statement);
                }
                _ => statements.push(self.plain_statement(stmt)),
            }
        }
        self.scope.visible.truncate(depth);
        self.macros.truncate(macros);
        let kind = Kind::Block(Block { braces: block.brace_token.span.join(), items, statements });
        Node { points: first..self.points.len(), kind }
    }

    fn plain_statement(&mut self, stmt: &mut Stmt) -> Statement {
        let depth = self.scope.visible.len();
        let code = self.track(|it| _ = it.statement(stmt, Position::Opaque, false));
        if let Stmt::Item(definition) = stmt {
            let bindings = vec![Binding::Macro(definition.to_token_stream())];
            return Statement { bindings, ..Statement::default() };
        }
        self.hoister.iter_mut().for_each(|hoister| hoister.visit_stmt_mut(stmt));
        let node = Node {
            points: 0..0,
            kind: Kind::Code(Code { tokens: stmt.to_token_stream(), ..code }),
        };
        Statement { node, bindings: self.bindings_since(depth), ..Statement::default() }
    }

    /// `at` is the position of the block.
    fn statement(&mut self, stmt: &mut Stmt, at: Position, is_last: bool) -> Statement {
        if let Stmt::Macro(call) = stmt
            && at != Position::Opaque
        {
            let expr = Expr::Macro(ExprMacro { attrs: call.attrs.clone(), mac: call.mac.clone() });
            *stmt = Stmt::Expr(expr, call.semi_token);
        }
        let (before, is_conditional) = (self.flow.at, !cfgs(attrs_of(stmt)).is_empty());
        if at != Position::Opaque {
            self.refuse_cfg(attrs_of(stmt), &*stmt);
        }
        let lints = lints(attrs_of(stmt));
        let statement = match stmt {
            Stmt::Local(local) => self.local(local, at),
            Stmt::Expr(expr, semicolon) => {
                let is_result = is_last && semicolon.is_none();
                let at = if at == Position::Value && !is_result { Position::Statement } else { at };
                let after = Code { tokens: semicolon.to_token_stream(), ..Code::default() };
                Statement { node: self.expr(expr, at), after, ..Statement::default() }
            }
            Stmt::Macro(call) => {
                self.visit_macro_mut(&mut call.mac);
                Statement::default()
            }
            Stmt::Item(item) => {
                self.visit_item_mut(item);
                Statement::default()
            }
        };
        // `#[cfg]` may remove a jump or an assignment.
        if is_conditional && !matches!(stmt, Stmt::Local(_)) {
            self.flow.join(&[before, self.flow.at]);
        }
        Statement { lints, ..statement }
    }

    fn local(
        &mut self,
        Local { attrs, let_token, pat, init, semi_token, .. }: &mut Local,
        at: Position,
    ) -> Statement {
        let mut statement = Statement::default();
        let (depth, mut origin, mut is_refutable) =
            (self.scope.visible.len(), Origin::Unknown, false);
        if let Some(init) = init {
            origin = self.scope.origin_of(&init.expr, is_one_name(pat), self.this);
            let inside = if at == Position::Opaque { at } else { Position::Value };
            statement.node = self.expr(&mut init.expr, inside);
            if let Some((keyword, otherwise)) = &mut init.diverge {
                let matched = self.flow.at;
                if let Some(wait) = find_wait(&*otherwise).filter(|_| at != Position::Opaque) {
                    self.errors.add(wait, "the `else` of a `let` cannot wait: write a `match` or an `if let` in its place");
                    **otherwise = syn::parse_quote!({});
                }
                let Code { tokens, breaks, .. } = self.code(otherwise, at);
                statement.after =
                    Code { tokens: quote!(#keyword #tokens), diverges: false, breaks };
                (self.flow.at, is_refutable) = (matched, true);
            }
            if at != Position::Opaque {
                let equals = init.eq_token;
                statement.before = quote!(#let_token #pat #equals);
                semi_token.to_tokens(&mut statement.after.tokens);
            }
        }
        match pat {
            Pat::Type(typed) => {
                // A closure whose type is written in full has become a pointer or a trait object.
                let is_inferred = mentions(&typed.ty, &|name| name == "_");
                if origin == Origin::Closure && !is_inferred {
                    origin = Origin::Unknown;
                }
                origin = origin_of_type(&typed.ty, false).unwrap_or(origin);
            }
            _ => statement.infers_type = !matches!(statement.node.kind, Kind::Wait(_)),
        }
        self.declare(bound_by(pat, !is_refutable, origin, &cfgs(attrs)), init.is_some());
        Statement { bindings: self.bindings_since(depth), ..statement }
    }
}

pub fn is_macro(item: &Item) -> bool {
    matches!(item, Item::Macro(it) if it.ident.is_some())
}

/// Whether two copies of an item would differ.
fn has_identity(item: &Item) -> bool {
    matches!(item, Item::Enum(_) | Item::Impl(_) | Item::Struct(_) | Item::Trait(_))
}

/// The attributes of a statement, for the kinds that may hold a wait or a jump.
fn attrs_of(stmt: &Stmt) -> &[Attribute] {
    match stmt {
        Stmt::Local(it) => &it.attrs,
        Stmt::Macro(it) => &it.attrs,
        Stmt::Expr(Expr::Block(it), _) => &it.attrs,
        Stmt::Expr(Expr::Break(it), _) => &it.attrs,
        Stmt::Expr(Expr::Continue(it), _) => &it.attrs,
        Stmt::Expr(Expr::ForLoop(it), _) => &it.attrs,
        Stmt::Expr(Expr::If(it), _) => &it.attrs,
        Stmt::Expr(Expr::Loop(it), _) => &it.attrs,
        Stmt::Expr(Expr::Macro(it), _) => &it.attrs,
        Stmt::Expr(Expr::Match(it), _) => &it.attrs,
        Stmt::Expr(Expr::Return(it), _) => &it.attrs,
        Stmt::Expr(Expr::While(it), _) => &it.attrs,
        _ => &[],
    }
}
