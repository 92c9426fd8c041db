//! Themes: a program may concentrate on one subject, to reach situations that take several related calls.

use crate::generator::Opcode;
use crate::interface::{Hook, Kind};
use crate::rng::Rng;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Theme {
    #[default]
    Mixed,
    /// Many timers, whose handlers often switch the targets of the others on and off.
    Timers,
    /// Listeners that change subscriptions and publish in turn.
    Publishing,
    /// Fields with `refresh` and `#[listen]`, whose actors come and go while calls subscribe to the same ones.
    Following,
    /// Answers that switch off and detach those who are to answer next.
    Questions,
    /// Components that require each other, and are detached at the end of the frame.
    Detaching,
}

impl Theme {
    pub fn choose(rng: &mut Rng) -> Self {
        match rng.below(100) {
            0..4 => Self::Timers,
            4..11 => Self::Publishing,
            11..18 => Self::Following,
            18..22 => Self::Questions,
            22..28 => Self::Detaching,
            _ => Self::Mixed,
        }
    }

    /// The opcodes that make up most of the program.
    pub fn opcodes(self) -> &'static [Opcode] {
        use Opcode::{
            After, Ask, Attach, Cancel, Detach, DetachLater, EditTag, Every, Publish, SetActive,
            SetEnabled, SetFind, Subscribe, Unsubscribe,
        };
        match self {
            Self::Mixed => &[],
            Self::Timers => &[After, After, Every, Cancel, SetActive, SetActive, SetEnabled],
            Self::Publishing => &[Publish, Publish, Subscribe, Subscribe, Unsubscribe, Unsubscribe],
            Self::Following => {
                &[Publish, Publish, Subscribe, Subscribe, Unsubscribe, SetFind, SetFind, EditTag]
            }
            Self::Questions => &[Ask, Ask, Ask, SetEnabled, Detach],
            Self::Detaching => &[Attach, Attach, DetachLater, DetachLater, DetachLater],
        }
    }

    /// The actor types that the program spawns, if the theme decides them.
    pub fn actor_kinds(self) -> Option<&'static [Kind]> {
        match self {
            Self::Following => {
                Some(&[Kind::Tracker, Kind::Tracker, Kind::Walker, Kind::Walker, Kind::Mute])
            }
            Self::Detaching => Some(&[Kind::Traveller, Kind::Mute]),
            _ => None,
        }
    }

    /// The component types that the program attaches, if the theme decides them.
    pub fn component_kinds(self) -> Option<&'static [Kind]> {
        match self {
            Self::Following => Some(&[Kind::Scout, Kind::Scout, Kind::Herald]),
            Self::Detaching => Some(&[Kind::Probe, Kind::Leech]),
            _ => None,
        }
    }

    /// Whether this hook performs operations in most of its calls.
    pub fn favours(self, hook: Hook) -> bool {
        match hook {
            Hook::Alarm(_) => self == Self::Timers,
            Hook::Heard(..) => self == Self::Publishing,
            Hook::Answer(_) => self == Self::Questions,
            Hook::Disabled => self == Self::Detaching,
            _ => false,
        }
    }
}
