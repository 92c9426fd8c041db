//! A game that logs each change of its input, for the window and browser tests to read.
//!
//! Its lines are `info: ready`, `info: down W`, `info: up W`, and `info: frame 30` and so on. F9 makes it panic, and so
//! does its first `draw` if `PANIC_IN_DRAW` is set. F8 shows a red image that is 4,096 pixels wide. F7 turns text entry on
//! and off. It also logs `typed é`, `edit Left`, `wheel 1`, `touches 2`, `label Z` for the key W, `unfocused` and `closing`.

use actor_core::prelude::*;
use actor_core::{Button, InputEvent, TextEntry};

#[rustfmt::skip]
const KEYS: [Key; 17] = [
    Key::W, Key::A, Key::S, Key::D, Key::Q, Key::Z, Key::M, Key::Key2, Key::Semicolon, Key::Slash, Key::Apostrophe,
    Key::GraveAccent, Key::Up, Key::LeftShift, Key::F7, Key::F8, Key::F9,
];

fn buttons() -> impl Iterator<Item = (String, Button)> {
    let keys = KEYS.map(|key| (format!("{key:?}"), key.into()));
    let mouse =
        [MouseButton::Left, MouseButton::Right].map(|it| (format!("Mouse{it:?}"), it.into()));
    keys.into_iter().chain(mouse).chain([("PadNorth".to_owned(), PadButton::North.into())])
}

#[derive(Actor, Default)]
struct Probe {
    transform: Transform,
    frames: u32,
    takes_text: bool,
    label: String,
}

#[behavior]
impl Probe {
    fn tick(this: &mut Live<Self>) {
        this.frames += 1;
        match this.frames {
            1 => log::info!("ready"),
            frames if frames % 30 == 0 => log::info!("frame {frames}"),
            _ => {}
        }
        let input = this.world.input();
        for (name, _) in buttons() {
            if input.pressed(&name) {
                log::info!("down {name}");
            }
            if input.released(&name) {
                log::info!("up {name}");
            }
        }
        for event in input.events() {
            match event {
                InputEvent::Text(character) => log::info!("typed {character}"),
                InputEvent::Edit(key) => log::info!("edit {key:?}"),
                InputEvent::Wheel(notches) => log::info!("wheel {}", notches.y),
                InputEvent::Focus(false) => log::info!("unfocused"),
                InputEvent::CloseRequested => log::info!("closing"),
                _ => {}
            }
        }
        if input.touches().iter().any(|touch| touch.pressed) {
            log::info!("touches {}", input.touches().len());
        }
        if std::mem::replace(&mut this.label, input.label(Key::W)) != this.label {
            log::info!("label {}", this.label);
        }
        this.takes_text ^= input.pressed("F7");
        if this.takes_text {
            this.world.emit(TextEntry::new());
        }
        if input.pressed("F8") {
            let image = Image::from_rgba("wide", 4096, 3, &[255, 0, 0, 255].repeat(4096 * 3));
            let banner = Banner::default().at(vec2(100.0, 75.0));
            this.world.spawn(banner.with(Sprite::new(image.unwrap()).size(200.0, 150.0)));
        }
        assert!(!input.pressed("F9"), "the probe was told to panic");
    }

    fn draw(&self, _canvas: &mut Canvas) {
        assert!(std::env::var_os("PANIC_IN_DRAW").is_none(), "the probe cannot draw");
    }
}

#[derive(Actor, Default)]
struct Banner {
    transform: Transform,
}

fn main() -> Result<(), Error> {
    let bindings = buttons().fold(Bindings::new(), |all, (name, button)| all.action(&name, button));
    let builder = Game::builder().design_size(200.0, 150.0).bindings(bindings);
    builder.build(Level::new("probe").actor(Probe::default()))?.run()
}
