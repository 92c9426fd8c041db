//! [`clone_fields!`]: `Clone` with a `clone_from` that goes field by field.

/// Implements `Clone` for a struct, given all of its fields. A field that is left out does not compile.
///
/// The derive's `clone_from` makes a whole new value. This one calls each field's own, which is how a
/// [`Tracked`](super::tracked::Tracked) or [`Stamped`](super::stamp::Stamped) field gets to skip what has not changed.
macro_rules! clone_fields {
    ($name:ident $(<$parameter:ident>)? { $($field:tt),* $(,)? }) => {
        impl$(<$parameter: Clone>)? Clone for $name$(<$parameter>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

pub(crate) use clone_fields;
