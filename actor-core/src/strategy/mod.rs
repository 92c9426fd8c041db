//! Components for lockstep strategy games, with no float in their state. They need the feature `strategy`.
//!
//! They count in whole fixed steps, report through messages, and stop while paused or disabled. A call that
//! cannot be carried out gives a [`Refusal`] and changes nothing.
//!
//! | For | See |
//! |---|---|
//! | Numbers and places | [`Fixed`], [`FixedVec2`], [`Position`], [`steps`] |
//! | Who plays | [`Player`], [`Owner`], [`Commands`], [`Command`] |
//! | What units do | [`Abilities`], [`Effects`], [`Attributes`], [`Squad`] |
//! | Building and research | [`Production`], [`Blueprint`] |
//! | Showing it | [`View`] |
//!
//! ```
//! use actor_core::prelude::*;
//! use actor_core::strategy::*;
//!
//! #[derive(Actor)]
//! struct Knight {
//!     transform: Transform,
//!     #[component(Attributes::new().with("speed", 4))]
//!     attributes: Attributes,
//!     #[component]
//!     effects: Effects,
//! }
//!
//! let mut game = Game::builder().fixed_step(1.0 / 30.0).build(Level::new("marsh"))?;
//! let knight = game.world_mut().spawn(Knight::default());
//! let mud = Effect::timed("mud", 1).modifier(Modifier::multiply("speed", Fixed::HALF));
//! Effects::apply(game.world_mut(), knight, &mud, None)?;
//! assert_eq!(game.world()[knight].attributes.get("speed"), 2);
//!
//! for _ in 0..30 {
//!     game.step(1.0 / 30.0)?;
//! }
//! assert_eq!(game.world()[knight].attributes.get("speed"), 4);
//! # Ok::<(), Error>(())
//! ```

// Like the kit, these modules use only the public API. Each group below depends only on the groups above it.
mod fixed;
mod trigonometry;
mod vector;

mod amounts;
mod inline_vec;
mod name_map;
mod refusal;
mod timing;

mod player;
mod position;

mod attributes;
mod effect;
mod effects;

mod abilities;
mod ability;
mod blueprint;
mod production;
mod squad;

mod commands;
mod view;

pub use self::abilities::{Abilities, AbilityCancelled, AbilityFinished, AbilityStarted};
pub use self::ability::{Ability, Aim, Targeting};
pub use self::amounts::Amounts;
pub use self::attributes::{Attributes, Modifier};
pub use self::blueprint::Blueprint;
pub use self::commands::{Command, Commands, Refused, StockCommand};
pub use self::effect::{Effect, Lifetime, Stacking};
pub use self::effects::{
    AttributeChanged, EffectApplied, EffectEnded, EffectId, EffectPulsed, Effects,
};
pub use self::fixed::{Fixed, ParseFixedError};
pub use self::player::{Owner, Player, PlayerId};
pub use self::position::{Appeared, Died, Position};
pub use self::production::{Produced, Production};
pub use self::refusal::Refusal;
pub use self::squad::{LeaderChanged, Squad};
pub use self::timing::steps;
pub use self::vector::FixedVec2;
pub use self::view::View;
