//! Cloning values of types that need not be `Clone`.

use std::any::{Any, TypeId, type_name};

use super::traits::Component;
use crate::error::{Error, ErrorKind, short_name};

/// How a type is cloned, if its macro could see that.
pub type Cloner<T> = Option<fn(&T) -> T>;

pub type Boxed = Box<dyn Any + Send + Sync>;

/// What `register!` has seen of one instance of a generic type.
pub struct CloneRegistration {
    pub type_id: TypeId,
    /// A `Cloner` of that type.
    pub cloner: &'static (dyn Any + Sync),
}

inventory::collect!(CloneRegistration);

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

/// The type's `Cloner`, or `()`. It is not generic, so that it is not compiled again for each type.
fn registered_cloner(type_id: TypeId) -> &'static dyn Any {
    let mut all = inventory::iter::<CloneRegistration>.into_iter();
    all.find(|registration| registration.type_id == type_id).map_or(&(), |found| found.cloner)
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

pub(crate) fn clone_boxed<T: Send + Sync + 'static>(
    value: &dyn Any,
    probed: Cloner<T>,
) -> Result<Boxed, Error> {
    Ok(Box::new(cloner(probed)?(
        value.downcast_ref().expect("a value is filed with its own cloner"),
    )))
}

pub fn clone_component<C: Component>(value: &dyn Any) -> Result<Boxed, Error> {
    clone_boxed::<C>(value, C::__CLONE)
}
