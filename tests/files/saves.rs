use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::{Command, Stdio};

use actor_core::prelude::*;
use serde::{Deserialize, Serialize};

use crate::cast::*;

#[derive(Actor, Default, Serialize, Deserialize)]
struct Knight {
    transform: Transform,
    friend: Handle<Knight>,
    fallen: ActorId,
    #[serde(skip)]
    saw_friend_on_loading: Vec<bool>,
}

#[behavior]
impl Knight {
    fn begin_play(this: &mut Live<Self>) {
        if this.world.find::<Prop>().is_none() {
            this.world.spawn(Prop::default().tagged("shield"));
        }
    }

    fn on_loaded(this: &mut Live<Self>, _: Loaded) {
        let is_there = this.world.is_alive(this.friend);
        this.saw_friend_on_loading.push(is_there);
    }

    fn on_roar(&self, _: Roar) {
        panic!("a knight does not roar");
    }
}

#[test]
fn links_hold_the_dead_stay_dead_and_nothing_begins_again() {
    let path = folder("links").join("new folder/slot.save");
    let mut game =
        Game::new(Level::new("keep").actors([(); 3].map(|()| Knight::default()))).unwrap();
    let [a, b, dead] = game.world().find_all::<Knight>()[..] else { panic!() };
    let world = game.world_mut();
    (world[a].friend, world[b].friend, world[a].fallen) = (b, a, dead.id());
    world.destroy(dead);
    world.set_active(b, false);
    game.step(DT).unwrap();
    game.save(&path).unwrap();

    let mut loaded = empty();
    loaded.load(&path).unwrap();
    let newcomer = loaded.world_mut().spawn(Orc::default());
    let world = loaded.world();
    assert_eq!(
        (world[a].friend, world[b].friend, world.status(world[a].fallen)),
        (b, a, Status::Gone)
    );
    assert_eq!(newcomer, game.world_mut().spawn(Orc::default()));
    assert_eq!(world.tagged("shield").len(), 1);
    assert_eq!([a, b].map(|knight| &world[knight].saw_friend_on_loading[..]), [[true]; 2]);
    loaded.step(DT).unwrap();
    assert_eq!(loaded.events::<Loaded>().count(), 1);
}

#[test]
fn a_requested_level_is_saved_with_its_extras_and_archetypes() {
    let (mut game, mut loaded) = (busy_game(), empty());
    let next = Level::load(fixture("level-1.ron"))
        .unwrap()
        .actor(Prop::default().tagged("late").with(Health::default()));
    game.world_mut().open(next);
    loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
    for game in [&mut game, &mut loaded] {
        game.step(DT).unwrap();
        game.step(DT).unwrap();
    }
    assert_eq!(game.world().diff(loaded.world()).unwrap(), None);
    assert_eq!((loaded.world().tagged("late").len(), loaded.world().tagged("crown").len()), (1, 1));
}

#[test]
fn a_game_that_has_quit_loads_as_one() {
    let (mut game, mut loaded) = (busy_game(), empty());
    game.world_mut().quit();
    game.step(DT).unwrap();
    loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
    let orc = loaded.world_mut().spawn(Orc::default());
    assert!(loaded.has_quit() && !loaded.world().is_alive(orc));
}

mod north {
    #[derive(actor_core::Resource, serde::Serialize, serde::Deserialize)]
    pub struct Twin;
}

mod south {
    #[derive(actor_core::Resource, serde::Serialize, serde::Deserialize)]
    pub struct Twin;
}

#[test]
fn what_cannot_be_saved_is_named_and_the_old_file_stays() {
    #[derive(Actor, Default)]
    struct Ghost {
        transform: Transform,
    }
    #[component]
    struct Aura;
    #[derive(Message, Clone)]
    struct Whisper;
    #[derive(Resource)]
    struct Socket;
    #[derive(Resource, Default, Serialize, Deserialize)]
    struct Chain(Option<Box<Chain>>);

    type Spoil = fn(&mut World);
    let spoilers: [(Spoil, &str); 9] = [
        (
            |world| _ = world.spawn(Ghost::default()),
            "`Ghost` cannot be in a file or a checksum: derive `Serialize` and `Deserialize`",
        ),
        (|world| world.open(Level::new("next").actor(Ghost::default())), "`Ghost`"),
        (|world| _ = world.spawn(Prop::default().with(Aura)), "`Aura`"),
        (|world| _ = world.after(1.0, world.game_mode(), Whisper), "`Whisper`"),
        (|world| world.insert_resource(Socket), "`Socket`"),
        (|world| _ = world.spawn(Chest::<i8>::default()), "write `register!(Chest<..>);`"),
        (
            |world| world.insert_resource(north::Twin),
            "`files::saves::north::Twin` and `files::saves::south::Twin` are called `Twin`",
        ),
        (
            |world| {
                world
                    .insert_resource((0..500).fold(Chain(None), |rest, _| Chain(Some(rest.into()))))
            },
            "`Chain` cannot be written: it nests more than 128 deep",
        ),
        (
            |world| {
                let knight = world.spawn(Knight::default());
                catch_unwind(AssertUnwindSafe(|| world.send(knight, Roar(0)))).unwrap_err();
            },
            "panicked since the last step",
        ),
    ];
    let (folder, _unused) = (folder("unsaveable"), south::Twin);
    let path = folder.join("slot.save");
    std::fs::write(&path, "the old save").unwrap();
    for (spoil, cause) in spoilers {
        let mut game = empty();
        spoil(game.world_mut());
        let error = game.save(&path).unwrap_err();
        assert!(
            error.kind() == ErrorKind::NotSaveable && error.to_string().contains(cause),
            "{error}"
        );
    }
    assert_eq!(empty().save(&folder).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "the old save");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_type_of_the_games_may_have_a_stock_types_name() {
    #[component]
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct FrameTimer(u8);

    let (mut game, mut loaded) =
        (open("actors: [Prop(with: [FrameTimer(4), r#stock.FrameTimer(ticks: 9)])]"), empty());
    game.step(DT).unwrap();
    loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
    let (world, prop) = (loaded.world(), loaded.world().actors()[0]);
    assert_eq!(world.component(prop), Some(&FrameTimer(4)));
    assert_eq!(world.component::<actor_core::FrameTimer>(prop).unwrap().ticks_left(), 8);
}

#[test]
fn a_damaged_or_newer_or_impossible_save_is_refused_with_the_reason() {
    let (save, mut game) = (busy_game().save_to_string().unwrap(), open("actors: [Orc]"));
    let (edited, before) = (unsealed(&save), game.checksum().unwrap());
    let edit = |from: &str, to: &str| {
        assert!(edited.contains(from), "{from}");
        edited.replacen(from, to, 1)
    };
    for (text, reason) in [
        (save.replace("hp: 12.5", "hp: 99.5"), "the save:3:13: the file is damaged"),
        (save[..save.len() - 9].to_owned(), "the file ends too early"),
        (
            save.replace("version: 1", "version: 2"),
            "the save:2:14: the file is of format version 2, from a newer program",
        ),
        (
            std::fs::read_to_string(fixture("replay-1.ron")).unwrap(),
            "expected `Save(version: 1, ..)`, not `Replay(..)`",
        ),
        (String::new(), "the save:1:1: the file ends too early"),
        (edit("\"Orc\": [", "\"Ork\": ["), "there is no actor type `Ork`; the nearest is `Orc`"),
        (edit("roars:", "roar:"), "there is no field `roar`; the nearest is `roars`"),
        (edit("(id: (1, 1)", "(id: (0, 1)"), "this id is used twice"),
        (edit("(id: (1, 1)", "(id: (4000000000, 1)"), "outside the slots"),
        (edit("parent: Some((1, 1))", "parent: Some((2, 1))"), "parents form a loop"),
        (edit("parent: Some((1, 1))", "parent: Some((1, 7))"), "the file has no actor #1.7"),
        (edit("tick_after: [", "tick_after: [(((1, 1), 0), ((0, 1), 0)), "), "wait in a cycle"),
        (
            edit("type: \"stock.OneWay\", value: ()", "type: \"Poison\", value: 1"),
            "requires a sibling",
        ),
        (edit("fixed_step: 0.016666668", "fixed_step: 0"), "clock"),
    ] {
        let error = game.load_from_str(&text).unwrap_err();
        assert!(
            error.kind() == ErrorKind::BadFile && error.to_string().contains(reason),
            "{reason}: {error}"
        );
        assert_eq!(game.checksum().unwrap(), before);
    }
    for same in [
        edited.clone(),
        format!("\u{feff}// a note\r\n{}", save.replace('\n', "\r\n").replace("    ", "\t")),
    ] {
        game.load_from_str(&same).unwrap();
        assert_eq!(game.checksum().unwrap(), busy_game().checksum().unwrap());
    }
}

#[test]
fn a_process_that_is_killed_while_saving_leaves_a_whole_save() {
    const NAME: &str = "a_process_that_is_killed_while_saving";
    let game =
        Game::new(Level::new("big").actor(Orc { name: "x".repeat(4 << 20), ..Orc::default() }))
            .unwrap();
    if let Some(path) = std::env::var_os("KEEP_SAVING_TO") {
        return (0..1000).for_each(|_| game.save(&path).unwrap());
    }
    let folder = folder("killed");
    let (path, mut loaded) = (folder.join("slot.save"), empty());
    game.save(&path).unwrap();
    let is_writing = || std::fs::read_dir(&folder).unwrap().count() > 1;
    // A draft that is left behind shows that the kill came in the middle of writing.
    let was_caught = (0..20).any(|_| {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        let mut saver =
            saver.arg(NAME).env("KEEP_SAVING_TO", &path).stdout(Stdio::null()).spawn().unwrap();
        while !is_writing() && saver.try_wait().unwrap().is_none() {}
        saver.kill().unwrap();
        saver.wait().unwrap();
        loaded.load(&path).unwrap();
        assert_eq!(loaded.checksum().unwrap(), game.checksum().unwrap());
        is_writing()
    });
    assert!(was_caught);
    empty().save(&path).unwrap();
    loaded.load(&path).unwrap();
    assert!(loaded.world().actors().is_empty());
}

#[test]
fn a_save_or_load_that_the_disk_refuses_leaves_the_game_as_it_was() {
    let (folder, mut game, mut twin) = (folder("refused"), busy_game(), busy_game());
    std::fs::create_dir(folder.join("taken")).unwrap();
    assert_eq!(game.save(folder.join("taken")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(game.load(folder.join("missing.save")).unwrap_err().kind(), ErrorKind::Io);
    for game in [&mut game, &mut twin] {
        game.step(DT).unwrap();
    }
    assert_eq!(game.world().diff(twin.world()).unwrap(), None);
}

#[test]
fn declared_and_attached_components_are_told_loaded_once_even_if_disabled() {
    #[component]
    #[derive(Default, Serialize, Deserialize)]
    struct Cache {
        rebuilds: u32,
    }
    #[behavior]
    impl Cache {
        fn on_loaded(&mut self, _: Loaded) {
            self.rebuilds += 1;
        }
    }
    #[derive(Actor, Default, Serialize, Deserialize)]
    struct Archive {
        transform: Transform,
        #[component]
        open: Cache,
        #[component]
        #[disabled]
        shut: Cache,
    }

    let (mut game, mut loaded) = (empty(), empty());
    game.world_mut().spawn(Archive::default().with(Cache::default()));
    loaded.load_from_str(&game.save_to_string().unwrap()).unwrap();
    loaded.step(DT).unwrap();
    assert_eq!(Vec::from_iter(loaded.world().each::<Cache>().map(|(_, it)| it.rebuilds)), [1; 3]);
}

#[test]
fn a_repeater_that_waits_for_its_target_is_saved_as_due_at_its_latest_period() {
    #[derive(Actor, Default, serde::Serialize, serde::Deserialize)]
    struct Sleeper {
        transform: Transform,
    }
    #[derive(Message, Clone, serde::Serialize, serde::Deserialize)]
    struct Rouse;

    let mut game = Game::new(Level::new("den")).unwrap();
    let sleeper = game.world_mut().spawn(Sleeper::default());
    game.world_mut().every(0.75, sleeper, Rouse);
    game.world_mut().set_active(sleeper, false);
    for due in ["0.75", "1.5", "3.0", "3.75"] {
        game.step(1.0).unwrap();
        let text = game.save_to_string().unwrap();
        assert!(text.contains(&format!("due: {due},")), "{text}");
    }
}
