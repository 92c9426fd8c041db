//! `Tween`: changes a value smoothly over time.

mod ease;
mod property;

use std::borrow::Cow;

pub use self::ease::Ease;
use self::property::{Goal, Track, component_of};
use crate::{
    Color, ComponentId, Live, Message, SequenceId, Span, Target, Vec2, World, behavior, component,
};

/// Takes a position, rotation, scale, colour, opacity or plain number from its present value to another.
///
/// [`start`](Self::start) attaches it to its target's actor, and returns a [`SequenceId`]: a sequence can `wait!` for
/// that, and [`World::stop_sequence`] stops the tween where it is. At the end it sends [`TweenFinished`] to the actor, and
/// detaches itself. As a field, it plays when it begins play.
///
/// It advances in its tick, so it holds whenever its actor does not tick. Of two that change one thing, the later wins.
///
/// ```
/// # use actor_core::prelude::*;
/// use actor_core::{Ease, Tween};
///
/// #[derive(Actor)]
/// struct Coin {
///     transform: Transform,
///     #[component(Shape::circle(8.0))]
///     look: Shape,
/// }
///
/// #[behavior]
/// impl Coin {
///     fn begin_play(this: &mut Live<Self>) {
///         Self::pop(this);
///     }
///
///     #[sequence]
///     fn pop(this: &mut Live<Self>) {
///         let rise = Tween::position(vec2(0.0, -40.0), 0.5).ease(Ease::OutBack);
///         wait!(rise.start(this.world, this.id()));
///         wait!(Tween::opacity(0.0, 0.25).start(this.world, this.id()));
///         this.destroy();
///     }
/// }
///
/// # let mut game = Game::new(Level::new("chest"))?;
/// let coin = game.world_mut().spawn(Coin::default());
/// game.step(0.5)?;
/// assert_eq!(game.world()[coin].transform.position.y, -40.0);
/// game.step(0.25)?;
/// assert!(!game.world().is_alive(coin));
/// # Ok::<(), Error>(())
/// ```
#[component]
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a tween does nothing until `start` is called, or it is a component of an actor"]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween {
    to: Goal,
    seconds: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    ease: Ease,
    #[cfg_attr(feature = "serde", serde(default))]
    delay: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    repeat: Repeat,
    #[cfg_attr(feature = "serde", serde(default))]
    ping_pong: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    name: Cow<'static, str>,
    #[cfg_attr(feature = "serde", serde(default))]
    playing: Playing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Repeat {
    Times(u32),
    Forever,
}

impl Default for Repeat {
    fn default() -> Self {
        Self::Times(1)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Playing {
    /// It stands for the tween, and runs exactly as long.
    sequence: SequenceId,
    /// The tween that owns that sequence. A clone has the original's id here.
    owner: Option<ComponentId>,
    /// The component that it was started on, if that was not an actor.
    component: Option<ComponentId>,
    elapsed: Span,
    /// It is empty until the delay is over.
    tracks: Vec<Track>,
    /// It is set before `TweenFinished` is sent, so that a handler which panics does not get that again.
    has_finished: bool,
}

/// A [`Tween`] has played to its end. One that is stopped does not send this.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TweenFinished {
    /// What [`Tween::start`] returned.
    pub tween: SequenceId,
    /// As [`Tween::named`] gave it, or else empty.
    pub name: Cow<'static, str>,
}

impl TweenFinished {
    /// Makes one from its fields, in order, to test a handler.
    pub fn new(tween: SequenceId, name: impl Into<Cow<'static, str>>) -> Self {
        Self { tween, name: name.into() }
    }
}

/// The present number of a [`Tween::value`]. It is sent to the tween's target in each frame, from the end of the delay.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TweenValue {
    /// What [`Tween::start`] returned.
    pub tween: SequenceId,
    /// As [`Tween::named`] gave it, or else empty.
    pub name: Cow<'static, str>,
    /// The number.
    pub value: f32,
}

impl TweenValue {
    /// Makes one from its fields, in order, to test a handler.
    pub fn new(tween: SequenceId, name: impl Into<Cow<'static, str>>, value: f32) -> Self {
        Self { tween, name: name.into(), value }
    }
}

impl Tween {
    fn new(to: Goal, seconds: f32) -> Self {
        let (ease, repeat, name, playing) = Default::default();
        Self { to, seconds, ease, delay: 0.0, repeat, ping_pong: false, name, playing }
    }

    /// Moves the actor. Like its `transform`, this is relative to its parent.
    pub fn position(to: Vec2, seconds: f32) -> Self {
        Self::new(Goal::Position(to), seconds)
    }

    /// Turns the actor to this many radians, through all the turns that lie between.
    pub fn rotation(to: f32, seconds: f32) -> Self {
        Self::new(Goal::Rotation(to), seconds)
    }

    /// Scales the actor.
    pub fn scale(to: Vec2, seconds: f32) -> Self {
        Self::new(Goal::Scale(to), seconds)
    }

    /// Changes the colour of a `Sprite`, `Shape`, `Text` or `RichText`, or of all those of an actor.
    pub fn color(to: Color, seconds: f32) -> Self {
        Self::new(Goal::Color(to), seconds)
    }

    /// Changes the opacity of a `Sprite`, `Shape`, `Text` or `RichText`, or of all those of an actor.
    pub fn opacity(to: f32, seconds: f32) -> Self {
        Self::new(Goal::Opacity(to), seconds)
    }

    /// Changes nothing itself, and sends each number on the way as a [`TweenValue`]. To tween a value of any other type,
    /// go from 0 to 1 and interpolate in the handler.
    pub fn value(from: f32, to: f32, seconds: f32) -> Self {
        Self::new(Goal::Value { from, to }, seconds)
    }

    /// Sets its curve. The default is linear.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Waits first, once. The value that it starts from is read after that.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    /// Plays this many times in all, each from the same start. Zero counts as one.
    pub fn repeat(self, times: u32) -> Self {
        Self { repeat: Repeat::Times(times), ..self }
    }

    /// Repeats until it is stopped.
    pub fn looping(self) -> Self {
        Self { repeat: Repeat::Forever, ..self }
    }

    /// Makes each play go there and back, which takes twice as long.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Names it in its messages.
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Starts it on an actor or a component. If that has gone, nothing happens and the id never runs.
    ///
    /// The step reports a time that is negative, a number that is not finite, and a target that lacks the property.
    pub fn start(self, world: &mut World, target: impl Into<Target>) -> SequenceId {
        self.start_on(world, target.into()).unwrap_or_default()
    }

    fn start_on(self, world: &mut World, target: Target) -> Option<SequenceId> {
        world.type_name(target)?;
        let playing = Playing { component: component_of(world, target), ..Playing::default() };
        let tween = world.attach(target.actor(), Self { playing, ..self }).ok()?;
        // On an actor that is starting or inactive, it has not begun play.
        let this = &mut world.live(tween)?;
        Self::begin_play(this);
        Some(this.playing.sequence)
    }

    /// The delay, and the length of one way.
    fn spans(&self) -> Result<(Span, Span), &'static str> {
        let from = if let Goal::Value { from, .. } = self.to { from } else { 0.0 };
        if !(from.is_finite() && self.to.numbers().iter().all(|number| number.is_finite())) {
            return Err("its values must be finite");
        }
        let spans = Span::from_seconds(self.delay).zip(Span::from_seconds(self.seconds));
        spans.ok_or("its duration and its delay must be finite and not negative")
    }

    /// How far along it is, from 0 to 1 before easing, and whether it has finished.
    fn phase(&self, played: Span, way: Span) -> (f32, bool) {
        let ways = played.count(way);
        let is_over = match self.repeat {
            Repeat::Times(times) => {
                way == Span::ZERO || ways >= u64::from(times.max(1)) << u8::from(self.ping_pong)
            }
            Repeat::Forever => false,
        };
        if is_over || way == Span::ZERO {
            return (if self.ping_pong { 0.0 } else { 1.0 }, is_over);
        }
        let fraction = ((played % way).seconds() / way.seconds()) as f32;
        (if self.ping_pong && ways % 2 == 1 { 1.0 - fraction } else { fraction }, false)
    }

    /// Returns whether it goes on.
    fn advance(this: &mut Live<'_, Self>, dt: f32) -> Result<bool, &'static str> {
        let (delay, way) = this.spans()?;
        let (actor, goal) = (this.id(), this.to);
        let Playing { sequence: tween, component, .. } = this.playing;
        this.playing.elapsed += Span::from_seconds(dt).unwrap_or_default();
        if this.playing.elapsed < delay {
            return Ok(true);
        }
        if component.is_some_and(|id| this.world.type_name(id).is_none()) {
            return Ok(false);
        }
        if this.playing.tracks.is_empty() {
            this.playing.tracks = goal.tracks(this.world, actor, component)?;
        }
        let (t, is_over) = this.phase(this.playing.elapsed - delay, way);
        let progress = this.ease.apply(t);
        let mut value = 0.0;
        for index in 0..this.playing.tracks.len() {
            value = goal.apply(this.playing.tracks[index], progress, this.world, actor);
        }
        if let Goal::Value { .. } = goal {
            let target = component.map_or(Target::from(actor), Target::from);
            this.world.send(target, TweenValue { tween, name: this.name.clone(), value });
        }
        if is_over && this.world.is_sequence_running(tween) {
            this.playing.has_finished = true;
            this.world.send(actor, TweenFinished { tween, name: this.name.clone() });
        }
        Ok(!is_over)
    }
}

/// Nothing sends this, so a tween's sequence waits until it is stopped.
#[derive(Message, Clone)]
struct TweenNeverSent;

#[behavior]
impl Tween {
    fn begin_play(this: &mut Live<'_, Self>) {
        let id = this.component_id();
        match this.playing.owner {
            Some(owner) if owner == id => return,
            Some(_) => this.playing = Playing::default(),
            None => {}
        }
        this.playing.owner = Some(id);
        this.playing.sequence = Self::play(this);
    }

    #[sequence]
    fn play(this: &mut Live<'_, Self>) {
        wait_for!(TweenNeverSent);
    }

    fn tick(this: &mut Live<'_, Self>, dt: f32) -> Result<(), &'static str> {
        let sequence = this.playing.sequence;
        let goes_on = if this.world.is_sequence_running(sequence) && !this.playing.has_finished {
            Self::advance(this, dt)
        } else {
            Ok(false)
        };
        if goes_on != Ok(true) {
            this.world.stop_sequence(sequence);
            // A field cannot be detached.
            if this.detach().is_err() {
                this.world.set_tick_enabled(this.component_id(), false);
            }
        }
        goes_on.map(drop)
    }
}
