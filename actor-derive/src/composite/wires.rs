//! Parses `#[wire]` and `#[mount]`, which name a sibling by its path.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, Token, Type, bracketed, token};

use crate::common::errors::Errors;
use crate::common::syntax::spelling;

/// `field`, `field[element]`, or `bundle.field` with as many further steps as there are bundles.
pub struct FieldPath {
    pub field: Ident,
    pub element: Option<Expr>,
    /// The steps after `field`, each with its dot.
    pub inner: TokenStream,
    /// The index of `field` among the components and bundles. `Fields::parse` fills it in once all of them are known.
    pub target: usize,
    written: TokenStream,
}

/// One `Sibling = path` in a `#[wire(..)]`.
pub struct Wire {
    pub sibling: Type,
    pub path: FieldPath,
}

fn parse_element(input: ParseStream<'_>) -> syn::Result<Option<(Expr, TokenStream)>> {
    if !input.peek(token::Bracket) {
        return Ok(None);
    }
    let index;
    let brackets = bracketed!(index in input);
    let (element, mut written): (Expr, _) = (index.parse()?, TokenStream::new());
    brackets.surround(&mut written, |inside| element.to_tokens(inside));
    Ok(Some((element, written)))
}

impl Parse for FieldPath {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let field: Ident = input.parse()?;
        let (element, index) = parse_element(input)?.unzip();
        let mut inner = TokenStream::new();
        while let Some(dot) = input.parse::<Option<Token![.]>>()? {
            let (name, index) = (input.parse::<Ident>()?, parse_element(input)?.map(|it| it.1));
            inner.extend(quote!(#dot #name #index));
        }
        Ok(Self { written: quote!(#field #index #inner), field, element, inner, target: 0 })
    }
}

impl FieldPath {
    /// The path as a person would write it.
    pub fn text(&self) -> String {
        self.written.to_string().replace(' ', "")
    }
}

impl ToTokens for FieldPath {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.written.to_tokens(tokens);
    }
}

impl Parse for Wire {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let sibling = input.parse()?;
        input.parse::<Token![=]>()?;
        Ok(Self { sibling, path: input.parse()? })
    }
}

pub fn parse_wires(attrs: &[&Attribute], errors: &mut Errors) -> Vec<Wire> {
    let mut wires: Vec<Wire> = Vec::new();
    for attr in attrs {
        let listed = attr.parse_args_with(Punctuated::<Wire, Token![,]>::parse_terminated).ok();
        let Some(listed) = listed.filter(|listed| !listed.is_empty()) else {
            errors.add(attr, "write the sibling's type and its field: `#[wire(Collider = feet)]`");
            continue;
        };
        for wire in listed {
            let sibling = spelling(&wire.sibling);
            if wires.iter().any(|earlier| spelling(&earlier.sibling) == sibling) {
                errors.add(&wire.sibling, format!("`{sibling}` is wired twice: keep one"));
            } else {
                wires.push(wire);
            }
        }
    }
    wires
}

pub fn parse_mount(attr: &Attribute, errors: &mut Errors) -> Option<FieldPath> {
    let path = attr.parse_args().ok();
    if path.is_none() {
        errors.add(attr, "write the one field that this sits on: `#[mount(turret)]`");
    }
    path
}
