//! Lets an assignment through `this` read from `this`.
//!
//! `Live` reaches its fields through `DerefMut`, so in `this.a += this.b` the left side borrows all
//! of `this` before the right side runs, unless both are numbers. Evaluating the right side and the
//! indices first avoids that.

use proc_macro2::{Group, Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Item, parse_quote};

use crate::common::syntax::mentions;

/// Leaves a body as it came if nothing in it needs rewriting, or if it does not parse.
pub fn rewrite(body: &mut Group, this: &Ident) {
    let Ok(mut block) = syn::parse2::<Block>(body.to_token_stream()) else { return };
    let mut hoister = Hoister { this, has_rewritten: false };
    hoister.visit_block_mut(&mut block);
    if hoister.has_rewritten
        && let Ok(rewritten) = syn::parse2(block.into_token_stream())
    {
        *body = rewritten;
    }
}

/// Rewrites `this.a[i] += v` as `match (v, i) { (hoisted_0, hoisted_1) => this.a[hoisted_1] += hoisted_0 }`, where `v`
/// or `i` reads `this`.
struct Hoister<'a> {
    this: &'a Ident,
    has_rewritten: bool,
}

impl VisitMut for Hoister<'_> {
    /// Skips nested items, which cannot see the hook's `this`.
    fn visit_item_mut(&mut self, _: &mut Item) {}

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let (place, value, is_compound) = match expr {
            Expr::Assign(assign) => (&mut *assign.left, &mut *assign.right, false),
            Expr::Binary(binary) if assigns(binary.op) => {
                (&mut *binary.left, &mut *binary.right, true)
            }
            _ => return,
        };
        let mut indices = Vec::new();
        if !self.collect_indices(place, &mut indices) {
            return;
        }
        let reads_this = |expr: &Expr| mentions(expr, &|ident| ident == self.this);
        // A plain `=` already evaluates its right side first, so only its indices can conflict.
        if !(is_compound && reads_this(value) || indices.iter().any(|index| reads_this(index))) {
            return;
        }
        let mut names = Vec::new();
        let mut hoisted = Vec::<TokenStream>::new();
        for part in [value].into_iter().chain(indices).filter(|part| !matches!(part, Expr::Lit(_)))
        {
            // Mixed-site hygiene keeps the name from clashing with the user's, while errors still point at `part`.
            let located = Span::mixed_site().located_at(syn::spanned::Spanned::span(part));
            let name = format_ident!("hoisted_{}", names.len(), span = located);
            hoisted.push(std::mem::replace(part, parse_quote!(#name)).into_token_stream());
            names.push(name);
        }
        // Unlike `let`, `match` keeps the temporaries alive for as long as the assignment did.
        *expr = Expr::Verbatim(quote!(match (#(#hoisted,)*) { (#(#names,)*) => #expr }));
        self.has_rewritten = true;
    }
}

impl Hoister<'_> {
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

/// Whether the operator is a compound assignment.
fn assigns(op: BinOp) -> bool {
    use BinOp::*;
    matches!(
        op,
        AddAssign(_)
            | SubAssign(_)
            | MulAssign(_)
            | DivAssign(_)
            | RemAssign(_)
            | BitXorAssign(_)
            | BitAndAssign(_)
            | BitOrAssign(_)
            | ShlAssign(_)
            | ShrAssign(_)
    )
}
