//! Finding things in the world.
//!
//! | File | Job |
//! |---|---|
//! | `by_handle`, `iterate` | One object by its handle; all the objects of a type |
//! | `interfaces` | The same by an interface, and calls through one |
//! | `find` | Filling `#[find]` fields as an object starts |
//! | `refresh`, `refresher` | Keeping up the fields that have `refresh`; the index that says which of them to look at |
//! | `fields`, `field_advice` | A field by its name, as text; what to say when the name or the text is wrong |

// In the order in which rustdoc is to list their methods.
pub(crate) mod by_handle;
mod iterate;

pub(crate) mod interfaces;

#[cfg(feature = "serde")]
mod field_advice;
#[cfg(feature = "serde")]
mod fields;
pub(crate) mod find;
mod refresh;
pub(super) mod refresher;
