//! Snapshots and restores skip what has not changed, and no result shows it.

#![deny(warnings)]

mod counting;
mod results;
#[path = "../../actor-core/src/rollback/checksums/tests/scene.rs"]
mod scene;
