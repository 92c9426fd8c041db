//! Telling whether a sequence comes in hash order. Serde has no notion of a set, so this goes by the name of the type
//! that is given to `collect_seq`.

/// What decides the order of a sequence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Order {
    /// The value does, as with a `Vec`.
    Fixed,
    /// A hasher does, and the type is a `HashSet` itself.
    Set,
    /// A hasher does, and the items are whole entries, as with `set.iter()`.
    Entries,
    /// A hasher does, and the items are parts of entries, as with `map.keys()`. Another list may hold the other parts in
    /// the same order, so a file that will be read back must keep it.
    Parts,
}

impl Order {
    /// Classifies a collection or an iterator by its `type_name`.
    pub fn of(type_name: &str) -> Self {
        let (path, arguments) = type_name.split_once('<').unwrap_or((type_name, ""));
        let (module, name) = path.rsplit_once("::").unwrap_or(("", path));
        if name.ends_with("HashSet") {
            return Self::Set;
        }
        // Every iterator over a hash table has one of these in its name, and this spares the rest from being parsed.
        if !type_name.contains("hash") {
            return Self::Fixed;
        }
        if module.contains("collections::hash::") || module.contains("hashbrown::") {
            let is_parts = name.contains("Keys") || name.contains("Values");
            return if is_parts { Self::Parts } else { Self::Entries };
        }
        if !module.contains("iter::adapters") {
            return Self::Fixed;
        }
        let (first, rest) = split_argument(arguments);
        match (name, Self::of(first)) {
            ("Chain", first) if first != Self::Fixed || Self::of(rest) != Self::Fixed => {
                Self::Parts
            }
            (_, Self::Fixed) => Self::Fixed,
            ("Cloned" | "Copied" | "Filter" | "Fuse" | "Inspect" | "Peekable", inner) => inner,
            _ => Self::Parts,
        }
    }
}

/// Splits a list of generic arguments after the first.
fn split_argument(arguments: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, character) in arguments.char_indices() {
        match character {
            '>' if arguments[..at].ends_with('-') => {}
            '<' | '(' => depth += 1,
            '>' | ')' => depth -= 1,
            ',' if depth == 0 => return (&arguments[..at], &arguments[at + 1..]),
            _ => {}
        }
    }
    (arguments, "")
}
