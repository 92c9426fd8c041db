//! Lists the defaults of generic parameters, which `public-api` leaves out although programs rely on them.

use std::path::Path;

use public_api::PublicApi;
use rustdoc_types::{
    Crate, GenericArg, GenericArgs, GenericParamDefKind, Generics, ItemEnum, Type,
};

/// A line for each default, such as `default C = StockCommand in pub struct Commands<C: Command>(_)`.
pub fn list(json: &Path, api: &PublicApi) -> Vec<String> {
    let krate: Crate = serde_json::from_slice(&std::fs::read(json).unwrap()).unwrap();
    let mut lines = Vec::new();
    for item in api.items() {
        let Some(generics) = krate.index.get(&item.id()).and_then(|item| generics(&item.inner))
        else {
            continue;
        };
        for param in &generics.params {
            let default = match &param.kind {
                GenericParamDefKind::Type { default: Some(default), .. } => render(&krate, default),
                GenericParamDefKind::Const { default: Some(default), .. } => default.clone(),
                _ => continue,
            };
            lines.push(format!("default {} = {default} in {item}", param.name));
        }
    }
    lines
}

/// Those of the kinds of item whose parameters can have defaults.
fn generics(item: &ItemEnum) -> Option<&Generics> {
    match item {
        ItemEnum::Struct(item) => Some(&item.generics),
        ItemEnum::Enum(item) => Some(&item.generics),
        ItemEnum::Union(item) => Some(&item.generics),
        ItemEnum::Trait(item) => Some(&item.generics),
        ItemEnum::TypeAlias(item) => Some(&item.generics),
        _ => None,
    }
}

/// A type's own name has no module before it, so the result does not depend on how the source spells it.
fn render(krate: &Crate, ty: &Type) -> String {
    match ty {
        Type::Primitive(name) | Type::Generic(name) => name.clone(),
        Type::Tuple(types) => {
            format!("({})", Vec::from_iter(types.iter().map(|ty| render(krate, ty))).join(", "))
        }
        Type::ResolvedPath(path) => {
            let name = krate.paths[&path.id].path.last().unwrap();
            match path.args.as_deref() {
                None => name.clone(),
                Some(GenericArgs::AngleBracketed { args, .. }) => {
                    let args = Vec::from_iter(args.iter().map(|arg| render_argument(krate, arg)));
                    format!("{name}<{}>", args.join(", "))
                }
                Some(other) => panic!("`render` needs a case for {other:?}"),
            }
        }
        other => panic!("`render` needs a case for {other:?}"),
    }
}

fn render_argument(krate: &Crate, argument: &GenericArg) -> String {
    match argument {
        GenericArg::Type(ty) => render(krate, ty),
        GenericArg::Lifetime(name) => name.clone(),
        GenericArg::Const(constant) => constant.expr.clone(),
        GenericArg::Infer => "_".to_owned(),
    }
}
