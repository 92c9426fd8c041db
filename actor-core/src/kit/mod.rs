//! Stock components. They use only the public API, as a game's own would.

mod animation;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "aseprite")]
mod atlas;
mod camera_target;
mod child_actor;
mod clip;
mod drawable;
mod frame_timer;
mod lifespan;
mod nine_slice;
#[cfg(feature = "particles")]
mod particles;
mod path_follower;
mod playback;
#[cfg(feature = "text")]
mod rich_text;
mod rigid_body;
mod shape;
mod sprite;
mod state_machine;
mod text;
mod tween;
mod volumes;

pub use self::animation::{Animation, AnimationEvent, AnimationFinished};
pub use self::camera_target::CameraTarget;
pub use self::child_actor::{ChildActor, OwnedBy};
pub use self::clip::Clip;
pub use self::frame_timer::{FrameTimer, FrameTimerFired};
pub use self::lifespan::Lifespan;
#[cfg(feature = "particles")]
pub use self::particles::Particles;
pub use self::path_follower::{PathEnded, PathFollower, PointReached};
#[cfg(feature = "text")]
pub use self::rich_text::{RichText, StyledText, Typeface, VerticalAlign};
pub use self::rigid_body::{Bumped, Gravity, OneWay, RigidBody};
pub use self::shape::Shape;
pub use self::sprite::Sprite;
pub use self::state_machine::{StateEntered, StateExited, StateMachine};
pub use self::text::Text;
pub use self::tween::{Ease, Tween, TweenFinished, TweenValue};
pub use self::volumes::Volumes;
#[cfg(feature = "aseprite")]
pub use self::{aseprite::AtlasSlice, atlas::Atlas};
