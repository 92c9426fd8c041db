//! Running a game on an X server, and looking at its window.

#![allow(dead_code, reason = "each test binary uses a part")]

use std::process::{Child, Command};
use std::sync::Mutex;
use std::time::Duration;

/// There is one screen and one keyboard.
pub static DESK: Mutex<()> = Mutex::new(());

pub fn tool(program: &str, arguments: &str) -> Vec<u8> {
    Command::new(program).args(arguments.split(' ')).output().expect(program).stdout
}

/// Waits for what should happen soon, however slow the machine.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let mut tries = (0..300).map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        look()
    });
    tries.find_map(|found| found).unwrap_or_else(|| panic!("gave up waiting until {what}"))
}

/// Ends the game if the test fails first.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Window(pub String);

impl Window {
    pub fn titled(title: &str) -> Self {
        Self::matching(&format!("--name ^{title}$"))
    }

    pub fn matching(criteria: &str) -> Self {
        Self(eventually("the window opens", || {
            let found = tool("xdotool", &format!("search --onlyvisible {criteria}"));
            String::from_utf8(found).unwrap().lines().next().map(str::to_owned)
        }))
    }

    /// Asks it to close, as a window manager does.
    pub fn close(&self) {
        use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
        let (server, id) = (x11rb::connect(None).unwrap().0, self.0.parse().unwrap());
        let atom =
            |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let message = ClientMessageEvent::new(
            32,
            id,
            atom("WM_PROTOCOLS"),
            [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0],
        );
        server.send_event(false, id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
    }

    pub fn pixels(&self) -> Vec<u8> {
        tool("import", &format!("-silent -window {} -depth 8 rgba:-", self.0))
    }

    pub fn row(&self, y: usize) -> Vec<[u8; 3]> {
        let arguments = format!("-silent -window {} -crop 9999x1+0+{y} -depth 8 rgb:-", self.0);
        tool("import", &arguments).as_chunks().0.to_vec()
    }

    /// Where the first near-white pixel of a row is.
    pub fn first_bright(&self, y: usize) -> Option<usize> {
        self.row(y).iter().position(|pixel| pixel.iter().all(|&part| part > 220))
    }
}
