//! Cloning values whose types are not required to be `Clone`.
//!
//! Only snapshots and a few other features copy objects, so `Clone` is not a bound of `Actor` or `Component`. Instead,
//! each macro probes its type for `Clone` and stores the result as a [`Cloner`]. The probe cannot see an impl that
//! depends on a generic parameter, so `register!` supplies the cloner for each instance of such a type.

use std::any::{Any, TypeId, type_name};

use crate::error::{Error, ErrorKind, short_name};

/// A type's `clone` function, or `None` if its macro could not prove that it is `Clone`.
pub type Cloner<T> = Option<fn(&T) -> T>;

#[cfg(feature = "serde")]
pub type Boxed = Box<dyn Any + Send + Sync>;

/// The result of probing one instance of a generic type for `Clone`. `register!` submits it.
pub struct CloneRegistration {
    pub type_id: TypeId,
    /// A `Cloner<T>` for that type.
    pub cloner: &'static (dyn Any + Sync),
}

inventory::collect!(CloneRegistration);

/// Returns `T`'s clone function: the one that its macro `probed`, or else the one from `register!`.
#[inline]
pub(crate) fn cloner<T: 'static>(probed: Cloner<T>) -> Result<fn(&T) -> T, Error> {
    if let Some(clone) = probed {
        return Ok(clone);
    }
    match registered_cloner(TypeId::of::<T>()).downcast_ref::<Cloner<T>>() {
        Some(&Some(clone)) => Ok(clone),
        _ => Err(not_clone_error(type_name::<T>())),
    }
}

/// Returns the type's registered `Cloner`, or `&()` if it has none. This function is not generic, so that it is
/// compiled only once.
fn registered_cloner(type_id: TypeId) -> &'static dyn Any {
    let mut registrations = inventory::iter::<CloneRegistration>.into_iter();
    registrations
        .find(|registration| registration.type_id == type_id)
        .map_or(&(), |found| found.cloner)
}

#[cold]
fn not_clone_error(name: &str) -> Error {
    let name = short_name(name);
    let register = if name.contains('<') {
        format!(", and write `register!({name});`")
    } else {
        String::new()
    };
    Error::new(
        ErrorKind::NotCopyable,
        format!("`{name}` cannot be copied: derive `Clone` for it{register}"),
    )
}
