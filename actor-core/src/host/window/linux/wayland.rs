//! A second connection to the Wayland compositor, which reads the keymap and the screens' refresh rates.
//!
//! It needs four requests and five events of the core protocol, so it speaks the wire format itself. A message is the
//! object's id, a word of its size and opcode, and its arguments, all in 32-bit words of native byte order.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::net::{RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, recvmsg};

/// The id of `wl_display`.
const DISPLAY: u32 = 1;
/// Real keymaps are under 100 kB.
const MAX_KEYMAP_BYTES: u32 = 1 << 24;

#[derive(Clone, Copy, PartialEq)]
enum Interface {
    Display,
    Registry,
    Callback,
    Seat,
    Keyboard,
    Output,
}

pub(in crate::host::window) struct Compositor {
    socket: UnixStream,
    /// The interface of each object. Ids count from 1.
    objects: Vec<Interface>,
    /// What has been received and not yet handled.
    bytes: Vec<u8>,
    files: VecDeque<OwnedFd>,
    awaits_callback: bool,
    keymap: Option<String>,
    /// The refresh rate of the fastest screen, or 0 if none is known.
    millihertz: u32,
}

impl Compositor {
    /// Connects to the socket that `WAYLAND_DISPLAY` names.
    pub fn connect(name: &OsStr) -> io::Result<Self> {
        let folder = PathBuf::from(std::env::var_os("XDG_RUNTIME_DIR").unwrap_or_default());
        let socket = UnixStream::connect(folder.join(name))?;
        socket.set_read_timeout(Some(Duration::from_secs(10)))?;
        let mut compositor = Self {
            socket,
            objects: vec![Interface::Display],
            bytes: Vec::new(),
            files: VecDeque::new(),
            awaits_callback: false,
            keymap: None,
            millihertz: 0,
        };
        // wl_display.get_registry
        compositor.create(Interface::Registry, DISPLAY, 1, &[])?;
        // The round trips bring the globals, then the seats' devices and the screens' modes, and then the keymap.
        for _ in 0..3 {
            // wl_display.sync
            compositor.create(Interface::Callback, DISPLAY, 0, &[])?;
            compositor.awaits_callback = true;
            while compositor.awaits_callback {
                compositor.receive(RecvFlags::empty())?;
            }
        }
        Ok(compositor)
    }

    /// The refresh rate of the fastest screen, in hertz.
    pub fn refresh_rate(&self) -> Option<f64> {
        (self.millihertz >= 1000).then(|| f64::from(self.millihertz) / 1000.0)
    }

    /// Returns the keymap in XKB's text format, if one has come since the last call.
    pub fn take_keymap(&mut self) -> Option<String> {
        while self.receive(RecvFlags::DONTWAIT).is_ok() {}
        self.keymap.take()
    }

    /// Sends a request whose last argument is the id of a new object.
    fn create(
        &mut self,
        interface: Interface,
        object: u32,
        opcode: u32,
        arguments: &[u32],
    ) -> io::Result<()> {
        self.objects.push(interface);
        let size = (arguments.len() as u32 + 3) * 4;
        let words =
            [&[object, size << 16 | opcode], arguments, &[self.objects.len() as u32]].concat();
        self.socket.write_all(&words.into_iter().flat_map(u32::to_ne_bytes).collect::<Vec<_>>())
    }

    /// Reads from the socket once, and handles every event that is then complete.
    fn receive(&mut self, flags: RecvFlags) -> io::Result<()> {
        let mut buffer = [0; 4096];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(28))];
        let mut ancillary = RecvAncillaryBuffer::new(&mut space);
        let flags = flags | RecvFlags::CMSG_CLOEXEC;
        let read =
            || recvmsg(&self.socket, &mut [IoSliceMut::new(&mut buffer)], &mut ancillary, flags);
        let count = rustix::io::retry_on_intr(read)?.bytes;
        if count == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.bytes.extend(&buffer[..count]);
        for message in ancillary.drain() {
            if let RecvAncillaryMessage::ScmRights(files) = message {
                self.files.extend(files);
            }
        }
        let words: Vec<u32> =
            self.bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
        let mut rest = &words[..];
        while let &[object, header, ..] = rest
            && let Some((message, later)) =
                rest.split_at_checked((header as usize >> 16).max(8) / 4)
        {
            self.bytes.drain(..message.len() * 4);
            self.handle(object, header & 0xffff, &message[2..])?;
            rest = later;
        }
        Ok(())
    }

    fn handle(&mut self, object: u32, opcode: u32, arguments: &[u32]) -> io::Result<()> {
        const HAS_KEYBOARD: u32 = 2;
        const IS_CURRENT_MODE: u32 = 1;
        let Some(&interface) = self.objects.get((object as usize).wrapping_sub(1)) else {
            return Ok(());
        };
        match (interface, opcode, arguments) {
            // wl_callback.done
            (Interface::Callback, 0, _) => self.awaits_callback = false,
            // wl_registry.global, answered by wl_registry.bind with version 1
            (Interface::Registry, 0, [global, length, name @ .., _version]) => {
                let text: Vec<u8> = name.iter().flat_map(|word| word.to_ne_bytes()).collect();
                let interface = match text.split(|&byte| byte == 0).next() {
                    Some(b"wl_seat") => Interface::Seat,
                    Some(b"wl_output") => Interface::Output,
                    _ => return Ok(()),
                };
                self.create(interface, object, 0, &[&[*global, *length], name, &[1]].concat())?;
            }
            // wl_seat.capabilities, answered by wl_seat.get_keyboard
            (Interface::Seat, 0, [devices]) if devices & HAS_KEYBOARD != 0 => {
                self.create(Interface::Keyboard, object, 1, &[])?;
            }
            // wl_keyboard.keymap
            (Interface::Keyboard, 0, &[_format, size]) => {
                let mut text = vec![0; size.min(MAX_KEYMAP_BYTES) as usize];
                if let Some(file) = self.files.pop_front()
                    && File::from(file).read_exact_at(&mut text, 0).is_ok()
                {
                    self.keymap = Some(String::from_utf8_lossy(&text).into_owned());
                }
            }
            // wl_output.mode
            (Interface::Output, 1, &[flags, _width, _height, rate])
                if flags & IS_CURRENT_MODE != 0 =>
            {
                self.millihertz = self.millihertz.max(rate);
            }
            _ => {}
        }
        Ok(())
    }
}
