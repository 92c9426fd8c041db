//! `Clip`: the frames, timing and events of one animation.

use super::playback::Playback;
use crate::Span;

/// A run of sprite frames, for an [`Animation`](crate::Animation).
///
/// ```
/// # use actor_core::prelude::*;
/// let swing = Clip::once(4..8, 12.0).event(0.2, "strike").then("idle");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Clip {
    frames: Vec<u32>,
    frame_time: Span,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(super) playback: Playback,
    /// The clip to play when this one ends.
    pub(super) next: Option<String>,
    /// Each event's time within the cycle and its name, sorted by time.
    #[cfg_attr(feature = "serde", serde(default))]
    events: Vec<(Span, String)>,
    /// How long each frame is shown. If it is empty, they are all shown for `frame_time`.
    #[cfg_attr(
        feature = "serde",
        serde(
            default,
            skip_serializing_if = "crate::ron::added::is_unused",
            serialize_with = "crate::ron::added::write",
            deserialize_with = "crate::ron::added::read"
        )
    )]
    durations: Vec<Span>,
    /// The tag of the sprite's atlas that the frames are from.
    #[cfg(feature = "aseprite")]
    #[serde(
        default,
        skip_serializing_if = "crate::ron::added::is_unused",
        serialize_with = "crate::ron::added::write",
        deserialize_with = "crate::ron::added::read"
    )]
    pub(super) tag: Option<String>,
}

impl Clip {
    /// Shows `frames` once, at `rate` frames a second. The last is held for its full time, and stays.
    ///
    /// With no frames, or a rate that is not above zero, the clip takes no time.
    pub fn once(frames: impl IntoIterator<Item = u32>, rate: f32) -> Self {
        let frame_time = Span::from_seconds(1.0 / rate).unwrap_or_default();
        let frames = frames.into_iter().collect();
        Self {
            frames,
            frame_time,
            playback: Playback::Once,
            next: None,
            events: Vec::new(),
            durations: Vec::new(),
            #[cfg(feature = "aseprite")]
            tag: None,
        }
    }

    /// Shows `frames` over and over.
    pub fn looping(frames: impl IntoIterator<Item = u32>, rate: f32) -> Self {
        Self { playback: Playback::Loop, ..Self::once(frames, rate) }
    }

    /// Shows `frames` forward and back, over and over, with the two at the ends once each time.
    pub fn ping_pong(frames: impl IntoIterator<Item = u32>, rate: f32) -> Self {
        Self { playback: Playback::PingPong, ..Self::once(frames, rate) }
    }

    /// Gives each frame its own time, in seconds. Those that get none keep to the rate. It comes before any
    /// [`event`](Self::event).
    pub fn durations(self, seconds: impl IntoIterator<Item = f32>) -> Self {
        let own =
            seconds.into_iter().map(|seconds| Span::from_seconds(seconds).unwrap_or_default());
        let durations =
            own.chain(std::iter::repeat(self.frame_time)).take(self.frames.len()).collect();
        Self {
            durations,
            #[cfg(feature = "aseprite")]
            tag: None,
            ..self
        }
    }

    /// Goes on to another clip at its end, in place of stopping or repeating.
    pub fn then(self, clip: impl Into<String>) -> Self {
        Self { next: Some(clip.into()), ..self }
    }

    /// Sends an [`AnimationEvent`](crate::AnimationEvent) each time that it passes this many seconds. A
    /// time outside the clip counts as its start or end. In a ping-pong, the event comes again when its
    /// frame does on the way back.
    pub fn event(mut self, seconds: f32, name: impl Into<String>) -> Self {
        let time = Span::from_seconds(seconds.clamp(0.0, f32::MAX)).unwrap_or_default();
        let time = time.min(self.start_of(self.frames.len() as u64));
        let name = name.into();
        let frame = self.slot_at(time);
        // A ping-pong shows every frame but the first and the last a second time, on the way back.
        let is_inner_frame = frame > 0 && frame + 1 < self.frames.len() as u64;
        if self.playback == Playback::PingPong && is_inner_frame {
            let mirrored = self.start_of(self.cycle_len() - frame) + (time - self.start_of(frame));
            self.events.push((mirrored, name.clone()));
        }
        self.events.push((time, name));
        self.events.sort_by_key(|(time, _)| *time);
        self
    }

    /// How many frames one cycle shows. A ping-pong's cycle includes the way back.
    fn cycle_len(&self) -> u64 {
        match self.frames.len() as u64 {
            count @ 2.. if self.playback == Playback::PingPong => 2 * count - 2,
            count => count,
        }
    }

    /// The length of one cycle.
    pub(super) fn duration(&self) -> Span {
        self.start_of(self.cycle_len())
    }

    /// The index in `frames` of what the cycle shows as its number `slot`.
    fn index_of(&self, slot: u64) -> usize {
        (if slot < self.frames.len() as u64 { slot } else { self.cycle_len() - slot }) as usize
    }

    fn duration_of(&self, slot: u64) -> Span {
        self.durations.get(self.index_of(slot)).copied().unwrap_or(self.frame_time)
    }

    fn start_of(&self, slot: u64) -> Span {
        if self.durations.is_empty() {
            return self.frame_time * slot;
        }
        (0..slot).fold(Span::ZERO, |start, earlier| start + self.duration_of(earlier))
    }

    /// How many slots have ended by `time`.
    fn slot_at(&self, time: Span) -> u64 {
        if self.durations.is_empty() {
            return time.count(self.frame_time);
        }
        let mut end = Span::ZERO;
        let has_ended = |&slot: &u64| {
            end += self.duration_of(slot);
            end <= time
        };
        (0..self.cycle_len()).take_while(has_ended).count() as u64
    }

    /// This clip with the frames and timing of `source`, or `None` if it has those already.
    #[cfg(feature = "aseprite")]
    pub(super) fn retimed(&self, source: &Self) -> Option<Self> {
        let mut clip =
            Self { next: self.next.clone(), events: self.events.clone(), ..source.clone() };
        if clip == *self {
            return None;
        }
        let duration = clip.duration();
        for (time, _) in &mut clip.events {
            *time = duration.min(*time);
        }
        Some(clip)
    }

    pub(super) fn nth_event(&self, index: usize) -> Option<&(Span, String)> {
        self.events.get(index)
    }

    /// The sprite frame at `time` into the cycle, clamped to the cycle's end. It is `None` for an empty clip.
    pub(super) fn frame_at(&self, time: Span) -> Option<u32> {
        let slot = self.slot_at(time).min(self.cycle_len().checked_sub(1)?);
        Some(self.frames[self.index_of(slot)])
    }
}
