//! `Animation`: plays named clips on a sprite, and reports their events.

use std::sync::Arc;

use super::clip::Clip;
use super::playback::{Playback, report_all};
use super::sprite::Sprite;
use crate::{Error, ErrorKind, Live, Message, Outbox, Span, behavior, component};

/// Plays named [`Clip`]s on a [`Sprite`], starting with the first.
///
/// It sends [`AnimationEvent`] and [`AnimationFinished`] to its actor: each one, in order, however long
/// the frame.
///
/// ```
/// # use actor_core::prelude::*;
/// let mut animation = Animation::new()
///     .clip("idle", Clip::looping(0..2, 4.0))
///     .clip("run", Clip::looping(2..6, 12.0).event(0.25, "footstep"))
///     .clip("skid", Clip::once([6], 10.0))
///     .clip("slash", Clip::once(7..10, 15.0).then("idle"))
///     .transition("run", "idle", "skid");
///
/// animation.play("run");
/// animation.play("idle");
/// assert_eq!(animation.current(), "skid");
/// ```
#[component(requires(Sprite))]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Animation {
    /// A factor on time. At zero or less the animation stands still.
    pub speed: f32,
    /// Shared between clones.
    clips: Arc<Vec<(String, Clip)>>,
    /// Each entry is `[from, to, via]`: the clip `via` plays once between `from` and `to`.
    transitions: Arc<Vec<[String; 3]>>,
    current: String,
    /// While a transition clip plays, this is the clip that was requested, which plays next.
    bound_for: Option<String>,
    /// The playhead, measured from the start of the current cycle.
    time: Span,
    /// How many of the clip's events have fired in this cycle, which is also the index of the next one.
    events_fired: usize,
    is_finished: bool,
    /// A requested name that matched no clip. The next tick returns it as an error.
    unknown: Option<String>,
    /// The atlas that the clips have been compared with, and its revision then.
    #[cfg(feature = "aseprite")]
    #[serde(skip)]
    compared_with: Option<(super::atlas::Atlas, u32)>,
}

/// An [`Animation`] has passed one of its clip's events.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AnimationEvent {
    /// The clip.
    pub clip: String,
    /// The event.
    pub name: String,
}

impl AnimationEvent {
    /// Makes one from its fields, in order, to test a handler.
    pub fn new(clip: impl Into<String>, name: impl Into<String>) -> Self {
        Self { clip: clip.into(), name: name.into() }
    }
}

/// A clip has played to its end, and has stopped or handed over to the next. A clip that repeats does not send this.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AnimationFinished {
    /// The clip.
    pub clip: String,
}

impl AnimationFinished {
    /// Makes one from its fields, in order, to test a handler.
    pub fn new(clip: impl Into<String>) -> Self {
        Self { clip: clip.into() }
    }
}

/// A message that `Animation::advance` wants sent to the actor.
#[derive(Clone)]
enum Report {
    Event(AnimationEvent),
    Finished(AnimationFinished),
}

/// The component sends this to itself, to go on with its tick in the `this` form. The handlers of each report must run
/// before it plays on.
#[derive(Message, Clone)]
struct AnimationReportDue {
    report: Report,
    /// The rest of the tick.
    remaining: Span,
}

/// Looks a clip up by name. If a name was added twice, the later clip wins.
fn find_clip<'c>(clips: &'c [(String, Clip)], name: &str) -> Option<&'c Clip> {
    clips.iter().rfind(|(known, _)| known == name).map(|(_, clip)| clip)
}

impl Animation {
    /// An animation with no clips.
    pub fn new() -> Self {
        Self {
            speed: 1.0,
            clips: Arc::default(),
            transitions: Arc::default(),
            current: String::new(),
            bound_for: None,
            time: Span::ZERO,
            events_fired: 0,
            is_finished: false,
            unknown: None,
            #[cfg(feature = "aseprite")]
            compared_with: None,
        }
    }

    /// Adds a clip.
    pub fn clip(mut self, name: &str, clip: Clip) -> Self {
        if self.clips.is_empty() {
            name.clone_into(&mut self.current);
        }
        Arc::make_mut(&mut self.clips).push((name.to_owned(), clip));
        #[cfg(feature = "aseprite")]
        self.compared_with.take();
        self
    }

    /// Plays the clip `via` once in between, whenever `to` is asked for during `from`.
    pub fn transition(mut self, from: &str, to: &str, via: &str) -> Self {
        Arc::make_mut(&mut self.transitions).push([from, to, via].map(str::to_owned));
        self
    }

    /// Switches to a clip, unless that clip is already the current one or the target of the current transition. An
    /// unknown name changes nothing, and the step reports it as an error.
    pub fn play(&mut self, clip: &str) {
        if self.bound_for.as_ref().unwrap_or(&self.current) == clip {
            return;
        }
        let transitions = Arc::clone(&self.transitions);
        match transitions.iter().find(|[from, to, _]| *from == self.current && to == clip) {
            Some([.., via]) if find_clip(&self.clips, clip).is_some() => {
                self.start(via, Some(clip.to_owned()))
            }
            _ => self.start(clip, None),
        }
    }

    /// Takes the current clip back to its start.
    pub fn restart(&mut self) {
        self.time = Span::ZERO;
        self.events_fired = 0;
        self.is_finished = false;
    }

    /// The name of the current clip.
    pub fn current(&self) -> &str {
        &self.current
    }

    /// Whether the clip has come to its end and stopped.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Starts `clip` from its beginning, or records the name as unknown.
    fn start(&mut self, clip: &str, bound_for: Option<String>) {
        if find_clip(&self.clips, clip).is_none() {
            self.unknown = Some(clip.to_owned());
            return;
        }
        clip.clone_into(&mut self.current);
        self.bound_for = bound_for;
        self.restart();
    }

    /// Moves the playhead to the next event or the end of the clip, and subtracts the time played from `remaining`.
    /// Returns `None` if the time runs out first, or if nothing is playing.
    fn advance(&mut self, remaining: &mut Span) -> Option<Report> {
        let clip = find_clip(&self.clips, &self.current).filter(|_| !self.is_finished)?;
        let next = self.bound_for.as_ref().or(clip.next.as_ref());
        let repeats = clip.playback != Playback::Once && next.is_none();
        loop {
            let event = clip.nth_event(self.events_fired);
            let stop = event.map_or(clip.duration(), |(time, _)| *time);
            let played = (stop - self.time).min(*remaining);
            self.time += played;
            *remaining -= played;
            // Repeating a clip of zero length would never use up the time.
            let is_empty_loop = repeats && event.is_none() && stop == Span::ZERO;
            if self.time < stop || is_empty_loop {
                return None;
            }
            if let Some((_, name)) = event {
                self.events_fired += 1;
                return Some(Report::Event(AnimationEvent {
                    clip: self.current.clone(),
                    name: name.clone(),
                }));
            }
            if !repeats {
                break;
            }
            self.time = Span::ZERO;
            self.events_fired = 0;
            // A clip without events has nothing to report, so whole cycles can be skipped.
            if clip.nth_event(0).is_none() {
                *remaining = *remaining % clip.duration();
            }
        }
        let finished = AnimationFinished { clip: self.current.clone() };
        let next = next.cloned();
        self.is_finished = true;
        if let Some(next) = next {
            self.start(&next, None);
        }
        Some(Report::Finished(finished))
    }

    /// Brings the clips that were made from tags up to date with the atlas, which may have been edited since.
    #[cfg(feature = "aseprite")]
    #[cold]
    fn follow_tags(&mut self, atlas: super::atlas::Atlas) {
        for index in 0..self.clips.len() {
            let (name, clip) = &self.clips[index];
            let source = clip.tag.as_ref().and_then(|tag| atlas.clip(tag).ok());
            let Some(retimed) = source.and_then(|source| clip.retimed(&source)) else { continue };
            if *name == self.current && !self.is_finished {
                self.restart();
            }
            Arc::make_mut(&mut self.clips)[index].1 = retimed;
        }
        self.compared_with = Some((atlas, atlas.revision()));
    }

    fn update_sprite(&self, sprite: &mut Sprite) {
        let frame = find_clip(&self.clips, &self.current).and_then(|clip| clip.frame_at(self.time));
        if let Some(frame) = frame {
            sprite.frame = frame;
        }
    }

    /// Returns an error, once, if a name that matches no clip has been requested.
    fn check_requested_clip(&mut self) -> Result<(), Error> {
        let Some(unknown) = self.unknown.take() else { return Ok(()) };
        let known: Vec<&String> = self.clips.iter().map(|(name, _)| name).collect();
        Err(Error::new(
            ErrorKind::NotFound,
            format!("there is no clip {unknown:?}, only {known:?}"),
        ))
    }
}

impl Default for Animation {
    fn default() -> Self {
        Self::new()
    }
}

#[behavior]
impl Animation {
    fn begin_play(&mut self, sprite: &mut Sprite) {
        // A file may list the clips without naming a valid current one. The first clip plays then, and a name that was
        // given but is wrong is reported.
        if find_clip(&self.clips, &self.current).is_none()
            && let Some((first, _)) = self.clips.first()
        {
            let requested = std::mem::replace(&mut self.current, first.clone());
            if self.unknown.is_none() && !requested.is_empty() {
                self.unknown = Some(requested);
            }
        }
        self.update_sprite(sprite);
    }

    fn tick(&mut self, sprite: &mut Sprite, out: &mut Outbox, dt: f32) -> Result<(), Error> {
        #[cfg(feature = "aseprite")]
        if let Some(atlas) =
            sprite.atlas.filter(|&it| Some((it, it.revision())) != self.compared_with)
        {
            self.follow_tags(atlas);
        }
        let mut remaining = Span::from_seconds(dt * self.speed).unwrap_or_default();
        let report = self.advance(&mut remaining);
        self.update_sprite(sprite);
        let Some(report) = report else { return self.check_requested_clip() };
        out.send(out.target(), AnimationReportDue { report, remaining });
        Ok(())
    }

    fn on_report(this: &mut Live<'_, Self>, due: AnimationReportDue) -> Result<(), Error> {
        let (mut first, mut remaining) = (Some(due.report), due.remaining);
        report_all(this, |this| {
            let report = first.take().or_else(|| {
                let (animation, sprite) = this.parts::<(Sprite,)>();
                let report = animation.advance(&mut remaining);
                animation.update_sprite(sprite);
                report
            });
            match report {
                Some(Report::Event(event)) => this.world.send(this.id(), event),
                Some(Report::Finished(finished)) => this.world.send(this.id(), finished),
                None => return false,
            }
            true
        })?;
        this.check_requested_clip()
    }
}
