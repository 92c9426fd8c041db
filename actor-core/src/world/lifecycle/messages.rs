//! The messages and events that the runtime itself sends, apart from those of collisions.

use crate::Message;
use crate::id::ActorId;
use crate::world::lifecycle::status::EndReason;

/// Declares public, non-exhaustive message structs with the derives that all built-in messages share.
macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident $({ $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })? $(+ $piece:ident)?;)*) => {$(
        $(#[$doc])*
        #[derive(Message, Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub struct $name {
            $($($(#[$field_doc])* pub $field: $type,)*)?
            $(
                /// Which piece, if either collider is a [compound](crate::Compound) such as a tile map. `new` gives `None`.
                #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "crate::ron::added::is_unused", serialize_with = "crate::ron::added::write", deserialize_with = "crate::ron::added::read"))]
                pub $piece: Option<crate::geometry::compound::Piece>,
            )?
        }

        impl $name {
            /// Makes one from its fields, in order, to test a handler.
            #[allow(clippy::new_without_default, reason = "only some have no fields")]
            pub const fn new($($($field: $type),*)?) -> Self {
                Self { $($($field,)*)? $($piece: None,)? }
            }
        }
    )*};
}

pub(crate) use messages;

messages! {
    /// The object has joined the world. Its `#[find]` fields are not filled yet.
    Created;
    /// The object's `#[find]` fields are filled, and all its level's actors have been created.
    Initialized;
    /// The object now counts as enabled: it has begun play, and is enabled, active and not stopped.
    /// This and [`Disabled`] strictly alternate.
    Enabled;
    /// The object has ceased to count as [`Enabled`], or is about to end.
    Disabled;
    /// The last message that an object gets. It comes after `end_play`.
    Destroyed;
    /// A persistent actor has been carried into a new level, whose actors have all begun play.
    LevelChanged;
    /// The game has been loaded from a save, and every handle resolves. It is the moment to rebuild what a
    /// save leaves out.
    Loaded;
    /// A field of the object, or of its actor, has been set by name with `World::set_field`. As after a load, what serde skips
    /// has been reset, and this is the moment to rebuild it.
    Edited;
    /// The object's world transform has changed since it last got this message, or since it joined the world. It is
    /// sent once a frame at most, after the game mode's tick.
    TransformChanged;
    /// The actor has been given another parent, or has lost its parent.
    ParentChanged {
        /// The parent until now.
        old: Option<ActorId>,
        /// The parent from now on.
        new: Option<ActorId>,
    };
    /// An actor has left the world. It goes to those who [`watch`](crate::World::watch) that actor.
    Ended {
        /// The actor, which cannot be read any more.
        actor: ActorId,
        /// Why it ended.
        reason: EndReason,
    };
    /// A controller has taken this pawn.
    Possessed {
        /// The controller.
        controller: ActorId,
    };
    /// A controller has let go of this pawn.
    Unpossessed {
        /// The controller.
        controller: ActorId,
    };
    /// A possessed pawn has left the world. It goes to the game mode.
    PawnDied {
        /// The pawn, which cannot be read any more.
        pawn: ActorId,
        /// The controller that had it.
        controller: ActorId,
    };
}

/// An event, not a message: an actor has joined the world. See [`Game::events`](crate::Game::events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorSpawned {
    /// The actor.
    pub actor: ActorId,
    /// As [`World::type_name`](crate::World::type_name).
    pub type_name: &'static str,
}

/// An event, not a message: an actor has left the world. See [`Game::events`](crate::Game::events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActorDestroyed {
    /// The actor.
    pub actor: ActorId,
    /// As [`World::type_name`](crate::World::type_name).
    pub type_name: &'static str,
    /// Why it ended.
    pub reason: EndReason,
}
