//! Parses an inherent `impl` block down to its signatures, and keeps the bodies as raw tokens. A body that is still
//! being typed therefore passes through unchanged, and the other hooks keep working in the editor.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Generics, ImplItem, Signature, Token, Type, Visibility, braced, token};

use crate::common::subject::with_thread_bounds;

pub struct Block {
    pub attrs: Vec<Attribute>,
    keyword: Token![impl],
    /// The user's generics, with `Send + Sync + 'static` bounds added.
    pub generics: Generics,
    pub ty: Type,
    braces: token::Brace,
    inner_attrs: Vec<Attribute>,
    pub entries: Vec<Entry>,
}

/// One item of the block.
pub enum Entry {
    Function(Box<Function>),
    /// A valid item that is not a function with a body, such as a constant.
    Other(Box<ImplItem>),
    /// Tokens that parse as no item. They are passed through for the compiler to report.
    Unreadable(TokenStream),
    /// The functions that a `#[sequence]` has become.
    Sequence(TokenStream),
}

pub struct Function {
    pub attrs: Vec<Attribute>,
    pub vis: Visibility,
    pub sig: Signature,
    pub body: Group,
}

impl Parse for Block {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let keyword = input.parse()?;
        let mut generics: Generics = input.parse()?;
        let ty: Type = input.parse()?;
        generics.where_clause = input.parse()?;
        let generics = with_thread_bounds(&generics, &ty.to_token_stream());
        let content;
        let braces = braced!(content in input);
        let inner_attrs = content.call(Attribute::parse_inner)?;
        let mut entries = Vec::new();
        while !content.is_empty() {
            entries.push(content.parse()?);
        }
        Ok(Self { attrs, keyword, generics, ty, braces, inner_attrs, entries })
    }
}

impl Parse for Entry {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        /// Parses speculatively, and consumes the input only on success.
        fn attempt<T: Parse>(input: ParseStream<'_>) -> Option<Box<T>> {
            let ahead = input.fork();
            let parsed = ahead.parse().ok()?;
            input.advance_to(&ahead);
            Some(parsed)
        }
        if let Some(function) = attempt(input) {
            return Ok(Self::Function(function));
        }
        if let Some(item) = attempt(input) {
            return Ok(Self::Other(item));
        }
        // Recover by skipping past the next `{ .. }` or `;`, where the broken item probably ends.
        let mut tokens = TokenStream::new();
        while !input.is_empty() {
            let is_last = input.peek(token::Brace) || input.peek(Token![;]);
            tokens.extend([input.parse::<TokenTree>()?]);
            if is_last {
                break;
            }
        }
        Ok(Self::Unreadable(tokens))
    }
}

impl Parse for Function {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let attrs = input.call(Attribute::parse_outer)?;
        let vis = input.parse()?;
        let sig = input.parse()?;
        match input.parse()? {
            TokenTree::Group(body)
                if matches!(body.delimiter(), Delimiter::Brace | Delimiter::None) =>
            {
                Ok(Self { attrs, vis, sig, body })
            }
            other => Err(syn::Error::new(other.span(), "expected a body")),
        }
    }
}

impl ToTokens for Block {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { attrs, keyword, generics, ty, inner_attrs, .. } = self;
        let bounds = &generics.where_clause;
        tokens.extend(quote!(#(#attrs)* #keyword #generics #ty #bounds));
        self.braces.surround(tokens, |tokens| {
            tokens.extend(quote!(#(#inner_attrs)*));
            for entry in &self.entries {
                match entry {
                    Entry::Function(function) => {
                        let Function { attrs, vis, sig, body } = &**function;
                        tokens.extend(quote!(#(#attrs)* #vis #sig #body));
                    }
                    Entry::Other(item) => item.to_tokens(tokens),
                    Entry::Unreadable(rest) | Entry::Sequence(rest) => rest.to_tokens(tokens),
                }
            }
        });
    }
}
