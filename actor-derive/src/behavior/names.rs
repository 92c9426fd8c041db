//! The names of the hooks, and suggestions for a wrong name.

use crate::common::errors::closest_match;

pub const HOOKS: [&str; 5] = ["begin_play", "tick", "fixed_tick", "end_play", "draw"];

/// What other engines call the hooks.
const FOREIGN_NAMES: [(&str, &[&str]); 5] = [
    ("begin_play", &["start", "ready", "awake", "init", "begin", "setup", "enter_tree"]),
    ("tick", &["update", "process", "step", "tick_component", "late_update"]),
    ("fixed_tick", &["fixed_update", "physics_process", "physics_tick"]),
    ("end_play", &["end", "exit_tree", "deinit"]),
    ("draw", &["render", "paint"]),
];

/// The hook that `name` is another engine's name for, or a misspelling of.
pub fn suggest_hook(name: &str) -> Option<&'static str> {
    let is_foreign = |names: &[&str]| names.contains(&name.trim_start_matches('_'));
    let foreign = FOREIGN_NAMES.iter().find(|(_, names)| is_foreign(names));
    foreign.map(|(hook, _)| *hook).or_else(|| closest_match(name, HOOKS))
}

/// Guesses the message type from a handler's name, such as `on_trigger_exit` or `on_enable`.
pub fn suggest_message(handler: &str) -> Option<&'static str> {
    const MESSAGES: [(&[&str], &str); 8] = [
        (
            &["trigger_exit", "area_exited", "body_exited", "end_overlap", "overlap_end"],
            "OverlapEnd",
        ),
        (&["trigger", "area_entered", "body_entered", "begin_overlap", "overlap"], "OverlapBegin"),
        (&["collision", "hit"], "Hit"),
        (&["enable"], "Enabled"),
        (&["disable"], "Disabled"),
        (&["destroy"], "Destroyed"),
        (&["create"], "Created"),
        (&["initialize"], "Initialized"),
    ];
    let topic = handler.strip_prefix("on_")?;
    let is_meant = |starts: &[&str]| starts.iter().any(|start| topic.starts_with(start));
    MESSAGES.iter().find(|(starts, _)| is_meant(starts)).map(|(_, message)| *message)
}

/// Whether the world calls a function of this name.
pub fn is_hook(name: &str) -> bool {
    HOOKS.contains(&name) || name.starts_with("on_") || name.starts_with("answer_")
}
