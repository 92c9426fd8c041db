//! The scheduling options, which actors and components share.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, ExprUnary, Lit, Path, UnOp};

use super::errors::suggestion;
use super::options::Options;
use super::output::fail_if;

const GROUPS: [&str; 4] = ["PrePhysics", "DuringPhysics", "PostPhysics", "PostUpdateWork"];

pub struct Scheduling {
    tick_when_paused: bool,
    always_run: bool,
    tick_off: bool,
    pub tick_group: Option<Ident>,
    tick_interval: Option<Interval>,
}

/// The value of `tick_interval`.
enum Interval {
    /// A number, which the macro has validated.
    Literal(f32),
    /// Any other expression, which the generated code validates at compile time.
    Constant(Box<Expr>),
}

const BAD_INTERVAL: &str = "`tick_interval` is a number of seconds, finite and not negative: write `tick_interval = 0.5`, or remove it to tick every frame";

impl Scheduling {
    pub fn parse(options: &mut Options<'_>) -> Self {
        Self {
            tick_when_paused: options.flag("tick_when_paused").is_some(),
            always_run: options.flag("always_run").is_some(),
            tick_off: options.flag("tick_off").is_some(),
            tick_group: parse_group(options),
            tick_interval: parse_interval(options),
        }
    }

    /// The `Option<TickGroup>` expression for the `tick_group` option.
    pub fn group(&self) -> TokenStream {
        match &self.tick_group {
            Some(group) => quote!(__ac::Some(__ac::TickGroup::#group)),
            None => quote!(__ac::None),
        }
    }
}

fn parse_group(options: &mut Options<'_>) -> Option<Ident> {
    let group = options.value::<Path>("tick_group", "PostPhysics")?.segments.pop()?.ident;
    if !GROUPS.iter().any(|known| group == known) {
        let suggestion = suggestion(&group.to_string(), &GROUPS);
        options.errors.add(&group, format!("there is no tick group `{group}`: {suggestion}"));
        return None;
    }
    Some(group)
}

fn parse_interval(options: &mut Options<'_>) -> Option<Interval> {
    let expr: Expr = options.value("tick_interval", "0.5")?;
    let seconds = match &expr {
        Expr::Lit(ExprLit { lit: Lit::Float(number), .. }) => number.base10_parse().ok(),
        Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
        Expr::Lit(_) | Expr::Unary(ExprUnary { op: UnOp::Neg(_), .. }) => None,
        _ => return Some(Interval::Constant(Box::new(expr))),
    };
    let seconds = seconds.filter(|seconds: &f32| seconds.is_finite() && *seconds >= 0.0);
    if seconds.is_none() {
        options.errors.add(expr, BAD_INTERVAL);
    }
    seconds.map(Interval::Literal)
}

/// Generates the `Scheduling` expression.
impl ToTokens for Scheduling {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { tick_when_paused, always_run, tick_off, .. } = self;
        let has_options = *tick_when_paused
            || *always_run
            || *tick_off
            || self.tick_group.is_some()
            || self.tick_interval.is_some();
        if !has_options {
            tokens.extend(quote!(__ac::Scheduling::DEFAULT));
            return;
        }
        let group = self.group();
        let interval = match &self.tick_interval {
            None => quote!(0.0),
            Some(Interval::Literal(seconds)) => Literal::f32_suffixed(*seconds).into_token_stream(),
            Some(Interval::Constant(expr)) => {
                let is_bad = quote!(!(__SECONDS >= 0.0 && __SECONDS.is_finite()));
                let check = fail_if(is_bad, expr, BAD_INTERVAL);
                quote_spanned!(expr.span()=> {
                    const __SECONDS: ::core::primitive::f32 = #expr;
                    const _: () = { #check };
                    __SECONDS
                })
            }
        };
        tokens.extend(quote! {
            __ac::Scheduling {
                tick_when_paused: #tick_when_paused,
                always_run: #always_run,
                tick_off: #tick_off,
                tick_group: #group,
                tick_interval: #interval,
            }
        });
    }
}
