//! Key positions on X11. miniquad passes on only a key's symbol, so a second connection listens to the same window, and
//! gets the same events with their key codes.

use std::collections::HashSet;
use std::error::Error;

use miniquad::KeyCode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::evdev::key_at;
use crate::Key;
use crate::host::window::keyboard::{KeyEvent, Keyboard};

type Fallible<T> = Result<T, Box<dyn Error>>;

pub(in crate::host::window) struct X11Keyboard {
    connection: RustConnection,
    root: Window,
    /// The keys that are down, which tells a repeat from a press.
    down: HashSet<Key>,
}

impl X11Keyboard {
    /// Connects, and starts to watch for new windows, since miniquad does not tell the id of its own.
    pub fn connect() -> Fallible<Self> {
        let (connection, screen) = RustConnection::connect(None)?;
        let root = connection.setup().roots[screen].root;
        let keyboard = Self { connection, root, down: HashSet::new() };
        keyboard.select(root, EventMask::SUBSTRUCTURE_NOTIFY)?;
        Ok(keyboard)
    }

    /// Finds the window that this process has opened since `connect`, and asks for its key events.
    pub fn listen(&self) -> Fallible<()> {
        self.select(self.root, EventMask::NO_EVENT)?;
        // Some remote desktops number the keys in another way, which shows in the arrows.
        const UP_CODE: u8 = 111;
        const UP_SYMBOL: u32 = 0xff52;
        if self.connection.get_keyboard_mapping(UP_CODE, 1)?.reply()?.keysyms.first()
            != Some(&UP_SYMBOL)
        {
            return Err("the server's key codes are not those of Linux".into());
        }
        // The server is asked for our process id too, because it sees another one from outside a container.
        let process = self.process_of(self.connection.setup().resource_id_base);
        let mut found = None;
        for event in self.pending_events() {
            if let Event::CreateNotify(created) = event
                && self.process_of(created.window) == process
                && self.has_miniquad_class(created.window)
            {
                found = Some(created.window);
            }
        }
        let window = found.ok_or("the window was not found")?;
        self.select(window, EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE)
    }

    /// Sets which of a window's events this connection gets, and waits until the server has done so.
    fn select(&self, window: Window, events: EventMask) -> Fallible<()> {
        let attributes = ChangeWindowAttributesAux::new().event_mask(events);
        Ok(self.connection.change_window_attributes(window, &attributes)?.check()?)
    }

    /// Returns the id of the process that owns a resource, if the server knows it.
    fn process_of(&self, resource: u32) -> Option<u32> {
        let spec = ClientIdSpec { client: resource, mask: ClientIdMask::LOCAL_CLIENT_PID };
        let reply = self.connection.res_query_client_ids(&[spec]).ok()?.reply().ok()?;
        reply.ids.first()?.value.first().copied()
    }

    fn has_miniquad_class(&self, window: Window) -> bool {
        let class = miniquad::conf::Platform::default().linux_wm_class.as_bytes();
        let request =
            self.connection.get_property(false, window, AtomEnum::WM_CLASS, AtomEnum::ANY, 0, 64);
        let reply = request.ok().and_then(|request| request.reply().ok());
        reply.is_some_and(|reply| reply.value.split(|&byte| byte == 0).any(|name| name == class))
    }

    fn pending_events(&self) -> impl Iterator<Item = Event> {
        std::iter::from_fn(|| self.connection.poll_for_event().ok()?)
    }
}

/// miniquad's own key and focus events are ignored, because their order against those of this connection is unknown.
impl Keyboard for X11Keyboard {
    fn position(&self, _: KeyCode) -> Option<Key> {
        None
    }

    fn focus(&mut self, _: bool) -> Option<KeyEvent> {
        None
    }

    fn poll(&mut self) -> Vec<KeyEvent> {
        let mut events: Vec<Event> = self.pending_events().collect();
        // Auto-repeat is a release and then a press with the same time. After a round trip, the press that belongs to
        // a final release has arrived, if there is one.
        while let Some(Event::KeyRelease(_)) = events.last() {
            let count = events.len();
            _ = self.connection.get_input_focus().map(|request| request.reply());
            events.extend(self.pending_events());
            if events.len() == count {
                break;
            }
        }
        let translate = |(index, event): (usize, &Event)| match event {
            Event::KeyPress(press) => {
                let key = key_at(press.detail.into())?;
                Some(KeyEvent::Down { key, is_repeat: !self.down.insert(key) })
            }
            Event::KeyRelease(release) => {
                if let Some(Event::KeyPress(next)) = events.get(index + 1)
                    && (next.detail, next.time) == (release.detail, release.time)
                {
                    return None;
                }
                let key = key_at(release.detail.into())?;
                self.down.remove(&key);
                Some(KeyEvent::Up(key))
            }
            Event::FocusIn(_) => Some(KeyEvent::Focus(true)),
            Event::FocusOut(_) => {
                self.down.clear();
                Some(KeyEvent::Focus(false))
            }
            _ => None,
        };
        events.iter().enumerate().filter_map(translate).collect()
    }
}
