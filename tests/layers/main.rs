//! Checks the source of `actor-core` against the layers that `docs/architecture.md` shows.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::{ItemPath, paths_in};

/// A top-level module may use those of the layers before its own. `object` and `world` may also use each other.
const LAYERS: [&[&str]; 12] = [
    &["id", "math", "suggest", "time", "macros"],
    &["collections", "error", "geometry", "input"],
    &["fs", "page"],
    &["ron"],
    &["assets"],
    &["draw"],
    &["object", "world"],
    &["float_free", "game"],
    &["files", "snapshot"],
    &["rollback"],
    &["timeline"],
    &["inspector", "reload"],
];
/// These use only what the crate exports, and nothing in the layers uses them.
const OPTIONAL_PARTS: [&str; 8] =
    ["kit", "navigation", "tilemap", "ui", "storage", "strategy", "presenter", "host"];
/// The exceptions, none of which reaches a world. The window takes the list of keys from `input`, so that it cannot leave a
/// key out. The disk and the web page each have one way in. The last two are a vector of `f64` and some serde helpers.
const SHARED: [&str; 5] =
    ["input::buttons::with_keys", "fs::disk", "page", "math::point", "ron::added"];

/// The tools for development read what no game can. Only this module of the window may use them.
const TOOLS: [&str; 3] = ["timeline", "inspector", "reload"];
const HOST_OF_TOOLS: &str = "host::window::tools";

/// The one cycle between files that is allowed. An actor's trait says how its fields are ticked and borrowed.
/// That needs the storage, which holds actors and notes which lifecycle messages each type handles. And a tick takes the
/// outbox, which spawns actors.
const HOOK_CYCLE: [&str; 5] = [
    "object",
    "world::storage",
    "world::lifecycle::messages",
    "world::outbox",
    "world::lifecycle::spawnable",
];

/// Each source file's module, with the paths that the file uses.
struct Sources(BTreeMap<ItemPath, Vec<ItemPath>>);

impl Sources {
    fn read() -> Self {
        let mut sources = Self(BTreeMap::new());
        sources.read_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("actor-core/src"), &[]);
        sources
    }

    fn read_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let mut module = parent.to_vec();
            match path.file_stem().unwrap().to_str().unwrap() {
                "lib" | "mod" => {}
                name => module.push(name.to_owned()),
            }
            if path.is_dir() {
                self.read_folder(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let paths = paths_in(&std::fs::read_to_string(&path).unwrap(), &module);
                self.0.insert(module, paths);
            }
        }
    }

    /// Every file but `lib.rs` and `__private`, which only gather what the others define.
    fn files(&self) -> impl Iterator<Item = (&ItemPath, &Vec<ItemPath>)> {
        self.0.iter().filter(|(module, _)| module.first().is_some_and(|top| top != "__private"))
    }

    fn is_module(&self, name: &str) -> bool {
        self.0.contains_key(&[name.to_owned()][..])
    }

    /// The file that a path leads into. A name at the root, such as `crate::World`, is followed through `lib.rs`.
    fn file_of(&self, path: &[String]) -> ItemPath {
        let Some(first) = path.first() else { return vec!["kit".to_owned()] };
        if self.is_module(first) {
            let mut prefixes = (1..=path.len()).rev().map(|len| &path[..len]);
            return prefixes.find(|&prefix| self.0.contains_key(prefix)).unwrap().to_vec();
        }
        if first == "register" {
            // `#[macro_export]` puts it at the root.
            return vec!["macros".to_owned()];
        }
        // A derive and its trait share a name, and the trait is in the later layer.
        let exports =
            self.0[&Vec::new()].iter().filter(|it| it.len() > 1 && it.last() == Some(first));
        match exports.max_by_key(|export| export[0] != "macros") {
            Some(export) => self.file_of(export),
            // `lib.rs` exports the kit by a glob, and the prelude includes the kit.
            None => vec!["kit".to_owned()],
        }
    }
}

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

#[test]
fn a_module_uses_only_earlier_layers() {
    let sources = Sources::read();
    let mut used = BTreeSet::new();
    for (file, paths) in sources.files().filter(|(file, _)| !OPTIONAL_PARTS.contains(&&*file[0])) {
        let user = &*file[0];
        let layer = layer_of(user).unwrap_or_else(|| panic!("give `{user}` a layer"));
        for path in paths {
            let other = sources.file_of(path).remove(0);
            let is_allowed = other == user
                || layer_of(&other).is_some_and(|other| other < layer)
                || [user, &other].iter().all(|it| ["object", "world"].contains(it));
            assert!(is_allowed, "`{}` uses `crate::{}`", file.join("::"), path.join("::"));
            used.insert(other);
        }
    }
    assert!(["math", "ron", "world", "game"].iter().all(|&it| used.contains(it)), "{used:?}");
}

#[test]
fn the_optional_parts_use_only_what_the_crate_exports() {
    let sources = Sources::read();
    for part in OPTIONAL_PARTS {
        let mut public_uses = 0;
        for (file, paths) in sources.files().filter(|(file, _)| file[0] == part) {
            for path in paths.iter().filter(|path| path.first().is_none_or(|top| top != part)) {
                let is_exported = path.first().is_none_or(|top| !sources.is_module(top));
                let is_tool = file.join("::").starts_with(HOST_OF_TOOLS)
                    && path.first().is_some_and(|top| TOOLS.contains(&&**top));
                let path = path.join("::");
                assert!(
                    is_exported || is_tool || SHARED.iter().any(|shared| path.starts_with(shared)),
                    "`{}` uses `crate::{path}`",
                    file.join("::")
                );
                public_uses += 1;
            }
        }
        assert!(public_uses > 0, "no use was seen in `{part}`");
    }
}

#[test]
fn files_form_no_cycle_that_hooks_do_not_force() {
    let sources = Sources::read();
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (file, paths) in sources.files() {
        // Every subject adds methods to `World`, which has each subject as a field. `kit` stands for any of its exports.
        let others = paths
            .iter()
            .map(|path| sources.file_of(path))
            .filter(|it| it != &["world"] && it != &["kit"]);
        uses.insert(
            file.join("::"),
            others.filter(|it| it != file).map(|it| it.join("::")).collect(),
        );
    }
    let reaches_itself = |start: &String| {
        let (mut reached, mut stack) = (BTreeSet::new(), vec![start]);
        while let Some(file) = stack.pop() {
            stack.extend(uses.get(file).into_iter().flatten().filter(|&next| reached.insert(next)));
        }
        reached.contains(start)
    };
    let (forced, others): (Vec<_>, Vec<_>) = (uses.keys().filter(|file| reaches_itself(file)))
        .partition(|file| HOOK_CYCLE.iter().any(|prefix| file.starts_with(prefix)));
    assert!(others.is_empty(), "these files are in a cycle: {others:#?}");
    assert!(!forced.is_empty(), "the search for cycles found none at all");
}
