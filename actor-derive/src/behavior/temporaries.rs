//! Tells from an expression's syntax whether it may leave temporaries that live to the end of its statement.

use syn::{BinOp, Expr, UnOp};

use crate::common::syntax::bare;

/// Whether evaluating `expr` by value may leave a temporary behind, as `iter()` is left in `iter().next()`. A result
/// that is moved straight into a call or an operator leaves none. When in doubt, the answer is yes.
pub fn leaves_temporaries(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Lit(_) | Expr::Path(_) | Expr::Closure(_) => false,
        Expr::Field(field) => is_temporary(&field.base),
        Expr::Reference(reference) => is_temporary(&reference.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => is_temporary(&unary.expr),
        Expr::Index(index) => is_temporary(&index.expr) || leaves_temporaries(&index.index),
        Expr::MethodCall(call) => {
            is_temporary(&call.receiver) || call.args.iter().any(leaves_temporaries)
        }
        Expr::Call(call) => is_temporary(&call.func) || call.args.iter().any(leaves_temporaries),
        Expr::Unary(unary) => leaves_temporaries(&unary.expr),
        Expr::Cast(cast) => leaves_temporaries(&cast.expr),
        Expr::Try(tried) => leaves_temporaries(&tried.expr),
        Expr::Binary(binary) if is_arithmetic(binary.op) => {
            leaves_temporaries(&binary.left) || leaves_temporaries(&binary.right)
        }
        // A comparison borrows its operands.
        Expr::Binary(binary) => is_temporary(&binary.left) || is_temporary(&binary.right),
        Expr::Tuple(tuple) => tuple.elems.iter().any(leaves_temporaries),
        _ => true,
    }
}

/// Whether `expr` is the result of an operator or a cast, and so is a new value that borrows from no temporary.
pub fn is_computed(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Binary(_) | Expr::Cast(_) => true,
        Expr::Unary(unary) => !matches!(unary.op, UnOp::Deref(_)),
        _ => false,
    }
}

/// Whether borrowing `expr` may make a temporary, as borrowing anything but a variable or a part of one does.
fn is_temporary(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Lit(_) | Expr::Path(_) => false,
        place @ (Expr::Field(_) | Expr::Index(_)) => leaves_temporaries(place),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => is_temporary(&unary.expr),
        _ => true,
    }
}

fn is_arithmetic(op: BinOp) -> bool {
    matches!(op, BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Div(_) | BinOp::Rem(_))
}
