//! Save slots and settings in storage.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use actor_core::prelude::*;
use actor_core::{SlotAction, Slots, Storage, StorageBackend, Volumes};
use serde::{Deserialize, Serialize};

use crate::support::{FRAME, empty_folder, only, step, tap};

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Taste {
    spice: u32,
    sweet: bool,
}

/// It counts frames, saves and loads on keys, and notes what it can see of the storage.
#[derive(Actor, Clone, Default, Serialize, Deserialize)]
struct Cook {
    transform: Transform,
    frames: u32,
    first_spice: u32,
    seen: String,
}

#[behavior]
impl Cook {
    fn begin_play(&mut self, taste: &Taste) {
        self.first_spice = taste.spice;
    }

    fn tick(&mut self, input: &Input, slots: &mut Slots, taste: &Taste) {
        self.frames += 1;
        self.seen = format!("{:?} {:?} {}", slots.all(), slots.outcomes(), taste.sweet);
        if input.pressed("save") {
            slots.save("a", &[("frames", &self.frames.to_string())]);
        }
        if input.pressed("load") {
            slots.load("a");
        }
    }
}

fn kitchen(storage: &Storage) -> Game {
    Game::builder()
        .storage(storage.clone())
        .setting(Bindings::new().action("save", Key::S).action("load", Key::L))
        .setting(Taste { spice: 1, sweet: true })
        .setting(Volumes::default())
        .build(Level::new("kitchen").actor(Cook::default()))
        .unwrap()
}

fn slots(game: &mut Game) -> &mut Slots {
    game.world_mut().resource_mut()
}

fn files(folder: &Path) -> Vec<String> {
    let mut names = Vec::from_iter(
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()),
    );
    names.sort();
    names
}

#[test]
fn a_slot_outlasts_the_game_and_a_load_leaves_the_settings_alone() {
    let storage = Storage::folder(empty_folder("outlasts").join("not/yet/there"));
    tap(&mut kitchen(&storage), &[Key::A, Key::A, Key::S]);

    let game = &mut kitchen(&storage);
    let slot = slots(game).get("a").unwrap();
    assert!(slot.field("frames") == Some("3") && slot.saved_at > 1_700_000_000 && !slot.is_damaged);
    game.world_mut().resource_mut::<Taste>().spice = 9;
    game.world_mut().emit("a click");
    tap(game, &[Key::L]);
    assert_eq!((only::<Cook>(game).frames, game.world().resource::<Taste>().spice), (3, 9));
    assert_eq!(Vec::from_iter(game.events::<&str>()), [&"a click"]);
    let outcome = &slots(game).outcomes()[0];
    assert_eq!((outcome.action, &*outcome.name, &outcome.error), (SlotAction::Load, "a", &None));

    slots(game).delete("a");
    step(game);
    assert!(slots(game).all().is_empty() && slots(&mut kitchen(&storage)).all().is_empty());
}

#[test]
fn no_name_reaches_outside_the_folder_or_another_slot() {
    let outer = empty_folder("names");
    let storage = Storage::folder(outer.join("inner"));
    let mut names = [
        "../x",
        "/tmp/x",
        "..",
        "a\\b",
        "C:x",
        "CON",
        "con",
        "a",
        "A",
        "%41",
        "é",
        "語\n\0",
        "a.",
        "settings.ron",
    ];
    let game = &mut kitchen(&storage);
    names.iter().for_each(|name| slots(game).save(name, &[("name", name)]));
    step(game);
    assert_eq!(files(&outer), ["inner"]);
    let files = files(&outer.join("inner"));
    assert_eq!(
        std::collections::BTreeSet::from_iter(files.iter().map(|it| it.to_lowercase())).len(),
        names.len()
    );
    names.sort();
    let game = &mut kitchen(&storage);
    assert_eq!(
        Vec::from_iter(slots(game).all().iter().map(|it| (&*it.name, it.field("name").unwrap()))),
        names.map(|it| (it, it))
    );

    slots(game).save(&"é".repeat(32), &[]);
    step(game);
    for (name, field, cause) in [
        ("", "", "1 to 64 bytes"),
        (&"x".repeat(65), "", "not 65"),
        ("a", &"x".repeat(5000), "the limit is 4096"),
    ] {
        slots(game).save(name, &[("field", field)]);
        let error = game.step(FRAME).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// One key in memory, on a disk that can fill up.
struct Disk(Option<(String, String)>, Arc<AtomicBool>);

impl StorageBackend for Disk {
    fn keys(&mut self) -> Result<Vec<String>, Error> {
        Ok(self.0.iter().map(|it| it.0.clone()).collect())
    }

    fn read(&mut self, key: &str) -> Result<Option<String>, Error> {
        Ok(self.0.clone().filter(|it| it.0 == key).map(|it| it.1))
    }

    fn write(&mut self, key: &str, text: &str) -> Result<(), Error> {
        if self.1.load(Ordering::Relaxed) {
            return Err(Error::new(ErrorKind::Io, "the disk is full"));
        }
        self.0 = Some((key.into(), text.into()));
        Ok(())
    }

    fn remove(&mut self, _: &str) -> Result<(), Error> {
        Err(Error::new(ErrorKind::Io, "the disk is locked"))
    }
}

#[test]
fn a_failing_store_is_an_error_that_loses_nothing() {
    let is_full = Arc::new(AtomicBool::new(false));
    let game = &mut kitchen(&Storage::custom(Disk(None, is_full.clone())));
    tap(game, &[Key::S]);
    is_full.store(true, Ordering::Relaxed);
    slots(game).save("a", &[]);
    slots(game).delete("a");
    slots(game).load("b");
    assert_eq!(
        game.step(FRAME).unwrap_err().to_string(),
        "cannot save the slot \"a\": the disk is full"
    );
    let errors = Vec::from_iter(slots(game).outcomes().iter().map(|it| it.error.clone().unwrap()));
    assert!(errors[1].ends_with("locked") && errors[2].ends_with("it is empty"), "{errors:?}");
    assert_eq!(slots(game).get("a").unwrap().field("frames"), Some("1"));

    is_full.store(false, Ordering::Relaxed);
    tap(game, &[Key::L]);
    assert_eq!(only::<Cook>(game).frames, 1);
    slots(game).save("a", &[]);
    game.world_mut().quit();
    assert!(game.step(FRAME).unwrap_err().to_string().contains("the game has quit"));
}

#[test]
fn a_damaged_slot_is_listed_and_refused_and_one_that_an_editor_saved_is_read() {
    let folder = empty_folder("damaged");
    let storage = Storage::folder(&folder);
    tap(&mut kitchen(&storage), &[Key::S]);
    let text = std::fs::read_to_string(folder.join("slot-a.save")).unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bytes) in
        [("b", &text.as_bytes()[..20]), ("c", windows.as_bytes()), ("d", &utf16), ("Not Ours", b"")]
    {
        std::fs::write(folder.join(format!("slot-{name}.save")), bytes).unwrap();
    }
    let game = &mut kitchen(&storage);
    let found = Vec::from_iter(slots(game).all().iter().map(|it| (it.name.clone(), it.is_damaged)));
    assert_eq!(
        found,
        [("a", false), ("b", true), ("c", false), ("d", false)].map(|(a, b)| (a.to_owned(), b))
    );
    let loads = ["b", "c", "d"].map(|name| {
        slots(game).load(name);
        game.step(FRAME).is_ok()
    });
    assert_eq!(loads, [false, true, true]);
}

#[test]
fn settings_are_there_before_the_first_level_and_the_last_change_is_not_lost() {
    let folder = empty_folder("settings");
    let storage = Storage::folder(&folder);
    let mut game = kitchen(&storage);
    step(&mut game);
    assert_eq!(files(&folder), [""; 0]);
    for spice in [2, 3] {
        game.world_mut().resource_mut::<Taste>().spice = spice;
        game.world_mut().resource_mut::<Bindings>().rebind(0, "save", 0, Key::F5);
        step(&mut game);
    }
    assert_eq!(only::<Cook>(&kitchen(&storage)).first_spice, 2);
    drop(game);
    let game = &mut kitchen(&storage);
    tap(game, &[Key::F5]);
    assert_eq!((only::<Cook>(game).first_spice, slots(game).all().len()), (3, 1));
}

#[test]
fn settings_follow_a_patch_and_damaged_ones_are_kept() {
    let folder = empty_folder("patched");
    let open = |values: &str| {
        std::fs::write(
            folder.join("settings.ron"),
            format!("Settings(version: 1, values: [{values}])"),
        )
        .unwrap();
        kitchen(&Storage::folder(&folder))
    };
    let bindings = r#"(type: "Bindings", value: (list: [(player: 0, name: "load", control: Button(Key(F9)), effect: Hold)]))"#;
    let game = open(&format!(
        r#"(type: "Gone", value: 1), (type: "Taste", value: (salt: 2, spice: 5)), {bindings}"#
    ));
    assert_eq!(game.world().resource::<Taste>(), &Taste { spice: 5, sweet: true });
    assert_eq!(
        ["load", "save"].map(|it| game.bindings().buttons(0, it)),
        [[Key::F9.into()], [Key::S.into()]]
    );
    assert_eq!(files(&folder), ["settings.ron"]);

    let game = open(&format!(r#"(type: "Taste", value: (spice: "hot")), {bindings}"#));
    assert_eq!(
        (game.world().resource::<Taste>().spice, game.bindings().buttons(0, "load")),
        (1, vec![Key::F9.into()])
    );
    assert!(std::fs::read_to_string(folder.join("settings-damaged.ron")).unwrap().contains("hot"));
}

#[test]
fn a_replay_repeats_what_came_from_storage_and_touches_none() {
    let storage = Storage::memory();
    let mut earlier = kitchen(&storage);
    earlier.world_mut().resource_mut::<Taste>().sweet = false;
    tap(&mut earlier, &[Key::A, Key::A, Key::S]);

    let mut game = kitchen(&storage);
    let mut replay = Replay::new(&game).unwrap();
    for key in [Key::L, Key::A, Key::S, Key::A, Key::L, Key::L, Key::A] {
        game.button_down(key);
        game.button_up(key);
        replay.record(&mut game, FRAME).unwrap();
    }
    let elsewhere = Storage::memory();
    let mut repeated = kitchen(&elsewhere);
    Replay::load_from_str(&replay.save_to_string().unwrap())
        .unwrap()
        .verify(&mut repeated)
        .unwrap();
    assert_eq!(
        (only::<Cook>(&repeated).frames, &only::<Cook>(&repeated).seen),
        (6, &only::<Cook>(&game).seen)
    );
    drop(repeated);
    let mut fresh = kitchen(&elsewhere);
    assert!(slots(&mut fresh).all().is_empty() && fresh.world().resource::<Taste>().sweet);
}

#[test]
fn a_setting_outlasts_a_restore_and_a_disk_that_is_full_for_a_while() {
    let is_full = Arc::new(AtomicBool::new(true));
    let storage = Storage::custom(Disk(None, is_full.clone()));
    let game = &mut kitchen(&storage);
    let checkpoint = game.snapshot().unwrap();
    game.world_mut().resource_mut::<Taste>().spice = 4;
    game.restore(&checkpoint);
    assert_eq!((0..100).filter(|_| game.step(FRAME).is_err()).count(), 1);
    is_full.store(false, Ordering::Relaxed);
    (0..30).for_each(|_| step(game));
    assert_eq!(only::<Cook>(&kitchen(&storage)).first_spice, 4);
}

#[test]
fn a_binding_that_a_patch_adds_gets_its_place_among_the_players() {
    let build =
        |bindings: Bindings| Game::builder().setting(bindings).build(Level::new("yard")).unwrap();
    let stored = build(Bindings::new().action("hit", Key::J).action("hit", PadButton::North))
        .save_settings_to_string()
        .unwrap();
    let mut game = build(
        Bindings::new().action("hit", Key::J).action("hit", Key::X).action("hit", PadButton::South),
    );
    game.load_settings_from_str(&stored).unwrap();
    assert_eq!(
        game.bindings().buttons(0, "hit"),
        [Key::J.into(), Key::X.into(), PadButton::North.into()]
    );
}
