//! Generates a `match` with an arm for each point from which a body can go on.
//!
//! An arm is the rest of the function as ordinary structured Rust, up to the next waits: it reopens the blocks around its
//! point, and declares their variables again in order. So the compiler itself keeps the meaning of moves, borrows,
//! temporaries and drop order.
//!
//! Code that follows a branch or a loop can be reached from several waits. Where paths meet, an arm returns to the runtime
//! and goes on at once in an arm for that point, so that the code is emitted once. It cannot if that would drop a value
//! early or lose one, and then the code is copied. The compiler reports identical errors in the copies once.
//!
//! The compiler infers types in source order, and a copy may put a variable's use before the statement that gives it its
//! type. So copies are preceded by an *outline*: the whole body in one piece, which is type-checked and never runs.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Lifetime;

use super::flow::Need;
use super::locals::{Locals, run};
use super::tree::{
    Binding, Block, Body, Branch, Code, Kind, Node, Origin, PointId, Statement, Wait, WaitKind,
};
use crate::common::output::end_spans;

/// Tokens, and whether control can reach their end in this arm.
struct Emitted {
    tokens: TokenStream,
    completes: bool,
}

pub struct Emitter<'a, 'l> {
    body: &'a Body,
    locals: &'l mut Locals<'a>,
    /// The value that the function returns at a wait.
    ok: TokenStream,
    /// For each point, whether some arm goes on there.
    is_wanted: Vec<bool>,
    /// For each variable in scope, whether it may have a value in this arm.
    has_value: Vec<bool>,
    /// The labels that this arm has broken out of so far.
    breaks: Vec<Lifetime>,
    /// The `let`s whose copies share a witness of their type.
    witnessed: Vec<&'a Statement>,
    has_copies: bool,
    is_outline: bool,
}

impl<'a, 'l> Emitter<'a, 'l> {
    pub fn new(body: &'a Body, locals: &'l mut Locals<'a>, ok: TokenStream) -> Self {
        let (is_wanted, has_value) =
            (vec![false; body.points.len()], vec![false; body.variables.len()]);
        Self {
            body,
            locals,
            ok,
            is_wanted,
            has_value,
            breaks: Vec::new(),
            witnessed: Vec::new(),
            has_copies: false,
            is_outline: false,
        }
    }

    /// `params` has the statements that bind each parameter. The arms are in source order, in which the compiler infers
    /// types.
    pub fn emit(mut self, params: &[TokenStream]) -> TokenStream {
        let body = self.body;
        let mut start = TokenStream::new();
        for (param, bindings) in params.iter().zip(&body.params) {
            start.extend([param.clone(), self.declared(bindings)]);
        }
        let root = self.node(&body.root, None).tokens;
        let mut arms: Vec<Option<TokenStream>> = vec![None; body.points.len()];
        while let Some(point) = (0..arms.len()).find(|&it| self.is_wanted[it] && arms[it].is_none())
        {
            self.breaks.clear();
            let params = self.restored(&body.params.concat(), point);
            let (number, rest) = (self.number(point), self.node(&body.root, Some(point)).tokens);
            arms[point] = Some(quote!(#number => { #params return #rest; }));
        }
        // A second copy of a closure would have another type.
        let outline = (self.has_copies && self.locals.closures().next().is_none()).then(|| {
            self.is_outline = true;
            let root = self.node(&body.root, None).tokens;
            quote!(if false { __sq::never(); #start return #root; })
        });
        let (run, witnesses) = (run(), (0..self.witnessed.len()).map(witness));
        quote! {
            #(let #witnesses = __sq::PhantomData;)*
            #outline
            match #run.point {
                __sq::Run::START => { #start return #root; }
                #(#arms)*
                _ => __sq::never(),
            }
        }
    }

    /// The runtime's number for a point. Waits come first, so that their numbers depend on no other code.
    fn number(&self, point: PointId) -> usize {
        let points = &self.body.points;
        match points[point].wait {
            Some(_) => points[..point].iter().filter(|it| it.wait.is_some()).count(),
            None => points.len() + point,
        }
    }

    /// What follows the declaration of `bindings` in the user's own code.
    fn declared(&mut self, bindings: &[Binding]) -> TokenStream {
        let each = |binding: &Binding| match *binding {
            Binding::Macro(ref definition) => definition.clone(),
            Binding::Variable(id) => {
                self.has_value[id] = true;
                self.locals.after_declaration(id)
            }
        };
        bindings.iter().map(each).collect()
    }

    /// Brings `bindings` back into scope on resuming at a point.
    fn restored(&mut self, bindings: &[Binding], point: PointId) -> TokenStream {
        let each = |binding: &Binding| match *binding {
            Binding::Macro(ref definition) => definition.clone(),
            Binding::Variable(id) => {
                let found = self.body.points[point].scope.iter().find(|it| it.0 == id);
                let need = found.map_or(Need::Nothing, |it| it.1);
                self.has_value[id] = !matches!(need, Need::Nothing);
                self.locals.restore(id, need)
            }
        };
        bindings.iter().map(each).collect()
    }

    /// Returns from the function, to go on at `point` after `wait`.
    fn suspend(&mut self, point: PointId, wait: TokenStream) -> Emitted {
        self.is_wanted[point] = true;
        let scope = &self.body.points[point].scope;
        let stores: TokenStream =
            scope.iter().map(|&(id, need)| self.locals.store(id, need)).collect();
        let (run, number, ok) = (run(), self.number(point), &self.ok);
        let tokens = quote_spanned!(Span::mixed_site()=> {
            let __wait = #wait;
            #run.suspend(#number, __wait);
            #stores
            return #ok;
        });
        Emitted { tokens, completes: false }
    }

    /// Goes on in the arm of a point where paths meet, if nothing would show the difference. A kept closure must be
    /// emitted once, so where its declaration may still come, what is not needed any more is dropped early.
    fn jump(&mut self, point: PointId) -> Option<Emitted> {
        let scope = &self.body.points[point].scope;
        let may_precede_closure =
            self.locals.closures().any(|closure| scope.iter().all(|&(id, _)| id != closure));
        let can_pass = |&(id, need): &(usize, Need)| match need {
            Need::Value(_) => self.locals.index_of(id).is_some(),
            Need::Name(_) | Need::Nothing => {
                !self.has_value[id]
                    || self.body.variables[id].origin == Origin::Trivial
                    || may_precede_closure
            }
        };
        let can_jump = !self.is_outline && scope.iter().all(can_pass);
        self.has_copies |= !can_jump;
        can_jump.then(|| self.suspend(point, quote!(__sq::Wait::Jump)))
    }

    fn code(&mut self, code: &Code) -> Emitted {
        self.breaks.extend_from_slice(&code.breaks);
        Emitted { tokens: code.tokens.clone(), completes: !code.diverges }
    }

    /// Emits a node from its start, or from the point `from` inside it.
    fn node(&mut self, node: &'a Node, from: Option<PointId>) -> Emitted {
        match (&node.kind, from) {
            (Kind::Code(code), _) => self.code(code),
            (&Kind::Wait(point), _) if self.is_outline => {
                let (suspend, resume) =
                    (self.wait(point, false).tokens, self.wait(point, true).tokens);
                let is_value = self.body.points[point].wait.as_ref().is_some_and(|it| it.is_value);
                let tokens = quote!({ if false #suspend; #resume });
                Emitted {
                    tokens: if is_value { quote!((#tokens)) } else { tokens },
                    completes: true,
                }
            }
            (&Kind::Wait(point), _) => self.wait(point, from.is_some()),
            (Kind::Block(block), _) => self.block(block, from),
            (Kind::Labelled(label, inner), _) => {
                let earlier = self.breaks.len();
                let Emitted { tokens, completes } = self.node(inner, from);
                let is_left = self.breaks[earlier..].contains(label);
                Emitted { tokens: quote!(#label: { #tokens }), completes: completes || is_left }
            }
            (&Kind::Loop(head, ref body), _) => {
                let rest = from.filter(|&point| point != head).map(|_| self.node(body, from));
                let again = match &rest {
                    Some(rest) if !rest.completes => quote!(__sq::never()),
                    _ => self.repeat(head, body, from == Some(head)),
                };
                let rest = rest.map(|Emitted { tokens, .. }| quote!(#tokens;));
                Emitted { tokens: quote!({ #rest #again }), completes: false }
            }
            (Kind::If(branches) | Kind::Match(_, _, branches), Some(point)) => {
                let Some(branch) = branches.iter().find(|it| it.body.points.contains(&point))
                else {
                    unreachable!("each point of a branching node is in a branch")
                };
                let restored = self.restored(&branch.bindings, point);
                let Emitted { tokens, completes } = self.node(&branch.body, from);
                let lints = &branch.lints;
                Emitted { tokens: quote!({ #restored #lints #tokens }), completes }
            }
            (Kind::If(branches), None) => {
                let mut all =
                    Emitted { tokens: TokenStream::new(), completes: branches.len() == 1 };
                for branch in branches {
                    self.branch(
                        branch,
                        !matches!(branch.body.kind, Kind::Block(_) | Kind::If(_)),
                        &mut all,
                    );
                }
                all
            }
            (Kind::Match(scrutinee, braces, branches), None) => {
                let scrutinee = self.code(scrutinee).tokens;
                let mut all = Emitted { tokens: TokenStream::new(), completes: false };
                for branch in branches {
                    self.branch(branch, false, &mut all);
                    all.tokens.extend(quote!(,));
                }
                let arms = all.tokens;
                Emitted { tokens: quote_spanned!(*braces=> #scrutinee { #arms }), ..all }
            }
        }
    }

    fn repeat(&mut self, head: PointId, body: &'a Node, is_own_arm: bool) -> TokenStream {
        if !is_own_arm && let Some(jump) = self.jump(head) {
            return jump.tokens;
        }
        let body = self.node(body, None).tokens;
        quote!(loop { #body })
    }

    fn branch(
        &mut self,
        Branch { head, bindings, body, .. }: &'a Branch,
        needs_braces: bool,
        all: &mut Emitted,
    ) {
        let (head, declared) = (self.code(head).tokens, self.declared(bindings));
        let Emitted { tokens, completes } = self.node(body, None);
        let is_bare = declared.is_empty() && !needs_braces;
        all.tokens.extend(if is_bare {
            quote!(#head #tokens)
        } else {
            quote!(#head { #declared #tokens })
        });
        all.completes |= completes;
    }

    fn wait(&mut self, point: PointId, is_resumed: bool) -> Emitted {
        let Some(Wait { kind, argument, is_value, span }) = &self.body.points[point].wait else {
            unreachable!("the point of a wait has one")
        };
        let (value, run) = (&argument.tokens, run());
        let tokens = match (kind, is_resumed) {
            (WaitKind::Plain, false) => {
                let ((first, last), value) = (end_spans(value), self.code(argument).tokens);
                let value = quote_spanned!(last=> (#value));
                return self
                    .suspend(point, quote_spanned!(first=> __sq::Awaited::into_wait #value));
            }
            (WaitKind::For, false) => return self.suspend(point, quote!(__sq::Wait::Message)),
            (WaitKind::Until, false) => return self.suspend(point, quote!(__sq::Wait::Until)),
            (WaitKind::Plain, true) if *is_value => quote!(()),
            (WaitKind::Plain, true) => quote!({}),
            (WaitKind::For, true) if *is_value => {
                // The outline has it in a block, and an error must read the same in both.
                let message = quote_spanned!(*span=> __sq::message::<#value>(#run.message));
                quote!(({ #message }))
            }
            (WaitKind::For, true) => quote!({ let _ = __sq::message::<#value>; }),
            (WaitKind::Until, true) => {
                let condition = self.code(argument).tokens;
                let retry = self.suspend(point, quote!(__sq::Wait::Retry)).tokens;
                quote!(if (#condition) {} else #retry)
            }
        };
        Emitted { tokens, completes: true }
    }

    fn block(
        &mut self,
        Block { braces, items, statements }: &'a Block,
        mut from: Option<PointId>,
    ) -> Emitted {
        let (mut tokens, mut completes) = (items.clone(), true);
        for (index, statement) in statements.iter().enumerate() {
            if let Some(point) = from.filter(|point| !statement.node.points.contains(point)) {
                tokens.extend(self.restored(&statement.bindings, point));
                from = from.filter(|_| statement.end != from);
                continue;
            }
            let emitted = self.statement(statement, from.take());
            tokens.extend(emitted.tokens);
            completes = emitted.completes;
            if !completes {
                tokens.extend((index + 1 < statements.len()).then(|| quote!(__sq::never())));
                break;
            }
        }
        Emitted { tokens: quote_spanned!(*braces=> { #tokens }), completes }
    }

    fn statement(&mut self, statement: &'a Statement, from: Option<PointId>) -> Emitted {
        let Statement { lints, before, node, after, infers_type, bindings, end } = statement;
        let Emitted { tokens: mut value, completes } = self.node(node, from);
        if !completes {
            // The statement's own `let` is left out, since nothing would give its variables their types.
            let is_code = matches!(node.kind, Kind::Code(_));
            return Emitted {
                tokens: if is_code { value } else { quote!(#lints #value; __sq::never();) },
                completes,
            };
        }
        let mut evaluation = None;
        if *infers_type {
            let known = self.witnessed.iter().position(|&other| std::ptr::eq(other, statement));
            let witness = witness(known.unwrap_or(self.witnessed.len()));
            self.witnessed.extend(known.is_none().then_some(statement));
            // The rest of a branch may call a function that never returns. Variables that are declared only after that
            // call are not reported as unused.
            if from.is_some() {
                let result = Ident::new("__result", Span::mixed_site());
                evaluation = Some(quote!(#lints let #result = __sq::typed(#witness, #value);));
                value = quote!(#result);
            }
            value = quote!(__sq::typed(#witness, #value));
        }
        let (after, declared) = (self.code(after).tokens, self.declared(bindings));
        let jump = end.and_then(|point| self.jump(point));
        let (completes, jump) =
            (jump.is_none(), jump.map(|Emitted { tokens, .. }| quote!(; #tokens;)));
        Emitted {
            tokens: quote!(#evaluation #lints #before #value #after #declared #jump),
            completes,
        }
    }
}

fn witness(index: usize) -> Ident {
    format_ident!("__value_{index}", span = Span::mixed_site())
}
