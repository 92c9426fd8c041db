//! Decides which variables are kept across waits, and generates the code that stores, restores and describes them.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::flow::Need;
use super::tree::{Body, Origin, Point, Variable, VariableId};
use crate::common::errors::Errors;
use crate::common::syntax::name_of;

pub struct Locals<'a> {
    variables: &'a [Variable],
    /// The variables that some wait keeps, in order. The runtime knows each by its index here.
    kept: Vec<VariableId>,
    /// Those that must be reached at some point where a later one has their name.
    hidden: Vec<VariableId>,
    /// Those that have been given a witness of their type so far.
    witnessed: Vec<VariableId>,
}

impl<'a> Locals<'a> {
    pub fn new(Body { variables, points, .. }: &'a Body) -> Self {
        let (mut kept, mut hidden) = (Vec::new(), Vec::new());
        for Point { wait, scope, .. } in points {
            for (position, &(id, need)) in scope.iter().enumerate() {
                kept.extend((wait.is_some() && matches!(need, Need::Value(_))).then_some(id));
                let has_its_name = |&(other, _): &(VariableId, Need)| {
                    variables[other].ident == variables[id].ident
                };
                let is_hidden = !matches!(need, Need::Nothing)
                    && scope[position + 1..].iter().any(has_its_name);
                hidden.extend(is_hidden.then_some(id));
            }
        }
        let kept = (0..variables.len()).filter(|id| kept.contains(id)).collect();
        Self { variables, kept, hidden, witnessed: Vec::new() }
    }

    fn all_kept(&self) -> impl Iterator<Item = (usize, &'a Variable, &'a Ident)> {
        let kept = self.kept.iter().enumerate().map(|(index, &id)| (index, &self.variables[id]));
        kept.filter_map(|(index, variable)| Some((index, variable, variable.ident.as_ref()?)))
    }

    pub fn index_of(&self, id: VariableId) -> Option<usize> {
        self.kept.iter().position(|&other| other == id)
    }

    /// The kept variables that hold a closure.
    pub fn closures(&self) -> impl Iterator<Item = VariableId> {
        self.kept.iter().copied().filter(|&id| self.variables[id].origin == Origin::Closure)
    }

    pub fn refuse_references(&self, errors: &mut Errors) {
        for (.., ident) in self.all_kept().filter(|it| it.1.origin == Origin::Reference) {
            let fix = "keep a handle or an owned copy in its place, or borrow again after the wait";
            errors.add(
                ident,
                format!("`{ident}` is a reference, which cannot be kept across a wait: {fix}"),
            );
        }
    }

    /// The names of the kept locals in a save, sorted and without repeats.
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (_, variable, ident) in self.all_kept() {
            let name = saved_name(variable, ident);
            if let Err(index) = names.binary_search(&name) {
                names.insert(index, name);
            }
        }
        names
    }

    /// What comes before the body: a `Local` for each kept variable, and the witnesses.
    pub fn declarations(&self) -> TokenStream {
        let locals = self.all_kept().map(|(index, Variable { cfgs, .. }, ident)| {
            let (local, new) =
                (local(index), quote_spanned!(ident.span()=> __sq::Local::new(#index)));
            quote!(#cfgs let #local = #new;)
        });
        let witnesses = self.witnessed.iter().map(|&id| {
            let (cfgs, witness) = (&self.variables[id].cfgs, witness(id));
            quote!(#cfgs let #witness = __sq::PhantomData;)
        });
        locals.chain(witnesses).collect()
    }

    /// What comes after the body, when the types are known: the probes for serde's traits and for references.
    pub fn descriptions(&self) -> TokenStream {
        let describe = |(index, variable, ident): (usize, &Variable, &Ident)| {
            let (local, name, cfgs, run) =
                (local(index), saved_name(variable, ident), &variable.cfgs, run());
            let check = (variable.origin == Origin::Borrowed)
                .then(|| quote_spanned!(ident.span()=> (&#local).__check_borrow();));
            quote!(#cfgs { #check #local.describe(#run, #name, (&#local).__codec()); })
        };
        self.all_kept().map(describe).collect()
    }

    /// What follows a variable's declaration. If another may hide it, that is a macro which expands to its name: hygiene
    /// resolves the name where the macro is defined.
    pub fn after_declaration(&self, id: VariableId) -> TokenStream {
        let (Variable { ident, cfgs, .. }, accessor) = (&self.variables[id], accessor(id));
        if !self.hidden.contains(&id) {
            return TokenStream::new();
        }
        quote!(#cfgs macro_rules! #accessor { () => { #ident } })
    }

    /// The variable as a place, with errors about it at `span`.
    fn place(&self, id: VariableId, ident: &Ident, span: Span) -> TokenStream {
        if self.hidden.contains(&id) {
            let accessor = accessor(id);
            return quote!(#accessor!());
        }
        let mut ident = ident.clone();
        ident.set_span(ident.span().located_at(span));
        quote!(#ident)
    }

    /// Hands a variable over before the body returns at a point.
    pub fn store(&mut self, id: VariableId, need: Need) -> TokenStream {
        let Variable { ident: Some(ident), cfgs, .. } = &self.variables[id] else {
            return TokenStream::new();
        };
        match (need, self.index_of(id)) {
            (Need::Value(span), Some(index)) => {
                let (local, place, run) = (local(index), self.place(id, ident, span), run());
                quote!(#cfgs #local.keep(#run, #place);)
            }
            (Need::Name(span), _) => self.tie(id, ident, span),
            _ => TokenStream::new(),
        }
    }

    /// Declares a variable again on resuming at a point. One that is not needed is declared too, so that the names in
    /// scope, and with them the compiler's suggestions, are the same in each copy of the code.
    pub fn restore(&mut self, id: VariableId, need: Need) -> TokenStream {
        let Variable { ident: Some(ident), mutability, cfgs, .. } = &self.variables[id] else {
            return TokenStream::new();
        };
        let (run, accessor) = (run(), self.after_declaration(id));
        let (rest, tie) = match (need, self.index_of(id).map(local)) {
            (Need::Value(_), Some(local)) => (quote!(= #local.take(#run)), None),
            (Need::Name(span), _) => (quote!(), Some(self.tie(id, ident, span))),
            _ => (quote!(: ()), None),
        };
        // The user's own declaration is the one that lints judge.
        let allow = quote!(#[allow(unused_variables, non_snake_case, clippy::all)]);
        quote!(#cfgs #allow let #mutability #ident #rest; #accessor #tie)
    }

    /// Gives a variable that has no value the type of its other copies. The branch diverges, so the borrow checker
    /// ignores the assignment, except that it reports a missing `mut`. So `span` is the user's next assignment.
    fn tie(&mut self, id: VariableId, ident: &Ident, span: Span) -> TokenStream {
        if !self.witnessed.contains(&id) {
            self.witnessed.push(id);
        }
        let (cfgs, place, witness) =
            (&self.variables[id].cfgs, self.place(id, ident, span), witness(id));
        let assignment = quote_spanned!(span=> #place = __sq::value_of(#witness));
        quote!(#cfgs if false { #assignment; let _ = &#place; __sq::never() })
    }
}

fn saved_name(variable: &Variable, ident: &Ident) -> String {
    if variable.is_cursor { "for".to_owned() } else { name_of(ident) }
}

/// The body's `&mut Run`.
pub fn run() -> Ident {
    Ident::new("__run", Span::mixed_site())
}

fn local(index: usize) -> Ident {
    format_ident!("__local_{index}", span = Span::mixed_site())
}

fn witness(id: VariableId) -> Ident {
    format_ident!("__type_{id}", span = Span::mixed_site())
}

fn accessor(id: VariableId) -> Ident {
    format_ident!("__variable_{id}")
}
