//! Parses a hook from its signature, and reports every mistake that shows in the signature's spelling. Mistakes that
//! depend on what the types are belong to `checks.rs`.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{FnArg, Pat, PatType, ReceiverKind, ReturnType, Safety, Signature, Type};

use super::advice::{fix_for_extra_value, is_unlike_a_message, look_up, source_through_this};
use super::block::Function;
use super::names::{HOOKS, is_hook, suggest_hook, suggest_message};
use crate::common::errors::Errors;
use crate::common::syntax::{
    cfgs, is_dyn, is_foreign_value, last_segment, mentions, name_of, spelling, ungrouped,
    wrapped_in,
};

/// A function of a `#[behavior]` block whose signature is valid.
pub struct Hook {
    pub ident: Ident,
    /// The function's `#[cfg]` attributes, which all code generated for it must repeat.
    pub cfgs: TokenStream,
    pub kind: Kind,
    pub form: Form,
    /// The parameters after `self` or `this`.
    pub params: Vec<Param>,
    /// The return type.
    pub output: TokenStream,
}

pub enum Kind {
    BeginPlay,
    Tick,
    FixedTick,
    EndPlay,
    Draw,
    /// An `on_…` function, with the type of its message.
    Handler(Box<Type>),
    /// An `answer_…` function, with the type of its question.
    Answer(Box<Type>),
}

/// How a hook receives its object.
pub enum Form {
    /// `&mut self` or `&self`.
    Plain,
    /// `this: &mut Live<Self>`, with the parameter's name if its pattern is a plain identifier.
    This(Option<Ident>),
}

pub struct Param {
    /// The type without the reference, and without any `Option` around the reference.
    pub ty: Type,
    pub pass: PassBy,
    pub cfgs: TokenStream,
}

/// How a parameter is passed. In order, the variants stand for `T`, `&T`, `&mut T`, `Option<&T>` and `Option<&mut T>`.
#[derive(Clone, Copy, PartialEq)]
pub enum PassBy {
    /// The question of an `answer_…` hook counts as this too, since it is handed to the hook and not fetched.
    Value,
    Shared,
    Exclusive,
    MaybeShared,
    MaybeExclusive,
}

/// The tokens to underline, and the message.
pub type SignatureError = (TokenStream, String);

fn reject<T>(at: impl ToTokens, message: impl Into<String>) -> Result<T, SignatureError> {
    Err((at.to_token_stream(), message.into()))
}

impl Hook {
    /// Returns the hook, or reports the first mistake in its signature.
    pub fn parse(function: &Function, owner: &Type, errors: &mut Errors) -> Option<Self> {
        match Self::read(function, owner) {
            Ok(hook) => Some(hook),
            Err((at, message)) => {
                errors.add(at, message);
                None
            }
        }
    }

    /// The parameters that are references.
    pub fn borrowed(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(|param| param.pass != PassBy::Value)
    }

    /// As `borrowed`, without the canvas of `draw`.
    pub fn fetched(&self) -> impl Iterator<Item = &Param> {
        self.borrowed()
            .filter(|param| !(matches!(self.kind, Kind::Draw) && param.pass == PassBy::Exclusive))
    }

    /// The type of a later parameter that looks like the question, because an `answer_…` hook is named after it.
    pub fn misplaced_question(&self) -> Option<&Type> {
        let plain = |text: &str| text.to_lowercase().replace('_', "");
        let topic = plain(name_of(&self.ident).strip_prefix("answer_")?);
        let is_topic = |param: &&Param| {
            last_segment(&param.ty).is_some_and(|last| plain(&name_of(&last.ident)) == topic)
        };
        let param = self.params.iter().find(is_topic)?;
        (param.pass == PassBy::Exclusive).then_some(&param.ty)
    }

    fn read(Function { attrs, sig, .. }: &Function, owner: &Type) -> Result<Self, SignatureError> {
        let name = name_of(&sig.ident);
        if !is_hook(&name) {
            let fix = match suggest_hook(&name) {
                Some(hook) => {
                    format!("did you mean `{hook}`? A helper goes in an ordinary `impl` block")
                }
                None => format!(
                    "move a helper to an ordinary `impl` block. The hooks are `{}`, `on_…` and `answer_…`",
                    HOOKS.join("`, `")
                ),
            };
            return reject(&sig.ident, format!("`{name}` is not a hook: {fix}"));
        }
        check_plain_fn(sig, "hook")?;
        let form = read_form(sig, &name)?;
        check_live_type(sig, owner)?;
        let typed = sig.inputs.iter().skip(1).filter_map(|input| match input {
            FnArg::Typed(typed) => Some(typed),
            FnArg::Receiver(_) => None,
        });
        let mut params: Vec<(Param, &PatType)> =
            typed.map(|typed| (read_param(typed), typed)).collect();
        let kind = if name.starts_with("answer_") {
            read_answer(sig, &name, &form, &mut params)?
        } else {
            read_kind(sig, &name, &form, &params)?
        };
        match (&kind, &form) {
            (Kind::Draw, _) => {
                check_draw(sig, &params)?;
                check_aliasing(&name, owner, &params)?;
            }
            (_, Form::This(_)) => check_this_form(&params)?,
            (_, Form::Plain) => check_aliasing(&name, owner, &params)?,
        }
        let output = match &sig.output {
            ReturnType::Default => quote!(()),
            ReturnType::Type(_, ty) => ty.to_token_stream(),
        };
        let params = params.into_iter().map(|(param, _)| param).collect();
        Ok(Self { ident: sig.ident.clone(), cfgs: cfgs(attrs), kind, form, params, output })
    }
}

/// Rejects a function that is `async`, `unsafe` or generic. `impl Trait` counts as generic, and lifetimes do not.
pub fn check_plain_fn(sig: &Signature, noun: &str) -> Result<(), SignatureError> {
    if let Some(keyword) = &sig.asyncness {
        let fix = "to go on later, start a `#[sequence]`, or set a timer with `world.after(seconds, target, message)`";
        return reject(keyword, format!("a hook cannot be `async`: {fix}"));
    }
    if let Safety::Unsafe(keyword) = &sig.safety {
        return reject(keyword, format!("a {noun} cannot be `unsafe`: remove the keyword"));
    }
    let generic = || format!("a {noun} cannot be generic: name the type itself");
    if sig.generics.lifetimes().count() < sig.generics.params.len() {
        return reject(&sig.generics, generic());
    }
    let is_opaque = |tokens: &TokenStream| mentions(tokens, &|ident| ident == "impl");
    let mut written =
        sig.inputs.iter().map(ToTokens::to_token_stream).chain([sig.output.to_token_stream()]);
    match written.find(is_opaque) {
        Some(tokens) => reject(tokens, generic()),
        None => Ok(()),
    }
}

/// Determines the hook's form from its first parameter.
pub fn read_form(sig: &Signature, name: &str) -> Result<Form, SignatureError> {
    let forms = if name == "draw" { "`&self`" } else { "`&mut self` or `this: &mut Live<Self>`" };
    let message = format!("the first parameter of `{name}` must be {forms}");
    let is_live = |ty: &Type| last_segment(ty).is_some_and(|segment| segment.ident == "Live");
    match sig.inputs.first() {
        Some(FnArg::Receiver(receiver)) => {
            let is_mutable = match &receiver.kind {
                ReceiverKind::Reference(_, _, mutability) => mutability.is_some(),
                ReceiverKind::Typed(_, ty) => match ungrouped(ty) {
                    Type::Reference(to) if spelling(&to.elem) == "Self" => to.mutability.is_some(),
                    _ => return reject(receiver, message),
                },
                _ => return reject(receiver, message),
            };
            if is_mutable && name == "draw" {
                return reject(
                    receiver,
                    format!("{message}: drawing cannot change the game, so do that in `tick`"),
                );
            }
            Ok(Form::Plain)
        }
        Some(FnArg::Typed(first)) => {
            let binding = match &*first.pat {
                Pat::Ident(pattern) => Some(pattern.ident.clone()),
                _ => None,
            };
            // A macro cannot see through a type alias, so a parameter named `this` is trusted to be a `Live`.
            let is_alias =
                |ty: &Type| binding.as_ref().is_some_and(|b| b == "this") && spelling(ty) != "Self";
            match ungrouped(&first.ty) {
                Type::Reference(to)
                    if to.mutability.is_some()
                        && name != "draw"
                        && (is_live(&to.elem) || is_alias(&to.elem)) =>
                {
                    Ok(Form::This(binding))
                }
                _ => reject(first, message),
            }
        }
        None => reject(&sig.ident, message),
    }
}

/// Rejects a `Live<T>` whose `T` is not the block's own type.
pub fn check_live_type(sig: &Signature, owner: &Type) -> Result<(), SignatureError> {
    if let Some(FnArg::Typed(first)) = sig.inputs.first()
        && let Type::Reference(to) = ungrouped(&first.ty)
        && let Some(ty) = wrapped_in(&to.elem, "Live")
        && ![spelling(owner), "Self".to_owned()].contains(&spelling(ty))
    {
        return reject(ty, format!("this is a hook of `{}`: write `Live<Self>`", spelling(owner)));
    }
    Ok(())
}

fn read_param(typed: &PatType) -> Param {
    let (inner, is_optional) =
        wrapped_in(&typed.ty, "Option").map_or((&*typed.ty, false), |ty| (ty, true));
    let (ty, pass) = match (ungrouped(inner), is_optional) {
        (Type::Reference(to), false) if to.mutability.is_some() => (&*to.elem, PassBy::Exclusive),
        (Type::Reference(to), false) => (&*to.elem, PassBy::Shared),
        (Type::Reference(to), true) if to.mutability.is_some() => {
            (&*to.elem, PassBy::MaybeExclusive)
        }
        (Type::Reference(to), true) => (&*to.elem, PassBy::MaybeShared),
        _ => (&*typed.ty, PassBy::Value),
    };
    Param { ty: ty.clone(), pass, cfgs: cfgs(&typed.attrs) }
}

/// Determines the hook's kind from its name, and checks that it takes no more parameters by value than that kind
/// allows.
fn read_kind(
    sig: &Signature,
    name: &str,
    form: &Form,
    params: &[(Param, &PatType)],
) -> Result<Kind, SignatureError> {
    let values: Vec<&PatType> = params
        .iter()
        .filter(|(param, _)| param.pass == PassBy::Value)
        .map(|(_, typed)| *typed)
        .collect();
    let (kind, takes) = match name {
        "draw" => return Ok(Kind::Draw),
        "begin_play" => (Kind::BeginPlay, None),
        "tick" => (Kind::Tick, Some("`dt: f32`")),
        "fixed_tick" => (Kind::FixedTick, Some("`dt: f32`")),
        "end_play" => (Kind::EndPlay, Some("`reason: EndReason`")),
        _ => {
            let message = values.first().ok_or_else(|| no_message(sig, name, params))?;
            (Kind::Handler(message.ty.clone()), Some("its message"))
        }
    };
    // If only the second of two values has the expected type, the first is the one to report.
    let expected = if matches!(kind, Kind::EndPlay) { "EndReason" } else { "f32" };
    let is_expected = |typed: &&PatType| match kind {
        Kind::Handler(_) => !is_unlike_a_message(&typed.ty),
        _ => spelling(&typed.ty) == expected,
    };
    let extra = match (takes, &values[..]) {
        (Some(_), [first, second, ..]) if is_expected(second) && !is_expected(first) => first,
        (Some(_), [_, extra, ..]) | (None, [extra, ..]) => extra,
        _ => return Ok(kind),
    };
    let takes = takes.map_or("nothing".to_owned(), |value| format!("only {value}"));
    let fix = fix_for_extra_value(&extra.ty, matches!(form, Form::This(_)));
    reject(extra, format!("`{name}` takes {takes} by value: {fix}"))
}

/// Checks that an `answer_…` hook takes its question first and by `&mut`, and nothing by value.
fn read_answer(
    sig: &Signature,
    name: &str,
    form: &Form,
    params: &mut [(Param, &PatType)],
) -> Result<Kind, SignatureError> {
    let Some(((question, typed), rest)) = params.split_first_mut() else {
        let fix = "add `question: &mut M`, where `M` has `#[derive(Message, Clone)]`";
        return reject(
            &sig.ident,
            format!("`{name}` has no parameter whose type is what it answers: {fix}"),
        );
    };
    if question.pass != PassBy::Exclusive {
        let fix = format!("write `&mut {}`, and put the answer in it", spelling(&question.ty));
        return reject(
            &typed.ty,
            format!("an `answer_…` hook takes its question first, by `&mut`: {fix}"),
        );
    }
    if let Some((_, extra)) = rest.iter().find(|(param, _)| param.pass == PassBy::Value) {
        let fix = fix_for_extra_value(&extra.ty, matches!(form, Form::This(_)));
        return reject(extra, format!("`{name}` takes nothing by value: {fix}"));
    }
    if let ReturnType::Type(_, ty) = &sig.output
        && (is_foreign_value(ty) || spelling(ty) == spelling(&question.ty))
    {
        let fix =
            format!("remove this, and write the answer into the `{}`", spelling(&question.ty));
        return reject(
            ty,
            format!("`ask` returns the question, and not what `{name}` returns: {fix}"),
        );
    }
    question.pass = PassBy::Value;
    Ok(Kind::Answer(Box::new(question.ty.clone())))
}

/// The error for a handler that takes nothing by value. If a reference parameter looks like the message, the error
/// points at that. Otherwise it guesses from the handler's name what was meant.
fn no_message(sig: &Signature, name: &str, params: &[(Param, &PatType)]) -> SignatureError {
    let could_be_message = |(param, _): &&(Param, &PatType)| {
        matches!(param.pass, PassBy::Shared | PassBy::Exclusive)
            && !is_unlike_a_message(&param.ty)
            && last_segment(&param.ty).is_none_or(|segment| segment.ident != "Collider")
    };
    let plain = |text: &str| text.to_lowercase().replace('_', "");
    let mut candidates = params.iter().filter(could_be_message);
    let by_name =
        candidates.clone().find(|(param, _)| plain(name).contains(&plain(&spelling(&param.ty))));
    if let Some((param, typed)) = by_name.or_else(|| candidates.next_back()) {
        let mut message =
            format!("a handler takes its message by value: write `{}`", spelling(&param.ty));
        if param.pass == PassBy::Exclusive {
            message += &format!(
                "; or to change it for `ask`, call the hook `answer{}`",
                &name["on".len()..]
            );
        }
        return (typed.ty.to_token_stream(), message);
    }
    let fix = match (suggest_message(name), suggest_hook(&name["on_".len()..])) {
        (Some(message), _) => format!("take `_: {message}`"),
        (_, Some(hook)) => format!("did you mean `{hook}`?"),
        _ => "add one, of a type that has `#[derive(Message, Clone)]`".to_owned(),
    };
    let message =
        format!("`{name}` has no message parameter, whose type is what it handles: {fix}");
    (sig.ident.to_token_stream(), message)
}

/// Checks that `draw` takes one `&mut` parameter, for the canvas, and otherwise only shared references.
fn check_draw(sig: &Signature, params: &[(Param, &PatType)]) -> Result<(), SignatureError> {
    const SHAPE: &str = "write `fn draw(&self, canvas: &mut Canvas)`, to which you may add `world: &World`, and in a component its siblings by `&`";
    let is_named =
        |param: &Param, name| last_segment(&param.ty).is_some_and(|segment| segment.ident == name);
    let mut exclusive =
        params.iter().map(|(param, _)| param).filter(|param| param.pass == PassBy::Exclusive);
    // An alias may hide the canvas's name.
    let canvas =
        exclusive.clone().find(|param| is_named(param, "Canvas")).or_else(|| exclusive.next());
    for (param, typed) in params {
        let fits = match param.pass {
            PassBy::Exclusive => {
                !is_named(param, "World")
                    && canvas.is_some_and(|canvas| std::ptr::eq(canvas, param))
            }
            PassBy::Shared => !is_named(param, "Canvas"),
            PassBy::MaybeShared => !is_named(param, "Canvas") && !is_named(param, "World"),
            PassBy::Value | PassBy::MaybeExclusive => false,
        };
        if !fits {
            return reject(
                &typed.ty,
                format!("`draw` cannot take `{}`: {SHAPE}", spelling(&typed.ty)),
            );
        }
    }
    if canvas.is_some() {
        Ok(())
    } else {
        reject(&sig.ident, format!("`draw` needs a canvas: {SHAPE}"))
    }
}

/// Rejects reference parameters beside `this`, which already borrows the whole world.
fn check_this_form(params: &[(Param, &PatType)]) -> Result<(), SignatureError> {
    let Some((param, typed)) = params.iter().find(|(param, _)| param.pass != PassBy::Value) else {
        return Ok(());
    };
    let name = spelling(&param.ty);
    let sibling = |method| {
        if is_dyn(&param.ty) {
            return format!("call its methods on `Live::sibling_handle::<{name}>(this)`");
        }
        format!(
            "call `this.{method}::<{name}>()` for a required sibling, or reach anything else through `this.world`"
        )
    };
    let fix = match (source_through_this(&param.ty), param.pass) {
        (Some(source), _) => source.to_owned(),
        _ if name == "f32" => "take the time step by value, as `dt: f32`".to_owned(),
        _ if name == "Canvas" => "draw in `fn draw(&self, canvas: &mut Canvas)`".to_owned(),
        _ if is_foreign_value(&param.ty) => "remove this".to_owned(),
        (_, PassBy::Shared) => sibling("sibling"),
        (_, PassBy::Exclusive) => sibling("sibling_mut"),
        _ => look_up(&name),
    };
    reject(
        typed,
        format!("a hook that takes `this` has the whole world, and borrows nothing else: {fix}"),
    )
}

/// Rejects reference parameters that would alias `self` or each other.
fn check_aliasing(
    name: &str,
    owner: &Type,
    params: &[(Param, &PatType)],
) -> Result<(), SignatureError> {
    let mut borrowed = Vec::new();
    for (param, typed) in params.iter().filter(|(param, _)| param.pass != PassBy::Value) {
        let ty = spelling(&param.ty);
        if wrapped_in(&param.ty, "Live").is_some() {
            return reject(
                typed,
                "`this` stands in place of `self`, as the first parameter: keep one of the two",
            );
        } else if ty == "Self" || ty == spelling(owner) {
            return reject(
                &typed.ty,
                format!("`{name}` has its `{}` as `self` already: remove this", spelling(owner)),
            );
        } else if borrowed.contains(&ty) && param.cfgs.is_empty() {
            return reject(&typed.ty, format!("`{name}` borrows `{ty}` twice: keep one parameter"));
        }
        borrowed.push(ty);
    }
    Ok(())
}
