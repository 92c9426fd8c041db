//! Holds the source of `actor-core` to the layers that `docs/architecture.md` shows.

use std::path::Path;

/// A module may use those of the layers before its own.
const LAYERS: [&[&str]; 8] = [
    &["values", "macros"],
    &["geometry", "tables", "wiring", "notation"],
    &["collision", "picture"],
    &["float_free"],
    &["world"],
    &["game"],
    &["snapshot", "presenter", "files"],
    &["rollback"],
];
/// These use only what the crate exports.
const GUESTS: [&str; 3] = ["kit", "strategy", "host"];

fn code_in(path: &Path) -> String {
    if path.is_dir() {
        return path.read_dir().unwrap().map(|entry| code_in(&entry.unwrap().path())).collect();
    }
    let text = std::fs::read_to_string(path).unwrap();
    let is_code =
        |line: &&str| path.extension().unwrap() == "rs" && !line.trim_start().starts_with("//");
    text.lines().filter(is_code).collect()
}

#[test]
fn modules_depend_one_way_and_the_guests_use_only_the_public_api() {
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    let mut uses = 0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("actor-core/src").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "__private"].contains(&module) {
            continue;
        }
        assert!(layer(module).is_some() || GUESTS.contains(&module), "give `{module}` a layer");
        // The list of keys is shared with the window, so that no key can be left out there.
        let code = code_in(&path).replace("crate::values::buttons::with_keys", "");
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            if used != module && (layer(used).is_some() || GUESTS.contains(&used)) {
                assert!(
                    layer(used).is_some() && layer(used) < layer(module),
                    "`{module}` uses `{used}`"
                );
                uses += 1;
            }
        }
    }
    assert!(uses > 300, "only {uses} uses were seen");
}
