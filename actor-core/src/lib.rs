//! Actors and components for 2D games. A ship is a struct, its components are its fields, and it can
//! spawn, find and call anything.
//!
//! 1. Wiring mistakes do not compile.
//! 2. No borrow fails at run time: a hook can reach any actor, even the one that called it.
//! 3. The same inputs give the same world.
//! 4. Ordinary game code is fast.
//!
//! # A tour
//!
//! ## Components and actors
//!
//! A [component](macro@component) is a struct, and [`#[behavior]`](macro@behavior) gives it hooks. An
//! [actor](derive@Actor) is a struct whose marked fields are its components. A hook that takes `&mut self` has
//! what else it needs of its own actor filled in, and an actor that lacks any of that does not compile.
//!
//! ```
//! use actor_core::prelude::*;
//!
//! #[component]
//! struct Weight(f32);
//!
//! #[component(requires(Weight))]
//! struct Fall;
//!
//! #[behavior]
//! impl Fall {
//!     fn tick(&self, weight: &Weight, transform: &mut Transform, dt: f32) {
//!         transform.position.y += weight.0 * dt;
//!     }
//! }
//!
//! #[derive(Actor)]
//! struct Apple {
//!     transform: Transform,
//!     #[component(Weight(100.0))]
//!     weight: Weight,
//!     #[component(Fall)]
//!     fall: Fall,
//! }
//!
//! // A level says how things start, and a game steps them.
//! let mut game = Game::new(Level::new("orchard"))?;
//! let apple = game.world_mut().spawn(Apple::default());
//! game.step(0.5)?;
//! assert_eq!(game.world()[apple].transform.position.y, 50.0);
//! # Ok::<(), Error>(())
//! ```
//!
//! ## Reaching the world
//!
//! A hook that takes [`this`](Live) can spawn, find and change anything. Actors know each other by [`Handle`], and
//! `#[find]` fills one in before play begins. An `on_…` hook handles the [message](derive@Message) of its
//! parameter's type, whether that comes from your code, a timer or a [collision](Collider).
//!
//! ```
//! use actor_core::prelude::*;
//!
//! #[derive(Message, Clone)]
//! struct Ripe;
//!
//! #[derive(Actor)]
//! struct Apple {
//!     transform: Transform,
//!     #[component(Collider::circle(6.0).overlaps("basket"))]
//!     body: Collider,
//! }
//!
//! #[derive(Actor, Default)]
//! struct Tree {
//!     transform: Transform,
//!     #[find]
//!     basket: Handle<Basket>,
//! }
//!
//! #[behavior]
//! impl Tree {
//!     fn begin_play(this: &mut Live<Self>) {
//!         this.world.every(1.0, this.id(), Ripe);
//!     }
//!
//!     fn on_ripe(this: &mut Live<Self>, _: Ripe) -> Option<()> {
//!         let place = this.world.get(this.basket)?.transform.position;
//!         this.world.spawn(Apple::default().at(place));
//!         Some(())
//!     }
//! }
//!
//! #[derive(Actor)]
//! struct Basket {
//!     transform: Transform,
//!     #[component(Collider::rect(60.0, 20.0).channel("basket"))]
//!     body: Collider,
//!     apples: u32,
//! }
//!
//! #[behavior]
//! impl Basket {
//!     fn on_catch(this: &mut Live<Self>, overlap: OverlapBegin) {
//!         this.apples += 1;
//!         this.world.destroy(overlap.other);
//!     }
//! }
//!
//! let mut game = Game::new(Level::new("orchard").actor(Tree::default()).actor(Basket::default()))?;
//! for _ in 0..180 {
//!     game.step(1.0 / 60.0)?;
//! }
//! assert_eq!(game.world().iter::<Basket>().next().unwrap().1.apples, 3);
//! # Ok::<(), Error>(())
//! ```
//!
//! ## Showing it, and going back
//!
//! A [`Shape`], [`Sprite`] or [`Text`] makes an actor visible, and with the feature `window`, `game.run()` takes the
//! place of the loop. A world whose types are `Clone` can be copied, and one whose types have serde's traits can be
//! saved. Neither needs registering.
//!
//! ```
//! use actor_core::prelude::*;
//!
//! #[derive(Actor, Clone)]
//! struct Apple {
//!     transform: Transform,
//!     #[component(Shape::circle(6.0).color(Color::RED))]
//!     look: Shape,
//! }
//!
//! let mut game = Game::new(Level::new("orchard"))?;
//! let apple = game.world_mut().spawn(Apple::default());
//! let before = game.snapshot()?;
//! game.world_mut().destroy(apple);
//! game.step(0.1)?;
//! game.restore(&before);
//! assert!(game.world().is_alive(apple));
//! # Ok::<(), Error>(())
//! ```
//!
//! # Where to read on
//!
//! The [manual] has a [tutorial](manual::tutorial), a page for those who [come from another engine](manual::engines), the
//! [order of a frame](manual::lifecycle#a-frame) and the [idioms of borrowing](manual::borrowing).
//!
//! | For | See |
//! |---|---|
//! | Everything that a hook can do | [`World`], and [`Outbox`] for a hook that takes `&mut self` |
//! | Starting and stepping | [`Level`](struct@Level), [`#[derive(Level)]`](derive@Level), [`Game`], [`Bindings`] |
//! | Wiring between types | [`#[interface]`](macro@interface), [`#[derive(Bundle)]`](derive@Bundle), [`World::ask`], [`World::publish`] |
//! | Code that waits | [`#[sequence]`](macro@behavior#sequences), [`Tween`] |
//! | Collision | [`Collider`], [`Hit`], [`OverlapBegin`], [`World::raycast`] |
//! | Stock components | [`RigidBody`], [`Animation`], [`StateMachine`], [`PathFollower`], [`CameraTarget`] |
//! | The picture | [`Sprite`], [`Shape`], [`Text`], [`Canvas`], [`Camera`], [`DrawList`] |
//! | Files of art and sound | [`assets!`], [`Image`], [`Sound`], [`Asset`] |
//!
//! # Features
//!
//! With none, a game runs headless. On Linux, `gamepad` needs `libudev-dev` to build and `audio` needs
//! `libasound2-dev`; the others need no system package.
//!
//! | Feature | Adds |
//! |---|---|
//! | `window` | `Game::run`, which plays in a window |
//! | `png` | `Game::screenshot`, which needs no GPU or display |
//! | `image`, `font` | Loading an [`Image`] or a [`Font`] from a file; the two above include these |
//! | `serde` | `Game::save`, `load` and `checksum`, level files, archetypes and replays |
//! | `tilemap` | `TileMap`, whose tiles are drawn and collide |
//! | `tiled`, `ldtk` | `Map`, which makes a level from those editors' files |
//! | `aseprite` | `Atlas`, for Aseprite's sprite sheets |
//! | `navigation` | `Pathfinder` and `Navigator` |
//! | `particles` | `Particles` |
//! | `text` | `RichText`, with wrapping, colours, an outline and fallback fonts |
//! | `shaping` | `Font::shaped`, for joining and right-to-left scripts |
//! | `ui` | The module `ui`, for menus and displays |
//! | `storage` | `Storage` and `Slots`, for save slots and settings |
//! | `rollback` | `Session`, for multiplayer on GGRS |
//! | `strategy` | The module `strategy`, for lockstep games without floats |
//! | `gamepad` | Gamepads in the window |
//! | `audio` | The window plays each [`Cue`] |
//! | `inspector` | The inspector and its timeline, which open in the window on F2 |
//! | `reload` | `CodeReload`: saving a source file rebuilds the game while it plays on |
//! | `rayon` | Threads for `#[actor(parallel)]` |
//!
//! The one default feature, `hold-inventory`, adds no code. It keeps the crate `inventory` at 0.3.24 or earlier, since
//! later ones cause an `unexpected_cfgs` warning at each derive before Rust 1.97. If another crate needs a later one,
//! set `default-features = false`, and on those compilers put `#![allow(unexpected_cfgs)]` at the top of your crate.

#![cfg_attr(not(target_family = "wasm"), forbid(unsafe_code))]
// The stock types register themselves through `inventory`. See the feature in the manifest.
#![cfg_attr(not(feature = "hold-inventory"), allow(unexpected_cfgs))]
// A browser has no sessions, so what the core keeps for them is unused there.
#![cfg_attr(all(feature = "rollback", target_family = "wasm"), allow(dead_code, unused_imports))]
// Shows which feature each item needs.
#![cfg_attr(docsrs, feature(doc_cfg))]

// Lets this crate use its own macros.
extern crate self as actor_core;

// The layers are listed in `docs/architecture.md`, and `tests/layers` checks them.
mod assets;
mod collections;
mod draw;
mod error;
mod float_free;
mod fs;
mod geometry;
mod id;
mod input;
mod macros;
mod math;
mod object;
#[cfg(all(target_family = "wasm", any(feature = "window", feature = "storage")))]
mod page;
#[cfg(feature = "serde")]
#[allow(missing_docs, reason = "public only for generated code")]
mod ron;
mod suggest;
mod time;
mod world;

mod game;
mod presenter;
mod snapshot;

#[cfg(feature = "serde")]
mod files;
#[cfg(all(feature = "rollback", not(target_family = "wasm")))]
mod rollback;
#[cfg(any(feature = "inspector", feature = "reload"))]
mod timeline;

#[cfg(feature = "inspector")]
mod inspector;
#[cfg(feature = "reload")]
mod reload;

#[cfg(any(feature = "png", feature = "window"))]
mod host;
mod kit;
#[cfg(feature = "navigation")]
mod navigation;
#[cfg(feature = "storage")]
mod storage;
#[cfg(feature = "strategy")]
pub mod strategy;
#[cfg(feature = "tilemap")]
mod tilemap;
#[cfg(feature = "ui")]
pub mod ui;

#[doc(hidden)]
pub mod __private;

// Its code blocks are run by `tests/manual`, with the features that they need.
#[cfg(all(doc, not(doctest)))]
actor_derive::manual!();

pub use glam::{self, Vec2, vec2};

pub use crate::assets::asset::{Asset, Loadable};
pub use crate::assets::cue::Cue;
pub use crate::assets::files::AssetFiles;
pub use crate::assets::font::Font;
pub use crate::assets::image::{Image, Sampling};
pub use crate::assets::root::Assets;
pub use crate::assets::sound::Sound;
pub use crate::draw::camera::{Camera, Viewport};
pub use crate::draw::canvas::Canvas;
pub use crate::draw::color::Color;
pub use crate::draw::draw_list::{DrawCommand, DrawList, Primitive, Space};
pub use crate::draw::style::{BlendMode, DrawStyle};
pub use crate::draw::text::{Align, TextBlock};
pub use crate::error::{Error, ErrorKind};
#[cfg(feature = "serde")]
pub use crate::files::{diff::Difference, import::LevelEntry, replay::Replay};
pub use crate::float_free::FloatFree;
pub use crate::game::Game;
pub use crate::game::builder::GameBuilder;
pub use crate::geometry::compound::{Compound, Piece, PieceVisitor};
pub use crate::geometry::polygon::Polygon;
pub use crate::geometry::shape::Geometry;
#[cfg(feature = "window")]
pub use crate::host::{Cursor, WindowOptions, WindowSettings};
pub use crate::id::{
    ActorId, ComponentHandle, ComponentId, ComponentKey, Handle, Recipient, SequenceId, SublevelId,
    Target, TimerId,
};
pub use crate::input::Input;
pub use crate::input::bindings::Bindings;
pub use crate::input::buttons::{Button, Key, MouseButton, PadButton, Stick};
pub use crate::input::devices::{InputEvent, TextEntry, Touch};
pub use crate::input::player::{PlayerInput, PlayerInputMut};
pub use crate::kit::*;
pub use crate::macros::{
    Actor, Bundle, Component, FloatFree, Level, Message, Resource, behavior, component, interface,
};
pub use crate::math::rect::Rect;
pub use crate::math::rng::{Rng, Uniform};
pub use crate::math::transform::Transform;
#[cfg(feature = "navigation")]
pub use crate::navigation::{Arrived, Moves, Navigator, Pathfinder};
pub use crate::object::bundle::Bundle;
pub use crate::object::interface::{Implementor, Interface};
pub use crate::object::live::{Live, Sibling};
pub use crate::object::traits::{Actor, Component, GameMode, Message, Object, Resource};
pub use crate::object::wiring::requires::Requires;
pub use crate::presenter::Presenter;
#[cfg(feature = "reload")]
pub use crate::reload::CodeReload;
#[cfg(all(feature = "rollback", not(target_family = "wasm")))]
pub use crate::rollback::{Peer, PeerAddress, PeerState, Session, SessionBuilder, Transport};
pub use crate::snapshot::Snapshot;
#[cfg(feature = "storage")]
pub use crate::storage::{Slot, SlotAction, SlotOutcome, Slots, Storage, StorageBackend};
#[cfg(feature = "strategy")]
pub use crate::strategy::{Fixed, FixedVec2};
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub use crate::tilemap::Map;
#[cfg(feature = "tilemap")]
pub use crate::tilemap::{MapCell, MapLayer, Terrain, Tile, TileMap, Tileset};
pub use crate::time::frame_clock::FrameClock;
pub use crate::time::{Span, Time};
pub use crate::world::World;
#[cfg(feature = "serde")]
pub use crate::world::archetypes::{Archetype, Archetypes};
pub use crate::world::collision::channel::{Answers, Channel, Response};
pub use crate::world::collision::collider::Collider;
pub use crate::world::collision::compound_source::CompoundSource;
pub use crate::world::collision::filter::Filter;
pub use crate::world::collision::messages::{Hit, OverlapBegin, OverlapEnd};
pub use crate::world::collision::queries::{Contact, RayHit};
pub use crate::world::collision::records::QueryRecord;
pub use crate::world::levels::level::Level;
pub use crate::world::lifecycle::blocked_spawn::IfBlocked;
pub use crate::world::lifecycle::messages::{
    ActorDestroyed, ActorSpawned, Created, Destroyed, Disabled, Edited, Enabled, Ended,
    Initialized, LevelChanged, Loaded, ParentChanged, PawnDied, Possessed, TransformChanged,
    Unpossessed,
};
pub use crate::world::lifecycle::spawnable::{Spawn, Spawnable};
pub use crate::world::lifecycle::status::{EndReason, Status};
pub use crate::world::lookup::by_handle::Names;
pub use crate::world::outbox::Outbox;
pub use crate::world::sequences::SequenceLost;
pub use crate::world::tick::pause::WorldState;
pub use crate::world::tick::phase::{FramePhase, TickGroup};

/// What a game needs: `use actor_core::prelude::*;`
///
/// The list is closed, since a new name could clash with one that a game imports by another glob.
pub mod prelude {
    pub use crate::{
        Actor, ActorDestroyed, ActorId, ActorSpawned, Align, Bindings, Camera, Canvas, Collider,
        Color, Component, ComponentHandle, ComponentId, ComponentKey, Contact, Created, Cue,
        Destroyed, Disabled, Enabled, EndReason, Ended, Error, ErrorKind, Filter, FloatFree, Font,
        Game, Geometry, Handle, Hit, Image, Initialized, Input, Key, Level, LevelChanged, Live,
        Loaded, Message, MouseButton, OverlapBegin, OverlapEnd, PadButton, ParentChanged, PawnDied,
        Possessed, RayHit, Rect, Resource, Response, Snapshot, Sound, Space, Spawn, Spawnable,
        Status, Stick, SublevelId, Target, TickGroup, Time, TimerId, Transform, TransformChanged,
        Unpossessed, Vec2, World, WorldState, behavior, component, register, vec2,
    };
    pub use crate::{
        Animation, AnimationEvent, AnimationFinished, Bumped, CameraTarget, ChildActor, Clip,
        FrameTimer, FrameTimerFired, Gravity, Lifespan, OneWay, OwnedBy, PathEnded, PathFollower,
        PointReached, RigidBody, Shape, Sprite, StateEntered, StateExited, StateMachine, Text,
    };
    #[cfg(feature = "serde")]
    pub use crate::{Archetype, Archetypes, Replay};
    #[cfg(feature = "strategy")]
    pub use crate::{Fixed, FixedVec2};
}
