//! `#[sequence]` on a function of a `#[behavior]` block. It becomes a function that starts the sequence, and a second that
//! runs the body from one wait to the next.
//!
//! `walk`, `control` and `statements` read the body into a `tree` and a `flow` graph. From that `locals` knows what each
//! wait keeps, and `emit` writes the second function. In what they generate, `__sq` is `actor_core::__private::sequence`.

mod control;
mod emit;
mod flow;
mod lints;
mod locals;
mod macro_calls;
mod scope;
mod signature;
mod statements;
mod tree;
mod walk;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::visit_mut::VisitMut;
use syn::{Stmt, Type};

use self::emit::Emitter;
use self::flow::{Flow, Need};
use self::lints::ExpectToAllow;
use self::locals::{Locals, run};
use self::scope::{Scope, bound_by, is_one_name, origin_of_type};
use self::signature::Signature;
pub use self::signature::take_attribute;
use self::statements::is_macro;
use self::tree::{Body, Origin, WaitKind};
use self::walk::{Position, Walker};
use super::block::Function;
use super::hoist::Hoister;
use super::hook::Form;
use super::mixed_forms;
use crate::common::errors::Errors;
use crate::common::output::optional;
use crate::common::syntax::{cfgs, name_of};

/// What a sequence adds to its type's `Hooks`.
pub struct Sequence {
    pub ident: Ident,
    pub cfgs: TokenStream,
    /// The name of the constant that describes it, and its `SequenceInfo` expression.
    pub constant: Ident,
    pub info: TokenStream,
    /// The types in its `wait_for!`s.
    pub awaited: Vec<TokenStream>,
}

/// Returns the functions that take the place of `function`, and the sequence unless it has a mistake.
pub fn expand(
    function: &mut Function,
    owner: &Type,
    crate_path: &TokenStream,
    errors: &mut Errors,
) -> (TokenStream, Option<Sequence>) {
    let known = errors.count();
    let signature = Signature::parse(function, owner, errors);
    let form = Form::This(signature.this.clone());
    if errors.count() == known {
        mixed_forms::check(&form, false, &function.sig, &mut function.body, errors);
    }
    let stand_in = |body| (signature.stand_in(function, crate_path, body), None);
    let body = match syn::parse2(function.body.to_token_stream()) {
        _ if errors.count() > known => return stand_in(quote!(::core::unreachable!())),
        Ok(block) => read(block, &signature, crate_path, errors),
        // The compiler reports a syntax error itself, and then never evaluates this. It is for what only `syn` refuses.
        Err(error) => {
            let message =
                format!("`#[sequence]` cannot read this ({error}): write it more plainly");
            return stand_in(
                quote_spanned!(error.span()=> const { ::core::panic!("{}", #message) }),
            );
        }
    };
    let mut locals = Locals::new(&body);
    locals.refuse_references(errors);
    if errors.count() > known {
        return stand_in(quote!(::core::unreachable!()));
    }

    let ident = function.sig.ident.clone();
    let name = name_of(&ident);
    let (resume, constant) = (format_ident!("__resume_{name}"), format_ident!("__SEQUENCE_{name}"));
    let (starter, resumer) = (
        signature.starter(function, &resume, &constant, crate_path),
        resumer(function, &signature, &resume, &body, &mut locals, crate_path),
    );
    let waits =
        || body.points.iter().filter_map(|point| Some((point.wait.as_ref()?, &point.scope)));
    let awaited =
        |wait: &tree::Wait| (wait.kind == WaitKind::For).then(|| wait.argument.tokens.clone());
    let described = waits().map(|(wait, scope)| {
        let message =
            optional(awaited(wait).map(|message| quote!(<__ac::Probe<#message>>::MESSAGE)));
        let kept = scope.iter().filter(|(_, need)| matches!(need, Need::Value(_)));
        let keeps = kept.filter_map(|&(id, _)| locals.index_of(id));
        quote!(__ac::sequence::WaitInfo { message: #message, keeps: &[#(#keeps),*] })
    });
    let kinds: Vec<_> = waits().map(|(wait, _)| wait.kind.name()).collect();
    let shape = format!("{}; {}", kinds.join(" "), locals.names().join(" "));
    let shape = shape.trim_end_matches([';', ' ']);
    let (output, absent) = (&signature.output, signature.params.iter().map(|it| cfgs(&it.attrs)));
    let info = quote! {
        __ac::sequence::SequenceInfo {
            name: #name,
            shape: #shape,
            waits: &[#(#described),*],
            resume: |__object, __run| {
                let mut __this = __object.map(|(__world, __place)| __ac::live::<Self>(__world, __place));
                <#output as __ac::HookResult>::into_outcome(Self::#resume(__this.as_mut(), __run, #(#absent __ac::None),*))
            },
        }
    };
    let awaited = waits().filter_map(|(wait, _)| awaited(wait)).collect();
    (
        quote!(#starter #resumer),
        Some(Sequence { ident, cfgs: cfgs(&function.attrs), constant, info, awaited }),
    )
}

fn read(
    mut block: syn::Block,
    signature: &Signature,
    crate_path: &TokenStream,
    errors: &mut Errors,
) -> Body {
    ExpectToAllow.visit_block_mut(&mut block);
    let this = signature.this.as_ref();
    let mut walker = Walker {
        this,
        hoister: this.map(|this| Hoister::new(this, crate_path)),
        errors,
        flow: Flow::new(),
        scope: Scope::default(),
        points: Vec::new(),
        targets: Vec::new(),
        breaks: Vec::new(),
        macros: Vec::new(),
        is_deferred: false,
        is_in_closure: false,
    };
    let mut params = Vec::new();
    for param in &signature.params {
        let depth = walker.scope.visible.len();
        let is_whole = is_one_name(&param.pat);
        let origin =
            origin_of_type(&param.ty, true).filter(|&it| is_whole || it == Origin::Trivial);
        // What the pattern leaves of an argument lives to the end of the function.
        walker.declare(
            Vec::from_iter((!is_whole && origin.is_none()).then(tree::Variable::temporaries)),
            true,
        );
        let origin = origin.unwrap_or(Origin::Unknown);
        walker.declare(bound_by(&mut param.pat.clone(), true, origin, &cfgs(&param.attrs)), true);
        params.push(walker.bindings_since(depth));
    }
    let mut items = TokenStream::new();
    block.stmts.retain_mut(|stmt| match stmt {
        Stmt::Item(item) if !is_macro(item) => {
            walker.visit_item_mut(item);
            item.to_tokens(&mut items);
            false
        }
        _ => true,
    });
    let root = walker.block(&mut block, Position::Statement);

    let Walker { flow, scope: Scope { variables, .. }, mut points, .. } = walker;
    for (id, variable) in variables.iter().enumerate() {
        let mut needs = None;
        for point in &mut points {
            if let (Some(node), Some((_, need))) =
                (point.at, point.scope.iter_mut().find(|it| it.0 == id))
            {
                *need = variable.refine(needs.get_or_insert_with(|| flow.needs(id))[node]);
            }
        }
    }
    Body { params, items, root, variables, points }
}

/// The function that runs the body. Without `this` it runs nothing, and describes the kept locals.
fn resumer<'a>(
    function: &Function,
    signature: &Signature,
    name: &Ident,
    body: &'a Body,
    locals: &mut Locals<'a>,
    crate_path: &TokenStream,
) -> TokenStream {
    let Signature { this_pattern, this_type, params, output, .. } = signature;
    let (object, run) = (Ident::new("__this", Span::mixed_site()), run());
    let argument = |index: usize| format_ident!("__argument_{index}", span = Span::mixed_site());
    let (mut inputs, mut bindings) = (Vec::new(), Vec::new());
    for (index, syn::PatType { attrs, pat, ty, .. }) in params.iter().enumerate() {
        let (argument, cfgs) = (argument(index), cfgs(attrs));
        inputs.push(quote!(#cfgs #argument: ::core::option::Option<#ty>));
        bindings.push(
            quote!(#cfgs let mut #argument = #argument.unwrap(); #(#attrs)* let #pat = #argument;),
        );
    }
    let ok = quote!(<#output as __sq::HookResult>::OK);
    let arms = Emitter::new(body, locals, ok.clone()).emit(&bindings);
    let (declarations, descriptions, items) =
        (locals.declarations(), locals.descriptions(), &body.items);
    let attrs = signature::shared_attrs(&function.attrs);
    let (generics, returns) = (&function.sig.generics, &function.sig.output);
    let bounds = &generics.where_clause;
    let imports = quote_spanned! {Span::call_site()=>
        use #crate_path::__private::sequence as __sq;
        use __sq::{AnyLocal as _, BorrowedLocal as _, LocalWithCodec as _};
    };
    quote! {
        #attrs
        // Each arm has only a part of the user's code, so these lints would misjudge it.
        #[allow(
            unreachable_code,
            unused_assignments,
            unused_braces,
            unused_imports,
            unused_labels,
            unused_macros,
            unused_mut,
            unused_parens,
            redundant_semicolons,
            clippy::blocks_in_conditions,
            clippy::collapsible_else_if,
            clippy::collapsible_if,
            clippy::collapsible_match,
            clippy::if_same_then_else,
            clippy::let_and_return,
            clippy::let_unit_value,
            clippy::needless_late_init,
            clippy::needless_return,
            clippy::never_loop,
            clippy::single_match,
            clippy::too_many_arguments,
            clippy::unused_unit,
            clippy::pedantic,
            clippy::nursery
        )]
        fn #name #generics (
            #object: ::core::option::Option<#this_type>,
            #run: &mut #crate_path::__private::sequence::Run<'_>,
            #(#inputs),*
        ) #returns #bounds {
            #imports
            #items
            #declarations
            if let __sq::Some(#object) = #object {
                #[allow(unused_variables)]
                let #this_pattern = #object;
                #arms
            }
            #descriptions
            #ok
        }
    }
}
