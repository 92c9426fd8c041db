//! Audio output: plays the game's [`Cue`] events, on kira.

use std::task::Poll;

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};

use super::decoder::Decoder;
use crate::{Cue, Game, Sound};

/// How many sounds can play at once, besides the music.
const VOICES: usize = 128;

/// The open audio device. The backend is a parameter so that tests can use a mock.
pub(super) struct AudioPlayer<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    /// The music has a track of its own, so that other sounds cannot use up its voices.
    music_track: TrackHandle,
    decoder: Decoder,
    /// The sounds to play once, as soon as they have been decoded.
    waiting: Vec<Playback>,
    /// The looping sound that was last asked for, and its voice once it has started.
    music: Option<(Playback, Option<StaticSoundHandle>)>,
}

/// A cue's sound and settings, within the ranges that the mixer takes.
#[derive(Clone, Copy)]
struct Playback {
    sound: Sound,
    volume: Decibels,
    pitch: f64,
    /// That of the sound when it was asked for.
    revision: u32,
}

impl Playback {
    fn of(&Cue { sound, volume, pitch, .. }: &Cue) -> Option<Self> {
        let volume =
            if volume > 0.0 { Decibels(20.0 * volume.min(4.0).log10()) } else { Decibels::SILENCE };
        let pitch = if pitch.is_finite() { f64::from(pitch.clamp(0.01, 100.0)) } else { 1.0 };
        Some(Self { sound: sound?, volume, pitch, revision: sound?.revision() })
    }

    fn apply_to(self, data: &StaticSoundData) -> StaticSoundData {
        data.volume(self.volume).playback_rate(self.pitch)
    }
}

impl<B: Backend<Settings: Default, Error: std::fmt::Debug>> AudioPlayer<B> {
    /// Opens the default audio device. If that fails, it logs a warning and returns `None`.
    pub fn open() -> Option<Self> {
        let main_track_builder = MainTrackBuilder::new().sound_capacity(VOICES);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let mut manager = AudioManager::new(settings)
            .inspect_err(|cause| {
                log::warn!("there is no sound device, so the game is silent: {cause:?}")
            })
            .ok()?;
        let music_track =
            manager.add_sub_track(TrackBuilder::new()).expect("it is the first track");
        Some(Self {
            manager,
            music_track,
            decoder: Decoder::default(),
            waiting: Vec::new(),
            music: None,
        })
    }

    /// Plays the cues of the step just made.
    pub fn play_cues(&mut self, game: &Game) {
        for cue in game.events() {
            self.play(cue);
        }
        self.start_decoded();
    }

    /// Queues a sound, or changes or stops the music. A cue for the current music only adjusts its volume and pitch.
    fn play(&mut self, cue: &Cue) {
        let playback = Playback::of(cue);
        if !cue.is_music {
            if self.waiting.len() < VOICES {
                self.waiting.extend(playback);
            }
            return;
        }
        let mut voice = None;
        if let Some((current, Some(mut handle))) = self.music.take() {
            match playback {
                Some(Playback { sound, volume, pitch, .. }) if sound == current.sound => {
                    handle.set_volume(volume, Tween::default());
                    handle.set_playback_rate(pitch, Tween::default());
                    voice = Some(handle);
                }
                _ => handle.stop(Tween::default()),
            }
        }
        self.music = playback.map(|playback| (playback, voice));
    }

    /// Starts whatever has been asked for and is decoded by now.
    pub fn start_decoded(&mut self) {
        self.decoder.free_released();
        // Music whose file has been edited starts again.
        if let Some((playback, voice)) = &mut self.music
            && playback.revision != playback.sound.revision()
            && playback.sound.is_loaded()
        {
            playback.revision = playback.sound.revision();
            if let Some(mut voice) = voice.take() {
                voice.stop(Tween::default());
            }
        }
        self.waiting.retain(|playback| {
            let Poll::Ready(data) = self.decoder.poll(playback.sound) else { return true };
            if let Some(data) = data {
                // Playing fails when every voice is in use, and then one more sound would not be missed.
                _ = self.manager.play(playback.apply_to(data));
            }
            false
        });
        if let Some((playback, voice @ None)) = &mut self.music
            && let Poll::Ready(Some(data)) = self.decoder.poll(playback.sound)
        {
            // If the track is full of pieces that are fading out, the next call tries again.
            *voice = self.music_track.play(playback.apply_to(data).loop_region(..)).ok();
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
        while audio.decoder.is_busy() {
            std::thread::yield_now();
        }
        audio.start_decoded();
        let count = |audio: &mut AudioPlayer<MockBackend>| {
            audio.manager.main_track().num_sounds() + audio.music_track.num_sounds()
        };
        let at_first = count(audio);
        for _ in 0..4 {
            audio.manager.backend_mut().on_start_processing();
            audio.manager.backend_mut().process();
        }
        [at_first, count(audio)]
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

    /// A WAV file of 8-bit silence.
    fn wav(rate: u32, samples: u32) -> Sound {
        let mut bytes = WAV[..44].to_vec();
        for (at, value) in [(4, 36 + samples), (24, rate), (28, rate), (40, samples)] {
            bytes[at..at + 4].copy_from_slice(&value.to_le_bytes());
        }
        bytes.resize(44 + samples as usize, 0x80);
        Sound::from_bytes(&format!("{samples} samples at {rate} Hz"), &bytes)
    }

    #[test]
    fn music_that_cannot_loop_is_silent_and_a_single_sample_loops() {
        let audio = &mut AudioPlayer::open().unwrap();
        for sound in [wav(1, 0), wav(0, 2), wav(u32::MAX, 2), Sound::from_bytes("no bytes", &[])] {
            assert_eq!(voices(audio, &[Cue::music(sound), Cue::play(sound)]), [0, 0], "{sound:?}");
        }
        assert_eq!(voices(audio, &[Cue::music(wav(1, 1)).pitch(100.0)]), [1, 1]);
    }

    #[test]
    fn music_starts_though_every_voice_is_busy() {
        let audio = &mut AudioPlayer::open().unwrap();
        let mut cues = vec![Cue::play(wav(1, 2)); VOICES * 2];
        cues.extend((0..VOICES as u32 * 2).map(|index| Cue::music(wav(1, 2 + index % 2))));
        assert_eq!(voices(audio, &cues), [VOICES + 1, 1]);
    }

    #[test]
    fn a_cue_waits_for_its_sound_and_can_be_overruled_meanwhile() {
        let audio = &mut AudioPlayer::<MockBackend>::open().unwrap();
        audio.play(&Cue::music(wav(1, 4)));
        audio.start_decoded();
        assert_eq!(voices(audio, &[Cue::stop_music()])[1], 0);
        assert_eq!(voices(audio, &[Cue::music(wav(1, 4))]), [1, 1]);
    }
}
