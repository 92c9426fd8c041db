//! Which sibling each component field gets: at run time for its layout, and at compile time for the inline tick loop.

use super::checks::with_members;
use super::members::{Binding, Member, Members, Wanted, flatten};
use crate::id::Part;
use crate::object::fields::{FieldInfo, count_fields, has_bundle};
use crate::object::hook_param::kinds::{Borrow, ParamKind};
use crate::object::interface::Implementation;
use crate::object::type_info::Wire;

/// For each field in pre-order, a wire for every sibling that it names and that a field supplies.
pub(crate) fn bind_fields(fields: &[FieldInfo]) -> Vec<Vec<Wire>> {
    let mut all = Vec::new();
    with_members(fields, &[], &mut |members| {
        for (index, member) in members.0.iter().enumerate() {
            let mut wires: Vec<Wire> = Vec::new();
            let mut add = |key| {
                if let Some((_, part)) = members.bound(Wanted::key(index, key))
                    && wires.iter().all(|wire| wire.sibling != key.id)
                {
                    wires.push(Wire { sibling: key.id, part: part + 1 });
                }
            };
            if let Some(keys) = &member.keys {
                for (rule, key) in member.rules().iter().zip(keys.rules) {
                    if rule.kind.is_requirement() {
                        add(key);
                    }
                }
                for borrow in keys.borrows {
                    if borrow.is_sibling() {
                        add(&borrow.ty);
                    }
                }
            }
            all.push(wires);
        }
    });
    all
}

/// How the inline tick loop finds one sibling.
#[derive(Clone, Copy)]
pub(crate) enum StaticSibling {
    /// At most one field can be of its type.
    ByType,
    /// It has this part number. For an interface, there is the implementation too.
    Part(Part, Option<&'static Implementation>),
    /// No field implements the interface.
    Absent,
    /// It depends on generic arguments, so the actor's type does not use that loop.
    Unknown,
}

/// The most fields, counting those in bundles, of an actor whose siblings are bound at compile time.
const MAX_STATIC_FIELDS: usize = 256;

/// Whether a tick with these parameters needs [`bind_statically`]. In any other, a sibling is the first of its type unless
/// the field's own wires say otherwise.
pub(crate) const fn needs_static_binding(fields: &[FieldInfo], borrows: &[Borrow]) -> bool {
    Borrow::any(borrows, ParamKind::Interface)
        || (has_bundle(fields) && Borrow::any(borrows, ParamKind::Sibling))
}

/// Binds the parameters of the field at `position`. They get the indices from 1 on, as in a fetch.
pub(crate) const fn bind_statically<const N: usize>(
    fields: &'static [FieldInfo],
    position: usize,
    borrows: &[Borrow],
) -> [StaticSibling; N] {
    let mut bound = [StaticSibling::ByType; N];
    let count = count_fields(fields);
    if count <= MAX_STATIC_FIELDS && needs_static_binding(fields, borrows) {
        let mut members = [Member::UNKNOWN; MAX_STATIC_FIELDS];
        flatten(fields, &[], &mut members);
        let mut param = 1;
        while param < N && param <= borrows.len() {
            bound[param] = bind_param(members.split_at(count).0, position, &borrows[param - 1]);
            param += 1;
        }
    }
    bound
}

/// Whether `bind_statically` settles every parameter.
pub(crate) fn can_bind_statically(
    fields: &'static [FieldInfo],
    position: usize,
    borrows: &[Borrow],
) -> bool {
    if !needs_static_binding(fields, borrows) {
        return true;
    }
    let mut members = vec![Member::UNKNOWN; count_fields(fields)];
    flatten(fields, &[], &mut members);
    let is_unknown =
        |borrow| matches!(bind_param(&members, position, borrow), StaticSibling::Unknown);
    members.len() <= MAX_STATIC_FIELDS && !borrows.iter().any(is_unknown)
}

const fn bind_param(list: &[Member<'static>], position: usize, param: &Borrow) -> StaticSibling {
    if !param.is_sibling() {
        return StaticSibling::ByType;
    }
    let (members, wanted) = (Members(list), Wanted::key(position, &param.ty));
    let Some((member, part)) = members.bound(wanted) else {
        let everywhere = members.matches(wanted, (0, list.len()));
        return match members.bind(wanted) {
            Binding::Missing if param.ty.is_interface => StaticSibling::Absent,
            _ if !param.ty.is_interface && everywhere.count + everywhere.unsure <= 1 => {
                StaticSibling::ByType
            }
            _ => StaticSibling::Unknown,
        };
    };
    let mut rest = match &list[member].keys {
        Some(keys) if param.ty.is_interface => keys.implements,
        _ => &[],
    };
    while let [implementation, tail @ ..] = rest {
        if param.ty.compare(&implementation.interface).is_possible() {
            return StaticSibling::Part(part + 1, Some(implementation));
        }
        rest = tail;
    }
    StaticSibling::Part(part + 1, None)
}
