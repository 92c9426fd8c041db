//! The rules that the runtime promises, checked against traces of the hooks that it runs.

mod support;

mod attaching;
mod camera;
mod child_actor;
mod ending;
mod enumerating;
mod faults;
mod frame;
mod input;
mod levels;
mod live;
mod lookups;
mod messages;
mod outbox;
mod parallel;
mod params;
mod runaways;
mod scheduling;
mod space;
mod stale;
mod starting;
mod switches;
mod tag_index;
mod timers;
mod transform_cache;
