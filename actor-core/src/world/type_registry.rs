//! The types that files can name. The macros file each one, and nothing here depends on link order.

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
use crate::object::hook_param::bounds::downcast;
use crate::object::traits::{Actor, Component, Message, Resource};
use crate::object::type_info::{ActorInfo, ComponentInfo};
use crate::ron::decode::{Decoder, decode};
use crate::ron::document::{Document, Node};
use crate::ron::encode::{Encoder, FormatResult};
use crate::ron::error::FormatError;
use crate::ron::fields::Fields;
use crate::ron::keys::{ExtraKeys, RetryHints, covers};
use crate::ron::print;
use crate::world::World;
use crate::world::lifecycle::any_spawn::AnySpawn;

use crate::world::lifecycle::spawnable::{BoxedComponent, Spawnable};

use crate::world::storage::column::AnyActor;
use crate::world::storage::store::Store;

/// What a macro has seen of a type.
pub struct TypeRegistration {
    pub type_id: TypeId,
    pub type_name: fn() -> &'static str,
    pub naming: Naming,
    pub roles: &'static [Option<Role>],
    pub codec: Option<Codec>,
    pub default: Option<fn() -> Boxed>,
    pub clone: Option<fn(&dyn Any) -> Boxed>,
}

inventory::collect!(TypeRegistration);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Own,
    /// By `register!`, with the name after `as` if there is one.
    Given(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Codec {
    encode: fn(&dyn Any, &mut Encoder<'_>) -> FormatResult,
    decode: fn(Decoder<'_>) -> Result<Boxed, FormatError>,
}

impl Codec {
    pub(crate) const fn of<T: Serialize + DeserializeOwned + Send + Sync + 'static>() -> Self {
        Self {
            encode: |value, out| out.value(downcast::<T>(value)),
            decode: |from| Ok(Box::new(from.read::<T>()?)),
        }
    }
}

/// What a type is to the world, and how one is put there.
#[derive(Clone, Copy)]
pub struct Role {
    name: &'static str,
    kind: Kind,
    actor: Option<ActorRole>,
    component: Option<&'static ComponentInfo>,
    insert: Option<fn(&mut World, Boxed)>,
}

#[derive(Clone, Copy)]
pub(crate) struct ActorRole {
    pub info: &'static ActorInfo,
    pub declare: fn(Boxed, Option<Vec2>) -> Box<dyn AnySpawn>,
    pub part: fn(&dyn Any, Part) -> Option<&dyn Any>,
    pub part_mut: fn(&mut dyn Any, Part) -> Option<&mut dyn Any>,
    /// Pushes it onto its main pool's column or its deferred one's, and returns that pool.
    pub store: fn(&mut Store, Boxed, bool) -> Result<u32, Error>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Actor,
    Component,
    Message,
    Resource,
}

impl Kind {
    fn noun(self) -> &'static str {
        ["actor type", "component type", "message type", "resource type"][self as usize]
    }
}

fn unbox<T: 'static>(value: Boxed) -> T {
    *value.downcast().expect("a value is filed with its own role")
}

impl Role {
    const fn new(kind: Kind, name: &'static str) -> Self {
        Self { name, kind, actor: None, component: None, insert: None }
    }

    pub(crate) const fn actor<A: Actor>() -> Self {
        let actor = ActorRole {
            info: A::__ACTOR,
            declare: |actor, position| {
                let actor = unbox::<A>(actor);
                Box::new(match position {
                    Some(position) => actor.at(position),
                    None => actor.into_spawn(),
                })
            },
            part: |actor, part| downcast::<A>(actor).__part(part),
            part_mut: |actor, part| actor.downcast_mut::<A>()?.part_mut(part),
            store: |store, actor, is_main| match is_main {
                true => store.push(unbox::<A>(actor)),
                false => store.push_deferred(unbox::<A>(actor)),
            },
        };
        Self { actor: Some(actor), ..Self::new(Kind::Actor, A::__OBJECT.name) }
    }

    pub(crate) const fn component<C: Component>() -> Self {
        Self { component: Some(C::__COMPONENT), ..Self::new(Kind::Component, C::__OBJECT.name) }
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

/// A type in one role.
pub(crate) struct RegisteredType {
    pub name: String,
    registration: &'static TypeRegistration,
    role: Role,
}

/// Before the names of this crate's types, so that they never clash with a game's.
const STOCK_PREFIX: &str = "stock.";

#[derive(Default)]
struct Registry {
    /// By kind.
    by_type: [TypeMap<&'static RegisteredType>; 4],
    by_name: [BTreeMap<&'static str, Vec<&'static RegisteredType>>; 4],
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registrations: Vec<&TypeRegistration> =
        inventory::iter::<TypeRegistration>.into_iter().collect();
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

impl RegisteredType {
    /// `name` is for the error.
    pub fn of(kind: Kind, type_id: TypeId, name: &str) -> Result<&'static Self, FormatError> {
        REGISTRY.by_type[kind as usize].get(&type_id).copied().ok_or_else(|| {
            let name = short_name(name);
            let instance = if name.contains('<') { name.clone() } else { format!("{name}<..>") };
            FormatError::new(format_args!(
                "`{name}` is generic, so files do not know it: write `register!({instance});`"
            ))
        })
    }

    /// A stock type is found without its prefix too, unless the game has one of that name.
    pub fn named(kind: Kind, name: &str) -> Result<&'static Self, FormatError> {
        let all = &REGISTRY.by_name[kind as usize];
        let Some(candidates) = all.get(name).or_else(|| all.get(&*format!("{STOCK_PREFIX}{name}")))
        else {
            return Err(FormatError::unknown(kind.noun(), name, Self::names(kind)));
        };
        let mut usable =
            candidates.iter().filter(|registered| registered.registration.codec.is_some());
        match (usable.next(), usable.next()) {
            (Some(first), Some(second)) => Err(FormatError::new(format_args!(
                "both `{}` and `{}` are called `{name}` in files: give one a `name` of its own",
                first.type_name(),
                second.type_name()
            ))),
            (first, _) => candidates[0]
                .codec()
                .map(|_| candidates[0])
                .or_else(|error| first.copied().ok_or(error)),
        }
    }

    pub fn names(kind: Kind) -> impl Iterator<Item = &'static str> {
        REGISTRY.by_name[kind as usize]
            .keys()
            .map(|name| name.strip_prefix(STOCK_PREFIX).unwrap_or(name))
    }

    pub fn is_name(kind: Kind, name: &str) -> bool {
        REGISTRY.by_name[kind as usize].contains_key(name)
    }

    /// The type and value that [`write`](Self::write) wrote.
    pub fn read(kind: Kind, record: Fields<'_>) -> Result<(&'static Self, Boxed), FormatError> {
        let registered = Self::named_by(kind, record.require("type")?)?;
        Ok((registered, registered.decode(record.require("value")?)?))
    }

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

    /// Whether reading its name would give this type.
    pub fn check_name(&self) -> FormatResult {
        Self::named(self.role.kind, &self.name).map(drop)
    }

    pub fn decode(&self, node: Node<'_>) -> Result<Boxed, FormatError> {
        self.decode_over(node, None, None)
    }

    /// A field that the type does not read is a mistake, unless the type writes it.
    pub fn decode_over(
        &self,
        node: Node<'_>,
        under: Option<Node<'_>>,
        extra_keys: Option<&ExtraKeys>,
    ) -> Result<Boxed, FormatError> {
        let (codec, hints) = (self.codec()?, RetryHints::default());
        let read = || decode(node, under, extra_keys, &hints, codec.decode);
        read().or_else(|error| {
            let extra_keys = extra_keys.map_or(&[][..], |extra_keys| extra_keys.names);
            let is_whole = |value: &Boxed| {
                self.document(&**value).is_ok_and(|it| covers(it.root(), node, extra_keys))
            };
            hints
                .saw_unknown_field
                .get()
                .then(read)
                .and_then(Result::ok)
                .filter(is_whole)
                .ok_or(error)
        })
    }

    pub fn document(&self, value: &dyn Any) -> Result<Document, FormatError> {
        let encode = self.codec()?.encode;
        print::write(0, |out| encode(value, out))
    }

    pub fn duplicate(&self, value: &dyn Any) -> Result<Boxed, FormatError> {
        match self.registration.clone {
            Some(clone) => Ok(clone(value)),
            None => self.decode(self.document(value)?.root()),
        }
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
        self.role.component.expect("it was looked up as a component")
    }

    pub fn boxed_component(&self, value: Boxed) -> BoxedComponent {
        BoxedComponent { info: self.component(), value }
    }

    pub fn insert_resource(&self, world: &mut World, value: Boxed) {
        self.role.insert.expect("it was looked up as a resource")(world, value);
    }
}

/// Writes a value whose type is known only by its id. `name` is for the error.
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
