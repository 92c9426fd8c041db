//! A body as the emitter sees it. Only the constructs that hold a wait have structure, and the rest is tokens.

use std::ops::Range;

use proc_macro2::{Ident, Span, TokenStream};
use syn::Lifetime;

use super::flow::{At, Need};

/// Indices into the lists of [`Body`]. Both count in source order.
pub type VariableId = usize;
pub type PointId = usize;

pub struct Body {
    /// What each parameter binds.
    pub params: Vec<Vec<Binding>>,
    /// The items at the top level, which are emitted once.
    pub items: TokenStream,
    pub root: Node,
    pub variables: Vec<Variable>,
    pub points: Vec<Point>,
}

pub struct Variable {
    /// `None` for the temporaries of a `match` or an `if let`, which live through its arms.
    pub ident: Option<Ident>,
    /// Its `mut`, and the `#[cfg]`s of its declaration.
    pub mutability: TokenStream,
    pub cfgs: TokenStream,
    pub origin: Origin,
    /// Whether it is the state of a `for` loop.
    pub is_cursor: bool,
    /// Whether its declaration gives it a value.
    pub is_initialized: bool,
}

impl Variable {
    pub fn temporaries() -> Self {
        let (mutability, cfgs) = Default::default();
        let origin = Origin::Unknown;
        Self { ident: None, mutability, cfgs, origin, is_cursor: false, is_initialized: false }
    }

    /// The need for it, given what the flow graph shows. Assigning to a plain value that lacks `mut` is a mistake. If that
    /// value is kept, the compiler reports the user's own assignment and no generated one.
    pub fn refine(&self, need: Need) -> Need {
        let is_fixed = self.is_initialized && self.mutability.is_empty();
        match need {
            Need::Name(span) if is_fixed && self.origin == Origin::Trivial => Need::Value(span),
            _ => need,
        }
    }
}

/// What the syntax of a variable's declaration shows of its value.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Unknown,
    /// It has no destructor, so nothing shows when it is dropped.
    Trivial,
    /// It is a reference that cannot be `'static`.
    Reference,
    /// It comes from borrowing `this` or a local, so it cannot be `'static` if it is a reference.
    Borrowed,
    /// It holds a closure, whose type differs in each copy of the code.
    Closure,
}

/// What a statement or a pattern brings into scope.
#[derive(Clone)]
pub enum Binding {
    Variable(VariableId),
    /// A `macro_rules!`, which sees the variables before it.
    Macro(TokenStream),
}

/// A place from which the body can go on.
pub struct Point {
    /// `None` where paths meet: at the head of a loop, or after a statement that holds waits.
    pub wait: Option<Wait>,
    pub at: At,
    /// The variables in scope, outermost first, and what the code after it needs of each.
    pub scope: Vec<(VariableId, Need)>,
}

pub struct Wait {
    pub kind: WaitKind,
    pub argument: Code,
    /// Whether a `let` takes its value.
    pub is_value: bool,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WaitKind {
    Plain,
    For,
    Until,
}

impl WaitKind {
    pub fn of(name: &Ident) -> Option<Self> {
        [Self::Plain, Self::For, Self::Until].into_iter().find(|kind| name == kind.name())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "wait",
            Self::For => "wait_for",
            Self::Until => "wait_until",
        }
    }
}

/// Tokens that hold no wait.
#[derive(Default)]
pub struct Code {
    pub tokens: TokenStream,
    /// Whether it never reaches its end.
    pub diverges: bool,
    /// The labels of the nodes that it may `break` out of.
    pub breaks: Vec<Lifetime>,
}

/// An expression or a statement.
#[derive(Default)]
pub struct Node {
    /// The points inside it.
    pub points: Range<PointId>,
    pub kind: Kind,
}

pub enum Kind {
    Code(Code),
    Wait(PointId),
    Block(Block),
    /// A labelled block. A loop is in one for `break`, and its body in another for `continue`.
    Labelled(Lifetime, Box<Node>),
    /// `if` with its one or two branches. The keyword is in the first one's head.
    If(Vec<Branch>),
    /// `match` and the scrutinee, the braces, and the arms.
    Match(Code, Span, Vec<Branch>),
    Loop(PointId, Box<Node>),
}

impl Default for Kind {
    fn default() -> Self {
        Self::Code(Code::default())
    }
}

pub struct Branch {
    /// The lint attributes of an arm, for the copies of its body that have no head.
    pub lints: TokenStream,
    /// `if` and the condition, `else`, or an arm up to its `=>`.
    pub head: Code,
    pub bindings: Vec<Binding>,
    pub body: Node,
}

impl Branch {
    pub fn new(head: Code, bindings: Vec<Binding>, body: Node) -> Self {
        Self { lints: TokenStream::new(), head, bindings, body }
    }
}

pub struct Block {
    pub braces: Span,
    /// Its items, which are in scope in all of it.
    pub items: TokenStream,
    pub statements: Vec<Statement>,
}

#[derive(Default)]
pub struct Statement {
    /// Its lint attributes, if it holds a wait.
    pub lints: TokenStream,
    /// `let pattern =`.
    pub before: TokenStream,
    pub node: Node,
    /// The `else` of a `let`, and the semicolon.
    pub after: Code,
    /// Whether it is a `let` that takes its type from the node.
    pub infers_type: bool,
    pub bindings: Vec<Binding>,
    /// The point after it.
    pub end: Option<PointId>,
}
