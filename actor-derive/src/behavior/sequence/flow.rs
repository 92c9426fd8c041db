//! The control-flow graph of a body, and the data-flow analysis that says which variables outlive a wait.

use proc_macro2::Span;

use super::tree::VariableId;

/// A node of the graph, or `None` in code that cannot be reached.
pub type At = Option<usize>;

/// What happens to a variable at a node.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    /// It comes into scope, without a value.
    Declare,
    /// It is given a whole new value.
    Assign,
    /// Its value is needed, and stays in it.
    Borrow,
    /// Its value is needed, and may be moved out.
    Use,
}

/// What the code that can run after a node does with a variable.
#[derive(Clone, Copy)]
pub enum Need {
    /// It does not name it.
    Nothing,
    /// It assigns it before any use, and the old value may have been moved out. The token is the one assigned.
    Name(Span),
    /// It needs the value, first at this token.
    Value(Span),
}

#[derive(Default)]
struct Node {
    access: Option<(VariableId, Access, Span)>,
    before: Vec<usize>,
    after: Vec<usize>,
}

/// The graph is built in source order: each new node follows `at`.
pub struct Flow {
    nodes: Vec<Node>,
    pub at: At,
}

impl Flow {
    pub fn new() -> Self {
        Self { nodes: vec![Node::default()], at: Some(0) }
    }

    pub fn access(&mut self, variable: VariableId, access: Access, span: Span) {
        if let Some(node) = self.mark() {
            self.nodes[node].access = Some((variable, access, span));
        }
    }

    /// Adds an empty node, and returns it.
    pub fn mark(&mut self) -> At {
        self.join(&[self.at]);
        self.at
    }

    /// Goes on from where several paths meet.
    pub fn join(&mut self, paths: &[At]) {
        self.at = paths.iter().any(Option::is_some).then(|| {
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        });
        for &path in paths {
            self.link(path, self.at);
        }
    }

    pub fn link(&mut self, from: At, to: At) {
        if let (Some(from), Some(to)) = (from, to) {
            self.nodes[from].after.push(to);
            self.nodes[to].before.push(from);
        }
    }

    /// The need for one variable at each node.
    ///
    /// Liveness decides most. A variable that is dead but assigned later is kept too where it certainly has a value, so
    /// that the assignment is what drops that value.
    pub fn needs(&self, variable: VariableId) -> Vec<Need> {
        use Access::{Assign, Borrow, Declare, Use};
        let live = self.flood(variable, &[Borrow, Use], &[Declare, Assign], |it| &it.before);
        let assigned = self.flood(variable, &[Assign], &[Declare], |it| &it.before);
        let maybe_empty = self.flood(variable, &[Declare, Use], &[Assign], |it| &it.after);
        let need = |node: usize| match (live[node], assigned[node], maybe_empty[node]) {
            (Some(span), ..) | (None, Some(span), None) => Need::Value(span),
            (None, Some(span), Some(_)) => Need::Name(span),
            (None, None, _) => Need::Nothing,
        };
        (0..self.nodes.len()).map(need).collect()
    }

    /// Breadth-first search from the nodes with an access in `from`, which stops at those in `until`. Each node that is
    /// reached gets the token of the nearest source.
    fn flood(
        &self,
        variable: VariableId,
        from: &[Access],
        until: &[Access],
        next: fn(&Node) -> &[usize],
    ) -> Vec<Option<Span>> {
        let span_of = |node: usize, kinds: &[Access]| match self.nodes[node].access {
            Some((other, access, span)) if other == variable && kinds.contains(&access) => {
                Some(span)
            }
            _ => None,
        };
        let mut reached: Vec<_> = (0..self.nodes.len()).map(|node| span_of(node, from)).collect();
        let mut queue: Vec<_> =
            (0..reached.len()).filter(|&node| reached[node].is_some()).collect();
        let mut done = 0;
        while let Some(&node) = queue.get(done) {
            done += 1;
            for &other in next(&self.nodes[node]) {
                if reached[other].is_none() && span_of(other, until).is_none() {
                    reached[other] = reached[node];
                    queue.push(other);
                }
            }
        }
        reached
    }
}
