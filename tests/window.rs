//! Real X11 windows, with real key events: `xvfb-run cargo test --test window`.

mod common;

use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use actor_core::prelude::*;

/// There is one screen and one keyboard.
static DESK: Mutex<()> = Mutex::new(());

fn tool(program: &str, arguments: &str) -> Vec<u8> {
    Command::new(program).args(arguments.split(' ')).output().expect(program).stdout
}

/// Waits for what should happen soon, however slow the machine.
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let mut tries = (0..300).map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        look()
    });
    tries.find_map(|found| found).unwrap_or_else(|| panic!("gave up waiting until {what}"))
}

/// Ends the game if the test fails first.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Window(String);

impl Window {
    fn titled(title: &str) -> Self {
        Self(eventually("the window opens", || {
            let found = tool("xdotool", &format!("search --onlyvisible --name ^{title}$"));
            String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
        }))
    }

    fn pixels(&self) -> Vec<u8> {
        tool("import", &format!("-silent -window {} -depth 8 rgba:-", self.0))
    }
    fn row(&self, y: usize) -> Vec<[u8; 3]> {
        let arguments = format!("-silent -window {} -crop 9999x1+0+{y} -depth 8 rgb:-", self.0);
        tool("import", &arguments).as_chunks().0.to_vec()
    }

    /// Where the first near-white pixel of a row is.
    fn first_bright(&self, y: usize) -> Option<usize> {
        self.row(y).iter().position(|pixel| pixel.iter().all(|&part| part > 220))
    }
}

#[test]
fn breakout_answers_keys_focus_and_resizing() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let mut game = Running(common::example("breakout").spawn().unwrap());
    let window = Window::titled("Breakout");
    let (id, paddle) = (&window.0, || window.first_bright(560));
    assert_eq!(eventually("the paddle is drawn", paddle), 345);

    tool("xdotool", &format!("windowfocus --sync {id} keydown Left"));
    eventually("the paddle reaches the left wall", || paddle().filter(|&x| x == 12));
    // Were Left still held after the focus comes back, Right would only cancel it.
    let root = String::from_utf8(tool("xdotool", "search --maxdepth 0 --name .*")).unwrap();
    tool(
        "xdotool",
        &format!(
            "windowfocus {} sleep 0.3 keyup Left windowfocus --sync {id} keydown Right",
            root.trim()
        ),
    );
    eventually("the paddle reaches the right wall", || paddle().filter(|&x| x == 678));

    assert_eq!(window.first_bright(210), None);
    tool("xdotool", "keyup Right key Escape");
    let title = eventually("the pause menu opens", || window.first_bright(210));

    tool("xdotool", &format!("windowsize {id} 1000 600"));
    eventually("the picture is centred", || window.first_bright(210).filter(|&x| x == title + 100));
    assert_eq!([99, 900].map(|x| window.row(300)[x]), [[0; 3]; 2], "the bars are black");

    tool("xdotool", "key Up sleep 0.5 key space");
    assert!(eventually("Quit closes the window", || game.0.try_wait().unwrap()).success());
}

#[test]
fn the_platformer_plays_and_its_overlay_freezes_it() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let _game = Running(common::example("platformer").spawn().unwrap());
    let window = Window::titled("Platformer");
    // The hero's orange head.
    let hero = || window.row(362).iter().position(|&pixel| pixel == [0xff, 0x8c, 0x42]);
    let start = eventually("the hero is drawn", hero);
    tool("xdotool", &format!("windowfocus --sync {} keydown Left", window.0));
    eventually("the hero runs to the left", || hero().filter(|&x| x < start - 40));

    tool("xdotool", "keyup Left key F3 key F5");
    eventually("the overlay darkens its corner", || {
        window.row(2).first().copied().filter(|pixel| pixel[2] < 99)
    });
    eventually("the picture stands still", || (window.pixels() == window.pixels()).then_some(()));
}

#[derive(Actor, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Panel {
    transform: Transform,
}

#[derive(Actor, Clone, Default, serde::Serialize, serde::Deserialize)]
struct Seeker {
    transform: Transform,
    #[find]
    panel: Handle<Panel>,
}

#[test]
fn a_changed_level_reloads_and_a_broken_one_shows_its_error_over_the_running_level() {
    // The game needs a process of its own to open its window in, so this test starts itself again.
    const NAME: &str = "a_changed_level_reloads";
    if let Some(path) = std::env::var_os("LEVEL_TO_PLAY") {
        return Game::new(Level::load(path).unwrap()).unwrap().run().unwrap();
    }
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/workshop.ron");
    let edit = |actors: &str| {
        std::fs::write(path, format!("Level(version: 1, actors: [{actors}])")).unwrap()
    };
    let panel = |color| {
        format!(
            "Panel(at: (400, 300), with: [Shape(geometry: Circle(radius: 99), color: {color:?})])"
        )
    };
    edit(&panel("#ff0000"));
    let mut child = Command::new(std::env::current_exe().unwrap());
    let _game = Running(child.arg(NAME).env("LEVEL_TO_PLAY", path).spawn().unwrap());
    let window = Window::titled("workshop");
    let shows = |what, color: [u8; 3], has_banner: bool| {
        let is_so = || {
            window.row(300).get(400) == Some(&color) && (window.row(598)[2] != [0; 3]) == has_banner
        };
        eventually(what, || is_so().then_some(()));
    };
    shows("the level is drawn", [255, 0, 0], false);
    std::thread::sleep(Duration::from_millis(600));

    edit(&panel("#00ff00"));
    shows("the edit is drawn", [0, 255, 0], false);
    edit(&panel("#0000ff").replace("radius", "radios"));
    shows("the mistake is shown", [0, 255, 0], true);
    tool(
        "import",
        &format!("-silent -window {} {}/broken-edit.png", window.0, env!("CARGO_TARGET_TMPDIR")),
    );
    edit(&panel("#0000ff"));
    shows("the mended edit is drawn", [0, 0, 255], false);
    edit("Seeker");
    shows("a level that cannot start is refused too", [0, 0, 255], true);
}

#[derive(Actor, Default)]
struct Exhibit {
    transform: Transform,
}

#[behavior]
impl Exhibit {
    fn tick(this: &mut Live<Self>) {
        if this.world.input().pressed("quit") {
            this.world.quit();
        }
    }
}

/// Every kind of primitive, upright and turned, under a camera that is turned and zoomed too.
fn gallery() -> Game {
    let sheet = Image::from_png("sheet", include_bytes!("../examples/platformer/assets/sheet.png"))
        .unwrap();
    let notched =
        [(-30.0, -30.0), (0.0, 0.0), (30.0, -30.0), (20.0, 30.0), (-20.0, 30.0)].map(Vec2::from);
    let mut level = Level::new("gallery");
    for (row, rotation) in [0.0, 0.5, 2.0].into_iter().enumerate() {
        let at = |column: u8| {
            let position = vec2(130.0 + f32::from(column) * 90.0, 190.0 + row as f32 * 110.0);
            Exhibit { transform: Transform { rotation, ..position.into() } }
        };
        level = level
            .actor(
                at(0)
                    .with(Shape::circle(40.0).color(Color::RED))
                    .with(Shape::rect(30.0, 90.0).opacity(0.5)),
            )
            .actor(at(1).with(Shape::capsule(20.0, 80.0).stroke(5.0)))
            .actor(at(2).with(Shape::polygon(notched).color(Color::GREEN)))
            .actor(at(3).with(Text::new("Ag\nЖ♥").size(36.0)))
            .actor(at(4).with(Sprite::sheet(sheet.nearest(), 16, 16).size(80.0, 80.0)))
            .actor(
                at(5).with(
                    Sprite::sheet(sheet, 16, 16)
                        .frame(16)
                        .size(80.0, 80.0)
                        .color(Color::YELLOW)
                        .opacity(0.7),
                ),
            )
            .actor(at(6).with(Text::new("HUD").on_screen()));
    }
    let mut game =
        Game::builder().bindings(Bindings::new().action("quit", Key::Q)).build(level).unwrap();
    let camera = game.world_mut().camera_mut();
    (camera.zoom, camera.rotation, camera.background) = (1.1, 0.1, Color::hex(0x334466));
    game
}

#[test]
fn the_window_and_the_png_renderer_draw_the_same_picture() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let expected = gallery().pixels(1100, 700).unwrap();
    let playing = std::thread::spawn(|| gallery().run());
    let window = Window::titled("gallery");
    tool("xdotool", &format!("windowsize --sync {} 1100 700", window.0));

    // Edges are smoothed in different ways, so a few pixels on them may differ.
    eventually("no more than one pixel in a thousand differs", || {
        let shown = window.pixels();
        let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 64);
        let wrong = shown.chunks(4).zip(expected.chunks(4)).filter(differs).count();
        let error: u32 = shown.iter().zip(&expected).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        let mean = f64::from(error) / expected.len() as f64;
        println!("{wrong} pixels differ, and the mean error is {mean:.3}");
        (shown.len() == expected.len() && wrong < 770 && mean < 0.25).then_some(())
    });
    tool("xdotool", &format!("windowfocus --sync {} key q", window.0));
    playing.join().unwrap().unwrap();
}
