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
use crate::object::hook_param::bounds::exactly;
use crate::object::traits::{Actor, Component, Message, Resource};
use crate::object::type_info::{ActorInfo, ComponentInfo};
use crate::ron::decode::{Decoder, decode};
use crate::ron::document::{Document, Node};
use crate::ron::encode::{Done, Encoder};
use crate::ron::error::Flaw;
use crate::ron::fields::Fields;
use crate::ron::keys::{Guests, Lessons, covers};
use crate::ron::print;
use crate::world::levels::level::Declared;
use crate::world::lifecycle::attach::Loose;
use crate::world::lifecycle::spawn::Spawnable;
use crate::world::resources::Resources;
use crate::world::storage::column::AnyActor;
use crate::world::storage::store::Store;

/// What a macro has seen of a type.
pub struct Filing {
    pub type_id: TypeId,
    pub type_name: fn() -> &'static str,
    pub naming: Naming,
    pub roles: &'static [Option<Role>],
    pub codec: Option<Codec>,
    pub default: Option<fn() -> Boxed>,
    pub clone: Option<fn(&dyn Any) -> Boxed>,
}

inventory::collect!(Filing);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Own,
    /// By `register!`, with the name after `as` if there is one.
    Given(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Codec {
    encode: fn(&dyn Any, &mut Encoder<'_>) -> Done,
    decode: fn(Decoder<'_>) -> Result<Boxed, Flaw>,
}

impl Codec {
    pub(crate) const fn of<T: Serialize + DeserializeOwned + Send + Sync + 'static>() -> Self {
        Self {
            encode: |value, out| out.value(exactly::<T>(value)),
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
    insert: Option<fn(&mut Resources, Boxed)>,
}

#[derive(Clone, Copy)]
pub(crate) struct ActorRole {
    pub info: &'static ActorInfo,
    pub declare: fn(Boxed, Option<Vec2>) -> Box<dyn Declared>,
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

fn unboxed<T: 'static>(value: Boxed) -> T {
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
                let actor = unboxed::<A>(actor);
                Box::new(match position {
                    Some(position) => actor.at(position),
                    None => actor.into_spawn(),
                })
            },
            part: |actor, part| exactly::<A>(actor).__part(part),
            part_mut: |actor, part| actor.downcast_mut::<A>()?.part_mut(part),
            store: |store, actor, is_main| match is_main {
                true => store.push(unboxed::<A>(actor)),
                false => store.push_deferred(unboxed::<A>(actor)),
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
            insert: Some(|all, value| all.insert(unboxed::<R>(value))),
            ..Self::new(Kind::Resource, R::__NAME)
        }
    }
}

/// A type in one role.
pub(crate) struct Filed {
    pub name: String,
    filing: &'static Filing,
    role: Role,
}

/// Before the names of this crate's types, so that they never clash with a game's.
const STOCK: &str = "stock.";

#[derive(Default)]
struct Registry {
    /// By kind.
    by_type: [TypeMap<&'static Filed>; 4],
    by_name: [BTreeMap<&'static str, Vec<&'static Filed>>; 4],
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut filings: Vec<&Filing> = inventory::iter::<Filing>.into_iter().collect();
    filings.sort_by_key(|filing| ((filing.type_name)(), std::cmp::Reverse(filing.naming)));
    let mut registry = Registry::default();
    for filing in filings {
        for &role in filing.roles.iter().flatten() {
            let filed = &*Box::leak(Box::new(Filed { name: name_of(filing, role), filing, role }));
            registry.by_type[role.kind as usize].entry(filing.type_id).or_insert(filed);
            let namesakes = registry.by_name[role.kind as usize].entry(&filed.name).or_default();
            if namesakes.iter().all(|other| other.filing.type_id != filing.type_id) {
                namesakes.push(filed);
            }
        }
    }
    registry
});

fn name_of(filing: &Filing, role: Role) -> String {
    if let Naming::Given([name]) = filing.naming {
        return (*name).to_owned();
    }
    let full = (filing.type_name)();
    let arguments = full.find('<').filter(|_| full.ends_with('>') && filing.naming != Naming::Own);
    let stock = if full.starts_with(concat!(env!("CARGO_CRATE_NAME"), "::")) { STOCK } else { "" };
    format!("{stock}{}{}", role.name, short_name(arguments.map_or("", |at| &full[at..])))
}

impl Filed {
    /// `name` is for the error.
    pub fn of(kind: Kind, type_id: TypeId, name: &str) -> Result<&'static Self, Flaw> {
        REGISTRY.by_type[kind as usize].get(&type_id).copied().ok_or_else(|| {
            let name = short_name(name);
            let instance = if name.contains('<') { name.clone() } else { format!("{name}<..>") };
            Flaw::new(format_args!(
                "`{name}` is generic, so files do not know it: write `register!({instance});`"
            ))
        })
    }

    /// A stock type is found without its prefix too, unless the game has one of that name.
    pub fn named(kind: Kind, name: &str) -> Result<&'static Self, Flaw> {
        let all = &REGISTRY.by_name[kind as usize];
        let Some(namesakes) = all.get(name).or_else(|| all.get(&*format!("{STOCK}{name}"))) else {
            return Err(Flaw::unknown(kind.noun(), name, Self::names(kind)));
        };
        let mut usable = namesakes.iter().filter(|filed| filed.filing.codec.is_some());
        match (usable.next(), usable.next()) {
            (Some(first), Some(second)) => Err(Flaw::new(format_args!(
                "both `{}` and `{}` are called `{name}` in files: give one a `name` of its own",
                first.type_name(),
                second.type_name()
            ))),
            (first, _) => namesakes[0]
                .codec()
                .map(|_| namesakes[0])
                .or_else(|flaw| first.copied().ok_or(flaw)),
        }
    }

    pub fn names(kind: Kind) -> impl Iterator<Item = &'static str> {
        REGISTRY.by_name[kind as usize].keys().map(|name| name.strip_prefix(STOCK).unwrap_or(name))
    }

    pub fn is_name(kind: Kind, name: &str) -> bool {
        REGISTRY.by_name[kind as usize].contains_key(name)
    }

    /// The type and value that [`write`](Self::write) wrote.
    pub fn read(kind: Kind, record: Fields<'_>) -> Result<(&'static Self, Boxed), Flaw> {
        let filed = Self::named_by(kind, record.need("type")?)?;
        Ok((filed, filed.decode(record.need("value")?)?))
    }

    pub fn named_by(kind: Kind, node: Node<'_>) -> Result<&'static Self, Flaw> {
        let name = node
            .name()
            .ok_or_else(|| node.mismatch(format_args!("the name of a {}", kind.noun())))?;
        Self::named(kind, &name).map_err(|flaw| node.locate(flaw))
    }

    /// Writes the fields `type` and `value`.
    pub fn write(&self, value: &dyn Any, out: &mut Encoder<'_>) -> Done {
        let encode = self.codec()?.encode;
        out.field("type", &self.name)?;
        encode(value, out.key("value"))
            .map_err(|flaw| Flaw::new(format_args!("`{}` cannot be written: {flaw}", self.name)))
    }

    /// Whether reading its name would give this type.
    pub fn check_name(&self) -> Done {
        Self::named(self.role.kind, &self.name).map(drop)
    }

    pub fn decode(&self, node: Node<'_>) -> Result<Boxed, Flaw> {
        self.decode_over(node, None, None)
    }

    /// A field that the type does not read is a mistake, unless the type writes it.
    pub fn decode_over(
        &self,
        node: Node<'_>,
        under: Option<Node<'_>>,
        guests: Option<&Guests>,
    ) -> Result<Boxed, Flaw> {
        let (codec, lessons) = (self.codec()?, Lessons::default());
        let read = || decode(node, under, guests, &lessons, codec.decode);
        read().or_else(|flaw| {
            let guests = guests.map_or(&[][..], |guests| guests.names);
            let is_whole = |value: &Boxed| {
                self.document(&**value).is_ok_and(|it| covers(it.root(), node, guests))
            };
            lessons
                .has_met_stranger
                .get()
                .then(read)
                .and_then(Result::ok)
                .filter(is_whole)
                .ok_or(flaw)
        })
    }

    pub fn document(&self, value: &dyn Any) -> Result<Document, Flaw> {
        let encode = self.codec()?.encode;
        print::write(0, |out| encode(value, out))
    }

    pub fn duplicate(&self, value: &dyn Any) -> Result<Boxed, Flaw> {
        match self.filing.clone {
            Some(clone) => Ok(clone(value)),
            None => self.decode(self.document(value)?.root()),
        }
    }

    fn codec(&self) -> Result<Codec, Flaw> {
        self.filing.codec.ok_or_else(|| {
            let name = short_name(self.type_name());
            Flaw::new(format_args!("`{name}` cannot be in a file or a checksum: derive `Serialize` and `Deserialize` for it"))
        })
    }

    pub fn default(&self) -> Option<Boxed> {
        self.filing.default.map(|default| default())
    }

    pub fn type_id(&self) -> TypeId {
        self.filing.type_id
    }

    pub fn type_name(&self) -> &'static str {
        (self.filing.type_name)()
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

    pub fn loose(&self, value: Boxed) -> Loose {
        Loose { info: self.component(), value }
    }

    pub fn insert(&self, resources: &mut Resources, value: Boxed) {
        self.role.insert.expect("it was looked up as a resource")(resources, value);
    }
}

/// Writes a value whose type is known only by its id. `name` is for the error.
pub(crate) fn write_typed(kind: Kind, value: &dyn Any, name: &str, out: &mut Encoder<'_>) -> Done {
    let filed = Filed::of(kind, value.type_id(), name)?;
    if out.is_text() {
        filed.check_name()?;
    }
    filed.write(value, out)
}
