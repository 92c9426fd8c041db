//! Lets an assignment through `this` read from `this`.
//!
//! `Live` reaches its fields through `DerefMut`, so the left side of an assignment borrows all of `this`. That can
//! conflict with the *operands*, which are the right side and the indices, in two ways:
//!
//! | Conflict | Example | Remedy |
//! |---|---|---|
//! | The left side runs first | `this.a += this.b` | Evaluate the operands first, in a `match` |
//! | A temporary with a destructor still borrows `this` | `this.a = this.iter().next()` | Drop it before assigning |
//!
//! An operand may itself borrow from a temporary, as in `this.a += this.b.to_uppercase().trim()`, and that one must not
//! be dropped. Where syntax cannot tell the two apart the operand's type decides: see `assign_by_type`.

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Item, Local, Pat};

use super::temporaries::{is_computed, leaves_temporaries};
use crate::common::syntax::{bare, mentions};

/// Leaves a body as it came if nothing in it needs rewriting, or if it does not parse.
pub fn rewrite(body: &mut Group, this: &Ident, crate_path: &TokenStream) {
    let Ok(mut block) = syn::parse2::<Block>(body.to_token_stream()) else { return };
    let mut hoister = Hoister::new(this, crate_path);
    hoister.visit_block_mut(&mut block);
    if hoister.has_rewritten
        && let Ok(rewritten) = syn::parse2(block.into_token_stream())
    {
        *body = rewritten;
    }
}

pub struct Hoister<'a> {
    this: &'a Ident,
    crate_path: &'a TokenStream,
    /// The variables that were declared as references into `this`, as in `let world = &*this.world`.
    aliases: Vec<Ident>,
    has_rewritten: bool,
}

/// The right side of an assignment, or an index on its left.
struct Operand<'e> {
    expr: &'e mut Expr,
    /// If it leaves temporaries that it may borrow from, the name of its role in `__private::operands`.
    role: Option<&'static str>,
}

impl VisitMut for Hoister<'_> {
    /// Skips nested items, which cannot see the hook's `this`.
    fn visit_item_mut(&mut self, _: &mut Item) {}

    fn visit_local_mut(&mut self, local: &mut Local) {
        visit_mut::visit_local_mut(self, local);
        let Some(init) = &local.init else { return };
        let (pattern, is_typed) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, matches!(*typed.ty, syn::Type::Reference(_))),
            untyped => (untyped, false),
        };
        if let Pat::Ident(variable) = pattern
            && (is_typed || matches!(bare(&init.expr), Expr::Reference(_)))
            && self.reads_this(&init.expr)
        {
            self.aliases.push(variable.ident.clone());
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        parenthesise_fragment(expr);
        let (place, value, operator) = match expr {
            Expr::Assign(assign) => (&mut *assign.left, &mut *assign.right, None),
            Expr::Binary(binary) => match compound_operator(binary.op) {
                Some(operator) => (&mut *binary.left, &mut *binary.right, Some(operator)),
                None => return,
            },
            _ => return,
        };
        let is_simple_place = !leaves_temporaries(place);
        let mut indices = Vec::new();
        if !self.collect_indices(place, &mut indices) {
            return;
        }
        // Hoisting changes the order of evaluation. An alias may borrow nothing of `this` after all, so it is a reason
        // to hoist only where the left side has no calls to reorder.
        let names_this = |expr: &Expr| mentions(expr, &|ident| ident == self.this);
        let leaves_borrow = leaves_temporaries(value) && self.reads_this(value);
        // A plain `=` already evaluates its right side first, so only its indices can be out of order.
        let must_hoist = indices.iter().any(|index| names_this(index))
            || operator.is_some()
                && (names_this(value) || leaves_borrow && is_simple_place && indices.is_empty());
        if !must_hoist {
            if operator.is_none() && leaves_borrow {
                drop_temporaries(value);
                self.has_rewritten = true;
            }
            return;
        }

        let indices = indices.into_iter().map(|index| Operand::new(index, Some("Plain")));
        let operands = [Operand::new(value, operator)].into_iter().chain(indices);
        let operands: Vec<_> = operands.filter(|it| !matches!(it.expr, Expr::Lit(_))).collect();
        let may_conflict = operands.iter().any(|it| it.role.is_some() && self.reads_this(it.expr));
        let mut names = Vec::new();
        let mut values = Vec::new();
        let mut in_doubt = Vec::new();
        for mut operand in operands {
            if may_conflict {
                operand = operand.without_borrow();
            }
            let name = format_ident!("hoisted_{}", names.len(), span = generated_at(operand.expr));
            values.push(std::mem::replace(operand.expr, Expr::Verbatim(name.to_token_stream())));
            in_doubt.extend(operand.role.map(|role| (name.clone(), role)));
            names.push(name);
        }
        let (values, names) = (quote!((#(#values,)*)), quote!((#(#names,)*)));
        *expr = Expr::Verbatim(if may_conflict {
            self.assign_by_type(expr, &values, &names, &in_doubt)
        } else {
            // Unlike `let`, `match` keeps the temporaries alive for as long as the assignment did.
            quote!(match #values { #names => #expr })
        });
        self.has_rewritten = true;
    }
}

impl<'e> Operand<'e> {
    /// `role` is `None` for the right side of a plain `=`. That is stored in the world, so it cannot be a borrow of a
    /// temporary. Its temporaries are dropped at once, and so are those of a computed value.
    fn new(expr: &'e mut Expr, role: Option<&'static str>) -> Self {
        if !leaves_temporaries(expr) {
            return Self { expr, role: None };
        }
        let role = role.filter(|_| !is_computed(expr));
        if role.is_none() {
            drop_temporaries(expr);
        }
        Self { expr, role }
    }

    /// Narrows `&call()` or `call().as_str()` to the call. Hoisting only that gives an owned value, which the
    /// assignment then borrows.
    fn without_borrow(self) -> Self {
        let is_call =
            |expr: &Expr| matches!(expr, Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_));
        let is_borrow = match &*self.expr {
            Expr::Reference(to) => to.mutability.is_none() && is_call(&to.expr),
            Expr::MethodCall(call) => {
                call.method == "as_str" && call.args.is_empty() && is_call(&call.receiver)
            }
            _ => false,
        };
        let expr = match (is_borrow, self.expr) {
            (true, Expr::Reference(to)) => &mut *to.expr,
            (true, Expr::MethodCall(call)) => &mut *call.receiver,
            (_, expr) => return Self { expr, role: self.role },
        };
        Self { role: leaves_temporaries(expr).then_some("Plain"), expr }
    }
}

impl<'a> Hoister<'a> {
    pub fn new(this: &'a Ident, crate_path: &'a TokenStream) -> Self {
        Self { this, crate_path, aliases: Vec::new(), has_rewritten: false }
    }

    fn reads_this(&self, expr: &Expr) -> bool {
        mentions(expr, &|ident| ident == self.this || self.aliases.contains(ident))
    }

    /// Generates the assignment twice: once while the operands' temporaries live, and once after they are dropped.
    /// Each is behind a gate, and the types of the operands `in_doubt` open one of the two. The borrow checker skips
    /// what follows a closed gate, as `__private::operands` explains.
    ///
    /// The types are examined after the first assignment, because that may be what lets the compiler infer them.
    fn assign_by_type(
        &self,
        assignment: &Expr,
        values: &TokenStream,
        names: &TokenStream,
        in_doubt: &[(Ident, &str)],
    ) -> TokenStream {
        let crate_path = self.crate_path;
        let module = quote!(#crate_path::__private::operands);
        let operands = in_doubt.iter().fold(quote!(#module::NONE), |list, (name, role)| {
            let role = format_ident!("{role}");
            quote!(#list.and(&#name, #module::#role))
        });
        quote_spanned!(Span::mixed_site()=> match #module::Gates::undecided() {
            #[allow(unreachable_code)]
            gates => {
                let operands = match #values {
                    #names => if gates.keeps_temporaries() {
                        gates.with_temporaries();
                        #assignment;
                        ::core::option::Option::None
                    } else {
                        gates.without_temporaries();
                        #operands.decide(gates);
                        ::core::option::Option::Some(#names)
                    }
                };
                if let ::core::option::Option::Some(#names) = operands {
                    gates.without_temporaries();
                    #assignment;
                }
            }
        })
    }

    /// Whether `place` starts at `this`. If so, `indices` has its indices from left to right.
    fn collect_indices<'e>(&self, place: &'e mut Expr, indices: &mut Vec<&'e mut Expr>) -> bool {
        let inner = match place {
            Expr::Path(path) => return path.path.is_ident(self.this),
            Expr::Index(index) => {
                let starts_at_this = self.collect_indices(&mut index.expr, indices);
                indices.push(&mut index.index);
                return starts_at_this;
            }
            Expr::Field(field) => &mut field.base,
            Expr::MethodCall(call) => &mut call.receiver,
            Expr::Try(tried) => &mut tried.expr,
            Expr::Unary(unary) => &mut unary.expr,
            Expr::Paren(paren) => &mut paren.expr,
            Expr::Group(group) => &mut group.expr,
            _ => return false,
        };
        self.collect_indices(inner, indices)
    }
}

/// The span for a generated token that stands for `expr`. Mixed-site hygiene keeps a name from clashing with the
/// user's and keeps lints quiet, while errors still point at `expr`.
fn generated_at(expr: &Expr) -> Span {
    Span::mixed_site().located_at(expr.span())
}

/// Wraps `expr` in a block, which drops its temporaries. That is the rule of the 2024 edition, and holds in any crate
/// because the braces are this macro's own. Unlike a `let`, a block passes on the expected type, so closures and
/// coercions are inferred as before.
fn drop_temporaries(expr: &mut Expr) {
    *expr = Expr::Verbatim(quote_spanned!(generated_at(expr)=> { #expr }));
}

/// Puts parentheses round a `macro_rules!` fragment whose meaning depends on precedence. The compiler ignores the
/// invisible group of a fragment once a macro has rebuilt it, so `$sum * 2` would double only the last term.
fn parenthesise_fragment(expr: &mut Expr) {
    let Expr::Group(group) = expr else { return };
    let has_operator = match &*group.expr {
        Expr::Binary(_) | Expr::Unary(_) | Expr::Cast(_) | Expr::Range(_) => true,
        Expr::Reference(_) | Expr::Closure(_) | Expr::Struct(_) => true,
        Expr::Lit(literal) => literal.to_token_stream().to_string().starts_with('-'),
        _ => false,
    };
    if has_operator {
        let paren_token = syn::token::Paren(generated_at(&group.expr));
        let inner = std::mem::replace(&mut *group.expr, Expr::PLACEHOLDER);
        *expr = Expr::Paren(syn::ExprParen { attrs: Vec::new(), paren_token, expr: inner.into() });
    }
}

/// The role of the right side of a compound assignment, or `None` for any other operator.
pub fn compound_operator(op: BinOp) -> Option<&'static str> {
    Some(match op {
        BinOp::AddAssign(_) => "Add",
        BinOp::SubAssign(_) => "Sub",
        BinOp::MulAssign(_) => "Mul",
        BinOp::DivAssign(_) => "Div",
        BinOp::RemAssign(_) => "Rem",
        BinOp::BitXorAssign(_) => "BitXor",
        BinOp::BitAndAssign(_) => "BitAnd",
        BinOp::BitOrAssign(_) => "BitOr",
        BinOp::ShlAssign(_) => "Shl",
        BinOp::ShrAssign(_) => "Shr",
        _ => return None,
    })
}
