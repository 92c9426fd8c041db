//! Key positions on X11. miniquad passes on only a key's symbol, so a second connection listens to the same window, and
//! gets the same events with their key codes.

use std::collections::{HashSet, VecDeque};
use std::error::Error;

use miniquad::KeyCode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::res::{ClientIdMask, ClientIdSpec, ConnectionExt as _};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyButMask, KeyPressEvent,
    Window,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::dead_keys::Accent;
use super::evdev::key_at;
use crate::host::window::keyboard::{KeyEvent, Keyboard};
use crate::{InputEvent, Key};

type Fallible<T> = Result<T, Box<dyn Error>>;

pub(in crate::host::window) struct X11Keyboard {
    connection: RustConnection,
    root: Window,
    /// The keys that are down, which tells a repeat from a press.
    down: HashSet<Key>,
    /// What miniquad says that each press has typed, and the presses as this connection has them. Both see the same
    /// presses, so pairing them in order tells which were dead keys.
    typed: VecDeque<Vec<InputEvent>>,
    presses: VecDeque<KeyPressEvent>,
    /// What has been typed by the press that miniquad is reporting.
    typing: Vec<InputEvent>,
    /// Whether the last poll left one of the two queues without partners.
    is_unpaired: bool,
    /// The accent of the dead key before.
    accent: Option<Accent>,
    has_told_labels: bool,
}

impl X11Keyboard {
    /// Connects, and starts to watch for new windows, since miniquad does not tell the id of its own.
    pub fn connect() -> Fallible<Self> {
        let (connection, screen) = RustConnection::connect(None)?;
        let root = connection.setup().roots[screen].root;
        let keyboard = Self {
            connection,
            root,
            down: HashSet::new(),
            typed: VecDeque::new(),
            presses: VecDeque::new(),
            typing: Vec::new(),
            is_unpaired: false,
            accent: None,
            has_told_labels: false,
        };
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

    /// The symbols of some keys. Each has two levels of the first layout, two of the second, and then those with AltGr.
    fn symbols(&self, first: u8, count: u8) -> Option<Vec<Vec<Keysym>>> {
        let reply = self.connection.get_keyboard_mapping(first, count).ok()?.reply().ok()?;
        let keys = reply.keysyms.chunks(usize::from(reply.keysyms_per_keycode).max(1));
        Some(keys.map(|key| key.iter().copied().map(Keysym::new).collect()).collect())
    }

    /// What the first layout prints on the keys of the main block.
    fn labels(&self) -> impl Iterator<Item = KeyEvent> + use<> {
        const FIRST: u8 = 10;
        let keys = (u32::from(FIRST)..).zip(self.symbols(FIRST, 52).unwrap_or_default());
        keys.filter_map(|(code, symbols)| {
            let symbol = *symbols.first()?;
            Some(KeyEvent::Label(
                key_at(code)?,
                symbol.key_char().or(Accent::of(symbol).map(|it| it.1))?,
            ))
        })
    }

    /// The accent of a press that has typed nothing. This connection is not told the layout, so it tries both.
    fn accent_of(&self, press: &KeyPressEvent) -> Option<Accent> {
        let has = |modifier| usize::from(press.state.contains(modifier));
        let level = has(KeyButMask::SHIFT) + 4 * has(KeyButMask::MOD5);
        let symbols = self.symbols(press.detail, 1)?.pop()?;
        [level, level + 2].into_iter().find_map(|at| Accent::of(*symbols.get(at)?))
    }

    /// Passes on what the presses that both connections have seen have typed.
    fn pair_presses(&mut self, out: &mut Vec<KeyEvent>) {
        while !self.presses.is_empty()
            && let Some(typed) = self.typed.pop_front()
        {
            self.is_unpaired = false;
            if let Some(press) = self.presses.pop_front().filter(|_| typed.is_empty()) {
                self.accent = self.accent_of(&press).or(self.accent);
            }
            for event in typed {
                let events = self.accent.take().map_or(vec![event], |accent| accent.before(event));
                out.extend(events.into_iter().map(KeyEvent::Typed));
            }
        }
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

    fn typed(&mut self, event: InputEvent) -> Option<KeyEvent> {
        self.typing.push(event);
        None
    }

    fn key_down(&mut self, _: KeyCode, _: bool) -> Option<KeyEvent> {
        self.typed.push_back(std::mem::take(&mut self.typing));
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
        let mut out = Vec::new();
        self.pair_presses(&mut out);
        for (index, event) in events.iter().enumerate() {
            match event {
                Event::KeyPress(press) => {
                    if let Some(key) = key_at(press.detail.into()) {
                        out.push(KeyEvent::Down { key, is_repeat: !self.down.insert(key) });
                    }
                    self.presses.push_back(*press);
                    self.pair_presses(&mut out);
                }
                Event::KeyRelease(release) => {
                    let is_repeat = matches!(events.get(index + 1), Some(Event::KeyPress(next))
                        if (next.detail, next.time) == (release.detail, release.time));
                    if let Some(key) = key_at(release.detail.into()).filter(|_| !is_repeat) {
                        self.down.remove(&key);
                        out.push(KeyEvent::Up(key));
                    }
                }
                Event::FocusIn(_) => out.push(KeyEvent::Focus(true)),
                Event::FocusOut(_) => {
                    self.down.clear();
                    out.push(KeyEvent::Focus(false));
                }
                Event::MappingNotify(_) => self.has_told_labels = false,
                _ => {}
            }
        }
        // One connection is at most a frame behind the other. Any longer, and it has missed a press for good.
        if self.is_unpaired {
            self.presses.clear();
            out.extend(self.typed.drain(..).flatten().map(KeyEvent::Typed));
        }
        self.is_unpaired = !(self.typed.is_empty() && self.presses.is_empty());
        if !std::mem::replace(&mut self.has_told_labels, true) {
            out.extend(self.labels());
        }
        out
    }
}
