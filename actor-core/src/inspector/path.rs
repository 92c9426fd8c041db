//! Naming a part of a value, in a way that holds from frame to frame.

use std::fmt::Write;

use crate::ron::document::Node;

/// The text of each key, or the index of each item, from the outside in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Path(Vec<String>);

/// A node's parts, each with its step.
pub(super) fn parts<'d>(node: Node<'d>) -> Box<dyn Iterator<Item = (String, Node<'d>)> + 'd> {
    match node.has_pairs() {
        true => Box::new(node.pairs().map(|(key, value)| (key.to_string(), value))),
        false => {
            Box::new(node.children().enumerate().map(|(index, item)| (index.to_string(), item)))
        }
    }
}

impl Path {
    pub fn join(&self, step: &str) -> Self {
        Self(self.0.iter().cloned().chain([step.to_owned()]).collect())
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    pub fn find<'d>(&self, root: Node<'d>) -> Option<Node<'d>> {
        self.0.iter().try_fold(root, |node, step| Some(parts(node).find(|it| it.0 == *step)?.1))
    }

    /// The text of `root`, with `value` in the place of this part.
    pub fn replaced(&self, root: Node<'_>, value: &str) -> String {
        let mut text = String::new();
        write_replaced(&mut text, root, &self.0, value);
        text
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join("."))
    }
}

fn write_replaced(text: &mut String, node: Node<'_>, steps: &[String], value: &str) {
    let Some((wanted, rest)) = steps.split_first() else { return text.push_str(value) };
    let Some([open, close]) = node.kind().brackets() else { return text.push_str(node.spelling()) };
    _ = write!(text, "{}{open}", node.spelling());
    for (step, part) in parts(node) {
        if node.has_pairs() {
            _ = write!(text, "{step}: ");
        }
        if step == *wanted {
            write_replaced(text, part, rest, value);
        } else {
            _ = write!(text, "{part}");
        }
        text.push_str(", ");
    }
    text.push(close);
}
