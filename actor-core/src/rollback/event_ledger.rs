//! Decides which events a session hands to the game, so that each comes once however often its frame is played.
//!
//! An event may be of any type, so two cannot be compared. They are matched by what is known of them: the type, the line
//! that emitted it, the emitting actor, the frame, and for some types a hash of the value.

use std::any::TypeId;
use std::collections::{HashMap, VecDeque};

use crate::world::World;
use crate::world::events::tracing::{Source, TracedEvent};

/// The events that are held back until their frames are confirmed.
#[derive(Clone, Debug)]
pub(super) enum ConfirmedOnly {
    Types(Vec<TypeId>),
    All,
}

/// An event that the game has had.
struct Delivered {
    frame: u64,
    source: Source,
    /// Whether a rollback has undone its frame, and no event of the frames played since has matched it.
    is_undone: bool,
}

/// What two events must have in common besides their source, to count as one.
#[derive(Clone, Copy)]
struct MatchRule {
    frame: bool,
    value: bool,
    actor_state: bool,
}

/// In the order tried: the same event; one whose actor the correction changed; one whose value it changed; one that it
/// moved to another frame.
const LIKENESSES: [MatchRule; 4] = [
    MatchRule { frame: true, value: true, actor_state: true },
    MatchRule { frame: true, value: true, actor_state: false },
    MatchRule { frame: true, value: false, actor_state: false },
    MatchRule { frame: false, value: true, actor_state: false },
];

pub(super) struct EventLedger {
    confirming: ConfirmedOnly,
    /// For how many frames after its own an undone event may still be matched.
    window: u64,
    delivered: Vec<Delivered>,
    /// The events of the frames that have been played since the last delivery.
    fresh: Vec<(u64, TracedEvent)>,
    /// Those that wait for their frames to be confirmed, in order.
    held: VecDeque<(u64, TracedEvent)>,
    /// Those that were emitted between frames, which no rollback emits again.
    from_outside: Vec<TracedEvent>,
    /// The latest spawn order in the world that was last restored. Later actors may have other numbers this time.
    last_certain_actor: u64,
}

impl EventLedger {
    pub fn new(confirming: ConfirmedOnly, window: usize) -> Self {
        let (delivered, fresh, held, from_outside) = Default::default();
        Self {
            confirming,
            window: window as u64,
            delivered,
            fresh,
            held,
            from_outside,
            last_certain_actor: 0,
        }
    }

    /// Takes the events that have been emitted since the last frame.
    pub fn take_from_outside(&mut self, world: &mut World) {
        world.take_events(true, &mut |event| self.from_outside.push(event));
    }

    /// Takes the events of a frame that has just been played.
    pub fn take_frame(&mut self, frame: u64, world: &mut World) {
        world.take_events(false, &mut |event| match &self.confirming {
            ConfirmedOnly::Types(types) if !types.contains(&event.source.type_id) => {
                self.fresh.push((frame, event))
            }
            _ => self.held.push_back((frame, event)),
        });
    }

    /// Notes that the world has been restored to the start of `frame`.
    pub fn roll_back(&mut self, frame: u64, world: &World) {
        self.last_certain_actor = world.store().last_order();
        self.fresh.retain(|it| it.0 < frame);
        self.held.retain(|it| it.0 < frame);
        self.delivered.iter_mut().for_each(|it| it.is_undone |= it.frame >= frame);
    }

    /// Publishes what the game has not had yet. The frames before `confirmed` are beyond doubt.
    pub fn deliver(&mut self, confirmed: u64, world: &mut World) {
        self.from_outside.drain(..).for_each(|event| event.publish(world));
        let mut is_repeat = vec![false; self.fresh.len()];
        for likeness in LIKENESSES {
            self.match_undone(likeness, &mut is_repeat);
        }
        for ((frame, event), is_repeat) in self.fresh.drain(..).zip(is_repeat) {
            self.delivered.push(Delivered { frame, source: event.source, is_undone: false });
            if !is_repeat {
                event.publish(world);
            }
        }
        while let Some((_, event)) = self.held.pop_front_if(|it| it.0 < confirmed) {
            event.publish(world);
        }
        self.delivered
            .retain(|it| it.frame + if it.is_undone { self.window } else { 0 } >= confirmed);
    }

    /// Pairs fresh events with undone ones, earliest first, and forgets those undone ones.
    fn match_undone(&mut self, likeness: MatchRule, is_repeat: &mut [bool]) {
        let key = |frame: u64, mut source: Source| {
            source.spawn_order = source.spawn_order.min(self.last_certain_actor + 1);
            source.value = source.value.filter(|_| likeness.value);
            source.actor_state = source.actor_state.filter(|_| likeness.actor_state);
            (likeness.frame.then_some(frame), source)
        };
        let mut undone: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, it) in self.delivered.iter().enumerate().rev().filter(|it| it.1.is_undone) {
            undone.entry(key(it.frame, it.source)).or_default().push(index);
        }
        if undone.is_empty() {
            return;
        }
        let mut is_matched = vec![false; self.delivered.len()];
        for ((frame, event), is_repeat) in self.fresh.iter().zip(is_repeat).filter(|it| !*it.1) {
            if let Some(index) = undone.get_mut(&key(*frame, event.source)).and_then(Vec::pop) {
                (is_matched[index], *is_repeat) = (true, true);
            }
        }
        let mut is_matched = is_matched.into_iter();
        self.delivered.retain(|_| is_matched.next() == Some(false));
    }
}
