//! Finds the paths by which a source file refers to the rest of its crate.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path from the crate's root, such as `["world", "tags", "Tags"]`.
pub type ItemPath = Vec<String>;

/// Every path in `source` that starts with `crate`, `$crate`, `super` or `self`, made absolute. `module` is the path
/// of the file's own module.
///
/// It works on tokens, so it sees into macros and groups such as `use crate::{a, b::c}`, and not into comments.
pub fn paths_in(source: &str, module: &[String]) -> Vec<ItemPath> {
    let mut paths = Vec::new();
    scan(source.parse().expect("the file is Rust"), module, &mut paths);
    paths
}

fn scan(tokens: TokenStream, module: &[String], paths: &mut Vec<ItemPath>) {
    let tokens = Vec::from_iter(tokens);
    let mut rest = &tokens[..];
    while let [first, tail @ ..] = rest {
        rest = match (first, tail) {
            (TokenTree::Ident(keyword), [TokenTree::Ident(name), TokenTree::Group(body), ..])
                if keyword == "mod" =>
            {
                scan(body.stream(), &[module, &[name.to_string()]].concat(), paths);
                &tail[2..]
            }
            (TokenTree::Ident(start), _)
                if ["crate", "super", "self"].iter().any(|word| start == word)
                    && after_colons(tail).is_some() =>
            {
                read_path(rest, module.to_vec(), paths)
            }
            // `pub(in crate::world)` names a scope, and uses nothing from it.
            (TokenTree::Ident(keyword), [TokenTree::Group(_), ..]) if keyword == "pub" => {
                &tail[1..]
            }
            (TokenTree::Group(group), _) => {
                scan(group.stream(), module, paths);
                tail
            }
            _ => tail,
        };
    }
}

/// Reads one path, or one tree of them, that goes on from `path`. Returns the tokens after it.
fn read_path<'t>(
    tokens: &'t [TokenTree],
    mut path: ItemPath,
    paths: &mut Vec<ItemPath>,
) -> &'t [TokenTree] {
    match tokens {
        [TokenTree::Ident(segment), rest @ ..] => {
            match &*segment.to_string() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                name => path.push(name.to_owned()),
            }
            match after_colons(rest) {
                Some(rest) => read_path(rest, path, paths),
                None => {
                    paths.push(path);
                    rest
                }
            }
        }
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Brace => {
            let branches = Vec::from_iter(group.stream());
            for branch in branches.split(|token| token.to_string() == ",") {
                if !branch.is_empty() {
                    read_path(branch, path.clone(), paths);
                }
            }
            rest
        }
        // A glob, or the `<` of generic arguments.
        _ => {
            paths.push(path);
            tokens
        }
    }
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(a), TokenTree::Punct(b), rest @ ..]
            if a.as_char() == ':' && b.as_char() == ':' =>
        {
            Some(rest)
        }
        _ => None,
    }
}

#[test]
fn every_way_of_writing_a_path_is_seen() {
    let source = "
        use crate::World;
        use crate::{Game, world::{self, tags::Tags as T}, kit::*};
        /// crate::Ignored
        pub(in crate::ignored) fn f() -> Vec<super::Up> { format!(\"{}\", $crate::error::short_name(self.x)) }
        mod inner { use super::super::super::Root; }
    ";
    let paths = paths_in(source, &["math".to_owned(), "rect".to_owned()]);
    assert_eq!(
        Vec::from_iter(paths.iter().map(|path| path.join("::"))),
        [
            "World",
            "Game",
            "world",
            "world::tags::Tags",
            "kit",
            "math::Up",
            "error::short_name",
            "Root"
        ]
    );
}
