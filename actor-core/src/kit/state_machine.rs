//! `StateMachine`: a finite state machine that reports its transitions as messages.

use std::collections::VecDeque;

use super::playback::report_all;
use crate::{Error, Live, Message, Outbox, Span, behavior, component};

/// Holds one state out of your own enum, and tells its actor of each change.
///
/// A change takes effect at once. It is reported in this component's next tick, as [`StateExited`] and
/// then [`StateEntered`]; that is in the same frame if the actor's own tick made it. The first state is
/// entered in `begin_play`.
///
/// ```
/// # use actor_core::prelude::*;
/// #[derive(Clone, Copy, PartialEq)]
/// enum Mood { Calm, Angry }
///
/// #[derive(Actor)]
/// struct Bull {
///     transform: Transform,
///     #[component(StateMachine::new(Mood::Calm))]
///     mood: StateMachine<Mood>,
/// }
///
/// #[behavior]
/// impl Bull {
///     fn tick(&mut self) {
///         if self.mood.is(Mood::Calm) && self.mood.time_in_state() > 3.0 {
///             self.mood.set(Mood::Angry);
///         }
///     }
///
///     fn on_mood(&mut self, entered: StateEntered<Mood>) {
///         self.transform.scale = Vec2::splat(if entered.state == Mood::Angry { 1.5 } else { 1.0 });
///     }
/// }
/// ```
#[component]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(deserialize = "S: serde::Deserialize<'de>"))
)]
pub struct StateMachine<S: Clone + PartialEq> {
    state: S,
    /// The time ticked since the last change.
    #[cfg_attr(feature = "serde", serde(default))]
    time: Span,
    /// The allowed `(from, to)` transitions. An empty list allows all of them.
    #[cfg_attr(feature = "serde", serde(default))]
    allowed: Vec<(S, S)>,
    /// Whether the `StateEntered` for the initial state has been queued.
    #[cfg_attr(feature = "serde", serde(default))]
    has_entered: bool,
    /// The messages that the next tick will send, oldest first.
    #[cfg_attr(feature = "serde", serde(default))]
    unreported: VecDeque<Report<S>>,
}

/// A queued message.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Report<S> {
    Exited(StateExited<S>),
    Entered(StateEntered<S>),
}

/// A [`StateMachine`] has left a state.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StateExited<S> {
    /// The state that it left.
    pub state: S,
    /// The state that it left for.
    pub next: S,
}

impl<S> StateExited<S> {
    /// Makes one from its fields, in order, to test a handler.
    pub const fn new(state: S, next: S) -> Self {
        Self { state, next }
    }
}

/// A [`StateMachine`] has entered a state.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StateEntered<S> {
    /// The state that it entered.
    pub state: S,
    /// The state that it came from, or `None` at the start.
    pub previous: Option<S>,
}

impl<S> StateEntered<S> {
    /// Makes one from its fields, in order, to test a handler.
    pub const fn new(state: S, previous: Option<S>) -> Self {
        Self { state, previous }
    }
}

impl<S: Clone + PartialEq> StateMachine<S> {
    /// A machine that starts in `state`, and allows every change.
    pub fn new(state: S) -> Self {
        Self {
            state,
            time: Span::ZERO,
            allowed: Vec::new(),
            has_entered: false,
            unreported: VecDeque::new(),
        }
    }

    /// Queues the `StateEntered` for the initial state, once. `new` does not do this, because a level file may replace
    /// the initial state afterwards.
    fn enter_first(&mut self) {
        if !self.has_entered {
            self.has_entered = true;
            self.unreported.push_back(Report::Entered(StateEntered {
                state: self.state.clone(),
                previous: None,
            }));
        }
    }

    /// Allows a change. Once any is listed, all the others are refused.
    pub fn allow(mut self, from: S, to: S) -> Self {
        self.allowed.push((from, to));
        self
    }

    /// The state that it is in.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Whether it is in `state`.
    pub fn is(&self, state: S) -> bool {
        self.state == state
    }

    /// The seconds that it has ticked since the last change.
    pub fn time_in_state(&self) -> f32 {
        self.time.seconds() as f32
    }

    /// Changes to `next` if that is allowed, and returns whether it is in that state now. Setting the current state
    /// again changes nothing.
    pub fn set(&mut self, next: S) -> bool {
        if self.state == next {
            return true;
        }
        let is_listed = |(from, to): &(S, S)| *from == self.state && *to == next;
        let is_allowed = self.allowed.is_empty() || self.allowed.iter().any(is_listed);
        if is_allowed {
            self.enter_first();
            let state = std::mem::replace(&mut self.state, next.clone());
            self.time = Span::ZERO;
            self.unreported.extend([
                Report::Exited(StateExited { state: state.clone(), next: next.clone() }),
                Report::Entered(StateEntered { state: next, previous: Some(state) }),
            ]);
        }
        is_allowed
    }
}

impl<S: Clone + PartialEq + Default> Default for StateMachine<S> {
    fn default() -> Self {
        Self::new(S::default())
    }
}

/// The component sends this to itself. Each report may lead to another, which takes the world, and so only the ticks that
/// have one leave the fast form.
#[derive(Message, Clone)]
struct StateChangesWaiting;

impl<S: Clone + PartialEq + Send + Sync + 'static> StateMachine<S> {
    fn report_changes(this: &mut Live<'_, Self>) -> Result<(), Error> {
        report_all(this, |this| {
            match this.unreported.pop_front() {
                Some(Report::Exited(exited)) => this.world.send(this.id(), exited),
                Some(Report::Entered(entered)) => this.world.send(this.id(), entered),
                None => return false,
            }
            true
        })
    }
}

#[behavior]
impl<S: Clone + PartialEq> StateMachine<S> {
    fn begin_play(this: &mut Live<'_, Self>) -> Result<(), Error> {
        this.enter_first();
        Self::report_changes(this)
    }

    fn tick(&mut self, out: &mut Outbox, dt: f32) {
        self.time += Span::from_seconds(dt).unwrap_or_default();
        if !self.unreported.is_empty() {
            out.send(out.target(), StateChangesWaiting);
        }
    }

    fn on_changes(this: &mut Live<'_, Self>, _: StateChangesWaiting) -> Result<(), Error> {
        Self::report_changes(this)
    }
}

#[diagnostic::do_not_recommend]
impl<S: crate::FloatFree + Clone + PartialEq> crate::FloatFree for StateMachine<S> {}
