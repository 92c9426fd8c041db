//! What a player touches: input, text, menus, slots, settings, and saves that survive a patch.

mod fixtures;
mod input;
mod lenient;
mod menus;
mod scenery;
mod slots;
mod support;
mod text;
