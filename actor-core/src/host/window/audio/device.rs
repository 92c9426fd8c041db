//! The desktop's output, on kira.

use std::io::Cursor;
use std::task::Poll;

use kira::backend::Backend;
use kira::sound::static_sound::StaticSoundHandle;
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{FromFileError, PlaybackState, Region};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Tween};

use super::decoder::{Decoder, MAX_SAMPLE_RATE};
use super::mixer::{Mix, Output, VOICES};
use crate::{Cue, Sound};

/// Music whose file is smaller than this many bytes is decoded whole, which costs less than a thread that keeps seeking.
const SMALLEST_STREAM: usize = 32 << 10;

/// The open audio device. The backend is a parameter so that tests can use a mock.
pub(in crate::host::window) struct Device<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    /// The music has a track of its own, so that other sounds cannot use up its voices.
    music_track: TrackHandle,
    decoder: Decoder,
}

pub(in crate::host::window) enum Voice {
    Whole(Box<StaticSoundHandle>),
    Streamed(Box<StreamingSoundHandle<FromFileError>>, Sound),
}

/// Evaluates `$body` with the handle of either kind of voice. kira gives the two the same methods, and no trait.
macro_rules! with_handle {
    ($voice:expr, |$handle:ident| $body:expr) => {
        match $voice {
            Voice::Whole($handle) => $body,
            Voice::Streamed($handle, _) => $body,
        }
    };
}

fn decibels(gain: f32) -> Decibels {
    if gain > 0.0 { Decibels(20.0 * gain.log10()) } else { Decibels::SILENCE }
}

/// Returns `None` for a file that is small, or whose header does not allow it. Decoding it whole reports any damage.
fn stream_of(sound: Sound) -> Option<StreamingSoundData<FromFileError>> {
    let bytes =
        sound.read(|bytes| (bytes.len() >= SMALLEST_STREAM).then(|| bytes.to_vec())).ok()??;
    // The decoder panics on some damaged headers.
    let open = || {
        let data = StreamingSoundData::from_cursor(Cursor::new(bytes)).ok()?;
        let rate = data.num_frames() as f64 / data.duration().as_secs_f64();
        (1.0..=f64::from(MAX_SAMPLE_RATE)).contains(&rate.round()).then_some(data)
    };
    std::panic::catch_unwind(open).ok()?
}

impl<B: Backend<Settings: Default, Error: std::fmt::Debug>> Output for Device<B> {
    type Voice = Voice;

    fn open() -> Option<Self> {
        // A voice that has been stopped takes a moment to fall silent.
        let main_track_builder = MainTrackBuilder::new().sound_capacity(2 * VOICES);
        let settings = AudioManagerSettings { main_track_builder, ..Default::default() };
        let mut manager = AudioManager::new(settings)
            .inspect_err(|cause| {
                log::warn!("there is no sound device, so the game is silent: {cause:?}")
            })
            .ok()?;
        let music_track =
            manager.add_sub_track(TrackBuilder::new()).expect("it is the first track");
        Some(Self { manager, music_track, decoder: Decoder::default() })
    }

    fn start(&mut self, sound: Sound, cue: &Cue, mix: Mix) -> Poll<Option<Voice>> {
        let (volume, pitch) = (decibels(mix.gain), f64::from(mix.pitch));
        // If the music's track is full of pieces that are fading out, the next call tries again.
        let or_wait =
            |voice: Option<Voice>| voice.map_or(Poll::Pending, |it| Poll::Ready(Some(it)));
        if cue.is_music
            && !self.decoder.knows(sound)
            && let Some(data) = stream_of(sound)
        {
            let data = data.volume(volume).playback_rate(pitch).panning(mix.pan).loop_region(..);
            return or_wait(
                self.music_track.play(data).ok().map(|it| Voice::Streamed(it.into(), sound)),
            );
        }
        let Some(data) = std::task::ready!(self.decoder.poll(sound)) else {
            return Poll::Ready(None);
        };
        let region = (cue.is_music || cue.loops).then(|| Region::from(..));
        let data = data.volume(volume).playback_rate(pitch).panning(mix.pan).loop_region(region);
        match cue.is_music {
            true => or_wait(self.music_track.play(data).ok().map(|it| Voice::Whole(it.into()))),
            false => Poll::Ready(self.manager.play(data).ok().map(|it| Voice::Whole(it.into()))),
        }
    }

    fn set(&mut self, voice: &mut Voice, mix: Mix) {
        with_handle!(voice, |handle| {
            handle.set_volume(decibels(mix.gain), Tween::default());
            handle.set_panning(mix.pan, Tween::default());
            handle.set_playback_rate(f64::from(mix.pitch), Tween::default());
        });
    }

    fn stop(&mut self, mut voice: Voice) {
        with_handle!(&mut voice, |handle| handle.stop(Tween::default()));
    }

    fn has_ended(&mut self, voice: &mut Voice) -> bool {
        if let Voice::Streamed(handle, sound) = voice
            && let Some(cause) = handle.pop_error()
        {
            log::error!("cannot play {}: {cause}", sound.name());
            handle.stop(Tween::default());
            return true;
        }
        with_handle!(voice, |handle| handle.state() == PlaybackState::Stopped)
    }

    fn free_released(&mut self) {
        self.decoder.free_released();
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::mock::MockBackend;

    use super::super::mixer::Mixer;
    use super::*;
    use crate::{Game, Level};

    type AudioPlayer = Mixer<Device<MockBackend>>;

    /// Two seconds of silence, at the one sample a second that the mock plays.
    const WAV: &[u8] = b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x01\0\0\0\x01\0\0\0\x01\0\x08\0data\x02\0\0\0\x80\x80";

    /// How many sounds play just after these cues, and how many still do much later.
    fn voices(audio: &mut AudioPlayer, cues: &[Cue]) -> [usize; 2] {
        let mut game = Game::new(Level::new("stage")).unwrap();
        for cue in cues {
            game.world_mut().emit(cue.clone());
        }
        game.step(0.0).unwrap();
        audio.play_cues(&game);
        while audio.output.decoder.is_busy() {
            std::thread::yield_now();
        }
        audio.update(game.world(), 0.0);
        let count = |audio: &mut AudioPlayer| {
            audio.output.manager.main_track().num_sounds() + audio.output.music_track.num_sounds()
        };
        let at_first = count(audio);
        for _ in 0..4 {
            audio.output.manager.backend_mut().on_start_processing();
            audio.output.manager.backend_mut().process();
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
        let audio = &mut AudioPlayer::open().unwrap();
        let mut game = Game::new(Level::new("stage")).unwrap();
        game.world_mut().emit(Cue::music(wav(1, 4)));
        game.step(0.0).unwrap();
        audio.play_cues(&game);
        assert_eq!(voices(audio, &[Cue::stop_music()])[1], 0);
        assert_eq!(voices(audio, &[Cue::music(wav(1, 4))]), [1, 1]);
    }

    #[test]
    fn long_music_starts_at_once_and_is_never_decoded_whole() {
        let device = &mut Device::<MockBackend>::open().unwrap();
        let (long, mix) = (wav(8000, 200_000), Mix { gain: 1.0, pan: 0.0, pitch: 1.0 });
        let Poll::Ready(Some(voice)) = device.start(long, &Cue::music(long), mix) else {
            panic!("it waits")
        };
        assert!(matches!(voice, Voice::Streamed(..)) && !device.decoder.is_busy());
        device.stop(voice);
    }
}
