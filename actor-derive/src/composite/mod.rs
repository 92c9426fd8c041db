//! What `#[derive(Actor)]` and `#[derive(Bundle)]` share: a struct whose fields are components, bundles and finds.
//!
//! `fields` and `wires` parse it. `table`, `access`, `keys` and `default` generate its items, `checks` its compile-time
//! checks, and `serde_default` a warning.

pub mod access;
pub mod checks;
pub mod default;
pub mod fields;
pub mod keys;
pub mod serde_default;
pub mod table;
mod wires;

use proc_macro2::TokenStream;

use self::fields::Fields;
use crate::common::subject::Subject;

/// The struct as declared, without anything that was reported as an error.
pub struct Composite {
    pub subject: Subject,
    pub crate_path: TokenStream,
    pub fields: Fields,
}
