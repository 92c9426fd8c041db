//! The description of an actor's component fields, which bundles make into a tree, and how its parts are numbered.

use std::any::Any;

use super::find_field::FindInfo;
use super::type_info::ComponentInfo;
use super::type_key::TypeKey;
use crate::id::Part;

/// A `#[component]` or `#[bundle]` field, of an actor or of a bundle: its *owner*.
///
/// A part number in here counts from zero at the owner's first component.
pub struct FieldInfo {
    pub name: &'static str,
    /// The length, if the field is an array.
    pub len: Option<usize>,
    /// This is `None` for a bundle, and for a type that is not a component, which the derive reports.
    pub component: Option<&'static ComponentInfo>,
    pub bundle: Option<&'static BundleInfo>,
    /// For a bundle, the way to it from its owner.
    pub access: Option<Accessor>,
    pub disabled: bool,
    pub wires: &'static [WireInfo],
    /// The sibling that `#[mount]` names.
    pub mount: Option<Part>,
}

/// One entry of a `#[wire]`.
#[derive(Clone, Copy)]
pub struct WireInfo {
    pub sibling: TypeKey,
    /// `Part::MAX` if it depends on a generic parameter, and the description is only for the compile-time checks.
    pub part: Part,
}

/// The description of a bundle type.
pub struct BundleInfo {
    pub name: &'static str,
    pub is_generic: bool,
    pub fields: &'static [FieldInfo],
    pub finds: &'static [FindInfo],
}

/// Leads from a struct to one of its fields.
#[derive(Clone, Copy)]
pub struct Accessor {
    pub get: fn(&dyn Any) -> &dyn Any,
    pub get_mut: fn(&mut dyn Any) -> &mut dyn Any,
}

impl BundleInfo {
    /// Stands for a type that is no bundle, or that depends on a generic parameter.
    pub const UNKNOWN: &'static Self =
        &Self { name: "", is_generic: true, fields: &[], finds: &[] };
}

impl FieldInfo {
    pub const PLAIN: Self = Self {
        name: "",
        len: None,
        component: None,
        bundle: None,
        access: None,
        disabled: false,
        wires: &[],
        mount: None,
    };

    /// The fields inside a bundle. A component has none.
    pub(crate) const fn inner(&self) -> &'static [Self] {
        match self.bundle {
            Some(bundle) => bundle.fields,
            None => &[],
        }
    }
}

/// The number of components in `fields`, counting each element of an array.
pub(crate) const fn count_parts(mut fields: &[FieldInfo]) -> Part {
    let mut count = 0;
    while let [field, rest @ ..] = fields {
        count += match (field.bundle, field.len) {
            (Some(bundle), _) => count_parts(bundle.fields),
            (None, Some(len)) => len as Part,
            (None, None) => 1,
        };
        fields = rest;
    }
    count
}

/// The number of fields, including those inside bundles.
pub const fn count_fields(mut fields: &[FieldInfo]) -> usize {
    let mut count = 0;
    while let [field, rest @ ..] = fields {
        count += 1 + count_fields(field.inner());
        fields = rest;
    }
    count
}

pub(crate) const fn has_bundle(mut fields: &[FieldInfo]) -> bool {
    while let [field, rest @ ..] = fields {
        if field.bundle.is_some() {
            return true;
        }
        fields = rest;
    }
    false
}

/// The type of the `nth` component field, counting those inside bundles. It lets a `const fn` walk the tree in a loop.
pub(crate) const fn nth_component(
    mut fields: &[FieldInfo],
    nth: &mut usize,
) -> Option<&'static ComponentInfo> {
    while let [field, rest @ ..] = fields {
        match field.component {
            Some(component) if *nth == 0 => return Some(component),
            Some(_) => *nth -= 1,
            None => {
                if let Some(component) = nth_component(field.inner(), nth) {
                    return Some(component);
                }
            }
        }
        fields = rest;
    }
    None
}

/// One component of an actor type, wherever it is declared.
pub(crate) struct DeclaredPart {
    /// The field's name, after those of the bundles around it, with dots between.
    pub path: String,
    /// Its index, if the field is an array.
    pub element: Option<usize>,
    /// The field's position among all that [`count_fields`] counts, in pre-order.
    pub position: usize,
    pub component: &'static ComponentInfo,
    pub disabled: bool,
    pub mount: Option<Part>,
}

/// Lists an actor's components in attachment order. The first has the part number 1.
pub(crate) fn declared_parts(fields: &[FieldInfo]) -> Vec<DeclaredPart> {
    let mut parts = Vec::new();
    add_parts(fields, "", 0, false, &mut parts);
    parts
}

fn add_parts(
    fields: &[FieldInfo],
    prefix: &str,
    mut position: usize,
    disabled: bool,
    parts: &mut Vec<DeclaredPart>,
) {
    let first = parts.len() as Part + 1;
    for field in fields {
        let (path, disabled) = (format!("{prefix}{}", field.name), disabled || field.disabled);
        match field.component {
            None => add_parts(field.inner(), &(path + "."), position + 1, disabled, parts),
            Some(component) => {
                let mount = field.mount.map(|part| first + part);
                for index in 0..field.len.unwrap_or(1) {
                    let (path, element) = (path.clone(), field.len.map(|_| index));
                    parts.push(DeclaredPart {
                        path,
                        element,
                        position,
                        component,
                        disabled,
                        mount,
                    });
                }
            }
        }
        position += 1 + count_fields(field.inner());
    }
}
