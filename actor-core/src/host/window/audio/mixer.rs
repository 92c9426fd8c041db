//! Turns [`Cue`]s into voices, and keeps each voice's gain and pan in step with its fade, its bus and the camera.

use std::task::Poll;

use crate::{Cue, Game, Sound, Vec2, Volumes, World};

/// How many sounds can play at once, besides the music.
pub(super) const VOICES: usize = 128;
/// How far a sound at the edge of the view is panned. It stays audible in both ears.
const WIDEST_PAN: f32 = 0.8;

/// A voice's settings, within the ranges that any output takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::host::window) struct Mix {
    /// A factor on the amplitude.
    pub gain: f32,
    /// From -1 for left to 1 for right.
    pub pan: f32,
    pub pitch: f32,
}

/// What makes the sound.
pub(in crate::host::window) trait Output: Sized {
    type Voice;

    /// Logs a warning if there is no way to make sound.
    fn open() -> Option<Self>;
    /// It is asked again while it is pending, and gives `None` for a sound that cannot be played. Music is streamed.
    fn start(&mut self, sound: Sound, cue: &Cue, mix: Mix) -> Poll<Option<Self::Voice>>;
    fn set(&mut self, voice: &mut Self::Voice, mix: Mix);
    fn stop(&mut self, voice: Self::Voice);
    fn has_ended(&mut self, voice: &mut Self::Voice) -> bool;
    /// Frees what it keeps for the sounds that have been released.
    fn free_released(&mut self);
}

pub(in crate::host::window) struct Mixer<O: Output> {
    pub(super) output: O,
    playing: Vec<Playing<O::Voice>>,
}

struct Playing<V> {
    sound: Sound,
    /// The sound's revision when this voice started.
    revision: u32,
    cue: Cue,
    /// The volume now, which moves to `target` in `fade_left` seconds.
    level: f32,
    target: f32,
    fade_left: f32,
    /// Whether it is fading out for good. It has then given up its name.
    is_stopping: bool,
    /// The voice with its last settings, once it has started.
    voice: Option<(V, Mix)>,
}

fn within(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

impl<V> Playing<V> {
    fn fade_to(&mut self, target: f32, seconds: f32) {
        self.target = within(target, 4.0);
        self.fade_left = within(seconds, 3600.0);
    }

    fn advance(&mut self, seconds: f32) {
        let share = if seconds < self.fade_left { seconds / self.fade_left } else { 1.0 };
        self.level += (self.target - self.level) * share;
        self.fade_left = (self.fade_left - seconds).max(0.0);
    }

    fn mix(&self, world: &World) -> Mix {
        let Cue { is_music, pitch, position, ref bus, .. } = self.cue;
        let bus = bus.as_deref().unwrap_or(if is_music { "music" } else { "effects" });
        let volumes = world.try_resource::<Volumes>();
        let mut gain = self.level
            * volumes.map_or(1.0, |it| {
                it.get("master") * if bus == "master" { 1.0 } else { it.get(bus) }
            });
        let mut pan = 0.0;
        let camera = world.camera();
        // The view runs from -1 to 1.
        let in_view = position.map(|at| camera.to_design(at) / camera.design_size() * 2.0 - 1.0);
        if let Some(at) = in_view.filter(|at| at.is_finite()) {
            pan = at.x.clamp(-1.0, 1.0) * WIDEST_PAN;
            // It is silent from a whole view's distance beyond the edge.
            gain *= within(1.0 - (at.abs() - 1.0).max(Vec2::ZERO).length() / 2.0, 1.0);
        }
        Mix { gain, pan, pitch: if pitch.is_finite() { pitch.clamp(0.01, 100.0) } else { 1.0 } }
    }
}

impl<O: Output> Mixer<O> {
    pub fn open() -> Option<Self> {
        Some(Self { output: O::open()?, playing: Vec::new() })
    }

    /// Plays the cues of the step just made.
    pub fn play_cues(&mut self, game: &Game) {
        for cue in game.events() {
            self.play(cue);
        }
        self.update(game.world(), 0.0);
    }

    fn play(&mut self, cue: &Cue) {
        let has_place = |it: &&mut Playing<_>| {
            !it.is_stopping
                && (cue.is_music && it.cue.is_music
                    || cue.name.is_some() && it.cue.name == cue.name)
        };
        for old in self.playing.iter_mut().filter(has_place) {
            let is_same_loop = (cue.is_music, cue.loops) == (old.cue.is_music, old.cue.loops);
            if cue.sound == Some(old.sound) && is_same_loop && (cue.is_music || cue.loops) {
                // A cue that is repeated in every frame must not start its fade again each time.
                if cue.volume != old.cue.volume {
                    old.fade_to(cue.volume, cue.fade);
                }
                return old.cue = cue.clone();
            }
            old.fade_to(0.0, cue.fade);
            old.is_stopping = true;
        }
        self.playing.retain(|it| it.voice.is_some() || !it.is_stopping);
        let is_full = self.playing.iter().filter(|it| !it.cue.is_music).count() >= VOICES;
        let Some(sound) = cue.sound.filter(|_| cue.is_music || !is_full) else { return };
        let mut playing = Playing {
            sound,
            revision: sound.revision(),
            cue: cue.clone(),
            level: 0.0,
            target: 0.0,
            fade_left: 0.0,
            is_stopping: false,
            voice: None,
        };
        playing.fade_to(cue.volume, cue.fade);
        self.playing.push(playing);
    }

    /// Moves the fades on by `seconds`, and starts what has been waiting for its sound.
    pub fn update(&mut self, world: &World, seconds: f32) {
        let Self { output, playing } = self;
        output.free_released();
        playing.retain_mut(|playing| {
            playing.advance(if playing.voice.is_some() { seconds } else { 0.0 });
            let (sound, mix) = (playing.sound, playing.mix(world));
            let is_over = playing.is_stopping && playing.fade_left == 0.0;
            // A loop whose file has been edited starts again.
            let is_stale = (playing.cue.is_music || playing.cue.loops)
                && playing.revision != sound.revision()
                && sound.is_loaded();
            if let Some((voice, _)) = playing.voice.take_if(|_| is_over || is_stale) {
                output.stop(voice);
            }
            match &mut playing.voice {
                Some((voice, last)) => {
                    if std::mem::replace(last, mix) != mix {
                        output.set(voice, mix);
                    }
                    !output.has_ended(voice)
                }
                None if playing.is_stopping => false,
                None => {
                    let Poll::Ready(voice) = output.start(sound, &playing.cue, mix) else {
                        return true;
                    };
                    playing.revision = sound.revision();
                    playing.voice = voice.map(|voice| (voice, mix));
                    playing.voice.is_some()
                }
            }
        });
    }
}

/// A page outlives its game, and would play on.
impl<O: Output> Drop for Mixer<O> {
    fn drop(&mut self) {
        for (voice, _) in self.playing.drain(..).filter_map(|it| it.voice) {
            self.output.stop(voice);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::{Level, vec2};

    /// The settings of each sound that is playing, by name.
    struct Speakers(BTreeMap<&'static str, Mix>);

    impl Output for Speakers {
        type Voice = &'static str;

        fn open() -> Option<Self> {
            Some(Self(BTreeMap::new()))
        }

        fn start(&mut self, sound: Sound, _: &Cue, mix: Mix) -> Poll<Option<Self::Voice>> {
            assert!(self.0.insert(sound.name(), mix).is_none(), "{sound:?} starts twice");
            Poll::Ready(Some(sound.name()))
        }

        fn set(&mut self, voice: &mut Self::Voice, mix: Mix) {
            self.0.insert(voice, mix);
        }

        fn stop(&mut self, voice: Self::Voice) {
            self.0.remove(voice);
        }

        fn has_ended(&mut self, _: &mut Self::Voice) -> bool {
            false
        }

        fn free_released(&mut self) {}
    }

    struct Stage(Game, Mixer<Speakers>);

    impl Stage {
        fn new() -> (Self, [Sound; 2]) {
            let game = Game::builder().resource(Volumes::default()).build(Level::new("stage"));
            let sounds = ["harp", "horn"].map(|name| Sound::from_bytes(name, &[]));
            (Self(game.unwrap(), Mixer::open().unwrap()), sounds)
        }

        /// The gains of the harp and the horn, some time after these cues.
        fn gains(&mut self, cues: &[Cue], seconds: f32) -> [Option<f32>; 2] {
            cues.iter().for_each(|cue| self.0.world_mut().emit(cue.clone()));
            self.0.step(0.0).unwrap();
            self.1.play_cues(&self.0);
            self.1.update(self.0.world(), seconds);
            ["harp", "horn"].map(|name| Some(self.1.output.0.get(name)?.gain))
        }
    }

    #[test]
    fn music_cross_fades() {
        let (mut stage, [harp, horn]) = Stage::new();
        assert_eq!(stage.gains(&[Cue::music(harp)], 0.0), [Some(1.0), None]);
        assert_eq!(stage.gains(&[Cue::music(horn).fade(2.0)], 0.5), [Some(0.75), Some(0.25)]);
        assert_eq!(stage.gains(&[Cue::music(horn).fade(2.0)], 1.5), [None, Some(1.0)]);
        assert_eq!(stage.gains(&[Cue::stop_music().fade(1.0)], 0.5), [None, Some(0.5)]);
        assert_eq!(stage.gains(&[], 0.5), [None, None]);
    }

    #[test]
    fn a_name_stops_or_adjusts_one_sound_alone() {
        let (mut stage, [harp, horn]) = Stage::new();
        let both = [Cue::looping(harp, "a"), Cue::play(horn).named("b")];
        assert_eq!(stage.gains(&both, 0.0), [Some(1.0), Some(1.0)]);
        let changes = [Cue::looping(harp, "a").volume(0.5), Cue::stop("b"), Cue::stop_music()];
        assert_eq!(stage.gains(&changes, 0.0), [Some(0.5), None]);
        assert_eq!(stage.gains(&[Cue::looping(horn, "a")], 0.0), [None, Some(1.0)]);
    }

    #[test]
    fn a_bus_and_the_master_apply_to_what_is_already_playing() {
        let (mut stage, [harp, horn]) = Stage::new();
        stage.gains(&[Cue::music(harp), Cue::play(horn).bus("voices")], 0.0);
        let volumes = stage.0.world_mut().resource_mut::<Volumes>();
        for (bus, volume) in [("master", 0.5), ("voices", 0.5), ("effects", 0.0)] {
            volumes.set(bus, volume);
        }
        assert_eq!(stage.gains(&[], 0.0), [Some(0.5), Some(0.25)]);
    }

    #[test]
    fn a_placed_sound_follows_the_camera() {
        let (mut stage, [harp, _]) = Stage::new();
        stage.gains(&[Cue::play(harp).at(vec2(600.0, 300.0))], 0.0);
        let heard = [400.0, 600.0, 1400.0, 1800.0].map(|x| {
            stage.0.world_mut().camera_mut().position.x = x;
            (stage.gains(&[], 0.0)[0].unwrap(), stage.1.output.0["harp"].pan)
        });
        assert_eq!(heard, [(1.0, 0.4), (1.0, 0.0), (0.5, -0.8), (0.0, -0.8)]);
    }
}
