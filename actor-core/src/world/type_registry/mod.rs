//! The registry of types that files can name. It leads from a name in a save or level file, or from a `TypeId`, to the
//! functions that read, write and spawn a value of that type.
//!
//! Each derive, and `register!` for an instance of a generic type, submits a [`TypeRegistration`] through the
//! `inventory` crate, so a game never lists its types. The first lookup sorts the submissions and indexes them, and so
//! nothing depends on link order.
//!
//! Every type is registered, even one without serde's traits, and two types may have the same name. Either is an error
//! only when a file needs that type. Each [`Kind`] of type has its own namespace.

mod codec;
mod registration;

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(crate) use self::registration::{ActorRole, Kind};
pub use self::registration::{Codec, Naming, Role, TypeRegistration};
use crate::collections::type_map::TypeMap;
use crate::error::short_name;
use crate::object::cloning::Boxed;
use crate::object::type_info::ComponentInfo;
use crate::ron::document::Node;
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::world::World;
use crate::world::storage::attached::boxed::BoxedComponent;

/// An entry of the registry: one type in one role.
pub(crate) struct RegisteredType {
    /// The type's name in files.
    pub name: String,
    registration: &'static TypeRegistration,
    role: Role,
}

/// The prefix on the names of this crate's own types, which keeps them from clashing with a game's.
const STOCK_PREFIX: &str = "stock.";

/// The two indexes of the registry. Both arrays are indexed by [`Kind`].
#[derive(Default)]
struct Registry {
    /// The entry under whose name each type is written.
    by_type: [TypeMap<&'static RegisteredType>; 4],
    /// All the types that have each name.
    by_name: [BTreeMap<&'static str, Vec<&'static RegisteredType>>; 4],
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registrations: Vec<&TypeRegistration> =
        inventory::iter::<TypeRegistration>.into_iter().collect();
    // The sort removes the dependence on link order. It also puts a name from `register!` before the type's own, so
    // that `by_type` keeps that one.
    registrations.sort_by_key(|registration| {
        ((registration.type_name)(), std::cmp::Reverse(registration.naming))
    });
    let mut registry = Registry::default();
    for registration in registrations {
        for &role in registration.roles.iter().flatten() {
            let registered = &*Box::leak(Box::new(RegisteredType {
                name: name_in_files(registration, role),
                registration,
                role,
            }));
            registry.by_type[role.kind as usize].entry(registration.type_id).or_insert(registered);
            let candidates =
                registry.by_name[role.kind as usize].entry(&registered.name).or_default();
            if candidates.iter().all(|other| other.registration.type_id != registration.type_id) {
                candidates.push(registered);
            }
        }
    }
    registry
});

/// Returns the name after `as`, if there is one. Otherwise the name is the type's own, with the stock prefix if it is
/// from this crate, and with its generic arguments if `register!` registered it.
fn name_in_files(registration: &TypeRegistration, role: Role) -> String {
    if let Naming::Given([name]) = registration.naming {
        return (*name).to_owned();
    }
    let full = (registration.type_name)();
    let arguments =
        full.find('<').filter(|_| full.ends_with('>') && registration.naming != Naming::Own);
    let stock =
        if full.starts_with(concat!(env!("CARGO_CRATE_NAME"), "::")) { STOCK_PREFIX } else { "" };
    format!("{stock}{}{}", role.name, short_name(arguments.map_or("", |at| &full[at..])))
}

/// The error for a name that no type has. Rust does not link a dependency that the program never names, so its types
/// submit no registration, and nothing at run time can tell that from a misspelling.
pub(crate) fn unknown_type_error<'a>(
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> FormatError {
    let unknown = FormatError::unknown(noun, name, known);
    FormatError::new(format_args!(
        "{unknown} (a type from a dependency is unknown until that crate is linked: write `use that_crate as _;`)"
    ))
}

impl RegisteredType {
    pub fn find(kind: Kind, type_id: TypeId) -> Option<&'static Self> {
        REGISTRY.by_type[kind as usize].get(&type_id).copied()
    }

    /// Looks a type up by its id. `name` is used only in the error.
    pub fn of(kind: Kind, type_id: TypeId, name: &str) -> Result<&'static Self, FormatError> {
        Self::find(kind, type_id).ok_or_else(|| {
            let name = short_name(name);
            let instance = if name.contains('<') { name.clone() } else { format!("{name}<..>") };
            FormatError::new(format_args!(
                "`{name}` is generic, so files do not know it: write `register!({instance});`"
            ))
        })
    }

    /// Looks a type up by its name in a file. A stock type is also found without its prefix, unless the game has a type
    /// of that name. Of several types with one name, only those with serde's traits count.
    pub fn named(kind: Kind, name: &str) -> Result<&'static Self, FormatError> {
        let all = &REGISTRY.by_name[kind as usize];
        let Some(candidates) = all.get(name).or_else(|| all.get(&*format!("{STOCK_PREFIX}{name}")))
        else {
            return Err(unknown_type_error(kind.noun(), name, Self::names(kind)));
        };
        let mut usable =
            candidates.iter().filter(|registered| registered.registration.codec.is_some());
        match (usable.next(), usable.next()) {
            (Some(first), Some(second)) => Err(FormatError::new(format_args!(
                "both `{}` and `{}` are called `{name}` in files: give one a `name` of its own",
                first.type_name(),
                second.type_name()
            ))),
            (Some(&only), None) => Ok(only),
            // No candidate has a codec, so this gives the error that says so.
            (None, _) => candidates[0].codec().map(|_| candidates[0]),
        }
    }

    /// Every name of one kind, without the stock prefix, for suggesting corrections.
    pub fn names(kind: Kind) -> impl Iterator<Item = &'static str> {
        REGISTRY.by_name[kind as usize]
            .keys()
            .map(|name| name.strip_prefix(STOCK_PREFIX).unwrap_or(name))
    }

    /// Whether some type has exactly this name.
    pub fn is_name(kind: Kind, name: &str) -> bool {
        REGISTRY.by_name[kind as usize].contains_key(name)
    }

    /// All the types that have exactly this name.
    pub fn all_named(kind: Kind, name: &str) -> &'static [&'static Self] {
        REGISTRY.by_name[kind as usize].get(name).map_or(&[], Vec::as_slice)
    }

    /// As [`named`](Self::named), for the name at `node`, where any error is located.
    pub fn named_by(kind: Kind, node: Node<'_>) -> Result<&'static Self, FormatError> {
        let name = node
            .name()
            .ok_or_else(|| node.mismatch(format_args!("the name of a {}", kind.noun())))?;
        Self::named(kind, &name).map_err(|error| node.locate(error))
    }

    /// Checks that the type's name can be read back, which fails if another type with serde's traits shares it.
    pub fn check_name(&self) -> FormatResult {
        Self::named(self.role.kind, &self.name).map(drop)
    }

    /// Whether the type has serde's traits.
    pub fn has_codec(&self) -> bool {
        self.registration.codec.is_some()
    }

    fn codec(&self) -> Result<Codec, FormatError> {
        self.registration.codec.ok_or_else(|| {
            let name = short_name(self.type_name());
            FormatError::new(format_args!("`{name}` cannot be in a file or a checksum: derive `Serialize` and `Deserialize` for it"))
        })
    }

    pub fn default(&self) -> Option<Boxed> {
        self.registration.default.map(|default| default())
    }

    pub fn type_id(&self) -> TypeId {
        self.registration.type_id
    }

    pub fn type_name(&self) -> &'static str {
        (self.registration.type_name)()
    }

    pub fn actor(&self) -> ActorRole {
        self.role.actor.expect("it was looked up as an actor")
    }

    pub fn has_transform(&self) -> bool {
        self.role.actor.is_some_and(|actor| actor.info.has_transform)
    }

    pub fn component(&self) -> &'static ComponentInfo {
        self.role.component.expect("it was looked up as a component").info
    }

    /// Moves a value that has been decoded into a place of its type.
    pub fn assign(&self, place: &mut dyn Any, value: Boxed) {
        (self.registration.codec.expect("the value was decoded").assign)(place, value);
    }

    pub fn boxed_component(&self, value: Boxed) -> BoxedComponent {
        (self.role.component.expect("it was looked up as a component").to_boxed)(value)
    }

    pub fn insert_resource(&self, world: &mut World, value: Boxed) {
        self.role.insert.expect("it was looked up as a resource")(world, value);
    }
}

/// Writes the fields `type` and `value` for a type-erased value. `name` is used only in the error. A checksum is never
/// read back, so the name has to be unambiguous only in text.
pub(crate) fn write_typed(
    kind: Kind,
    value: &dyn Any,
    name: &str,
    out: &mut Encoder<'_>,
) -> FormatResult {
    let registered = RegisteredType::of(kind, value.type_id(), name)?;
    if out.is_text() {
        registered.check_name()?;
    }
    registered.write(value, out)
}
