//! Parses the comma-separated options inside an attribute.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, LitStr, Meta, Path, Token};

use super::errors::{Errors, suggestion};

/// One option: its name, and the tokens up to the next comma.
struct Entry {
    name: Ident,
    rest: Vec<TokenTree>,
}

impl ToTokens for Entry {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Self { name, rest } = self;
        tokens.extend(quote!(#name #(#rest)*));
    }
}

/// The options of one attribute. Each getter removes the option that it asks for, and `finish` reports whatever is left
/// as unknown.
pub struct Options<'e> {
    attribute: &'static str,
    entries: Vec<Entry>,
    /// The names that have been asked for, from which `finish` makes its suggestions.
    known: Vec<&'static str>,
    pub errors: &'e mut Errors,
}

impl<'e> Options<'e> {
    pub fn new(attribute: &'static str, tokens: TokenStream, errors: &'e mut Errors) -> Self {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut entries: Vec<Entry> = Vec::new();
        for option in tokens.split(|token| is_punct(token, ',')) {
            match &flatten_leading_group(option)[..] {
                [] => {}
                [TokenTree::Ident(name), ..] if entries.iter().any(|entry| entry.name == *name) => {
                    errors.add(name, format!("`{name}` is given twice: keep one"));
                }
                [TokenTree::Ident(name), rest @ ..] => {
                    entries.push(Entry { name: name.clone(), rest: rest.to_vec() });
                }
                [other, ..] => {
                    errors.add(other, format!("expected the name of a `#[{attribute}]` option"));
                }
            }
        }
        Self { attribute, entries, known: Vec::new(), errors }
    }

    /// The options of all the attributes called `attribute`.
    pub fn of(attribute: &'static str, attrs: &[Attribute], errors: &'e mut Errors) -> Self {
        let mut tokens = TokenStream::new();
        for attr in attrs.iter().filter(|attr| attr.path().is_ident(attribute)) {
            match &attr.meta {
                Meta::List(list) if !list.tokens.is_empty() => {
                    let options = &list.tokens;
                    tokens.extend(quote!(#options,));
                }
                _ => errors.add(
                    attr,
                    format!("this does nothing: write `#[{attribute}(option, ..)]`, or remove it"),
                ),
            }
        }
        Self::new(attribute, tokens, errors)
    }

    /// Removes the option called `name`, and records the name as a valid one.
    fn take(&mut self, name: &'static str) -> Option<Entry> {
        self.known.push(name);
        let index = self.entries.iter().position(|entry| entry.name == name)?;
        Some(self.entries.remove(index))
    }

    /// An option that is just its name.
    pub fn flag(&mut self, name: &'static str) -> Option<Ident> {
        let entry = self.take(name)?;
        if !entry.rest.is_empty() {
            self.errors.add(&entry, format!("`{name}` takes no value: write just `{name}`"));
        }
        Some(entry.name)
    }

    /// An option of the form `name = example`.
    pub fn value<T: Parse>(&mut self, name: &'static str, example: &str) -> Option<T> {
        let entry = self.take(name)?;
        let value = match &entry.rest[..] {
            [equals, value @ ..] if is_punct(equals, '=') => syn::parse2(quote!(#(#value)*)).ok(),
            _ => None,
        };
        if value.is_none() {
            self.errors.add(&entry, format!("write it like this: `{name} = {example}`"));
        }
        value
    }

    /// An option of the form `name(example, ..)`.
    pub fn list<T: Parse>(&mut self, name: &'static str, example: &str) -> Vec<T> {
        let Some(entry) = self.take(name) else { return Vec::new() };
        let items = match &entry.rest[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                Punctuated::<T, Token![,]>::parse_terminated.parse2(group.stream()).ok()
            }
            _ => None,
        };
        match &items {
            None => self.errors.add(&entry, format!("write it like this: `{name}({example})`")),
            Some(items) if items.is_empty() => self.errors.add(
                &entry,
                format!("an empty `{name}` does nothing: write `{name}({example})`, or remove it"),
            ),
            Some(_) => {}
        }
        items.into_iter().flatten().collect()
    }

    /// The `name` option, or else the type's own name.
    pub fn name(&mut self, own: String) -> String {
        match self.value::<LitStr>("name", &format!("{own:?}")) {
            Some(name) if name.value().is_empty() => {
                self.errors.add(name, format!("a name cannot be empty: remove it to use `{own}`"));
                own
            }
            name => name.map_or(own, |name| name.value()),
        }
    }

    /// The `crate` option, or else `::actor_core`.
    pub fn crate_path(&mut self) -> TokenStream {
        self.value::<Path>("crate", "my_engine::actor_core")
            .map_or_else(|| quote!(::actor_core), Path::into_token_stream)
    }

    /// Reports every option that no getter has asked for.
    pub fn finish(self) {
        for Entry { name, .. } in &self.entries {
            let suggestion = suggestion(&name.to_string(), &self.known);
            self.errors
                .add(name, format!("`#[{}]` has no option `{name}`: {suggestion}", self.attribute));
        }
    }
}

fn is_punct(token: &TokenTree, punct: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == punct)
}

/// Unwraps the invisible group that a `macro_rules!` fragment puts around the start of an option.
fn flatten_leading_group(option: &[TokenTree]) -> Vec<TokenTree> {
    match option {
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::None => {
            flatten_leading_group(
                &group.stream().into_iter().chain(rest.iter().cloned()).collect::<Vec<_>>(),
            )
        }
        _ => option.to_vec(),
    }
}
