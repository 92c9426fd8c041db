//! Real windows on X11 and on Wayland, with real key events: `xvfb-run cargo test --workspace --test window`.

#![cfg(target_os = "linux")]

mod common;
#[path = "common/desk.rs"]
mod desk;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{PoisonError, mpsc};
use std::time::Duration;

use actor_core::prelude::*;
use desk::{DESK, Running, Window, eventually, tool};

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
/// A light that is clipped, and flashes. It paints its image anew at each tick, until that is white.
#[derive(Actor)]
struct Lamp {
    transform: Transform,
    image: Image,
}

#[behavior]
impl Lamp {
    fn tick(&mut self) -> Result<(), Error> {
        self.image.edit(|pixels| pixels[0][1] = pixels[0][1].saturating_add(64))
    }

    fn draw(&self, canvas: &mut Canvas) {
        let whole = Rect::new(Vec2::ZERO, Vec2::ONE);
        canvas.set_clip(Some(Rect::from_center_size(Vec2::ZERO, vec2(300.0, 90.0))));
        canvas.set_blend(actor_core::BlendMode::Additive);
        canvas.circle(Vec2::ZERO, 100.0, Color::rgb(0.5, 0.3, 0.0));
        canvas.set_blend(actor_core::BlendMode::Alpha);
        canvas.set_flash(Color::BLUE.with_alpha(0.5));
        canvas.image(
            Vec2::ZERO,
            Rect::new(Vec2::ZERO, vec2(60.0, 99.0)),
            self.image,
            whole,
            Color::WHITE,
        );
    }
}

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
    let image = Image::from_rgba("lamp", 1, 1, &[255; 4]).unwrap();
    let level = level.actor(Lamp { transform: vec2(300.0, 250.0).into(), image });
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
    // The window's texture is of the first of several edits, unless it follows them.
    Image::from_rgba("lamp", 1, 1, &[255; 4]).unwrap().edit(|pixels| pixels[0][1] = 0).unwrap();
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

/// The example `input_probe`, which logs each change of its input.
struct Probe {
    _game: Running,
    lines: mpsc::Receiver<String>,
}

impl Probe {
    fn start(command: &mut Command) -> Self {
        let mut game = Running(command.stderr(Stdio::piped()).spawn().unwrap());
        let (sender, lines) = mpsc::channel();
        let output = BufReader::new(game.0.stderr.take().unwrap());
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(line.ok()?).ok())
        });
        let probe = Self { _game: game, lines };
        probe.next(&["ready"]);
        probe
    }

    /// Returns the game's next line that starts with one of these words.
    fn next(&self, words: &[&str]) -> String {
        let deadline = std::time::Instant::now() + Duration::from_secs(60);
        loop {
            let line = self.lines.recv_timeout(deadline - std::time::Instant::now());
            let line =
                line.unwrap_or_else(|cause| panic!("no line starts with {words:?}: {cause}"));
            let is_warning = line.starts_with("warn: keys") || line.starts_with("warn: the image");
            assert!(!line.contains("panicked") && !is_warning, "{line}");
            match line.strip_prefix("info: ") {
                Some(text) if words.iter().any(|word| text.starts_with(word)) => {
                    return text.to_owned();
                }
                _ => {}
            }
        }
    }

    /// Gives xdotool a command, and checks the changes of input that follow.
    fn expect(&self, command: &str, changes: &[&str]) {
        tool("xdotool", command);
        let found: Vec<_> = changes.iter().map(|_| self.next(&["down", "up"])).collect();
        assert_eq!(found, changes, "after `{command}`");
    }

    /// Taps keys by their X11 key codes, which are positions.
    fn expect_positions(&self) {
        let letters = [(25, "W"), (38, "A"), (39, "S"), (40, "D"), (24, "Q"), (52, "Z"), (58, "M")];
        let others = [(11, "Key2"), (47, "Semicolon"), (48, "Apostrophe"), (49, "GraveAccent")];
        for (code, key) in [&letters[..], &others, &[(61, "Slash"), (111, "Up")]].concat() {
            self.expect(&format!("key {code}"), &[&format!("down {key}"), &format!("up {key}")]);
        }
        self.expect("keydown 50", &["down LeftShift"]);
        self.expect("keydown 25", &["down W"]);
        self.expect("keydown 38", &["down A"]);
        self.expect("keyup 38", &["up A"]);
        self.expect("keyup 25", &["up W"]);
        self.expect("keyup 50", &["up LeftShift"]);
    }
}

/// A keyboard layout on the X server, until it is dropped.
struct Layout;

impl Layout {
    /// Xvfb forgets the layout when its last client leaves, so set it only while a window is open.
    fn set(name: &str) -> Self {
        assert!(Command::new("setxkbmap").arg(name).status().unwrap().success());
        Self
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        tool("xdotool", "keyup 25 keyup 38 keyup 50");
        tool("setxkbmap", "us");
    }
}

#[test]
fn a_key_is_a_position_under_any_layout_on_x11() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let probe = Probe::start(&mut common::example("input_probe"));
    tool("xdotool", &format!("windowfocus --sync {}", Window::titled("probe").0));
    for name in ["us", "fr", "ru"] {
        let _layout = Layout::set(name);
        probe.expect_positions();
    }
    // The server repeats the key while it is down, and that is no edge.
    probe.expect("keydown 25 sleep 1", &["down W"]);
    probe.expect("key 40", &["down D", "up D"]);
    probe.expect("keyup 25", &["up W"]);
}

#[test]
fn typing_keeps_its_order_with_dead_keys_and_labels_follow_the_layout_on_x11() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let probe = Probe::start(&mut common::example("input_probe"));
    let window = Window::titled("probe");
    tool("xdotool", &format!("windowfocus --sync {}", window.0));
    let expect = |command: &str, lines: &[&str]| {
        tool("xdotool", command);
        let found = Vec::from_iter(lines.iter().map(|_| probe.next(&["typed", "edit", "wheel"])));
        assert_eq!(found, lines, "after `{command}`");
    };
    {
        let _layout = Layout::set("fr");
        // The server tells of the new layout with the next key.
        tool("xdotool", "key 50");
        while probe.next(&["label"]) != "label Z" {}
        // By position: é, the dead circumflex and e, Backspace, the dead diaeresis and i, and a shortcut.
        let keys = "key --delay 1 11 34 26 22 shift+34 31 ctrl+26 24";
        expect(keys, &["typed é", "typed ê", "edit Backspace", "typed ï", "typed a"]);
    }
    let _layout = Layout::set("ru");
    expect(
        &format!("key 25 mousemove --window {} 50 50 click 5", window.0),
        &["typed ц", "wheel 1"],
    );
    expect("keydown 25 sleep 1.2 keyup 25", &["typed ц"; 3]);
}

#[test]
fn the_adventure_is_sharp_takes_an_accent_saves_as_it_closes_and_keeps_a_rebound_key() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let home = concat!(env!("CARGO_TARGET_TMPDIR"), "/player");
    _ = std::fs::remove_dir_all(home);
    let stored = |name: &str| std::fs::read_to_string(format!("{home}/Bramblewick/{name}")).ok();
    let start = || {
        let game =
            Running(common::example("adventure").env("XDG_DATA_HOME", home).spawn().unwrap());
        let window = Window::titled("Bramblewick");
        tool("xdotool", &format!("mousemove 1279 799 windowfocus --sync {}", window.0));
        // The title has faded in once the moon is at its brightest.
        eventually("the title shows", || {
            window.pixels().chunks(4).any(|it| it[..3].iter().all(|&it| it > 215)).then_some(())
        });
        (game, window)
    };
    let press = |keys: &str| {
        _ = tool(
            "xdotool",
            &Vec::from_iter(keys.split(' ').map(|key| format!("key {key} sleep 0.4"))).join(" "),
        )
    };
    let (mut game, window) = start();
    press("Down Return");
    let pixels = window.pixels();
    let pixels = pixels.as_chunks::<4>().0;
    assert_eq!(pixels.len(), 1280 * 720);
    let is_like_its_block =
        |at: usize| pixels[at] == pixels[at / 1280 / 4 * 4 * 1280 + at % 1280 / 4 * 4];
    assert_eq!((0..pixels.len()).find(|&at| !is_like_its_block(at)), None);

    // Walking up goes on U.
    press("Down Down Down Down Down Return u Escape Up Return");
    {
        let _layout = Layout::set("fr");
        press("shift+25 32 11 Return");
    }
    press("Shift_L Shift_L");
    window.close();
    assert!(eventually("it closes", || game.0.try_wait().unwrap()).success());
    let save = stored("slot-%41uto.save").expect("it has saved");
    assert!(save.lines().next().unwrap().contains(r#""name":"Zoé""#), "{}", &save[..200]);
    assert!(save.contains("facing: (0.0, 1.0)"));

    let (mut game, window) = start();
    press("Return Shift_L");
    tool("xdotool", "keydown u sleep 1 keyup u");
    window.close();
    assert!(eventually("it closes", || game.0.try_wait().unwrap()).success());
    assert!(
        stored("slot-%41uto.save").unwrap().contains("facing: (-0.0, -1.0)"),
        "the hero has turned"
    );
}

#[test]
fn a_large_image_that_the_device_takes_is_drawn_with_no_warning() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let probe = Probe::start(&mut common::example("input_probe"));
    let window = Window::titled("probe");
    probe.expect(&format!("windowfocus --sync {} key F8", window.0), &["down F8", "up F8"]);
    eventually("the image is drawn", || {
        (window.row(75).get(100) == Some(&[255, 0, 0])).then_some(())
    });
    probe.expect("key 25", &["down W", "up W"]);
}

/// Weston, in a window on the X server.
struct Weston {
    _compositor: Running,
    folder: std::path::PathBuf,
}

impl Weston {
    fn start(layout: &str) -> Self {
        // A socket's path must be short, which the target folder's may not be.
        let folder = std::env::temp_dir().join(format!("weston-{}-{layout}", std::process::id()));
        std::os::unix::fs::DirBuilderExt::mode(&mut std::fs::DirBuilder::new(), 0o700)
            .create(&folder)
            .unwrap();
        let settings = format!("[keyboard]\nkeymap_layout={layout}\n[shell]\nnum-workspaces=2\n");
        std::fs::write(folder.join("weston.ini"), settings).unwrap();
        let mut command = Command::new("weston");
        command.args([
            "--backend=x11-backend.so",
            "--use-pixman",
            "--socket=wayland",
            "--width=400",
            "--height=300",
        ]);
        command.env("XDG_RUNTIME_DIR", &folder).env("XDG_CONFIG_HOME", &folder);
        let compositor = Running(command.stderr(Stdio::null()).spawn().unwrap());
        eventually("Weston listens", || folder.join("wayland").exists().then_some(()));
        Self { _compositor: compositor, folder }
    }

    /// Starts the probe with a stale `DISPLAY`, and waits until it gets keys.
    fn probe(&self) -> Probe {
        let mut command = common::example("input_probe");
        command.env("XDG_RUNTIME_DIR", &self.folder).env("WAYLAND_DISPLAY", "wayland");
        let probe = Probe::start(command.env("DISPLAY", STALE_DISPLAY));
        tool("xdotool", &format!("windowfocus --sync {}", Window::matching("--class ^Weston").0));
        // Weston gives a window the keyboard once it has shown a frame.
        probe.next(&["frame"]);
        probe
    }
}

impl Drop for Weston {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.folder);
    }
}

/// A display number that no server has. With the protocol named, no client tries TCP.
const STALE_DISPLAY: &str = "unix/:4321";

#[test]
fn a_key_is_a_position_under_any_layout_on_wayland() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    // Weston takes its layout from the X server, and this window keeps the server from resetting.
    let _anchor = Probe::start(&mut common::example("input_probe"));
    for name in ["us", "fr", "ru"] {
        let _layout = Layout::set(name);
        let weston = Weston::start(name);
        weston.probe().expect_positions();
    }
}

#[test]
fn a_hidden_window_plays_on_under_wayland() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let weston = Weston::start("us");
    let probe = weston.probe();
    // Super and F2 go to the second workspace, which takes the keyboard from the window as well as hiding it.
    probe.expect("keydown 25", &["down W"]);
    probe.expect("key super+F2 keyup 25", &["up W"]);
    for _ in 0..4 {
        probe.next(&["frame"]);
    }
}

#[test]
fn without_a_display_the_error_says_why_and_nothing_panics() {
    let mut command = common::example("input_probe");
    let output = command
        .env("DISPLAY", STALE_DISPLAY)
        .env("WAYLAND_DISPLAY", "/no/such/socket")
        .output()
        .unwrap();
    let text = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{text}");
    assert!(text.contains(STALE_DISPLAY) && text.contains("/no/such/socket"), "{text}");
    assert!(!text.contains("panicked"), "{text}");
}

#[test]
fn a_panic_in_the_first_draw_is_a_panic() {
    let _desk = DESK.lock().unwrap_or_else(PoisonError::into_inner);
    let output = common::example("input_probe").env("PANIC_IN_DRAW", "1").output().unwrap();
    let text = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(101), "{text}");
    assert!(text.contains("the probe cannot draw") && !text.contains("cannot open"), "{text}");
}
