//! Plays Breakout in a real X11 window, with real key events: `xvfb-run cargo test --test window`.

mod common;

use std::process::{Child, Command};
use std::time::Duration;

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
    let mut game = Running(common::example("breakout").spawn().unwrap());
    let window = Window(eventually("the window opens", || {
        let found =
            String::from_utf8(tool("xdotool", "search --onlyvisible --name ^Breakout$")).unwrap();
        found.lines().next().map(str::to_owned)
    }));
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
