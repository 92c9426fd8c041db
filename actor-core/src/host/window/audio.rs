//! Audio output: decodes sounds and plays the game's [`Cue`] events, on kira.

use std::collections::HashMap;
use std::io::Cursor;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};

use crate::{Cue, Game, Sound};

/// The open audio device. The backend is a parameter so that tests can use a mock.
pub(super) struct AudioPlayer<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    /// The decoded sounds, by name. `None` marks one that failed to decode, so that it is reported only once.
    decoded: HashMap<&'static str, Option<StaticSoundData>>,
    /// The looping sound that is playing now.
    music: Option<(Sound, StaticSoundHandle)>,
}

impl<B: Backend<Settings: Default, Error: std::fmt::Debug>> AudioPlayer<B> {
    /// Opens the default audio device. If that fails, it logs a warning and returns `None`.
    pub fn open() -> Option<Self> {
        match AudioManager::new(AudioManagerSettings::default()) {
            Ok(manager) => Some(Self { manager, decoded: HashMap::new(), music: None }),
            Err(cause) => {
                log::warn!("there is no sound device, so the game is silent: {cause:?}");
                None
            }
        }
    }

    /// Plays the cues of the step just made.
    pub fn play_cues(&mut self, game: &Game) {
        for cue in game.events() {
            self.play(cue);
        }
    }

    /// Starts a sound, or changes or stops the music. A cue for the current music only adjusts its volume and pitch.
    fn play(&mut self, &Cue { sound, is_music, volume, pitch, .. }: &Cue) {
        let volume =
            if volume > 0.0 { Decibels(20.0 * volume.min(4.0).log10()) } else { Decibels::SILENCE };
        let pitch = if pitch.is_finite() { f64::from(pitch.clamp(0.01, 100.0)) } else { 1.0 };
        if is_music && let Some((playing, handle)) = &mut self.music {
            if Some(*playing) == sound {
                handle.set_volume(volume, Tween::default());
                handle.set_playback_rate(pitch, Tween::default());
                return;
            }
            handle.stop(Tween::default());
            self.music = None;
        }
        let Some(sound) = sound else { return };
        let data = self.decoded.entry(sound.name()).or_insert_with(|| {
            let data = StaticSoundData::from_cursor(Cursor::new(sound.bytes()));
            data.inspect_err(|cause| log::error!("cannot play {}: {cause}", sound.name())).ok()
        });
        let Some(data) = data else { return };
        let data = data.volume(volume).playback_rate(pitch);
        let data = if is_music { data.loop_region(..) } else { data };
        // Playing fails when every voice is in use, and then one more sound would not be missed.
        let Ok(handle) = self.manager.play(data) else { return };
        if is_music {
            self.music = Some((sound, handle));
        }
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::mock::MockBackend;

    use super::*;
    use crate::Level;

    /// Two seconds of silence, at the one sample a second that the mock plays.
    const WAV: &[u8] = b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x01\0\0\0\x01\0\0\0\x01\0\x08\0data\x02\0\0\0\x80\x80";

    /// How many sounds play just after these cues, and how many still do much later.
    fn voices(audio: &mut AudioPlayer<MockBackend>, cues: &[Cue]) -> [usize; 2] {
        let mut game = Game::new(Level::new("stage")).unwrap();
        for cue in cues {
            game.world_mut().emit(cue.clone());
        }
        game.step(0.0).unwrap();
        audio.play_cues(&game);
        let at_first = audio.manager.main_track().num_sounds();
        for _ in 0..4 {
            audio.manager.backend_mut().on_start_processing();
            audio.manager.backend_mut().process();
        }
        [at_first, audio.manager.main_track().num_sounds()]
    }

    #[test]
    fn sounds_end_and_one_piece_of_music_loops() {
        let audio = &mut AudioPlayer::open().unwrap();
        let [a, b] = ["a", "b"].map(|name| Sound::from_bytes(name, WAV));
        assert_eq!(
            voices(audio, &[Cue::play(a), Cue::play(a).volume(f32::NAN), Cue::music(a)]),
            [3, 1]
        );
        assert_eq!(voices(audio, &[Cue::music(a).volume(0.5)]), [1, 1]);
        assert_eq!(voices(audio, &[Cue::music(b)]), [2, 1]);
        assert_eq!(voices(audio, &[Cue::stop_music()]), [1, 0]);
    }

    #[test]
    fn a_broken_sound_keeps_no_other_from_playing() {
        let [broken, sound] =
            [("broken", &WAV[..20]), ("whole", WAV)].map(|(n, b)| Sound::from_bytes(n, b));
        assert_eq!(
            voices(&mut AudioPlayer::open().unwrap(), &[Cue::play(broken), Cue::play(sound)]),
            [1, 0]
        );
    }
}
