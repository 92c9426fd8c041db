//! What takes a compiler to measure: debug speed, and the time to build.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use crate::race::{Table, median};

const ACTORS: usize = 100;
const COMPONENTS: usize = 50;
const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// Returns what it printed, and the seconds that it took.
fn cargo(folder: &Path, arguments: &[&str]) -> (String, f64) {
    let start = Instant::now();
    let output = Command::new(env!("CARGO"))
        .current_dir(folder)
        .env_remove("CARGO_TARGET_DIR")
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (String::from_utf8(output.stdout).unwrap(), start.elapsed().as_secs_f64())
}

/// The three components of an actor.
fn components_of(actor: usize) -> [usize; 3] {
    [0, 17, 31].map(|step| (actor + step) % COMPONENTS)
}

fn components_used_by(actors: usize) -> usize {
    (0..actors).flat_map(components_of).max().map_or(0, |last| last + 1)
}

/// Each component has a tick, and so has each actor. `SPEED` is the line that is edited.
fn on_actor_core(actors: usize) -> String {
    let mut code = String::from("use actor_core::prelude::*;\n");
    for n in 0..components_used_by(actors) {
        let speed = if n == 0 { "SPEED" } else { "2.0" };
        _ = writeln!(code, "#[component] #[derive(Default)] struct C{n} {{ value: f32 }}");
        _ = writeln!(
            code,
            "#[behavior] impl C{n} {{ fn tick(&mut self, transform: &mut Transform, dt: f32) {{ self.value += dt * {speed}; transform.position.x += self.value; }} }}"
        );
    }
    let mut level = String::new();
    for n in 0..actors {
        let [a, b, c] = components_of(n);
        _ = writeln!(
            code,
            "#[derive(Actor, Default)] struct A{n} {{ transform: Transform, #[component] a: C{a}, #[component] b: C{b}, #[component] c: C{c}, age: f32 }}"
        );
        _ = writeln!(
            code,
            "#[behavior] impl A{n} {{ fn tick(&mut self, dt: f32) {{ self.age += dt * self.a.value; }} }}"
        );
        _ = writeln!(level, "let level = level.actor(A{n}::default());");
    }
    let total = "game.world().actors().iter().map(|&id| game.world().transform(id).unwrap().position.x).sum::<f32>()";
    code + &format!(
        "fn main() {{ let level = Level::new(\"l\"); {level} let mut game = Game::new(level).unwrap(); game.step(0.5).unwrap(); println!(\"{{}}\", {total}); }}"
    )
}

/// A bundle and a system stand for each actor.
fn on_bevy(actors: usize) -> String {
    let mut code = String::from(
        "use bevy_ecs::prelude::*;\n#[derive(Component, Default)] struct Place(f32);\n#[derive(Resource)] struct Dt(f32);\n",
    );
    let mut main = String::new();
    for n in 0..components_used_by(actors) {
        let speed = if n == 0 { "SPEED" } else { "2.0" };
        _ = writeln!(code, "#[derive(Component, Default)] struct C{n} {{ value: f32 }}");
        _ = writeln!(
            code,
            "fn c{n}(mut all: Query<(&mut C{n}, &mut Place)>, dt: Res<Dt>) {{ for (mut it, mut place) in &mut all {{ it.value += dt.0 * {speed}; place.0 += it.value; }} }}"
        );
        _ = writeln!(main, "schedule.add_systems(c{n});");
    }
    for n in 0..actors {
        let [a, b, c] = components_of(n);
        _ = writeln!(code, "#[derive(Component, Default)] struct A{n} {{ age: f32 }}");
        _ = writeln!(
            code,
            "#[derive(Bundle, Default)] struct B{n} {{ place: Place, a: C{a}, b: C{b}, c: C{c}, own: A{n} }}"
        );
        _ = writeln!(
            code,
            "fn a{n}(mut all: Query<(&mut A{n}, &C{a})>, dt: Res<Dt>) {{ for (mut it, a) in &mut all {{ it.age += dt.0 * a.value; }} }}"
        );
        _ = writeln!(main, "world.spawn(B{n}::default()); schedule.add_systems(a{n});");
    }
    let total = "world.query::<&Place>().iter(&world).map(|place| place.0).sum::<f32>()";
    code + &format!(
        "fn main() {{ let (mut world, mut schedule) = (World::new(), Schedule::default()); world.insert_resource(Dt(0.5)); {main} schedule.run(&mut world); println!(\"{{}}\", {total}); }}"
    )
}

struct Project {
    name: &'static str,
    folder: PathBuf,
    code: fn(usize) -> String,
}

impl Project {
    fn new(name: &'static str, dependency: &str, code: fn(usize) -> String) -> Self {
        let folder = Path::new(HERE).join("target/games").join(name);
        std::fs::create_dir_all(folder.join("src")).unwrap();
        let manifest = format!(
            "[workspace]\n[package]\nname = \"game\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n"
        );
        std::fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        std::fs::copy(Path::new(HERE).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Self { name, folder, code }
    }

    fn write(&self, actors: usize, speed: usize) {
        let code = (self.code)(actors).replace("SPEED", &format!("{speed}.0"));
        std::fs::write(self.folder.join("src/main.rs"), format!("#![allow(dead_code)]\n{code}"))
            .unwrap();
    }

    /// With one job, the time that passes is close to that of the processor.
    fn cold_build(&self, is_incremental: bool) -> (f64, String) {
        let setting = format!("profile.dev.package.'*'.incremental={is_incremental}");
        self.write(1, 1);
        cargo(&self.folder, &["fetch"]);
        cargo(&self.folder, &["clean"]);
        (
            cargo(&self.folder, &["build", "--jobs", "1", "--config", &setting]).1,
            cargo(&self.folder, &["run", "--quiet", "--config", &setting]).0,
        )
    }

    fn check_after_edit(&self, speed: usize) -> f64 {
        self.write(ACTORS, speed);
        cargo(&self.folder, &["check"]).1
    }
}

pub fn race(table: &mut Table) {
    let work = "Tick in a debug build";
    if table.wants(work) {
        let printed = cargo(HERE.as_ref(), &["run", "--quiet", "--example", "debug_tick"]).0;
        table.add(
            work,
            printed
                .lines()
                .filter_map(|line| line.split_once('\t'))
                .map(|(name, time)| (name, time.parse().unwrap())),
        );
    }
    let ours = format!("actor-core = {{ path = {:?} }}", Path::new(HERE).join("../../actor-core"));
    let projects = || {
        [
            Project::new("actors", &ours, on_actor_core),
            Project::new("bevy_ecs", "bevy_ecs = \"0.20\"", on_bevy),
        ]
    };

    let work = "Cold debug build of a small game, on one core";
    if table.wants(work) {
        let [ours, bevy] = projects();
        let (theirs, expected) = bevy.cold_build(false);
        // Cargo builds a dependency incrementally, which takes longer at first, only if it is given by path.
        for (source, is_incremental) in [("from git", false), ("by path", true)] {
            let (time, printed) = ours.cold_build(is_incremental);
            assert_eq!(printed, expected);
            table.add(
                &format!("{work}, {source}"),
                [("actors", time), ("bevy_ecs", theirs)].into_iter(),
            );
        }
    }
    let work = "`cargo check` after a one-line edit, with 100 actors and 50 components";
    if table.wants(work) {
        let projects = projects();
        // The first round fills the caches.
        let rounds = Vec::from_iter(
            (1..9).map(|speed| projects.each_ref().map(|project| project.check_after_edit(speed))),
        );
        let time = |side: usize| {
            (projects[side].name, median(rounds[1..].iter().map(|round| round[side]).collect()))
        };
        table.add(work, (0..2).map(time));
    }
}
