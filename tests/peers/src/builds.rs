//! The benchmarks that run Cargo: the speed of a debug build, and build times.

use std::cell::LazyCell;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use benches::{Case, Harness, Timing};

use crate::cargo::{MANIFEST_DIR, cargo, new_project};

const ACTORS: usize = 100;
const COMPONENTS: usize = 50;

/// The indices of the three component types that an actor type has.
fn components_of(actor: usize) -> [usize; 3] {
    [0, 17, 31].map(|step| (actor + step) % COMPONENTS)
}

fn components_used_by(actors: usize) -> usize {
    (0..actors).flat_map(components_of).max().map_or(0, |last| last + 1)
}

/// Generates a game in which every component and every actor has a tick. `SPEED` is a placeholder for the number
/// that an edit changes.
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

/// Generates the same game for bevy_ecs, with a bundle and a system in place of each actor type.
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

/// Generates the same game for hecs, with a tuple and a function in place of each actor type.
fn on_hecs(actors: usize) -> String {
    let mut code = String::from("use hecs::World;\n#[derive(Default)] struct Place(f32);\n");
    let mut spawns = String::new();
    let mut systems = String::new();
    for n in 0..components_used_by(actors) {
        let speed = if n == 0 { "SPEED" } else { "2.0" };
        _ = writeln!(code, "#[derive(Default)] struct C{n} {{ value: f32 }}");
        _ = writeln!(
            code,
            "fn c{n}(world: &mut World, dt: f32) {{ for (it, place) in world.query_mut::<(&mut C{n}, &mut Place)>() {{ it.value += dt * {speed}; place.0 += it.value; }} }}"
        );
        _ = writeln!(systems, "c{n}(&mut world, 0.5);");
    }
    for n in 0..actors {
        let [a, b, c] = components_of(n);
        _ = writeln!(code, "#[derive(Default)] struct A{n} {{ age: f32 }}");
        _ = writeln!(
            code,
            "fn a{n}(world: &mut World, dt: f32) {{ for (it, a) in world.query_mut::<(&mut A{n}, &C{a})>() {{ it.age += dt * a.value; }} }}"
        );
        _ = writeln!(spawns, "world.spawn(<(Place, C{a}, C{b}, C{c}, A{n})>::default());");
        _ = writeln!(systems, "a{n}(&mut world, 0.5);");
    }
    let total = "world.query_mut::<&Place>().into_iter().map(|place| place.0).sum::<f32>()";
    code + &format!(
        "fn main() {{ let mut world = World::new(); {spawns} {systems} println!(\"{{}}\", {total}); }}"
    )
}

/// A generated game on disk.
struct Project {
    name: &'static str,
    folder: PathBuf,
    code: fn(usize) -> String,
}

impl Project {
    fn new(name: &'static str, dependency: &str, code: fn(usize) -> String) -> Self {
        Self { name, folder: new_project(name, dependency), code }
    }

    fn write(&self, actors: usize, speed: usize) {
        let code = (self.code)(actors).replace("SPEED", &format!("{speed}.0"));
        std::fs::write(self.folder.join("src/main.rs"), format!("#![allow(dead_code)]\n{code}"))
            .unwrap();
    }

    /// Times a build from nothing, then runs the game. Returns the time and the game's output.
    fn cold_build(&self, is_incremental: bool) -> (Timing, String) {
        let setting = format!("profile.dev.package.'*'.incremental={is_incremental}");
        self.write(1, 1);
        cargo(&self.folder, &["fetch"]);
        cargo(&self.folder, &["clean"]);
        let start = Instant::now();
        // With one job, wall-clock time is close to CPU time, and does not depend on the number of cores.
        cargo(&self.folder, &["build", "--jobs", "1", "--config", &setting]);
        let timing = Timing { case: self.name.to_owned(), seconds: start.elapsed().as_secs_f64() };
        (timing, cargo(&self.folder, &["run", "--quiet", "--config", &setting]))
    }

    /// Each iteration changes one number in the source, and runs `cargo check`.
    fn check_after_edit(self) -> Case {
        let name = self.name;
        let mut speed = 0;
        let mut edit_and_check = move || {
            speed += 1;
            self.write(ACTORS, speed);
            cargo(&self.folder, &["check"]);
        };
        // The first check also builds the dependencies, so it belongs to the set-up.
        edit_and_check();
        Case::new(name, edit_and_check)
    }
}

fn actor_core_project() -> Project {
    let path = Path::new(MANIFEST_DIR).join("../../actor-core");
    Project::new("actors", &format!("actor-core = {{ path = {path:?} }}"), on_actor_core)
}

fn bevy_project() -> Project {
    Project::new("bevy_ecs", "bevy_ecs = \"0.20\"", on_bevy)
}

fn hecs_project() -> Project {
    Project::new("hecs", "hecs = \"0.11\"", on_hecs)
}

/// Runs the example `debug_tick` in a debug build, and reads its timings from among criterion's output.
fn debug_tick() -> Vec<Timing> {
    let output = cargo(
        MANIFEST_DIR.as_ref(),
        &["run", "--quiet", "--example", "debug_tick", "--", "--bench"],
    );
    output
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(case, seconds)| Timing { case: case.to_owned(), seconds: seconds.parse().unwrap() })
        .collect()
}

pub fn benchmarks(harness: &mut Harness) {
    harness.benchmark("Tick in a debug build").run_once(debug_tick);

    // Cargo builds a dependency incrementally only if it is given by path, and that makes a cold build slower.
    // Both rows share one build of each baseline.
    let baselines =
        LazyCell::new(|| [bevy_project(), hecs_project()].map(|project| project.cold_build(false)));
    for (source, is_incremental) in [("from git", false), ("by path", true)] {
        let name = format!("Cold debug build of a small game, on one core, {source}");
        harness.benchmark(&name).run_once(|| {
            let (ours, output) = actor_core_project().cold_build(is_incremental);
            let mut timings = vec![ours];
            for (timing, expected) in &*baselines {
                assert_eq!(&output, expected);
                timings.push(timing.clone());
            }
            timings
        });
    }

    harness
        .benchmark("`cargo check` after a one-line edit, with 100 actors and 50 components")
        .run(|| {
            [actor_core_project(), bevy_project(), hecs_project()].map(Project::check_after_edit)
        });
}
