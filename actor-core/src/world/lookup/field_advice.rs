//! Advice for a wrong path or a wrong value in `field` and `set_field`.

use crate::error::Error;
use crate::ron::document::{Document, Node};
use crate::ron::error::FormatError;
use crate::ron::parse::Kind as Syntax;
use crate::suggest::{nearest, truncated};

/// The most names that an error lists.
const MAX_LISTED: usize = 16;

/// Explains an error about the path `steps` into the object `root`. `attached` has the names of its attached components.
pub(super) fn for_path(
    error: &FormatError,
    root: Node<'_>,
    steps: &[&str],
    attached: &[&str],
) -> String {
    let Some((name, known)) = error.unknown_name().filter(|(name, _)| steps.contains(name)) else {
        return error.to_string();
    };
    let is_near = |name| matches!(nearest(name, known.iter().map(String::as_str)), Some((_, true)));
    let component = attached.iter().find(|it| name == steps[0] && it.eq_ignore_ascii_case(name));
    let advice = match (component, path_ending_in(root, steps)) {
        (Some(component), _) => {
            format!("`{component}` is attached, so pass its handle in place of the actor's")
        }
        (None, Some(path)) if path != steps.join(".") => format!("did you mean `{path}`?"),
        _ if known.is_empty() || is_near(name) => return error.to_string(),
        _ => {
            let listed = Vec::from_iter(known.iter().take(MAX_LISTED).map(|it| truncated(it)));
            let more = if known.len() > MAX_LISTED { ", …" } else { "" };
            format!("choose from `{}`{more}", listed.join("`, `"))
        }
    };
    format!("there is no field `{}`; {advice}", truncated(name))
}

/// The shortest path through nested structs that ends in `steps`, ignoring case.
fn path_ending_in(node: Node<'_>, steps: &[&str]) -> Option<String> {
    let deeper = fields_of(node).filter_map(|(name, value)| {
        path_ending_in(value, steps).map(|rest| format!("{name}.{rest}"))
    });
    respelt(node, steps).or_else(|| deeper.min_by_key(|path| path.matches('.').count()))
}

/// `steps` as the fields under `node` spell them. Those that go on into something other than a struct stay as they are.
fn respelt(node: Node<'_>, steps: &[&str]) -> Option<String> {
    let (step, rest) = steps.split_first()?;
    let (name, value) = fields_of(node).find(|(name, _)| name.eq_ignore_ascii_case(step))?;
    match rest {
        [] => Some(name),
        _ if value.kind() == Syntax::Struct => Some(format!("{name}.{}", respelt(value, rest)?)),
        _ => Some(format!("{name}.{}", truncated(&rest.join(".")))),
    }
}

fn fields_of(node: Node<'_>) -> impl Iterator<Item = (String, Node<'_>)> {
    let pairs = (node.kind() == Syntax::Struct).then(|| node.pairs()).into_iter().flatten();
    pairs.filter_map(|(key, value)| Some((key.name()?.into_owned(), value)))
}

/// The advice to quote `value`, if it is bare text and the field's `old` value is a string.
pub(super) fn for_bare_text(old: Node<'_>, value: &str) -> Option<String> {
    let old = old.only_child().filter(|_| old.spelling() == "Some").unwrap_or(old);
    (old.kind() == Syntax::Text && !value.contains(['"', '(']))
        .then(|| format!("a string goes in quotes, as in `{:?}`", truncated(value)))
}

/// Explains why `value` does not parse. The parser's own words are about a file.
pub(super) fn for_syntax(error: &Error, value: &str) -> String {
    let cause = error.to_string().replace("the file", "the value");
    let bracketed = format!("({value})");
    if value.contains([',', ':']) && Document::parse("", &*bracketed).is_ok() {
        return format!(
            "{cause}; several values go in brackets, as in `{}`",
            truncated(&bracketed)
        );
    }
    cause
}
