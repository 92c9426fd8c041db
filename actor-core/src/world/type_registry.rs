//! The registry of types that files can name. It leads from a name in a save or level file, or from a `TypeId`, to the
//! functions that read, write and spawn a value of that type.
//!
//! Each derive, and `register!` for an instance of a generic type, submits a [`TypeRegistration`] through the
//! `inventory` crate, so a game never lists its types. The first lookup sorts the submissions and indexes them, and so
//! nothing depends on link order.
//!
//! Every type is registered, even one without serde's traits, and two types may have the same name. Either is an error
//! only when a file needs that type. Each [`Kind`] of type has its own namespace.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::collections::type_map::TypeMap;
use crate::error::{Error, short_name};
use crate::id::Part;
use crate::object::cloning::Boxed;
use crate::object::erased::{downcast, downcast_mut};
use crate::object::traits::{Actor, Component, Message, Resource};
use crate::object::type_info::{ActorInfo, ComponentInfo};
use crate::ron::decode::{Decoder, decode};
use crate::ron::document::{Document, Node};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::keys::{ExtraKeys, RetryHints, covers};
use crate::ron::lenient::Leniency;
use crate::ron::print;
use crate::world::World;
use crate::world::lifecycle::any_spawn::AnySpawn;
use crate::world::lifecycle::spawnable::Spawnable;
use crate::world::storage::attached::boxed::BoxedComponent;
use crate::world::storage::column::AnyActor;
use crate::world::storage::store::Store;

/// What a macro found out about a type by probing it. Each `Option` is `None` if the type lacks the trait in question.
pub struct TypeRegistration {
    pub type_id: TypeId,
    pub type_name: fn() -> &'static str,
    pub naming: Naming,
    /// One entry for each kind that the macro probed for.
    pub roles: &'static [Option<Role>],
    pub codec: Option<Codec>,
    pub default: Option<fn() -> Boxed>,
    pub clone: Option<fn(&dyn Any) -> Boxed>,
}

inventory::collect!(TypeRegistration);

/// Where a type's name in files comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// The type's derive registered it, under the name of its struct or its `name` option.
    Own,
    /// `register!` registered it. The slice holds the name after `as`, or is empty if there was none.
    Given(&'static [&'static str]),
}

/// A type's `Serialize` and `Deserialize` impls, with the type erased.
#[derive(Clone, Copy)]
pub struct Codec {
    encode: fn(&dyn Any, &mut Encoder<'_>) -> FormatResult,
    decode: fn(Decoder<'_>) -> Result<Boxed, FormatError>,
    assign: fn(&mut dyn Any, Boxed),
}

impl Codec {
    pub(crate) const fn of<T: Serialize + DeserializeOwned + Send + Sync + 'static>() -> Self {
        Self {
            encode: |value, out| out.value(downcast::<T>(value)),
            decode: |from| Ok(Box::new(from.read::<T>()?)),
            assign: |place, value| *downcast_mut(place) = unbox::<T>(value),
        }
    }
}

/// One use of a type (as an actor, component, message or resource), with what the world needs for that use. Of the
/// optional fields, only the one for `kind` is set.
#[derive(Clone, Copy)]
pub struct Role {
    name: &'static str,
    kind: Kind,
    actor: Option<ActorRole>,
    component: Option<ComponentRole>,
    /// Inserts a value into the world as a resource.
    insert: Option<fn(&mut World, Boxed)>,
}

/// The type-erased operations on an actor type.
#[derive(Clone, Copy)]
pub(crate) struct ActorRole {
    pub info: &'static ActorInfo,
    /// Wraps a boxed actor for spawning, at a position if one is given.
    pub to_spawn: fn(Boxed, Option<Vec2>) -> Box<dyn AnySpawn>,
    /// Returns a component field or the transform, by part number.
    pub part: fn(&dyn Any, Part) -> Option<&dyn Any>,
    pub part_mut: fn(&mut dyn Any, Part) -> Option<&mut dyn Any>,
    /// Pushes a boxed actor onto the column of its main pool if the flag is true, and of its deferred pool otherwise.
    /// Returns the number of that pool.
    pub store: fn(&mut Store, Boxed, bool) -> Result<u32, Error>,
}

/// The type-erased operations on a component type.
#[derive(Clone, Copy)]
struct ComponentRole {
    info: &'static ComponentInfo,
    to_boxed: fn(Boxed) -> BoxedComponent,
}

/// The namespaces of the registry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Actor,
    Component,
    Message,
    Resource,
}

impl Kind {
    fn noun(self) -> &'static str {
        match self {
            Self::Actor => "actor type",
            Self::Component => "component type",
            Self::Message => "message type",
            Self::Resource => "resource type",
        }
    }
}

fn unbox<T: 'static>(value: Boxed) -> T {
    *value.downcast().expect("a value is stored with its own role")
}

impl Role {
    const fn new(kind: Kind, name: &'static str) -> Self {
        Self { name, kind, actor: None, component: None, insert: None }
    }

    pub(crate) const fn actor<A: Actor>() -> Self {
        let actor = ActorRole {
            info: A::__ACTOR,
            to_spawn: |actor, position| {
                let actor = unbox::<A>(actor);
                Box::new(match position {
                    Some(position) => actor.at(position),
                    None => actor.into_spawn(),
                })
            },
            part: |actor, part| downcast::<A>(actor).__part(part),
            part_mut: |actor, part| actor.downcast_mut::<A>()?.part_mut(part),
            store: |store, actor, is_main| {
                let actor = unbox::<A>(actor);
                if is_main { store.push(actor) } else { store.push_deferred(actor) }
            },
        };
        Self { actor: Some(actor), ..Self::new(Kind::Actor, A::__OBJECT.name) }
    }

    pub(crate) const fn component<C: Component>() -> Self {
        let component = ComponentRole {
            info: C::__COMPONENT,

            to_boxed: |value| BoxedComponent::new(unbox::<C>(value)),
        };
        Self { component: Some(component), ..Self::new(Kind::Component, C::__OBJECT.name) }
    }

    pub(crate) const fn message<M: Message>() -> Self {
        Self::new(Kind::Message, M::__NAME)
    }

    pub(crate) const fn resource<R: Resource>() -> Self {
        Self {
            insert: Some(|world, value| world.insert_resource(unbox::<R>(value))),
            ..Self::new(Kind::Resource, R::__NAME)
        }
    }
}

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

    /// Reads the type and value that [`write`](Self::write) wrote.
    pub fn read(kind: Kind, record: Fields<'_>) -> Result<(&'static Self, Boxed), FormatError> {
        let registered = Self::named_by(kind, record.require("type")?)?;
        Ok((registered, registered.decode(record.require("value")?)?))
    }

    /// As [`named`](Self::named), for the name at `node`, where any error is located.
    pub fn named_by(kind: Kind, node: Node<'_>) -> Result<&'static Self, FormatError> {
        let name = node
            .name()
            .ok_or_else(|| node.mismatch(format_args!("the name of a {}", kind.noun())))?;
        Self::named(kind, &name).map_err(|error| node.locate(error))
    }

    /// Writes the fields `type` and `value`.
    pub fn write(&self, value: &dyn Any, out: &mut Encoder<'_>) -> FormatResult {
        let encode = self.codec()?.encode;
        out.field("type", &self.name)?;
        encode(value, out.key("value")).map_err(|error| {
            FormatError::new(format_args!("`{}` cannot be written: {error}", self.name))
        })
    }

    /// Checks that the type's name can be read back, which fails if another type with serde's traits shares it.
    pub fn check_name(&self) -> FormatResult {
        Self::named(self.role.kind, &self.name).map(drop)
    }

    pub fn decode(&self, node: Node<'_>) -> Result<Boxed, FormatError> {
        match self.decode_over(node, None, None) {
            Err(_) if Leniency::is_on() => {
                self.decode_leniently(node, self.default().as_deref().map(|it| it as _))
            }
            outcome => outcome,
        }
    }

    /// Decodes a value that has gained or lost fields. New ones are taken from `default`.
    pub fn decode_leniently(
        &self,
        node: Node<'_>,
        default: Option<&dyn Any>,
    ) -> Result<Boxed, FormatError> {
        let base = default.map(|default| self.document(default)).transpose()?;
        let hints = RetryHints::lenient();
        let value =
            decode(node, base.as_ref().map(Document::root), None, &hints, self.codec()?.decode)?;
        for difference in hints.differences() {
            Leniency::note(format!("`{}` {difference}", self.name));
        }
        Ok(value)
    }

    /// Decodes `node`, taking the fields that it omits from `base`. Keys in `extra_keys` are left for the caller.
    ///
    /// An unknown field is an error, unless the type writes that field without reading it, as with
    /// `#[serde(skip_deserializing)]`. Serde does not reveal such fields. So after meeting an unknown field, this
    /// decodes again while ignoring unknown fields, and accepts the value if writing it gives every field that `node`
    /// has.
    pub fn decode_over(
        &self,
        node: Node<'_>,
        base: Option<Node<'_>>,
        extra_keys: Option<&ExtraKeys>,
    ) -> Result<Boxed, FormatError> {
        let codec = self.codec()?;
        let hints = RetryHints::default();
        let read = || decode(node, base, extra_keys, &hints, codec.decode);
        let first_error = match read() {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let extra_names = extra_keys.map_or(&[][..], |extra_keys| extra_keys.names);
        if hints.saw_unknown_field.get()
            && let Ok(value) = read()
            && let Ok(written) = self.document(&*value)
            && covers(written.root(), node, extra_names)
        {
            return Ok(value);
        }
        Err(first_error)
    }

    /// Writes a value as a RON document.
    pub fn document(&self, value: &dyn Any) -> Result<Document, FormatError> {
        let encode = self.codec()?.encode;
        print::write(0, |out| encode(value, out))
    }

    /// Hashes a value as a checksum does, if the type has serde's traits.
    #[cfg(feature = "rollback")]
    pub fn hash(&self, value: &dyn Any) -> Option<u64> {
        let encode = self.registration.codec?.encode;
        crate::ron::digest::of_value(|out| encode(value, out)).ok()
    }

    /// Copies a value with `Clone` if the type has it, and otherwise by writing it and reading it back.
    pub fn duplicate(&self, value: &dyn Any) -> Result<Boxed, FormatError> {
        match self.registration.clone {
            Some(clone) => Ok(clone(value)),
            None => self.decode(self.document(value)?.root()),
        }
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
