//! Walks the expressions that branch, loop or wait, and builds a node for each that holds a wait.

use proc_macro2::Span;
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::VisitMut;
use syn::{
    BinOp, Expr, ExprForLoop, ExprIf, ExprMatch, Label, Lifetime, Macro, Pat, Token, Type,
    parse_quote_spanned,
};

use super::flow::{Access, At};
use super::lints::lints;
use super::macro_calls::{find_wait, wait_kind};
use super::scope::{is_one_name, is_trivial};
use super::tree::{Branch, Code, Kind, Node, Origin, Variable, Wait, WaitKind};
use super::walk::{Position, Walker};
use crate::behavior::temporaries::leaves_temporaries;
use crate::common::output::end_spans;
use crate::common::syntax::{bare, cfgs};

/// A loop or a labelled block that encloses the walk.
pub struct JumpTarget {
    label: Option<Lifetime>,
    /// The head of a loop, or `None` for a block.
    head: Option<At>,
    exits: Vec<At>,
    /// If it holds a wait, the labels that replace its `break` and its `continue`.
    generated: Option<[Lifetime; 2]>,
}

impl Walker<'_> {
    pub fn expr(&mut self, expr: &mut Expr, at: Position) -> Node {
        let first = self.points.len();
        let has_wait = at != Position::Opaque && find_wait(&*expr).is_some();
        let kind = match expr {
            _ if at != Position::Opaque && !has_wait => Kind::Code(self.code(expr, at)),
            Expr::Group(group) => return self.expr(&mut group.expr, at),
            Expr::Paren(paren) => return self.expr(&mut paren.expr, at),
            Expr::Macro(call) if has_wait => self.wait(&mut call.mac, at),
            Expr::Block(block) => match &block.label {
                None => return self.block(&mut block.block, at),
                label => {
                    self.target(label.clone(), false, at, &mut |it| it.block(&mut block.block, at))
                }
            },
            Expr::If(branches) => self.if_else(branches, at),
            Expr::Match(arms) => self.match_arms(arms, at),
            Expr::Loop(looped) => {
                let inside = if has_wait { Position::Statement } else { at };
                self.target(looped.label.clone(), true, at, &mut |it| {
                    it.block(&mut looped.body, inside)
                })
            }
            Expr::While(looped) => {
                let (keyword, label) = (looped.while_token.span, looped.label.clone());
                let generated = Span::mixed_site().located_at(keyword);
                let mut test: ExprIf = parse_quote_spanned!(generated=> if true {} else { break });
                test.if_token.span = keyword;
                let mut swap = |test: &mut ExprIf| {
                    std::mem::swap(&mut test.cond, &mut looped.cond);
                    std::mem::swap(&mut test.then_branch, &mut looped.body);
                };
                swap(&mut test);
                let inside = if has_wait { Position::Statement } else { at };
                let kind = self
                    .target(label, true, at, &mut |it| it.node(|it| it.if_else(&mut test, inside)));
                swap(&mut test);
                kind
            }
            Expr::ForLoop(looped) => self.for_loop(looped, at),
            Expr::Break(exit) => {
                exit.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                let generated = self.jump(exit.label.as_ref(), false, exit.break_token.span);
                exit.label = generated.or(exit.label.take());
                Kind::default()
            }
            Expr::Continue(next) => {
                let keyword = next.continue_token.span;
                if let Some(label) = self.jump(next.label.as_ref(), true, keyword) {
                    *expr = parse_quote_spanned!(keyword=> break #label);
                }
                Kind::default()
            }
            _ => {
                self.operation(expr);
                Kind::default()
            }
        };
        Node { points: first..self.points.len(), kind }
    }

    pub fn node(&mut self, walk: impl FnOnce(&mut Self) -> Kind) -> Node {
        let first = self.points.len();
        let kind = walk(self);
        Node { points: first..self.points.len(), kind }
    }

    fn wait(&mut self, call: &mut Macro, at: Position) -> Kind {
        let Some(kind) = wait_kind(call) else {
            self.visit_macro_mut(call);
            return Kind::default();
        };
        let span = end_spans(&call.path).0;
        let wait = |argument| Some(Wait { kind, argument, is_value: at == Position::Value, span });
        let point = match (kind, call.parse_body_with(only::<Expr>)) {
            (WaitKind::For, _) => call.parse_body_with(only::<Type>).ok().map(|message| {
                self.point(wait(Code { tokens: message.into_token_stream(), ..Code::default() }))
            }),
            (WaitKind::Plain, Ok(mut duration)) => {
                self.scope.note_trivial(&duration);
                let duration = self.code(&mut duration, at);
                Some(self.point(wait(duration)))
            }
            (WaitKind::Until, Ok(mut condition)) => {
                let point = self.point(None);
                self.points[point].wait = wait(self.code(&mut condition, at));
                self.flow.link(self.flow.at, self.points[point].at);
                Some(point)
            }
            (_, Err(_)) => None,
        };
        let usage = match kind {
            WaitKind::Plain => {
                "seconds or a sequence, as in `wait!(0.5)` or `wait!(Self::retreat(this))`"
            }
            WaitKind::For => "the type of a message, as in `let hit = wait_for!(Hit);`",
            WaitKind::Until => "one condition, as in `wait_until!(this.hp < 10.0)`",
        };
        point.map(Kind::Wait).unwrap_or_else(|| {
            self.errors.add(&*call, format!("`{}!` takes {usage}", kind.name()));
            Kind::default()
        })
    }

    /// Walks a loop or a labelled block.
    fn target(
        &mut self,
        label: Option<Label>,
        is_loop: bool,
        at: Position,
        body: &mut dyn FnMut(&mut Self) -> Node,
    ) -> Kind {
        let (first, has_wait) = (self.points.len(), at != Position::Opaque);
        let generate =
            |verb| Lifetime::new(&format!("'__{verb}_{}", self.targets.len()), Span::mixed_site());
        let generated = has_wait.then(|| ["break", "continue"].map(generate));
        if is_loop && has_wait {
            self.point(None);
        }
        let head = is_loop.then(|| if has_wait { self.flow.at } else { self.flow.mark() });
        let label = label.map(|label| label.name);
        self.targets.push(JumpTarget {
            label,
            head,
            exits: Vec::new(),
            generated: generated.clone(),
        });
        let mut node = body(self);
        let mut exits = self.targets.pop().map(|target| target.exits).unwrap_or_default();
        match head {
            Some(head) => self.flow.link(self.flow.at, head),
            None => exits.push(self.flow.at),
        }
        // What a closure uses counts even if it never returns.
        exits.extend(self.is_in_closure.then_some(self.flow.at));
        self.flow.join(&exits);
        let Some([exit, next]) = generated else { return Kind::default() };
        if is_loop {
            let body =
                Node { points: node.points.clone(), kind: Kind::Labelled(next, node.into()) };
            node = Node { points: first..self.points.len(), kind: Kind::Loop(first, body.into()) };
        }
        Kind::Labelled(exit, node.into())
    }

    /// Follows a `break` or a `continue`. Returns the label of the block that it must leave, if its target holds a wait.
    fn jump(
        &mut self,
        label: Option<&Lifetime>,
        is_continue: bool,
        keyword: Span,
    ) -> Option<Lifetime> {
        let target = self.targets.iter_mut().rfind(|target| match label {
            Some(label) => target.label.as_ref() == Some(label),
            None => target.head.is_some(),
        })?;
        match is_continue {
            true => self.flow.link(self.flow.at, target.head?),
            false => target.exits.push(self.flow.at),
        }
        self.flow.at = None;
        let mut generated = target.generated.as_ref()?[usize::from(is_continue)].clone();
        generated.set_span(Span::mixed_site().located_at(keyword));
        self.breaks.push(generated.clone());
        Some(generated)
    }

    /// Walks the value that a pattern is matched against. Its temporaries, and what the pattern leaves of it, live
    /// through the branch.
    fn scrutinee(&mut self, value: &mut Expr) -> Origin {
        let origin = self.scope.origin_of(value, false, self.this);
        self.visit_expr_mut(value);
        let is_place = matches!(bare(value), Expr::Path(_) | Expr::Field(_) | Expr::Index(_));
        if !(is_trivial(value) || is_place && !leaves_temporaries(value)) {
            self.declare(vec![Variable::temporaries()], true);
        }
        origin
    }

    /// Walks the path on which a condition holds, and lists those on which it fails.
    fn condition(&mut self, condition: &mut Expr, failures: &mut Vec<At>) {
        match condition {
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                self.condition(&mut both.left, failures);
                self.condition(&mut both.right, failures);
            }
            Expr::Let(test) => {
                let origin = self.scrutinee(&mut test.expr);
                failures.push(self.flow.at);
                self.bind(&mut test.pat, origin);
            }
            _ => {
                self.scope.note_trivial(condition);
                self.visit_expr_mut(condition);
                failures.push(self.flow.at);
            }
        }
    }

    fn if_else(
        &mut self,
        ExprIf { if_token, cond, then_branch, else_branch, .. }: &mut ExprIf,
        at: Position,
    ) -> Kind {
        let (depth, mut failures) = (self.scope.visible.len(), Vec::new());
        let head = self.track(|it| it.condition(cond, &mut failures));
        let condition = self.tokens(cond, at);
        let head = Code { tokens: quote!(#if_token #condition), ..head };
        let bindings = self.bindings_since(depth);
        let mut branches = vec![Branch::new(head, bindings, self.block(then_branch, at))];
        self.scope.visible.truncate(depth);
        let taken = self.flow.at;
        self.flow.join(&failures);
        if let Some((keyword, otherwise)) = else_branch {
            let head = Code { tokens: keyword.to_token_stream(), ..Code::default() };
            branches.push(Branch::new(head, Vec::new(), self.expr(otherwise, at)));
        }
        self.flow.join(&[taken, self.flow.at]);
        Kind::If(branches)
    }

    fn match_arms(
        &mut self,
        ExprMatch { match_token, expr, brace_token, arms, .. }: &mut ExprMatch,
        at: Position,
    ) -> Kind {
        let (depth, mut origin) = (self.scope.visible.len(), Origin::Unknown);
        let scrutinee = self.track(|it| origin = it.scrutinee(expr));
        let value = self.tokens(expr, at);
        let (arm_depth, mut entries) = (self.scope.visible.len(), vec![self.flow.at]);
        let (mut branches, mut ends) = (Vec::new(), Vec::new());
        for syn::Arm { attrs, pat, fat_arrow_token, body, .. } in arms {
            self.flow.join(&entries);
            entries = vec![self.flow.at];
            self.bind(pat, origin);
            let mut head = Code::default();
            if let Pat::Guard(guarded) = pat {
                head = self.track(|it| it.condition(&mut guarded.guard, &mut entries));
                self.tokens(&mut guarded.guard, at);
            }
            if at != Position::Opaque {
                self.refuse_cfg(attrs, &*body);
                head.tokens = quote!(#(#attrs)* #pat #fat_arrow_token);
            }
            branches.push(Branch {
                lints: lints(attrs),
                head,
                bindings: self.bindings_since(depth),
                body: self.expr(body, at),
            });
            ends.push(self.flow.at);
            self.scope.visible.truncate(arm_depth);
        }
        self.scope.visible.truncate(depth);
        self.flow.join(&ends);
        Kind::Match(
            Code { tokens: quote!(#match_token #value), ..scrutinee },
            brace_token.span.join(),
            branches,
        )
    }

    /// A `for` that holds a wait becomes what the compiler makes of one, with a cursor for its iterator:
    /// `match begin(items) { mut cursor => loop { match advance(&mut cursor) { Some(pattern) => body, None => break } } }`.
    fn for_loop(
        &mut self,
        ExprForLoop { label, for_token, pat, expr, body, .. }: &mut ExprForLoop,
        at: Position,
    ) -> Kind {
        let depth = self.scope.visible.len();
        let (is_trivial, has_temporaries) = match bare(expr) {
            Expr::Range(range) => {
                for bound in [&range.start, &range.end].into_iter().flatten() {
                    self.scope.note_trivial(bound);
                }
                (true, false)
            }
            items => (is_trivial(items), !is_trivial(items) && leaves_temporaries(items)),
        };
        let origin = if is_trivial { Origin::Trivial } else { Origin::Unknown };
        let Code { tokens: items, diverges, breaks } = self.code(expr, at);
        self.declare(Vec::from_iter(has_temporaries.then(Variable::temporaries)), true);
        let (first, last) = end_spans(&items);
        let (cursor_id, keyword) =
            (self.scope.variables.len(), Span::mixed_site().located_at(for_token.span));
        let cursor =
            format_ident!("__cursor_{cursor_id}", span = Span::mixed_site().located_at(first));
        let variable = Variable {
            ident: Some(cursor.clone()),
            mutability: quote!(mut),
            origin,
            is_cursor: true,
            ..Variable::temporaries()
        };
        self.declare(vec![variable], true);
        let bindings = self.bindings_since(depth);

        let code = |tokens| Code { tokens, ..Code::default() };
        let inside = if at == Position::Opaque { at } else { Position::Statement };
        let mut step = |it: &mut Self| {
            it.flow.access(cursor_id, Access::Borrow, first);
            let (depth, has_item) = (it.scope.visible.len(), it.flow.at);
            let label = it.jump(None, false, keyword);
            let exit = Code {
                tokens: quote_spanned!(keyword=> break #label),
                diverges: true,
                breaks: Vec::from_iter(label),
            };
            it.flow.at = has_item;
            it.declare(
                Vec::from_iter((!is_trivial && !is_one_name(pat)).then(Variable::temporaries)),
                true,
            );
            it.bind(pat, origin);
            let head = code(quote_spanned!(keyword=> __sq::Some(#pat) =>));
            let some = Branch::new(head, it.bindings_since(depth), it.block(body, inside));
            it.scope.visible.truncate(depth);
            let body = Node { points: 0..0, kind: Kind::Code(exit) };
            let none = Branch::new(code(quote!(__sq::None =>)), Vec::new(), body);
            let next = quote_spanned!(keyword=> match __sq::Cursor::advance(&mut #cursor));
            Kind::Match(code(next), keyword, vec![none, some])
        };
        let body = self.node(|it| it.target(label.clone(), true, at, &mut |it| it.node(&mut step)));
        self.scope.visible.truncate(depth);
        let argument = quote_spanned!(last=> (#items));
        let begin = Code {
            tokens: quote_spanned!(first=> match __sq::ForLoop::begin #argument),
            diverges,
            breaks,
        };
        Kind::Match(begin, keyword, vec![Branch::new(code(quote!(mut #cursor =>)), bindings, body)])
    }

    /// A save names a wait by its number, which must not depend on the configuration.
    pub fn refuse_cfg(&mut self, attrs: &[syn::Attribute], code: impl ToTokens) {
        let cfgs = cfgs(attrs);
        if !cfgs.is_empty() && find_wait(code).is_some() {
            self.errors.add(
                cfgs,
                "`#[cfg]` cannot remove a wait: write `if cfg!(..) { .. }` in its place",
            );
        }
    }
}

/// Parses a macro's one argument, which may have a comma after it.
fn only<T: Parse>(input: ParseStream<'_>) -> syn::Result<T> {
    let argument = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    Ok(argument)
}
