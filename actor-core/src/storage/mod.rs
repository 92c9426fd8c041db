//! Save slots and settings, kept in the user's folder or the browser.
//!
//! Hooks read and ask through the resource `Slots`. Between steps, `service` answers from a `Storage`.

mod backend;
#[cfg(target_family = "wasm")]
mod browser;
mod folder;
mod location;
mod service;
mod settings;
mod slot_file;
mod slots;

pub use self::backend::StorageBackend;
pub use self::location::Storage;
pub use self::slots::{Slot, SlotAction, SlotOutcome, Slots};
