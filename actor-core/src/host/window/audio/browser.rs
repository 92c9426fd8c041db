//! A browser's output. The page decodes the sounds, and plays them through Web Audio.

use std::task::Poll;

use super::mixer::{Mix, Output};
use crate::page::Page;
use crate::{Cue, Sound};

pub(in crate::host::window) struct WebAudio {
    page: Page,
    /// The sounds that the page has, each with its revision and its number there.
    sounds: Vec<(Sound, u32, u32)>,
    /// The last number that a sound or a voice has been given.
    last_number: u32,
}

impl WebAudio {
    fn next_number(&mut self) -> u32 {
        self.last_number = self.last_number.wrapping_add(1);
        self.last_number
    }

    fn number_of(&mut self, sound: Sound) -> Option<u32> {
        if let Some(known) = self.sounds.iter().find(|it| (it.0, it.1) == (sound, sound.revision()))
        {
            return Some(known.2);
        }
        let number = self.next_number();
        let sent = sound.read(|file| self.page.load_sound(number, sound.name(), file));
        sent.inspect_err(|cause| log::error!("cannot play {}: {cause}", sound.name())).ok()?;
        self.sounds.push((sound, sound.revision(), number));
        Some(number)
    }
}

impl Output for WebAudio {
    type Voice = u32;

    fn open() -> Option<Self> {
        let page = Page::get();
        if page.is_none() {
            log::warn!("the page does not load today's actor-core.js, so the game is silent");
        }
        Some(Self { page: page?, sounds: Vec::new(), last_number: 0 })
    }

    fn start(&mut self, sound: Sound, cue: &Cue, mix: Mix) -> Poll<Option<u32>> {
        Poll::Ready(self.number_of(sound).map(|sound| {
            let mut voice = self.next_number();
            self.page.start_voice(voice, sound, cue.is_music || cue.loops, cue.is_music);
            self.set(&mut voice, mix);
            voice
        }))
    }

    fn set(&mut self, voice: &mut u32, Mix { gain, pan, pitch }: Mix) {
        self.page.set_voice(*voice, gain, pan, pitch);
    }

    fn stop(&mut self, voice: u32) {
        self.page.stop_voice(voice);
    }

    fn has_ended(&mut self, voice: &mut u32) -> bool {
        self.page.has_voice_ended(*voice)
    }

    fn free_released(&mut self) {
        for (.., number) in self.sounds.extract_if(.., |it| it.1 != it.0.revision()) {
            self.page.free_sound(number);
        }
    }
}
